"""Tests of whether intervals or quantiles are missed as often, and as independently, as they should be."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from roadtest._utils.checks import require_share
from roadtest._utils.types import Array
from roadtest.evaluation.result import Result
from roadtest.evaluation.sample import common_sample


@dataclass(frozen=True, kw_only=True, repr=False)
class Kupiec(Result):
    statistic: float
    pvalue: float
    misses: int
    expected_rate: float


@dataclass(frozen=True, kw_only=True, repr=False)
class Christoffersen(Kupiec):
    independence: float
    independence_pvalue: float


def _best_log_likelihood(*counts: int) -> float:
    return float(special.xlogy(counts, np.divide(counts, max(sum(counts), 1))).sum())


def _indicators(missed: ArrayLike) -> tuple[Array, int, int]:
    (indicators,), n, dropped = common_sample(missed=missed, least=2)
    if not np.isin(indicators[~np.isnan(indicators)], [0, 1]).all():
        raise ValueError("missed must hold True or False (1 or 0) for each date.")
    return indicators, n, dropped


def kupiec(missed: ArrayLike, rate: float) -> Kupiec:
    """Test that misses happen at the expected `rate`: 0.1 for a 90% interval (Kupiec 1995)."""
    require_share("rate", rate)
    indicators, n, dropped = _indicators(missed)
    misses = int(np.nansum(indicators))
    null = misses * np.log(rate) + (n - misses) * np.log1p(-rate)
    statistic = max(0.0, float(2 * (_best_log_likelihood(misses, n - misses) - null)))
    note = "fewer than 5 misses expected: the p-value is rough" if n * rate < 5 else ""
    return Kupiec(
        statistic=statistic,
        pvalue=float(special.chdtrc(1, statistic)),
        misses=misses,
        expected_rate=rate,
        n=n,
        dropped=dropped,
        note=note,
    )


def christoffersen(missed: ArrayLike, rate: float) -> Christoffersen:
    """Test the rate of one-step misses and their independence jointly (Christoffersen 1998)."""
    unconditional = kupiec(missed, rate)
    indicators = _indicators(missed)[0]
    transitions = 2 * indicators[:-1] + indicators[1:]
    n00, n01, n10, n11 = (int((transitions == code).sum()) for code in range(4))
    markov = _best_log_likelihood(n00, n01) + _best_log_likelihood(n10, n11)
    independence = max(0.0, 2 * (markov - _best_log_likelihood(n00 + n10, n01 + n11)))
    statistic = unconditional.statistic + independence
    return Christoffersen(
        **vars(
            replace(unconditional, statistic=statistic, pvalue=float(special.chdtrc(2, statistic)))
        ),
        independence=independence,
        independence_pvalue=float(special.chdtrc(1, independence)),
    )
