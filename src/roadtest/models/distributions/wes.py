"""Wasserstein exponential smoothing (Matsubara, Jiang, Tran and Chen, arXiv 2606.05560).

Errors and losses are smooth in log theta. So the filter runs only at a few Chebyshev nodes, and
every other theta is read off by interpolation, to about nine digits.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev
from scipy.signal import lfilter

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.distributions.base import DistributionModel, ForecastPath

LOWEST = 0.001
NODES = chebyshev.chebpts1(40)
SEARCH = np.linspace(-1, 1, 200)
BLOCK = 64


@dataclass
class WES(DistributionModel):
    """U_t = U_{t-1} + theta (Q_t - U_{t-1}) forecasts Q_{t+1}, starting from the first row.

    Unless it is given, theta minimises the mean squared Wasserstein error over 0.001 to 1.
    """

    theta: float | None = None

    def forecast(self, steps: int | None = None) -> Array:
        """The next row, or the next `steps` rows. They are equal: the noise maps have the identity as their mean."""
        if steps is None:
            return super().forecast()
        require_count("steps", steps)
        return np.tile(super().forecast(), (steps, 1))

    def loss(self, Q: Any, thetas: Any) -> Array:
        """The estimator's objective at each theta. The first row counts, with an error of zero."""
        rows = self._checked(Q)
        return np.array(
            [np.mean((rows[1:] - smooth(rows, theta)[:-1]) ** 2) for theta in thetas]
        ) * (1 - 1 / len(rows))

    def _path(self, Q: Array, start: int) -> ForecastPath:
        if self.theta is not None:
            require_share("theta", self.theta, whole=True)
            return smooth(Q, self.theta)[start - 1 :], {
                "theta": np.full(len(Q) + 1 - start, self.theta)
            }
        forecasts, thetas, total = [], [], np.zeros(len(NODES))
        for first, errors in _error_blocks(Q):
            losses = total + np.einsum("tkm,tkm->tk", errors, errors).cumsum(axis=0)
            total = losses[-1]
            if (wanted := max(0, start - 1 - first)) < len(errors):
                best = _minimise(losses[wanted:] @ _to_coefficients())
                weights = _basis(best) @ _to_coefficients().T * (1 - _theta(NODES))
                forecasts.append(
                    Q[first + wanted : first + len(errors)]
                    - (weights[:, None] @ errors[wanted:])[:, 0]
                )
                thetas.append(_theta(best))
        return np.vstack(forecasts), {"theta": np.concatenate(thetas)}


def smooth(Q: Array, theta: float) -> Array:
    """Row t is the state after row t."""
    return Q[0] + lfilter([theta], [1, theta - 1], Q - Q[0], axis=0)


def _error_blocks(Q: Array) -> Iterator[tuple[int, Array]]:
    """Each row less its forecast, at each node: time by node by quantile, a block of rows at a time."""
    changes = np.diff(Q, axis=0, prepend=Q[:1])
    keep = np.repeat(1 - _theta(NODES)[:, None], Q.shape[1], axis=1)
    block = np.zeros((BLOCK, *keep.shape))
    for first in range(0, len(Q), BLOCK):
        previous = block[-1]
        for error, change in zip(block, changes[first : first + BLOCK], strict=False):
            previous = np.add(np.multiply(previous, keep, out=error), change, out=error)
        yield first, block[: len(Q) - first]


def _theta(x: Array) -> Array:
    return LOWEST ** ((1 - x) / 2)


def _basis(x: Array) -> Array:
    return np.cos(np.arccos(x)[:, None] * np.arange(len(NODES)))


@cache
def _to_coefficients() -> Array:
    return np.linalg.inv(_basis(NODES)).T


@cache
def _search_tools() -> tuple[Array, Array]:
    derivative = np.pad(chebyshev.chebder(np.eye(len(NODES))), [(0, 1), (0, 0)])
    return _basis(SEARCH).T, derivative.T


def _minimise(coefficients: Array) -> Array:
    """The global minimum of each row's polynomial: the best of a grid, polished by Newton's method."""
    grid, derivative = _search_tools()
    values = coefficients @ grid
    # With two rows, or equal rows, every theta ties; rounding must not pick one.
    lowest = values.min(axis=1, keepdims=True)
    x = coarse = SEARCH[(values <= lowest + 1e-12 * np.abs(lowest)).argmax(axis=1)]
    slope = coefficients @ derivative
    curve, reach = slope @ derivative, SEARCH[1] - SEARCH[0]
    for _ in range(3):
        basis = _basis(x)
        bend = (basis * curve).sum(axis=1)
        move = (basis * slope).sum(axis=1) / np.where(
            bend > 1e-7 * np.abs(lowest[:, 0]), bend, np.inf
        )
        x = np.clip(x - move, np.maximum(coarse - reach, -1), np.minimum(coarse + reach, 1))
    return x
