"""Models that forecast any set of quantiles."""

from collections.abc import Sequence
from copy import copy
from typing import Self

import numpy as np

from roadtest._utils.checks import require_share
from roadtest._utils.pinball import pinball_loss
from roadtest._utils.types import Array, ArrayLike
from roadtest.models.base import estimator
from roadtest.models.intervals.docstrings import with_inherited_docs
from roadtest.models.intervals.held_out import HeldOutModel, checked_outcomes
from roadtest.models.intervals.networks import Dense, Task
from roadtest.models.intervals.objectives import Pinball
from roadtest.models.intervals.quantile_boost import BoostedQuantiles


@estimator
class QuantileModel(HeldOutModel):
    """A model with one output for each quantile.

    Parameters
    ----------
    levels : sequence of float, default (0.1, 0.5, 0.9)
        The quantiles' levels, each in (0, 1).

    Attributes
    ----------
    shifts_ : ndarray of shape (n_levels,)
        What calibration adds to each quantile, lowest level first, so that the right share of the
        held-out outcomes lies below it.
    """

    levels: Sequence[float] = (0.1, 0.5, 0.9)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train and calibrate the model.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The predictors. Leave rows of a time series in their order. A missing value becomes
            its column's mean. A level of 0.1 or 0.9 needs 20 rows, and 0.01 or 0.99 needs 200.
        y : array or Series of shape (n_rows,)
            The outcomes, none of them missing.

        Returns
        -------
        self
        """
        self._check_levels()
        levels = self._quantile_levels()
        # A quantile is a one-sided interval, and the most extreme one needs the most rows.
        plan = self._plan(X, y, coverage=max(1 - levels[0], levels[-1]))
        self.__dict__.pop("ensemble_", None)  # The copy must not keep an earlier fit alive.
        self.ensemble_ = copy(self)._fit_ensemble(plan)
        self.shifts_ = np.zeros(len(levels))
        if self.calibrate:
            quantiles = np.sort(self.ensemble_.calibration_outputs(plan))
            errors = plan.calibration_outcomes()[:, None] - quantiles
            for column, level in enumerate(levels):
                # A high quantile is an upper bound, and a low one a lower bound.
                if level >= 0.5:
                    shift = plan.margin(errors[:, column], coverage=level)
                else:
                    shift = -plan.margin(-errors[:, column], coverage=1 - level)
                self.shifts_[column] = shift * self.y_scaler_.scale
        return self

    def predict_quantiles(self, X: ArrayLike) -> Array:
        """Forecast the quantiles of each row.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The same predictors as in `fit`.

        Returns
        -------
        ndarray of shape (n_rows, n_levels)
            A column for each of `levels`, in their order. Quantiles never cross.
        """
        Z = self._scale(X)
        as_trained = np.sort(self.y_scaler_.undo(self.ensemble_.outputs(Z)))
        rising = self.ties_.snap(np.sort(as_trained + self.shifts_))
        return rising[:, np.searchsorted(self._quantile_levels(), self.levels)]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The negative of the mean pinball loss over rows and levels, so that higher is better.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The same predictors as in `fit`.
        y : array or Series of shape (n_rows,)
            The outcomes.

        Returns
        -------
        float
        """
        quantiles = self.predict_quantiles(X)
        errors = checked_outcomes(y, quantiles)[:, None] - quantiles
        return -float(pinball_loss(errors, np.asarray(self.levels)).mean())

    def _check_levels(self) -> None:
        if np.ndim(self.levels) != 1 or len(self.levels) == 0:
            raise ValueError(f"levels must be a list such as [0.1, 0.5, 0.9], not {self.levels!r}.")
        for level in self.levels:
            require_share("Each of levels", level)
        if len(set(self.levels)) < len(self.levels):
            raise ValueError(f"levels must differ from one another, not {self.levels!r}.")

    def _quantile_levels(self) -> Array:
        """The levels in the order of the outputs: lowest first."""
        return np.sort(self.levels)


@with_inherited_docs
@estimator
class MultiQuantileBoost(QuantileModel, BoostedQuantiles):
    """Any set of quantiles, from gradient-boosted trees on the pinball loss.

    References
    ----------
    Koenker and Bassett (1978), "Regression quantiles", Econometrica 46.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> rng = np.random.default_rng(0)
    >>> X = rng.integers(2, size=(4000, 1))
    >>> y = 10 * X[:, 0] + rng.normal(size=4000)
    >>> model = rt.MultiQuantileBoost(levels=[0.16, 0.5, 0.975]).fit(X, y)
    >>> model.predict_quantiles([[1]]).round()
    array([[ 9., 10., 12.]])
    """


@with_inherited_docs
@estimator
class MultiQuantileNet(QuantileModel, Dense):
    """Any set of quantiles, from one ReLU network with an output for each, on the pinball loss.

    References
    ----------
    Koenker and Bassett (1978), "Regression quantiles", Econometrica 46.
    """

    def _tasks(self, y: Array) -> list[Task]:
        levels = self._quantile_levels()
        return [Task(Pinball(levels), start=np.quantile(y, levels))]
