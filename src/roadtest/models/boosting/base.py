"""What LGB+ and LGBA+ share: a fit is a base, a linear channel and a tree channel."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_choice, require_count
from roadtest._utils.types import Array
from roadtest.models.base import PointModel, estimator
from roadtest.models.boosting.history import HistoryWeights, Step, trace_weights
from roadtest.models.boosting.importance import channel_importance
from roadtest.models.boosting.lines import Line
from roadtest.models.boosting.trees import KeptTrees

Calibration = Literal["mean", "origin", False]


@dataclass
class Member:
    """One run of boosting. Each step is a line, as (feature, intercept, slope), or a number of trees."""

    residual: Array
    steps: list[tuple[int, float, float] | int] = field(default_factory=list)
    trees: list[str] = field(default_factory=list)

    def add_line(self, line: Line) -> None:
        self.residual = self.residual - line.values
        self.steps.append((line.feature, line.intercept, line.slope))


@estimator
class TwoChannelBooster(PointModel):
    num_leaves: int = 5
    min_child_samples: int = 20
    reg_lambda: float = 0.1
    calibrate: Calibration = "mean"

    def _boost(self, Z: Array, y: Array) -> tuple[list[Member], float]:
        """The members, and the share of each tree's values that its member adds."""
        raise NotImplementedError

    def _replay(self) -> Iterator[list[Step]]:
        """For each member, its steps with the rows and the rates that they used."""
        raise NotImplementedError

    def _fit(self, Z: Array, y: Array) -> None:
        require_count("num_leaves", self.num_leaves, 2)
        require_count("min_child_samples", self.min_child_samples)
        require_choice("calibrate", self.calibrate, ["mean", "origin", False])
        members, tree_rate = self._boost(Z, y)
        self.steps_ = [member.steps for member in members]
        steps = [step for member in members for step in member.steps]
        lines = np.array([step for step in steps if isinstance(step, tuple)]).reshape(-1, 3)
        self.tree_step_share_ = 1 - len(lines) / len(steps)
        self.line_intercept_ = lines[:, 1].sum() / len(members)
        self.line_slopes_ = np.bincount(
            lines[:, 0].astype(int).clip(0), lines[:, 2], Z.shape[1]
        ) / len(members)
        trees = [tree for member in members for tree in member.trees]
        self.forest_ = KeptTrees(trees, Z.shape[1], tree_rate / len(members))
        self.training_rows_ = Z

        fitted = y - np.mean([member.residual for member in members], axis=0)
        self.calibration_slopes_ = {
            "mean": _slope_through_origin(fitted, y),
            "origin": _slope_through_origin(self.y_scaler_.undo(fitted), self.y_scaler_.undo(y)),
            False: 1.0,
        }

    def fit(self, X: Any, y: Any) -> Self:
        self.training_index_ = _index(X)
        return super().fit(X, y)

    def recalibrated(self, calibrate: Calibration) -> Self:
        """The same fit under another calibration."""
        require_choice("calibrate", calibrate, self.calibration_slopes_)
        return copy(self).set_params(calibrate=calibrate)

    @property
    def _gains(self) -> tuple[float, float]:
        """What calibration multiplies the base by, and the channels."""
        slope = self.calibration_slopes_[self.calibrate]
        return slope if self.calibrate == "origin" else 1.0, slope

    def _channels(self, Z: Array) -> Array:
        base_gain, gain = self._gains
        base = np.full(len(Z), base_gain * self.y_scaler_.centre)
        parts = np.array([self.line_intercept_ + Z @ self.line_slopes_, self.forest_.predict(Z)])
        return np.vstack([base, gain * self.y_scaler_.scale * parts]).T

    def predict(self, X: Any) -> Array:
        return self._channels(self._scale(X)).sum(axis=1)

    def decompose(self, X: Any) -> pd.DataFrame:
        """The columns `base`, `linear` and `tree`, which sum to the forecast."""
        return pd.DataFrame(self._channels(self._scale(X)), _index(X), ["base", "linear", "tree"])

    def importance(
        self,
        X: Any,
        y: Any,
        groups: Sequence[Any] | None = None,
        *,
        n_repeats: int = 5,
        donors: Any = None,
        random_state: int | None = 0,
    ) -> pd.DataFrame:
        """The rise in mean squared error when a predictor is permuted: `linear` + `tree` + `cross` = `total`.

        Columns with the same label in `groups` are permuted together. Their values come from
        the rows of `donors`, if given: a few rows of X are too few to permute among themselves.
        """
        require_count("n_repeats", n_repeats)
        Z = self._scale(X)
        pool = Z if donors is None else self._scale(donors)
        outcomes = np.asarray(y, dtype=float)
        labels = getattr(self, "feature_names_in_", range(Z.shape[1])) if groups is None else groups
        if (
            len(labels) != Z.shape[1]
            or outcomes.shape != (len(Z),)
            or not np.isfinite(outcomes).all()
        ):
            raise ValueError(
                f"Give {len(Z)} finite outcomes, one a row, and {Z.shape[1]} groups, one a column."
            )
        codes, names = pd.factorize(pd.Index(labels), use_na_sentinel=False)
        rng = np.random.default_rng(random_state)
        swaps = (pool[np.resize(rng.permutation(len(pool)), len(Z))] for _ in range(n_repeats))
        error, unit = (
            outcomes - self._channels(Z).sum(axis=1),
            self._gains[1] * float(self.y_scaler_.scale),
        )
        terms = channel_importance(Z, swaps, error, codes, self.line_slopes_, self.forest_, unit)
        return pd.DataFrame(terms, names, ["linear", "tree", "cross", "total"])

    def history_weights(self, X: Any) -> HistoryWeights:
        """The weight of each training outcome in each forecast, holding the splits and calibration fixed."""
        Z, (base_gain, gain) = self._scale(X), self._gains
        linear, tree = trace_weights(
            list(self._replay()), self.training_rows_, Z, self.forest_, self.reg_lambda
        )
        parts = np.full_like(linear, base_gain / linear.shape[1]), gain * linear, gain * tree
        if isinstance(X, pd.DataFrame):
            return HistoryWeights(
                *(pd.DataFrame(part, X.index, self.training_index_) for part in parts)
            )
        return HistoryWeights(*parts)


def _index(X: Any) -> pd.Index | None:
    return X.index if isinstance(X, pd.DataFrame) else None


def _slope_through_origin(fitted: Array, outcome: Array) -> float:
    """1 where the fit is nothing but rounding."""
    return (
        float(fitted @ outcome / (fitted @ fitted))
        if fitted @ fitted > 1e-18 * (outcome @ outcome)
        else 1.0
    )
