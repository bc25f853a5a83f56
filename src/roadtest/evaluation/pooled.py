"""Tests that pool many series and horizons.

The rows of a panel are far from independent: series share shocks, and forecasts from nearby
origins overlap. So losses are first averaged at each origin, which allows any dependence between
series, and that one series of averages is tested. A few origins cannot carry such a test alone.
A difference must then hold across the series as well, and the larger p-value counts.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from roadtest._utils.types import Array
from roadtest.evaluation.accuracy import compare_pairs
from roadtest.evaluation.confidence_set import TIE, distinct_rows

FEWEST_ORIGINS = 3  # For any test across origins.
NEGLIGIBLE_PVALUE = 1e-9  # Too small for the quadrature, and for any reader.


@dataclass(frozen=True, kw_only=True)
class Averages:
    """The models' average losses, in the two directions in which a panel can be tested.

    Attributes
    ----------
    by_origin : ndarray of shape (models, origins), or None
        In time order. None if there are too few origins to test across.
    by_series : ndarray of shape (models, series), or None
        None if there are enough origins to do without.
    steps : float
        How many origins' forecasts overlap.
    """

    by_origin: Array | None
    by_series: Array | None
    steps: float


def group_averages(values: Array, weights: Array, groups: Array) -> Array:
    """Average `values`, which are models by rows, within `groups` numbered from 0.

    The plain mean of the result is the mean of all rows under `weights`. So a group that has
    little weight is drawn towards that mean, and adds little to the variance.
    """
    group_weights = np.bincount(groups, weights)
    totals = np.array([np.bincount(groups, weights * row) for row in values])
    mean = totals.sum(axis=1, keepdims=True) / group_weights.sum()
    return mean + (totals - mean * group_weights) / group_weights.mean()


def compare_models(averages: Averages, models: Array, rival: int) -> tuple[Array, Array]:
    """Return the statistics and two-sided p-values of `models` against `rival` in `averages`."""
    tests = []
    if averages.by_origin is not None:
        losses = averages.by_origin
        tests.append(compare_pairs(losses[models], losses[[rival]], averages.steps))
    if averages.by_series is not None:
        losses = averages.by_series  # With no lags, the test is Student's paired test.
        tests.append(compare_pairs(losses[models], losses[[rival]], steps=1, variance="acf"))
    first, last = tests[0], tests[-1]
    last_is_weaker = (last.pvalue > first.pvalue) | np.isnan(first.pvalue)
    return (
        np.where(last_is_weaker, last.statistic, first.statistic),
        np.where(last_is_weaker, last.pvalue, first.pvalue),
    )


def confidence_set_pvalues(averages: Averages) -> Array:
    """Return each model's p-value in the model confidence set of `averages`.

    As under the range statistic, the model that loses most clearly to a survivor leaves in each
    round. The round's p-value is that pair's, corrected for the number of survivors by Tukey's law
    of the range. A bootstrap would need many more origins, and could contradict the pair's test.
    """
    directions = [part for part in (averages.by_origin, averages.by_series) if part is not None]
    firsts, twin_of = distinct_rows(np.hstack(directions))
    means = directions[0][firsts].mean(axis=1)
    order = np.argsort(means, kind="stable")
    ranked = firsts[order]

    # Row i, column j: the p-value with which the model ranked i loses to a better one, j.
    loses = np.ones((len(ranked), len(ranked)))
    for place in range(len(ranked) - 1):
        statistics, pvalues = compare_models(averages, ranked[place + 1 :], ranked[place])
        pvalues[np.abs(statistics) <= TIE] = 1.0
        loses[place + 1 :, place] = np.nan_to_num(pvalues)  # NaN: worse by a constant amount.

    by_rank = np.ones(len(ranked))
    highest = 0.0
    for survivors in range(len(ranked), 1, -1):
        clearest = loses.min(axis=1)
        leaving = clearest.argmin()
        if clearest[leaving] == 1:
            break
        highest = max(highest, _range_pvalue(clearest[leaving], survivors))
        by_rank[leaving] = highest
        loses[leaving, :] = loses[:, leaving] = 1.0
    return by_rank[np.argsort(order)][twin_of]


def _range_pvalue(pair_pvalue: float, models: int) -> float:
    """Return the chance that some pair of equally good `models` has so small a p-value."""
    bonferroni = pair_pvalue * models * (models - 1) / 2
    if models == 2 or bonferroni < NEGLIGIBLE_PVALUE:
        return bonferroni
    # The normal range's law: scipy.stats has it, but takes longer to import than the tests to run.
    lowest, step = np.linspace(-8, 8, 321, retstep=True)
    reach = -np.sqrt(2) * special.ndtri(pair_pvalue / 2)
    others_within = (special.ndtr(lowest + reach) - special.ndtr(lowest)) ** (models - 1)
    density = np.exp(-(lowest**2) / 2) / np.sqrt(2 * np.pi)
    return float(np.clip(1 - models * step * density @ others_within, pair_pvalue, 1))


def rate_pvalues(averages: Averages, expected: float, rows: int) -> Array:
    """Test whether each model's rate of hits in `averages` is the `expected` one.

    Rare hits can leave almost no variance to measure. So the evidence never counts for more
    than it would if all the `rows` were independent.
    """

    def with_expected(hits: Array | None) -> Array | None:
        if hits is None:
            return None
        return np.vstack([hits, np.full(hits.shape[1], expected)])

    hits = averages.by_series if averages.by_origin is None else averages.by_origin
    assert hits is not None
    extended = Averages(
        by_origin=with_expected(averages.by_origin),
        by_series=with_expected(averages.by_series),
        steps=averages.steps,
    )
    _, pvalues = compare_models(extended, np.arange(len(hits)), rival=len(hits))
    standard_error = np.sqrt(expected * (1 - expected) / rows)
    if_independent = 2 * special.ndtr(-np.abs(hits.mean(axis=1) - expected) / standard_error)
    return np.fmax(pvalues, if_independent)
