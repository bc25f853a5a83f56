"""Tests of whether one forecast is more accurate than another on average."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from scipy import special

from roadtest._utils.checks import require_choice, require_count
from roadtest._utils.types import Array, ArrayLike
from roadtest.evaluation.caution import CONSTANT, IDENTICAL, size_caution
from roadtest.evaluation.result import Result, join_notes
from roadtest.evaluation.sample import (
    centred,
    common_sample,
    largest,
    negligible,
    steps_to_outcome,
)
from roadtest.evaluation.variance import (
    cosine_terms,
    cosine_variance,
    count_dates,
    kernel_variance,
    persistence_with_overlap,
)

Variance = Literal["cosine", "acf", "bartlett"]
Alternative = Literal["two-sided", "less", "greater"]
NEGATIVE_VARIANCE = "negative long-run variance, so Bartlett weights were used"


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(Result):
    """The result of a test of one forecast against another.

    Attributes
    ----------
    statistic, pvalue : float
        NaN if the test is undefined; `note` then says why.
    mean_difference : float
        The mean of the differences that were tested.
    horizon : int
        The horizon that was given.
    """

    statistic: float
    pvalue: float
    mean_difference: float
    horizon: int


@dataclass(frozen=True, kw_only=True, repr=False)
class DieboldMariano(Comparison):
    """The result of `diebold_mariano`.

    Attributes
    ----------
    alternative, variance, lags
        The settings that were really used.
    df : int
        The degrees of freedom of Student's law.
    identical : bool
        Whether the two losses were the same on every date.
    """

    alternative: str
    variance: str
    lags: int | None
    df: int
    identical: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class ClarkWest(Comparison):
    """The result of `clark_west`, with the `lags` of its Newey-West variance."""

    lags: int


@dataclass(frozen=True, kw_only=True)
class PairTests:
    """Two-sided Diebold-Mariano tests of many pairs. Each array has one value a pair."""

    statistic: Array
    pvalue: Array
    df: Array
    notes: list[str]


def degenerate_note(difference: Array, size: Array) -> Array:
    """Say why a row of `difference`, between numbers of this `size`, cannot be tested, or ""."""
    constant = np.where(negligible(centred(difference), size), CONSTANT, "")
    return np.where(negligible(difference, size), IDENTICAL, constant)


def degenerate_result(note: str) -> tuple[float, float]:
    """Return the statistic and the p-value that go with a `note` from `degenerate_note`."""
    if note == IDENTICAL:
        return 0.0, 1.0
    return np.nan, np.nan


def compare_pairs(
    loss_a: Array, loss_b: Array, steps: float, variance: Variance = "cosine", lags: int = 0
) -> PairTests:
    """Run the Diebold-Mariano test on each row of `loss_a` and `loss_b`, which are not checked.

    `steps` forecasts overlap. `variance` and `lags` are as in `diebold_mariano`.
    """
    difference = loss_a - loss_b
    n = count_dates(difference)
    mean = np.nanmean(difference, axis=-1)
    scores = (difference - mean[:, None])[:, None, :]
    memory = persistence_with_overlap(difference, steps)
    if variance == "cosine":
        df = cosine_terms(n, memory)
        long_run = cosine_variance(scores, df).ravel()
        negative = np.zeros(len(n), dtype=bool)
        too_dependent = memory > 0.9
    else:
        df = n - 1
        long_run = kernel_variance(scores, lags, bartlett=variance == "bartlett").ravel()
        negative = long_run <= 0
        if negative.any():
            long_run[negative] = kernel_variance(scores[negative], lags).ravel()
        # The small-sample correction of Harvey, Leybourne and Newbold.
        long_run /= (n + 1 - 2 * steps + steps * (steps - 1) / n) / n
        too_dependent = memory > 0.15

    degenerate = degenerate_note(difference, np.maximum(largest(loss_a), largest(loss_b)))
    with np.errstate(divide="ignore", invalid="ignore"):
        statistic = np.where(degenerate == "", mean / np.sqrt(long_run / n), np.nan)
    statistic[degenerate == IDENTICAL] = 0.0
    notes = []
    for pair, reason in enumerate(degenerate.tolist()):
        caution = size_caution(n[pair], too_dependent=too_dependent[pair])
        if negative[pair]:
            caution = join_notes(NEGATIVE_VARIANCE, caution)
        notes.append(reason or caution)
    pvalue = 2 * special.stdtr(df, -np.abs(statistic))
    return PairTests(statistic=statistic, pvalue=pvalue, df=df, notes=notes)


def diebold_mariano(
    loss_a: ArrayLike,
    loss_b: ArrayLike,
    horizon: int = 1,
    variance: Variance = "cosine",
    *,
    lags: int | None = None,
    alternative: Alternative = "two-sided",
) -> DieboldMariano:
    """Test whether two forecasts have the same expected loss.

    Parameters
    ----------
    loss_a, loss_b : array-like of shape (dates,)
        The loss of each forecast on each date, in time order. NaN marks a missing date.
    horizon : int, default 1
        How many dates ahead the forecasts look, from 0 for a nowcast.
    variance : {"cosine", "acf", "bartlett"}, default "cosine"
        The estimator of the long-run variance. "cosine" also allows for dependence past the
        horizon, and holds its size best. The other two are those of R's ``dm.test``.
    lags : int, optional
        The number of autocovariances for "acf" and "bartlett". The default is ``horizon - 1``.
    alternative : {"two-sided", "less", "greater"}, default "two-sided"
        "less" is the alternative that the first forecast has the lower loss.

    Returns
    -------
    DieboldMariano
        Its `statistic` is negative if the first forecast did better. Read its `note` before
        its `pvalue`.

    References
    ----------
    Diebold and Mariano (1995). Comparing predictive accuracy.
    Lazarus, Lewis, Stock and Watson (2018). HAR inference: recommendations for practice.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> errors = np.random.default_rng(0).normal(size=(2, 200))
    >>> result = rt.diebold_mariano(errors[0] ** 2, (2 * errors[1]) ** 2)
    >>> result.statistic < 0, result.pvalue < 0.01
    (True, True)
    """
    require_choice("variance", variance, get_args(Variance))
    require_choice("alternative", alternative, get_args(Alternative))
    sample = common_sample({"loss_a": loss_a, "loss_b": loss_b}, horizon=horizon)
    steps = steps_to_outcome(horizon)
    if variance != "cosine":
        lags = steps - 1 if lags is None else lags
        require_count("lags", lags, least=0, most=sample.n - 1)
    elif lags is not None:
        raise ValueError('lags applies to variance="acf" or "bartlett", not to "cosine".')

    first, second = sample.values
    test = compare_pairs(first[None], second[None], steps, variance, lags or 0)
    statistic, df, note = float(test.statistic[0]), int(test.df[0]), test.notes[0]
    pvalue = test.pvalue[0]
    if alternative != "two-sided" and note != IDENTICAL:
        pvalue = special.stdtr(df, statistic if alternative == "less" else -statistic)
    return DieboldMariano(
        statistic=statistic,
        pvalue=float(pvalue),
        mean_difference=float(np.nanmean(first - second)),
        horizon=horizon,
        alternative=alternative,
        variance="bartlett" if NEGATIVE_VARIANCE in note else variance,
        lags=lags,
        df=df,
        identical=note == IDENTICAL,
        n=sample.n,
        dropped=sample.dropped,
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
    """Test whether a larger model adds information to a smaller one that it nests.

    Under squared error, the larger model pays for estimating coefficients that may be zero.
    This test takes that noise out of the comparison.

    Parameters
    ----------
    actual : array-like of shape (dates,)
        The outcomes, in time order. NaN marks a missing date.
    small, large : array-like of shape (dates,)
        The forecasts of the nested model, and of the model that nests it.
    horizon : int, default 1
        How many dates ahead the forecasts look, from 0 for a nowcast.
    lags : int, optional
        The lags of the Newey-West variance. The default is ``2 * (horizon - 1)``.

    Returns
    -------
    ClarkWest
        Its `pvalue` is one-sided: a small one favours the larger model.

    References
    ----------
    Clark and West (2007). Approximately normal tests for equal predictive accuracy in nested
    models.
    """
    sample = common_sample({"actual": actual, "small": small, "large": large}, horizon=horizon)
    outcome, nested, nesting = sample.values
    steps = steps_to_outcome(horizon)
    lags = 2 * (steps - 1) if lags is None else lags
    require_count("lags", lags, least=0)

    adjusted = 2 * (outcome - nested) * (nesting - nested)
    mean = float(np.nanmean(adjusted))
    note = str(degenerate_note(adjusted, largest((outcome - nested) ** 2)))
    if note:
        statistic, pvalue = degenerate_result(note)
    else:
        long_run = kernel_variance(adjusted[None] - mean, lags).item()
        statistic = float(mean / np.sqrt(long_run / sample.n))
        pvalue = float(special.ndtr(-statistic))
        note = size_caution(sample.n, too_dependent=sample.n < 20 * steps)
    return ClarkWest(
        statistic=statistic,
        pvalue=pvalue,
        mean_difference=mean,
        horizon=horizon,
        lags=lags,
        n=sample.n,
        dropped=sample.dropped,
        note=note,
    )
