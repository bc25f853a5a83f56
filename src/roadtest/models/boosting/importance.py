"""Permutation importance, split by channel. Only the trees that use a predictor are run again for it."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from roadtest._utils.types import Array
from roadtest.models.boosting.trees import KeptTrees, Nodes
from roadtest.models.lightgbm import tree_inputs

CHUNK_CELLS = 2_000_000


def channel_importance(
    Z: Array,
    swaps: Iterable[Array],
    error: Array,
    group: Array,
    slopes: Array,
    forest: KeptTrees,
    unit: float,
) -> Array:
    """Groups by (linear, tree, cross, total). Each of the `swaps` holds the values that replace Z's."""
    nodes, n_groups = forest.nodes, int(group.max()) + 1
    node_group = np.where(nodes.feature >= 0, group[nodes.feature], -1)
    used_tree, used_node = np.nonzero(node_group >= 0)
    tree, moved = np.divmod(
        np.unique(used_tree * n_groups + node_group[used_tree, used_node]), n_groups
    )
    sum_trees = sparse.csr_array(
        (np.full(len(tree), unit), (moved, np.arange(len(tree)))), (n_groups, len(tree))
    )
    sum_lines = sparse.csr_array(
        (unit * slopes, (group, np.arange(len(group)))), (n_groups, len(group))
    )
    swapped_node = (node_group[tree] == moved[:, None])[:, :, None]
    before = np.take_along_axis(nodes.leaf_value, forest.leaves(Z), axis=1)

    sums, count = np.zeros((4, n_groups)), 0
    chunk = max(1, CHUNK_CELLS // max(swapped_node.size, len(group)))
    for swap in swaps:
        for start in range(0, len(Z), chunk):
            rows = slice(start, start + chunk)
            own, other = (_goes_right(nodes, values[rows])[tree] for values in (Z, swap))
            after = _leaf_values(nodes, tree, np.where(swapped_node, other, own))
            d_tree, d_line = (
                sum_trees @ (after - before[tree, rows]),
                sum_lines @ (swap[rows] - Z[rows]).T,
            )
            e = error[rows]
            terms = d_line * (d_line - 2 * e), d_tree * (d_tree - 2 * e), 2 * d_line * d_tree
            sums += [term.sum(axis=1) for term in (*terms, (e - d_line - d_tree) ** 2 - e**2)]
        count += len(Z)
    return sums.T / count


def _goes_right(nodes: Nodes, Z: Array) -> Array:
    """Trees by nodes by rows."""
    return tree_inputs(Z).T[nodes.feature] > nodes.threshold[:, :, None]


def _leaf_values(nodes: Nodes, tree: Array, goes_right: Array) -> Array:
    position = np.zeros(goes_right.shape[::2], dtype=np.int32)
    for node in range(goes_right.shape[1] - 1):  # LightGBM numbers a child after its parent.
        left, right = nodes.children[tree, node].astype(np.int32).T[:, :, None]
        position = np.where(position == node, np.where(goes_right[:, node], right, left), position)
    return nodes.leaf_value[tree[:, None], -1 - position]
