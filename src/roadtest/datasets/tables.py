"""Readers for a user's own tables."""

from pathlib import Path
from typing import Any, Literal, Unpack

import numpy as np
import pandas as pd

from roadtest.datasets.shapes import Examples, Panel, Quantiles, Samples
from roadtest.datasets.sheet import FileOptions, Sheet, open_sheet

TIME_NAMES = [
    "date",
    "time",
    "ds",
    "target",
    "period",
    "datetime",
    "timestamp",
    "quarter",
    "month",
    "year",
    "day",
]


def looks_like_dates(sheet: Sheet, name: Any) -> bool:
    cells = sheet.cells[name].dropna()
    if cells.dtype.kind == "M" or isinstance(cells.dtype, pd.PeriodDtype):
        return True
    text = cells.head(50).astype("str").str.strip()
    spelt = (
        r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b(?:[ T].*)?|\d{4}[-/ ]?[QqMmWw-]\d\d?|[Qq]\d[-/ ]?\d{4}"
        r"|\d\d?/\d{4}|.*[A-Za-z]{3}.*[- ]\d{2,4}"
    )
    compact = (
        name == sheet.cells.columns[0]
        and text.str.fullmatch(r"(19|20)\d\d(0[1-9]|1[0-2])([0-3]\d)?").all()
    )
    return bool(len(text) and (text.str.fullmatch(spelt).mean() > 0.9 or compact))


def time_column(sheet: Sheet, name: str | None) -> Any:
    if name is not None:
        return sheet.column(name)
    dated = (column for column in sheet.cells if looks_like_dates(sheet, column))
    return sheet.find(*TIME_NAMES) or next(dated, sheet.cells.columns[0])


def calendar_times(sheet: Sheet, column: Any, timezone: str | None = None) -> pd.Series:
    times = sheet.times(column, timezone)
    if not pd.api.types.is_datetime64_any_dtype(times):
        raise sheet.fault(
            times.index[0], column, "is a number, not a date. Write it like 2024-03-31 or 2024Q1."
        )
    return times


def dated_rows(sheet: Sheet, time: Any, columns: list[Any]) -> pd.DataFrame:
    """Numbers, one row a date, in order."""
    times = calendar_times(sheet, time)
    sheet.require_unique(times.to_frame(), time)
    return sheet.matrix(columns).set_axis(pd.DatetimeIndex(times, name="date")).sort_index()


def read_panel(
    path: str | Path,
    time: str | None = None,
    ignore: list[str] | None = None,
    **file_options: Unpack[FileOptions],
) -> Panel:
    """A date column, and a column for each series."""
    sheet = open_sheet(path, **file_options)
    time = time_column(sheet, time)
    left_out = {time, "", *map(sheet.column, ignore or [])}
    levels = dated_rows(sheet, time, [name for name in sheet.cells if name not in left_out])
    return Panel(levels, pd.Series(1, levels.columns))


def read_samples(
    path: str | Path,
    value: str,
    time: str | None = None,
    period: Literal["h", "D", "W", "M", "Q", "Y"] = "D",
    timezone: str | None = None,
    min_size: int = 2,
    **file_options: Unpack[FileOptions],
) -> Samples:
    """Each `period` of values is one distribution. Times with an offset are counted in `timezone`."""
    sheet = open_sheet(path, **file_options)
    times = calendar_times(sheet, time_column(sheet, time), timezone)
    values = sheet.numbers(sheet.column(value)).set_axis(times.dt.to_period(period).dt.start_time)
    present = values.dropna().sort_index(kind="stable")
    if present.empty:
        raise ValueError(f"{path}: the column {value!r} is empty.")
    enough = present.groupby(level=0).transform("size") >= min_size
    dropped = {
        "missing values": len(values) - len(present),
        "small periods": present[~enough].index.nunique(),
    }
    return Samples(present[enough], dropped)


def read_quantiles(
    path: str | Path, time: str | None = None, **file_options: Unpack[FileOptions]
) -> Quantiles:
    """A date column, then the quantiles at (j - 1/2) / m, lowest first."""
    sheet = open_sheet(path, **file_options)
    time = time_column(sheet, time)
    rows = dated_rows(sheet, time, [name for name in sheet.cells if name not in (time, "")])
    if (falling := (np.diff(rows, axis=1) < 0).any(axis=1)).any():
        raise ValueError(
            f"{path}: the quantiles of {rows.index[falling][0].date()} fall. Put the lowest first."
        )
    return Quantiles(rows.dropna(), {"incomplete periods": int(rows.isna().any(axis=1).sum())})


def read_examples(
    path: str | Path,
    target: str,
    ignore: list[str] | None = None,
    categories: list[str] | None = None,
    **file_options: Unpack[FileOptions],
) -> Examples:
    """A row an example. Every other column is a predictor: a number, unless it is among the `categories`."""
    sheet = open_sheet(path, **file_options)
    outcome, coded = sheet.column(target), [sheet.column(name) for name in categories or []]
    left_out = {"", outcome, *coded, *(sheet.column(name) for name in ignore or [])}
    dummies = [pd.get_dummies(sheet.text(name), prefix=name, dtype=float) for name in coded]
    X = pd.concat(
        [sheet.matrix(name for name in sheet.cells if name not in left_out), *dummies], axis=1
    )
    y = sheet.numbers(outcome)
    return Examples(X[y.notna()], y.dropna(), {"rows without an outcome": int(y.isna().sum())})


def read_series(
    path: str | Path,
    value: str,
    window: int,
    time: str | None = None,
    missing: list[str] | None = None,
    on_the_hour: bool = False,
    **file_options: Unpack[FileOptions],
) -> Examples:
    """Predict each value from the `window` before it. Cells spelt as in `missing` are left out."""
    sheet = open_sheet(path, **file_options)
    time, value = time_column(sheet, time), sheet.column(value)
    values = dated_rows(sheet.keep(~sheet.text(value).isin(missing or [])), time, [value])[
        value
    ].dropna()
    dropped = {"missing values": len(sheet.cells) - len(values)}
    if on_the_hour:
        dropped["rows off the hour"] = int((values.index.minute != 0).sum())
        values = values[values.index.minute == 0]
    return windows(values, window, dropped)


def windows(values: pd.Series, window: int, dropped: dict[str, int]) -> Examples:
    if not 0 < window < len(values):
        raise ValueError(
            f"window must be from 1 to {len(values) - 1}, one less than the number of values."
        )
    lags = pd.DataFrame({f"lag {lag}": values.shift(lag) for lag in range(window, 0, -1)})
    return Examples(lags.iloc[window:], values.iloc[window:], dropped)
