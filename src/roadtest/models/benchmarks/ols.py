"""Ordinary least squares."""

import numpy as np

from roadtest._utils.types import Array
from roadtest.models.base import PointModel


class OLS(PointModel):
    """Least squares, with an intercept.

    On a series' own lags it is the autoregression; with factors too, the factor-augmented one.
    Where predictors are collinear, it takes the smallest slopes that fit. It has no parameters.

    Attributes
    ----------
    slopes_ : ndarray
        The slope on each predictor, with the predictors and the outcome in standard units.

    Examples
    --------
    >>> import roadtest as rt
    >>> rt.OLS().fit([[0], [1], [2]], [1, 3, 5]).predict([[3]]).round(6)
    array([7.])
    """

    def _fit(self, Z: Array, y: Array) -> None:
        self.slopes_ = np.linalg.lstsq(Z, y)[0]

    def _predict(self, Z: Array) -> Array:
        return Z @ self.slopes_
