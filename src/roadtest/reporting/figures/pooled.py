"""Figures of the overall answer, for any kind of forecast: by horizon, and over the series."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes

from roadtest.reporting.figures import selection
from roadtest.reporting.figures.scales import log_scale_if_wide
from roadtest.reporting.figures.style import GREY, Plot, height_for, legend, name_rows, panels
from roadtest.reporting.reading import SIGNIFICANT
from roadtest.reporting.tables.overall import score_name
from roadtest.reporting.view import View

MOST_LINES = 8
MOST_BOXES = 25
MOST_TICKS = 12
FEWEST_SERIES = 3
MOST_DOTS = 30  # More series than this are left to the box alone.
BOX_LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95]


def _varied_pools(view: View, name: str, column: str, fewest: int) -> dict[str, pd.DataFrame]:
    """Return the pools of the table of this name that have enough values of a column."""
    if name not in view.scores:  # There was no date that all the models share.
        return {}
    every_pool = selection.pools(view, view.scores[name]).items()
    varied = ((title, rows) for title, rows in every_pool if rows[column].nunique() >= fewest)
    return dict(islice(varied, selection.MOST_PANELS))


def skill_by_horizon(view: View) -> Iterator[Plot]:
    """Yield each model's score in `view` over the benchmark's, at each horizon.

    Where there are no such ratios, as with a single model, the scores themselves are drawn.
    """
    pools = _varied_pools(view, "by_horizon", "horizon", fewest=2)
    if not pools:
        return
    table = pd.concat(pools.values())
    rivals = selection.rivals(view)
    is_relative = table.loc[table["model"].isin(rivals), "ratio"].notna().any()
    models = rivals if is_relative else selection.ranked_models(view)
    colours = selection.model_colours(view, models[:MOST_LINES])

    score = " or ".join(score_name(name, view) for name in table["ranked_by"].unique())
    ylabel = f"{score} relative to {view.benchmark}" if is_relative else score
    figure, axes = panels(list(pools), xlabel="horizon", ylabel=ylabel, height=2.7)
    for panel, rows in zip(axes, pools.values(), strict=True):
        rows = rows[rows["model"].isin(list(colours))].sort_values("horizon")
        rows = rows.assign(score=rows["ratio"] if is_relative else _ranked_scores(rows))
        for model, colour in colours.items():
            _skill_line(panel, rows[rows["model"] == model], colour, view.label(model))
        if is_relative:
            panel.axhline(1, color=GREY, linestyle="--", label=view.benchmark, zorder=1)
        log_scale_if_wide(panel, "y", [*rows["score"], 1] if is_relative else rows["score"])
        _mark_horizons(panel, rows["horizon"].unique())

    caption = "Lower is better."
    if is_relative:
        caption = f"Below the dashed line, a model beats {view.benchmark}."
    if "dm_holm" in table and table["dm_holm"].notna().any():
        axes[-1].plot([], [], "o", color="black", ms=4, label="filled: significant at 5%")
        caption += (
            f" A filled dot differs from {view.benchmark} at 5%, after Holm's adjustment for the "
            "models at that horizon."
        )
    legend(figure)
    if len(colours) < len(models):
        caption += f" The {len(colours)} best of {len(models)} are shown."
    yield Plot("skill_by_horizon", "Skill by horizon", caption, figure)


def _ranked_scores(rows: pd.DataFrame) -> list[float]:
    return [row[row["ranked_by"]] for _, row in rows.iterrows()]


def _skill_line(panel: Axes, rows: pd.DataFrame, colour: str, label: str) -> None:
    if rows.empty:
        return
    panel.plot(rows["horizon"], rows["score"], color=colour, label=label)
    pvalues = rows.get("dm_holm", pd.Series(np.nan, rows.index))
    panel.scatter(
        rows["horizon"],
        rows["score"],
        s=16,
        facecolors=np.where(pvalues < SIGNIFICANT, colour, "white"),
        edgecolors=colour,
        linewidths=0.9,
        zorder=3,
    )


def _mark_horizons(panel: Axes, horizons: np.ndarray) -> None:
    is_crowded = np.ptp(horizons) > MOST_TICKS * np.diff(horizons).min(initial=np.ptp(horizons))
    if is_crowded:
        panel.xaxis.set_major_locator(ticker.MaxNLocator(nbins=8, integer=True))
    else:
        panel.set_xticks(horizons)


def spread_over_series(view: View) -> Iterator[Plot]:
    """Yield the spread, over the series of `view`, of each model's score over the benchmark's."""
    models = selection.rivals(view)[:MOST_BOXES]
    pools = {}
    for title, rows in _varied_pools(view, "by_series", "series", FEWEST_SERIES).items():
        rated = rows[rows["model"].isin(models) & np.isfinite(rows["ratio"])]
        if len(rated):
            pools[title] = rated
    if not pools:
        return

    score = "RMSE" if view.loss_name == "squared error" else f"mean {view.loss_name}"
    figure, axes = panels(
        list(pools),
        xlabel=f"{score} relative to {view.benchmark}",
        columns=2,
        height=height_for(len(models)),
    )
    for panel, rows in zip(axes, pools.values(), strict=True):
        ratios = {model: rows.loc[rows["model"] == model, "ratio"] for model in models}
        _boxes(panel, view, {model: values for model, values in ratios.items() if len(values)})
    caption = (
        f"Left of the dashed line, a model beats {view.benchmark} on a series, over all horizons. "
        "The box holds half of the series and marks the median, and the whiskers hold 90%. On the "
        "right is the number of series on which the model wins."
    )
    yield Plot("spread_over_series", "Spread over the series", caption, figure)


def _boxes(panel: Axes, view: View, ratios: dict[str, pd.Series]) -> None:
    drawn = [1.0]
    for place, (model, values) in enumerate(ratios.items()):
        colour = selection.model_colours(view, [model])[model]
        low, lower, median, upper, high = values.quantile(BOX_LEVELS)
        panel.plot([low, high], [place, place], color=colour)
        panel.fill_between([lower, upper], place - 0.3, place + 0.3, color=colour, alpha=0.3)
        panel.plot([median, median], [place - 0.3, place + 0.3], color=colour, linewidth=2)
        drawn += [low, high]
        if len(values) <= MOST_DOTS:
            panel.plot(values, np.full(len(values), place), ".", color="black", markersize=3)
            drawn += list(values)
    panel.axvline(1, color=GREY, linestyle="--")
    log_scale_if_wide(panel, "x", drawn)
    name_rows(panel, [view.label(model) for model in ratios])

    for place, values in enumerate(ratios.values()):
        panel.annotate(
            f"wins {(values < 1).sum():,} of {len(values):,}",
            xy=(1.02, place),
            xycoords=("axes fraction", "data"),
            verticalalignment="center",
        )
