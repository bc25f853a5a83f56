"""Point forecasts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.kinds.base import Kind
from roadtest.kinds.fold import Columns, Fold
from roadtest.kinds.interval import IntervalKind
from roadtest.reporting import reading
from roadtest.reporting.tables import comparisons, explanations, overall, summaries
from roadtest.reporting.tables.catalogue import Maker
from roadtest.reporting.tables.table import Table
from roadtest.reporting.view import View
from roadtest.scoring import point
from roadtest.scoring.measures import Pooling
from roadtest.scoring.point_losses import loss_rule
from roadtest.scoring.samples import by_sample
from roadtest.scoring.settings import Scoring

if TYPE_CHECKING:
    from roadtest.reporting.figures.style import Plot


class PointKind(Kind):
    """One number for each outcome."""

    name = "point"
    title = "Point forecasts"
    columns = ("forecast",)
    model_method = "predict"

    def forecast(self, model: Any, fold: Fold) -> tuple[Columns, Any]:
        """Fit `model` on the training rows of `fold`, and predict its test rows."""
        model.fit(fold.X_train, fold.y_train)
        return {"forecast": np.ravel(model.predict(fold.X_test))}, model

    def loss_name(self, scoring: Scoring) -> str:
        """Name in words the loss that `scoring` chose."""
        return loss_rule(scoring).words

    def losses(self, forecasts: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
        """Return `forecasts` with their loss, in each sample of `scoring`."""
        return point.with_losses(by_sample(forecasts, scoring), scoring)

    def score_cells(self, losses: pd.DataFrame, scoring: Scoring) -> Tables:
        """Score and test the `losses` of each series and horizon, as `scoring` says."""
        return point.score_cells(losses, scoring)

    def score_overall(self, losses: pd.DataFrame, scoring: Scoring, pooling: Pooling) -> Tables:
        """Score and test the `losses` of all series together, under `scoring` and `pooling`."""
        return point.score_overall(losses, scoring, pooling)

    def score_over_seeds(self, forecasts: pd.DataFrame, scoring: Scoring) -> Tables:
        """Score `forecasts` that have no time order, in the samples of `scoring`."""
        return point.score_over_seeds(forecasts, scoring)

    def score(self, written: Tables, scoring: Scoring, in_time_order: bool) -> Tables:
        """Score the `written` forecasts under `scoring`, and any intervals around them as well.

        Only forecasts `in_time_order` can have such intervals.
        """
        scores = super().score(written, scoring, in_time_order)
        forecasts = written["forecasts"]
        if "lower" in forecasts and forecasts["lower"].notna().any():
            around = {"forecasts": forecasts}
            if "scales" in written:
                around["scales"] = written["scales"]
            for name, table in IntervalKind().score(around, scoring, in_time_order).items():
                if name != "next":  # The point forecasts' own table has the bounds.
                    scores[IntervalKind.prefix + name] = table
        return scores

    def pool(self, view: View) -> View:
        """Pool `view`, and give any intervals in it a view of their own."""
        points, intervals = {}, {}
        for name, table in view.scores.items():
            if name.startswith(IntervalKind.prefix):
                intervals[name.removeprefix(IntervalKind.prefix)] = table
            else:
                points[name] = table
        pooled = super().pool(replace(view, scores=points))
        if not intervals:
            return pooled
        kind = IntervalKind()
        return replace(pooled, intervals=kind.pool(replace(view, kind=kind, scores=intervals)))

    def table_makers(self, view: View) -> list[Maker]:
        """List what makes the tables of `view`."""
        if not view.in_time_order:
            return [
                summaries.fit,
                explanations.steps,
                explanations.calibrations_over_seeds,
                explanations.channels,
            ]
        return [
            explanations.specifications,
            comparisons.accuracy,
            summaries.next_forecasts,
            overall.quantile_levels,
            overall.shortfall,
            summaries.risk,
            comparisons.calibration,
            comparisons.conditional,
            comparisons.superior_ability,
            explanations.steps,
            explanations.importance,
            explanations.history,
            explanations.channels,
        ]

    def tables(self, view: View) -> list[Table]:
        """Return the tables of `view`, and then those of its intervals."""
        tables = super().tables(view)
        if view.intervals is not None:
            kind = IntervalKind()
            tables += kind.set_apart(kind.tables(view.intervals))
        return tables

    def summary_makers(self, view: View) -> list[Maker]:
        """List the tables to print of `view`. A single cell gets its calibration too."""
        makers = super().summary_makers(view)
        makers[1:1] = [overall.quantile_levels, overall.shortfall]
        if not overall.is_pooled(view):
            makers.insert(1, comparisons.calibration_summary)
        return makers

    def figures(self, view: View) -> Iterator[Plot]:
        """Yield the figures of `view`, and then those of its intervals."""
        from roadtest.reporting.figures import (
            explained,
            fan_chart,
            points,
            pooled,
            quantiles,
            robustness,
        )

        if not view.in_time_order:
            yield from robustness.fit_over_seeds(view)
        elif view.has_variants:
            yield from robustness.specifications(view)
            yield from pooled.skill_by_horizon(view)
        else:
            yield from pooled.skill_by_horizon(view)
            yield from pooled.spread_over_series(view)
            yield from fan_chart.of_points(view)
            if loss_rule(view.scoring).is_for_quantile:
                yield from quantiles.breaches(view, view.scores["drawn"], view.scoring.quantile)
            else:
                yield from points.in_time(view)
        yield from explained.channels(view)
        yield from explained.importance(view)
        yield from explained.history(view)
        if view.intervals is not None:
            for plot in IntervalKind().figures(view.intervals):
                name, title = IntervalKind.prefix + plot.name, f"Intervals. {plot.title}"
                yield replace(plot, name=name, title=title)

    def findings(self, view: View) -> list[str]:
        """Say which model of `view` is best, how sure that is, and whether any is biased."""
        if not view.in_time_order:
            if "loss" in view.scores["fit"]:
                return list(reading.best_over_seeds(view, "fit", "loss", view.loss_name))
            return list(reading.best_over_seeds(view, "fit", "rmse", "RMSE"))
        lines = [
            *reading.ranking(view),
            *reading.dominant_series(view),
            *reading.calibration(view),
            *reading.quantile_calibration(view),
            *reading.ranking(view, "shortfall"),
            *reading.cautions(view),
        ]
        if view.intervals is not None:
            lines += [line for line in IntervalKind().findings(view.intervals) if line not in lines]
        return lines
