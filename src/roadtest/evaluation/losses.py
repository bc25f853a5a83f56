"""Losses. Each gives one value a date, since the tests need more than the mean."""

import numpy as np

from roadtest._utils.pinball import pinball_loss
from roadtest._utils.types import Array


def squared(actual: Array, forecast: Array) -> Array:
    """Return the squared error of `forecast` for `actual`."""
    return (actual - forecast) ** 2


def absolute(actual: Array, forecast: Array) -> Array:
    """Return the absolute error of `forecast` for `actual`."""
    return np.abs(actual - forecast)


def qlike(actual: Array, forecast: Array) -> Array:
    """Return the QLIKE loss of a `forecast` of the variance `actual` (Patton 2011).

    It is normalised to be zero for a perfect forecast. That form is infinite for an outcome of
    zero, so if there is one, every date gets log(forecast) + actual / forecast. Differences
    between models are the same in both forms, but ratios mean nothing in the second.
    """
    if np.any(actual < 0) or np.any(forecast <= 0):
        raise ValueError(
            "QLIKE needs positive forecasts and outcomes that are not negative, such as "
            "variances. Use another loss."
        )
    ratio = actual / forecast
    if np.any(actual == 0):
        return np.log(forecast) + ratio
    return ratio - np.log(ratio) - 1


def pinball(actual: Array, forecast: Array, quantile: float | Array = 0.5) -> Array:
    """Return the pinball loss of `forecast` as the `quantile` of `actual`."""
    return pinball_loss(actual - forecast, quantile)


def interval_score(actual: Array, lower: Array, upper: Array, coverage: float | Array) -> Array:
    """Return the width from `lower` to `upper`, plus a charge where `actual` falls outside.

    The interval with equal tails at this `coverage` minimises it (Gneiting and Raftery 2007).
    """
    distance = np.abs(actual - np.clip(actual, lower, upper))
    return upper - lower + 2 / (1 - coverage) * distance


def weighted_interval_score(actual: Array, quantiles: Array, levels: Array) -> Array:
    """Return twice the pinball loss for `actual`, averaged over a row of `quantiles` at `levels`.

    With the median and pairs of levels around it, that is the weighted interval score of Bracher,
    Ray, Gneiting and Reich (2021).
    """
    return 2 * pinball(actual[:, None], quantiles, levels).mean(axis=1)


def fz0(actual: Array, value_at_risk: Array, shortfall: Array, level: float | Array) -> Array:
    """Return the FZ0 loss of a `value_at_risk` and expected `shortfall` for the return `actual`.

    Both are on the outcome's own scale: negative at a low `level`, and positive at a high one
    (Patton, Ziegel and Chen 2019). The loss can be negative, so compare it by differences.
    """
    sign = np.where(level > 0.5, -1, 1)  # An upper tail is the lower tail of the mirror image.
    actual, value_at_risk, shortfall = sign * actual, sign * value_at_risk, sign * shortfall
    if np.any(shortfall >= 0):
        raise ValueError(
            "An expected shortfall must be on the outcome's own scale: negative for a level below "
            "0.5, and positive above. If yours are losses, change their sign and that of the "
            "value at risk."
        )
    tail = np.minimum(level, 1 - level)
    breach = np.maximum(value_at_risk - actual, 0)
    return -breach / (tail * shortfall) + value_at_risk / shortfall + np.log(-shortfall) - 1


def squared_wasserstein(actual: Array, forecast: Array) -> Array:
    """Return the squared distance between rows of quantiles, `actual` and `forecast`."""
    return ((actual - forecast) ** 2).mean(axis=-1)
