"""From what the user gave to the forecast tables that are scored."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from roadtest.datasets.sheet import FileOptions, open_sheet, options_for, require_effect
from roadtest.referee import keys, outcomes
from roadtest.referee.forecasts import forecast_tables
from roadtest.referee.opening import describe, opening_lines, roles_frame
from roadtest.referee.plausibility import refuse_horizons_in_names, screen_forecasts
from roadtest.referee.roles import Choices, find_roles
from roadtest.referee.rows import parse_rows
from roadtest.referee.sources import find_sources, hub_outcomes


@dataclass(frozen=True)
class Forecasts:
    """What was read.

    Attributes
    ----------
    tables : dict of DataFrame
        A forecast table for each kind: "point", "interval" or "quantile".
    history : DataFrame or None
        Rows of `series`, `target` and `actual`.
    roles : DataFrame
        The role of each column.
    opening : list of str
        The same in words, with the span of the dates and the horizons.
    name : str
        What errors call the forecasts.
    """

    tables: dict[str, pd.DataFrame]
    history: pd.DataFrame | None
    roles: pd.DataFrame
    opening: list[str]
    name: str


def load_forecasts(
    data: Any,
    choices: Choices,
    *,
    outcome_table: Any = None,
    history_table: Any = None,
    vintage: str | None = None,
    file_options: FileOptions,
) -> Forecasts:
    """Read the forecasts in `data` by the user's `choices`.

    `outcome_table`, `history_table`, `vintage` and `file_options` are as in `evaluate`.
    """
    sources = find_sources(data)
    if outcome_table is None:
        outcome_table = hub_outcomes(data)
    require_effect([outcome_table, history_table, *(s.table for s in sources)], file_options)
    actual = next((name for name, role in choices.roles.items() if role == "actual"), None)
    if outcome_table is not None:
        others = {name: role for name, role in choices.roles.items() if role != "actual"}
        choices = replace(choices, roles=others, outcomes_apart=True)

    parts = []
    for source in sources:
        sheet = open_sheet(source.table, **options_for(source.table, file_options))
        parts.append(parse_rows(find_roles(sheet, choices), choices))
    tables = keys.joined(parts)
    horizon_source = keys.add_horizons(tables, choices)

    first = parts[0].roles
    release = vintage or first.layout.vintage
    apart = {}
    for title, table in {"outcomes": outcome_table, "history": history_table}.items():
        if table is None:
            continue
        if first.one("time") is None and first.one("origin") is None:
            raise ValueError(
                f"The forecasts need dates to meet their {title}. Set the option time."
            )
        apart[title] = outcomes.read_observed(
            table,
            tables.series,
            time=first.one("time"),
            actual=actual if title == "outcomes" else None,
            likely=actual or first.one("actual"),
            vintage=release,
            file_options=file_options,
        )
    roles_apart = {column.role for observed in apart.values() for column in observed.columns}
    if vintage is not None and "vintage" not in roles_apart:
        raise ValueError("No table of outcomes has vintages. Leave out the option vintage.")

    if "outcomes" in apart and first.one("time") is None and horizon_source == keys.ASSUMED:
        raise ValueError(
            f"{first.sheet.name}: if {first.one('origin')!r} is the date that is forecast, give it "
            "to the option time. If it is when the forecast was made, set the option horizon."
        )
    notes = _add_outcomes(tables, apart.get("outcomes"), release)
    for part, start in zip(parts, tables.starts, strict=False):
        own = tables.keys["actual"].to_numpy()[start : start + len(part.keys)]
        refuse_horizons_in_names(part.roles, horizon_is_known=horizon_source != keys.ASSUMED)
        screen_forecasts(part.roles, part.numbers, own, choices.quantile)

    history = None
    if "history" in apart:
        if apart["history"].table.empty:
            raise ValueError(
                f"The history is of none of the series that are forecast: its first row is for "
                f"{apart['history'].example}. Names must match as text: 01 is not 1."
            )
        history = outcomes.dated_like(apart["history"], tables.keys["target"])
        if horizon_source == keys.ASSUMED and keys.start_after(history, tables):
            horizon_source = "counted from the end of the history"
        notes.append(describe("History", apart["history"], release))
    by_kind = forecast_tables(tables, sources, choices, notes)
    return Forecasts(
        tables=by_kind,
        history=history,
        roles=roles_frame(tables, apart),
        opening=opening_lines(tables, horizon_source, notes),
        name=parts[0].sheet.name if len(parts) == 1 else "The set of tables",
    )


def _add_outcomes(
    tables: keys.Tables, observed: outcomes.Observed | None, release: str
) -> list[str]:
    """Complete the keys with targets and outcomes. Returns what the user should know of that."""
    rows, first = tables.keys, tables.parts[0]
    if observed is None:
        keys.add_row_order(tables)
        if rows["actual"].isna().all():
            raise ValueError(
                f"{first.sheet.name}: the column {first.roles.one('actual')!r} is empty, so there "
                "is nothing to score."
            )
        if len(tables.parts) > 1 or not rows.filter(["model", "quantile_level"]).columns.empty:
            keys.share_outcomes(tables)
        return []
    if "target" not in rows:
        rows["target"] = outcomes.targets_from(rows["origin"], rows["horizon"], observed)
    rows["actual"] = outcomes.matched_outcomes(rows, observed)
    notes = [describe("Outcomes", observed, release)]
    if observed.rebased:
        notes.append(
            f"Rebased between releases: {', '.join(observed.rebased[:12])}. A forecast in an older "
            "base counts the change as its error. Growth rates are free of that."
        )
    unmatched = np.flatnonzero(rows["actual"].isna())
    if len(unmatched):
        example = rows.iloc[unmatched[0]]
        notes.append(
            f"Rows without an outcome: {len(unmatched):,}, such as {example['series']} at "
            f"{str(example['target']).removesuffix(' 00:00:00')}"
        )
    return notes
