"""Tests of whether one forecast is more accurate than another at some times, if not on average."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import special

from roadtest._utils.checks import require_share
from roadtest._utils.types import Array, ArrayLike
from roadtest.evaluation.accuracy import Comparison, degenerate_note, degenerate_result
from roadtest.evaluation.caution import size_caution
from roadtest.evaluation.sample import centred, common_sample, largest, steps_to_outcome
from roadtest.evaluation.variance import (
    cosine_projections,
    cosine_terms,
    cosine_variance,
    count_dates,
    kernel_variance,
    persistence_with_overlap,
)

# The null law of the fluctuation test hardly changes beyond these sizes.
MOST_SIMULATED_DATES = 500
MOST_SIMULATED_TERMS = 100
SIMULATED_PATHS = 4000


@dataclass(frozen=True, kw_only=True, repr=False)
class GiacominiWhite(Comparison):
    """The result of `giacomini_white`, with the degrees of freedom `df` of its chi-squared law."""

    df: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Fluctuation(Comparison):
    """The result of `fluctuation_test`.

    Attributes
    ----------
    window : int
        The number of dates in a window.
    critical_value : float
        The statistic's critical value at 5%.
    peak : int
        The last date of the most lopsided window, counted among the dates that were kept.
    """

    window: int
    critical_value: float
    peak: int


def giacomini_white(
    loss_a: ArrayLike, loss_b: ArrayLike, horizon: int = 1, *, conditional: bool = True
) -> GiacominiWhite:
    """Test whether the last known difference in loss predicts the next one.

    The theory assumes that the forecasts come from a rolling window.

    Parameters
    ----------
    loss_a, loss_b : array-like of shape (dates,)
        The loss of each forecast on each date, in time order. NaN marks a missing date.
    horizon : int, default 1
        How many dates ahead the forecasts look, from 0 for a nowcast.
    conditional : bool, default True
        If false, test only that the mean difference is zero.

    Returns
    -------
    GiacominiWhite
        A small `pvalue` means that one could tell in advance which forecast would do better.

    References
    ----------
    Giacomini and White (2006). Tests of conditional predictive ability.
    """
    sample = common_sample({"loss_a": loss_a, "loss_b": loss_b}, horizon=horizon)
    steps = steps_to_outcome(horizon)
    difference = sample.values[0] - sample.values[1]
    df = 2 if conditional else 1
    note = str(degenerate_note(difference, largest(sample.values).max()))
    if note:
        statistic, pvalue = degenerate_result(note)
    else:
        statistic = _wald_statistic(_moments(difference, steps, conditional), steps)
        pvalue = float(special.chdtrc(df, statistic))
        note = size_caution(sample.n, too_dependent=steps > 1)
        if np.isnan(statistic):
            note = "undefined: too few distinct loss differences"
    return GiacominiWhite(
        statistic=statistic,
        pvalue=pvalue,
        mean_difference=float(np.nanmean(difference)),
        horizon=horizon,
        df=df,
        n=sample.n,
        dropped=sample.dropped,
        note=note,
    )


def _moments(difference: Array, steps: int, conditional: bool) -> Array:
    """Return the series whose means are zero under the null, as rows."""
    scaled = difference / np.nanstd(difference)
    if not conditional:
        return scaled[None]
    latest, last_known = scaled[steps:], scaled[:-steps]
    moments = np.array([latest, latest * last_known])
    moments[:, np.isnan(moments).any(axis=0)] = np.nan
    return moments


def _wald_statistic(moments: Array, steps: int) -> float:
    n = count_dates(moments[0])
    if n <= len(moments):
        return np.nan
    # Giacomini's own code centres the moments only where forecasts overlap.
    scores = moments if steps == 1 else centred(moments)
    covariance = kernel_variance(scores, lags=steps - 1)
    if np.linalg.matrix_rank(covariance) < len(moments):
        return np.nan
    mean = np.nanmean(moments, axis=1)
    return float(n * mean @ np.linalg.solve(covariance, mean))


def fluctuation_test(
    loss_a: ArrayLike, loss_b: ArrayLike, horizon: int = 1, *, window: float = 0.3, seed: int = 0
) -> Fluctuation:
    """Test whether two forecasts were equally accurate in every rolling window.

    The null law is simulated with the same variance estimator as the statistic has. The paper's
    table of critical values would treat that variance as known.

    Parameters
    ----------
    loss_a, loss_b : array-like of shape (dates,)
        The loss of each forecast on each date, in time order. NaN marks a missing date.
    horizon : int, default 1
        How many dates ahead the forecasts look, from 0 for a nowcast.
    window : float, default 0.3
        The share of the dates in a window, between 0 and 1.
    seed : int, default 0
        The seed of the simulation.

    Returns
    -------
    Fluctuation
        A small `pvalue` means that one forecast was better in the window that ends at `peak`.

    References
    ----------
    Giacomini and Rossi (2010). Forecast comparisons in unstable environments.
    """
    require_share("window", window)
    sample = common_sample({"loss_a": loss_a, "loss_b": loss_b}, horizon=horizon)
    difference = sample.values[0] - sample.values[1]
    memory = persistence_with_overlap(difference, steps_to_outcome(horizon))
    terms = int(cosine_terms(count_dates(difference), memory))
    width = _window_width(sample.n, window)
    sums = np.abs(_window_sums(difference[~np.isnan(difference)], width))
    null = _null_statistics(
        min(sample.n, MOST_SIMULATED_DATES), window, min(terms, MOST_SIMULATED_TERMS), seed
    )

    note = str(degenerate_note(difference, largest(sample.values).max()))
    if note:
        statistic, pvalue = degenerate_result(note)
    else:
        long_run = cosine_variance(centred(difference)[None], terms).item()
        statistic = float(sums.max() / np.sqrt(width * long_run))
        pvalue = float(np.mean(null >= statistic))
        note = size_caution(sample.n, too_dependent=bool(memory > 0.5))
    return Fluctuation(
        statistic=statistic,
        pvalue=pvalue,
        mean_difference=float(np.nanmean(difference)),
        horizon=horizon,
        window=width,
        critical_value=float(np.quantile(null, 0.95)),
        peak=int(sums.argmax()) + width - 1,
        n=sample.n,
        dropped=sample.dropped,
        note=note,
    )


def _window_width(n: int, window: float) -> int:
    return max(2, round(window * n))


def _window_sums(values: Array, width: int) -> Array:
    totals = np.insert(values.cumsum(axis=0), 0, 0, axis=0)
    return totals[width:] - totals[:-width]


@lru_cache(maxsize=256)
def _null_statistics(n: int, window: float, terms: int, seed: int) -> Array:
    noise = np.random.default_rng(seed).standard_normal((n, SIMULATED_PATHS))
    width = _window_width(n, window)
    variances = (cosine_projections(noise.T, terms) ** 2).mean(axis=1) / n
    return np.abs(_window_sums(noise, width)).max(axis=0) / np.sqrt(width * variances)
