"""Quantile boosting: LightGBM's pinball objective at each of the two tails."""

from typing import Any

import lightgbm as lgb
import numpy as np

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.intervals.base import IntervalModel
from roadtest.models.intervals.bounds import equal_tails
from roadtest.models.intervals.docstrings import with_inherited_docs
from roadtest.models.intervals.held_out import HeldOutModel
from roadtest.models.intervals.splits import Rows
from roadtest.models.lightgbm import boost, predict_trees, tree_settings

FEATURE_FRACTION = 0.8  # The share of the predictors that each tree sees.


@estimator
class Boosted(HeldOutModel):
    """A model made of LightGBM boosters.

    Parameters
    ----------
    max_trees : int, default 1000
        The most trees in a booster.
    learning_rate : float, default 0.1
        The share of each tree that is added, in (0, 1].
    num_leaves : int, default 31
        The most leaves in a tree, at least 2.
    min_child_samples : int, default 10
        The fewest rows in a leaf.
    patience : int, default 30
        Stop after so many trees without a new low in the held-out loss.
    """

    max_trees: int = 1000
    learning_rate: float = 0.1
    num_leaves: int = 31
    min_child_samples: int = 10
    patience: int = 30

    def _boost(
        self, training: Rows, validation: Rows | None, seed: int, **objective: Any
    ) -> lgb.Booster:
        """Fit one booster, to the squared error unless an `objective` is given."""
        require_count("max_trees", self.max_trees)
        require_share("learning_rate", self.learning_rate, whole=True)
        require_count("num_leaves", self.num_leaves, 2)
        params = tree_settings(
            len(training.y),
            learning_rate=self.learning_rate,
            num_leaves=self.num_leaves,
            max_bin=255,
            min_data_in_leaf=self.min_child_samples,
            feature_fraction=FEATURE_FRACTION,
            seed=seed,
            **objective,
        )
        return boost(params, training, self.max_trees, validation, self.patience)


@estimator
class BoostedQuantiles(Boosted):
    """A booster on the pinball loss for each level. A subclass writes `_quantile_levels`."""

    def _quantile_levels(self) -> Array:
        raise NotImplementedError

    def _train(self, training: Rows, validation: Rows | None, seed: int) -> list[lgb.Booster]:
        return [
            self._boost(training, validation, seed, objective="quantile", alpha=level)
            for level in self._quantile_levels()
        ]

    def _outputs(self, member: list[lgb.Booster], Z: Array) -> Array:
        return np.column_stack([predict_trees(booster, Z) for booster in member])


@with_inherited_docs
@estimator
class QuantileBoost(IntervalModel, BoostedQuantiles):
    """Prediction intervals from gradient-boosted trees that fit the two equal-tailed quantiles.

    It is the quickest of the interval models. For other quantiles, see `MultiQuantileBoost`.

    References
    ----------
    Romano, Patterson and Candes (2019), "Conformalized quantile regression", NeurIPS.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> rng = np.random.default_rng(0)
    >>> X = rng.integers(2, size=(4000, 1))
    >>> y = 10 * X[:, 0] + rng.normal(size=4000)
    >>> rt.QuantileBoost(coverage=0.95).fit(X, y).predict_interval([[0], [1]]).round()
    array([[-2.,  2.],
           [ 8., 12.]])
    """

    def _quantile_levels(self) -> Array:
        return equal_tails(self.coverage)
