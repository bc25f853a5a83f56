"""The calendar behind a sorted set of times: its gaps, what comes next, and how to print it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.types import Array

DAY = np.timedelta64(1, "D")
WEEK = np.timedelta64(7, "D")
LONGEST_HOLIDAY = 4  # In working days. A longer closure is a hole.
LONGEST_UNEVEN_WAIT = 10  # In typical waits, between times that keep no rhythm.
MOST_MISSING = 5_000_000
PERIOD_CODES = {12: "Y", 3: "Q"}  # By months apart. Any other number is counted in months.


def months_apart(times: pd.Index) -> int:
    """Return 1 for monthly `times`, 3 for quarterly, 12 for yearly, and 0 for anything else."""
    if not isinstance(times, pd.DatetimeIndex) or len(times) < 2:
        return 0
    if np.diff(_clock_times(times)).min() <= 24 * DAY:
        return 0
    steps = np.diff(times.year * 12 + times.month)
    return int(np.gcd.reduce(steps)) if steps.min() > 0 else 0


@dataclass(frozen=True)
class _Rhythm:
    """How times finer than monthly follow one another.

    `weekdays` marks the days in use, from Monday, and `slots` the steps of a day that are in use,
    counted from the time of day of `start`. Times that are not `even` keep no fixed step.
    """

    start: np.datetime64
    step: np.timedelta64
    even: bool
    weekdays: Array
    slots: Array

    @classmethod
    def of(cls, times: Array) -> _Rhythm:
        waits = np.diff(times)
        lengths, counts = np.unique(waits, return_counts=True)
        if counts.max() >= len(waits) / 3:
            step = lengths[counts.argmax()]
        else:
            step = np.sort(waits)[len(waits) // 2]
        even = bool(np.mean(np.abs(waits / step - 1) < 0.15) >= 1 / 3)

        weekdays, slots = np.ones(7, dtype=bool), np.ones(1, dtype=bool)
        span = times[-1] - times[0]
        if step < 6 * DAY and span >= 13 * DAY:
            weekdays = _in_use(_weekday(_days(times)), 7)
        if not weekdays.all() and step > DAY:  # Such as Mondays, Wednesdays and Fridays.
            step, even = DAY, True
        if even and step < DAY and span >= 3 * DAY:
            per_day = round(DAY / step)
            slots = _in_use(_steps(times - times[0], step) % per_day, per_day)
        return cls(times[0], step, even, weekdays, slots)

    def is_open(self, times: Array) -> Array:
        slot = _steps(times - self.start, self.step) % len(self.slots)
        return self.weekdays[_weekday(times)] & self.slots[slot]

    def missing(self, times: Array) -> Array:
        """The times that the rhythm calls for and that are not there, but for holidays."""
        absent = np.maximum(_steps(np.diff(times), self.step) - 1, 0)
        if not self.even:
            absent[absent < LONGEST_UNEVEN_WAIT] = 0
        if absent.sum() > MOST_MISSING:
            before = pd.Timestamp(times[absent.argmax()])
            raise ValueError(
                f"The times are {pd.Timedelta(self.step)} apart, but the gap after {before} is "
                f"{absent.max():,} such steps. Check the dates around it."
            )
        gap = np.repeat(np.arange(len(absent)), absent)
        steps_in = np.arange(len(gap)) - np.searchsorted(gap, gap) + 1
        missing = times[gap] + steps_in * self.step
        expected = self.is_open(missing)
        missing, gap = missing[expected], gap[expected]
        if self.weekdays.all():
            return missing

        # Whoever rests at weekends also rests on holidays: a few whole days in a row.
        days = missing.astype("M8[D]")
        whole_day = ~np.isin(days, _days(times))
        _, first_of_day = np.unique(days[whole_day], return_index=True)
        days_closed = np.bincount(gap[whole_day][first_of_day], minlength=len(absent))
        return missing[~whole_day | (days_closed[gap] > LONGEST_HOLIDAY)]

    def following(self, last: np.datetime64, count: int) -> Array:
        """The `count` times after `last`."""
        reach = count
        while True:
            times = last + np.arange(1, reach + 1) * self.step
            times = times[self.is_open(times)]
            if len(times) >= count:
                return times[:count]
            reach *= 4


def _clock_times(times: pd.DatetimeIndex) -> Array:
    return times.tz_localize(None).to_numpy()


def _days(times: Array) -> Array:
    """The distinct days of sorted times."""
    days = times.astype("M8[D]")
    return days[np.append(True, days[1:] != days[:-1])]


def _steps(waits: Array, step: np.timedelta64) -> Array:
    return np.rint(waits / step).astype(np.int64)


def _weekday(times: Array) -> Array:
    return (times.astype("M8[D]").astype(np.int64) + 3) % 7  # 1970 began on a Thursday.


def _in_use(numbers: Array, size: int) -> Array:
    """Which of `size` numbers occur regularly. A stray Saturday does not open every Saturday."""
    counts = np.bincount(numbers, minlength=size)
    return counts > 0.2 * counts.max()


def _calendar(times: pd.Index, ahead: int) -> tuple[pd.Index, Array]:
    """Every period from the first time to `ahead` past the last, and each time's place there."""
    if months := months_apart(times):
        ticks = np.asarray(times.year * 12 + times.month)
        place = (ticks - ticks[0]) // months
        first = times[:1].tz_localize(None).to_period(PERIOD_CODES.get(months, "M")).start_time
        first_month = first.to_numpy().astype("M8[M]")
        starts = first_month + np.timedelta64(months, "M") * np.arange(place[-1] + 1 + ahead)
        return pd.DatetimeIndex(starts.astype("M8[us]")), place
    if not isinstance(times, pd.DatetimeIndex):
        step = np.gcd.reduce(np.diff(times).astype(np.int64))
        place = np.asarray((times - times[0]) // step, dtype=np.int64)
        return pd.Index(times[0] + step * np.arange(place[-1] + 1 + ahead)), place
    given = _clock_times(times)
    if ahead == 0 and not np.ptp(np.diff(given)):  # Equal steps leave no gap.
        return pd.DatetimeIndex(given), np.arange(len(given))
    rhythm = _Rhythm.of(given)
    every = np.sort(np.concatenate([given, rhythm.missing(given)]), kind="stable")
    every = np.concatenate([every, rhythm.following(given[-1], ahead)])
    return pd.DatetimeIndex(every), np.searchsorted(every, given)


def places(times: pd.Index) -> Array:
    """Return the place of each of the sorted, distinct `times` on their calendar.

    Times that follow one another have places that differ by one. Nights, weekends and holidays
    of up to four working days take no place in data that keeps off them. Any other gap does.
    """
    return _calendar(times, ahead=0)[1] if len(times) > 1 else np.arange(len(times))


def complete(frame: pd.DataFrame, ahead: int = 0) -> pd.DataFrame:
    """Give `frame` an empty row for each gap in its calendar, and for `ahead` more periods.

    Gaps are those of `places`. Months, quarters and years are dated by their first day.
    """
    calendar, place = _calendar(frame.index, ahead)
    return frame.set_axis(calendar[place]).reindex(calendar)


def following(times: pd.Index, count: int) -> pd.Index:
    """Return the `count` periods that come after the last of the sorted `times`."""
    calendar, place = _calendar(times, count)
    return calendar[place[-1] + 1 :]


def season_length(times: pd.Index) -> int:
    """Return how many of `times` make a season: a day of hours, a week of days, or a year.

    Periods that are only counted have no season, which is a length of 1.
    """
    if not isinstance(times, pd.DatetimeIndex):
        return 1
    if months := months_apart(times):
        return max(12 // months, 1)
    rhythm = _Rhythm.of(_clock_times(times))
    if not rhythm.even:
        return 1
    if rhythm.step < DAY:
        return int(rhythm.slots.sum()) if len(rhythm.slots) > 1 else round(DAY / rhythm.step)
    if rhythm.step == DAY:
        return int(rhythm.weekdays.sum())
    return max(round(365 * DAY / rhythm.step), 1)


def positions(times: pd.Index) -> Array:
    """Space the sorted `times` of forecasts for their autocovariances.

    This is more lenient than `places`, since forecasts need not be made in every period: trading
    days, and times that fill little of their calendar, count as consecutive.
    """
    consecutive = np.arange(len(times))
    if len(times) < 2 or _keeps_off_some_weekdays(times):
        return consecutive
    monthly = months_apart(times)
    ticks = np.asarray(times.year * 12 + times.month if monthly else times).astype(np.int64)
    spaced = (ticks - ticks[0]) // (np.gcd.reduce(np.diff(ticks)) or 1)
    least_filled = 0.8 if isinstance(times, pd.DatetimeIndex) and not monthly else 0.2
    return spaced if len(times) >= least_filled * (spaced[-1] + 1) else consecutive


def _keeps_off_some_weekdays(times: pd.Index) -> bool:
    if not isinstance(times, pd.DatetimeIndex) or np.diff(times).min() > DAY:
        return False
    return times[-1] - times[0] >= 2 * WEEK and times.day_of_week.nunique() < 7


def span(text: Any) -> tuple[pd.Timestamp, pd.Timestamp]:
    """Return the first and last moment of `text`: "2007", "2007Q2", "2007-05" or "2007-05-14"."""
    period = pd.Period(str(text))
    return period.start_time, period.end_time


def within(times: Any, first: Any = None, last: Any = None) -> Array:
    """Mark the `times` from the start of `first` to the end of `last`. None leaves a side open."""
    inside = np.ones(len(times), dtype=bool)
    if (first or last) and np.asarray(times).dtype.kind == "i":
        raise ValueError("The data only count their periods. Date them, to name a span of dates.")
    if first is not None:
        inside &= np.asarray(times >= span(first)[0])
    if last is not None:
        inside &= np.asarray(times <= span(last)[1])
    return inside


def labels(times: pd.Index, months: int | None = None) -> pd.Index:
    """Write `times` as people do, like 2007Q2. `months` apart is by default found from them."""
    if months is None:
        months = months_apart(times)
    if months:
        return times.to_period(PERIOD_CODES.get(months, "M")).astype(str)
    return times.astype(str)
