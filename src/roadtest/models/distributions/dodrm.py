"""Distribution-on-distribution regression (Ghodrati and Panaretos 2022), of each row on the one before."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import isotonic_regression

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.models.distributions.base import DistributionModel, ForecastPath, epochs


@dataclass
class DoDRM(DistributionModel):
    """One increasing map, fitted by isotonic regression to all pairs (Q_t[j], Q_{t+1}[j]).

    The fit is exact up to `knots` pairs. Beyond that, neighbouring pairs are pooled into so many
    bins, which holds the cost of a refit constant.
    """

    knots: int = 5000

    def _path(self, Q: Array, start: int) -> ForecastPath:
        require_count("knots", self.knots, 2)
        forecasts, m = [], Q.shape[1]
        for reset, sizes in epochs(start, len(Q), exact_up_to=self.knots // m + 2, growth=1.5):
            distinct = np.unique(Q[: reset - 1])
            edges = distinct[
                np.linspace(0, len(distinct) - 1, min(len(distinct), self.knots))
                .round()
                .astype(int)
            ]
            # The last bin takes values above every edge, and the first those below.
            bins = np.searchsorted(edges, Q[: sizes[-1] - 1], side="right")
            sums, added = np.zeros((3, len(edges) + 1)), 0
            for size in sizes:
                x, y = Q[added : size - 1].ravel(), Q[added + 1 : size].ravel()
                for total, values in zip(sums, [np.ones(len(x)), x, y], strict=True):
                    np.add.at(total, bins[added : size - 1].ravel(), values)
                added = size - 1
                count, sum_x, sum_y = sums.compress(sums[0] > 0, axis=1)
                fitted = isotonic_regression(sum_y / count, weights=count).x
                forecasts.append(np.interp(Q[size - 1], sum_x / count, fitted))
        return np.array(forecasts), {}
