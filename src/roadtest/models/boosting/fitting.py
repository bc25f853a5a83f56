"""The fit that LGB+ and LGBA+ share: prepare the rows, choose a start, boost, and calibrate."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_choice, require_count
from roadtest._utils.types import Array, ArrayLike
from roadtest.models.base import FEWEST_ROWS, PointModel, estimator
from roadtest.models.boosting import calibration, outliers, time_series
from roadtest.models.boosting.calibration import Calibration, Gains
from roadtest.models.boosting.lines import Line
from roadtest.models.boosting.member import Member
from roadtest.models.boosting.start import Start, with_level_column
from roadtest.models.boosting.trees import BinnedRows, KeptTrees
from roadtest.models.scaling import Scaler


@estimator
class BoostedFit(PointModel):
    """Fits a booster. A subclass writes `_boost`, and documents the parameters."""

    n_members: int = 10
    num_leaves: int = 5
    min_child_samples: int = 20
    reg_lambda: float = 0.1
    max_tree_predictors: int | None = 200
    calibrate: Calibration = "held_out"
    outlier_limit: float | None = 2.0
    own_lags: Literal["auto"] | Sequence[int | str] | None = "auto"
    follow_level: bool = True
    half_life: float | None = 0.5
    volatility_neighbours: int | None = 10

    def _boost(self, Z: Array, residual: Array) -> list[Member]:
        """Run a member on each row of `member_weights_`, starting from the `residual`."""
        raise NotImplementedError

    def _tree_share(self) -> float:
        """The share of each grown tree that its member adds."""
        return 1.0

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit the model.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The predictors, oldest row first. A missing value becomes the column's mean. Columns
            of dtype `category` may hold up to 1,000 labels each.
        y : array or Series of shape (n_rows,)
            The outcomes, none of them missing.
        sample_weight : array of shape (n_rows,), optional
            The weight of each row's squared error. Only the ratios matter, and a row of weight
            zero is left out. A leaf must hold the weight of `min_child_samples` average rows.

        Returns
        -------
        self
        """
        self._check_settings()
        self.training_index_ = X.index if isinstance(X, pd.DataFrame) else None
        X, y = self._check_training(X, y)
        given_weights = _checked_weights(sample_weight, len(y))
        self.is_used_ = given_weights > 0
        if not self.is_used_.all():
            X, y, given_weights = X[self.is_used_], y[self.is_used_], given_weights[self.is_used_]

        self.x_scaler_ = _weighted_scaler(X, given_weights)
        Z = self.x_scaler_.apply(X)
        standard_y = Scaler.of(y).apply(y)
        self.own_lags_ = self._own_lag_columns(Z, standard_y)
        self.fences_ = None
        if self.outlier_limit is not None:
            self.fences_ = outliers.predictor_fences(
                Z, standard_y, self.outlier_limit, is_time_series=bool(self.own_lags_)
            )
            Z = self.fences_.clip(Z)
        self.row_weights_ = self._row_weights(Z, standard_y, given_weights)
        self.y_scaler_ = _weighted_scaler(y, self.row_weights_)
        self._fit(Z, self.y_scaler_.apply(y))
        return self

    def _check_settings(self) -> None:
        require_count("n_members", self.n_members)
        require_count("num_leaves", self.num_leaves, 2)
        require_count("min_child_samples", self.min_child_samples)
        require_choice("calibrate", self.calibrate, calibration.CALIBRATIONS)
        _require_at_least("reg_lambda", self.reg_lambda, 0)
        if self.max_tree_predictors is not None:
            require_count("max_tree_predictors", self.max_tree_predictors)
        if self.outlier_limit is not None:
            _require_at_least("outlier_limit", self.outlier_limit, 1)
        if self.half_life is not None:
            _require_at_least("half_life", self.half_life, 0.05)
        if self.volatility_neighbours is not None:
            require_count("volatility_neighbours", self.volatility_neighbours)

    def _scale(self, X: Any) -> Array:
        Z = super()._scale(X)
        return Z if self.fences_ is None else self.fences_.clip(Z)

    def _own_lag_columns(self, Z: Array, y: Array) -> list[int]:
        if self.own_lags is None:
            return []
        if isinstance(self.own_lags, str | Integral):
            if self.own_lags != "auto":
                raise ValueError(
                    f'own_lags must be "auto", None or a list of columns, not {self.own_lags!r}.'
                )
            return time_series.find_own_lags(Z, y)
        names = list(getattr(self, "feature_names_in_", []))
        positions = []
        for column in self.own_lags:
            if isinstance(column, str) and names:
                require_choice("column in own_lags", column, names)
                positions.append(names.index(column))
            else:
                require_count("A position in own_lags", column, 0, self.n_features_in_ - 1)
                positions.append(int(column))
        sources = self.indicators_.source_columns(self.n_features_in_)
        return np.flatnonzero(np.isin(sources, positions)).tolist()

    def _row_weights(self, Z: Array, y: Array, given_weights: Array) -> Array:
        """Weights with a mean of 1. In a time series, old, wild and outlying rows count less."""
        weights = given_weights
        if self.own_lags_:
            if self.outlier_limit is not None:
                weights = weights * outliers.outcome_weights(y, self.outlier_limit)
            if self.half_life is not None:
                weights = weights * time_series.recency_weights(len(y), self.half_life)
            if self.volatility_neighbours is not None:
                start = Start.fit(Z, y, weights, self.own_lags_)
                errors = y - np.average(y, weights=weights) - start.predict(Z)
                n_neighbours = self.volatility_neighbours
                weights = weights * time_series.volatility_weights(errors, n_neighbours)
        # LightGBM holds weights in single precision, and the lines must use the very same ones.
        return (weights / weights.mean()).astype(np.float32).astype(float)

    def _fit(self, Z: Array, y: Array) -> None:
        self.training_rows_ = Z
        columns = with_level_column(Z, y, self.own_lags_) if self.follow_level else self.own_lags_
        self.start_ = Start.fit(Z, y, self.row_weights_, columns)
        residual = y - self.start_.predict(Z)
        held_out = [np.zeros(len(y), dtype=bool)] * self._n_runs()
        if self.calibrate == "held_out":
            held_out = calibration.held_out_rows(len(y), self._n_runs())
        self.member_weights_ = np.where(held_out, 0, self.row_weights_).astype(np.float32)

        members = self._boost(Z, residual)
        self._average(members, n_columns=Z.shape[1])
        self.gains_ = self._in_sample_gains(members, y)
        if self.calibrate == "held_out":
            # A row is held out by one member at most. If by none, it does not move the slope.
            forecast = np.zeros(len(y))
            for member, rows in zip(members, held_out, strict=True):
                forecast[rows] = residual[rows] - member.residual[rows]
            slope = calibration.held_out_slope(forecast, residual, self.row_weights_)
            self.gains_["held_out"] = Gains(boosted=slope)

    def _n_runs(self) -> int:
        """The number of members that must be run."""
        return self.n_members

    def _bin(self, Z: Array, learning_rate: float) -> BinnedRows:
        n_columns = Z.shape[1]
        return BinnedRows(
            Z,
            self.min_child_samples,
            num_leaves=self.num_leaves,
            learning_rate=learning_rate,
            lambda_l2=self.reg_lambda,
            feature_fraction=min(1, (self.max_tree_predictors or n_columns) / n_columns),
        )

    def _average(self, members: list[Member], n_columns: int) -> None:
        """Merge the members' lines into one slope for each column, and their trees into one sum."""
        self.steps_ = [member.steps for member in members]
        steps = [step for member in members for step in member.steps]
        lines = [step for step in steps if isinstance(step, Line)]
        self.tree_step_share_ = 1 - len(lines) / len(steps)
        self.line_intercept_ = np.sum([line.intercept for line in lines]) / len(members)
        slopes = np.zeros(n_columns)
        for line in lines:
            if line.column is not None:
                slopes[line.column] += line.slope
        self.line_slopes_ = slopes / len(members)
        trees = [tree for member in members for tree in member.trees]
        self.forest_ = KeptTrees(trees, n_columns, weight=self._tree_share() / len(members))

    def _in_sample_gains(self, members: list[Member], y: Array) -> dict[Calibration, Gains]:
        fitted = y - np.mean([member.residual for member in members], axis=0)
        about_mean = calibration.slope_through_origin(fitted, y, self.row_weights_)
        about_zero = calibration.slope_through_origin(
            self.y_scaler_.undo(fitted), self.y_scaler_.undo(y), self.row_weights_
        )
        return {
            "mean": Gains(start=about_mean, boosted=about_mean),
            "origin": Gains(base=about_zero, start=about_zero, boosted=about_zero),
            False: Gains(),
        }


def _checked_weights(sample_weight: ArrayLike | None, n_rows: int) -> Array:
    if sample_weight is None:
        return np.ones(n_rows)
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape != (n_rows,) or not np.isfinite(weights).all() or (weights < 0).any():
        raise ValueError(f"sample_weight must be {n_rows} finite numbers, none of them negative.")
    if np.count_nonzero(weights) < FEWEST_ROWS:
        raise ValueError(f"sample_weight must be above zero for at least {FEWEST_ROWS} rows.")
    # So small a weight would vanish in single precision.
    return np.where(weights > 1e-20 * weights.max(), weights, 0)


def _weighted_scaler(values: Array, weights: Array) -> Scaler:
    if (weights == weights[0]).all():
        return Scaler.of(values)
    return Scaler.of(values, weights)


def _require_at_least(name: str, value: Any, least: float) -> None:
    if not isinstance(value, Real) or not float(value) >= least:
        raise ValueError(f"{name} must be a number of at least {least}, not {value!r}.")
