"""Permutation importance, by channel. Only the trees that use a predictor are run again for it."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from roadtest._utils.types import Array
from roadtest.models.boosting.trees import KeptTrees
from roadtest.models.lightgbm import tree_inputs

TERMS = ["linear", "tree", "cross", "total"]
CELLS_AT_ONCE = 2_000_000


def channel_importance(
    Z: Array,
    replacements: Iterable[Array],
    error: Array,
    *,
    groups: Array,
    slopes: Array,
    forest: KeptTrees,
    tree_unit: float,
) -> Array:
    """Find the rise in mean squared error when each group of columns is replaced.

    Parameters
    ----------
    Z : ndarray
        The standardised rows.
    replacements : iterable of ndarray
        For each repeat, the values that replace those of `Z`.
    error : ndarray
        The outcome less the forecast, for each row.
    groups : ndarray
        The group of each column, numbered from zero.
    slopes : ndarray
        The linear channel's slope on each column, in the outcome's units.
    forest : KeptTrees
        The tree channel.
    tree_unit : float
        What puts the tree channel in the outcome's units.

    Returns
    -------
    ndarray of shape (n_groups, 4)
        The `TERMS` of each group.
    """
    n_groups = int(groups.max()) + 1
    trees = _TreeChanges(forest, groups, tree_unit)
    group_slopes = _summing_matrix(slopes, groups, n_groups)
    leaf_values = np.take_along_axis(forest.nodes.leaf_value, forest.leaves(Z), axis=1)
    rows_at_once = max(1, CELLS_AT_ONCE // max(trees.is_replaced.size, len(groups)))

    sums = np.zeros((len(TERMS), n_groups))
    count = 0
    for replacement in replacements:
        for first in range(0, len(Z), rows_at_once):
            rows = slice(first, first + rows_at_once)
            linear = group_slopes @ (replacement[rows] - Z[rows]).T
            tree = trees.changes(Z[rows], replacement[rows], leaf_values[:, rows])
            terms = [
                linear * (linear - 2 * error[rows]),
                tree * (tree - 2 * error[rows]),
                2 * linear * tree,
                (error[rows] - linear - tree) ** 2 - error[rows] ** 2,
            ]
            sums += [term.sum(axis=1) for term in terms]
        count += len(Z)
    return sums.T / count


class _TreeChanges:
    """Runs each tree once for each group that it splits on. Such a tree and group are a pair."""

    def __init__(self, forest: KeptTrees, groups: Array, unit: float) -> None:
        self.nodes = forest.nodes
        n_groups = int(groups.max()) + 1
        node_group = np.where(self.nodes.column >= 0, groups[self.nodes.column], -1)
        tree, node = np.nonzero(node_group >= 0)
        pairs = np.unique(tree * n_groups + node_group[tree, node])
        self.pair_tree, pair_group = np.divmod(pairs, n_groups)
        self.is_replaced = node_group[self.pair_tree] == pair_group[:, None]
        self.sum_by_group = _summing_matrix(np.full(len(pairs), unit), pair_group, n_groups)

    def changes(self, Z: Array, replacement: Array, leaf_values: Array) -> Array:
        """Groups by rows: how the tree channel moves when the group takes the replacement."""
        goes_right = np.where(
            self.is_replaced[:, :, None], self._goes_right(replacement), self._goes_right(Z)
        )
        return self.sum_by_group @ (self._leaf_values(goes_right) - leaf_values[self.pair_tree])

    def _goes_right(self, Z: Array) -> Array:
        """Pairs by nodes by rows."""
        values = tree_inputs(Z).T[self.nodes.column]
        return (values > self.nodes.threshold[:, :, None])[self.pair_tree]

    def _leaf_values(self, goes_right: Array) -> Array:
        n_pairs, n_nodes, n_rows = goes_right.shape
        position = np.zeros((n_pairs, n_rows), dtype=np.int32)
        for node in range(n_nodes - 1):  # LightGBM numbers a child after its parent.
            left = self.nodes.left_child[self.pair_tree, node, None]
            right = self.nodes.right_child[self.pair_tree, node, None]
            child = np.where(goes_right[:, node], right, left)
            position = np.where(position == node, child, position)
        return self.nodes.leaf_value[self.pair_tree[:, None], -1 - position]


def _summing_matrix(factors: Array, groups: Array, n_groups: int) -> sparse.csr_array:
    """It multiplies each row by its factor, and sums the rows of each group."""
    positions = (groups, np.arange(len(groups)))
    return sparse.csr_array((factors, positions), shape=(n_groups, len(groups)))
