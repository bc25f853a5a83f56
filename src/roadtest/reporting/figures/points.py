"""Figures of point forecasts in time order."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from roadtest.reporting.figures import selection
from roadtest.reporting.figures.scales import leave_out_outliers, tidy_dates, with_gaps
from roadtest.reporting.figures.selection import Excerpt
from roadtest.reporting.figures.style import Plot, legend, panels
from roadtest.reporting.view import View

RIVALS_IN_PATHS = 2
RIVALS_IN_GAINS = 8
PATH_PERIODS = 250
MOST_VECTOR_DOTS = 2000  # More would make a PDF slow to open.
DOTS_IN_A_BIN = 8
MOST_BINS = 10


def in_time(view: View) -> Iterator[Plot]:
    """Yield the forecasts, gains and calibration of `view`, in each of its samples.

    With only a few origins there are no gains or regressions to draw, only the forecasts.
    """
    drawn = selection.scored_forecasts(view).dropna(subset="forecast")
    every_excerpt = selection.excerpts(view, view.kind.losses(drawn, view.scoring))
    excerpts = [excerpt for excerpt in every_excerpt if selection.is_long(excerpt.rows)]
    for excerpt in excerpts:
        yield _forecasts(view, excerpt)
        models = set(excerpt.rows["model"])
        if len(models) > 1 and view.scoring.benchmark in models:
            yield _gains(view, excerpt)
        if view.scoring.by_cell:
            yield _calibration(view, excerpt)
    if not excerpts:
        latest = selection.along_time(drawn)
        if selection.is_long(latest.rows):
            yield _forecasts(view, latest)


def _leaders(view: View, sample: str) -> dict[str, str]:
    """Return the colours of the benchmark and its best rivals."""
    best = selection.rivals(view, sample)[:RIVALS_IN_PATHS]
    return selection.model_colours(view, [str(view.scoring.benchmark), *best])


def _what_is_shown(view: View, series: int) -> str:
    words = selection.series_note(view, series)
    if len(selection.rivals(view)) > RIVALS_IN_PATHS:
        words += f" The models are {view.benchmark} and the {RIVALS_IN_PATHS} best others."
    return words


def _by_model(rows: pd.DataFrame, column: str, models: dict[str, str]) -> pd.DataFrame:
    """Give one series' column a row for each target date, and a column for each of the models."""
    return rows.pivot(index="target", columns="model", values=column).filter(models)


def _draw_paths(panel: Axes, view: View, rows: pd.DataFrame, colours: dict[str, str]) -> None:
    outcomes = with_gaps(rows.groupby("target")[["actual"]].first().tail(PATH_PERIODS))
    forecasts = _by_model(rows, "forecast", colours).reindex(outcomes.index)
    panel.plot(outcomes["actual"], color="black", linewidth=1.5, label="outcome")
    for model in forecasts:
        panel.plot(forecasts[model], color=colours[model], linewidth=1, label=view.label(model))
    leave_out_outliers(panel, np.column_stack([outcomes, forecasts]))
    tidy_dates(panel)


def _forecasts(view: View, excerpt: Excerpt) -> Plot:
    series = selection.first_series(view, excerpt.rows)
    colours = _leaders(view, excerpt.sample)
    figure, axes = panels([selection.series_title(view, name) for name in series])
    for panel, rows in zip(axes, series.values(), strict=True):
        _draw_paths(panel, view, rows, colours)
    legend(figure)
    caption = "Each forecast is drawn at the date that it is for."
    caption += _what_is_shown(view, len(series))
    if max(rows["target"].nunique() for rows in series.values()) > PATH_PERIODS:
        caption += f" The last {PATH_PERIODS} periods are drawn."
    title = f"Forecasts and outcomes ({excerpt.words})"
    return Plot(f"forecasts{excerpt.suffix}", title, caption, figure)


def _gains(view: View, excerpt: Excerpt) -> Plot:
    benchmark = str(view.scoring.benchmark)
    rivals = selection.rivals(view, excerpt.sample)
    colours = selection.model_colours(view, [benchmark, *rivals[:RIVALS_IN_GAINS]])
    series = selection.first_series(view, excerpt.rows)
    titles = [selection.series_title(view, name) for name in series]
    figure, axes = panels(titles, ylabel=f"gain on {view.benchmark}")
    for panel, rows in zip(axes, series.values(), strict=True):
        losses = with_gaps(_by_model(rows, "loss", colours).dropna())
        if benchmark in losses:
            for model in losses.columns.drop(benchmark):
                gain = (losses[benchmark] - losses[model]).cumsum()
                panel.plot(gain, color=colours[model], label=view.label(model))
        panel.axhline(0, color="black", linewidth=0.6)
        tidy_dates(panel)
    legend(figure)
    caption = (
        f"The running sum of {view.benchmark}'s {view.loss_name} less each model's. Above zero, "
        "the model is ahead. A jump means that a few dates made the gain."
    )
    caption += selection.series_note(view, len(series))
    if len(rivals) > RIVALS_IN_GAINS:
        caption += f" The {RIVALS_IN_GAINS} best models are drawn."
    return Plot(f"gain{excerpt.suffix}", f"Cumulative gain ({excerpt.words})", caption, figure)


def _calibration(view: View, excerpt: Excerpt) -> Plot:
    series = selection.first_series(view, excerpt.rows)
    colours = _leaders(view, excerpt.sample)
    titles = [selection.series_title(view, name) for name in series]
    figure, axes = panels(titles, xlabel="forecast", ylabel="outcome", height=2.8)
    for panel, rows in zip(axes, series.values(), strict=True):
        for model, colour in colours.items():
            _regression(panel, rows[rows["model"] == model], colour, view.label(model))
        middle = rows["actual"].median()
        panel.axline(
            (middle, middle), slope=1, color="black", linestyle=":", label="outcome = forecast"
        )
        leave_out_outliers(panel, rows.loc[rows["model"].isin(list(colours)), "forecast"], "x")
        leave_out_outliers(panel, rows["actual"], "y")
        panel.locator_params(nbins=5)
    legend(figure)
    caption = (
        "A calibrated forecast's fitted line lies on the dotted one. Diamonds are means of bins, "
        "and show any curve."
    )
    caption += _what_is_shown(view, len(series))
    title = f"Outcomes against forecasts ({excerpt.words})"
    return Plot(f"mz{excerpt.suffix}", title, caption, figure)


def _regression(panel: Axes, rows: pd.DataFrame, colour: str, label: str) -> None:
    """Draw one model's outcomes against its forecasts, with a fitted line and means of bins."""
    if rows.empty:
        return
    pairs = rows[["forecast", "actual"]].sort_values("forecast")
    panel.scatter(
        pairs["forecast"],
        pairs["actual"],
        s=7,
        color=colour,
        alpha=0.35,
        linewidths=0,
        rasterized=len(pairs) > MOST_VECTOR_DOTS,
    )
    if pairs["forecast"].nunique() > 1:
        line = np.polynomial.Polynomial.fit(pairs["forecast"], pairs["actual"], deg=1)
        panel.plot(*line.linspace(2), color=colour)
    bins = np.clip(len(pairs) // DOTS_IN_A_BIN, 2, MOST_BINS)
    means = pairs.groupby(np.arange(len(pairs)) * bins // len(pairs)).mean()
    panel.scatter(
        means["forecast"],
        means["actual"],
        s=22,
        marker="D",
        color=colour,
        edgecolors="white",
        linewidths=0.5,
        zorder=3,
        label=label,
    )
