"""How LGB+ and LGBA+ forecast and explain: a base, plus a linear channel and a tree channel."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from roadtest._utils.checks import require_choice, require_count
from roadtest._utils.types import Array, ArrayLike
from roadtest.models.boosting.calibration import CALIBRATIONS, Calibration, Gains
from roadtest.models.boosting.fitting import BoostedFit
from roadtest.models.boosting.history import HistoryWeights, residual_weights
from roadtest.models.boosting.importance import TERMS, channel_importance
from roadtest.models.boosting.member import ReplayedStep

CHANNELS = ["base", "linear", "tree"]


class TwoChannelBooster(BoostedFit):
    """A fitted booster's forecasts and their explanations. A subclass writes `_replay` too."""

    def _replay(self) -> list[list[ReplayedStep]]:
        """For each member, its steps with the rows and the rates that they used."""
        raise NotImplementedError

    @property
    def calibration_slope_(self) -> float:
        """What calibration multiplies the boosted lines and trees by."""
        return self._gains().boosted

    def _gains(self) -> Gains:
        if self.calibrate not in self.gains_:
            raise ValueError(f"This fit held no rows out. Refit with calibrate={self.calibrate!r}.")
        return self.gains_[self.calibrate]

    def recalibrated(self, calibrate: Calibration) -> Self:
        """Return the same fit under another calibration, without fitting again.

        Parameters
        ----------
        calibrate : {"held_out", "mean", "origin", False}
            As in the constructor. Only a model that was fitted with "held_out" can return to it.

        Returns
        -------
        A copy of the model.
        """
        check_is_fitted(self)
        require_choice("calibrate", calibrate, CALIBRATIONS)
        return copy(self).set_params(calibrate=calibrate)

    def _channels(self, Z: Array) -> Array:
        """Rows by `CHANNELS`, in the outcome's units."""
        gains = self._gains()
        unit = self.y_scaler_.scale
        base = np.full(len(Z), gains.base * self.y_scaler_.centre)
        start = gains.start * unit * self.start_.predict(Z)
        lines = gains.boosted * unit * (self.line_intercept_ + Z @ self.line_slopes_)
        trees = gains.boosted * unit * self.forest_.predict(Z)
        return np.column_stack([base, start + lines, trees])

    def predict(self, X: ArrayLike) -> Array:
        """Forecast the outcome of each row.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The same predictors as in `fit`.

        Returns
        -------
        ndarray of shape (n_rows,)
        """
        return self._channels(self._scale(X)).sum(axis=1)

    def decompose(self, X: ArrayLike) -> pd.DataFrame:
        """Split each forecast into its channels.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The same predictors as in `fit`.

        Returns
        -------
        DataFrame
            The columns `base`, `linear` and `tree`, which sum to the forecast. The base is a
            constant. The regression that boosting starts from is part of the linear channel.
        """
        index = X.index if isinstance(X, pd.DataFrame) else None
        return pd.DataFrame(self._channels(self._scale(X)), index=index, columns=CHANNELS)

    def importance(
        self,
        X: ArrayLike,
        y: ArrayLike,
        groups: Sequence[Any] | None = None,
        *,
        n_repeats: int = 5,
        donors: ArrayLike | None = None,
        random_state: int | None = 0,
    ) -> pd.DataFrame:
        """Measure the rise in mean squared error when a predictor is permuted, by channel.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The rows to score, at best ones that were not fitted.
        y : array or Series of shape (n_rows,)
            Their outcomes.
        groups : sequence, optional
            A label for each column. Columns with the same label are permuted together, as the
            lags of one series should be.
        n_repeats : int, default 5
            The number of permutations to average.
        donors : array or DataFrame, optional
            Rows to take the permuted values from, if `X` has too few of its own.
        random_state : int or None, default 0
            The seed of the permutations.

        Returns
        -------
        DataFrame
            A row for each predictor or group. `linear` and `tree` are the rises if only that
            channel saw the permuted values, and `cross` is what they add together. The three sum
            to `total`.
        """
        require_count("n_repeats", n_repeats)
        Z = self._scale(X)
        pool = Z if donors is None else self._scale(donors)
        outcomes = np.asarray(y, dtype=float)
        if outcomes.shape != (len(Z),) or not np.isfinite(outcomes).all():
            raise ValueError(f"Give {len(Z)} finite outcomes, one for each row.")
        n_columns = self.n_features_in_
        labels = getattr(self, "feature_names_in_", range(n_columns)) if groups is None else groups
        if len(labels) != n_columns:
            raise ValueError(f"Give {n_columns} groups, one for each column, not {len(labels)}.")
        group_numbers, group_names = pd.factorize(pd.Index(labels), use_na_sentinel=False)

        gains = self._gains()
        unit = float(self.y_scaler_.scale)
        slopes = gains.boosted * unit * self.line_slopes_
        slopes[self.start_.columns] += gains.start * unit * self.start_.slopes
        rng = np.random.default_rng(random_state)
        orders = [np.resize(rng.permutation(len(pool)), len(Z)) for _ in range(n_repeats)]
        terms = channel_importance(
            Z,
            replacements=(pool[order] for order in orders),
            error=outcomes - self._channels(Z).sum(axis=1),
            groups=group_numbers[self.indicators_.source_columns(n_columns)],
            slopes=slopes,
            forest=self.forest_,
            tree_unit=gains.boosted * unit,
        )
        return pd.DataFrame(terms, index=group_names, columns=TERMS)

    def history_weights(self, X: ArrayLike) -> HistoryWeights:
        """Write each forecast as a weighted sum of the training outcomes.

        The splits, the lines' predictors, the rows' weights and the calibration are held fixed.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The same predictors as in `fit`.

        Returns
        -------
        HistoryWeights
            Its `base`, `linear`, `tree` and `total` have a row for each row of `X` and a column
            for each training row, and its `summary()` describes them.
        """
        Z = self._scale(X)
        gains = self._gains()
        start = self.start_
        mean_weights = self.row_weights_ / self.row_weights_.sum()
        on_residuals = residual_weights(
            self._replay(), self.training_rows_, Z, self.forest_, self.reg_lambda
        )
        # The first residuals are the outcomes, less their mean and the start.
        through_mean = on_residuals.sum(axis=2, keepdims=True) * mean_weights
        through_start = on_residuals @ start.centred(self.training_rows_) @ start.solver
        lines, trees = gains.boosted * (on_residuals - through_mean - through_start)

        parts = np.zeros((len(CHANNELS), len(Z), len(self.is_used_)))
        parts[0][:, self.is_used_] = gains.base * mean_weights
        parts[1][:, self.is_used_] = gains.start * start.centred(Z) @ start.solver + lines
        parts[2][:, self.is_used_] = trees
        if not isinstance(X, pd.DataFrame):
            return HistoryWeights(*parts)
        frames = [pd.DataFrame(part, index=X.index, columns=self.training_index_) for part in parts]
        return HistoryWeights(*frames)
