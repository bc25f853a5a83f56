"""Figures of prediction intervals."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from roadtest.reporting.figures.style import COLOURS, Plot, legend, panels, tidy_dates, with_gaps
from roadtest.reporting.view import View

BAND_PERIODS = 150
MARKERS = "osD^vP*Xh<>p"
CORNERS = [((4, 3), "left"), ((-4, -8), "right"), ((-4, 3), "right"), ((4, -8), "left")]


def coverage_and_width(view: View) -> Iterator[Plot]:
    if "intervals" not in view.scores:
        return
    rows = view.scores["intervals"]
    rows = rows[
        (rows["sample"] == rows["sample"].iloc[0]) & (rows["horizon"] == rows["horizon"].min())
    ]
    series = dict(list(rows.groupby("series", sort=False))[:12])
    figure, axes = panels([view.with_units(name) for name in series], "coverage", "mean width")
    # A sweep over one data set is read across panels, which needs one scale.
    if len({view.series_grid.get(name, (name,))[0] for name in series}) == 1:
        for panel in axes[1:]:
            panel.sharex(axes[0])
            panel.sharey(axes[0])
    for panel, part in zip(axes, series.values(), strict=True):
        families = part["model"].map(lambda name: view.model_grid.get(name, (name,))[0])
        for place, (family, line) in enumerate(part.groupby(families, sort=False)):
            style: dict[str, Any] = {
                "marker": MARKERS[place % len(MARKERS)],
                "markersize": 4,
                "elinewidth": 0.5,
                "linewidth": 0.6,
            }
            panel.errorbar(
                line["picp"], line["mpiw"], line["mpiw_se"], line["picp_se"], label=family, **style
            )
            _name_points(panel, line[line["model"].isin(view.model_grid)], family)
        panel.axvline(part["coverage"].iloc[0], color="black", linestyle=":", label="target")
        panel.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    legend(figure)
    caption = "The best interval is the lowest on or right of the dotted line."
    if rows["picp_se"].notna().any():
        caption += " Bars are one standard error over seeds."
    which = "" if (sample := rows["sample"].iloc[0]) == "all" else f" ({sample})"
    yield Plot("coverage_width", f"Coverage against width{which}", caption, figure)


def _name_points(axes: Axes, line: pd.DataFrame, family: str) -> None:
    """Points that are close together take their names at different corners."""
    places = line[["picp", "mpiw"]]
    near = (places.max() - places.min()) / [5, 20]  # A name is wider than it is tall.
    for count, point in enumerate(line.itertuples()):
        neighbours = ((places.iloc[:count] - places.iloc[count]).abs() <= near).all(axis=1).sum()
        offset, side = CORNERS[neighbours % len(CORNERS)]
        text = point.model.removeprefix(f"{family} ")
        axes.annotate(
            text, (point.picp, point.mpiw), offset, textcoords="offset points", ha=side, fontsize=7
        )


def bands(view: View) -> Iterator[Plot]:
    drawn = view.scores["drawn"]
    in_time = view.in_time_order
    if not (in_time or "x" in drawn):
        return
    models = list(drawn["model"].unique())
    models = models[:2] if in_time else models[:: -(-len(models) // 5)]
    drawn = drawn[drawn["horizon"] == drawn["horizon"].min()]
    series, x = dict(list(drawn.groupby("series", sort=False))[:12]), "target" if in_time else "x"
    titles = [view.with_units(name) for name in series]
    figure, axes = panels(titles) if in_time else panels(titles, "x", "y")
    for panel, rows in zip(axes, series.values(), strict=True):
        for colour, model in zip(COLOURS, models, strict=False):
            part = rows[rows["model"] == model].sort_values(x).set_index(x)
            part = with_gaps(part.tail(BAND_PERIODS)) if in_time else part
            panel.plot(part["lower"], color=colour, linewidth=0.9, label=model)
            panel.plot(part["upper"], color=colour, linewidth=0.9)
        panel.plot(
            part["actual"],
            ".",
            color="0.1" if in_time else "0.65",
            markersize=2.5,
            zorder=1,
            label="outcome",
        )
        tidy_dates(panel)
    legend(figure)
    title = "Forecast bands" if in_time else "Tubes over the test data"
    caption = "Each pair of lines is one model's interval, from the first seed."
    if len(models) < (fitted := drawn["model"].nunique()):
        caption += f" Of the {fitted} models, {len(models)} are shown."
    if in_time:
        caption += f" At most the last {BAND_PERIODS} periods are drawn."
    yield Plot("bands", title, caption, figure)
