"""An order-1 distributional autoregression, after Ghodrati and Panaretos (arXiv 2303.09469).

This is our own reading of the literature. The WES paper's description and code are not available.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.models.distributions.base import DistributionModel, ForecastPath, epochs, transport


@dataclass
class ODAM(DistributionModel):
    """Q_{t+1} = noise(S(Z_t)), where Z_t is the mean row moved towards Q_t by alpha, and S is increasing.

    For each of `alphas` values from -1 to 1, S is the average of the maps from Z_t to Q_{t+1}, held on
    `nodes` points. The alpha with the least squared error wins.
    """

    alphas: int = 21
    nodes: int = 100
    fewest_rows: ClassVar[int] = 3

    def _path(self, Q: Array, start: int) -> ForecastPath:
        require_count("alphas", self.alphas, 2)
        require_count("nodes", self.nodes, 2)
        parts = [
            self._epoch(Q[: sizes[-1]], reset, sizes)
            for reset, sizes in epochs(start, len(Q), 8, growth=1.2)
        ]
        return np.vstack([part[0] for part in parts]), {
            "alpha": np.concatenate([part[1] for part in parts])
        }

    def _epoch(self, Q: Array, reset: int, sizes: Array) -> tuple[Array, Array]:
        reference = Q[:reset].mean(axis=0)
        # Half the nodes follow the data and half the range, so that the tails get their share.
        low, high = Q[:reset].min(), Q[:reset].max()
        levels = np.linspace(0, 1, self.nodes // 2 + 1)
        nodes = np.sort(
            np.append(np.quantile(Q[:reset], levels), low + (high - low) * levels[1:-1])
        )
        towards, away = Q - reference, transport(reference, Q, reference) - reference

        lowest, chosen = np.full(len(sizes), np.inf), np.zeros(len(sizes))
        last_moved, best_shifts = (
            np.empty((len(sizes), Q.shape[1])),
            np.empty((len(sizes), len(nodes))),
        )
        for alpha in sorted(np.linspace(-1, 1, self.alphas), key=abs):  # A tie goes to the mildest.
            moved = reference + abs(alpha) * (towards if alpha >= 0 else away)
            each = transport(nodes, moved[:-1], Q[1:]) - nodes
            shifts = each.cumsum(axis=0)[sizes - 2] / (sizes - 1)[:, None]
            errors = _squared_errors(nodes, shifts, moved[:-1], Q[1:], sizes - 2)
            better = errors < lowest - 1e-10 * np.abs(errors)
            lowest[better], chosen[better] = errors[better], alpha
            last_moved[better], best_shifts[better] = moved[sizes[better] - 1], shifts[better]
        return transport(last_moved, nodes, nodes + best_shifts), chosen


def _squared_errors(nodes: Array, shifts: Array, x: Array, y: Array, last_rows: Array) -> Array:
    """For each row of `shifts`, the error of x + shift(x) against y, summed up to its last row.

    The shift is a sum of hat functions, so the error is a quadratic whose terms are running sums.
    """
    k, needed = len(nodes), y - x
    place = np.interp(x, nodes, np.arange(k))
    left = np.minimum(place.astype(int), k - 2)
    upper = place - left
    lower = 1 - upper
    # Rows before the first origin are needed only as a total.
    cells = (left + k * (np.arange(len(x)) - last_rows[0]).clip(0)[:, None]).ravel()

    def running(values: Array) -> Array:
        return (
            np.bincount(cells, values.ravel(), k * len(shifts))
            .reshape(-1, k)
            .cumsum(axis=0)[:, :-1]
        )

    a, b = shifts[:, :-1], shifts[:, 1:]
    quadratic = (
        a * a * running(lower**2) + 2 * a * b * running(lower * upper) + b * b * running(upper**2)
    )
    linear = a * running(lower * needed) + b * running(upper * needed)
    return (quadratic - 2 * linear).sum(axis=1) + (needed**2).sum(axis=1).cumsum()[last_rows]
