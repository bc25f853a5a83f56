"""Figures of prediction intervals."""

from collections.abc import Iterator
from itertools import cycle, islice

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from roadtest.reporting.figures import selection
from roadtest.reporting.figures.scales import (
    leave_out_outliers,
    log_scale_if_wide,
    tidy_dates,
    with_gaps,
)
from roadtest.reporting.figures.style import (
    BLUE,
    COLOURS,
    RED,
    Plot,
    height_for,
    legend,
    name_rows,
    panels,
)
from roadtest.reporting.view import View
from roadtest.scoring.samples import WHOLE

BAND_PERIODS = 150
MOST_TUBES = 5
MOST_LISTS = 6
MARKERS = "osD^vP*Xh<>p"
MEASURES = {"picp": "coverage", "mpiw": "mean width", "interval_score": "interval score"}


def coverage_and_width(view: View) -> Iterator[Plot]:
    """Yield the coverage and width of each model in `view`, series by series."""
    table = selection.at_shortest_horizon(view.scores["intervals"])
    if table.empty:
        return
    sample = table["sample"].iloc[0]
    table = table[table["sample"] == sample]
    series = selection.first_series(view, table)
    by_title = {selection.series_title(view, name): rows for name, rows in series.items()}
    has_sweep = not selection.grid_points(view, "model").empty

    caption = "Coverage should reach the dotted line. A lower interval score is better."
    if table["model"].nunique() == 1 and len(series) > 1:
        shown = len(series)
        model = view.label(table["model"].iloc[0])
        figure = _lists(view, {model: pd.concat(series.values())}, named_by="series")
    elif has_sweep or len(series) == 1:
        shown = min(len(series), MOST_LISTS)
        figure = _lists(view, by_title, named_by="model")
    else:
        shown = len(series)
        figure = _scatters(view, by_title)
        caption = "The best interval is the lowest on or right of the dotted line."
    if table["picp_se"].notna().any():
        caption += " Bars are one standard error over seeds."
    caption += selection.series_note(view, shown)

    words = [] if sample == WHOLE else [view.label(sample)]
    if view.in_time_order:
        words.append(selection.horizon_words(table))
    title = f"Coverage and width ({', '.join(words)})" if words else "Coverage and width"
    yield Plot("coverage_width", title, caption, figure)


def pooled_coverage_and_width(view: View) -> Iterator[Plot]:
    """Yield the coverage and width of each model in `view`, over all series and horizons."""
    if "overall" not in view.scores:  # There was no date that all the models share.
        return
    pools = selection.pools(view, view.scores["overall"])
    caption = (
        "All series and horizons together. Coverage should reach the dotted line. A lower interval "
        "score is better."
    )
    figure = _lists(view, pools, named_by="model")
    yield Plot("coverage_width", "Coverage and width", caption, figure)


def _lists(view: View, parts: dict[str, pd.DataFrame], named_by: str) -> Figure:
    """Draw three panels for each part, in which each of its rows has a line and a name."""
    parts = dict(islice(parts.items(), MOST_LISTS))
    titles = []
    for title in parts:
        titles += [title, "", ""]
    figure, axes = panels(titles, height=height_for(max(map(len, parts.values()))))
    for number, rows in enumerate(parts.values()):
        coverage, width, score = axes[3 * number : 3 * number + 3]
        for panel, column in zip([coverage, width, score], MEASURES, strict=True):
            errors = rows.get(f"{column}_se")
            panel.errorbar(rows[column], range(len(rows)), xerr=errors, fmt="o", color=BLUE, ms=4)
            name_rows(panel, [view.label(name) for name in rows[named_by]])
            panel.tick_params(labelleft=panel is coverage)
            panel.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
            panel.set_xlabel(MEASURES[column])
        for target in rows["coverage"].unique():
            coverage.axvline(target, color="black", linestyle=":")
        log_scale_if_wide(width, "x", rows["mpiw"])
        log_scale_if_wide(score, "x", rows["interval_score"])
    return figure


def _scatters(view: View, series: dict[str, pd.DataFrame]) -> Figure:
    """Draw width against coverage, in a panel for each series."""
    models = list(pd.concat(series.values())["model"].unique())
    markers = dict(zip(models, cycle(MARKERS)))
    colours = dict(zip(models, cycle(COLOURS)))
    if view.in_time_order and len(models) <= len(COLOURS):
        colours = selection.model_colours(view, models)
    figure, axes = panels(list(series), xlabel="coverage", ylabel="mean width")
    for panel, rows in zip(axes, series.values(), strict=True):
        picp, mpiw = rows["picp"], rows["mpiw"]
        for model, coverage, width in zip(rows["model"], picp, mpiw, strict=True):
            label = view.label(model)
            panel.plot(coverage, width, markers[model], color=colours[model], ms=5, label=label)
        own = [colours[model] for model in rows["model"]]
        across, up = rows["picp_se"].fillna(0), rows["mpiw_se"].fillna(0)
        panel.hlines(mpiw, picp - across, picp + across, colors=own, linewidth=0.6)
        panel.vlines(picp, mpiw - up, mpiw + up, colors=own, linewidth=0.6)
        panel.axvline(rows["coverage"].iloc[0], color="black", linestyle=":", label="target")
        panel.locator_params(nbins=5, steps=[1, 2, 5, 10])
        log_scale_if_wide(panel, "y", mpiw)
    legend(figure)
    return figure


def bands(view: View) -> Iterator[Plot]:
    """Yield the intervals of the best model in `view` over time, with the outcomes they missed."""
    drawn = selection.scored_forecasts(view).dropna(subset=["lower", "upper"])
    excerpt = selection.along_time(selection.of_best_model(view, drawn))
    if excerpt.rows["target"].nunique() < 2:
        return
    best = view.label(excerpt.rows["model"].iloc[0])
    series = selection.first_series(view, excerpt.rows)
    figure, axes = panels([selection.series_title(view, name) for name in series])
    for panel, rows in zip(axes, series.values(), strict=True):
        _band(panel, rows.set_index("target").sort_index().tail(BAND_PERIODS), best)
    legend(figure)
    caption = selection.best_model_note(view, best, len(series), BAND_PERIODS)
    yield Plot("bands", f"Forecast bands ({excerpt.words})", caption, figure)


def _band(panel: Axes, rows: pd.DataFrame, model: str) -> None:
    label = f"{100 * rows['coverage'].iloc[0]:g}% interval of {model}"
    rows = with_gaps(rows.filter(["lower", "upper", "forecast", "actual"]))
    panel.fill_between(
        rows.index, rows["lower"], rows["upper"], color=BLUE, alpha=0.25, linewidth=0, label=label
    )
    if "forecast" in rows:  # The interval lies around a point forecast.
        panel.plot(rows["forecast"], color=BLUE, linewidth=0.9, label="forecast")
    actual = rows["actual"]
    is_missed = (actual < rows["lower"]) | (actual > rows["upper"])
    panel.plot(actual[~is_missed], ".", color="black", markersize=3, label="outcome")
    panel.plot(actual[is_missed], "x", color=RED, markersize=4, label="missed")
    leave_out_outliers(panel, rows)
    tidy_dates(panel)


def tubes(view: View) -> Iterator[Plot]:
    """Yield the intervals in `view` against the predictor, for data sets that have only one."""
    if "x" not in view.scores["drawn"]:
        return
    drawn = view.scores["drawn"].dropna(subset="x")
    models = drawn["model"].unique()
    # Evenly spaced models show both ends of a sweep.
    places = np.linspace(0, len(models) - 1, min(len(models), MOST_TUBES)).round().astype(int)
    series = selection.first_series(view, drawn)
    figure, axes = panels([view.label(name) for name in series], xlabel="x", ylabel="y")
    for panel, rows in zip(axes, series.values(), strict=True):
        outcomes = rows[rows["model"] == rows["model"].iloc[0]]
        panel.plot(outcomes["x"], outcomes["actual"], ".", color="0.7", ms=2.5, label="outcome")
        for colour, model in zip(COLOURS, models[places], strict=False):
            tube = rows[rows["model"] == model].set_index("x").sort_index()
            panel.plot(tube["lower"], color=colour, linewidth=1, label=view.label(model))
            panel.plot(tube["upper"], color=colour, linewidth=1)
        leave_out_outliers(panel, rows[["actual", "lower", "upper"]])
    legend(figure)
    caption = "Each pair of lines is one model's interval, from the first seed."
    if len(places) < len(models):
        caption += f" Of the {len(models)} models, {len(places)} are shown."
    caption += selection.series_note(view, len(series))
    yield Plot("bands", "Tubes over the test data", caption, figure)
