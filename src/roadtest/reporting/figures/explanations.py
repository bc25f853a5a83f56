"""Figures that explain LGB+ and LGBA+. The `plot_` functions also serve a user's own fitted model."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from roadtest._utils import calendars
from roadtest._utils.files import slug
from roadtest.reporting.figures.style import COLOURS, Plot, legend, panels, tidy_dates

if TYPE_CHECKING:
    from roadtest.reporting.view import View

# Peaks and troughs, from the National Bureau of Economic Research.
US_RECESSIONS = [
    ("1960-04", "1961-02"),
    ("1969-12", "1970-11"),
    ("1973-11", "1975-03"),
    ("1980-01", "1980-07"),
    ("1981-07", "1982-11"),
    ("1990-07", "1991-03"),
    ("2001-03", "2001-11"),
    ("2007-12", "2009-06"),
    ("2020-02", "2020-04"),
]


def _axes(axes: Axes | None) -> Axes:
    if axes is not None:
        return axes
    from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def _times(index: pd.Index) -> pd.Index:
    return index.to_timestamp() if isinstance(index, pd.PeriodIndex) else index


def _stacked_bars(axes: Axes, parts: pd.DataFrame, across: bool = False) -> None:
    """Positive parts stack up and negative ones down."""
    places = np.arange(len(parts)) if across else _times(parts.index)
    width = 0.8 if across or len(parts) < 2 else 0.9 * np.diff(places).min()
    above, below = np.zeros(len(parts)), np.zeros(len(parts))
    for colour, (name, column) in zip(COLOURS, parts.items(), strict=False):
        values = column.to_numpy()
        draw: Any = axes.barh if across else axes.bar
        draw(places, values, width, np.where(values > 0, above, below), color=colour, label=name)
        above, below = above + values.clip(min=0), below + values.clip(max=0)
    axes.use_sticky_edges = False


def plot_channels(parts: pd.DataFrame, actual: Any = None, axes: Axes | None = None) -> Axes:
    """Draw `model.decompose(X)`: the two channels, and the outcomes less the base."""
    panel = _axes(axes)
    _stacked_bars(panel, parts[["linear", "tree"]])
    if actual is not None:
        outcome = np.asarray(actual) - parts["base"]
        panel.plot(_times(parts.index), outcome, color="black", label="outcome less training mean")
    tidy_dates(panel)
    if axes is None:
        panel.legend()
    return panel


def plot_importance(importance: pd.DataFrame, top: int = 10, axes: Axes | None = None) -> Axes:
    """Draw the largest rows of `model.importance(X, y)`."""
    panel, largest = _axes(axes), importance.nlargest(top, "total")[::-1]
    _stacked_bars(panel, largest[["linear", "tree", "cross"]], across=True)
    names = [textwrap.fill(str(name), 52, max_lines=2, placeholder="...") for name in largest.index]
    panel.set_yticks(range(len(largest)), names, fontsize=7.5, linespacing=1, parse_math=False)
    panel.axvline(0, color="black", linewidth=0.6)
    panel.locator_params(axis="x", nbins=3)
    panel.xaxis.set_major_formatter("{x:.2g}")
    if axes is None:
        panel.legend()
    return panel


def plot_history_weights(
    weights: Any, row: int = -1, recessions: bool = False, axes: Axes | None = None
) -> Axes:
    """Draw one forecast of `model.history_weights(X)`, optionally with US recessions shaded."""
    parts = pd.DataFrame(
        {name: pd.DataFrame(getattr(weights, name)).iloc[row] for name in ["linear", "tree"]}
    )
    panel = _draw_history(_axes(axes), parts, recessions)
    if axes is None:
        panel.legend()
    return panel


def _draw_history(axes: Axes, parts: pd.DataFrame, recessions: bool) -> Axes:
    _stacked_bars(axes, parts[["linear", "tree"]])
    times = _times(parts.index)
    for peak, trough in US_RECESSIONS if recessions and isinstance(times, pd.DatetimeIndex) else []:
        if times[0] <= pd.Timestamp(peak) <= times[-1]:
            axes.axvspan(pd.Timestamp(peak), pd.Timestamp(trough), color="0.88", zorder=0)  # type: ignore[arg-type]
    return axes


def explained(view: "View") -> Iterator[Plot]:
    from roadtest.reporting.figures.points import plain_samples

    if "channel_paths" in view.scores:
        for suffix, which, sample in plain_samples(view, view.scores["channel_paths"]):
            for model, rows in sample.groupby("model", sort=False):
                figure, axes = panels([view.with_units(name) for name in rows["series"].unique()])
                for panel, (_, part) in zip(axes, rows.groupby("series", sort=False), strict=True):
                    plot_channels(part.set_index("target"), part["actual"], panel)
                legend(figure)
                caption = (
                    "Each forecast less the training mean, split into its linear and tree parts."
                )
                yield Plot(
                    f"channels_{slug(model)}{suffix}",
                    f"Channels of {model}{which}",
                    caption,
                    figure,
                )
    if "importance" in view.scores:
        for suffix, which, sample in plain_samples(view, view.scores["importance"]):
            for (model, by), rows in sample.groupby(["model", "by"], sort=False):
                figure, axes = panels(
                    list(rows["series"].unique()),
                    "rise in mean squared error",
                    columns=2,
                    height=2.8,
                )
                for panel, (_, part) in zip(axes, rows.groupby("series", sort=False), strict=True):
                    plot_importance(part.set_index("name"), 8, panel)
                legend(figure)
                caption = (
                    f"What the forecasts lose when a {by}'s predictors are permuted, and through which channel. Below "
                    "zero, they did harm. The eight largest totals are shown."
                )
                yield Plot(
                    f"importance_{slug(model)}_{by}{suffix}",
                    f"Importance by {by} in {model}{which}",
                    caption,
                    figure,
                )
    if "history" in view.scores:
        rows = view.scores["history"]
        first = rows[rows["target"] == rows.groupby("series")["target"].transform("min")]
        cases = dict(list(first.groupby(["series", "model", "horizon"], sort=False))[:12])
        # The past dates show whether the target is a month or a quarter.
        targets = [
            calendars.labels(pd.Index([*part["past"], part["target"].iloc[0]]))[-1]
            for part in cases.values()
        ]
        titles = [
            f"{series}: {model}'s forecast of {target}"
            for (series, model, _), target in zip(cases, targets, strict=True)
        ]
        figure, axes = panels(titles, y="weight", columns=1, height=2.1)
        for panel, part in zip(axes, cases.values(), strict=True):
            _draw_history(panel, part.set_index("past"), recessions=True)
        legend(figure)
        caption = (
            "The weight of each past outcome, beyond the equal share that all get from the mean. US recessions are "
            "shaded."
        )
        yield Plot("history", "Weights on history", caption, figure)
