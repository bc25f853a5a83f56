"""Wasserstein autoregression (Zhang, Kokoszka and Petersen 2022)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.models.distributions.base import DistributionModel, ForecastPath, running_means

ORDERS = (1, 2, 3, 5, 7, 10, 14, 21)
FIRST_JUDGED = 30  # Errors from shorter samples say little about an order.


@dataclass
class WAR(DistributionModel):
    """Rows less their mean follow an AR with scalar coefficients, estimated by Yule-Walker.

    `order="auto"` takes, at each origin, the order with the least one-step error so far.
    """

    order: int | Literal["auto"] = 1

    def _path(self, Q: Array, start: int) -> ForecastPath:
        centred = Q - Q[0]  # Against cancellation in the running sums.
        means = running_means(centred)
        if self.order != "auto":
            require_count("order", self.order, 1, 500)
            forecasts, phi = _forecasts(
                centred, means, _autocovariances(centred, self.order), start
            )
            self.coef_ = phi[-1]
            return Q[0] + forecasts, {"order": np.full(len(phi), self.order)}

        first = min(start, FIRST_JUDGED)
        covariances = _autocovariances(centred, max(ORDERS))
        best, lowest = (
            np.empty((len(Q) + 1 - first, Q.shape[1])),
            np.full(len(Q) + 1 - first, np.inf),
        )
        chosen = np.zeros(len(best), dtype=int)
        for order in ORDERS:
            forecasts, phi = _forecasts(centred, means, covariances[:, : order + 1], first)
            misses = np.sort(forecasts[:-1])
            misses -= centred[first:]
            errors = np.vecdot(misses, misses)
            errors[: FIRST_JUDGED - first] = 0
            so_far = np.insert(errors.cumsum(), 0, 0)
            better = so_far < lowest * (1 - 1e-10)
            best[better], lowest[better], chosen[better] = forecasts[better], so_far[better], order
            if better[-1]:
                self.coef_ = phi[-1]
        return Q[0] + best[start - first :], {"order": chosen[start - first :]}


def _autocovariances(Q: Array, lags: int) -> Array:
    """Row t holds the autocovariances of rows 0 to t, up to a common factor."""
    counts, sums = np.arange(1, len(Q) + 1), Q.cumsum(axis=0)
    squares, result = np.vecdot(sums, sums), np.zeros((len(Q), lags + 1))
    for k in range(min(lags + 1, len(Q))):
        pairs = len(Q) - k
        # The total's product with the earlier, and with the later, member of every pair.
        members = (
            np.vecdot(sums[k:], sums[:pairs])
            + squares[k:]
            - (np.vecdot(sums[k:], sums[k - 1]) if k else 0)
        )
        products = np.vecdot(Q[:pairs], Q[k:]).cumsum()
        result[k:, k] = (
            products - members / counts[k:] + counts[:pairs] * squares[k:] / counts[k:] ** 2
        )
    return result


def _forecasts(Q: Array, means: Array, covariances: Array, start: int) -> tuple[Array, Array]:
    g, order = covariances[start - 1 :], covariances.shape[1] - 1
    toeplitz = g[:, np.abs(np.subtract.outer(range(order), range(order)))]
    toeplitz[g[:, 0] <= 0] = np.eye(order)
    phi = np.linalg.solve(toeplitz, g[:, 1:, None])[:, :, 0]
    weights = phi * (
        np.arange(order) < np.arange(start, len(Q) + 1)[:, None]
    )  # A row before the first is the mean.
    recent = sliding_window_view(np.pad(Q, [(order - 1, 0), (0, 0)]), order, axis=0)[start - 1 :]
    forecasts = (recent @ weights[:, ::-1, None].copy())[:, :, 0]
    forecasts += (1 - weights.sum(axis=1, keepdims=True)) * means[start - 1 :]
    return forecasts, phi
