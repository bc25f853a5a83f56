"""TubeBoost, our addition: the Tube loss on LightGBM."""

from dataclasses import dataclass

import jax
import lightgbm as lgb
import numpy as np
from sklearn.model_selection import KFold

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.intervals.bounds import equal_tails
from roadtest.models.intervals.docstrings import with_inherited_docs
from roadtest.models.intervals.loss import balanced_tube_loss, tube_loss
from roadtest.models.intervals.quantile_boost import FEATURE_FRACTION, Boosted
from roadtest.models.intervals.splits import Rows
from roadtest.models.intervals.tube_settings import TubeSettings
from roadtest.models.lightgbm import boost, predict_trees, tree_settings

MISSES_IN_A_LEAF = 3  # A leaf must expect a few misses, or it could only ever narrow.


@dataclass(frozen=True)
class _Offsets:
    """The two bounds' distances from the centre: where they `start`, and the trees that follow."""

    start: Array
    booster: lgb.Booster


@dataclass(frozen=True)
class _Member:
    centres: list[lgb.Booster]
    offsets: _Offsets


@with_inherited_docs
@estimator
class TubeBoost(TubeSettings, Boosted):
    """Prediction intervals from gradient-boosted trees and the Tube loss.

    Boosting on the squared error finds the centre. Boosting on the Tube loss then fits two offsets
    to its out-of-fold errors. The Tube loss's gradient has only a sign, so alone it would need
    thousands of trees to follow the centre.

    Parameters
    ----------
    n_folds : int, default 4
        The number of folds of the training rows, at least 2, that give the centre's errors.

    References
    ----------
    The Tube loss paper, arXiv 2412.06853. Its use with trees is ours.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> rng = np.random.default_rng(0)
    >>> X = rng.integers(2, size=(4000, 1))
    >>> y = 10 * X[:, 0] + rng.normal(size=4000)
    >>> rt.TubeBoost(coverage=0.95).fit(X, y).predict_interval([[0], [1]]).round()
    array([[-2.,  2.],
           [ 8., 12.]])
    """

    n_folds: int = 4

    def _train(self, training: Rows, validation: Rows | None, seed: int) -> _Member:
        require_count("n_folds", self.n_folds, 2)
        Z, y = training
        centres = []
        out_of_fold = np.empty(len(y))
        folds = KFold(min(self.n_folds, len(y)), shuffle=True, random_state=seed)
        for inside, outside in folds.split(Z):
            booster = self._boost(Rows(Z[inside], y[inside]), Rows(Z[outside], y[outside]), seed)
            out_of_fold[outside] = predict_trees(booster, Z[outside])
            centres.append(booster)
        training = _errors_about(out_of_fold, training)
        if validation is not None:
            validation = _errors_about(_centre(centres, validation.Z), validation)
        return _Member(centres, self._boost_offsets(training, validation, seed))

    def _boost_offsets(self, training: Rows, validation: Rows | None, seed: int) -> _Offsets:
        settings = (self.coverage, self._training_r(), self._training_delta())
        start = np.quantile(training.y, equal_tails(self.coverage))
        smallest_width = max(0.05 * np.ptp(start), 1e-6)

        def gradient_and_curvature(moves: Array, _: lgb.Dataset) -> tuple[Array, Array]:
            bounds = start + moves
            # The curvature is about the density at a bound, which falls as the interval widens.
            curvature = 4 * (1 - self.coverage) / np.maximum(np.diff(bounds), smallest_width)
            return np.asarray(_gradient(bounds, training.y, *settings)), np.tile(curvature, 2)

        fewest_in_a_leaf = round(MISSES_IN_A_LEAF / (1 - self.coverage))
        params = tree_settings(
            len(training.y),
            objective=gradient_and_curvature,
            num_class=2,  # LightGBM's way to grow trees for two outputs.
            metric="None",
            learning_rate=self.learning_rate,
            num_leaves=max(2, self.num_leaves // 2),
            min_data_in_leaf=max(self.min_child_samples, fewest_in_a_leaf),
            feature_fraction=FEATURE_FRACTION,
            seed=seed,
        )
        if validation is None:
            # Nothing can stop the trees from overfitting, so grow few.
            return _Offsets(start, boost(params, training, self.max_trees // 10))

        def held_out_loss(moves: Array, _: lgb.Dataset) -> tuple[str, float, bool]:
            higher_is_better = False
            loss = _mean_balanced_loss(start + moves, validation.y, *settings)
            return "tube", float(loss), higher_is_better

        booster = boost(params, training, self.max_trees, validation, self.patience, held_out_loss)
        return _Offsets(start, booster)

    def _outputs(self, member: _Member, Z: Array) -> Array:
        centre = _centre(member.centres, Z)
        moves = predict_trees(member.offsets.booster, np.column_stack([Z, centre]))
        return centre[:, None] + member.offsets.start + moves


def _centre(boosters: list[lgb.Booster], Z: Array) -> Array:
    return np.mean([predict_trees(booster, Z) for booster in boosters], axis=0)


def _errors_about(centre: Array, rows: Rows) -> Rows:
    """What the offsets learn from: the centre is one more predictor, and its error the outcome."""
    return Rows(np.column_stack([rows.Z, centre]), rows.y - centre)


@jax.jit
@jax.grad
def _gradient(
    bounds: jax.Array, y: jax.Array, coverage: float, r: float, delta: float
) -> jax.Array:
    """The gradient of the summed Tube loss in each bound."""
    lower, upper = bounds.T
    return tube_loss(y, lower, upper, coverage, r, delta).sum()


@jax.jit
def _mean_balanced_loss(
    bounds: jax.Array, y: jax.Array, coverage: float, r: float, delta: float
) -> jax.Array:
    lower, upper = bounds.T
    return balanced_tube_loss(y, lower, upper, coverage, r, delta).mean()
