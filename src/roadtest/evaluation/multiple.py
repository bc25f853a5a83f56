"""Allowing for a search: does any of many models beat a benchmark, and which?"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from roadtest._utils.checks import require_choice, require_count, require_share
from roadtest._utils.types import Array
from roadtest.evaluation import bootstrap as resampling
from roadtest.evaluation.caution import size_caution
from roadtest.evaluation.result import Result
from roadtest.evaluation.sample import negligible


@dataclass(frozen=True, kw_only=True, repr=False)
class SuperiorAbility(Result):
    pvalue: float  # Hansen's consistent SPA p-value.
    reality_check: float  # White's.
    superior: list[Any]  # By Romano and Wolf's StepM.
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
    """Run arch's SPA, Reality Check and StepM on the columns of `losses`, against the `benchmark` column."""
    from arch.bootstrap import StepM

    require_share("size", size)
    names, gappy, n, dropped = resampling.loss_matrix(losses, draws)
    require_choice("benchmark", benchmark, names)
    memory = resampling.relative_persistence(gappy)
    block = resampling.block_length(n, memory) if block is None else block
    require_count("block", block, 1, n - 1)
    frame = pd.DataFrame(gappy, columns=names).dropna()
    excess = frame.sub(frame[benchmark], axis=0)
    varying = [
        name
        for name in names
        if not negligible(excess[name] - excess[name].mean(), frame[benchmark])
    ]
    pvalue, reality_check, superior, note = (
        np.nan,
        np.nan,
        [],
        "undefined: no loss difference varies",
    )
    if varying:
        # In units of its own spread, one erratic model cannot hide the others.
        scaled, zero = (excess[varying] / excess[varying].std()).to_numpy(), np.zeros(n)
        options: dict[str, Any] = {"block_size": block, "reps": draws, "seed": seed}
        stepm = StepM(zero, scaled, size=size, **options)
        stepm.compute()
        superior = [varying[int(str(index))] for index in stepm.superior_models]
        stepm.spa.compute()  # StepM's own SPA keeps its draws, so all three tests share them.
        pvalue, reality_check = (
            float(stepm.spa.pvalues["consistent"]),
            float(stepm.spa.pvalues["upper"]),
        )
        note = size_caution(n, too_dependent=memory > 0.3)
    return SuperiorAbility(
        pvalue=pvalue,
        reality_check=reality_check,
        superior=superior,
        benchmark=benchmark,
        block=block,
        draws=draws,
        seed=seed,
        n=n,
        dropped=dropped,
        note=note,
    )


def holm(pvalues: ArrayLike) -> Array:
    """Adjust p-values so that the chance of any false rejection is held (Holm 1979). NaN is no test."""
    raw = np.asarray(pvalues, dtype=float)
    if raw.ndim != 1 or np.any((raw < 0) | (raw > 1)):
        raise ValueError("Give a list of p-values, each between 0 and 1.")
    order = np.argsort(raw)[: np.count_nonzero(~np.isnan(raw))]
    adjusted = np.full(len(raw), np.nan)
    adjusted[order] = np.maximum.accumulate(raw[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted
