"""Figures of how far a point forecast's score moves, over seeds and over specifications."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from roadtest.reporting.figures import selection
from roadtest.reporting.figures.scales import leave_out_outliers
from roadtest.reporting.figures.style import (
    BLUE,
    COLOURS,
    GREY,
    Plot,
    height_for,
    legend,
    name_rows,
    panels,
)
from roadtest.reporting.tables.explanations import specification_rows
from roadtest.reporting.view import View
from roadtest.scoring.explained import CALIBRATIONS

R2 = "out-of-sample R²"
CLUSTER_WIDTH = 0.7  # Of the step between two grid points, for the dots of all the models.
CALIBRATION_MARKERS = "osx"


def fit_over_seeds(view: View) -> Iterator[Plot]:
    """Yield the R2 of each model in `view`, on each data set or at each point of their grid."""
    grid = selection.grid_points(view, "series")
    is_one_grid = (
        len(grid.columns) > 0
        and view.descriptions["series"]["series_entry"].nunique() == 1
        and view.scores["fit"]["model"].nunique() <= len(COLOURS)
    )
    figure = _along_grid(view, grid) if is_one_grid else _by_series(view)
    yield Plot("fit", "Out-of-sample R2", "Means over seeds, with one standard error.", figure)


def _by_series(view: View) -> Figure:
    table = view.scores["fit"]
    series = selection.first_series(view, table)
    titles = [view.label(name) for name in series]
    figure, axes = panels(titles, xlabel=R2, height=height_for(table["model"].nunique()))
    for panel, rows in zip(axes, series.values(), strict=True):
        panel.errorbar(rows["r2"], range(len(rows)), xerr=rows["r2_se"], fmt="o", color=BLUE)
        name_rows(panel, [view.label(model) for model in rows["model"]])
        panel.locator_params(axis="x", nbins=4)
    return figure


def _along_grid(view: View, grid: pd.DataFrame) -> Figure:
    """Draw a panel for each value of the grid's first key, with its other keys along the axis."""
    rows = view.scores["fit"].join(grid, on="series")
    along = list(grid.columns)
    parts = {"": rows}
    if len(along) > 1:
        first = along.pop(0)
        values = rows[first].unique()[: selection.MOST_PANELS]
        parts = {_panel_title(view, first, value): rows[rows[first] == value] for value in values}

    xlabel = " and ".join(selection.setting_name(view, column) for column in along)
    figure, axes = panels(list(parts), xlabel=xlabel, ylabel=R2, columns=2)
    for panel, part in zip(axes, parts.values(), strict=True):
        _clusters(panel, view, part, along)
    legend(figure)
    return figure


def _panel_title(view: View, column: str, value: object) -> str:
    if isinstance(value, str):
        return view.label(value)
    return selection.setting_words(view, column, value)


def _clusters(panel: Axes, view: View, rows: pd.DataFrame, along: list[str]) -> None:
    """Draw the models side by side at each point of the grid."""
    points = rows.groupby(along, sort=False)
    places = points.ngroup()
    models = rows["model"].unique()
    for number, model in enumerate(models):
        is_own = rows["model"] == model
        shift = CLUSTER_WIDTH * ((number + 0.5) / len(models) - 0.5)
        panel.errorbar(
            places[is_own] + shift,
            rows.loc[is_own, "r2"],
            yerr=rows.loc[is_own, "r2_se"],
            fmt=".",
            color=COLOURS[number],
            label=view.label(model),
        )
    names = [
        "\n".join(selection.value_words(view, value) for value in point) for point, _ in points
    ]
    panel.set_xticks(range(len(names)), names)
    panel.tick_params(axis="x", length=0)
    for place in range(1, len(names), 2):
        panel.axvspan(place - 0.5, place + 0.5, color="0.95", zorder=0)
    panel.set_xlim(-0.5, len(names) - 0.5)
    leave_out_outliers(panel, rows["r2"])


def specifications(view: View) -> Iterator[Plot]:
    """Yield the relative RMSE of each variant in `view`, if its models gave their calibrations."""
    if "calibrations" not in view.scores:
        return
    for place, excerpt in enumerate(selection.excerpts(view, specification_rows(view))):
        cells = list(excerpt.rows.groupby(["series", "model"], sort=False))[: selection.MOST_PANELS]
        figure, axes = panels(
            [f"{view.label(series)}: {view.label(model)}" for (series, model), _ in cells],
            xlabel=f"RMSE relative to {view.benchmark}",
            columns=2,
            height=height_for(excerpt.rows["variant"].nunique()),
        )
        for panel, (_, rows) in zip(axes, cells, strict=True):
            _variants(panel, view, rows)
        legend(figure)
        caption = (
            "Each variant under each calibration, from best to worst. Left of the dashed line, the "
            f"model beats {view.benchmark}. A result that holds in only a few rows is fragile."
        )
        name = "specifications" if place == 0 else f"specifications{excerpt.suffix}"
        yield Plot(name, f"Specification curve ({excerpt.words})", caption, figure)


def _variants(panel: Axes, view: View, rows: pd.DataFrame) -> None:
    ratios = rows.pivot(index="variant", columns="calibration", values="relative_rmse")
    ratios = ratios.loc[ratios.mean(axis=1).sort_values(kind="stable").index]
    for number, calibration in enumerate(CALIBRATIONS):
        panel.plot(
            ratios[calibration],
            np.arange(len(ratios)),
            CALIBRATION_MARKERS[number],
            color=COLOURS[number],
            markerfacecolor="none",
            markersize=5,
            markeredgewidth=1.2,
            label=f"calibration: {calibration}",
        )
    name_rows(panel, [view.label(variant) for variant in ratios.index])
    panel.axvline(1, color=GREY, linestyle="--")
    panel.locator_params(axis="x", nbins=6)
