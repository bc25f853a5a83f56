"""Prediction intervals."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.kinds.base import Kind
from roadtest.kinds.fold import Columns, Fold
from roadtest.reporting import reading
from roadtest.reporting.tables import comparisons, summaries
from roadtest.reporting.tables.catalogue import Maker
from roadtest.reporting.view import View
from roadtest.scoring import interval
from roadtest.scoring.measures import Pooling
from roadtest.scoring.samples import by_sample
from roadtest.scoring.settings import Scoring

if TYPE_CHECKING:
    from roadtest.reporting.figures.style import Plot


class IntervalKind(Kind):
    """A lower and an upper bound that should hold the outcome with a given probability."""

    name = "interval"
    title = "Intervals"
    prefix = "interval_"
    columns = ("lower", "upper", "crossed", "coverage")
    model_method = "predict_interval"

    def forecast(self, model: Any, fold: Fold) -> tuple[Columns, Any]:
        """Fit `model` on `fold`, calibrate it if the fold has rows for that, and give bounds."""
        coverage = fold.settings["coverage"]
        if fold.calibration is None:
            model.fit(fold.X_train, fold.y_train)
            bounds = model.predict_interval(fold.X_test)
        else:
            from roadtest.models.intervals.conformal import Conformal

            conformal = Conformal(model, coverage=coverage, n_folds=None)
            conformal.fit(fold.X_train, fold.y_train).calibrate(*fold.calibration)
            bounds = conformal.predict_interval(fold.X_test)
            model = conformal.model_

        as_trained = bounds
        if hasattr(model, "predict_bounds"):
            as_trained = model.predict_bounds(fold.X_test)
        lower, upper = np.sort(bounds).T
        crossed = as_trained[:, 0] > as_trained[:, 1]
        return {"lower": lower, "upper": upper, "crossed": crossed, "coverage": coverage}, model

    def loss_name(self, scoring: Scoring) -> str:
        """Name the loss, which is the same under any `scoring`."""
        return "interval score"

    def losses(self, forecasts: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
        """Return `forecasts` with their loss, in each sample of `scoring`."""
        return interval.with_losses(by_sample(forecasts, scoring))

    def score_cells(self, losses: pd.DataFrame, scoring: Scoring) -> Tables:
        """Score and test the `losses` of each series and horizon, as `scoring` says."""
        return interval.score_cells(losses, scoring)

    def score_overall(self, losses: pd.DataFrame, scoring: Scoring, pooling: Pooling) -> Tables:
        """Score and test the `losses` of all series together, under `scoring` and `pooling`."""
        return interval.score_overall(losses, scoring, pooling)

    def score_over_seeds(self, forecasts: pd.DataFrame, scoring: Scoring) -> Tables:
        """Score `forecasts` that have no time order, in the samples of `scoring`."""
        return {"intervals": interval.coverage_and_width(self.losses(forecasts, scoring))}

    def table_makers(self, view: View) -> list[Maker]:
        """List what makes the tables of `view`."""
        if not view.in_time_order:
            return [summaries.intervals]
        return [
            summaries.intervals,
            comparisons.accuracy,
            summaries.next_forecasts,
            comparisons.conditional,
            comparisons.superior_ability,
            summaries.coverage,
        ]

    def figures(self, view: View) -> Iterator[Plot]:
        """Yield the figures of `view`."""
        from roadtest.reporting.figures import fan_chart, intervals, pooled

        if not view.in_time_order:
            yield from intervals.coverage_and_width(view)
            yield from intervals.tubes(view)
            return
        if view.scoring.by_cell:
            yield from intervals.coverage_and_width(view)
        else:
            yield from intervals.pooled_coverage_and_width(view)
        yield from pooled.skill_by_horizon(view)
        yield from pooled.spread_over_series(view)
        yield from fan_chart.of_intervals(view)
        yield from intervals.bands(view)

    def findings(self, view: View) -> list[str]:
        """Say which intervals of `view` are best, and whether they cover as they should."""
        if not view.in_time_order:
            return [
                *reading.best_over_seeds(view, "intervals", "interval_score", view.loss_name),
                *reading.coverage_over_seeds(view),
            ]
        return [
            *reading.ranking(view),
            *reading.dominant_series(view),
            *reading.coverage(view),
            *reading.crossings(view),
            *reading.cautions(view),
        ]
