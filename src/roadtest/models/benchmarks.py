"""Point-forecast benchmarks on scikit-learn. Rows are in time order, and cross-validation respects it."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from sklearn import ensemble, kernel_ridge, linear_model
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.model_selection import TimeSeriesSplit

from roadtest._utils.types import Array
from roadtest.models.base import PointModel, estimator


class Given(RegressorMixin, BaseEstimator):
    """Passes on a forecast made elsewhere, such as a survey's: the only column of X."""

    def fit(self, X: Any, y: Any) -> Self:
        return self

    def predict(self, X: Any) -> Array:
        if np.shape(X)[1] != 1:
            raise ValueError(
                f"Given takes one column of forecasts, not {np.shape(X)[1]}. Set `features: survey`."
            )
        return np.asarray(X, dtype=float)[:, 0]


class OLS(PointModel):
    """Least squares. On a series' own lags it is the AR; with factors too, the factor-augmented AR."""

    def _fit(self, Z: Array, y: Array) -> None:
        self.slopes_ = np.linalg.lstsq(Z, y)[0]

    def _predict(self, Z: Array) -> Array:
        return Z @ self.slopes_


def _forward_errors(predict: Callable[[Array, Array], Array], y: Array, n_folds: int) -> Array:
    """Squared error of each candidate (a column of `predict(train, test)`) on blocks after its training rows."""
    folds = TimeSeriesSplit(n_folds).split(y)
    return sum(((predict(train, test) - y[test, None]) ** 2).sum(axis=0) for train, test in folds)  # type: ignore[return-value]


@estimator
class Ridge(PointModel):
    n_folds: int = 5

    def _fit(self, Z: Array, y: Array) -> None:
        penalties = Z.shape[1] * np.logspace(-4, 3, 22)

        def predict(train: Array, test: Array) -> Array:
            targets = np.tile(
                y[train, None], len(penalties)
            )  # One target a penalty shares the Gram matrix.
            return linear_model.Ridge(penalties).fit(Z[train], targets).predict(Z[test])

        self.alpha_ = penalties[_forward_errors(predict, y, self.n_folds).argmin()]
        self.ridge_ = linear_model.Ridge(self.alpha_).fit(Z, y)

    def _predict(self, Z: Array) -> Array:
        return self.ridge_.predict(Z)


@estimator
class KernelRidge(PointModel):
    """Gaussian kernel. `widths` multiply the mean squared distance between rows."""

    widths: Sequence[float] = (0.25, 1, 4, 16)
    n_folds: int = 5

    def _fit(self, Z: Array, y: Array) -> None:
        penalties, distances = np.logspace(-3, 2, 11), euclidean_distances(Z, squared=True)
        gammas = 1 / (np.array(self.widths) * (distances.mean() or 1))

        def predict(train: Array, test: Array) -> Array:
            level = y[train].mean()
            targets = np.tile(y[train, None] - level, len(penalties))
            machine = kernel_ridge.KernelRidge(penalties, kernel="precomputed")
            kernels = (np.exp(-gamma * distances[:, train]) for gamma in gammas)
            return level + np.hstack(
                [machine.fit(K[train], targets).predict(K[test]) for K in kernels]
            )

        width, penalty = divmod(_forward_errors(predict, y, self.n_folds).argmin(), len(penalties))
        self.ridge_ = kernel_ridge.KernelRidge(
            penalties[penalty], kernel="rbf", gamma=gammas[width]
        ).fit(Z, y)

    def _predict(self, Z: Array) -> Array:
        return self.ridge_.predict(Z)


@estimator
class Forest(PointModel):
    """A random forest with the LGB+ paper's settings. No leaf has fewer than `node_size` rows."""

    n_trees: int = 500
    subsample: float = 0.75
    node_size: int = 5
    feature_fraction: float = 1 / 3
    random_state: int | None = 0

    def _fit(self, Z: Array, y: Array) -> None:
        self.forest_ = ensemble.RandomForestRegressor(
            self.n_trees,
            max_samples=self.subsample,
            min_samples_leaf=self.node_size,
            max_features=self.feature_fraction,
            random_state=self.random_state,
        ).fit(Z, y)

    def _predict(self, Z: Array) -> Array:
        return self.forest_.predict(Z)
