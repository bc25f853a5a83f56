"""A forecast made elsewhere, in the form of a model."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin

from roadtest._utils.types import Array, ArrayLike


class Given(RegressorMixin, BaseEstimator):
    """Pass on a forecast made elsewhere, such as a survey's, so that a study can score it.

    It has no parameters. In a config, it takes ``features: survey`` or ``later_survey``.

    Examples
    --------
    >>> import roadtest as rt
    >>> rt.Given().predict([[2.5], [3.0]])
    array([2.5, 3. ])
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Return the model as it is: there is nothing to learn from `X` and `y`."""
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Return the only column of `X`, which holds the forecasts."""
        forecasts = np.asarray(X, dtype=float)
        if forecasts.shape[1:] != (1,):
            raise ValueError(
                f"Given takes one column of forecasts, not an array of shape {forecasts.shape}. "
                "Set `features: survey`."
            )
        return forecasts[:, 0]
