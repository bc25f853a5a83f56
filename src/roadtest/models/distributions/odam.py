"""An order-1 distributional autoregression."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.models.distributions.base import DistributionModel, ForecastPath
from roadtest.models.distributions.epochs import Epoch, epochs
from roadtest.models.distributions.transport import transport


@dataclass(eq=False)
class ODAM(DistributionModel):
    """Order-1 distributional autoregression: a scaled transport map, then an increasing map.

    The mean row is moved a share alpha of the way towards the last row, or away from it if alpha
    is negative. An increasing map takes the result to the forecast. For each alpha, that map is
    the average of those that would have given each past row exactly, and the alpha with the least
    squared error wins. Past 8 rows, the mean is renewed each time the sample grows by a fifth.

    This is roadtest's own reading of the literature. No code or reference value was found.

    Parameters
    ----------
    alphas : int, default 21
        The number of values of alpha to try, evenly spaced from -1 to 1. At least 2.
    nodes : int, default 100
        The number of points on which the increasing map is held, rounded down to an even number.
        At least 2.

    Attributes
    ----------
    alpha_ : float
        The share behind the latest forecast.
    next_ : ndarray of shape (n_quantiles,)
        The forecast of the row after the last.
    estimates_ : DataFrame
        The `alpha` behind each forecast of the last `fit` or `backtest`.

    References
    ----------
    Ghodrati and Panaretos, "On distributional autoregression and iterated transportation",
    arXiv 2303.09469.

    Examples
    --------
    >>> import numpy as np
    >>> Q = np.sort(np.random.default_rng(0).normal(size=(50, 5)))
    >>> ODAM().backtest(Q, start=40).shape
    (10, 5)
    """

    alphas: int = 21
    nodes: int = 100
    fewest_rows: ClassVar[int] = 3

    def _path(self, Q: Array, start: int) -> ForecastPath:
        require_count("alphas", self.alphas, 2)
        require_count("nodes", self.nodes, 2)
        paths = [
            self._epoch_path(Q[: epoch.sizes[-1]], epoch)
            for epoch in epochs(start, len(Q), exact_up_to=8, growth=1.2)
        ]
        forecasts = np.vstack([path.forecasts for path in paths])
        alphas = np.concatenate([path.estimates["alpha"] for path in paths])
        return ForecastPath(forecasts=forecasts, estimates={"alpha": alphas})

    def _epoch_path(self, Q: Array, epoch: Epoch) -> ForecastPath:
        mean = Q[: epoch.renewed_at].mean(axis=0)
        nodes = self._place_nodes(Q[: epoch.renewed_at])
        towards = Q - mean
        away = transport(mean, source=Q, destination=mean) - mean

        n_pairs = epoch.sizes - 1  # At each origin, of a row and its successor.
        least_loss = np.full(len(n_pairs), np.inf)
        best_alphas = np.zeros(len(n_pairs))
        best_moved = np.empty((len(n_pairs), Q.shape[1]))
        best_shifts = np.empty((len(n_pairs), len(nodes)))
        for alpha in sorted(np.linspace(-1, 1, self.alphas), key=abs):
            direction = towards if alpha >= 0 else away
            moved = mean + abs(alpha) * direction
            # A map is held as how far it shifts each node.
            pair_shifts = transport(nodes, source=moved[:-1], destination=Q[1:]) - nodes
            shifts = pair_shifts.cumsum(axis=0)[n_pairs - 1] / n_pairs[:, None]
            losses = _map_losses(nodes, shifts, x=moved[:-1], y=Q[1:], last_rows=n_pairs - 1)

            better = losses < least_loss - 1e-10 * np.abs(losses)  # A tie goes to the milder alpha.
            least_loss[better] = losses[better]
            best_alphas[better] = alpha
            best_moved[better] = moved[epoch.sizes[better] - 1]
            best_shifts[better] = shifts[better]
        forecasts = transport(best_moved, source=nodes, destination=nodes + best_shifts)
        return ForecastPath(forecasts=forecasts, estimates={"alpha": best_alphas})

    def _place_nodes(self, rows: Array) -> Array:
        """Half the nodes follow the data and half its range, so that the tails get their share."""
        levels = np.linspace(0, 1, self.nodes // 2 + 1)
        low, high = rows.min(), rows.max()
        by_probability = np.quantile(rows, levels)
        by_length = low + (high - low) * levels[1:-1]
        return np.sort(np.append(by_probability, by_length))


def _map_losses(nodes: Array, shifts: Array, x: Array, y: Array, last_rows: Array) -> Array:
    """For each row of `shifts`, the squared error of x + shift(x) against y, up to its last row.

    A point's shift is a weighted mean of those at the two nodes around it. So the loss is a
    quadratic in the nodes' shifts, and its coefficients are running sums over the points.
    """
    n_nodes = len(nodes)
    needed = y - x
    place = np.interp(x, nodes, np.arange(n_nodes))
    left_node = np.minimum(place.astype(int), n_nodes - 2)
    right_weight = place - left_node
    left_weight = 1 - right_weight
    # The first origin at which each row counts. Earlier rows are needed only as a total.
    origin = (np.arange(len(x)) - last_rows[0]).clip(min=0)
    cells = (left_node + n_nodes * origin[:, None]).ravel()

    def running_sum(values: Array) -> Array:
        """Origin by gap between nodes."""
        sums = np.bincount(cells, weights=values.ravel(), minlength=n_nodes * len(shifts))
        return sums.reshape(-1, n_nodes).cumsum(axis=0)[:, :-1]

    left, right = shifts[:, :-1], shifts[:, 1:]
    quadratic = (
        left * left * running_sum(left_weight**2)
        + 2 * left * right * running_sum(left_weight * right_weight)
        + right * right * running_sum(right_weight**2)
    )
    linear = left * running_sum(left_weight * needed) + right * running_sum(right_weight * needed)
    constant = (needed**2).sum(axis=1).cumsum()[last_rows]
    return (quadratic - 2 * linear).sum(axis=1) + constant
