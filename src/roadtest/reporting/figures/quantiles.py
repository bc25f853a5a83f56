"""Figures of forecast quantiles, and of a value at risk."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from roadtest.reporting.figures import selection
from roadtest.reporting.figures.scales import leave_out_outliers, tidy_dates, with_gaps
from roadtest.reporting.figures.style import BLUE, COLOURS, RED, Plot, legend, panels
from roadtest.reporting.view import View
from roadtest.scoring.quantile import LEVEL_DIGITS
from roadtest.scoring.risk import TAIL, tail_probability

MOST_LINES = 8
MOST_BREACH_PANELS = 6
FAN_PERIODS = 150
FAN_COVERAGES = [0.9, 0.5]  # Of many levels, a fan shows the pairs that are nearest to these.


def reliability(view: View) -> Iterator[Plot]:
    """Yield the share of outcomes below each quantile in `view`, against its level."""
    table = view.scores.get("quantile_levels")
    if table is None or table["level"].nunique() == 1:
        return
    if view.in_time_order:
        parts = dict(islice(selection.pools(view, table).items(), selection.MOST_PANELS))
        models = selection.ranked_models(view)
        colours = selection.model_colours(view, models[:MOST_LINES])
    else:
        series = selection.first_series(view, table)
        parts = {view.label(name): rows for name, rows in series.items()}
        models = list(table["model"].unique())
        colours = dict(zip(models[:MOST_LINES], COLOURS, strict=False))

    figure, axes = panels(
        list(parts), xlabel="level of the quantile", ylabel="share of outcomes below it", height=3.2
    )
    for panel, rows in zip(axes, parts.values(), strict=True):
        for model, colour in colours.items():
            _reliability_line(panel, rows[rows["model"] == model], colour, view.label(model))
        ends = [rows["level"].min(), rows["level"].max()]
        panel.plot(ends, ends, color="black", linestyle=":", label="calibrated")
    legend(figure)
    caption = (
        "Calibrated quantiles lie on the dotted line. Above it, the quantiles are too high. A "
        "flatter curve means that the forecasts are too narrow, and a steeper one too wide."
    )
    if "share_equal" in table and table["share_equal"].any():
        caption += " The shading adds the outcomes that equal the quantile."
    if len(colours) < len(models):
        caption += f" Of the {len(models)} models, {len(colours)} are shown."
    yield Plot("reliability", "Reliability of the quantiles", caption, figure)


def _reliability_line(panel: Axes, rows: pd.DataFrame, colour: str, label: str) -> None:
    if rows.empty:
        return
    rows = rows.sort_values("level")
    level, below = rows["level"], rows["share_below"]
    panel.plot(level, below, marker="o", markersize=3, color=colour, label=label)
    if "share_equal" in rows and rows["share_equal"].any():
        with_ties = below + rows["share_equal"]
        panel.fill_between(level, below, with_ties, color=colour, alpha=0.15, linewidth=0)


def in_time(view: View) -> Iterator[Plot]:
    """Yield the quantiles of `view` over time: as a fan if levels pair off, or else as breaches."""
    drawn = selection.scored_forecasts(view).dropna(subset="forecast")
    drawn = drawn.round({"quantile_level": LEVEL_DIGITS})
    levels = np.sort(drawn["quantile_level"].unique())
    if central_pairs(levels):
        yield from _fans(view, drawn)
    elif len(levels):
        level = min(levels, key=tail_probability)
        yield from breaches(view, drawn[drawn["quantile_level"] == level], level)


def central_pairs(levels: np.ndarray) -> list[tuple[float, float]]:
    """Choose from sorted `levels` the lower and upper level of a fan's bands, widest first."""
    pairs = [
        (lower, upper)
        for lower in levels[levels < 0.5]
        for upper in levels[np.isclose(levels, 1 - lower)]
    ]
    if len(pairs) <= len(FAN_COVERAGES):
        return pairs
    coverages = np.array([upper - lower for lower, upper in pairs])
    nearest = {np.abs(coverages - wanted).argmin() for wanted in FAN_COVERAGES}
    return [pairs[place] for place in sorted(nearest)]


def draw_fan(panel: Axes, quantiles: pd.DataFrame, model: str, colour: str = BLUE) -> None:
    """Draw on `panel` the `quantiles` of a `model`, with a column for each level, in one `colour`.

    Levels that pair off become bands around the median. If none do, each is a line.
    """
    pairs = central_pairs(quantiles.columns.to_numpy(float))
    for place, (lower, upper) in enumerate(pairs):
        panel.fill_between(
            quantiles.index,
            quantiles[lower],
            quantiles[upper],
            color=colour,
            alpha=0.2 + 0.15 * place,
            linewidth=0,
            label=f"{100 * (upper - lower):g}% interval of {model}",
        )
    for level in quantiles.columns.intersection([0.5]) if pairs else quantiles.columns:
        name = "median" if level == 0.5 else f"{100 * level:g}% quantile"
        panel.plot(quantiles[level], color=colour, linewidth=1, label=f"{name} of {model}")


def _fans(view: View, drawn: pd.DataFrame) -> Iterator[Plot]:
    excerpt = selection.along_time(selection.of_best_model(view, drawn))
    if excerpt.rows["target"].nunique() < 2:
        return
    best = view.label(excerpt.rows["model"].iloc[0])
    series = selection.first_series(view, excerpt.rows)
    figure, axes = panels([selection.series_title(view, name) for name in series])
    for panel, rows in zip(axes, series.values(), strict=True):
        quantiles = rows.pivot(index="target", columns="quantile_level", values="forecast")
        quantiles = quantiles.tail(FAN_PERIODS)
        outcomes = rows.groupby("target")["actual"].first().tail(FAN_PERIODS)
        draw_fan(panel, with_gaps(quantiles), best)
        panel.plot(outcomes, ".", color="black", markersize=3, label="outcome")
        leave_out_outliers(panel, np.column_stack([outcomes, quantiles]))
        tidy_dates(panel)
    legend(figure)
    caption = selection.best_model_note(view, best, len(series), FAN_PERIODS)
    yield Plot("fan", f"Forecast quantiles and outcomes ({excerpt.words})", caption, figure)


def breaches(view: View, drawn: pd.DataFrame, level: float) -> Iterator[Plot]:
    """Yield the `drawn` forecasts of one quantile `level` in `view`, and the outcomes beyond it."""
    excerpt = selection.along_time(drawn.dropna(subset="forecast"))
    cases = {}
    models = selection.ranked_models(view)
    for series, rows in excerpt.rows.groupby("series", sort=False):
        for model in models:
            if (rows["model"] == model).any():
                cases[str(series), model] = rows[rows["model"] == model]
    shown = dict(islice(cases.items(), MOST_BREACH_PANELS))
    if not shown:
        return

    name = "value at risk" if tail_probability(level) <= TAIL else "quantile"
    titles = [_breach_title(view, *case, rows, level) for case, rows in shown.items()]
    figure, axes = panels(titles, columns=1 if len(shown) <= 3 else 2, height=2.2)
    for panel, rows in zip(axes, shown.values(), strict=True):
        _draw_breaches(panel, rows, level, f"{100 * level:g}% {name}")
    legend(figure)
    caption = "Breaches should be about as many as expected, and should not come in clusters."
    if len(shown) < len(cases):
        caption += " Only the first series and the best models are shown."
    title = f"The {name} and its breaches ({excerpt.words})"
    yield Plot("breaches", title, caption, figure)


def _is_breach(rows: pd.DataFrame, level: float) -> pd.Series:
    if level <= 0.5:
        return rows["actual"] < rows["forecast"]
    return rows["actual"] > rows["forecast"]


def _breach_title(view: View, series: str, model: str, rows: pd.DataFrame, level: float) -> str:
    name = view.label(model)
    if selection.count_series(view) > 1:
        name = f"{view.label(series)}, {name}"
    expected = len(rows) * tail_probability(level)
    return f"{name}: {_is_breach(rows, level).sum():,} breached, {expected:,.1f} expected"


def _draw_breaches(panel: Axes, rows: pd.DataFrame, level: float, label: str) -> None:
    columns = ["actual", "forecast", "expected_shortfall"]
    rows = with_gaps(rows.set_index("target").sort_index().filter(columns))
    panel.plot(rows["actual"], color="0.65", linewidth=0.6, label="outcome")
    panel.plot(rows["forecast"], color=BLUE, linewidth=1, label=label)
    if "expected_shortfall" in rows and rows["expected_shortfall"].notna().any():
        shortfall = rows["expected_shortfall"]
        panel.plot(shortfall, color=BLUE, linewidth=0.6, linestyle="--", label="expected shortfall")
    breached = rows.loc[_is_breach(rows, level), "actual"]
    panel.plot(breached, "o", color=RED, markersize=3.5, label="breach")
    tidy_dates(panel)
