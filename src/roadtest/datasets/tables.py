"""Readers for a user's own tables."""

from typing import Any, Literal, Unpack

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from roadtest._utils.calendars import places
from roadtest._utils.checks import require_choice
from roadtest.datasets.shapes import Examples, Panel, Quantiles, Samples
from roadtest.datasets.sheet import FileOptions, Sheet, TableSource, open_sheet
from roadtest.datasets.time_columns import (
    TIME_NAMES,
    calendar_times,
    time_column,
    with_joined_times,
    with_times,
    year_and_parts,
)
from roadtest.datasets.totals import without_totals

NEIGHBOURS = 15  # A period is compared with so many around it, to tell whether it is short.
SHARE_AT_THE_ENDS = 0.9  # Of its regular readings, a file's first or last day needs so many.


def _open_dated(
    path: TableSource, time: str | None, file_options: FileOptions
) -> tuple[Sheet, Any, list[Any]]:
    """Open a table. Return it, its column of times, and the columns that those were made from."""
    sheet, (column, *parts) = with_times(open_sheet(path, **file_options), time)
    if time is None and not sheet.find(*TIME_NAMES) and not sheet.holds_dates(column):
        try:
            calendar_times(without_totals(sheet, column, []), column)
        except ValueError as error:
            mend = "Add a column of dates, or name it with the option time."
            raise ValueError(f"{sheet.name} seems to have no dates. {mend} ({error})") from None
    return sheet, column, parts


def dated_rows(sheet: Sheet, time: Any, columns: list[Any]) -> pd.DataFrame:
    """The `columns` of a `sheet` as numbers, in the order of the times in the column `time`."""
    times = sheet.times(time, steady=True)
    rows = sheet.matrix(columns)
    rows.index = pd.Index(times, name="date")
    if not rows.index.is_unique:
        sheet.require_unique(times.to_frame(), time)
    return rows if rows.index.is_monotonic_increasing else rows.sort_index()


def _other_columns(sheet: Sheet, used: list[Any], ignore: list[str] | None) -> list[Any]:
    left_out = {*used, "", "Unnamed: 0", *map(sheet.column, ignore or [])}
    return [column for column in sheet.columns if column not in left_out]


def read_panel(
    path: TableSource,
    time: str | None = None,
    ignore: list[str] | None = None,
    series: str | None = None,
    value: str | None = None,
    **file_options: Unpack[FileOptions],
) -> Panel:
    """Read dated series: a column for each, or a long table like ``unique_id, ds, y``.

    Parameters
    ----------
    path : path or DataFrame
        The table.
    time : str, optional
        The column of dates, or of whole numbers that count the periods. By default it is found
        by its name or its contents.
    ignore : list of str, optional
        Columns to leave out.
    series : str, optional
        In a long table, the column that names the series. By default ``unique_id``, if it exists.
    value : str, optional
        In a long table, the column of values. By default ``y``, or the only other column.
    **file_options
        ``decimal``, ``day_first``, ``missing``, ``sheet`` and ``encoding``, for an ambiguous file.

    Returns
    -------
    Panel
        A row for each date and a column for each series, all with the transformation code 1.
        The further columns of a long table are in `by_series`.
    """
    sheet, time, parts = _open_dated(path, time, file_options)
    others = _other_columns(sheet, [time, *parts], ignore)
    if series is not None:
        series = sheet.column(series)
    elif sheet.find("unique_id") in others:
        series = sheet.find("unique_id")
    others = [column for column in others if column != series]
    unusual = [name for name in others if not str(sheet.raw(name)[0])[:1].isdigit()]
    worded = [name for name in unusual if sheet.holds_text(name)]
    if worded:
        raise ValueError(
            f"{sheet.name}: the column {worded[0]!r} holds no numbers. If it names the series of a "
            "long table, give it to the reader's option series; otherwise, to its option ignore."
        )
    sheet = without_totals(sheet, time, others)
    if series is None:
        if value is not None:
            raise ValueError("For a long table, set the option series too. Else leave out value.")
        levels = dated_rows(sheet, time, others)
        return Panel(levels, pd.Series(1, levels.columns), sheet.dropped)
    if value is None and len(others) != 1 and sheet.find("y") is None:
        raise ValueError(f"{sheet.name} has no column y. Name its values with the option value.")
    main = sheet.column(value or sheet.find("y") or others[0])
    return _long_panel(sheet, time, series, list(dict.fromkeys([main, *others])))


def _long_panel(sheet: Sheet, time: Any, series: Any, columns: list[Any]) -> Panel:
    names, times = sheet.names(series), sheet.times(time, steady=True)
    sheet.require_unique(pd.DataFrame({"series": names, "time": times}), time)
    numbers = sheet.matrix(columns).set_axis(pd.Index(times, name="date"))
    rows, dates = numbers.index.factorize(sort=True)
    values = np.full((len(dates), len(names.cat.categories)), np.nan)
    values[rows, names.cat.codes] = numbers[columns[0]]
    levels = pd.DataFrame(values, dates.rename("date"), list(names.cat.categories))

    order, codes = np.argsort(rows, kind="stable"), pd.Series(1, columns)
    groups = numbers.iloc[order].groupby(names.array[order], observed=True)
    by_series = {str(name): Panel(own, codes) for name, own in groups}
    return Panel(levels, pd.Series(1, levels.columns), sheet.dropped, by_series)


def read_samples(
    path: TableSource,
    value: str,
    time: str | None = None,
    period: Literal["h", "D", "W", "M", "Q", "Y"] = "D",
    timezone: str | None = None,
    min_size: int = 2,
    min_share: float = 0.75,
    **file_options: Unpack[FileOptions],
) -> Samples:
    """Read timed values as a series of distributions, one for each period.

    Parameters
    ----------
    path : path or DataFrame
        The table.
    value : str
        The column of values.
    time : str, optional
        The column of times. By default it is found by its name or its contents.
    period : {"h", "D", "W", "M", "Q", "Y"}, default "D"
        The values of each hour, day, week, month, quarter or year form one distribution.
    timezone : str, optional
        The zone in which times with an offset are assigned to periods. By default, as written.
    min_size : int, default 2
        A period with fewer values is left out.
    min_share : float from 0 to 1, default 0.75
        A period with less than this share of its neighbours' number of values was seen only in
        part, and is left out. Where that number varies anyway, as for sales, the period must
        also cover less than this share of the usual stretch of time. Where it does not, the
        first and the last hour or day need 0.9. 0 keeps every period.
    **file_options
        ``decimal``, ``day_first``, ``missing``, ``sheet`` and ``encoding``, for an ambiguous file.

    Returns
    -------
    Samples
        The values by period, and a count of what was left out.
    """
    require_choice("period", period, ["h", "D", "W", "M", "Q", "Y"])
    if not 0 <= min_share <= 1:
        raise ValueError(f"min_share must be from 0 to 1, not {min_share!r}.")
    sheet, time, _ = _open_dated(path, time, file_options)
    value = sheet.column(value)
    sheet = without_totals(sheet, time, [value])
    times = calendar_times(sheet, time, timezone).to_numpy()
    values = sheet.numbers(value).to_numpy()
    present = ~np.isnan(values)
    if not present.any():
        raise ValueError(f"{sheet.name}: the column {value!r} is empty.")

    codes, periods = pd.DatetimeIndex(times[present]).to_period(period).factorize(sort=True)
    order = np.flatnonzero(present)[np.argsort(codes, kind="stable")]
    sizes = np.bincount(codes)
    stamps, starts = times[order].astype(np.int64), np.cumsum(sizes) - sizes
    stretches = np.maximum.reduceat(stamps, starts) - np.minimum.reduceat(stamps, starts)
    small = sizes < min_size
    short = _seen_in_part(periods, sizes, stretches, min_share) & ~small
    dropped = {
        "missing values": int((~present).sum()),
        "small periods": int(small.sum()),
        "short periods": int(short.sum()),
    }
    kept = ~(small | short)
    index = periods.start_time[kept].repeat(sizes[kept])
    series = pd.Series(values[order[kept.repeat(sizes)]], index, name=value)
    return Samples(series, dropped | sheet.dropped)


def _seen_in_part(
    periods: pd.PeriodIndex, sizes: np.ndarray, stretches: np.ndarray, min_share: float
) -> np.ndarray:
    usual = pd.Series(sizes).rolling(NEIGHBOURS, center=True, min_periods=1).median().to_numpy()
    is_regular = np.mean(np.abs(sizes - usual) <= 0.1 * usual) >= 0.8
    if not is_regular:
        return (sizes < min_share * usual) & (stretches < min_share * np.median(stretches))
    shares = np.full(len(sizes), float(min_share))
    if min_share > 0 and periods.freqstr in ["h", "D"]:  # An export starts and ends at any hour.
        shares[[0, -1]] = max(min_share, SHARE_AT_THE_ENDS)
    few = sizes < shares * usual
    if periods.freqstr == "D" and few.sum() >= 3:  # A shop may close early on every Saturday.
        weekdays = pd.Series(sizes).groupby(periods.day_of_week)
        is_habit = (weekdays.transform("size") >= 3) & (sizes >= weekdays.transform("median"))
        few &= ~is_habit.to_numpy()
    return few


def read_quantiles(
    path: TableSource, time: str | None = None, **file_options: Unpack[FileOptions]
) -> Quantiles:
    """Read a series of distributions that are given by their quantiles.

    Parameters
    ----------
    path : path or DataFrame
        A column of dates, and m columns with the quantiles at (j - 1/2) / m, lowest first.
    time : str, optional
        The column of dates. By default it is found by its name or its contents.
    **file_options
        ``decimal``, ``day_first``, ``missing``, ``sheet`` and ``encoding``, for an ambiguous file.

    Returns
    -------
    Quantiles
        The complete rows, and a count of the others.
    """
    sheet, time, parts = _open_dated(path, time, file_options)
    columns = _other_columns(sheet, [time, *parts], ignore=None)
    sheet = without_totals(sheet, time, columns)
    rows = dated_rows(sheet, time, columns)
    if not isinstance(rows.index, pd.DatetimeIndex):
        raise sheet.fault(sheet.rows[0], time, "is a number, not a date. Write it like 2024-03-31.")
    falling = (np.diff(rows, axis=1) < 0).any(axis=1)
    if falling.any():
        day = rows.index[falling][0].date()
        raise ValueError(f"{sheet.name}: the quantiles of {day} fall. Put the lowest first.")
    complete = rows.dropna()
    return Quantiles(complete, {"incomplete periods": len(rows) - len(complete)} | sheet.dropped)


def read_examples(
    path: TableSource,
    target: str,
    ignore: list[str] | None = None,
    categories: list[str] | None = None,
    time: str | Literal[False] | None = None,
    **file_options: Unpack[FileOptions],
) -> Examples:
    """Read a table for a regression, with a row for each example.

    Parameters
    ----------
    path : path or DataFrame
        The table.
    target : str
        The column of outcomes. Every other column is a predictor.
    ignore : list of str, optional
        Columns to leave out.
    categories : list of str, optional
        Columns that hold names. Each name becomes a predictor that is 0 or 1.
    time : str or False, optional
        The column of dates, which is no predictor but puts the rows in time order. By default
        any column of dates, even one in `ignore`; or columns such as year and month, which stay
        predictors, if no two rows share a period. False says that the rows have no order.
    **file_options
        ``decimal``, ``day_first``, ``missing``, ``sheet`` and ``encoding``, for an ambiguous file.

    Returns
    -------
    Examples
        The rows that have an outcome. Rows of totals are left out and counted.
    """
    sheet = open_sheet(path, **file_options)
    outcome = sheet.column(target)
    coded = [sheet.column(name) for name in categories or []]
    dates = None if time is False else time_column(sheet, time)
    if time is None and (dates == outcome or not sheet.holds_dates(dates)):
        dates = None
    numeric = [*_other_columns(sheet, [outcome, dates, *coded], ignore), outcome]
    if dates is None and str(sheet.raw(numeric[0])[-1])[:1].isalpha():  # Such as "Total".
        sheet = without_totals(sheet, numeric[0], [])
    numbers = sheet.matrix(numeric)
    sheet = without_totals(sheet, dates, numeric, numbers)
    if len(sheet.rows) < len(numbers):
        numbers = numbers.loc[sheet.rows]
    X, y = numbers.iloc[:, :-1], numbers[outcome]
    for name in coded:
        names = sheet.names(name, allow_empty=True).astype(str)
        X = pd.concat([X, pd.get_dummies(names, prefix=name, dtype=float)], axis=1)
    known = ~np.isnan(y.to_numpy())
    dropped = {"rows without an outcome": int((~known).sum())} | sheet.dropped
    if not known.all():
        X, y = X[known], y[known]

    times = None
    if dates is not None:
        times = sheet.times(dates, steady=True)
    elif time is None:
        times = _one_row_a_period(sheet, outcome)
    if times is None:
        return Examples(X, y, dropped)
    order = np.argsort(times[known].to_numpy(), kind="stable")
    index = pd.Index(times[known].iloc[order], name="date")
    X, y = X.iloc[order].set_axis(index), y.iloc[order].set_axis(index)
    return Examples(X, y, dropped, ordered=True)


def _one_row_a_period(sheet: Sheet, outcome: Any) -> pd.Series | None:
    """The times of a table that numbers its periods, as by year and month, and repeats none."""
    columns = year_and_parts(sheet) or sheet.find_all(["date", "ds", "period"])[:1]
    if not columns or outcome in columns:
        return None
    sheet, column = with_joined_times(sheet, columns)
    if sheet.share_like(column, r"\d[-\w]*") < 1 or not sheet.text(column).is_unique:
        return None
    return sheet.times(column)


def read_series(
    path: TableSource,
    value: str,
    window: int,
    time: str | None = None,
    on_the_hour: bool = False,
    close_gaps: bool = False,
    **file_options: Unpack[FileOptions],
) -> Examples:
    """Read one dated series as examples: each value is predicted from those just before it.

    Parameters
    ----------
    path : path or DataFrame
        The table.
    value : str
        The column of values.
    window : int, at least 1
        How many earlier values are the predictors.
    time : str, optional
        The column of dates. By default it is found by its name or its contents.
    on_the_hour : bool, default False
        Keep only the values at whole hours.
    close_gaps : bool, default False
        Treat the values as consecutive, whatever lies between them, as some papers do. By
        default a window that would span a hole in the calendar is left out and counted.
    **file_options
        ``decimal``, ``day_first``, ``missing``, ``sheet`` and ``encoding``, for an ambiguous file.

    Returns
    -------
    Examples
        The windows, marked as being in time order.
    """
    sheet, time, _ = _open_dated(path, time, file_options)
    value = sheet.column(value)
    sheet = without_totals(sheet, time, [value])
    values = dated_rows(sheet, time, [value])[value].dropna()
    dropped = {"missing values": len(sheet.rows) - len(values)} | sheet.dropped
    if on_the_hour:
        if not isinstance(values.index, pd.DatetimeIndex):
            raise ValueError(f"{sheet.name} has no times of day. Leave out on_the_hour.")
        dropped["rows off the hour"] = int((values.index.minute != 0).sum())
        values = values[values.index.minute == 0]
    examples = windows(values, window, dropped)
    if close_gaps:
        return examples
    place = places(values.index)
    unbroken = place[window:] - place[:-window] == window
    if unbroken.all():
        return examples
    if not unbroken.any():
        raise ValueError(
            f"{sheet.name} has no {window + 1} values in a row without a hole in the calendar. "
            "Shorten the window, or set the option close_gaps."
        )
    dropped["windows over a hole"] = int((~unbroken).sum())
    return Examples(examples.X[unbroken], examples.y[unbroken], dropped, ordered=True)


def windows(values: pd.Series, window: int, dropped: dict[str, int]) -> Examples:
    """Each of the `values` with the `window` before it. `dropped` is passed on."""
    if not 0 < window < len(values):
        raise ValueError(
            f"window must be from 1 to {len(values) - 1}, one less than the number of values."
        )
    lags = pd.DataFrame(
        sliding_window_view(values.to_numpy(float)[:-1], window),
        index=values.index[window:],
        columns=[f"lag {lag}" for lag in range(window, 0, -1)],
        copy=True,
    )
    return Examples(lags, values.iloc[window:], dropped, ordered=True)
