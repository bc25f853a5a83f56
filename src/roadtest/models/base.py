"""What all models of a table of predictors share: checked inputs, in standard units.

Throughout the models, `X` is the predictors as given, and `Z` is the same rows standardised.
"""

from dataclasses import dataclass
from typing import Any, Self, TypeGuard, dataclass_transform

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags, check_array, check_random_state, check_X_y
from sklearn.utils.validation import check_is_fitted, validate_data

from roadtest._utils.types import Array, ArrayLike
from roadtest.models.categories import Indicators
from roadtest.models.scaling import Scaler

FEWEST_ROWS = 2


@dataclass_transform(kw_only_default=True, eq_default=False)
def estimator[Class: type](cls: Class) -> Class:
    """Give `cls` a scikit-learn constructor, made from its annotated defaults and its parents'."""
    return dataclass(cls, kw_only=True, repr=False, eq=False)  # type: ignore[return-value]


class TableModel(BaseEstimator):
    """A scikit-learn estimator that checks its inputs, and scales them by the training rows.

    A missing predictor becomes its training mean, and a column of dtype `category` becomes one
    indicator for each category.
    """

    n_features_in_: int

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = True
        return tags

    def _check_training(self, X: Any, y: Any) -> tuple[Array, Array]:
        """The training rows as floats. The columns' number, names and categories are kept."""
        self.indicators_ = Indicators.of(X)
        if _is_clean_training_set(X, y) and not hasattr(self, "feature_names_in_"):
            self.n_features_in_ = X.shape[1]
            return X, y
        numbers, outcomes = check_X_y(
            self.indicators_.apply(X),
            y,
            dtype=np.float64,
            ensure_all_finite="allow-nan",
            ensure_min_samples=FEWEST_ROWS,
            y_numeric=True,
            estimator=self,
        )
        validate_data(self, X, outcomes, skip_check_array=True)
        return numbers, outcomes.astype(float)

    def _scale_training(self, X: Any, y: Any) -> tuple[Array, Array]:
        """Fit the scalers, and return the training rows in standard units."""
        X, y = self._check_training(X, y)
        self.x_scaler_ = self._input_scaler(X)
        self.y_scaler_ = Scaler.of(y)
        return self.x_scaler_.apply(X), self.y_scaler_.apply(y)

    def _input_scaler(self, X: Array) -> Scaler:
        return Scaler.of(X)

    def _scale(self, X: Any) -> Array:
        """New rows in standard units."""
        if not hasattr(self, "x_scaler_"):
            check_is_fitted(self, "x_scaler_")
        if self._needs_no_conversion(X):
            return self.x_scaler_.apply(X)
        if hasattr(X, "columns") or self.indicators_.categories:
            # Categories are found by position, so the columns must be checked first.
            validate_data(self, X, skip_check_array=True, reset=False)
            numbers = check_array(
                self.indicators_.apply(X),
                dtype=np.float64,
                ensure_all_finite="allow-nan",
                estimator=self,
                input_name="X",
            )
        else:
            numbers = validate_data(
                self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False
            )
        return self.x_scaler_.apply(numbers)

    def _needs_no_conversion(self, X: Any) -> bool:
        return (
            _is_finite_array(X, ndim=2)
            and X.shape[1] == self.n_features_in_
            and not self.indicators_.categories
            and not hasattr(self, "feature_names_in_")
        )


class PointModel(RegressorMixin, TableModel):
    """A regressor. A subclass writes `_fit` and `_predict`, both in standard units."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit the model.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The predictors, oldest row first. A missing value becomes the column's mean. Columns
            of dtype `category` may hold up to 1,000 labels each.
        y : array or Series of shape (n_rows,)
            The outcomes, none of them missing.

        Returns
        -------
        self
        """
        Z, outcomes = self._scale_training(X, y)
        self._fit(Z, outcomes)
        return self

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
        scaled = self._predict(self._scale(X))
        return self.y_scaler_.undo(scaled)

    def _fit(self, Z: Array, y: Array) -> None:
        raise NotImplementedError

    def _predict(self, Z: Array) -> Array:
        raise NotImplementedError


def draw_seeds(random_state: Any, count: int) -> list[int]:
    """Draw `count` seeds from a `random_state`: an integer, a RandomState or None."""
    return check_random_state(random_state).randint(2**31 - 1, size=count).tolist()


def _is_clean_training_set(X: Any, y: Any) -> bool:
    """Such rows skip scikit-learn's checks, which take longer than a small regression does."""
    return (
        _is_finite_array(X, ndim=2)
        and _is_finite_array(y, ndim=1)
        and len(X) == len(y) >= FEWEST_ROWS
    )


def _is_finite_array(values: Any, ndim: int) -> TypeGuard[Array]:
    return (
        type(values) is np.ndarray
        and values.dtype == np.float64
        and values.ndim == ndim
        and values.size > 0
        and bool(np.isfinite(values).all())
    )
