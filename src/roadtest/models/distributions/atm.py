"""Autoregressive transport models of order 1 (Zhu and Mueller 2023), with piecewise linear maps."""

from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from roadtest._utils.checks import require_choice
from roadtest._utils.types import Array
from roadtest.models.distributions.base import (
    DistributionModel,
    ForecastPath,
    epochs,
    running_means,
    transport,
)

LARGEST_ALPHA = 10


@dataclass
class ATM(DistributionModel):
    """The next map is the last one scaled by alpha. Maps lead from the "mean" to a row, or between rows."""

    maps: Literal["mean", "difference"] = "mean"
    fewest_rows: ClassVar[int] = 3

    def _path(self, Q: Array, start: int) -> ForecastPath:
        require_choice("maps", self.maps, ["mean", "difference"])
        if self.maps == "difference":
            before, now, after = Q[:-2], Q[1:-1], Q[2:]
            alpha = _alphas(now, transport(now, before, now) - now, now - before, after - now)[
                start - 3 :
            ]
            origin, source = Q[start - 1 :], Q[start - 2 : -1]
        else:
            means, parts = running_means(Q), []
            for reset, sizes in epochs(start, len(Q), exact_up_to=128, growth=1.25):
                mean, now, after = means[reset - 1], Q[: sizes[-1] - 1], Q[1 : sizes[-1]]
                parts.append(
                    _alphas(mean, now - mean, mean - transport(mean, now, mean), after - mean)[
                        sizes - 2
                    ]
                )
            alpha = np.concatenate(parts)
            origin = source = means[start - 1 :]
        return _scaled_map(origin, source, Q[start - 1 :], alpha), {"alpha": alpha}


def _alphas(grid: Array, forward: Array, backward: Array, following: Array) -> Array:
    """The estimate after each pair of maps: the better of the positive and the negative branch."""
    edges = np.diff(grid, prepend=grid[..., :1], append=grid[..., -1:])
    length = grid[..., -1:] - grid[..., :1]
    weights = (edges[..., 1:] + edges[..., :-1]) / np.where(
        length > 0, length, np.inf
    )  # Trapezoids over x.
    branches = []
    for regressor, bounds in [(forward, (0, LARGEST_ALPHA)), (backward, (-LARGEST_ALPHA, 0))]:
        squares, products = (
            (weights * regressor * other).sum(axis=1).cumsum() for other in (regressor, following)
        )
        alpha = np.clip(products / np.where(squares > 0, squares, np.inf), *bounds)
        branches.append((alpha, alpha**2 * squares - 2 * alpha * products))
    (positive, positive_loss), (negative, negative_loss) = branches
    return np.where(positive_loss <= negative_loss, positive, negative)


def _scaled_map(x: Array, source: Array, destination: Array, alpha: Array) -> Array:
    """Apply each row's map, or its inverse if alpha is negative, |alpha| times; the last time in part."""
    ahead = (alpha >= 0)[:, None]
    source, destination = np.where(ahead, source, destination), np.where(ahead, destination, source)
    x = x.copy()
    for done in range(int(np.ceil(np.abs(alpha).max()))):
        rows = np.abs(alpha) > done
        share = np.minimum(np.abs(alpha[rows]) - done, 1)[:, None]
        x[rows] += share * (transport(x[rows], source[rows], destination[rows]) - x[rows])
    return x
