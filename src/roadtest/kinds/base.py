"""What a kind of forecast provides, and the steps that all kinds share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.kinds.fold import Columns, Fold
from roadtest.reporting.tables import overall, summaries
from roadtest.reporting.tables.catalogue import Maker, make_tables
from roadtest.reporting.tables.table import Table
from roadtest.reporting.view import View
from roadtest.scoring import excerpts
from roadtest.scoring.comparison import adjust_for_search
from roadtest.scoring.explained import summarise
from roadtest.scoring.measures import Pooling
from roadtest.scoring.samples import with_plain_keys
from roadtest.scoring.settings import Scoring, Test

if TYPE_CHECKING:
    from roadtest.reporting.figures.style import Plot


class Kind(ABC):
    """A kind of forecast: how a model makes it, and how it is scored and shown.

    A study calls `forecast` for each fit, `score` for each shard of series, and `pool` on all the
    shards' scores together. `tables`, `figures` and `findings` then show the result.

    Attributes
    ----------
    name, title : str
        Its name in a config, and its heading in a report.
    prefix : str
        What the names of its pooled tables start with.
    columns : tuple of str
        Its own columns of the forecast table.
    model_method : str
        The method that a model of this kind must have.
    """

    name: str
    title: str
    prefix = ""
    columns: tuple[str, ...]
    model_method: str

    @abstractmethod
    def forecast(self, model: Any, fold: Fold) -> tuple[Columns, Any]:
        """Fit `model` on `fold`, and return this kind's columns and the fitted model."""

    @abstractmethod
    def loss_name(self, scoring: Scoring) -> str:
        """Name in words the loss that is used under `scoring`."""

    @abstractmethod
    def losses(self, forecasts: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
        """Return `forecasts` with their `loss`, once in each `sample` of `scoring`."""

    @abstractmethod
    def score_cells(self, losses: pd.DataFrame, scoring: Scoring) -> Tables:
        """Score and test the `losses` of each series and horizon, as `scoring` says."""

    @abstractmethod
    def score_overall(self, losses: pd.DataFrame, scoring: Scoring, pooling: Pooling) -> Tables:
        """Score and test the `losses` of all series together, under `scoring` and `pooling`."""

    @abstractmethod
    def score_over_seeds(self, forecasts: pd.DataFrame, scoring: Scoring) -> Tables:
        """Score `forecasts` that have no time order, in the samples of `scoring`."""

    @abstractmethod
    def table_makers(self, view: View) -> list[Maker]:
        """List what makes this kind's tables of `view`, in the order in which they are read."""

    @abstractmethod
    def figures(self, view: View) -> Iterator[Plot]:
        """Yield the figures of `view`, drawing each when it is asked for."""

    @abstractmethod
    def findings(self, view: View) -> list[str]:
        """Say in plain sentences what the scores in `view` show."""

    def score(self, written: Tables, scoring: Scoring, in_time_order: bool) -> Tables:
        """Score one shard's `written` forecasts and explanations, as `scoring` says.

        Forecasts that are `in_time_order` also leave their losses, for `pool`.
        """
        forecasts = written["forecasts"]
        scores = summarise(written, scoring, in_time_order)
        scores["descriptions"] = excerpts.descriptions(forecasts)
        scores["drawn"] = excerpts.drawn(forecasts)
        if in_time_order:
            bare = forecasts.drop(columns=excerpts.descriptive_columns(forecasts))
            scores["losses"] = self.losses(bare, scoring)
            if scoring.by_cell:
                scores |= self.score_cells(scores["losses"], scoring)
            if "scales" in written:
                scores["scales"] = written["scales"]
            upcoming = written["next"] if "next" in written else excerpts.upcoming(forecasts)
            if len(upcoming):
                scores["next"] = upcoming
        else:
            scores |= self.score_over_seeds(forecasts, scoring)
        return {name: with_plain_keys(table) for name, table in scores.items()}

    def pool(self, view: View) -> View:
        """Add to `view` what needs every series at once: Holm's p-values and the overall scores."""
        scores = adjust_for_search(view.scores)
        if "losses" in scores:
            # Variants and the points of a grid repeat one series, so they are never pooled.
            groups = view.descriptions["series"].drop(columns="series_entry", errors="ignore")
            scales = scores["scales"].set_index("series") if "scales" in scores else None
            pooling = Pooling(groups=groups, scales=scales, same_units=view.same_units)
            scores |= self.score_overall(scores["losses"], view.scoring, pooling)
        return replace(view, scores=scores)

    def with_cells(self, view: View, tests: list[Test]) -> View:
        """Add to a pooled `view` the scores of each series and horizon, with these `tests`."""
        scoring = view.scoring.model_copy(update={"tests": tests})
        found = adjust_for_search(self.score_cells(view.scores["losses"], scoring))
        plain = {name: with_plain_keys(table) for name, table in found.items()}
        return replace(view, scores=view.scores | plain)

    def tables(self, view: View) -> list[Table]:
        """Return the tables of `view`. The overall answer leads, if it pools anything."""
        makers = self.table_makers(view)
        if view.in_time_order:
            pooled = [overall.overall, overall.by_horizon, overall.worst_series, overall.by_series]
            leads = overall.is_pooled(view) or not view.scoring.by_cell
            makers = pooled + makers if leads else makers + pooled
        return make_tables(
            [*makers, overall.left_out, summaries.chosen, summaries.timings, summaries.dropped],
            view,
        )

    def summary(self, view: View) -> list[Table]:
        """Return the few tables of `view` that are printed in a terminal or a notebook."""
        if "overall" not in view.scores:
            return self.tables(view)[:1]
        return make_tables(self.summary_makers(view), view)

    def summary_makers(self, view: View) -> list[Maker]:
        """List what makes those tables of a `view` in time order."""
        return [
            overall.overall,
            overall.horizon_summary,
            overall.worst_series,
            summaries.next_forecasts,
        ]

    def set_apart(self, tables: list[Table]) -> list[Table]:
        """Start the names of `tables` with this kind's, so that they can stand beside another's."""
        return [
            table
            if table.name.startswith(self.name)
            else replace(table, name=self.prefix + table.name)
            for table in tables
        ]
