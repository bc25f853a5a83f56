"""Distribution-on-distribution regression of each row on the one before."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import isotonic_regression

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.models.distributions.base import DistributionModel, ForecastPath
from roadtest.models.distributions.epochs import Epoch, epochs


@dataclass(eq=False)
class DoDRM(DistributionModel):
    """Distribution-on-distribution regression: one increasing map takes each row to the next.

    The map is fitted by isotonic regression to all the pairs ``(Q[t, j], Q[t + 1, j])``. It is
    constant beyond the values seen, so forecasts lag behind a series that drifts.

    Parameters
    ----------
    knots : int, default 5000
        The fit is exact up to so many pairs. Beyond that, neighbouring pairs are pooled into so
        many bins, which holds the cost of a refit constant. At least 2.

    Attributes
    ----------
    next_ : ndarray of shape (n_quantiles,)
        The forecast of the row after the last.

    References
    ----------
    Ghodrati and Panaretos (2022), "Distribution-on-distribution regression via optimal transport
    maps", Biometrika.

    Examples
    --------
    >>> DoDRM().fit([[0, 16], [4, 12], [6, 10]]).forecast()
    array([7., 9.])
    """

    knots: int = 5000

    def _path(self, Q: Array, start: int) -> ForecastPath:
        require_count("knots", self.knots, 2)
        exact_up_to = self.knots // Q.shape[1] + 2
        forecasts = []
        for epoch in epochs(start, len(Q), exact_up_to=exact_up_to, growth=1.5):
            edges = self._bin_edges(Q[: epoch.renewed_at - 1])
            forecasts += _epoch_forecasts(Q, epoch, edges)
        return ForecastPath(forecasts=np.array(forecasts), estimates={})

    def _bin_edges(self, rows: Array) -> Array:
        """Up to `knots` of the distinct values, evenly spaced by rank."""
        distinct = np.unique(rows)
        ranks = np.linspace(0, len(distinct) - 1, min(len(distinct), self.knots))
        return distinct[ranks.round().astype(int)]


def _epoch_forecasts(Q: Array, epoch: Epoch, edges: Array) -> list[Array]:
    # The first bin takes the values below every edge, and the last those above.
    bins = np.searchsorted(edges, Q[: epoch.sizes[-1] - 1], side="right")
    totals = np.zeros((3, len(edges) + 1))
    counts, sums_before, sums_after = totals
    forecasts = []
    n_added = 0
    for size in epoch.sizes:
        new_bins = bins[n_added : size - 1].ravel()
        np.add.at(counts, new_bins, 1.0)
        np.add.at(sums_before, new_bins, Q[n_added : size - 1].ravel())
        np.add.at(sums_after, new_bins, Q[n_added + 1 : size].ravel())
        n_added = size - 1

        weights, before, after = totals.compress(counts > 0, axis=1)
        fitted = isotonic_regression(after / weights, weights=weights).x
        forecasts.append(np.interp(Q[size - 1], before / weights, fitted))
    return forecasts
