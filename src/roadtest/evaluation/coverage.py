"""Are intervals or quantiles missed as often, and as independently, as they should be?"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import ArrayLike
from roadtest.evaluation.result import Result
from roadtest.evaluation.sample import CommonSample, centred, common_sample, largest, negligible

FEWEST_EXPECTED_MISSES = 5


@dataclass(frozen=True, kw_only=True, repr=False)
class Kupiec(Result):
    """The result of `kupiec`.

    Attributes
    ----------
    statistic, pvalue : float
        The test's chi-squared statistic, and its p-value.
    misses : int
        The number of misses.
    expected_rate : float
        The share of dates that should be misses.
    """

    statistic: float
    pvalue: float
    misses: int
    expected_rate: float


@dataclass(frozen=True, kw_only=True, repr=False)
class Christoffersen(Kupiec):
    """The result of `christoffersen`. Its `statistic` and `pvalue` are the joint test's.

    Attributes
    ----------
    independence, independence_pvalue : float
        The test of independence alone.
    """

    independence: float
    independence_pvalue: float


@dataclass(frozen=True, kw_only=True, repr=False)
class DynamicQuantile(Kupiec):
    """The result of `dynamic_quantile`, with its `lags` and degrees of freedom `df`."""

    lags: int
    df: int


def kupiec(missed: ArrayLike, rate: float) -> Kupiec:
    """Test whether an interval or a value at risk is missed as often as it should be.

    Parameters
    ----------
    missed : array-like of bool, of shape (dates,)
        Whether the outcome fell outside on each date. NaN marks a missing date.
    rate : float
        The share of misses that is expected, such as 0.1 for a 90% interval.

    Returns
    -------
    Kupiec
        A small `pvalue` means that there are too many misses, or too few.

    References
    ----------
    Kupiec (1995). Techniques for verifying the accuracy of risk measurement models.

    Examples
    --------
    >>> import roadtest as rt
    >>> round(rt.kupiec([True] * 35 + [False] * 1965, rate=0.01).pvalue, 3)
    0.002
    """
    require_share("rate", rate)
    sample = _read_misses(missed)
    misses = int(np.nansum(sample.values))
    null = misses * np.log(rate) + (sample.n - misses) * np.log1p(-rate)
    statistic = max(0.0, float(2 * (_best_log_likelihood(misses, sample.n - misses) - null)))
    return Kupiec(
        statistic=statistic,
        pvalue=float(special.chdtrc(1, statistic)),
        misses=misses,
        expected_rate=rate,
        n=sample.n,
        dropped=sample.dropped,
        note=_caution(sample.n * rate),
    )


def christoffersen(missed: ArrayLike, rate: float) -> Christoffersen:
    """Test jointly that misses come at the right rate, and do not follow each other.

    The test is for forecasts one step ahead. Misses of overlapping forecasts cluster anyway.

    Parameters
    ----------
    missed : array-like of bool, of shape (dates,)
        Whether the outcome fell outside on each date, in time order. NaN marks a missing date.
    rate : float
        The share of misses that is expected, such as 0.1 for a 90% interval.

    Returns
    -------
    Christoffersen
        `pvalue` is the joint test's, and `independence_pvalue` is for clustering alone.

    References
    ----------
    Christoffersen (1998). Evaluating interval forecasts.
    """
    count = kupiec(missed, rate)
    indicators = _read_misses(missed).values[0]
    transitions = 2 * indicators[:-1] + indicators[1:]
    n00, n01, n10, n11 = (int((transitions == code).sum()) for code in range(4))
    dependent = _best_log_likelihood(n00, n01) + _best_log_likelihood(n10, n11)
    independent = _best_log_likelihood(n00 + n10, n01 + n11)
    independence = max(0.0, 2 * (dependent - independent))
    statistic = count.statistic + independence
    return Christoffersen(
        statistic=statistic,
        pvalue=float(special.chdtrc(2, statistic)),
        misses=count.misses,
        expected_rate=rate,
        independence=independence,
        independence_pvalue=float(special.chdtrc(1, independence)),
        n=count.n,
        dropped=count.dropped,
        note=count.note,
    )


def dynamic_quantile(
    actual: ArrayLike, forecast: ArrayLike, level: float, *, lags: int = 4
) -> DynamicQuantile:
    """Test whether breaches of a forecast quantile, such as a value at risk, can be predicted.

    Breaches are regressed on a constant, on earlier breaches and on the forecast itself. The test
    is for forecasts one step ahead.

    Parameters
    ----------
    actual, forecast : array-like of shape (dates,)
        The outcomes and their forecast quantiles, in time order. NaN marks a missing date.
    level : float
        The quantile's level, between 0 and 1. Up to 0.5, a breach is an outcome below the
        forecast; otherwise it is one above.
    lags : int, default 4
        The number of earlier breaches in the regression.

    Returns
    -------
    DynamicQuantile
        A small `pvalue` means that breaches come at the wrong rate, or at foreseeable times.

    References
    ----------
    Engle and Manganelli (2004). CAViaR: conditional autoregressive value at risk by regression
    quantiles.
    """
    require_share("level", level)
    require_count("lags", lags, least=0)
    sample = common_sample({"actual": actual, "forecast": forecast}, fewest=2 * lags + 3)
    outcomes, quantiles = sample.values
    rate = min(level, 1 - level)
    breached = outcomes < quantiles if level <= 0.5 else outcomes > quantiles
    surprises = np.where(np.isnan(outcomes), np.nan, breached - rate)

    columns = [np.ones(len(surprises) - lags)]
    for lag in range(1, lags + 1):
        # A gap says nothing about a breach, which is what a surprise of zero says.
        columns.append(np.nan_to_num(surprises[lags - lag : -lag]))
    if not negligible(centred(quantiles), largest(quantiles)):
        columns.append(centred(quantiles)[lags:] / np.nanstd(quantiles))
    present = ~np.isnan(surprises[lags:])
    design = np.column_stack(columns)[present]
    coefficients, _, rank, _ = np.linalg.lstsq(design, surprises[lags:][present])
    statistic = float(np.sum((design @ coefficients) ** 2) / (rate * (1 - rate)))
    return DynamicQuantile(
        statistic=statistic,
        pvalue=float(special.chdtrc(rank, statistic)),
        misses=int(breached.sum()),
        expected_rate=rate,
        lags=lags,
        df=int(rank),
        n=sample.n,
        dropped=sample.dropped,
        note=_caution(sample.n * rate),
    )


def _read_misses(missed: ArrayLike) -> CommonSample:
    sample = common_sample({"missed": missed}, fewest=2)
    if not np.isin(sample.values[~np.isnan(sample.values)], [0, 1]).all():
        raise ValueError("missed must hold True or False (1 or 0) for each date.")
    return sample


def _best_log_likelihood(*counts: int) -> float:
    """Return the log likelihood of `counts` when each has its own observed share."""
    shares = np.divide(counts, max(sum(counts), 1))
    return float(special.xlogy(counts, shares).sum())


def _caution(expected_misses: float) -> str:
    if expected_misses < FEWEST_EXPECTED_MISSES:
        return f"fewer than {FEWEST_EXPECTED_MISSES} misses expected: the p-value is rough"
    return ""
