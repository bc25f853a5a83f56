"""Tests of one forecast against another."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from roadtest._utils.checks import require_choice, require_count, require_share
from roadtest._utils.types import Array
from roadtest.evaluation.caution import size_caution
from roadtest.evaluation.result import Result, notes
from roadtest.evaluation.sample import common_sample, negligible
from roadtest.evaluation.variance import (
    cosine_projections,
    cosine_terms,
    cosine_variance,
    kernel_variance,
    persistence,
)

IDENTICAL = "identical losses"
CONSTANT = "undefined: the loss difference does not vary"


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(Result):
    statistic: float
    pvalue: float
    mean_difference: float
    horizon: int


@dataclass(frozen=True, kw_only=True, repr=False)
class DieboldMariano(Comparison):
    alternative: str
    variance: str
    lags: int | None
    df: int
    identical: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class ClarkWest(Comparison):
    lags: int


@dataclass(frozen=True, kw_only=True, repr=False)
class GiacominiWhite(Comparison):
    df: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Fluctuation(Comparison):
    window: int
    critical_value: float  # At 5%.
    peak: int  # The last date of the most lopsided window, counted among the dates kept.


def _memory(difference: Array, horizon: int) -> float:
    """The measured autocorrelation, or that of forecasts which overlap if it is higher."""
    return max(persistence(difference).item(), (horizon - 1) / (horizon + 1))


def _degenerate(difference: Array, values: Array) -> tuple[float, float, str] | None:
    """The statistic, p-value and note of a difference that gives a test nothing to work on."""
    if negligible(difference, values):
        return 0.0, 1.0, IDENTICAL
    if negligible(difference - np.nanmean(difference), values):
        return np.nan, np.nan, CONSTANT
    return None


def diebold_mariano(
    loss_a: ArrayLike,
    loss_b: ArrayLike,
    horizon: int = 1,
    variance: Literal["cosine", "acf", "bartlett"] = "cosine",
    *,
    lags: int | None = None,
    alternative: Literal["two-sided", "less", "greater"] = "two-sided",
) -> DieboldMariano:
    """Test equal expected loss (Diebold and Mariano 1995). A negative statistic favours `loss_a`.

    "acf" and "bartlett" are those of R's `dm.test`, with `horizon - 1` lags unless `lags` is
    given. "cosine" also allows for dependence past the horizon, and holds its size best.
    """
    require_choice("variance", variance, ["cosine", "acf", "bartlett"])
    require_choice("alternative", alternative, ["two-sided", "less", "greater"])
    losses, n, dropped = common_sample(loss_a=loss_a, loss_b=loss_b, horizon=horizon)
    difference = losses[0] - losses[1]
    mean = float(np.nanmean(difference))
    centred = difference - mean
    memory = _memory(difference, horizon)
    note = size_caution(n, too_dependent=memory > (0.9 if variance == "cosine" else 0.15))
    if variance == "cosine":
        if lags is not None:
            raise ValueError('lags applies to variance="acf" or "bartlett", not to "cosine".')
        df = cosine_terms(n, memory)
        spread = cosine_variance(centred, df).item()
    else:
        lags = horizon - 1 if lags is None else lags
        require_count("lags", lags, 0, n - 1)
        df = n - 1
        spread = kernel_variance(centred, lags, bartlett=variance == "bartlett").item()
        if spread <= 0:
            variance, spread = "bartlett", kernel_variance(centred, lags).item()
            note = notes("negative long-run variance, so Bartlett weights were used", note)
        spread /= (
            n + 1 - 2 * horizon + horizon * (horizon - 1) / n
        ) / n  # Harvey, Leybourne, Newbold.
    if degenerate := _degenerate(difference, losses):
        statistic, pvalue, note = degenerate
    else:
        statistic = float(mean / np.sqrt(spread / n))
        below, above = special.stdtr(df, [statistic, -statistic])
        pvalue = float(
            {"less": below, "greater": above, "two-sided": 2 * min(below, above)}[alternative]
        )
    return DieboldMariano(
        statistic=statistic,
        pvalue=pvalue,
        mean_difference=mean,
        horizon=horizon,
        alternative=alternative,
        variance=variance,
        lags=lags,
        df=df,
        identical=note == IDENTICAL,
        n=n,
        dropped=dropped,
        note=note,
    )


def clark_west(
    actual: ArrayLike,
    small: ArrayLike,
    large: ArrayLike,
    horizon: int = 1,
    *,
    lags: int | None = None,
) -> ClarkWest:
    """Test whether the `large` model improves on the `small` one that it nests (Clark and West 2007)."""
    (y, nested, nesting), n, dropped = common_sample(
        actual=actual, small=small, large=large, horizon=horizon
    )
    lags = 2 * (horizon - 1) if lags is None else lags
    require_count("lags", lags, 0)
    adjusted = 2 * (y - nested) * (nesting - nested)
    mean = float(np.nanmean(adjusted))
    if degenerate := _degenerate(adjusted, (y - nested) ** 2):
        statistic, pvalue, note = degenerate
    else:
        statistic = float(mean / np.sqrt(kernel_variance(adjusted - mean, lags).item() / n))
        pvalue, note = (
            float(special.ndtr(-statistic)),
            size_caution(n, too_dependent=n < 20 * horizon),
        )
    return ClarkWest(
        statistic=statistic,
        pvalue=pvalue,
        mean_difference=mean,
        horizon=horizon,
        lags=lags,
        n=n,
        dropped=dropped,
        note=note,
    )


def giacomini_white(
    loss_a: ArrayLike, loss_b: ArrayLike, horizon: int = 1, *, conditional: bool = True
) -> GiacominiWhite:
    """Test whether the last known loss difference predicts the next (Giacomini and White 2006).

    Its theory assumes that the forecasts come from a rolling window.
    """
    losses, n, dropped = common_sample(loss_a=loss_a, loss_b=loss_b, horizon=horizon)
    difference = losses[0] - losses[1]
    df = 2 if conditional else 1
    if degenerate := _degenerate(difference, losses):
        statistic, pvalue, note = degenerate
    else:
        scaled = difference / np.nanstd(difference)
        moments = scaled[:, None]
        if conditional:
            moments = (
                scaled[horizon:, None] * np.column_stack([np.ones(len(scaled)), scaled])[:-horizon]
            )
            moments[np.isnan(moments).any(axis=1)] = np.nan
        statistic, pvalue, note = np.nan, np.nan, "undefined: too few distinct loss differences"
        if (rows := int((~np.isnan(moments[:, 0])).sum())) > df:
            mean = np.nanmean(moments, axis=0)
            covariance = kernel_variance(moments if horizon == 1 else moments - mean, horizon - 1)
            if np.linalg.matrix_rank(covariance) == df:
                statistic = float(rows * mean @ np.linalg.solve(covariance, mean))
                pvalue, note = (
                    float(special.chdtrc(df, statistic)),
                    size_caution(n, too_dependent=horizon > 1),
                )
    return GiacominiWhite(
        statistic=statistic,
        pvalue=pvalue,
        mean_difference=float(np.nanmean(difference)),
        horizon=horizon,
        df=df,
        n=n,
        dropped=dropped,
        note=note,
    )


def fluctuation_test(
    loss_a: ArrayLike, loss_b: ArrayLike, horizon: int = 1, *, window: float = 0.3, seed: int = 0
) -> Fluctuation:
    """Test equal accuracy in every rolling window (Giacomini and Rossi 2010).

    `window` is a share of the dates. The null law is simulated with the same variance
    estimator, which the paper's table of limits would treat as known.
    """
    require_share("window", window)
    losses, n, dropped = common_sample(loss_a=loss_a, loss_b=loss_b, horizon=horizon)
    difference = losses[0] - losses[1]
    mean = float(np.nanmean(difference))
    memory = _memory(difference, horizon)
    terms, width = cosine_terms(n, memory), max(2, round(window * n))
    null = _null_fluctuations(min(n, 500), window, min(terms, 100), seed)
    path = np.abs(_window_sums(difference[~np.isnan(difference)], width))
    if degenerate := _degenerate(difference, losses):
        statistic, pvalue, note = degenerate
    else:
        statistic = float(
            path.max() / np.sqrt(width * cosine_variance(difference - mean, terms).item())
        )
        pvalue, note = (
            float(np.mean(null >= statistic)),
            size_caution(n, too_dependent=memory > 0.5),
        )
    return Fluctuation(
        statistic=statistic,
        pvalue=pvalue,
        mean_difference=mean,
        horizon=horizon,
        window=width,
        critical_value=float(np.quantile(null, 0.95)),
        peak=int(path.argmax()) + width - 1,
        n=n,
        dropped=dropped,
        note=note,
    )


def _window_sums(values: Array, width: int) -> Array:
    totals = np.insert(values.cumsum(axis=0), 0, 0, axis=0)
    return totals[width:] - totals[:-width]


@lru_cache(maxsize=256)
def _null_fluctuations(n: int, window: float, terms: int, seed: int) -> Array:
    noise = np.random.default_rng(seed).standard_normal((n, 4000))
    width = max(2, round(window * n))
    variances = (cosine_projections(noise, terms) ** 2).mean(axis=0) / n
    return np.abs(_window_sums(noise, width)).max(axis=0) / np.sqrt(width * variances)
