"""The interface of a model that works on a series' own history."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array


class HistoryModel(BaseEstimator):
    """Base of the models that forecast a series from its own past values.

    A backtest calls ``fit(history)`` at each refit, and ``forecast_from(history, steps)`` at each
    origin. `history` is a one-dimensional array of the target, oldest first: after its transform,
    not standardised, and with no gaps. The backtest takes the last step, or the average or the
    sum of the steps, as the target asks.

    Any class with those two methods will do, whether or not it inherits from this one. If its
    constructor takes `season`, a backtest supplies the length of the data's season.

    Examples
    --------
    >>> import numpy as np
    >>> from roadtest.models.history.base import HistoryModel
    >>> class RecentMedian(HistoryModel):
    ...     def forecast_from(self, history, steps):
    ...         return np.full(steps, np.median(history[-3:]))
    >>> RecentMedian().fit([1, 9, 2, 4]).forecast_from([1, 9, 2, 4], steps=2)
    array([4., 4.])
    """

    def fit(self, history: Any) -> Self:
        """Estimate the model's parameters, if it has any.

        Parameters
        ----------
        history : array-like of shape (n_periods,)
            The series, oldest first.

        Returns
        -------
        self
        """
        return self

    def forecast_from(self, history: Any, steps: int) -> Array:
        """Forecast the periods that follow a history, with the parameters of the last fit.

        Parameters
        ----------
        history : array-like of shape (n_periods,)
            The series up to the origin, oldest first. It may go beyond what `fit` saw.
        steps : int
            How many periods to forecast, at least 1.

        Returns
        -------
        ndarray of shape (steps,)
        """
        require_count("steps", steps)
        return self._forecast(self._checked(history), steps)

    def _forecast(self, history: Array, steps: int) -> Array:
        raise NotImplementedError

    def _fewest_periods(self) -> int:
        return 1

    def _checked(self, history: Any) -> Array:
        values = np.asarray(history, dtype=float)
        if values.ndim != 1 or not np.isfinite(values).all():
            raise ValueError("history must be one series of numbers, with none missing.")
        if len(values) < self._fewest_periods():
            raise ValueError(
                f"{type(self).__name__} needs {self._fewest_periods()} periods of history, "
                f"and has {len(values)}."
            )
        return values
