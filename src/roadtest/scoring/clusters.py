"""Choose the units across which a pooled test is run: origins, series, or both."""

from dataclasses import dataclass

import numpy as np

from roadtest._utils.types import Array
from roadtest.evaluation.caution import SHORT_SAMPLE
from roadtest.evaluation.pooled import FEWEST_ORIGINS
from roadtest.scoring.case_index import renumber
from roadtest.scoring.cells import FEWEST_DATES, TOO_FEW, enough_dates

SHARED_SHOCK = "a shock that all series share could pass for skill"


@dataclass(frozen=True, kw_only=True)
class Clusters:
    """How the cases of a pooled test are grouped.

    Attributes
    ----------
    origins, series : ndarray or None
        The number of each case's group, for a test across origins and for one across series.
        None if that test is not run.
    steps : float
        The least overlap that the test across origins allows for.
    note : str
        What a reader must know about the test.
    """

    origins: Array | None = None
    series: Array | None = None
    steps: float = 1
    note: str


def choose_clusters(series: Array, origins: Array, cells: Array, steps: Array) -> Clusters:
    """Group cases by as much as their number of origins allows.

    Each argument has a value for each case, in the order of a `CaseIndex`: the numbers of its
    `series`, its origin in `origins` and its cell in `cells`, and how many `steps` overlap there.
    """
    origins, distinct = renumber(origins, origins.max() + 1)
    n_series, n_origins = series.max() + 1, len(distinct)
    # A round is one origin of one series. Rounds are numbered by series, and then in time.
    rounds, round_keys = renumber(series * n_origins + origins, n_series * n_origins)
    rounds_of_series = np.bincount(round_keys // n_origins)
    typical = int(np.median(rounds_of_series))

    if enough_dates(typical, steps.max()):
        return _many_origins(origins, cells, steps, typical)
    if typical >= FEWEST_ORIGINS and n_series > 1:
        is_ragged = n_origins > 2 * rounds_of_series.max()
        if is_ragged:
            # Series that end on different dates are matched by their last origin, and so back.
            last_round = rounds_of_series.cumsum() - 1
            origins = last_round[series] - rounds
        return _few_origins(origins, series, steps, typical)
    if typical < FEWEST_ORIGINS and n_series >= FEWEST_DATES:
        count = "one origin" if typical == 1 else f"{typical} origins"
        note = f"only {count}: series are taken as independent, so {SHARED_SHOCK}"
        return Clusters(series=series, note=note)
    return Clusters(note=TOO_FEW)


def _many_origins(origins: Array, cells: Array, steps: Array, typical: int) -> Clusters:
    """The origins can carry the test alone."""
    # Series that take turns have several of the pool's origins between two of their own.
    within_cell = np.diff(cells) == 0
    moves = np.diff(origins)[within_cell]
    stride = max(1.0, float(np.median(moves))) if len(moves) else 1.0
    note = f"only {typical} origins: the p-value is rough" if typical < SHORT_SAMPLE else ""
    return Clusters(origins=origins, steps=_least_overlap(steps) * stride, note=note)


def _few_origins(origins: Array, series: Array, steps: Array, typical: int) -> Clusters:
    """The origins are too few to be trusted alone, so the series must agree."""
    note = f"only {typical} origins: a difference must hold across both origins and series"
    if typical < 2 * steps.max():
        note += f"; the origins overlap, so {SHARED_SHOCK}"
    return Clusters(origins=origins, series=series, steps=_least_overlap(steps), note=note)


def _least_overlap(steps: Array) -> float:
    """Return the cases' mean overlap, less a third.

    A loss is a product of errors, and so forgets faster than they do. The tests also measure the
    persistence, and use whichever is higher.
    """
    return max(1.0, 2 / 3 * float(steps.mean()))
