"""The tree channel: grow LightGBM trees one at a time on rows binned once, and keep only some."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import lightgbm as lgb
import numpy as np

from roadtest._utils.types import Array
from roadtest.models.lightgbm import predict_trees, tree_inputs, tree_settings


class BinnedRows:
    """The standardised training rows `Z` in LightGBM's bins, for all members to share.

    A leaf holds at least `min_leaf_weight`. The `chosen` settings go to LightGBM.
    """

    def __init__(self, Z: Array, min_leaf_weight: int, **chosen: Any) -> None:
        self.params = tree_settings(
            len(Z),
            objective="none",
            # Bundling a rare dummy with another column can put a training row in a leaf that
            # prediction would not.
            enable_bundle=False,
            # A row's Hessian is its weight in the bag, so a leaf's Hessian counts its rows there.
            min_data_in_leaf=0,
            min_sum_hessian_in_leaf=min_leaf_weight - 0.5,
            **chosen,
        )
        self.dataset = lgb.Dataset(tree_inputs(Z), np.zeros(len(Z)), params=self.params).construct()
        self.can_split = any(self.dataset.feature_num_bin(column) for column in range(Z.shape[1]))


class TreeGrower:
    """Grows all of one member's trees on the `binned` rows. The `seed` draws their predictors.

    A rejected tree is not rolled back, which would cost a pass over the rows. Gradients come from
    the caller's residuals, so it does no harm, and `kept_trees` leaves it out.
    """

    def __init__(self, binned: BinnedRows, seed: int) -> None:
        self.booster = lgb.Booster(binned.params | {"feature_fraction_seed": seed}, binned.dataset)
        self.can_split = binned.can_split
        self.scores = np.zeros(binned.dataset.num_data())
        self.n_grown = 0
        self.kept: list[int] = []

    def grow(self, residual: Array, bag: Array) -> Array | None:
        """Fit a tree to the `residual` in the `bag`, a single-precision weight for each row.

        Return its values for all rows, already multiplied by its rate, or None if nothing splits.
        """
        if not self.can_split:
            return None
        gradient = np.multiply(residual, -bag, dtype=np.float32)
        found_no_split = self.booster.update(fobj=lambda *_: (gradient, bag))
        if found_no_split:
            # LightGBM stores an empty first tree, but no later one.
            self.n_grown = self.booster.num_trees()
            return None
        self.n_grown += 1
        before = self.scores
        self.booster.eval_train(self._read_scores)
        return self.scores - before

    def _read_scores(self, scores: Array, _: lgb.Dataset) -> list[Any]:
        """A metric is LightGBM's only public view of its running sum of trees."""
        self.scores = scores.copy()
        return []

    def keep_last(self) -> None:
        """Keep the tree that was just grown."""
        self.kept.append(self.n_grown - 1)

    def kept_trees(self) -> list[str]:
        """The trees that were kept, each in LightGBM's text format."""
        all_trees, _, _ = self.booster.model_to_string().partition("end of trees")
        numbered_trees = all_trees.split("\nTree=")[1:]
        return [numbered_trees[number].partition("\n")[2] for number in self.kept]


@dataclass(frozen=True)
class Nodes:
    """Arrays of trees by nodes, padded with -1. A child numbered -1 - k is leaf k."""

    column: Array
    threshold: Array
    left_child: Array
    right_child: Array
    leaf_value: Array


class KeptTrees:
    """The `trees` of all members, on `n_columns` predictors. Their sum is scaled by `weight`."""

    def __init__(self, trees: list[str], n_columns: int, weight: float) -> None:
        self.trees = trees
        self.weight = weight
        lines = [
            "tree",
            "version=v4",
            "num_class=1",
            "num_tree_per_iteration=1",
            "label_index=0",
            f"max_feature_idx={n_columns - 1}",
            "feature_names=" + " ".join(f"x{column}" for column in range(n_columns)),
            "feature_infos=" + " ".join(["none"] * n_columns),
            "",
            *(f"Tree={number}\n{tree}" for number, tree in enumerate(trees)),
            "end of trees\n",
        ]
        self.booster = lgb.Booster(model_str="\n".join(lines))

    def predict(self, Z: Array) -> Array:
        """The tree channel for each row of `Z`, in standard units."""
        return self.weight * predict_trees(self.booster, Z)

    def leaves(self, Z: Array) -> Array:
        """The leaf that each row of `Z` falls in, as an array of trees by rows."""
        if not self.trees:
            return np.empty((0, len(Z)), dtype=int)
        leaves = self.booster.predict(tree_inputs(Z), pred_leaf=True, num_threads=1)
        return np.asarray(leaves).T.copy()

    @cached_property
    def nodes(self) -> Nodes:
        """The splits and leaves of all trees."""
        parsed = [_fields(tree) for tree in self.trees]
        width = max((int(tree["num_leaves"]) for tree in parsed), default=1)

        def stacked(field: str, dtype: type) -> Array:
            rows = [(tree[field].split() + ["-1"] * width)[:width] for tree in parsed]
            return np.array(rows, dtype=dtype).reshape(-1, width)

        return Nodes(
            column=stacked("split_feature", int),
            threshold=stacked("threshold", float),
            left_child=stacked("left_child", np.int32),
            right_child=stacked("right_child", np.int32),
            leaf_value=self.weight * stacked("leaf_value", float),
        )


def _fields(tree: str) -> dict[str, str]:
    return dict(line.split("=") for line in tree.strip().splitlines())
