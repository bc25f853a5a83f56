"""Losses, one value a date: the tests need each date, not the mean."""

import numpy as np

from roadtest._utils.pinball import pinball_loss
from roadtest._utils.types import Array


def squared(actual: Array, forecast: Array) -> Array:
    return (actual - forecast) ** 2


def absolute(actual: Array, forecast: Array) -> Array:
    return np.abs(actual - forecast)


def qlike(actual: Array, forecast: Array) -> Array:
    """For variances (Patton 2011), normalised to be zero for a perfect forecast."""
    if np.any(actual <= 0) or np.any(forecast <= 0):
        raise ValueError(
            "QLIKE needs positive outcomes and forecasts, such as variances. Use another loss."
        )
    return actual / forecast - np.log(actual / forecast) - 1


def pinball(actual: Array, forecast: Array, quantile: float = 0.5) -> Array:
    return pinball_loss(actual - forecast, quantile)


def interval_score(actual: Array, lower: Array, upper: Array, coverage: float) -> Array:
    """Width plus a charge for misses (Gneiting and Raftery 2007). Equal tails minimise it."""
    return upper - lower + 2 / (1 - coverage) * np.abs(actual - np.clip(actual, lower, upper))


def squared_wasserstein(actual: Array, forecast: Array) -> Array:
    """Between rows of quantiles on an equal-weight grid."""
    return ((actual - forecast) ** 2).mean(axis=-1)
