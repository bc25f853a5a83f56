"""Allowing for a search: does any of many models beat a benchmark, and which?"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from roadtest._utils.checks import require_choice, require_count, require_share
from roadtest._utils.types import Array, ArrayLike
from roadtest.evaluation.bootstrap import (
    block_length,
    read_losses,
    relative_persistence,
    resampled_means,
)
from roadtest.evaluation.caution import size_caution
from roadtest.evaluation.result import Result
from roadtest.evaluation.sample import centred, largest, negligible


@dataclass(frozen=True, kw_only=True, repr=False)
class SuperiorAbility(Result):
    """The result of `superior_ability`.

    Attributes
    ----------
    pvalue : float
        Hansen's consistent p-value for the null that no model beats the benchmark.
    reality_check : float
        White's p-value for the same null. It compares mean losses as they are, so one poor and
        erratic model can hide a good one.
    superior : list
        The models that beat the benchmark, by Romano and Wolf's StepM.
    benchmark, block, draws, seed
        The settings that were really used.
    """

    pvalue: float
    reality_check: float
    superior: list[Any]
    benchmark: Any
    block: int
    draws: int
    seed: int


def superior_ability(
    losses: Any,
    benchmark: Any,
    *,
    size: float = 0.05,
    block: int | None = None,
    draws: int = 1000,
    seed: int = 0,
) -> SuperiorAbility:
    """Test whether any of many models beats a benchmark, and name those that do.

    This runs Hansen's test of superior predictive ability and StepM, both from arch, and White's
    Reality Check, all on the stationary bootstrap.

    Parameters
    ----------
    losses : DataFrame, dict or array-like of shape (dates, models)
        The loss of each model on each date, in time order. NaN marks a missing date.
    benchmark : str or int
        The benchmark's column.
    size : float, default 0.05
        The chance that StepM names any model wrongly, between 0 and 1.
    block : int, optional
        The mean block length. By default it follows the measured dependence.
    draws : int, default 1000
        The number of resamples, up to 100,000.
    seed : int, default 0
        The seed of the bootstrap.

    Returns
    -------
    SuperiorAbility
        A small `pvalue` means that some model beats the benchmark, and `superior` names them.

    References
    ----------
    White (2000). A reality check for data snooping.
    Hansen (2005). A test for superior predictive ability.
    Romano and Wolf (2005). Stepwise multiple testing as formalized data snooping.
    """
    from arch.bootstrap import StepM

    require_share("size", size)
    names, sample = read_losses(losses, draws)
    require_choice("benchmark", benchmark, names)
    memory = relative_persistence(sample.values)
    block = block_length(sample.n, memory) if block is None else block
    require_count("block", block, least=1, most=sample.n - 1)

    complete = sample.values[:, ~np.isnan(sample.values[0])]
    benchmark_loss = complete[names.get_loc(benchmark)]
    excess = complete - benchmark_loss
    varies = ~negligible(centred(excess), largest(benchmark_loss))
    pvalue = reality_check = np.nan
    superior = []
    note = "undefined: no loss difference varies"
    if varies.any():
        excess = excess[varies]
        # In units of its own spread, one erratic model cannot hide the others.
        scaled = excess / excess.std(axis=1, ddof=1, keepdims=True)
        zero = np.zeros(sample.n)
        stepm = StepM(zero, scaled.T, size=size, block_size=block, reps=draws, seed=seed)
        stepm.compute()
        superior = list(names[varies][list(stepm.superior_models)])
        stepm.spa.compute()  # StepM's own SPA test has kept its draws.
        pvalue = float(stepm.spa.pvalues["consistent"])
        reality_check = _reality_check(-excess, block, draws, seed)
        note = size_caution(sample.n, too_dependent=memory > 0.3)
    return SuperiorAbility(
        pvalue=pvalue,
        reality_check=reality_check,
        superior=superior,
        benchmark=benchmark,
        block=block,
        draws=draws,
        seed=seed,
        n=sample.n,
        dropped=sample.dropped,
        note=note,
    )


def _reality_check(gains: Array, block: int, draws: int, seed: int) -> float:
    """Compare the best mean gain with its law when every mean is zero. Nothing is studentised."""
    null = resampled_means(centred(gains), block, draws, "stationary", seed).max(axis=0)
    return float(np.mean(null > gains.mean(axis=1).max()))


def holm(pvalues: ArrayLike) -> Array:
    """Adjust p-values for the number of tests.

    Rejecting where an adjusted p-value is below 5% holds the chance of any false rejection to 5%.

    Parameters
    ----------
    pvalues : array-like of shape (tests,)
        Each between 0 and 1. NaN stands for a test that was not run, and does not count.

    Returns
    -------
    ndarray of shape (tests,)
        The adjusted p-values, in the same order.

    References
    ----------
    Holm (1979). A simple sequentially rejective multiple test procedure.

    Examples
    --------
    >>> import roadtest as rt
    >>> rt.holm([0.01, 0.04, 0.03]).round(2).tolist()
    [0.03, 0.06, 0.06]
    """
    # statsmodels' version collects garbage at each call, which costs far more than the rest.
    raw = np.asarray(pvalues, dtype=float)
    if raw.ndim != 1 or np.any((raw < 0) | (raw > 1)):
        raise ValueError("Give a list of p-values, each between 0 and 1.")
    tests = np.count_nonzero(~np.isnan(raw))
    order = np.argsort(raw)[:tests]
    remaining = np.arange(tests, 0, -1)
    adjusted = np.full(len(raw), np.nan)
    adjusted[order] = np.maximum.accumulate(raw[order] * remaining).clip(max=1)
    return adjusted
