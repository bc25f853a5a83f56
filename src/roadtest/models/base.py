"""What all models of a table of predictors share: input checks, and scaling fitted on the training rows."""

from dataclasses import dataclass
from typing import Any, Self, TypeVar, dataclass_transform

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from roadtest.arrays import Array

Class = TypeVar("Class", bound=type)
SMALLEST_SPREAD = 1e-13  # As a share of the level. Less is rounding, and the column is constant.


@dataclass_transform(kw_only_default=True, eq_default=False)
def estimator(cls: Class) -> Class:
    """Write the constructor that scikit-learn asks for from the annotated defaults, inherited ones too."""
    return dataclass(cls, kw_only=True, repr=False, eq=False)  # type: ignore[call-overload]


@dataclass(frozen=True)
class Scaler:
    """Centres and scales columns. Missing values become the mean, and constant columns zero."""

    centre: Array
    scale: Array

    @classmethod
    def of(cls, values: Array) -> "Scaler":
        present = ~np.isnan(values)
        count = np.maximum(present.sum(axis=0), 1)
        filled = values if present.all() else np.where(present, values, 0)
        centre = filled.sum(axis=0) / count
        deviations = (filled - centre) * present
        scale = np.sqrt(np.einsum("i...,i...->...", deviations, deviations) / count)
        return cls(centre, np.where(scale > SMALLEST_SPREAD * np.abs(centre), scale, 0))

    def apply(self, values: Array) -> Array:
        scaled = values - self.centre
        scaled /= np.where(self.scale > 0, self.scale, np.inf)
        scaled[np.isnan(scaled)] = 0
        return scaled

    def undo(self, scaled: Array) -> Array:
        return self.centre + self.scale * scaled


class TableModel(BaseEstimator):
    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = True
        return tags

    def _scale_training(self, X: Any, y: Any) -> tuple[Array, Array]:
        X, y = validate_data(
            self, X, y, dtype=np.float64, ensure_all_finite="allow-nan", y_numeric=True, ensure_min_samples=2
        )
        self.x_scaler_, self.y_scaler_ = self._input_scaler(X), Scaler.of(y.astype(float))
        return self.x_scaler_.apply(X), self.y_scaler_.apply(y.astype(float))

    def _input_scaler(self, X: Array) -> Scaler:
        return Scaler.of(X)

    def _scale(self, X: Any) -> Array:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False)
        return self.x_scaler_.apply(X)


class PointModel(RegressorMixin, TableModel):
    """A subclass fits and predicts in standard units."""

    def fit(self, X: Any, y: Any) -> Self:
        self._fit(*self._scale_training(X, y))
        return self

    def predict(self, X: Any) -> Array:
        scaled = self._predict(self._scale(X))
        return self.y_scaler_.undo(scaled)

    def _fit(self, Z: Array, y: Array) -> None:
        raise NotImplementedError

    def _predict(self, Z: Array) -> Array:
        raise NotImplementedError


def draw_seeds(random_state: Any, count: int) -> list[int]:
    return check_random_state(random_state).randint(2**31 - 1, size=count).tolist()
