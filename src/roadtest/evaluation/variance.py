"""Long-run variances that respect gaps.

Time is the last axis, and NaN marks a gap. `scores` are k series by time, and give a k by k
matrix. Any axes before those hold separate problems, which are solved at once.
"""

import numpy as np

from roadtest._utils.types import Array, ArrayLike
from roadtest.evaluation.sample import centred


def count_dates(series: Array) -> Array:
    """Return the number of dates in each row of `series` that are not gaps."""
    return (~np.isnan(series)).sum(axis=-1)


def fill_gaps(series: Array) -> Array:
    """Return `series` with zeros in its gaps, where they add nothing to a sum."""
    return np.where(np.isnan(series), 0.0, series)


def kernel_variance(scores: Array, lags: int, *, bartlett: bool = True) -> Array:
    """Sum the autocovariances of `scores` up to `lags`, with `bartlett` weights or equal ones.

    The caller centres the scores, if they should be.
    """
    filled = fill_gaps(scores)
    total = filled @ filled.mT
    for lag in range(1, min(lags, filled.shape[-1] - 1) + 1):
        weight = 1 - lag / (lags + 1) if bartlett else 1
        product = filled[..., lag:] @ filled[..., :-lag].mT
        total += weight * (product + product.mT)
    return total / count_dates(scores)[..., :1, None]


def cosine_projections(filled: Array, terms: int) -> Array:
    """Project each row of `filled`, which has no gaps, on the first `terms` cosines."""
    from scipy.fft import dct

    return dct(filled, axis=-1)[..., 1 : terms + 1] / np.sqrt(2)


def cosine_variance(scores: Array, terms: ArrayLike) -> Array:
    """Return the equal-weighted cosine estimate (Lazarus, Lewis, Stock and Watson 2018).

    The `scores` must be centred. Each problem may have its own number of `terms`.
    """
    terms = np.asarray(terms)[..., None, None]
    projections = cosine_projections(fill_gaps(scores), int(terms.max()))
    used = np.where(np.arange(projections.shape[-1]) < terms, projections, 0.0)
    return used @ used.mT / (terms * count_dates(scores)[..., :1, None])


def persistence(series: Array) -> Array:
    """Return the first autocorrelation of each row of `series`, less its small-sample bias."""
    filled = fill_gaps(centred(series))
    squares = (filled**2).sum(axis=-1)
    products = (filled[..., 1:] * filled[..., :-1]).sum(axis=-1)
    measured = products / np.where(squares > 0, squares, np.inf)
    return np.clip(measured + (1 + 3 * measured) / count_dates(series), 0, 0.99)


def persistence_with_overlap(series: Array, steps: float) -> Array:
    """Return the persistence of `series`, or that which an overlap of `steps` implies if higher."""
    return np.maximum(persistence(series), (steps - 1) / (steps + 1))


def effective_dates(n: Array, autocorrelation: Array) -> Array:
    """Return how many independent dates are worth `n` dates with this `autocorrelation`."""
    return n * (1 - autocorrelation) / (1 + autocorrelation)


def cosine_terms(n: Array, autocorrelation: Array, fewest: int = 2) -> Array:
    """Return the number of cosines for `n` dates: 0.4 n^(2/3), and at least `fewest`.

    A high `autocorrelation` narrows the flat part of the spectrum, and so allows fewer.
    """
    terms = np.minimum(0.4 * n ** (2 / 3), effective_dates(n, autocorrelation) / 3)
    return np.maximum(fewest, terms.astype(int))
