"""Outcomes, and the history before the forecasts, from tables of their own."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.calendars import complete, months_apart
from roadtest._utils.types import Array
from roadtest.datasets.sheet import FileOptions, Sheet, open_sheet, options_for, plain_name
from roadtest.datasets.time_columns import with_times
from roadtest.datasets.totals import without_totals
from roadtest.referee.layouts import BOOKKEEPING, NAMES
from roadtest.referee.roles import Column


@dataclass(frozen=True)
class Observed:
    """What happened to the series that are forecast.

    Attributes
    ----------
    table : DataFrame
        Rows of `series` (with the forecasts' own categories), `target` and `actual`.
    name : str
        What to call the table that they came from.
    columns : list of Column
        The roles of that table's columns.
    dropped : dict
        How many of its rows were left out, by cause.
    example : str
        The keys of its first row, for a message.
    rebased : list of str
        The series whose releases differ in their base.
    """

    table: pd.DataFrame
    name: str
    columns: list[Column]
    dropped: dict[str, int]
    example: str
    rebased: list[str]


def read_observed(
    source: Any,
    series: pd.DataFrame,
    *,
    time: str | None,
    actual: str | None,
    likely: str | None,
    vintage: str,
    file_options: FileOptions,
) -> Observed:
    """Read the values in `source`, which is long, or has a column for each series.

    `series` has a row for each series that is forecast: its label, and the text of its keys.
    The column of values is `actual` if that is given; `time` and `likely` are names to try first
    for the dates and the values. `vintage` is "first" or "latest".
    `file_options` are for an ambiguous file.
    """
    if isinstance(source, pd.Series):
        source = source.to_frame("actual" if source.name is None else source.name)
    sheet = open_sheet(source, **options_for(source, file_options))
    released = sheet.find(*NAMES["vintage"])
    named = sheet.find_all(NAMES["time"]) + sheet.columns
    dated = [name for name in named if name != released and sheet.holds_dates(name)]
    likeliest = [time] if time and plain_name(time) != "year" else []
    sheet, (time, *parts) = with_times(sheet, sheet.find(*likeliest, *dated))
    if actual is None and likely is not None:
        actual = sheet.find(likely)
    keys = _shared_keys(sheet, series, time)
    by_column = [] if keys or series.shape[1] != 1 else _series_columns(sheet, series)
    used = [time, *parts, released, *keys.values()]
    values = by_column or [_value_column(sheet, actual, used)]
    sheet = without_totals(sheet, time, values)

    rows = pd.DataFrame({key: sheet.names(name) for key, name in keys.items()}, sheet.rows)
    rows = rows.set_axis(range(len(keys)), axis=1).assign(target=sheet.times(time, steady=True))
    example = ", ".join(map(str, rows.iloc[0]))
    if released is not None:
        rows["vintage"] = sheet.times(released)
    mend = "Keep one; or if they are different series, name their column in the forecasts too."
    sheet.require_unique(rows, time, mend)
    numbers = sheet.matrix(values)
    if by_column:
        own = pd.Index(series.iloc[:, 0]).get_indexer(by_column)
        table = pd.concat(
            rows.assign(series=code, actual=numbers[name])
            for code, name in zip(own, by_column, strict=True)
        )
    else:
        table = rows.assign(
            series=_codes(sheet, rows, series[list(keys)]), actual=numbers.iloc[:, 0]
        )

    dropped = dict(sheet.dropped)
    if (table["series"] < 0).any():
        dropped["rows of series that are not forecast"] = int((table["series"] < 0).sum())
    table = table[(table["series"] >= 0) & table["actual"].notna()]
    rebased = []
    if released is not None:
        table = table.sort_values("vintage", kind="stable")
        rebased = list(series.index[_rebased(table)])
        keep = "first" if vintage == "first" else "last"
        table = table.drop_duplicates(["series", "target"], keep=keep)
    table = table.assign(series=pd.Categorical.from_codes(table["series"], series.index))

    roles = dict.fromkeys(values, "actual") | dict.fromkeys(keys.values(), "series")
    roles |= {time: "time", released: "vintage"}
    columns = [Column(name, roles.get(name, "unused"), "name") for name in sheet.columns]
    table = table[["series", "target", "actual"]].reset_index(drop=True)
    return Observed(table, sheet.name, columns, dropped, example, rebased)


def _rebased(releases: pd.DataFrame) -> Array:
    """The series of positive levels whose later releases move most of their past by a tenth."""
    values = releases.groupby(["series", "target"])["actual"]
    low, high = values.min(), values.max()
    shifts = (high / low).groupby("series").median()
    return shifts.index[(shifts > 1.1) & (low.groupby("series").min() > 0)].to_numpy()


def _shared_keys(sheet: Sheet, series: pd.DataFrame, time: str) -> dict[str, str]:
    """For each key of the forecasts' series, the column of this sheet that holds it."""
    shared = {key: sheet.find(key) for key in series if sheet.find(key) not in (None, time)}
    if not shared and series.shape[1] == 1 and sheet.find(*NAMES["series"]):
        return {series.columns[0]: sheet.find(*NAMES["series"])}
    return shared


def _series_columns(sheet: Sheet, series: pd.DataFrame) -> list[str]:
    forecast = set(series.iloc[:, 0])
    return [name for name in sheet.columns if name in forecast]


def _value_column(sheet: Sheet, actual: str | None, used: list[str | None]) -> str:
    others = [
        name
        for name in sheet.columns
        if name not in used and plain_name(name) not in ["", *BOOKKEEPING]
    ]
    if len(others) == 1 and actual is None:
        return others[0]
    if actual is not None:
        return sheet.column(actual)
    found = sheet.find(*NAMES["actual"], "value")
    if found is None:
        raise ValueError(
            f"{sheet.name}: any of {others[:10]} could hold the outcomes. Name one with the "
            "option actual."
        )
    return found


def _codes(sheet: Sheet, rows: pd.DataFrame, series: pd.DataFrame) -> Array:
    """Which row of `series` each of the `rows` is about, or -1. Keys are compared as text."""
    if len(series) > 1 and (series.shape[1] == 0 or series.duplicated().any()):
        raise ValueError(
            f"{sheet.name} does not tell the series {series.index[0]!r} and others apart. Give "
            "it the same columns of names as the forecasts have."
        )
    if series.shape[1] == 0:
        return np.zeros(len(rows), dtype=np.int64)
    own = pd.MultiIndex.from_frame(rows.iloc[:, : series.shape[1]])
    return pd.MultiIndex.from_frame(series).get_indexer(own)


def dated_like(observed: Observed, targets: pd.Series) -> pd.DataFrame:
    """The table of `observed`, with its months or quarters on the same days as the `targets`."""
    table = observed.table
    if len(table) and table["target"].dtype != targets.dtype:
        raise ValueError(
            f"{observed.name} and the forecasts must both have dates, or both count periods."
        )
    own, theirs = (pd.Index(times.unique()).sort_values() for times in (table["target"], targets))
    months = months_apart(own)
    if not months or own.isin(theirs).any():
        return table
    if len(theirs) > 1 and months_apart(theirs) != months:
        return table

    def period(times: pd.Index) -> pd.Index:
        return (12 * times.year + times.month - 1) // months

    place = period(theirs).get_indexer(period(pd.DatetimeIndex(table["target"])))
    return table.assign(target=np.where(place >= 0, theirs[place], table["target"]))


def targets_from(origin: pd.Series, horizon: Any, observed: Observed) -> Array:
    """The dates that lie `horizon` steps after each `origin`, on the calendar of the `observed`."""
    dates = pd.Index(observed.table["target"].unique()).sort_values()
    calendar = dates
    if len(dates) > 1:
        ahead = max(int(np.max(horizon)), 0) + len(origin.unique())
        calendar = complete(pd.DataFrame(index=dates), ahead).index
    if len(dates) < 2 or origin.min() < calendar[0] or origin.max() > calendar[-1 - ahead // 2]:
        raise ValueError(
            f"The forecasts have no target dates, and {observed.name} does not span their "
            "origins. Give them a column of target dates."
        )
    place = calendar.searchsorted(origin, side="right") - 1 + np.asarray(horizon)
    return calendar[place.clip(0, len(calendar) - 1)].to_numpy()


def matched_outcomes(keys: pd.DataFrame, observed: Observed) -> Array:
    """The outcome in `observed` for each row of `keys`, or NaN."""
    dates = [pd.Index(rows["target"].unique()).sort_values() for rows in (keys, observed.table)]
    differ_in_pace = months_apart(dates[0]) != months_apart(dates[1]) and min(map(len, dates)) > 3
    if differ_in_pace and "origin" not in keys:
        raise ValueError(
            f"{observed.name} and the forecasts differ in frequency, so one day or month could "
            "pass for a longer period. Sum or average the outcomes to the forecasts' periods, or "
            "keep only their dates."
        )
    table = dated_like(observed, keys["target"])
    wanted = pd.MultiIndex.from_arrays([keys["series"].cat.codes, keys["target"]])
    known = pd.MultiIndex.from_arrays([table["series"].cat.codes, table["target"]])
    place = known.get_indexer(wanted)
    if (place < 0).all():
        raise ValueError(
            f"No forecast has an outcome in {observed.name}. Its first row is for "
            f"{observed.example}, and the first forecast for {keys['series'].iloc[0]}, "
            f"{keys['target'].iloc[0]}. Names must match as text: 01 is not 1."
        )
    return np.where(place >= 0, table["actual"].to_numpy()[place], np.nan)
