"""Intervals around point forecasts, from the errors that were known at each origin.

A margin is a product of three things. The recent size of the errors follows volatility. A quantile
of past errors, each divided by the size expected at its origin, gives their shape. A correction
grows after each miss and shrinks after each hit, which holds long-run coverage at the target: this
is the quantile tracking of Angelopoulos, Candes and Tibshirani (2023), on a log scale.
"""

from bisect import bisect_left, insort
from collections import deque
from math import exp, pi, sqrt

import numpy as np
from scipy.special import stdtrit

from roadtest._utils.types import Array

# These were chosen on simulated errors. Half-lives and counts are in errors that do not overlap.
SHORT_HALF_LIFE = 8
LONG_HALF_LIFE = 80
SHORT_SHARE = 0.65
PRIOR_ERRORS = 60  # Student's t counts for so many errors in each quantile.
MEMORY = 500  # How many of the latest errors give the quantiles.
STEP = 0.07  # The correction after a miss.
FEWEST_ERRORS = 2
NARROWEST = -1.0  # The least correction: a long run of exact forecasts must not bank hits.


def error_bounds(errors: Array, n_known: Array, coverage: float) -> Array:
    """Bound each error of a run of forecasts, using only the errors known at its origin.

    Parameters
    ----------
    errors : ndarray of shape (n,)
        Outcome less forecast, in the order of the origins. NaN where there is no outcome.
    n_known : ndarray of shape (n,)
        How many of the errors that are not NaN were known at each origin.
    coverage : float
        The share of errors that the bounds should hold.

    Returns
    -------
    ndarray of shape (n, 2)
        The lower and upper bounds, which lie either side of zero. NaN until two errors are known.
    """
    has_error = ~np.isnan(errors)
    observed, values = np.flatnonzero(has_error).tolist(), errors.tolist()
    # Errors that wait for their outcomes together overlap, and tell less than their number.
    overlaps = np.maximum.accumulate(np.cumsum(has_error) - has_error - n_known + 1).tolist()
    t_quantiles = stdtrit(np.maximum(n_known, 1), (1 + coverage) / 2).tolist()

    tracker = _Tracker(coverage)
    sizes = [0.0] * len(values)
    bounds = [(np.nan, np.nan)] * len(values)
    for row, count in enumerate(n_known.tolist()):
        for past in observed[tracker.n_errors : count]:
            tracker.learn(values[past], sizes[past], bounds[past], overlaps[row])
        if count >= FEWEST_ERRORS:
            sizes[row] = tracker.size()
            bounds[row] = tracker.bounds(t_quantiles[row], overlaps[row])
    return np.array(bounds)


class _FadingMean:
    def __init__(self, half_life: float) -> None:
        self.half_life, self.mean, self.weight = half_life, 0.0, 0.0

    def add(self, value: float, slowing: float) -> None:
        self.weight = 1 + self.weight * 0.5 ** (1 / (self.half_life * slowing))
        self.mean += (value - self.mean) / self.weight


class _Tracker:
    """What has been learned from the errors so far."""

    def __init__(self, coverage: float) -> None:
        self.miss_rate = 1 - coverage
        self.n_errors = 0
        self.short, self.long = _FadingMean(SHORT_HALF_LIFE), _FadingMean(LONG_HALF_LIFE)
        self.latest: deque[float] = deque()  # Standardised errors, by time.
        self.ranked: list[float] = []  # The same, by value.
        self.correction = 0.0

    def learn(self, error: float, size: float, bounds: tuple[float, float], overlap: int) -> None:
        """Take in an error, with the size and the bounds that its origin gave it."""
        self.n_errors += 1
        slowing = sqrt(overlap)
        self.short.add(abs(error), slowing)
        self.long.add(abs(error), slowing)
        if size == 0:
            return
        self.latest.append(error / size)
        insort(self.ranked, error / size)
        if len(self.latest) > MEMORY:
            del self.ranked[bisect_left(self.ranked, self.latest.popleft())]
        missed = not bounds[0] <= error <= bounds[1]
        change = STEP * (missed - self.miss_rate) / slowing
        self.correction = max(self.correction + change, NARROWEST)

    def size(self) -> float:
        """The expected absolute error."""
        return SHORT_SHARE * self.short.mean + (1 - SHORT_SHARE) * self.long.mean

    def bounds(self, t_quantile: float, overlap: int) -> tuple[float, float]:
        below = above = sqrt(pi / 2) * t_quantile  # A normal deviation is so many absolute errors.
        count = len(self.ranked)
        if count:
            rank = max(int((count + 1) * self.miss_rate / 2) - 1, 0)
            trust = count / (count + PRIOR_ERRORS * sqrt(overlap))
            below += trust * (-self.ranked[rank] - below)
            above += trust * (self.ranked[-1 - rank] - above)
        unit = self.size() * exp(self.correction)
        return -unit * max(below, 0), unit * max(above, 0)
