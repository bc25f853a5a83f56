"""Autoregressive transport models of order 1, with piecewise linear maps."""

from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from roadtest._utils.checks import require_choice
from roadtest._utils.types import Array
from roadtest.models.distributions.base import DistributionModel, ForecastPath, running_means
from roadtest.models.distributions.epochs import epochs
from roadtest.models.distributions.transport import transport

LARGEST_ALPHA = 10


@dataclass(eq=False)
class ATM(DistributionModel):
    """Autoregressive transport model: the next transport map is the last one, scaled by alpha.

    A map scaled by 0.5 moves each point half as far. A negative alpha scales the inverse map.
    Alpha is estimated by least squares, from -10 to 10.

    Parameters
    ----------
    maps : {"mean", "difference"}, default "mean"
        With "mean", the maps lead from the mean row to each row. Past 128 rows, the mean inside
        the estimator is renewed each time the sample grows by a quarter. With "difference", they
        lead from each row to the next.

    Attributes
    ----------
    alpha_ : float
        The scale behind the latest forecast.
    next_ : ndarray of shape (n_quantiles,)
        The forecast of the row after the last.
    estimates_ : DataFrame
        The `alpha` behind each forecast of the last `fit` or `backtest`.

    References
    ----------
    Zhu and Mueller (2023), "Autoregressive optimal transport models", Journal of the Royal
    Statistical Society, Series B.

    Examples
    --------
    Each shift is half the one before:

    >>> model = ATM(maps="difference").fit([[0, 1], [8, 9], [12, 13], [14, 15]])
    >>> model.alpha_
    0.5
    >>> model.forecast()
    array([15., 16.])
    """

    maps: Literal["mean", "difference"] = "mean"
    fewest_rows: ClassVar[int] = 3

    def _path(self, Q: Array, start: int) -> ForecastPath:
        require_choice("maps", self.maps, ["mean", "difference"])
        latest = Q[start - 1 :]
        if self.maps == "difference":
            alphas = _alphas_between_rows(Q, start)
            before = Q[start - 2 : -1]
            forecasts = _scaled_map(latest, source=before, destination=latest, alphas=alphas)
        else:
            all_means = running_means(Q)
            alphas = _alphas_from_mean(Q, all_means, start)
            means = all_means[start - 1 :]
            forecasts = _scaled_map(means, source=means, destination=latest, alphas=alphas)
        return ForecastPath(forecasts=forecasts, estimates={"alpha": alphas})


def _alphas_between_rows(Q: Array, start: int) -> Array:
    before, now, after = Q[:-2], Q[1:-1], Q[2:]
    alphas = _running_alphas(
        points=now,
        forward=transport(now, source=before, destination=now) - now,
        backward=now - before,
        outcome=after - now,
    )
    return alphas[start - 3 :]  # The first pair of maps takes three rows.


def _alphas_from_mean(Q: Array, means: Array, start: int) -> Array:
    parts = []
    for epoch in epochs(start, len(Q), exact_up_to=128, growth=1.25):
        mean = means[epoch.renewed_at - 1]
        rows = Q[: epoch.sizes[-1]]
        now, after = rows[:-1], rows[1:]
        alphas = _running_alphas(
            points=mean,
            forward=now - mean,
            backward=mean - transport(mean, source=now, destination=mean),
            outcome=after - mean,
        )
        parts.append(alphas[epoch.sizes - 2])  # The first pair of maps takes two rows.
    return np.concatenate(parts)


def _running_alphas(points: Array, forward: Array, backward: Array, outcome: Array) -> Array:
    """The estimate after each pair of maps: the better of the positive and the negative one.

    With T the earlier map of a pair, and x the `points`, `forward` is T(x) - x and `backward` is
    x less the inverse of T at x. `outcome` is how far the later map moves x.
    """
    weights = _trapezoid_weights(points)
    positive, positive_loss = _running_slopes(forward, outcome, weights, low=0, high=LARGEST_ALPHA)
    negative, negative_loss = _running_slopes(
        backward, outcome, weights, low=-LARGEST_ALPHA, high=0
    )
    return np.where(positive_loss <= negative_loss, positive, negative)


def _trapezoid_weights(points: Array) -> Array:
    """Twice the weights of a mean over the length of the `points`, not over their probability."""
    lowest, highest = points[..., :1], points[..., -1:]
    gaps = np.diff(points, prepend=lowest, append=highest)
    length = highest - lowest
    return (gaps[..., 1:] + gaps[..., :-1]) / np.where(length > 0, length, np.inf)


def _running_slopes(
    predictor: Array, outcome: Array, weights: Array, low: float, high: float
) -> tuple[Array, Array]:
    """After each row, the least-squares slope within bounds, and its loss less a constant."""
    weighted = weights * predictor
    squares = (weighted * predictor).sum(axis=1).cumsum()
    products = (weighted * outcome).sum(axis=1).cumsum()
    slopes = np.clip(products / np.where(squares > 0, squares, np.inf), low, high)
    return slopes, slopes**2 * squares - 2 * slopes * products


def _scaled_map(x: Array, source: Array, destination: Array, alphas: Array) -> Array:
    """Apply each row's map |alpha| times, the last time in part. If alpha < 0, its inverse."""
    is_forward = (alphas >= 0)[:, None]
    from_knots = np.where(is_forward, source, destination)
    to_knots = np.where(is_forward, destination, source)
    times = np.abs(alphas)
    x = x.copy()
    for done in range(int(np.ceil(times.max()))):
        rows = times > done
        share = np.minimum(times[rows] - done, 1)[:, None]
        moved = transport(x[rows], source=from_knots[rows], destination=to_knots[rows])
        x[rows] += share * (moved - x[rows])
    return x
