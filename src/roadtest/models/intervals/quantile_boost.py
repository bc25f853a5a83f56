"""Quantile boosting: LightGBM's pinball objective at each of the two tails."""

from typing import Any

import lightgbm as lgb
import numpy as np

from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.intervals.base import IntervalModel, Rows
from roadtest.models.lightgbm import boost, predict_trees, tree_settings


@estimator
class IntervalBooster(IntervalModel):
    max_trees: int = 1000
    learning_rate: float = 0.1
    num_leaves: int = 31
    min_child_samples: int = 10
    patience: int = 30

    def _boost(
        self, train_rows: Rows, validation: Rows | None, seed: int, **objective: Any
    ) -> lgb.Booster:
        params = tree_settings(
            len(train_rows[1]),
            learning_rate=self.learning_rate,
            num_leaves=self.num_leaves,
            max_bin=255,
            min_data_in_leaf=self.min_child_samples,
            feature_fraction=0.8,
            seed=seed,
            **objective,
        )
        return boost(params, train_rows, self.max_trees, validation, self.patience)


@estimator
class QuantileBoost(IntervalBooster):
    def _train(self, train_rows: Rows, validation: Rows | None, seed: int) -> Any:
        return [
            self._boost(train_rows, validation, seed, objective="quantile", alpha=q)
            for q in self._tails()
        ]

    def _bounds(self, member: Any, Z: Array) -> Array:
        return np.column_stack([predict_trees(booster, Z) for booster in member])
