"""Arithmetic on intervals. `bounds` is always an array with a lower and an upper column."""

from dataclasses import dataclass
from math import ceil
from typing import Self

import numpy as np

from roadtest._utils.pinball import pinball_loss
from roadtest._utils.types import Array
from roadtest.models.intervals.splits import neighbour_correlations

SMALLEST_TIED_SHARE = 0.01
ROUNDING = 1e-6  # In standard deviations of the outcome. Trees and networks use single precision.


def equal_tails(coverage: float) -> Array:
    """The levels of the two quantiles that hold `coverage` between them."""
    return np.array([1 - coverage, 1 + coverage]) / 2


def fewest_calibration_rows(coverage: float) -> int:
    """The fewest rows whose largest miss is enough to give `coverage`."""
    return ceil(round(coverage / (1 - coverage), 9))


def signed_misses(bounds: Array, y: Array) -> Array:
    """How far each outcome in `y` lies outside its `bounds`. It is negative inside them."""
    lower, upper = bounds.T
    return np.maximum(lower - y, y - upper)


def conformal_margin(misses: Array, coverage: float, allowance: float = 1) -> float:
    """How far bounds must move out to reach `coverage` on new rows, given their signed `misses`.

    It is the ceil((n + allowance) coverage)-th smallest of the n misses. An `allowance` of 1, for
    the new row, is exact when the rows are exchangeable and played no part in the fit.
    """
    needed = fewest_calibration_rows(coverage)
    if len(misses) < needed:
        raise ValueError(
            f"Coverage {coverage:g} needs at least {needed} calibration rows, not {len(misses)}."
        )
    rank = min(ceil(round((len(misses) + allowance) * coverage, 9)), len(misses))
    return float(np.partition(misses, rank - 1)[rank - 1])


def allowance_for_persistence(misses: Array, coverage: float) -> int:
    """How many neighbouring `misses` say as much as one independent miss, as in an AR(1).

    The count is capped where it would about halve the rate of misses at `coverage`. Sorted rows
    look endlessly persistent, and would otherwise get the largest miss as their margin.
    """
    ranks = np.searchsorted(np.sort(misses), misses)
    (correlation,) = neighbour_correlations(ranks[:, None])
    most = len(misses) * (1 - coverage) / 2
    return max(1, int(min((1 + correlation) / (1 - correlation), most)))


def allowance_for_stopping(n_fits: int, coverage: float) -> float:
    """The allowance at `coverage` when the calibration rows also stopped `n_fits` fits.

    Each stop is a parameter fitted to those rows, and each parameter of a quantile regression
    flatters it by about `coverage - 1/2` of a row (Bai, Mei, Wang and Xiong 2021).
    """
    return 1 + n_fits * max(coverage - 0.5, 0) / coverage


def widen(bounds: Array, margin: float) -> Array:
    """Move both `bounds` out by `margin`. A negative one may close them, but never crosses them."""
    half_width = np.maximum(np.diff(bounds) / 2 + margin, 0)
    return bounds.mean(axis=1, keepdims=True) + half_width * [-1, 1]


def share_covered(bounds: Array, y: Array) -> float:
    """The share of the outcomes `y` that lie within their `bounds`, or on one."""
    lower, upper = bounds.T
    return float(np.mean((lower <= y) & (y <= upper)))


def interval_scores(bounds: Array, y: Array, coverage: float) -> Array:
    """Each row's width between `bounds`, plus 2 / (1 - `coverage`) times any miss of `y`."""
    at_each_tail = pinball_loss(y[:, None] - bounds, equal_tails(coverage))
    return at_each_tail.sum(axis=1) * 2 / (1 - coverage)


@dataclass(frozen=True)
class Ties:
    """The `values` that many outcomes share, and the `tolerance` that counts as being on one.

    A bound that should be 0 may come out as 1e-14, and would then miss every outcome of 0.
    """

    values: Array
    tolerance: float

    @classmethod
    def among(cls, y: Array) -> Self:
        """Find the ties among the outcomes `y`."""
        values, counts = np.unique(y, return_counts=True)
        is_tied = counts >= max(2, SMALLEST_TIED_SHARE * len(y))
        tolerance = ROUNDING * y.std() + 16 * np.spacing(np.abs(y).max())
        return cls(values[is_tied], float(tolerance))

    def snap(self, forecasts: Array) -> Array:
        """Put each of the `forecasts` that is a tied value but for rounding exactly on it."""
        if len(self.values) == 0:
            return forecasts
        halfway = (self.values[1:] + self.values[:-1]) / 2
        nearest = self.values[np.searchsorted(halfway, forecasts)]
        return np.where(np.abs(forecasts - nearest) <= self.tolerance, nearest, forecasts)

    def take_in(self, bounds: Array) -> Array:
        """Move `bounds` out onto any tied value that only rounding keeps outside them."""
        lower, upper = bounds.T
        return np.column_stack(
            [np.minimum(lower, self.snap(lower)), np.maximum(upper, self.snap(upper))]
        )
