"""Pools of series that are scored together, and the tests on all or part of one."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from roadtest._utils.types import Array, ArrayLike
from roadtest.evaluation.accuracy import compare_pairs
from roadtest.evaluation.confidence_set import in_set, model_confidence_set
from roadtest.evaluation.coverage import kupiec
from roadtest.evaluation.multiple import holm
from roadtest.evaluation.pooled import (
    Averages,
    compare_models,
    confidence_set_pvalues,
    group_averages,
    rate_pvalues,
)
from roadtest.scoring.case_index import CaseIndex, run_starts, with_gaps
from roadtest.scoring.cells import TOO_FEW, Row, enough_dates
from roadtest.scoring.clusters import Clusters, choose_clusters
from roadtest.scoring.settings import Scoring


class Pool:
    """The cases in `index` for which each of the `members` has a loss.

    `members` are positions among the table's models, and `losses` is all models by all cases.

    Attributes
    ----------
    models : list of str
        The names of the members.
    cases, cells : ndarray
        The numbers in the case index of the common cases, and of the cells that have any.
    sizes : ndarray
        The number of common cases in each of those cells.
    dropped : int
        The number of cases, up to each cell's last outcome, that are not common.
    """

    def __init__(self, index: CaseIndex, losses: Array, members: Array) -> None:
        self.index = index
        self.members = members
        self.models = index.models[members].tolist()
        self.cases = np.flatnonzero(~np.isnan(losses)[members].any(axis=0))
        self._starts = run_starts(index.cell[self.cases])
        self.cells = index.cell[self.cases[self._starts]]
        self.sizes = np.diff(self._starts, append=len(self.cases))
        self.dropped = int((index.stops - index.bounds[:-1]).sum()) - len(self.cases)
        self.losses = self._common(losses)

    def _common(self, values: Array) -> Array:
        if len(self.members) < len(values):
            values = values[self.members]
        if len(self.cases) < values.shape[1]:
            values = values.take(self.cases, axis=1)
        return values

    def spread(self, values: ArrayLike) -> Array:
        """Arrange `values`, one for each row of the table, as members by common cases."""
        return self._common(self.index.spread(values))

    def cell_sums(self, values: Array) -> Array:
        """Sum `values`, which are members by common cases, within each cell."""
        return np.add.reduceat(values, self._starts, axis=1)

    def sums_of(self, of_rows: Callable[[pd.DataFrame], dict[str, Array]]) -> dict[str, Array]:
        """Sum within each cell, for each member, the values that `of_rows` computes."""
        sums = defaultdict(list)
        for each in self.index.each_model(of_rows, self.members):
            for name, values in each.items():
                common = values if len(values) == len(self.cases) else values[self.cases]
                sums[name].append(np.add.reduceat(common, self._starts))
        return {name: np.array(rows) for name, rows in sums.items()}

    def whole(self) -> Part:
        """Return the part that holds every horizon."""
        return Part(self, np.ones(len(self.cells), dtype=bool))

    def by_horizon(self) -> Iterator[tuple[int, Part]]:
        """Yield each horizon with its part of the pool."""
        horizons = self.index.cell_horizon[self.cells]
        for horizon in np.unique(horizons).tolist():
            yield horizon, Part(self, horizons == horizon)


class Part:
    """Those cells of a `pool` that are `chosen`.

    Attributes
    ----------
    cases : ndarray
        Positions among the pool's common cases.
    series : ndarray
        The numbers in the case index of the part's series.
    sizes : ndarray
        The number of cases of each series.
    """

    def __init__(self, pool: Pool, chosen: Array) -> None:
        self.pool = pool
        self.cases = np.flatnonzero(np.repeat(chosen, pool.sizes))
        self._chosen = chosen
        self._cells = pool.cells[chosen]
        cell_series = pool.index.cell_series[self._cells]
        self._starts = run_starts(cell_series)
        self.series = cell_series[self._starts]
        self.sizes = np.add.reduceat(pool.sizes[chosen], self._starts)
        self.steps = int(pool.index.steps[self._cells].max())
        self.is_one_cell = len(self._cells) == 1

    def series_sums(self, cell_sums: Array) -> Array:
        """Add the pool's `cell_sums` up for each of this part's series."""
        return np.add.reduceat(cell_sums[:, self._chosen], self._starts, axis=1)

    def for_each_case(self, by_series: Array) -> Array:
        """Repeat each value on the last axis of `by_series` for that series' cases."""
        return np.repeat(by_series, self.sizes, axis=-1)

    def in_time(self, values: Array) -> Array:
        """Space the `values` of a single cell on its calendar."""
        index, cell = self.pool.index, self._cells[0]
        positions = self.pool.cases[self.cases] - index.bounds[cell]
        return with_gaps(values, index.dates(cell).places[positions])

    @cached_property
    def _clusters(self) -> Clusters:
        index, cases = self.pool.index, self.pool.cases[self.cases]
        cells = index.cell[cases]
        return choose_clusters(
            series=self.for_each_case(np.arange(len(self.series))),
            origins=index.origin[cases],
            cells=cells,
            steps=index.steps[cells],
        )

    @property
    def testable(self) -> bool:
        """Whether there are enough origins or series for tests."""
        if self.is_one_cell:
            return enough_dates(len(self.cases), self.steps)
        return self._clusters.origins is not None or self._clusters.series is not None

    def _averages(self, values: Array, weights: Array) -> Averages:
        clusters = self._clusters
        by_origin = by_series = None
        if clusters.origins is not None:
            by_origin = group_averages(values, weights, clusters.origins)
        if clusters.series is not None:
            by_series = group_averages(values, weights, clusters.series)
        return Averages(by_origin=by_origin, by_series=by_series, steps=clusters.steps)

    def compare(self, losses: Array, weights: Array, scoring: Scoring) -> Row:
        """Test the mean of `losses`, members by cases, under `weights`, as `scoring` says.

        Returns columns with a value for each model. A single cell gets that cell's own tests.
        """
        models = self.pool.models
        statistics, pvalues, series_pvalues, set_pvalues = np.full((4, len(models)), np.nan)
        notes = np.full(len(models), "", dtype=object)
        set_note = ""
        rivals = np.flatnonzero([model != scoring.benchmark for model in models])
        wants_dm = "dm" in scoring.tests and scoring.benchmark in models and len(models) > 1
        wants_set = "mcs" in scoring.tests and len(models) > 1
        benchmark = models.index(scoring.benchmark) if wants_dm else 0

        if not self.testable:
            notes[:] = TOO_FEW
        elif self.is_one_cell:
            spaced = self.in_time(losses)
            if wants_dm:
                tests = compare_pairs(spaced[rivals], spaced[[benchmark]], self.steps)
                statistics[rivals], pvalues[rivals] = tests.statistic, tests.pvalue
                notes[rivals] = tests.notes
            if wants_set:
                found = model_confidence_set(
                    spaced.T, draws=scoring.draws, seed=scoring.seed, horizon=self.steps
                )
                set_pvalues, set_note = found.pvalues.to_numpy(), found.note
        elif wants_dm or wants_set:
            averages = self._averages(losses, weights)
            if wants_dm:
                statistics[rivals], pvalues[rivals] = compare_models(averages, rivals, benchmark)
                notes[rivals] = self._clusters.note
            if wants_dm and self._clusters.series is not None:
                series_alone = replace(averages, by_origin=None)
                _, series_pvalues[rivals] = compare_models(series_alone, rivals, benchmark)
            if wants_set:
                set_pvalues, set_note = confidence_set_pvalues(averages), self._clusters.note

        inside = in_set(set_pvalues, scoring.level).astype(object)
        inside[np.isnan(set_pvalues)] = None
        return {
            "dm_statistic": statistics,
            "dm_pvalue": pvalues,
            "dm_holm": holm(pvalues),
            "across_series_pvalue": series_pvalues,
            "mcs_pvalue": set_pvalues,
            "in_mcs": inside.tolist(),
            "note": notes,
            "mcs_note": set_note,
        }

    def rate_pvalues(self, hits: Array, expected: float) -> Array:
        """Test whether each model's `hits`, members by cases, come at the `expected` rate.

        One cell of forecasts that do not overlap gets Kupiec's test.
        """
        if not self.testable:
            return np.full(len(hits), np.nan)
        if not self.is_one_cell:
            averages = self._averages(hits, np.ones(len(self.cases)))
            return rate_pvalues(averages, expected, rows=len(self.cases))
        averages = Averages(by_origin=hits, by_series=None, steps=self.steps)
        pvalues = rate_pvalues(averages, expected, rows=len(self.cases))
        if self.steps == 1:
            for model in np.flatnonzero(np.isin(hits, [0, 1]).all(axis=1)):
                pvalues[model] = kupiec(hits[model], expected).pvalue
        return pvalues
