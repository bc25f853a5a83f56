"""The calendar behind a sorted set of times: where its gaps are, what comes next, and how to print it."""

from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.types import Array


def months_apart(times: pd.Index) -> int:
    """1 for monthly dates, 3 for quarterly and 12 for yearly; 0 for anything finer, and for counters."""
    if not isinstance(times, pd.DatetimeIndex) or len(times) < 2:
        return 0
    steps = np.diff(times.year * 12 + times.month)
    return (
        int(np.gcd.reduce(steps))
        if steps.min() > 0 and np.diff(times).min() > np.timedelta64(24, "D")
        else 0
    )


def _open_weekdays(times: pd.Index) -> list[bool] | None:
    """For times a day or less apart that keep off some days of the week: which days they use, from Monday."""
    if not isinstance(times, pd.DatetimeIndex) or np.diff(times).min() > np.timedelta64(1, "D"):
        return None
    used = np.isin(range(7), times.day_of_week)
    return None if used.all() or times[-1] - times[0] < pd.Timedelta(weeks=2) else used.tolist()


def positions(times: pd.Index) -> Array:
    """Each time's place on its calendar. Trading days, and other uneven times, count as consecutive."""
    if len(times) < 2:
        return np.arange(len(times))
    monthly = months_apart(times)
    if _open_weekdays(times) is not None:
        return np.arange(len(times))
    ticks = np.asarray(times.year * 12 + times.month if monthly else times).astype(np.int64)
    places = (ticks - ticks[0]) // (np.gcd.reduce(np.diff(ticks)) or 1)
    least_filled = 0.8 if isinstance(times, pd.DatetimeIndex) and not monthly else 0.2
    return places if len(times) >= least_filled * (places[-1] + 1) else np.arange(len(times))


def complete(frame: pd.DataFrame, ahead: int = 0) -> pd.DataFrame:
    """Add empty rows for the calendar's gaps and the next periods. Months and quarters get their first day."""
    times, places = frame.index, positions(frame.index)
    if months := months_apart(times):
        first = times[0].to_period({12: "Y", 3: "Q"}.get(months, "M")).start_time
        calendar = pd.date_range(first, periods=places[-1] + 1 + ahead, freq=f"{months}MS")
    else:
        step = pd.Series(times).diff().min()
        if (weekdays := _open_weekdays(times)) and step == pd.Timedelta(days=1):
            step = pd.offsets.CustomBusinessDay(weekmask=weekdays)
        elif not isinstance(times, pd.DatetimeIndex):
            step = int(step)
        known = (
            np.searchsorted(places, every := np.arange(places[-1] + 1 + ahead), side="right") - 1
        )
        calendar = pd.Index(
            [
                times[k] + step * int(n) if n else times[k]
                for k, n in zip(known, every - places[known], strict=True)
            ]
        )
    return frame.set_axis(calendar[places]).reindex(calendar)


def span(text: Any) -> tuple[pd.Timestamp, pd.Timestamp]:
    """The first and last moment of "2007", "2007Q2", "2007-05" or "2007-05-14"."""
    period = pd.Period(str(text))
    return period.start_time, period.end_time


def within(times: Any, first: Any = None, last: Any = None) -> Array:
    """Which times fall from the start of `first` to the end of `last`."""
    inside = np.ones(len(times), dtype=bool)
    if first is not None:
        inside &= np.asarray(times >= span(first)[0])
    if last is not None:
        inside &= np.asarray(times <= span(last)[1])
    return inside


def labels(times: pd.Index, months: int | None = None) -> pd.Index:
    if months := months_apart(times) if months is None else months:
        return times.to_period({12: "Y", 3: "Q"}.get(months, "M")).astype(str)
    return times.astype(str)
