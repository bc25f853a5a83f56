"""How many steps of the calendar lie between a forecast's origin and its target."""

import numpy as np
import pandas as pd

from roadtest._utils.calendars import DAY, places
from roadtest._utils.types import Array

# Series whose dates are at least so far apart have a calendar of their own.
PACES = np.array([1, 6, 27, 85, 360]) * DAY


def steps_between(origin: Array, target: Array, series: Array) -> Array:
    """The horizon of each forecast, given its `origin`, its `target` and its `series`' code.

    Months, quarters and years are counted as periods, whichever day stands for them. So a
    forecast made within its target's period has horizon 0.
    """
    target_codes, dates = pd.factorize(target, sort=True)
    pairs = np.sort(pd.unique(series.astype(np.int64) * len(dates) + target_codes))
    owners, own_dates = pairs // len(dates), dates[pairs % len(dates)]
    same_series = np.diff(owners) == 0
    gaps, owners = np.diff(own_dates)[same_series], owners[1:][same_series]
    if target.dtype.kind != "M":
        step = np.gcd.reduce(np.concatenate([gaps, pd.unique(target - origin)]))
        return (target - origin) // max(step, 1)
    if len(gaps) == 0:
        return _on_one_calendar(origin, target, np.diff(np.union1d(origin, target)))

    shortest = pd.Series(gaps).groupby(owners).min()
    pace = pd.Series(np.searchsorted(PACES, shortest, side="right"), shortest.index)
    pace_of = pace.reindex(range(series.max() + 1), fill_value=pace.mode()[0]).to_numpy()
    horizons = np.empty(len(target), dtype=np.int64)
    for kind in pace.unique():
        rows = pace_of[series] == kind
        horizons[rows] = _on_one_calendar(origin[rows], target[rows], gaps[pace_of[owners] == kind])
    return horizons


def _on_one_calendar(origin: Array, target: Array, gaps: Array) -> Array:
    """`gaps` are the waits between one target of a series and the next."""
    origin_codes, origins = pd.factorize(origin)
    target_codes, targets = pd.factorize(target)
    pair_codes, pairs = pd.factorize(origin_codes * len(targets) + target_codes)
    origin, target = origins[pairs // len(targets)], targets[pairs % len(targets)]
    if len(gaps) == 0:
        return np.zeros(len(pair_codes), dtype=np.int64)
    whole_weeks = not (gaps % (7 * DAY)).any() and gaps.min() == 28 * DAY and len(gaps) > 1
    if gaps.min() > 24 * DAY and not (whole_weeks and np.median(gaps / DAY) == 28):
        return _in_months(origin, target, gaps)[pair_codes]
    return _in_fixed_steps(origin, target, gaps)[pair_codes]


def _in_months(origin: Array, target: Array, gaps: Array) -> Array:
    first, last = (times.astype("datetime64[M]").astype(np.int64) for times in (origin, target))
    step = np.gcd.reduce(np.rint(gaps / DAY / 30.44).astype(np.int64))
    both = pd.DatetimeIndex(np.concatenate([origin, target]))
    dated_alike = both.day.nunique() == 1 or both.is_month_end.all()
    if dated_alike and (last >= first).all():  # The origins lie on the calendar, and may refine it.
        step = np.gcd.reduce(np.append(last - first, step))
    return last // step - first // step


def _in_fixed_steps(origin: Array, target: Array, gaps: Array) -> Array:
    if 13 * DAY <= gaps.min() < gaps.max() - DAY <= 17 * DAY:  # Twice a month.
        return np.rint((target - origin) / DAY / 15.22).astype(np.int64)
    lengths, counts = np.unique(gaps, return_counts=True)
    step = lengths[counts.argmax()]
    is_dense = counts.max() >= 0.6 * len(gaps)
    is_long = np.ptp(target) >= 14 * DAY or step < DAY
    if is_dense and is_long and step <= DAY and np.isin(np.unique(origin), target).mean() >= 0.5:
        # Origins and targets fill one calendar, so its nights, weekends and holidays show.
        times = np.union1d(origin, target)
        place = places(pd.DatetimeIndex(times))
        return place[np.searchsorted(times, target)] - place[np.searchsorted(times, origin)]

    common = np.gcd.reduce(lengths.astype(np.int64)).astype(lengths.dtype)
    if counts.max() < 0.75 * len(gaps) and 50 * common > step:
        step = common
    weekdays = set(pd.DatetimeIndex(np.concatenate([origin, target])).day_of_week)
    if step == DAY and weekdays == set(range(5)):
        return np.busday_count(origin.astype("M8[D]") + DAY, target.astype("M8[D]") + DAY)
    # A weekly date that a holiday moved by a day is still the same step.
    slack = 0.15 if (lengths % step).any() else 0
    return np.ceil((target - origin) / step - slack).astype(np.int64)
