"""The tree channel: grow LightGBM trees one at a time on data binned once, and keep only some."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import lightgbm as lgb
import numpy as np

from roadtest._utils.types import Array
from roadtest.models.lightgbm import predict_trees, tree_inputs, tree_settings


def bin_once(Z: Array, min_rows: int, **chosen: Any) -> tuple[lgb.Dataset, dict[str, Any]]:
    # Rows out of the bag get a Hessian of zero, so a leaf's Hessian counts its rows in the bag.
    # Bundling a rare dummy with another column can put a training row in a leaf that prediction would not.
    params = tree_settings(
        len(Z),
        objective="none",
        enable_bundle=False,
        min_data_in_leaf=0,
        min_sum_hessian_in_leaf=min_rows - 0.5,
        **chosen,
    )
    return lgb.Dataset(tree_inputs(Z), np.zeros(len(Z)), params=params).construct(), params


class TreeGrower:
    """One Booster for all of a member's trees.

    A rejected tree is not rolled back, which would cost a pass over the rows: gradients come from
    the caller's residuals, so it does no harm, and `kept` leaves it out.
    """

    def __init__(self, binned: lgb.Dataset, params: dict[str, Any]) -> None:
        self.booster = lgb.Booster(params, binned)
        self.scores = np.zeros(binned.num_data())
        self.can_split = any(binned.feature_num_bin(j) for j in range(binned.num_feature()))
        self.grown = 0

    def grow(self, residual: Array, bag: Array) -> Array | None:
        """The shrunken values, for all rows, of a tree fitted on those in the `bag`. None if nothing splits."""
        gradients = np.multiply(residual, -bag, dtype=np.float32), bag
        if not self.can_split or self.booster.update(fobj=lambda *_: gradients):
            self.grown = (
                self.booster.num_trees()
            )  # LightGBM stores an empty first tree, but no later one.
            return None
        self.grown += 1
        before = self.scores
        self.booster.eval_train(self._read_scores)
        return self.scores - before

    def _read_scores(self, scores: Array, _: lgb.Dataset) -> list[Any]:
        self.scores = scores.copy()
        return []

    def kept(self, numbers: Sequence[int]) -> list[str]:
        """The trees with these numbers, each in LightGBM's text format."""
        blocks = self.booster.model_to_string().partition("end of trees")[0].split("\nTree=")[1:]
        return [blocks[number].partition("\n")[2] for number in numbers]


@dataclass(frozen=True)
class Nodes:
    """Trees by nodes. A child of -1 - k is leaf k."""

    feature: Array
    threshold: Array
    children: Array  # The last axis is left, right.
    leaf_value: Array


class KeptTrees:
    """The trees that were kept, of all members, as one Booster. Their sum is multiplied by `weight`."""

    def __init__(self, trees: list[str], n_features: int, weight: float) -> None:
        self.trees, self.weight = trees, weight
        header = (
            "tree\nversion=v4\nnum_class=1\nnum_tree_per_iteration=1\nlabel_index=0\n"
            f"max_feature_idx={n_features - 1}\nfeature_names={' '.join(f'x{j}' for j in range(n_features))}\n"
            f"feature_infos={' '.join(['none'] * n_features)}\n\n"
        )
        body = "".join(f"Tree={number}\n{tree}\n" for number, tree in enumerate(trees))
        self.booster = lgb.Booster(model_str=f"{header}{body}end of trees\n")

    def predict(self, Z: Array) -> Array:
        return self.weight * predict_trees(self.booster, Z)

    def leaves(self, Z: Array) -> Array:
        """Trees by rows."""
        if not self.trees:
            return np.empty((0, len(Z)), dtype=int)
        return np.asarray(
            self.booster.predict(tree_inputs(Z), pred_leaf=True, num_threads=1)
        ).T.copy()

    @cached_property
    def nodes(self) -> Nodes:
        parsed = [
            dict(line.split("=") for line in tree.strip().splitlines()) for tree in self.trees
        ]
        width = max((int(tree["num_leaves"]) for tree in parsed), default=1)

        def padded(key: str, dtype: type) -> Array:
            rows = [(tree[key].split() + ["-1"] * width)[:width] for tree in parsed]
            return np.array(rows, dtype=dtype).reshape(-1, width)

        children = np.stack([padded("left_child", int), padded("right_child", int)], axis=-1)
        values = self.weight * padded("leaf_value", float)
        return Nodes(padded("split_feature", int), padded("threshold", float), children, values)
