"""Forecasts of several quantiles, such as a forecast hub's or a value at risk."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.kinds.base import Kind
from roadtest.kinds.fold import Columns, Fold
from roadtest.reporting import reading
from roadtest.reporting.tables import comparisons, overall, summaries
from roadtest.reporting.tables.catalogue import Maker
from roadtest.reporting.view import View
from roadtest.scoring import quantile
from roadtest.scoring.measures import Pooling
from roadtest.scoring.samples import by_sample
from roadtest.scoring.settings import Scoring

if TYPE_CHECKING:
    from roadtest.reporting.figures.style import Plot

MOST_PRINTED_LEVELS = 5


class QuantileKind(Kind):
    """The outcome's quantiles at given levels. The forecast table has a row for each level."""

    name = "quantile"
    title = "Quantile forecasts"
    prefix = "quantile_"
    columns = ("quantile_level", "forecast")
    model_method = "predict_quantiles"

    def forecast(self, model: Any, fold: Fold) -> tuple[Columns, Any]:
        """Fit `model` on `fold`, and give each test row's quantiles, one level after another."""
        model.fit(fold.X_train, fold.y_train)
        levels = np.asarray(getattr(model, "levels", fold.settings["levels"]), dtype=float)
        quantiles = np.asarray(model.predict_quantiles(fold.X_test), dtype=float)
        if quantiles.shape != (len(fold.X_test), len(levels)):
            raise ValueError(
                f"predict_quantiles must give a column for each of {len(levels)} levels and a row "
                f"for each of {len(fold.X_test)} forecasts, but gave the shape {quantiles.shape}."
            )
        columns = {"quantile_level": np.tile(levels, len(quantiles)), "forecast": quantiles.ravel()}
        return columns, model

    def loss_name(self, scoring: Scoring) -> str:
        """Name the loss, which is the same under any `scoring`."""
        return "weighted interval score"

    def losses(self, forecasts: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
        """Return `forecasts` with their loss, in each sample of `scoring`."""
        return quantile.with_losses(by_sample(forecasts, scoring))

    def score_cells(self, losses: pd.DataFrame, scoring: Scoring) -> Tables:
        """Score and test the `losses` of each series and horizon, as `scoring` says."""
        return quantile.score_cells(losses, scoring)

    def score_overall(self, losses: pd.DataFrame, scoring: Scoring, pooling: Pooling) -> Tables:
        """Score and test the `losses` of all series together, under `scoring` and `pooling`."""
        return quantile.score_overall(losses, scoring, pooling)

    def score_over_seeds(self, forecasts: pd.DataFrame, scoring: Scoring) -> Tables:
        """Score `forecasts` that have no time order, in the samples of `scoring`."""
        return quantile.score_over_seeds(self.losses(forecasts, scoring))

    def table_makers(self, view: View) -> list[Maker]:
        """List what makes the tables of `view`."""
        if not view.in_time_order:
            return [summaries.quantiles, overall.quantile_levels]
        return [
            comparisons.accuracy,
            overall.quantile_levels,
            overall.shortfall,
            summaries.risk,
            summaries.next_forecasts,
            comparisons.conditional,
            comparisons.superior_ability,
        ]

    def summary_makers(self, view: View) -> list[Maker]:
        """List the tables to print of `view`. A few levels get their calibration too."""
        makers = super().summary_makers(view)
        makers.insert(1, overall.shortfall)
        if view.scores["quantile_levels"]["level"].nunique() <= MOST_PRINTED_LEVELS:
            makers.insert(1, overall.quantile_levels)
        return makers

    def figures(self, view: View) -> Iterator[Plot]:
        """Yield the figures of `view`."""
        from roadtest.reporting.figures import fan_chart, pooled, quantiles

        yield from quantiles.reliability(view)
        if view.in_time_order:
            yield from pooled.skill_by_horizon(view)
            yield from pooled.spread_over_series(view)
            yield from fan_chart.of_quantiles(view)
            yield from quantiles.in_time(view)

    def findings(self, view: View) -> list[str]:
        """Say which model of `view` is best, and whether its quantiles are calibrated."""
        if not view.in_time_order:
            return list(reading.best_over_seeds(view, "quantiles", "wis", view.loss_name))
        return [
            *reading.ranking(view),
            *reading.dominant_series(view),
            *reading.quantile_calibration(view),
            *reading.ranking(view, "shortfall"),
            *reading.crossings(view),
            *reading.cautions(view),
        ]
