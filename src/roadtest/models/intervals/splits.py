"""Which rows train a model, and which are held out to stop, tune and calibrate it."""

from typing import NamedTuple

import numpy as np

from roadtest._utils.types import Array

BLOCKS_IN_A_FOLD = 4
# One held-out part is enough to calibrate on once it expects so many misses. At a target of 0.9
# that takes 500 rows, and the coverage then has a standard deviation of 0.013.
ENOUGH_MISSES = 50
# With a higher correlation between neighbouring rows, their order means something.
LARGEST_CHANCE_CORRELATION = 0.1


class Rows(NamedTuple):
    """Standardised predictors `Z`, and their outcomes `y`."""

    Z: Array
    y: Array


class Split(NamedTuple):
    """The positions of the `training` rows, and of the `held_out` rows."""

    training: Array
    held_out: Array


def hold_out_last(order: Array, n_held_out: int) -> Split:
    """Hold out the last `n_held_out` of the positions in `order`."""
    n_training = len(order) - n_held_out
    return Split(training=order[:n_training], held_out=order[n_training:])


def blocked_folds(n_rows: int, n_folds: int) -> list[Split]:
    """Cut `n_rows` rows into blocks of neighbours, and deal the blocks out to `n_folds` folds.

    Neighbours stay together, so a model cannot flatter itself by recalling the day before a
    held-out row. Each fold has blocks from all along the table, so a sorted table is no harm.
    """
    fold_size = n_rows // n_folds
    block_sizes = [len(block) for block in np.array_split(np.arange(fold_size), BLOCKS_IN_A_FOLD)]
    fold_of_row = np.concatenate([np.repeat(np.arange(n_folds), size) for size in block_sizes])
    # Folds of one size share a compiled network. The few rows left over always train.
    dealt = np.linspace(0, n_rows - 1, len(fold_of_row)).round().astype(int)
    parts = [dealt[fold_of_row == fold] for fold in range(n_folds)]
    return [Split(training=np.delete(np.arange(n_rows), part), held_out=part) for part in parts]


def one_part_is_enough(columns: Array, *, held_out_share: float, coverage: float) -> bool:
    """Whether a table is so long, and so free of order, that more folds would only cost time.

    Parameters
    ----------
    columns : ndarray of shape (n_rows, n_columns)
        The values in which to look for a trend, persistence or sorting.
    held_out_share : float
        The share of the rows that the one part would hold.
    coverage : float
        The coverage to calibrate to.
    """
    expected_misses = len(columns) * held_out_share * (1 - coverage)
    if round(expected_misses) < ENOUGH_MISSES:
        return False
    # Without clipping, one wild value would hide the order of all the others.
    clipped = np.clip(columns, *np.quantile(columns, [0.01, 0.99], axis=0))
    deviations = clipped - clipped.mean(axis=0)
    varies = np.ptp(clipped, axis=0) > 0
    with_neighbour = np.einsum("ij,ij->j", deviations[1:], deviations[:-1])[varies]
    with_itself = np.einsum("ij,ij->j", deviations, deviations)[varies]
    return bool(np.all(np.abs(with_neighbour / with_itself) <= LARGEST_CHANCE_CORRELATION))
