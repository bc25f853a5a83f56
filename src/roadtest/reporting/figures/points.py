"""Figures of point forecasts."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from roadtest._utils.files import slug
from roadtest.reporting.figures.style import COLOURS, Plot, legend, panels, tidy_dates, with_gaps
from roadtest.reporting.tables.explanations import specification_rows
from roadtest.reporting.view import View
from roadtest.scoring.cells import FEWEST_DATES
from roadtest.scoring.samples import by_sample, with_plain_keys


def plain_samples(view: View, table: pd.DataFrame) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """Each sample, at the shortest horizon: a suffix for names, one for titles, and its rows."""
    horizon = table["horizon"].min()
    for name, rows in table[table["horizon"] == horizon].groupby("sample", sort=False):
        sample = view.scoring.samples.get(name)
        if not (sample and sample.outcome != "actual"):
            yield (
                ("", f" (h = {horizon})", rows)
                if name == "all"
                else (f"_{slug(name)}", f" ({name}, h = {horizon})", rows)
            )


def in_time(view: View) -> Iterator[Plot]:
    if "accuracy" not in view.scores or view.has_variants:
        return
    if view.scores["accuracy"]["n"].max() < FEWEST_DATES:
        return
    benchmark, order = view.scoring.benchmark, _by_best_rank(view.scores["accuracy"])
    for suffix, which, rows in plain_samples(
        view, with_plain_keys(by_sample(view.scores["drawn"], view.scoring))
    ):
        accuracy = (
            view.scores["accuracy"]
            .merge(rows[["sample", "horizon"]].drop_duplicates())
            .dropna(subset="loss")
        )
        ranking = accuracy.groupby("model")["relative_loss"].mean().sort_values().index
        rivals = [
            model for model in ranking if model != benchmark and model not in view.scoring.optional
        ]
        drawn = [model for model in order if model in rivals[: len(COLOURS) - 1]]
        colours = dict(
            zip([benchmark, *drawn], [COLOURS[6], *COLOURS[:6], *COLOURS[7:]], strict=False)
        )
        long = rows[["series", "target", "model", "actual", "forecast"]].groupby(
            "series", sort=False
        )
        series = {
            view.with_units(name): part.pivot(index="target", columns="model")
            for name, part in long
        }
        shown = {model: colours[model] for model in [benchmark, *rivals[:2]]}

        picked = f"{benchmark} and the two models that did best on average are shown."
        yield Plot(
            f"forecasts{suffix}", f"Forecasts and outcomes{which}", picked, _paths(series, shown)
        )
        caption = (
            f"The running sum of {benchmark}'s squared error less each model's: above zero, the model is ahead. "
            "A jump means that a few dates made the gain."
        )
        yield Plot(f"gain{suffix}", f"Cumulative gain{which}", caption, _gains(series, colours))
        caption = (
            "A calibrated forecast's fitted line lies on the dotted one. Diamonds are means of bins, and show any "
            f"curve. {picked}"
        )
        yield Plot(
            f"mz{suffix}", f"Outcomes against forecasts{which}", caption, _scatters(series, shown)
        )


def _by_best_rank(accuracy: pd.DataFrame) -> pd.Index:
    """One order for all samples, so that a model keeps its colour and the leaders have the clearest."""
    rows = accuracy[accuracy["horizon"] == accuracy["horizon"].min()]
    ranks = (
        rows.groupby(["sample", "model"], sort=False)["relative_loss"]
        .mean()
        .groupby("sample")
        .rank()
    )
    return ranks.groupby("model", sort=False).min().sort_values(kind="stable").index


def _paths(series: dict[str, pd.DataFrame], colours: dict[Any, str]) -> Figure:
    figure, axes = panels(list(series))
    for panel, wide in zip(axes, map(with_gaps, series.values()), strict=True):
        panel.plot(wide["actual"].max(axis=1), color="black", linewidth=1.6, label="outcome")
        for model, forecast in wide["forecast"].filter(colours).items():
            panel.plot(forecast, color=colours[model], label=model)
        tidy_dates(panel)
    legend(figure)
    return figure


def _gains(series: dict[str, pd.DataFrame], colours: dict[Any, str]) -> Figure:
    """The benchmark has the first colour."""
    figure, axes = panels(list(series), y="cumulative gain")
    benchmark = next(iter(colours))
    for panel, wide in zip(axes, series.values(), strict=True):
        errors = (wide["forecast"] - wide["actual"]).filter(colours).dropna().pipe(with_gaps) ** 2
        for model in errors.columns.drop(benchmark) if benchmark in errors else []:
            panel.plot(
                (errors[benchmark] - errors[model]).cumsum(), color=colours[model], label=model
            )
        panel.axhline(0, color="black", linewidth=0.6)
        tidy_dates(panel)
    legend(figure)
    return figure


def _scatters(series: dict[str, pd.DataFrame], colours: dict[Any, str]) -> Figure:
    figure, axes = panels(list(series), "forecast", "outcome", height=2.8)
    for panel, wide in zip(axes, series.values(), strict=True):
        actual = wide["actual"].max(axis=1)
        for model, forecast in wide["forecast"].filter(colours).items():
            _regression(panel, forecast, actual, colours[model], model)
        panel.axline(
            (actual.mean(), actual.mean()), slope=1, color="black", linestyle=":", label="identity"
        )
        panel.locator_params(nbins=5)
    legend(figure)
    return figure


def _regression(
    axes: Axes, forecast: pd.Series, actual: pd.Series, colour: str, label: str
) -> None:
    pairs = pd.DataFrame({"x": forecast, "y": actual}).dropna().sort_values("x")
    axes.scatter(
        pairs["x"],
        pairs["y"],
        s=7,
        color=colour,
        alpha=0.35,
        linewidths=0,
        rasterized=len(pairs) > 2000,
    )
    if pairs["x"].nunique() > 1:
        axes.plot(
            *np.polynomial.Polynomial.fit(pairs["x"], pairs["y"], 1).linspace(2),
            color=colour,
            label=label,
        )
        bins = pairs.groupby(
            np.arange(len(pairs)) * int(np.clip(len(pairs) // 8, 2, 10)) // len(pairs)
        ).mean()
        axes.scatter(
            bins["x"],
            bins["y"],
            s=22,
            marker="D",
            color=colour,
            edgecolors="white",
            linewidths=0.5,
            zorder=3,
        )


def over_seeds(view: View) -> Iterator[Plot]:
    rows = view.scores["fit"]
    # A panel for each value of the grid's first key, and the rest of the grid along its axis.
    points = [
        list(view.series_grid.get(name, (name, {"": name}))[1].items()) for name in rows["series"]
    ]
    rows = rows.assign(
        panel=[str(p[0][1]) for p in points],
        x=[", ".join(str(v) for _, v in p[1:]) for p in points],
    )
    rows = rows[rows["panel"].isin(rows["panel"].unique()[:12])]
    figure, axes = panels(
        list(rows["panel"].unique()), ", ".join(key for key, _ in points[0][1:]), "out-of-sample R²"
    )
    for panel, (_, part) in zip(axes, rows.groupby("panel", sort=False), strict=True):
        for place, (model, line) in enumerate(part.groupby("model", sort=False)):
            panel.errorbar(
                np.arange(len(line)) + 0.12 * place - 0.24,
                line["r2"],
                line["r2_se"],
                fmt=".",
                label=model,
            )
        panel.set_xticks(range(part["x"].nunique()), part["x"].unique(), rotation=45, ha="right")
    legend(figure)
    yield Plot("fit", "Out-of-sample R2", "Means over seeds, with one standard error.", figure)


def specification_curve(view: View) -> Iterator[Plot]:
    if "calibrations" not in view.scores or not view.has_variants:
        return
    rows = specification_rows(view)
    rows = rows[rows["sample"] == rows["sample"].iloc[0]]
    cells = rows.groupby(["series", "model", "horizon", "sample"], sort=False)
    titles = [
        f"{series}: {model} ({sample}, h = {horizon})"
        for series, model, horizon, sample in cells.groups
    ]
    figure, axes = panels(
        titles, f"RMSE relative to {view.scoring.benchmark}", columns=2, height=3.6
    )
    for panel, (series, model, horizon, sample) in zip(axes, cells.groups, strict=True):
        part = cells.get_group((series, model, horizon, sample)).sort_values(
            "relative_rmse", ignore_index=True
        )
        for colour, calibration in zip(COLOURS, ["origin", "mean", "none"], strict=False):
            dots = part[part["calibration"] == calibration]
            panel.scatter(
                dots["relative_rmse"],
                dots.index,
                color=colour,
                s=18,
                label=f"calibration: {calibration}",
            )
        panel.set_yticks(part.index, part["variant"], fontsize=7)
        panel.invert_yaxis()
        panel.grid(axis="y", color="0.92")
        panel.set_axisbelow(True)
        panel.axvline(1, color="black", linewidth=0.6)
    legend(figure)
    caption = "Every specification of each cell, from best to worst. A result that holds only at one end is fragile."
    yield Plot("specifications", "Specification curve", caption, figure)
