"""A forecast as a weighted sum of past outcomes (AXIL weights).

Each learner is linear in the residuals that it was fitted to. Running the steps backwards finds
the weights at a cost of new rows times training rows a step. Forwards, it would be training rows
squared.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg.blas import dgemm

from roadtest._utils.types import Array
from roadtest.models.boosting.lines import Line
from roadtest.models.boosting.member import ReplayedStep
from roadtest.models.boosting.trees import KeptTrees

HEAVIEST_SHARE = 0.05  # Of the training rows, in `concentration`.


@dataclass(frozen=True)
class HistoryWeights:
    """The weight of each training outcome in each forecast, by channel.

    Each part has a row for each forecast and a column for each training row. It is a DataFrame if
    the new rows were one, and otherwise an array.

    Attributes
    ----------
    base, linear, tree : DataFrame or ndarray
        Multiplying the training outcomes by a part gives that channel of the forecasts.
    """

    base: Any
    linear: Any
    tree: Any

    @property
    def total(self) -> Any:
        """The sum of the parts. Multiplying the training outcomes by it gives the forecasts."""
        return self.base + self.linear + self.tree

    def summary(self) -> pd.DataFrame:
        """Describe each forecast's weights in three numbers.

        Returns
        -------
        DataFrame
            `concentration` is the share of absolute weight on the heaviest 5% of training rows,
            `short_position` is the sum of the negative weights, and `turnover` is the sum of
            absolute changes since the previous forecast.
        """
        total = pd.DataFrame(self.total)
        sizes = np.sort(total.abs().to_numpy(), axis=1)
        n_heaviest = max(1, round(HEAVIEST_SHARE * sizes.shape[1]))
        return pd.DataFrame(
            {
                "concentration": sizes[:, -n_heaviest:].sum(axis=1) / sizes.sum(axis=1),
                "short_position": total.clip(upper=0).sum(axis=1),
                "turnover": total.diff().abs().sum(axis=1, min_count=1),
            }
        )


def residual_weights(
    members: list[list[ReplayedStep]], training: Array, new: Array, forest: KeptTrees, l2: float
) -> Array:
    """Find the weight of each first residual in each channel of each forecast.

    Parameters
    ----------
    members : list of list of ReplayedStep
        Each member's steps.
    training, new : ndarray
        The standardised training rows, and those to forecast.
    forest : KeptTrees
        The members' trees, in order.
    l2 : float
        The penalty on the trees' leaf values.

    Returns
    -------
    ndarray of shape (2, n_new_rows, n_training_rows)
        For the linear channel and then the tree channel, averaged over the members.
    """
    rows = np.vstack([training, new])
    leaves_backwards = iter(forest.leaves(rows)[::-1])
    total = np.zeros((2 * len(new), len(training)))
    for steps in reversed(members):
        # The effect of each residual on each forecast: the linear channel's rows, then the trees'.
        effect = np.zeros(total.shape, order="F")
        for replayed in reversed(steps):
            if isinstance(replayed.step, Line):
                _undo_line(effect, replayed, replayed.step.column, rows)
            else:
                _undo_trees(effect, replayed, replayed.step.n_trees, leaves_backwards, l2)
        total += effect
    return total.reshape(2, len(new), len(training)) / len(members)


def _undo_line(effect: Array, replayed: ReplayedStep, column: int | None, rows: Array) -> None:
    """Update `effect`, in place, from the residuals after a line to those before it."""
    bag = replayed.bag
    n_training = len(bag)
    n_new = len(rows) - n_training
    # A constant and the predictor, orthogonal over the bag.
    basis = np.ones((len(rows), 1))
    if column is not None:
        centre = rows[:n_training, column] @ bag / bag.sum()
        basis = np.column_stack([basis, rows[:, column] - centre])
    # A coefficient moves the forecast through the residuals of later steps, and directly.
    by_coefficient = -effect @ basis[:n_training]
    by_coefficient[:n_new] += basis[n_training:]
    scale = replayed.rate / (bag @ basis[:n_training] ** 2)
    _add_product(effect, by_coefficient * scale, basis[:n_training] * bag[:, None])


def _undo_trees(
    effect: Array, replayed: ReplayedStep, n_trees: int, leaves: Iterator[Array], l2: float
) -> None:
    """Update `effect`, in place, from the residuals after a block of trees to those before it."""
    bag = replayed.bag
    n_training = len(bag)
    n_new = len(effect) // 2
    # Within a block, later trees fit what earlier ones left, which is a second path of effects.
    is_block = n_trees > 1
    within_block = np.zeros_like(effect) if is_block else effect
    for _ in range(n_trees):
        leaf = next(leaves)
        basis = np.eye(leaf.max() + 1)[leaf]
        by_leaf_value = -replayed.block_share * (effect @ basis[:n_training])
        if is_block:
            by_leaf_value -= within_block @ basis[:n_training]
        by_leaf_value[n_new:] += replayed.block_share * basis[n_training:]
        scale = replayed.rate / (bag @ basis[:n_training] + l2)
        _add_product(within_block, by_leaf_value * scale, basis[:n_training] * bag[:, None])
    if is_block:
        effect += within_block


def _add_product(total: Array, left: Array, right: Array) -> None:
    """`total += left @ right.T`, without a temporary array. `total` is in Fortran order."""
    dgemm(alpha=1.0, a=left, b=right.T, beta=1.0, c=total, overwrite_c=True)
