"""Say what was read: each column's role, the span of the dates, and the horizons."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict

import pandas as pd

from roadtest._utils.calendars import labels
from roadtest.referee.keys import Tables
from roadtest.referee.outcomes import Observed
from roadtest.referee.roles import Column

MOST_LISTED = 12
TITLES = {
    "actual": "Outcomes",
    "time": "Dates",
    "origin": "Origins",
    "fold": "Folds",
    "series": "Series",
    "model": "Models",
    "seed": "Seeds",
    "output_type": "Output types",
    "forecast": "Forecasts",
    "lower": "Lower bounds",
    "upper": "Upper bounds",
    "coverage": "Coverage",
    "quantile": "Quantiles",
    "quantile_level": "Quantile levels",
    "value_at_risk": "Value at risk",
    "expected_shortfall": "Expected shortfall",
    "unused": "Not used",
}


def roles_frame(tables: Tables, apart: dict[str, Observed]) -> pd.DataFrame:
    """A row for each column of the `tables` of forecasts, and of the named tables `apart`."""
    columns = {"forecasts": _columns(tables)} | {name: o.columns for name, o in apart.items()}
    records = [asdict(column) | {"table": table} for table in columns for column in columns[table]]
    return pd.DataFrame(records).rename(columns={"name": "column"})


def _columns(tables: Tables) -> list[Column]:
    every = (part.roles.columns[name] for part in tables.parts for name in part.roles.sheet.columns)
    return list(dict.fromkeys(every))


def opening_lines(tables: Tables, horizon_source: str, notes: list[str]) -> list[str]:
    """The lines that open the output on `tables`.

    `horizon_source` says how the horizons were found. `notes` come last.
    """
    keys, first = tables.keys, tables.parts[0]
    name = first.sheet.name if len(tables.parts) == 1 else f"{len(tables.parts):,} tables"
    layout = f", in the layout of {first.roles.layout.name}" if first.roles.layout.name else ""
    lines = [f"{name}: {len(keys):,} rows{layout}."]

    details = {"series": f" ({len(tables.series):,} series)", "time": f", {_span(keys['target'])}"}
    if first.roles.one("time") is None:
        details["origin"] = details["time"]
    columns = _columns(tables)
    for role, title in TITLES.items():
        names = dict.fromkeys(c.name or "(unnamed)" for c in columns if c.role == role)
        if names:
            lines.append(f"  {title}: {_listed(names)}{details.get(role, '')}")
        elif role == "time" and first.roles.one("origin") is None:
            lines.append("  Dates: none, so the rows are taken to be in time order")

    horizons = sorted(keys["horizon"].unique())
    unbroken = len(horizons) > 3 and horizons[-1] - horizons[0] == len(horizons) - 1
    shown = f"{horizons[0]} to {horizons[-1]}" if unbroken else _listed(map(str, horizons))
    lines.append(f"  Horizon{'s' if len(horizons) > 1 else ''}: {shown} ({horizon_source})")
    dropped = sum((Counter(part.sheet.dropped) for part in tables.parts), Counter())
    if dropped:
        lines.append(f"  Left out: {_counted(dropped)}")
    return lines + [f"  {note}" for note in dict.fromkeys(notes)]


def describe(title: str, observed: Observed, vintage: str) -> str:
    """A line, under this `title`, on a table of `observed` values and their `vintage`."""
    values = _listed(column.name for column in observed.columns if column.role == "actual")
    name = "their own table" if observed.name == "The table" else observed.name
    line = f"{title}: {values} in {name}, {_span(observed.table['target'])}"
    for column in observed.columns:
        if column.role == "vintage":
            line += f"; the {vintage} release by {column.name}"
    return f"{line}; left out: {_counted(observed.dropped)}" if observed.dropped else line


def _counted(dropped: dict[str, int]) -> str:
    return ", ".join(f"{cause} ({count:,})" for cause, count in dropped.items())


def _listed(names: Iterable[str]) -> str:
    names = list(names)
    more = f" and {len(names) - MOST_LISTED:,} more" if len(names) > MOST_LISTED else ""
    return ", ".join(names[:MOST_LISTED]) + more


def _span(times: pd.Series) -> str:
    shown = labels(pd.Index(times.unique()).sort_values())
    return f"from {shown[0]} to {shown[-1]}"
