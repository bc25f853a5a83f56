"""The models of one pool, whether or not they forecast the same cases."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from roadtest._utils.types import Array
from roadtest.scoring.panel import Panel
from roadtest.scoring.pools import Pool
from roadtest.scoring.settings import Scoring


@dataclass(frozen=True, kw_only=True)
class Contest:
    """The rows of one pool, with all its models, whether or not they forecast the same cases.

    Attributes
    ----------
    rows : DataFrame
        Rows of the table of losses.
    panel : Panel
        Their layout.
    losses : ndarray
        Models by cases.
    entrants : ndarray
        The positions of the models that take part: all but optional ones that have gaps.
    """

    rows: pd.DataFrame
    panel: Panel
    losses: Array
    entrants: Array

    @classmethod
    def of(cls, rows: pd.DataFrame, scoring: Scoring) -> "Contest":
        """Lay out `rows`. `scoring` says which models are optional."""
        panel = Panel(rows)
        losses = panel.spread(rows["loss"])
        present = ~np.isnan(losses)
        complete = (present | ~panel.has_outcome).all(axis=1)
        required = ~panel.models.isin(scoring.optional)
        entrants = np.flatnonzero(present.any(axis=1) & (complete | required))
        return cls(rows=rows, panel=panel, losses=losses, entrants=entrants)

    def pool(self, members: ArrayLike) -> Pool:
        """Return the pool of the cases that these `members` share."""
        return Pool(self.panel, self.losses, np.asarray(members))

    def mostly_shared(self, pool: Pool) -> bool:
        """Tell whether `pool` holds at least half of the cases that any model forecast."""
        return bool(2 * len(pool.cases) >= (~np.isnan(self.losses)).any(axis=0).sum())

    def relative_skill(self) -> Array:
        """Return each entrant's geometric mean ratio of loss to every other's, on shared cases."""
        losses = self.losses[self.entrants]
        present = ~np.isnan(losses)
        shared_sums = np.where(present, losses, 0) @ present.T
        with np.errstate(divide="ignore", invalid="ignore"):
            log_ratios = np.log(shared_sums / shared_sums.T)
        np.fill_diagonal(log_ratios, 0)
        return np.exp(np.nanmean(log_ratios, axis=1))
