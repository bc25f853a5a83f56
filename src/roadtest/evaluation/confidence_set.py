"""The Model Confidence Set (Hansen, Lunde and Nason 2011)."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform

from roadtest._utils.checks import require_choice, require_share
from roadtest._utils.types import Array
from roadtest.evaluation.accuracy import compare_pairs
from roadtest.evaluation.bootstrap import (
    Scheme,
    block_length,
    date_counts,
    read_losses,
    relative_persistence,
    resampled_means,
)
from roadtest.evaluation.caution import size_caution
from roadtest.evaluation.result import Result
from roadtest.evaluation.sample import ROUNDING, largest, steps_to_outcome

DESCRIPTIVE_BELOW = 30  # Dates.
TIE = 1e-9  # Between t statistics.
ROWS_IN_CACHE = 16


@dataclass(frozen=True, kw_only=True, repr=False)
class ModelConfidenceSet(Result):
    """The result of `model_confidence_set`.

    Attributes
    ----------
    pvalues : Series
        For each model. It is in every set whose level is at least 1 less its p-value.
    included, excluded : list
        The models inside and outside the set at `level`.
    level, statistic, bootstrap, block, draws, seed
        The settings that were really used. Two models need no bootstrap.
    corrected : bool
        Whether the null law allowed for the shortness of the sample.
    """

    pvalues: pd.Series
    included: list[Any]
    excluded: list[Any]
    level: float
    statistic: str
    bootstrap: str
    block: int | None
    corrected: bool
    draws: int
    seed: int


class _Step(NamedTuple):
    """One round of elimination."""

    leaving: Any  # The position of the worst model, or of several that tie.
    statistic: float
    null: Array  # The statistic in each resample.


def model_confidence_set(
    losses: Any,
    level: float = 0.9,
    statistic: Literal["range", "max"] = "range",
    block: int | None = None,
    draws: int = 5000,
    seed: int = 0,
    *,
    horizon: int = 1,
    bootstrap: Scheme = "stationary",
    resamples: Array | None = None,
) -> ModelConfidenceSet:
    """Find the set of models that holds the best ones with a given probability.

    By default the block length follows the measured dependence, and the null law is widened for
    the noise and bias of the bootstrap's variances. Without that, short samples lose good models.
    With only two distinct models the question is that of `diebold_mariano`, so that test gives the
    p-value. A given `block`, or given `resamples`, runs the textbook procedure instead.

    Parameters
    ----------
    losses : DataFrame, dict or array-like of shape (dates, models)
        The loss of each model on each date, in time order. NaN marks a missing date.
    level : float, default 0.9
        The probability that the set holds the best models, between 0 and 1.
    statistic : {"range", "max"}, default "range"
        "range" compares every pair of models, and "max" each model with the average.
    block : int, optional
        The bootstrap's block length.
    draws : int, default 5000
        The number of resamples, up to 100,000.
    seed : int, default 0
        The seed of the bootstrap.
    horizon : int, default 1
        How many dates ahead the forecasts look, for the test between two models. With more
        models, their losses show the dependence well enough.
    bootstrap : {"stationary", "circular", "moving"}, default "stationary"
        How blocks are drawn.
    resamples : ndarray of shape (draws, dates), optional
        The positions of the dates in each resample, in place of the bootstrap's own.

    Returns
    -------
    ModelConfidenceSet
        `included` lists the set, and `pvalues` gives each model's p-value.

    References
    ----------
    Hansen, Lunde and Nason (2011). The model confidence set.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> a, b, c = np.random.default_rng(0).normal(size=(3, 200)) ** 2
    >>> rt.model_confidence_set({"a": a, "b": b, "poor": 3 * c}).excluded
    ['poor']
    """
    require_share("level", level)
    require_choice("statistic", statistic, ["range", "max"])
    names, sample = read_losses(losses, draws, horizon)
    n = sample.n
    present = ~np.isnan(sample.values[0])
    firsts, twin_of = distinct_rows(sample.values[:, present])
    distinct = sample.values[firsts]
    corrected = block is None and resamples is None

    if corrected and len(distinct) == 2:
        pvalues, note = _pair_pvalues(distinct, horizon)
        scheme, draws = "none", 0
    else:
        memory = relative_persistence(distinct)
        scaled = distinct[:, present] / (largest(distinct).max() or 1)
        means = scaled.mean(axis=1)
        scaled -= means[:, None]
        widening = np.ones(1)
        if resamples is None:
            if block is None:
                block = block_length(n, memory)
                widening = _widening(n, block, memory, draws, seed)
            deviations = resampled_means(scaled, block, draws, bootstrap, seed)
            scheme = bootstrap
        else:
            deviations = scaled @ date_counts(resamples, n).T / n
            scheme, draws = "given", len(resamples)
        eliminate = _range_steps if statistic == "range" else _max_steps
        pvalues = _pvalues(eliminate(means, deviations), widening, len(means))
        note = _caution(n, memory, corrected)

    if n < DESCRIPTIVE_BELOW:
        note = f"only {n} dates: membership is description"
    inside = in_set(pvalues[twin_of], level)
    return ModelConfidenceSet(
        pvalues=pd.Series(pvalues[twin_of], index=names, name="pvalue"),
        included=list(names[inside]),
        excluded=list(names[~inside]),
        level=level,
        statistic=statistic,
        bootstrap=scheme,
        block=block,
        corrected=corrected,
        draws=draws,
        seed=seed,
        n=n,
        dropped=sample.dropped,
        note=note,
    )


def in_set(pvalues: Array, level: float) -> Array:
    """Tell which of the models with these `pvalues` are in the set at `level`."""
    return pvalues >= round(1 - level, 12)


def distinct_rows(values: Array) -> tuple[Array, Array]:
    """Return the first of each group of equal rows of `values`, and each row's group."""
    size = largest(values)
    same = squareform(pdist(values, "chebyshev")) <= ROUNDING * np.minimum.outer(size, size)
    return np.unique(same.argmax(axis=1), return_inverse=True)


def _pair_pvalues(losses: Array, horizon: int) -> tuple[Array, str]:
    test = compare_pairs(losses[:1], losses[1:], steps_to_outcome(horizon))
    pvalues = np.ones(2)
    worse = np.nanmean(losses, axis=1).argmax()
    if np.isnan(test.pvalue[0]):  # It is worse by the same amount on every date.
        pvalues[worse] = 0.0
        return pvalues, ""
    if abs(test.statistic[0]) > TIE:
        pvalues[worse] = test.pvalue[0]
    return pvalues, test.notes[0]


def _caution(n: int, memory: float, corrected: bool) -> str:
    too_persistent = memory > (0.2 if n < 100 else 0.5)
    too_short = not corrected and n < 500
    return size_caution(n, too_dependent=too_persistent or too_short)


def _widening(n: int, block: int, rho: float, draws: int, seed: int) -> Array:
    """Return factors that give the bootstrap Student's tails, and undo its variance's bias."""
    together = 1 - 1 / block  # The chance that a resample keeps two neighbours together.
    resampled_variance = (1 + rho * together) / (1 - rho * together)
    true_variance = (1 + rho) / (1 - rho)
    share_seen = resampled_variance / true_variance * (1 - (2 * block - 1) / n)
    df = max(2.0, n / block - 1)
    return np.sqrt(df / np.random.default_rng(seed).chisquare(df, draws) / share_seen)


def _pvalues(steps: list[_Step], widening: Array, models: int) -> Array:
    """Give each model the highest p-value of the rounds up to the one in which it leaves."""
    pvalues = np.ones(models)
    highest = 0.0
    for step in steps:
        if step.statistic <= TIE:
            break
        highest = max(highest, float(np.mean(step.null * widening > step.statistic)))
        pvalues[step.leaving] = highest
    return pvalues


def _range_steps(means: Array, deviations: Array) -> list[_Step]:
    """Find the order of leaving first, then build up the null maxima from best to worst.

    This is Barde's idea. It needs no array of draws by models by models.
    """
    variances = squareform(pdist(deviations, "sqeuclidean")) / deviations.shape[1]
    precision = 1 / np.maximum(np.sqrt(variances), ROUNDING)
    order, statistics = _order_of_leaving((means[:, None] - means) * precision)

    deviations = deviations[order]
    precision = precision[np.ix_(order, order)]
    null = np.zeros(deviations.shape[1])
    steps = []
    for place in reversed(range(len(order) - 1)):
        for start in range(place + 1, len(order), ROWS_IN_CACHE):
            better = slice(start, start + ROWS_IN_CACHE)
            gaps = deviations[better] - deviations[place]
            gaps *= precision[place, better, None]
            null = np.maximum(null, np.abs(gaps, out=gaps).max(axis=0))
        steps.append(_Step(leaving=order[place], statistic=statistics[place], null=null))
    return steps[::-1]


def _order_of_leaving(t: Array) -> tuple[list[int], list[float]]:
    """Remove, again and again, the model that loses most clearly to a surviving rival."""
    rival = t.argmax(axis=1)
    alive = np.arange(len(t))
    order, statistics = [], []
    while len(alive):
        worst = alive[t[alive, rival[alive]].argmax()]
        order.append(int(worst))
        statistics.append(t[worst, rival[worst]])
        alive = alive[alive != worst]
        t[:, worst] = -np.inf
        without_rival = alive[rival[alive] == worst]
        rival[without_rival] = t[without_rival].argmax(axis=1)
    return order, statistics


def _max_steps(means: Array, deviations: Array) -> list[_Step]:
    alive = np.arange(len(means))
    steps = []
    while len(alive) > 1:
        relative = deviations[alive]
        relative -= relative.mean(axis=0)
        variances = np.einsum("ij,ij->i", relative, relative) / relative.shape[1]
        errors = np.maximum(np.sqrt(variances), ROUNDING)
        t = (means[alive] - means[alive].mean()) / errors
        leaving = t >= t.max() - TIE
        relative /= errors[:, None]
        steps.append(_Step(leaving=alive[leaving], statistic=t.max(), null=relative.max(axis=0)))
        alive = alive[~leaving]
    return steps
