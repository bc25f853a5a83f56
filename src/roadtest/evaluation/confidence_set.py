"""The Model Confidence Set (Hansen, Lunde and Nason 2011)."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform

from roadtest._utils.checks import require_choice, require_share
from roadtest._utils.types import Array
from roadtest.evaluation import bootstrap as resampling
from roadtest.evaluation.caution import size_caution
from roadtest.evaluation.result import Result
from roadtest.evaluation.sample import ROUNDING

DESCRIPTIVE_BELOW = 30
TIE = 1e-9  # Between t statistics.


@dataclass(frozen=True, kw_only=True, repr=False)
class ModelConfidenceSet(Result):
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


def model_confidence_set(
    losses: Any,
    level: float = 0.9,
    statistic: Literal["range", "max"] = "range",
    block: int | None = None,
    draws: int = 5000,
    seed: int = 0,
    *,
    bootstrap: Literal["stationary", "circular", "moving"] = "stationary",
    resamples: Array | None = None,
) -> ModelConfidenceSet:
    """Find the set that holds the best of the models (the columns of `losses`) with probability `level`.

    A given `block`, or given `resamples` (draws by dates), runs the textbook procedure. By
    default the block follows the measured dependence, and the null law is widened for the
    noise and bias of the bootstrap's variances, without which short samples lose good models.
    """
    require_share("level", level)
    require_choice("statistic", statistic, ["range", "max"])
    names, gappy, n, dropped = resampling.loss_matrix(losses, draws)
    present = ~np.isnan(gappy[:, 0])
    first, twin = _distinct_columns(gappy[present])
    memory = resampling.relative_persistence(gappy[:, first])
    distinct = gappy[present][:, first]
    distinct /= np.abs(distinct).max() or 1
    centred = distinct - distinct.mean(axis=0)
    corrected = block is None and resamples is None
    if resamples is None:
        block = resampling.block_length(n, memory) if block is None else block
        deviations = resampling.resampled_means(centred, block, draws, bootstrap, seed)
    else:
        deviations = centred.T @ resampling.count_dates(resamples, n).T / n
    widening = _widening(n, block, memory, draws, seed) if corrected and block else np.ones(1)

    eliminate = _range_steps if statistic == "range" else _max_steps
    pvalues, highest = np.ones(distinct.shape[1]), 0.0
    for leaving, observed, null in eliminate(distinct.mean(axis=0), deviations):
        highest = max(
            highest, float(np.mean(null * widening > observed)) if observed > TIE else 1.0
        )
        pvalues[leaving] = highest
    labelled = pd.Series(pvalues[twin], index=names, name="pvalue")
    inside = labelled >= round(1 - level, 12)
    note = size_caution(
        n, too_dependent=memory > (0.2 if n < 100 else 0.5) or (not corrected and n < 500)
    )
    return ModelConfidenceSet(
        pvalues=labelled,
        included=list(names[inside]),
        excluded=list(names[~inside]),
        level=level,
        statistic=statistic,
        bootstrap=bootstrap if resamples is None else "given",
        block=block,
        corrected=corrected,
        draws=deviations.shape[1],
        seed=seed,
        n=n,
        dropped=dropped,
        note=f"only {n} dates: membership is description" if n < DESCRIPTIVE_BELOW else note,
    )


def _widening(n: int, block: int, rho: float, draws: int, seed: int) -> Array:
    """Factors that turn the bootstrap's normal tails into Student's, and undo its variance's bias."""
    kept = 1 - 1 / block  # The chance that a resample keeps two neighbours together.
    seen = (1 + rho * kept) / (1 - rho * kept) / ((1 + rho) / (1 - rho)) * (1 - (2 * block - 1) / n)
    df = max(2.0, n / block - 1)
    return np.sqrt(df / np.random.default_rng(seed).chisquare(df, draws) / seen)


def _distinct_columns(values: Array) -> tuple[Array, Array]:
    """The first column of each set of equal ones, and the set of each column."""
    size = np.abs(values).max(axis=0)
    same = squareform(pdist(values.T, "chebyshev")) <= ROUNDING * np.minimum.outer(size, size)
    return np.unique(same.argmax(axis=1), return_inverse=True)


def _range_steps(means: Array, deviations: Array) -> list[tuple[Any, float, Array]]:
    """The order of leaving needs no draws; the null maxima then build up from best to worst (Barde's idea)."""
    errors = np.sqrt(squareform(pdist(deviations, "sqeuclidean")) / deviations.shape[1])
    precision = 1 / np.maximum(errors, ROUNDING)
    t = (means[:, None] - means) * precision
    rival = t.argmax(axis=1)
    alive, order, observed = np.arange(len(means)), [], []
    while len(alive):
        worst = alive[t[alive, rival[alive]].argmax()]
        order.append(worst)
        observed.append(t[worst, rival[worst]])
        alive = alive[alive != worst]
        t[:, worst] = -np.inf
        orphans = alive[rival[alive] == worst]
        rival[orphans] = t[orphans].argmax(axis=1)

    deviations, precision = deviations[order], precision[np.ix_(order, order)]
    null, steps = np.zeros(deviations.shape[1]), []
    for step in reversed(range(len(order) - 1)):
        for start in range(step + 1, len(order), 16):  # A few rows at a time stay in cache.
            gaps = deviations[start : start + 16] - deviations[step]
            gaps *= precision[step, start : start + 16, None]
            null = np.maximum(null, np.abs(gaps, out=gaps).max(axis=0))
        steps.append((order[step], observed[step], null))
    return steps[::-1]


def _max_steps(means: Array, deviations: Array) -> list[tuple[Any, float, Array]]:
    alive, steps = np.arange(len(means)), []
    while len(alive) > 1:
        relative = deviations[alive]
        relative -= relative.mean(axis=0)
        errors = np.maximum(
            np.sqrt(np.einsum("ij,ij->i", relative, relative) / relative.shape[1]), ROUNDING
        )
        t = (means[alive] - means[alive].mean()) / errors
        leaving = t >= t.max() - TIE
        relative /= errors[:, None]
        steps.append((alive[leaving], t.max(), relative.max(axis=0)))
        alive = alive[~leaving]
    return steps
