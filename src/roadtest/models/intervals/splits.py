"""Which rows train a model, and which are held out to stop, tune and calibrate it."""

from math import ceil
from typing import NamedTuple

import numpy as np

from roadtest._utils.types import Array

BLOCKS_IN_A_FOLD = 2  # More would suit sorted rows, and fewer would suit persistent ones.
# One held-out part is enough to calibrate on once it expects so many misses. At a target of 0.9
# that takes 500 rows, and the coverage then has a standard deviation of 0.013.
ENOUGH_MISSES = 50
# A correlation between neighbouring rows counts once it is neither slight nor due to chance.
SLIGHT_CORRELATION = 0.1
CHANCE_IN_STANDARD_ERRORS = 4


class Rows(NamedTuple):
    """Standardised predictors `Z`, and their outcomes `y`."""

    Z: Array
    y: Array


class Split(NamedTuple):
    """The positions of the rows for `training`, for `stopping` it, and for `calibration`."""

    training: Array
    stopping: Array
    calibration: Array


def hold_out_last(order: Array, n_held_out: int) -> Split:
    """Hold out the last `n_held_out` of the positions in `order`, both to stop and to calibrate."""
    training, held_out = np.split(order, [len(order) - n_held_out])
    return Split(training, stopping=held_out, calibration=held_out)


def blocked_folds(n_rows: int, n_folds: int, *, ordered: bool) -> list[Split]:
    """Cut `n_rows` rows into blocks of neighbours, and deal the blocks out to `n_folds` folds.

    Each fold has blocks from along the whole table, so a sorted table does no harm. A fold's rows
    both stop and calibrate its fit, unless they are `ordered`. Then a row resembles its neighbours,
    so only a block's middle half calibrates, far from any training row, and its two ends stop.
    """
    # Folds of one size share a compiled network. The few rows left over always train.
    fold_size = n_rows // n_folds
    dealt = np.linspace(0, n_rows - 1, fold_size * n_folds).round().astype(int)
    blocks_in_a_fold = min(BLOCKS_IN_A_FOLD, fold_size // 2)
    # In each round of the deal, every fold gets one block.
    stretches = np.array_split(dealt.reshape(fold_size, n_folds), blocks_in_a_fold)
    rounds = [np.split(stretch.ravel(), n_folds) for stretch in stretches]
    splits = []
    for blocks in zip(*rounds, strict=True):
        held_out = np.concatenate(blocks)
        training = np.delete(np.arange(n_rows), held_out)
        if ordered:
            middles = np.concatenate([_middle_half(block) for block in blocks])
            splits.append(Split(training, np.setdiff1d(held_out, middles), calibration=middles))
        else:
            splits.append(Split(training, stopping=held_out, calibration=held_out))
    return splits


def fewest_rows_for_folds(n_folds: int, n_calibration_rows: int) -> int:
    """The fewest rows with which `n_folds` blocked folds give `n_calibration_rows` in all."""
    return 2 * n_folds * ceil(n_calibration_rows / n_folds)


def _middle_half(block: Array) -> Array:
    first = (len(block) + 1) // 4
    return block[first : first + ceil(len(block) / 2)]


def is_enough_to_calibrate(n_rows: float, coverage: float) -> bool:
    """Whether `n_rows` rows pin down `coverage` so well that more folds would only cost time."""
    return round(n_rows * (1 - coverage)) >= ENOUGH_MISSES


def has_order(columns: Array) -> bool:
    """Whether any of the `columns` shows a trend, persistence or sorting."""
    # Without clipping, one wild value would hide the order of all the others.
    clipped = np.clip(columns, *np.quantile(columns, [0.01, 0.99], axis=0))
    threshold = max(SLIGHT_CORRELATION, CHANCE_IN_STANDARD_ERRORS / np.sqrt(len(columns)))
    return bool(np.any(np.abs(neighbour_correlations(clipped)) > threshold))


def neighbour_correlations(columns: Array) -> Array:
    """The correlation of each of the `columns` with itself a row before; 0 if it is constant."""
    deviations = columns - columns.mean(axis=0)
    with_neighbour = np.einsum("ij,ij->j", deviations[1:], deviations[:-1])
    with_itself = np.einsum("ij,ij->j", deviations, deviations)
    return with_neighbour / np.where(np.ptp(columns, axis=0) > 0, with_itself, np.inf)
