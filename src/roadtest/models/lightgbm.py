"""Plain LightGBM, and the settings that make every use of it repeatable."""

from typing import Any

import lightgbm as lgb
import numpy as np

from roadtest.arrays import Array
from roadtest.checks import require_share
from roadtest.models.base import PointModel, estimator


def tree_settings(n_rows: int, **chosen: Any) -> dict[str, Any]:
    return {
        "num_threads": 1,  # Sums, and so results, change with the number of threads.
        "deterministic": True,
        "force_row_wise" if n_rows > 5000 else "force_col_wise": True,
        "max_bin": int(np.clip(n_rows // 8, 31, 255)),
        "feature_pre_filter": False,
        "verbosity": -1,
        **chosen,
    }


def tree_inputs(Z: Array) -> Array:
    """Drop the last digits of standardised values: a change of units alters them, and they could move a split."""
    coarse = Z.astype(np.float32)
    coarse[np.abs(coarse) < 1e-9] = 0
    return coarse


@estimator
class LightGBM(PointModel):
    """The number of trees is chosen on the last rows; then all rows are fitted."""

    max_trees: int = 1000
    learning_rate: float = 0.05
    num_leaves: int = 31
    min_child_samples: int = 20
    validation_fraction: float = 0.2
    patience: int = 50

    def _fit(self, Z: Array, y: Array) -> None:
        require_share("validation_fraction", self.validation_fraction)
        chosen = {"learning_rate": self.learning_rate, "num_leaves": self.num_leaves}
        params = tree_settings(len(y), min_data_in_leaf=self.min_child_samples, **chosen)
        Z, cut = tree_inputs(Z), max(1, int(len(y) * (1 - self.validation_fraction)))
        early = lgb.Dataset(Z[:cut], y[:cut], params=params)
        stop = lgb.early_stopping(self.patience, verbose=False)
        trial = lgb.train(params, early, self.max_trees, [early.create_valid(Z[cut:], y[cut:])], callbacks=[stop])
        self.booster_ = lgb.train(params, lgb.Dataset(Z, y, params=params), max(1, trial.best_iteration))

    def _predict(self, Z: Array) -> Array:
        return np.asarray(self.booster_.predict(tree_inputs(Z), num_threads=1))
