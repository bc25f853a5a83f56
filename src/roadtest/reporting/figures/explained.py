"""Figures of the explanations that a study asked of its models.

Each explanation has a table of scores only if a model's `explain` lists it.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from roadtest._utils import calendars
from roadtest._utils.files import slug
from roadtest.reporting.figures import selection
from roadtest.reporting.figures.explanations import draw_weights, plot_channels, plot_importance
from roadtest.reporting.figures.scales import leave_out_outliers
from roadtest.reporting.figures.style import Plot, legend, panels
from roadtest.reporting.view import View
from roadtest.scoring.seeds import first_seed

TOP_PREDICTORS = 8


def channels(view: View) -> Iterator[Plot]:
    """Yield the forecasts of each model in `view`, split into their linear and tree channels."""
    if "channel_paths" not in view.scores:
        return
    for excerpt in selection.excerpts(view, first_seed(view.scores["channel_paths"])):
        for model, table in excerpt.rows.groupby("model", sort=False):
            series = selection.first_series(view, table)
            xlabel = "" if view.in_time_order else "test rows, from the lowest forecast"
            figure, axes = panels([view.with_units(name) for name in series], xlabel=xlabel)
            for panel, rows in zip(axes, series.values(), strict=True):
                rows = rows.set_index("target") if view.in_time_order else _by_forecast(rows)
                plot_channels(rows, actual=rows["actual"], axes=panel)
                ends = [rows["linear"] + rows["tree"], rows["actual"] - rows["base"]]
                leave_out_outliers(panel, np.concatenate(ends))
            legend(figure)
            yield Plot(
                name=f"channels_{slug(str(model))}{excerpt.suffix}",
                title=f"Channels of {view.label(model)} ({excerpt.words})",
                caption="Each forecast less its constant base, split into linear and tree parts.",
                figure=figure,
            )


def _by_forecast(rows: pd.DataFrame) -> pd.DataFrame:
    order = np.argsort(rows["linear"] + rows["tree"])
    return rows.iloc[order].reset_index(drop=True)


def importance(view: View) -> Iterator[Plot]:
    """Yield the predictors that matter most to each model in `view`, by series and by group."""
    if "importance" not in view.scores:
        return
    for excerpt in selection.excerpts(view, view.scores["importance"]):
        for (model, by), table in excerpt.rows.groupby(["model", "by"], sort=False):
            series = selection.first_series(view, table)
            titles = [view.label(name) for name in series]
            figure, axes = panels(
                titles, xlabel="rise in mean squared error", columns=2, height=2.6
            )
            for panel, rows in zip(axes, series.values(), strict=True):
                # A label in the config goes before the description that came with the data.
                labels = rows["variable"].map(view.printed_names).astype(object)
                names = labels.where(labels.notna(), rows["name"])
                plot_importance(rows.set_index(names), top=TOP_PREDICTORS, axes=panel)
            legend(figure)
            caption = (
                f"What the forecasts lose when the predictors of one {by} are permuted, and "
                f"through which channel. Below zero, they did harm. The {TOP_PREDICTORS} largest "
                "totals are shown."
            )
            yield Plot(
                name=f"importance_{slug(str(model))}_{by}{excerpt.suffix}",
                title=f"Importance by {by} in {view.label(model)} ({excerpt.words})",
                caption=caption,
                figure=figure,
            )


def history(view: View) -> Iterator[Plot]:
    """Yield the weight of each past outcome in the first forecast of each series in `view`."""
    if "history" not in view.scores:
        return
    table = view.scores["history"]
    first = table[table["target"] == table.groupby("series")["target"].transform("min")]
    cases = [rows for _, rows in first.groupby(["series", "model", "horizon"], sort=False)]
    cases = cases[: selection.MOST_PANELS]
    titles = [_history_title(view, rows) for rows in cases]
    figure, axes = panels(titles, ylabel="weight", columns=1, height=2.1)
    for panel, rows in zip(axes, cases, strict=True):
        draw_weights(panel, rows.set_index("past"), recessions=True)
    legend(figure)
    caption = (
        "The weight of each past outcome, beyond the share that it gets through the base. US "
        "recessions are shaded."
    )
    yield Plot("history", "Weights on history", caption, figure)


def _history_title(view: View, rows: pd.DataFrame) -> str:
    case = rows.iloc[0]
    # The past dates show whether the target is a month or a quarter.
    target = calendars.labels(pd.Index([*rows["past"], case["target"]]))[-1]
    return f"{view.label(case['series'])}: {view.label(case['model'])}'s forecast of {target}"
