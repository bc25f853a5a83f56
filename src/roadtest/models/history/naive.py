"""The simple benchmarks that any forecast should beat."""

import numpy as np

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.history.base import HistoryModel


class Naive(HistoryModel):
    """The random walk: every forecast is the last value.

    It works on the target as transformed. For a target in log differences, it repeats the last
    growth rate.

    Examples
    --------
    >>> import roadtest as rt
    >>> rt.Naive().forecast_from([3, 5, 4], steps=2)
    array([4., 4.])
    """

    def _forecast(self, history: Array, steps: int) -> Array:
        return np.full(steps, history[-1])


@estimator
class SeasonalNaive(HistoryModel):
    """Every forecast is the last value from the same point of the season.

    Parameters
    ----------
    season : int or None, default=None
        The periods in a season, at least 1. With None, a backtest supplies it from the dates:
        12 for months, 4 for quarters, 52 for weeks, a week for days, and a day for hours.

    Examples
    --------
    >>> import roadtest as rt
    >>> rt.SeasonalNaive(season=2).forecast_from([3, 5, 4, 6], steps=3)
    array([4., 6., 4.])
    """

    season: int | None = None

    def _fewest_periods(self) -> int:
        require_count("season", self.season)
        return self.season or 1

    def _forecast(self, history: Array, steps: int) -> Array:
        return np.resize(history[-self._fewest_periods() :], steps)


class Drift(HistoryModel):
    """The random walk with drift: the line through the first and the last value, extended.

    Examples
    --------
    >>> import roadtest as rt
    >>> rt.Drift().forecast_from([1, 4, 5], steps=2)
    array([7., 9.])
    """

    def _fewest_periods(self) -> int:
        return 2

    def _forecast(self, history: Array, steps: int) -> Array:
        slope = (history[-1] - history[0]) / (len(history) - 1)
        return history[-1] + slope * np.arange(1, steps + 1)


@estimator
class RollingMean(HistoryModel):
    """Every forecast is the mean of the latest values.

    On monthly inflation, with a window of 12, this is the usual random walk in annual inflation.

    Parameters
    ----------
    window : int, default=12
        How many values are averaged, at least 1.

    Examples
    --------
    >>> import roadtest as rt
    >>> rt.RollingMean(window=2).forecast_from([1, 4, 6], steps=2)
    array([5., 5.])
    """

    window: int = 12

    def _fewest_periods(self) -> int:
        require_count("window", self.window)
        return self.window

    def _forecast(self, history: Array, steps: int) -> Array:
        return np.full(steps, history[-self.window :].mean())
