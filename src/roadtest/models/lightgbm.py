"""Plain LightGBM, and the settings and inputs that make every use of it repeatable."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import lightgbm as lgb
import numpy as np
from sklearn.model_selection import KFold

from roadtest._utils.checks import require_choice, require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.base import PointModel, draw_seeds, estimator

# In standard deviations. Of a million rows, none can lie so far below the mean.
ABOVE_ZERO = 1024
# Past so many rows, LightGBM builds its histograms faster by row than by column.
MANY_ROWS = 5000
# The settings that a candidate may change.
TUNABLE = (
    "learning_rate",
    "num_leaves",
    "max_depth",
    "min_child_samples",
    "subsample",
    "feature_fraction",
)


def tree_settings(n_rows: int, **chosen: Any) -> dict[str, Any]:
    """LightGBM's parameters for a repeatable fit on `n_rows` rows, with the `chosen` ones added."""
    layout = "force_row_wise" if n_rows > MANY_ROWS else "force_col_wise"
    return {
        "num_threads": 1,  # Sums, and so results, change with the number of threads.
        "deterministic": True,
        layout: True,
        "max_bin": int(np.clip(n_rows // 8, 31, 255)),
        "feature_pre_filter": False,
        "verbosity": -1,
        **chosen,
    }


def tree_inputs(Z: Array) -> Array:
    """The standardised predictors `Z`, as trees should see them."""
    # A change of units alters the last digits, and they could move a split.
    rounded = Z.astype(np.float32)
    rounded[np.abs(rounded) < 1e-9] = 0
    # Unless zero is in a column's first bin, LightGBM rebuilds that bin at every node, which takes
    # a fifth of the time of a wide fit.
    return np.add(rounded, ABOVE_ZERO, dtype=float)


def boost(
    params: dict[str, Any],
    rows: tuple[Array, Array],
    n_trees: int,
    validation: tuple[Array, Array] | None = None,
    patience: int = 0,
    judge: Callable[..., Any] | None = None,
) -> lgb.Booster:
    """Fit LightGBM, stopping early if there are validation rows.

    Parameters
    ----------
    params : dict
        From `tree_settings`.
    rows : pair of ndarray
        The standardised predictors, and the outcomes.
    n_trees : int
        The most trees to grow.
    validation : pair of ndarray, optional
        Held-out predictors and outcomes.
    patience : int
        Stop after so many trees without a new low in the validation loss.
    judge : callable, optional
        A validation loss of one's own, in the form of LightGBM's `feval`.
    """
    Z, y = rows
    binned = lgb.Dataset(tree_inputs(Z), y, params=params)
    if validation is None:
        return lgb.train(params, binned, num_boost_round=n_trees)
    Z_held_out, y_held_out = validation
    return lgb.train(
        params,
        binned,
        num_boost_round=n_trees,
        valid_sets=[binned.create_valid(tree_inputs(Z_held_out), y_held_out)],
        feval=judge,
        callbacks=[lgb.early_stopping(patience, verbose=False)],
    )


def predict_trees(booster: lgb.Booster, Z: Array) -> Array:
    """The sum of a `booster`'s trees, for each row of the standardised predictors `Z`."""
    return np.asarray(booster.predict(tree_inputs(Z), num_threads=1))


@dataclass(frozen=True)
class _Fold:
    training: lgb.Dataset
    held_out: lgb.Dataset


@dataclass(frozen=True)
class _Trial:
    """A candidate, with its best number of trees and their validation error."""

    candidate: Mapping[str, float]
    n_trees: int
    error: float


@estimator
class LightGBM(PointModel):
    """Gradient-boosted trees, with their number chosen on held-out rows.

    By default the last rows are held out, so give the rows in time order. With `n_folds`, each
    block of consecutive rows is held out in turn, which is steadier on a short sample. The model
    is then fitted again on all rows.

    Parameters
    ----------
    max_trees : int, default 1000
        The most trees to try.
    learning_rate : float, default 0.05
        The share of each tree that is added, in (0, 1].
    num_leaves : int, default 31
        The most leaves in a tree, at least 2.
    max_depth : int, optional
        The most splits between a tree's root and a leaf. By default there is no limit.
    min_child_samples : int, default 20
        The fewest rows in a leaf.
    subsample : float, default 1.0
        The share of the rows that each tree sees, in (0, 1].
    feature_fraction : float, default 1.0
        The share of the predictors that each tree sees, in (0, 1].
    candidates : sequence of dict, optional
        Settings to try, such as ``[{"max_depth": 2}, {"max_depth": 4}]``. Each may change any of
        the six parameters above, from `learning_rate` on. The lowest held-out error wins.
    n_folds : int, optional
        The number of blocks to cross-validate on, at least 2.
    validation_fraction : float, default 0.2
        Without `n_folds`, the share of the rows that is held out, in (0, 1).
    patience : int, default 50
        Stop after so many trees without a new low in the held-out error.
    random_state : int or None, default 0
        The seed of the draws of rows and predictors.

    Attributes
    ----------
    chosen_ : dict
        The candidate that won. It is empty without `candidates`.
    n_trees_ : int
        The number of trees that was chosen.
    booster_ : lightgbm.Booster
        The fit on all rows, in standard units.

    References
    ----------
    Ke and others (2017), "LightGBM: a highly efficient gradient boosting decision tree", NeurIPS.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> X = np.random.default_rng(0).normal(size=(300, 2))
    >>> y = np.sign(X[:, 0]) * np.sign(X[:, 1] + 0.5)
    >>> depths = [{"max_depth": 1}, {"max_depth": 3}]
    >>> rt.LightGBM(max_trees=50, n_folds=3, candidates=depths).fit(X, y).chosen_
    {'max_depth': 3}
    """

    max_trees: int = 1000
    learning_rate: float = 0.05
    num_leaves: int = 31
    max_depth: int | None = None
    min_child_samples: int = 20
    subsample: float = 1.0
    feature_fraction: float = 1.0
    candidates: Sequence[Mapping[str, int | float]] | None = None
    n_folds: int | None = None
    validation_fraction: float = 0.2
    patience: int = 50
    random_state: int | None = 0

    def _fit(self, Z: Array, y: Array) -> None:
        require_count("max_trees", self.max_trees)
        require_count("patience", self.patience)
        (seed,) = draw_seeds(self.random_state, 1)
        binning = tree_settings(len(y))
        binned = lgb.Dataset(tree_inputs(Z), y, params=binning)
        if self.n_folds is None:
            folds = [self._last_rows(Z, y, binning)]
        else:
            folds = self._blocks(binned, len(y), self.n_folds)
        trials = [
            self._try(candidate, self._params(candidate, len(y), seed), folds)
            for candidate in self.candidates or [{}]
        ]
        best = min(trials, key=lambda trial: trial.error)
        self.chosen_ = dict(best.candidate)
        self.n_trees_ = best.n_trees
        params = self._params(best.candidate, len(y), seed)
        self.booster_ = lgb.train(params, binned, num_boost_round=best.n_trees)

    def _params(self, candidate: Mapping[str, float], n_rows: int, seed: int) -> dict[str, Any]:
        for name in candidate:
            require_choice("setting of a candidate", name, TUNABLE)
        settings = {name: candidate.get(name, getattr(self, name)) for name in TUNABLE}
        for name in ["learning_rate", "subsample", "feature_fraction"]:
            require_share(name, settings[name], whole=True)
        require_count("num_leaves", settings["num_leaves"], 2)
        require_count("min_child_samples", settings["min_child_samples"], 0)
        if settings["max_depth"] is not None:
            require_count("max_depth", settings["max_depth"])
        return tree_settings(
            n_rows, **settings, bagging_freq=1, bagging_seed=seed, feature_fraction_seed=seed
        )

    def _last_rows(self, Z: Array, y: Array, binning: dict[str, Any]) -> _Fold:
        require_share("validation_fraction", self.validation_fraction)
        cut = max(1, int(len(y) * (1 - self.validation_fraction)))
        training = lgb.Dataset(tree_inputs(Z[:cut]), y[:cut], params=binning)
        held_out = training.create_valid(tree_inputs(Z[cut:]), y[cut:], params=binning)
        return _Fold(training, held_out)

    def _blocks(self, binned: lgb.Dataset, n_rows: int, n_folds: int) -> list[_Fold]:
        """The folds share one binning, which knows nothing of the outcomes."""
        require_count("n_folds", n_folds, 2, n_rows)
        return [
            _Fold(binned.subset(training.tolist()), binned.subset(held_out.tolist()))
            for training, held_out in KFold(n_folds).split(np.arange(n_rows))
        ]

    def _try(
        self, candidate: Mapping[str, float], params: dict[str, Any], folds: list[_Fold]
    ) -> _Trial:
        """Grow trees on all folds in step, until their mean held-out error stops falling."""
        boosters = [
            lgb.Booster(params | {"metric": "l2"}, fold.training).add_valid(fold.held_out, "held")
            for fold in folds
        ]
        best = _Trial(candidate, n_trees=1, error=np.inf)
        for n_trees in range(1, self.max_trees + 1):
            error = sum(_add_tree(booster) for booster in boosters) / len(boosters)
            if error < best.error:
                best = _Trial(candidate, n_trees, error)
            elif n_trees - best.n_trees >= self.patience:
                break
        return best

    def _predict(self, Z: Array) -> Array:
        return predict_trees(self.booster_, Z)


def _add_tree(booster: lgb.Booster) -> float:
    """Grow one more tree, and return the mean squared error on the held-out rows."""
    booster.update()
    _, _, error, *_ = booster.eval_valid()[0]
    return error
