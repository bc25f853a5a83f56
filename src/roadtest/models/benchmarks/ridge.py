"""Ridge regression, tuned on forward folds."""

import numpy as np
from sklearn import linear_model

from roadtest._utils.types import Array
from roadtest.models.base import PointModel, estimator
from roadtest.models.benchmarks.folds import forward_errors, once_for_each_penalty


@estimator
class Ridge(PointModel):
    """Ridge regression on standardised predictors, with a cross-validated penalty.

    It tries 22 penalties, from 0.0001 to 1,000 times the number of predictors. Each fold is
    forecast from the rows before it, so give the rows in time order.

    Parameters
    ----------
    n_folds : int, default 5
        The number of folds, at least 2.

    Attributes
    ----------
    alpha_ : float
        The penalty that was chosen.
    ridge_ : sklearn.linear_model.Ridge
        The fit on all rows, in standard units.
    """

    n_folds: int = 5

    def _fit(self, Z: Array, y: Array) -> None:
        penalties = Z.shape[1] * np.logspace(-4, 3, 22)

        def forecast(train: Array, test: Array) -> Array:
            outcomes = once_for_each_penalty(y[train], penalties)
            return linear_model.Ridge(alpha=penalties).fit(Z[train], outcomes).predict(Z[test])

        self.alpha_ = penalties[forward_errors(forecast, y, self.n_folds).argmin()]
        self.ridge_ = linear_model.Ridge(alpha=self.alpha_).fit(Z, y)

    def _predict(self, Z: Array) -> Array:
        return self.ridge_.predict(Z)
