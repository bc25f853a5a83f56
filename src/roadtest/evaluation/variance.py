"""Long-run variances of a series, or of a time-by-k array, in which NaN rows are gaps."""

import numpy as np

from roadtest._utils.types import Array


def _filled(scores: Array) -> tuple[Array, int]:
    scores = scores.reshape(len(scores), -1)
    return np.nan_to_num(scores), int((~np.isnan(scores).any(axis=1)).sum())


def kernel_variance(scores: Array, lags: int, *, bartlett: bool = True) -> Array:
    """Sum the autocovariances up to `lags`. The caller centres the scores, if they should be."""
    filled, n = _filled(scores)
    total = filled.T @ filled
    for lag in range(1, min(lags, len(filled) - 1) + 1):
        product = filled[lag:].T @ filled[:-lag]
        total += (1 - lag / (lags + 1) if bartlett else 1) * (product + product.T)
    return total / n


def cosine_projections(filled: Array, terms: int) -> Array:
    from scipy.fft import dct

    return dct(filled, axis=0)[1 : terms + 1] / np.sqrt(2)


def cosine_variance(scores: Array, terms: int) -> Array:
    """The equal-weighted cosine estimator (Lazarus, Lewis, Stock and Watson 2018), of centred scores."""
    filled, n = _filled(scores)
    projections = cosine_projections(filled, terms)
    return projections.T @ projections / (terms * n)


def persistence(series: Array) -> Array:
    """The lag-1 autocorrelation of each column, with its small-sample bias removed."""
    filled, n = _filled(series - np.nanmean(series, axis=0))
    energy = (filled**2).sum(axis=0)
    first = (filled[1:] * filled[:-1]).sum(axis=0) / np.where(energy > 0, energy, np.inf)
    return np.clip(first + (1 + 3 * first) / n, 0, 0.99)


def effective_dates(n: int, autocorrelation: float) -> float:
    """How many independent dates would tell as much about a mean as n dates of an AR(1)."""
    return n * (1 - autocorrelation) / (1 + autocorrelation)


def cosine_terms(n: int, autocorrelation: float = 0.0, least: int = 2) -> int:
    """0.4 n^(2/3) terms, or fewer where persistence narrows the flat part of the spectrum."""
    return max(least, int(min(0.4 * n ** (2 / 3), effective_dates(n, autocorrelation) / 3)))
