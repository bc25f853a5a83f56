"""Wasserstein autoregression."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.models.distributions.base import (
    DistributionModel,
    ForecastPath,
    RunningTotals,
    running_totals,
)

ORDERS = (1, 2, 3, 5, 7, 10, 14, 21)
FIRST_JUDGED = 30  # Errors from shorter samples say little about an order.


@dataclass(eq=False)
class WAR(DistributionModel):
    """Wasserstein autoregression: the rows, less their mean, follow an autoregression.

    All quantiles share its coefficients, which are estimated by Yule-Walker.

    Parameters
    ----------
    order : int or "auto", default 1
        The number of lags, from 1 to 500. At each origin "auto" takes, of 1, 2, 3, 5, 7, 10, 14
        and 21, the order with the least one-step error since the 30th row.

    Attributes
    ----------
    order_ : int
        The order behind the latest forecast.
    coef_ : ndarray of shape (order_,)
        Its coefficients, the first lag's first.
    next_ : ndarray of shape (n_quantiles,)
        The forecast of the row after the last.
    estimates_ : DataFrame
        The `order` behind each forecast of the last `fit` or `backtest`.

    References
    ----------
    Zhang, Kokoszka and Petersen (2022), "Wasserstein autoregressive models for density time
    series", Journal of Time Series Analysis.

    Examples
    --------
    >>> model = WAR().fit([[0, 1], [2, 3], [0, 1], [2, 3]])
    >>> model.coef_
    array([-0.75])
    >>> model.forecast()
    array([0.25, 1.25])
    """

    order: int | Literal["auto"] = 1

    def _path(self, Q: Array, start: int) -> ForecastPath:
        totals = running_totals(Q)
        if self.order == "auto":
            forecasts, orders = self._choose_orders(totals, start)
        else:
            require_count("order", self.order, 1, 500)
            covariances = _autocovariances(totals, max_lag=self.order)
            coefficients = _yule_walker(covariances[start - 1 :])
            forecasts = _forecasts(totals, coefficients, start)
            orders = np.full(len(forecasts), self.order)
            self.coef_ = coefficients[-1]
        return ForecastPath(forecasts=Q[0] + forecasts, estimates={"order": orders})

    def _choose_orders(self, totals: RunningTotals, start: int) -> tuple[Array, Array]:
        """The forecast and the order at each origin, of the order that has erred least so far."""
        first = min(start, FIRST_JUDGED)
        covariances = _autocovariances(totals, max_lag=max(ORDERS))[first - 1 :]
        n_origins = len(covariances)
        best_forecasts = np.empty((n_origins, totals.rows.shape[1]))
        best_orders = np.zeros(n_origins, dtype=int)
        least_loss = np.full(n_origins, np.inf)
        for order in ORDERS:
            coefficients = _yule_walker(covariances[:, : order + 1])
            forecasts = _forecasts(totals, coefficients, first)
            errors = np.sort(forecasts[:-1])
            errors -= totals.rows[first:]
            losses = np.vecdot(errors, errors)
            losses[: FIRST_JUDGED - first] = 0
            loss_so_far = np.insert(losses.cumsum(), 0, 0)

            better = loss_so_far < least_loss * (1 - 1e-10)  # A tie goes to the lower order.
            best_forecasts[better] = forecasts[better]
            best_orders[better] = order
            least_loss[better] = loss_so_far[better]
            if better[-1]:
                self.coef_ = coefficients[-1]
        return best_forecasts[start - first :], best_orders[start - first :]


def _autocovariances(totals: RunningTotals, max_lag: int) -> Array:
    """Row t holds the autocovariances of rows 0 to t, from lag 0, up to a common factor.

    The sum of (a - mean) (b - mean) over the pairs (a, b) of rows is multiplied out, so that
    each of its terms is a running total.
    """
    rows, sums, counts = totals.rows, totals.sums, totals.counts
    sum_squared = np.vecdot(sums, sums)
    covariances = np.zeros((len(rows), max_lag + 1))
    for lag in range(min(max_lag + 1, len(rows))):
        n_pairs = len(rows) - lag
        products = np.vecdot(rows[:n_pairs], rows[lag:]).cumsum()
        # The earlier members of the pairs lack the last rows, and the later members the first.
        sum_by_members = np.vecdot(sums[lag:], sums[:n_pairs]) + sum_squared[lag:]
        if lag > 0:
            sum_by_members -= np.vecdot(sums[lag:], sums[lag - 1])
        mean_by_members = sum_by_members / counts[lag:]
        mean_by_mean = counts[:n_pairs] * sum_squared[lag:] / counts[lag:] ** 2
        covariances[lag:, lag] = products - mean_by_members + mean_by_mean
    return covariances


def _yule_walker(covariances: Array) -> Array:
    """The coefficients for each row of autocovariances."""
    order = covariances.shape[1] - 1
    lags = np.abs(np.subtract.outer(range(order), range(order)))
    toeplitz = covariances[:, lags]
    is_constant = covariances[:, 0] <= 0
    toeplitz[is_constant] = np.eye(order)
    return np.linalg.solve(toeplitz, covariances[:, 1:, None])[:, :, 0]


def _forecasts(totals: RunningTotals, coefficients: Array, start: int) -> Array:
    """The forecast from each origin, measured from the first row as `totals` are."""
    order = coefficients.shape[1]
    # A lag that reaches before the first row counts as the mean.
    lag_exists = np.arange(order) < totals.counts[start - 1 :, None]
    weights = np.where(lag_exists, coefficients, 0)
    padded = np.pad(totals.rows, [(order - 1, 0), (0, 0)])
    recent_rows = sliding_window_view(padded, order, axis=0)[start - 1 :]
    oldest_first = weights[:, ::-1, None].copy()
    forecasts = (recent_rows @ oldest_first)[:, :, 0]
    forecasts += (1 - weights.sum(axis=1, keepdims=True)) * totals.means[start - 1 :]
    return forecasts
