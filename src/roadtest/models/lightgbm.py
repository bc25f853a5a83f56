"""Plain LightGBM, and the settings and inputs that make every use of it repeatable."""

from collections.abc import Callable
from typing import Any

import lightgbm as lgb
import numpy as np

from roadtest._utils.checks import require_share
from roadtest._utils.types import Array
from roadtest.models.base import PointModel, estimator

ABOVE_ZERO = 1024  # Standard deviations. Of a million rows, none can lie so far below the mean.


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
    """Standardised values, as trees should see them."""
    coarse = Z.astype(
        np.float32
    )  # A change of units alters the last digits, and they could move a split.
    coarse[np.abs(coarse) < 1e-9] = 0
    # Unless zero is in a column's first bin, LightGBM rebuilds that bin at every node: a fifth of a wide fit.
    return np.add(coarse, ABOVE_ZERO, dtype=float)


def boost(
    params: dict[str, Any],
    rows: tuple[Array, Array],
    n_trees: int,
    validation: tuple[Array, Array] | None = None,
    patience: int = 0,
    judge: Callable[..., Any] | None = None,
) -> lgb.Booster:
    """With `validation` rows, stop after `patience` trees without a new low in their loss, or in the `judge`'s."""
    binned = lgb.Dataset(tree_inputs(rows[0]), rows[1], params=params)
    if validation is None:
        return lgb.train(params, binned, n_trees)
    held_out = binned.create_valid(tree_inputs(validation[0]), validation[1])
    stop = lgb.early_stopping(patience, verbose=False)
    return lgb.train(params, binned, n_trees, [held_out], feval=judge, callbacks=[stop])


def predict_trees(booster: lgb.Booster, Z: Array) -> Array:
    return np.asarray(booster.predict(tree_inputs(Z), num_threads=1))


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
        cut = max(1, int(len(y) * (1 - self.validation_fraction)))
        trial = boost(params, (Z[:cut], y[:cut]), self.max_trees, (Z[cut:], y[cut:]), self.patience)
        self.booster_ = boost(params, (Z, y), max(1, trial.best_iteration))

    def _predict(self, Z: Array) -> Array:
        return predict_trees(self.booster_, Z)
