"""Split conformal calibration of any interval model: TCR around a Tube model, CQR around a quantile one."""

from math import ceil
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from roadtest._utils.checks import require_share
from roadtest._utils.types import Array


def fewest_rows(coverage: float) -> int:
    """The smallest calibration set whose largest score reaches the level."""
    return ceil(round(coverage / (1 - coverage), 9))


def conformal_margin(bounds: Array, y: Array, coverage: float) -> float:
    """How far both bounds must move out: the ceil((n + 1) coverage)-th smallest miss."""
    if len(y) < (needed := fewest_rows(coverage)):
        raise ValueError(
            f"Coverage {coverage:g} needs at least {needed} calibration rows, not {len(y)}."
        )
    rank = ceil(round((len(y) + 1) * coverage, 9))
    return float(np.partition(np.maximum(bounds[:, 0] - y, y - bounds[:, 1]), rank - 1)[rank - 1])


def widened(bounds: Array, margin: float) -> Array:
    """A negative margin can close an interval, but never turns it inside out."""
    half = np.maximum(np.diff(bounds) / 2 + margin, 0)
    return bounds.mean(axis=1, keepdims=True) + half * [-1, 1]


class Conformal(BaseEstimator):
    """Call `fit`, then `calibrate` on other rows, then `predict_interval`. `coverage` defaults to the model's."""

    def __init__(self, model: Any, coverage: float | None = None) -> None:
        self.model, self.coverage = model, coverage

    def fit(self, X: Any, y: Any) -> Self:
        self.__dict__.pop("margin_", None)
        self.model_ = clone(self.model, safe=False).fit(X, y)
        return self

    def calibrate(self, X: Any, y: Any) -> Self:
        check_is_fitted(self, "model_")
        coverage: Any = (
            getattr(self.model, "coverage", None) if self.coverage is None else self.coverage
        )
        require_share("coverage", coverage)
        bounds, outcomes = np.sort(self.model_.predict_interval(X)), np.asarray(y, dtype=float)
        if outcomes.shape != (len(bounds),) or not np.isfinite(outcomes).all():
            raise ValueError("Give one finite outcome for each calibration row.")
        self.margin_ = conformal_margin(bounds, outcomes, coverage)
        return self

    def predict_interval(self, X: Any) -> Array:
        if not hasattr(self, "margin_"):
            raise NotFittedError(
                "Call fit, then calibrate on rows that the fit did not see, before predict_interval."
            )
        return widened(np.sort(self.model_.predict_interval(X)), self.margin_)
