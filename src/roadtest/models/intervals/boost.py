"""TubeBoost, our addition: the Tube loss on LightGBM."""

from typing import Any

import jax
import lightgbm as lgb
import numpy as np
from sklearn.model_selection import KFold

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.intervals.base import Rows
from roadtest.models.intervals.loss import balanced_tube_loss, tube_loss
from roadtest.models.intervals.quantile_boost import IntervalBooster
from roadtest.models.intervals.tube_settings import TubeSettings
from roadtest.models.lightgbm import boost, predict_trees, tree_settings

_gradient = jax.jit(jax.grad(lambda bounds, y, *settings: tube_loss(y, *bounds.T, *settings).sum()))
_validation_loss = jax.jit(
    lambda bounds, y, *settings: balanced_tube_loss(y, *bounds.T, *settings).mean()
)


@estimator
class TubeBoost(TubeSettings, IntervalBooster):
    """Squared-error boosting finds the centre; Tube boosting then fits two offsets to its out-of-fold errors.

    The Tube gradient has only a sign, so alone it would need thousands of trees to follow the centre.
    """

    n_folds: int = 4

    def _train(self, train_rows: Rows, validation: Rows | None, seed: int) -> Any:
        require_count("n_folds", self.n_folds, 2)
        Z, y = train_rows
        centres, centre = [], np.empty(len(y))
        for inside, outside in KFold(
            min(self.n_folds, len(y)), shuffle=True, random_state=seed
        ).split(Z):
            centres.append(self._boost((Z[inside], y[inside]), (Z[outside], y[outside]), seed))
            centre[outside] = predict_trees(centres[-1], Z[outside])
        held_out = None
        if validation is not None:
            inputs = _with_centre(centres, validation[0])
            held_out = inputs, validation[1] - inputs[:, -1]
        return centres, *self._boost_offsets(
            (np.column_stack([Z, centre]), y - centre), held_out, seed
        )

    def _boost_offsets(
        self, train_rows: Rows, validation: Rows | None, seed: int
    ) -> tuple[Array, Any]:
        (Z, errors), settings = train_rows, (self.coverage, self.r, self.delta)
        start = np.quantile(errors, self._tails())
        floor = max(0.05 * np.ptp(start), 1e-6)

        def objective(scores: Array, _: lgb.Dataset) -> tuple[Array, Array]:
            bounds = start + scores
            # The curvature is about the density at a bound, which falls as the interval widens.
            curvature = 4 * (1 - self.coverage) / np.maximum(np.diff(bounds), floor)
            return np.asarray(_gradient(bounds, errors, *settings)), np.tile(curvature, 2)

        # A leaf must expect a few misses, or it could only ever narrow.
        leaf = max(self.min_child_samples, round(3 / (1 - self.coverage)))
        params = tree_settings(
            len(Z),
            objective=objective,
            num_class=2,
            metric="None",
            learning_rate=self.learning_rate,
            num_leaves=max(2, self.num_leaves // 2),
            min_data_in_leaf=leaf,
            feature_fraction=0.8,
            seed=seed,
        )
        if validation is None:
            return start, boost(params, train_rows, self.max_trees // 10)

        def judge(scores: Array, _: lgb.Dataset) -> tuple[str, float, bool]:
            return "tube", float(_validation_loss(start + scores, validation[1], *settings)), False

        return start, boost(params, train_rows, self.max_trees, validation, self.patience, judge)

    def _bounds(self, member: Any, Z: Array) -> Array:
        centres, start, offsets = member
        inputs = _with_centre(centres, Z)
        return inputs[:, -1:] + start + predict_trees(offsets, inputs)


def _with_centre(centres: list[lgb.Booster], Z: Array) -> Array:
    return np.column_stack([Z, np.mean([predict_trees(booster, Z) for booster in centres], axis=0)])
