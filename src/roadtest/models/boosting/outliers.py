"""Limits on how far a predictor, or an outcome, may pull a fit."""

from dataclasses import dataclass

import numpy as np

from roadtest._utils.types import Array
from roadtest.models.boosting.start import carries_level, trends

# Values that recur in a larger share of the rows, such as each December's, are never outliers.
TAIL = 0.025


@dataclass(frozen=True)
class Fences:
    """The median of each column, and the values beyond which lie its outliers."""

    median: Array
    lower: Array
    upper: Array

    @classmethod
    def of(cls, values: Array, limit: float, tail: float = TAIL) -> Fences:
        """Fence standardised `values` at `limit` times the distance to each `tail` quantile."""
        low, median, high = np.quantile(values, [tail, 0.5, 1 - tail], axis=0)
        return cls(
            median,
            lower=median - limit * _reach(median - low),
            upper=median + limit * _reach(high - median),
        )

    def clip(self, values: Array) -> Array:
        """Move the outliers among `values` to their fences."""
        return np.clip(values, self.lower, self.upper)


def predictor_fences(Z: Array, y: Array, limit: float, is_time_series: bool) -> Fences:
    """Fence the predictors `Z` at `limit`, but for those that trend or carry the level of `y`.

    Unless the rows are a time series (`is_time_series`), no training row is an outlier: a long
    tail in a cross-section is seldom a passing shock.
    """
    fences = Fences.of(Z, limit, tail=TAIL if is_time_series else 0)
    clipped = fences.clip(Z)
    trusted = trends(clipped) | carries_level(clipped, Fences.of(y, limit).clip(y))
    return Fences(
        fences.median,
        lower=np.where(trusted, -np.inf, fences.lower),
        upper=np.where(trusted, np.inf, fences.upper),
    )


def outcome_weights(y: Array, limit: float) -> Array:
    """Weigh the outcomes `y` so that none adds more squared error than one at the `limit`."""
    fences = Fences.of(y, limit)
    clipped = fences.clip(y)
    outlying = clipped != y
    weights = np.ones(len(y))
    weights[outlying] = ((clipped[outlying] - fences.median) / (y[outlying] - fences.median)) ** 2
    return weights


def _reach(tail_length: Array) -> Array:
    """At least a standard deviation. Without a tail, as in a rare dummy, there is no fence."""
    return np.where(tail_length > 0, np.maximum(tail_length, 1), np.inf)
