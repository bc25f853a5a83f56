"""Rows that are a time series: finding the target's own lags, and weighing the past."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from roadtest._utils.types import Array

LONGEST_LAG = 400  # In rows. It covers a year of days.
N_STRETCHES = 9
STRETCH_ROWS = 8
ROWS_PER_LAG = 10  # With fewer, the autoregression itself would overfit.
QUIETEST = 0.25  # As a share of the mean volatility, so that a flat spell cannot take all weight.


def find_own_lags(Z: Array, y: Array) -> list[int]:
    """Find the columns of `Z` that repeat earlier outcomes `y`, in any units, nearest lag first.

    A column must be an exact copy on most of several short stretches of rows. So a few gaps in the
    rows do not hide a lag, and another series is never taken for one, however closely it follows.
    """
    longest = min(LONGEST_LAG, len(y) // 2)
    if len(y) - longest < STRETCH_ROWS:
        return []
    lags = np.arange(1, longest + 1)
    outcome_stretches = sliding_window_view(y, STRETCH_ROWS)
    copies = np.zeros((len(lags), Z.shape[1]), dtype=int)
    for first in np.linspace(longest, len(y) - STRETCH_ROWS, N_STRETCHES, dtype=int):
        earlier = _directions(outcome_stretches[first - lags])
        columns = _directions(Z[first : first + STRETCH_ROWS].T)
        copies += earlier @ columns.T > 1 - 1e-9
    is_copy = copies > N_STRETCHES / 2
    first_copies = [int(row.argmax()) for row in is_copy if row.any()]
    return list(dict.fromkeys(first_copies))[: len(y) // ROWS_PER_LAG]


def _directions(stretches: Array) -> Array:
    """Each row centred and of unit length, so that a product of two is their correlation."""
    centred = stretches - stretches.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    return centred / np.where(lengths > 1e-12, lengths, np.inf)


def recency_weights(n_rows: int, half_life: float) -> Array:
    """Weights on `n_rows` rows, which halve with each `half_life` (a share of the rows) of age."""
    age = np.arange(n_rows)[::-1] / n_rows
    return 0.5 ** (age / half_life)


def volatility_weights(errors: Array, n_neighbours: int) -> Array:
    """One over the mean absolute error of each row's neighbours, `n_neighbours` on either side.

    A row's own error is left out: if large errors lost weight, a skewed series would be biased.
    """
    sizes = np.abs(errors)
    if sizes.mean() < 1e-9:
        return np.ones(len(errors))
    rows = np.arange(len(errors))
    first = np.maximum(rows - n_neighbours, 0)
    end = np.minimum(rows + n_neighbours + 1, len(errors))
    running_sum = np.concatenate([[0], sizes.cumsum()])
    volatility = (running_sum[end] - running_sum[first] - sizes) / (end - first - 1)
    return 1 / np.maximum(volatility / sizes.mean(), QUIETEST)
