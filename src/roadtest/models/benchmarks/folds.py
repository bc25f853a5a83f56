"""Cross-validation that respects time."""

from collections.abc import Callable

import numpy as np
from sklearn.model_selection import TimeSeriesSplit

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array


def forward_errors(forecast: Callable[[Array, Array], Array], y: Array, n_folds: int) -> Array:
    """Sum each candidate's squared errors over blocks of rows that follow its training rows.

    Parameters
    ----------
    forecast : callable
        Takes the numbers of the training rows and of the test rows, and returns forecasts of
        shape (n_test_rows, n_candidates).
    y : ndarray
        The outcomes, oldest first.
    n_folds : int
        The number of test blocks.
    """
    require_count("n_folds", n_folds, 2)
    if len(y) <= n_folds:
        raise ValueError(f"n_folds={n_folds} needs more than {len(y)} rows. Lower it.")
    errors = []
    for train, test in TimeSeriesSplit(n_folds).split(y):
        misses = forecast(train, test) - y[test, None]
        errors.append((misses**2).sum(axis=0))
    return np.sum(errors, axis=0)


def once_for_each_penalty(y: Array, penalties: Array) -> Array:
    """Repeat `y` as a column for each of the `penalties`, so that one ridge fit tries them all."""
    return np.tile(y[:, None], len(penalties))
