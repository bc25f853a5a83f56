"""Forecasts of a whole distribution."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.kinds.base import Kind
from roadtest.kinds.fold import Columns, Fold
from roadtest.reporting import reading
from roadtest.reporting.tables import comparisons, explanations, overall, summaries
from roadtest.reporting.tables.catalogue import Maker
from roadtest.reporting.view import View
from roadtest.scoring import distribution
from roadtest.scoring.measures import Measures, Pooling
from roadtest.scoring.overall import overall_tables
from roadtest.scoring.samples import by_sample
from roadtest.scoring.settings import Scoring

if TYPE_CHECKING:
    from roadtest.reporting.figures.style import Plot


class DistributionKind(Kind):
    """A row of quantiles for each period, whose outcome is a row of quantiles too."""

    name = "distribution"
    title = "Distributions"
    columns = ("forecast",)
    model_method = "backtest"

    def forecast(self, model: Any, fold: Fold) -> tuple[Columns, Any]:
        """Let `model` forecast each test period of `fold` from all the periods before it."""
        periods = np.vstack([fold.X_train, fold.X_test])
        past = model.backtest(periods, len(fold.X_train))
        with_next = np.vstack([past, model.forecast()])
        return {"forecast": with_next[: len(fold.actual)]}, model

    def loss_name(self, scoring: Scoring) -> str:
        """Name the loss, which is the same under any `scoring`."""
        return "squared Wasserstein error"

    def losses(self, forecasts: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
        """Return `forecasts` with their loss, in each sample of `scoring`."""
        return by_sample(distribution.with_losses(forecasts), scoring)

    def score_cells(self, losses: pd.DataFrame, scoring: Scoring) -> Tables:
        """Score and test the `losses` of each series and horizon, as `scoring` says."""
        return distribution.score_cells(losses, scoring)

    def score_overall(self, losses: pd.DataFrame, scoring: Scoring, pooling: Pooling) -> Tables:
        """Score and test the `losses` of all series together, under `scoring` and `pooling`."""
        return overall_tables(losses, Measures(), scoring, pooling)

    def score_over_seeds(self, forecasts: pd.DataFrame, scoring: Scoring) -> Tables:
        """Score `forecasts` that have no time order, in the samples of `scoring`."""
        return distribution.score_over_seeds(forecasts)

    def table_makers(self, view: View) -> list[Maker]:
        """List what makes the tables of `view`."""
        if not view.in_time_order:
            return [
                explanations.simulated_estimates,
                summaries.frechet_mean,
                explanations.autocovariance,
            ]
        return [
            comparisons.accuracy,
            summaries.next_distributions,
            comparisons.calibration,
            comparisons.conditional,
            comparisons.superior_ability,
            explanations.first_estimates,
            summaries.exceedance,
        ]

    def summary_makers(self, view: View) -> list[Maker]:
        """List the tables to print of `view`."""
        return [overall.overall, overall.worst_series, summaries.next_distributions]

    def figures(self, view: View) -> Iterator[Plot]:
        """Yield the figures of `view`."""
        from roadtest.reporting.figures import distributions, pooled

        if view.in_time_order:
            yield from pooled.spread_over_series(view)
            yield from distributions.fans(view)
            yield from distributions.densities(view)
        else:
            yield from distributions.sampling_distribution(view)
        yield from distributions.loss_curves(view)

    def findings(self, view: View) -> list[str]:
        """Say which model of `view` is best, and how sure that is."""
        return [*reading.ranking(view), *reading.cautions(view)]
