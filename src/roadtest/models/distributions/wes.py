"""Wasserstein exponential smoothing."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array, ArrayLike
from roadtest.models.distributions.base import ForecastPath
from roadtest.models.distributions.online import OnlineModel, Smoother
from roadtest.models.distributions.theta_search import ThetaSearch


@dataclass(eq=False)
class WES(OnlineModel):
    """Wasserstein exponential smoothing: forecast a distribution by a fading mean of past ones.

    The state starts at the first row, and moves a share `theta` of the way to each new row:
    ``U[t] = U[t - 1] + theta * (Q[t] - U[t - 1])``. The state ``U[t]`` forecasts ``Q[t + 1]``.

    Parameters
    ----------
    theta : float, optional
        The weight of the newest row, above 0 and at most 1. By default it is estimated, as the
        value from 0.001 to 1 with the least mean squared Wasserstein error one step ahead.

    Attributes
    ----------
    theta_ : float
        The weight behind the latest forecast.
    next_ : ndarray of shape (n_quantiles,)
        The forecast of the row after the last.
    estimates_ : DataFrame
        The `theta` behind each forecast of the last `fit`, `backtest` or `update`.

    References
    ----------
    Matsubara, Jiang, Tran and Chen (2026), arXiv 2606.05560.

    Examples
    --------
    >>> model = WES(theta=0.5).fit([[0, 2], [2, 6]])
    >>> model.forecast()
    array([1., 4.])
    >>> model.update([3, 4]).forecast()
    array([2., 4.])

    Left to itself, it follows a trend as closely as it can:

    >>> round(WES().fit([[0, 1], [1, 2], [2, 3], [3, 4]]).theta_, 3)
    1.0
    """

    theta: float | None = None

    def forecast(self, steps: int | None = None) -> Array:
        """Forecast the period after the last, or several periods.

        Parameters
        ----------
        steps : int, optional
            The number of periods, at least 1. Their forecasts are equal, since the model's noise
            leaves a distribution unchanged on average.

        Returns
        -------
        ndarray
            Of shape (n_quantiles,), or (steps, n_quantiles) if `steps` is given.
        """
        if steps is None:
            return super().forecast()
        require_count("steps", steps)
        return np.tile(super().forecast(), (steps, 1))

    def loss(self, Q: ArrayLike, thetas: Iterable[float]) -> Array:
        """Compute what the estimator minimises: the mean squared Wasserstein error.

        As in the authors' package, the first row counts, with an error of zero.

        Parameters
        ----------
        Q : array-like of shape (n_periods, n_quantiles)
            As for `fit`.
        thetas : iterable of float
            The weights to try.

        Returns
        -------
        ndarray
            The loss of each weight.
        """
        rows = self._checked(Q)
        losses = []
        for theta in thetas:
            states = Smoother(rows[0], speed=theta).advance(rows)
            losses.append(np.mean((rows[1:] - states[:-1]) ** 2))
        return np.array(losses) * (1 - 1 / len(rows))

    def _path(self, Q: Array, start: int) -> ForecastPath:
        if self.theta is None:
            self._filter = ThetaSearch(first_row=Q[0])
        else:
            require_share("theta", self.theta, whole=True)
            self._filter = _FixedTheta(first_row=Q[0], theta=self.theta)
        return self._filter.advance(Q, skip=start - 1)


class _FixedTheta:
    def __init__(self, first_row: Array, theta: float) -> None:
        self._theta = theta
        self._smoother = Smoother(first_row, speed=theta)

    def advance(self, rows: Array, skip: int) -> ForecastPath:
        forecasts = self._smoother.advance(rows)[skip:]
        thetas = np.full(len(forecasts), self._theta)
        return ForecastPath(forecasts=forecasts, estimates={"theta": thetas})
