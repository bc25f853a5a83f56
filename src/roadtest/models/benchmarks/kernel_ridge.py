"""Kernel ridge regression, tuned on forward folds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from sklearn import kernel_ridge
from sklearn.metrics.pairwise import euclidean_distances, manhattan_distances
from sklearn.utils import gen_batches

from roadtest._utils.checks import require_choice
from roadtest._utils.types import Array
from roadtest.models.base import PointModel, estimator
from roadtest.models.benchmarks.folds import forward_errors, once_for_each_penalty

MAX_ROWS = 10_000  # A fit holds several matrices of rows by rows, of 0.8 GB each at this size.
ROWS_AT_ONCE = 5_000  # In a forecast.
SCIKIT_LEARN_NAMES = {"gaussian": "rbf", "laplacian": "laplacian"}


@dataclass(frozen=True)
class _Trial:
    """A kernel and a width, with their best penalty and its cross-validated error."""

    kernel: str
    width: float
    gamma: float
    penalty: float
    error: float


@estimator
class KernelRidge(PointModel):
    """Kernel ridge regression, with a cross-validated kernel, width and penalty.

    Each fold is forecast from the rows before it, so give the rows in time order. Memory grows
    with the square of the number of rows, and more than 10,000 are refused.

    Parameters
    ----------
    kernels : sequence of {"gaussian", "laplacian"}, default ("gaussian",)
        The kernels to try. Each is exp(-distance / bandwidth). The Gaussian's distance is the sum
        of squared differences between two standardised rows, and the Laplacian's is the sum of
        absolute differences.
    widths : sequence of float, default (0.25, 1, 4, 16)
        The bandwidths to try, as positive multiples of the mean distance between training rows.
    penalties : sequence of float, optional
        The positive penalties to try. By default there are 11, from 0.001 to 100.
    n_folds : int, default 5
        The number of folds, at least 2.

    Attributes
    ----------
    chosen_ : dict
        The `kernel`, `width` and `penalty` that had the lowest error.
    ridge_ : sklearn.kernel_ridge.KernelRidge
        The fit on all rows, in standard units.
    """

    kernels: Sequence[Literal["gaussian", "laplacian"]] = ("gaussian",)
    widths: Sequence[float] = (0.25, 1, 4, 16)
    penalties: Sequence[float] | None = None
    n_folds: int = 5

    def _fit(self, Z: Array, y: Array) -> None:
        if len(y) > MAX_ROWS:
            raise ValueError(
                f"KernelRidge takes at most {MAX_ROWS:,} rows, not {len(y):,}, because its memory "
                "grows with their square. Train on fewer rows, or use Ridge or LightGBM."
            )
        if isinstance(self.kernels, str) or len(self.kernels) == 0:
            raise ValueError(f'kernels must be a list, such as ["gaussian"], not {self.kernels!r}.')
        for kernel in self.kernels:
            require_choice("kernel", kernel, SCIKIT_LEARN_NAMES)
        best = min(self._trials(Z, y), key=lambda trial: trial.error)
        self.chosen_ = {"kernel": best.kernel, "width": best.width, "penalty": best.penalty}
        self.ridge_ = kernel_ridge.KernelRidge(
            alpha=best.penalty, kernel=SCIKIT_LEARN_NAMES[best.kernel], gamma=best.gamma
        ).fit(Z, y)

    def _trials(self, Z: Array, y: Array) -> Iterator[_Trial]:
        widths = _positive_numbers("widths", self.widths)
        penalties = np.logspace(-3, 2, 11)
        if self.penalties is not None:
            penalties = _positive_numbers("penalties", self.penalties)
        for kernel in self.kernels:
            if kernel == "gaussian":
                distances = euclidean_distances(Z, squared=True)
            else:
                distances = manhattan_distances(Z)
            mean_distance = distances.mean() or 1.0
            for width in widths:
                gamma = 1 / (width * mean_distance)
                errors = self._errors(np.exp(-gamma * distances), y, penalties)
                penalty = float(penalties[errors.argmin()])
                yield _Trial(kernel, float(width), gamma, penalty, error=errors.min())

    def _errors(self, gram: Array, y: Array, penalties: Array) -> Array:
        """The cross-validated error of each penalty, given the kernel between all rows."""

        def forecast(train: Array, test: Array) -> Array:
            level = y[train].mean()
            ridge = kernel_ridge.KernelRidge(alpha=penalties, kernel="precomputed")
            ridge.fit(
                gram[np.ix_(train, train)], once_for_each_penalty(y[train] - level, penalties)
            )
            return level + ridge.predict(gram[np.ix_(test, train)])

        return forward_errors(forecast, y, self.n_folds)

    def _predict(self, Z: Array) -> Array:
        batches = gen_batches(len(Z), ROWS_AT_ONCE)
        return np.concatenate([self.ridge_.predict(Z[rows]) for rows in batches])


def _positive_numbers(name: str, values: Sequence[float]) -> Array:
    numbers = np.asarray(values, dtype=float)
    if numbers.ndim != 1 or numbers.size == 0 or not (numbers > 0).all():
        raise ValueError(f"{name} must be a list of positive numbers, not {values!r}.")
    return numbers
