"""The models of one pool, whether or not they forecast the same cases."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from roadtest._utils.types import Array, ArrayLike
from roadtest.scoring.case_index import CaseIndex
from roadtest.scoring.pools import Pool
from roadtest.scoring.settings import Scoring


@dataclass(frozen=True, kw_only=True)
class Contest:
    """The rows of one pool, with all its models, whether or not they forecast the same cases.

    Attributes
    ----------
    rows : DataFrame
        Rows of the table of losses.
    index : CaseIndex
        Their layout.
    losses : ndarray
        Models by cases.
    entrants : ndarray
        The positions of the models that take part: all but optional ones that have gaps.
    """

    rows: pd.DataFrame
    index: CaseIndex
    losses: Array
    entrants: Array

    @classmethod
    def of(cls, rows: pd.DataFrame, scoring: Scoring) -> Contest:
        """Lay out `rows`. `scoring` says which models are optional."""
        index = CaseIndex(rows)
        losses = index.spread(rows["loss"])
        present = ~np.isnan(losses)
        complete = (present | ~index.has_outcome).all(axis=1)
        required = ~index.models.isin(scoring.optional)
        entrants = np.flatnonzero(present.any(axis=1) & (complete | required))
        return cls(rows=rows, index=index, losses=losses, entrants=entrants)

    def pool(self, members: ArrayLike) -> Pool:
        """Return the pool of the cases that these `members` share."""
        return Pool(self.index, self.losses, np.asarray(members))

    def mostly_shared(self, pool: Pool) -> bool:
        """Tell whether `pool` holds at least half of the cases that any model forecast."""
        return bool(2 * len(pool.cases) >= (~np.isnan(self.losses)).any(axis=0).sum())

    def left_out(self, pool: Pool) -> pd.DataFrame:
        """List the whole series and horizons that `pool` lost, with the models that lack them."""
        index = self.index
        present = ~np.isnan(self.losses[self.entrants])
        has_cell = np.logical_or.reduceat(present, index.bounds[:-1], axis=1)
        names = {"series": index.series[index.cell_series], "horizon": index.cell_horizon}
        rows = []
        for what, of_cell in names.items():
            has = pd.DataFrame(has_cell.T, columns=pool.models).groupby(of_cell, sort=False).any()
            lost = has[has.any(axis=1)].drop(index=pd.unique(of_cell[pool.cells]))
            for name, models in lost.iterrows():
                lacking = models.index[~models].tolist() or [""]
                rows += [(what, str(name), model) for model in lacking]
        return pd.DataFrame(rows, columns=["what", "name", "model"])

    def relative_skill(self) -> Array:
        """Return each entrant's geometric mean ratio of loss to every other's, on shared cases."""
        losses = self.losses[self.entrants]
        present = ~np.isnan(losses)
        shared_sums = np.where(present, losses, 0) @ present.T
        with np.errstate(divide="ignore", invalid="ignore"):
            log_ratios = np.log(shared_sums / shared_sums.T)
        np.fill_diagonal(log_ratios, 0)
        return np.exp(np.nanmean(log_ratios, axis=1))
