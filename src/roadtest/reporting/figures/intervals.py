"""Figures of prediction intervals."""

from collections.abc import Iterator
from typing import Any

from roadtest.reporting.figures.style import COLOURS, Plot, legend, panels, tidy_dates
from roadtest.reporting.view import View

BAND_PERIODS = 150
MARKERS = "osD^vP*Xh<>p"


def coverage_and_width(view: View) -> Iterator[Plot]:
    if "intervals" not in view.scores:
        return
    rows = view.scores["intervals"]
    rows = rows[(rows["sample"] == rows["sample"].iloc[0]) & (rows["horizon"] == rows["horizon"].min())]
    series = dict(list(rows.groupby("series", sort=False))[:12])
    figure, axes = panels(list(series), "coverage", "mean width")
    for panel, part in zip(axes, series.values(), strict=True):
        families = part["model"].map(lambda name: view.model_grid.get(name, (name,))[0])
        for place, (family, line) in enumerate(part.groupby(families, sort=False)):
            style: dict[str, Any] = {
                "marker": MARKERS[place % len(MARKERS)],
                "markersize": 4,
                "elinewidth": 0.5,
                "linewidth": 0.6,
            }
            panel.errorbar(line["picp"], line["mpiw"], line["mpiw_se"], line["picp_se"], label=family, **style)
            for point in line[line["model"].isin(view.model_grid)].itertuples():
                text = point.model.removeprefix(f"{family} ")
                panel.annotate(text, (point.picp, point.mpiw), (4, 3), textcoords="offset points", fontsize=6.5)
        panel.axvline(part["coverage"].iloc[0], color="black", linestyle=":", label="target")
    legend(figure)
    caption = "The best interval is the lowest on or right of the dotted line. Bars are one standard error over seeds."
    yield Plot("coverage_width", "Coverage against width", caption, figure)


def bands(view: View) -> Iterator[Plot]:
    drawn = view.scores["drawn"]
    in_time = "accuracy" in view.scores
    if view.kind != "interval" or not (in_time or "x" in drawn):
        return
    models = list(drawn["model"].unique())
    models = models[:2] if in_time else models[:: -(-len(models) // 5)]
    drawn = drawn[drawn["horizon"] == drawn["horizon"].min()]
    series, x = dict(list(drawn.groupby("series", sort=False))[:12]), "target" if in_time else "x"
    figure, axes = panels(list(series), "" if in_time else "x")
    for panel, rows in zip(axes, series.values(), strict=True):
        for colour, model in zip(COLOURS, models, strict=False):
            part = rows[rows["model"] == model].sort_values(x)
            part = part.tail(BAND_PERIODS) if in_time else part
            panel.plot(part[x], part["lower"], color=colour, linewidth=0.9, label=model)
            panel.plot(part[x], part["upper"], color=colour, linewidth=0.9)
        panel.plot(
            part[x],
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
    yield Plot("bands", title, "Each pair of lines is one model's interval, from the first seed.", figure)
