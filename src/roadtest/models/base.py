"""What all models of a table of predictors share: input checks, and scaling fitted on the training rows."""

from dataclasses import dataclass
from typing import Any, Self, TypeVar, dataclass_transform

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from roadtest._utils.types import Array
from roadtest.models.scaling import Scaler

Class = TypeVar("Class", bound=type)


@dataclass_transform(kw_only_default=True, eq_default=False)
def estimator(cls: Class) -> Class:
    """Write the constructor that scikit-learn asks for from the annotated defaults, inherited ones too."""
    return dataclass(cls, kw_only=True, repr=False, eq=False)  # type: ignore[return-value]


class TableModel(BaseEstimator):
    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = True
        return tags

    def _scale_training(self, X: Any, y: Any) -> tuple[Array, Array]:
        X, y = validate_data(
            self,
            X,
            y,
            dtype=np.float64,
            ensure_all_finite="allow-nan",
            y_numeric=True,
            ensure_min_samples=2,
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
