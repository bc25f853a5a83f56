"""Figures of forecast distributions, each of which is a row of quantiles."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from roadtest._utils.types import Array
from roadtest.reporting.figures import selection
from roadtest.reporting.figures.quantiles import draw_fan
from roadtest.reporting.figures.scales import leave_out_outliers, log_scale_if_wide, tidy_dates
from roadtest.reporting.figures.style import BLUE, Plot, legend, panels
from roadtest.reporting.view import View

FAN_PERIODS = 120
FAN_LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95]
OUTCOME_LEVELS = [0.05, 0.5, 0.95]
DENSITY_PERIODS = 12
DENSITY_POINTS = 100
KERNELS_IN_RANGE = 25
LOSS_RANGE = (0.98, 1.6)  # Over its minimum. What matters is the curve near its floor.


def _benchmark_by_series(view: View) -> dict[str, pd.DataFrame]:
    drawn = view.scores["drawn"]
    return selection.first_series(view, drawn[drawn["model"] == view.scoring.benchmark])


def fans(view: View) -> Iterator[Plot]:
    """Yield the quantiles that the benchmark of `view` forecast, and those that were realised."""
    series = _benchmark_by_series(view)
    if not series:
        return
    figure, axes = panels([view.label(name) for name in series])
    for panel, rows in zip(axes, series.values(), strict=True):
        rows = rows.tail(FAN_PERIODS).set_index("target")
        forecast = _at_levels(rows["forecast"], FAN_LEVELS)
        realised = _at_levels(rows["actual"], OUTCOME_LEVELS)
        draw_fan(panel, forecast, view.benchmark)
        for level in realised:
            panel.plot(realised[level], ".", color="black", ms=2, label="realised 5%, 50% and 95%")
        leave_out_outliers(panel, np.column_stack([forecast, realised]))
        tidy_dates(panel)
    legend(figure)
    caption = (
        "The outer dots should follow the edges of the pale band. At most the last "
        f"{FAN_PERIODS} periods are drawn."
    )
    caption += selection.series_note(view, len(series))
    yield Plot("fan", f"Forecast and realised quantiles ({view.benchmark})", caption, figure)


def _at_levels(distributions: pd.Series, levels: list[float]) -> pd.DataFrame:
    # Hazen's rule matches the grid of quantiles, which is the midpoints of equal bins.
    quantiles = np.quantile(np.stack(list(distributions)), levels, axis=1, method="hazen")
    return pd.DataFrame(quantiles.T, index=distributions.index, columns=levels)


def densities(view: View) -> Iterator[Plot]:
    """Yield the last densities that the benchmark of `view` forecast, and the realised ones."""
    series = _benchmark_by_series(view)
    if not series:
        return
    figure, axes = panels([view.label(name) for name in series], xlabel="period (0 is the last)")
    for panel, rows in zip(axes, series.values(), strict=True):
        _draw_densities(panel, rows.tail(DENSITY_PERIODS), f"forecast by {view.benchmark}")
    legend(figure)
    caption = "The last periods' distributions, on their sides, smoothed by a kernel."
    caption += selection.series_note(view, len(series))
    yield Plot("densities", "The path of densities", caption, figure)


def _draw_densities(panel: Axes, rows: pd.DataFrame, label: str) -> None:
    actual, forecast = np.stack(list(rows["actual"])), np.stack(list(rows["forecast"]))
    low, high = np.nanquantile([actual, forecast], [0.005, 0.995])
    grid = np.linspace(low, high, DENSITY_POINTS)
    realised, expected = _smoothed(actual, grid), _smoothed(forecast, grid)
    scale = 0.9 / np.nanmax([realised, expected])  # The tallest nearly reaches the next period.
    for row, period in enumerate(range(1 - len(rows), 1)):
        edge = period + scale * realised[row]
        panel.fill_betweenx(grid, period, edge, color="0.75", linewidth=0, label="realised")
        panel.plot(period + scale * expected[row], grid, color=BLUE, linewidth=0.9, label=label)
    panel.locator_params(axis="x", integer=True)


def _smoothed(quantiles: Array, grid: Array) -> Array:
    """Return a Gaussian kernel's density of each row on the grid, up to a constant."""
    bandwidth = np.ptp(grid) / KERNELS_IN_RANGE or 1.0
    distances = (grid[:, None] - quantiles[:, None, :]) / bandwidth
    return np.exp(-0.5 * distances**2).mean(axis=-1)


def loss_curves(view: View) -> Iterator[Plot]:
    """Yield the training loss against theta, if a model in `view` was asked for that curve."""
    if "loss_curve" not in view.scores:
        return
    table = view.scores["loss_curve"]
    models = table["model"].unique()[: selection.MOST_PANELS]
    titles = [view.label(model) for model in models]
    figure, axes = panels(titles, xlabel="theta", ylabel="loss over its minimum")
    for panel, model in zip(axes, models, strict=True):
        series = selection.first_series(view, table[table["model"] == model])
        for name, curve in series.items():
            panel.plot(curve["theta"], curve["loss"] / curve["loss"].min(), label=view.label(name))
        panel.set_ylim(LOSS_RANGE)
        log_scale_if_wide(panel, "x", table["theta"])
    legend(figure)
    caption = "A flat curve means that theta is weakly determined."
    yield Plot("loss_curve", "Training loss against theta", caption, figure)


def sampling_distribution(view: View) -> Iterator[Plot]:
    """Yield the estimates of theta over simulated paths, if a model in `view` gave them."""
    if "theta" not in view.scores.get("estimates", {}):
        return
    estimates = view.scores["estimates"].dropna(subset="theta")
    runs = estimates.merge(view.scores["frechet_mean"], on="series")
    setups = list(runs.groupby(["noise", "true_theta"]))[: selection.MOST_PANELS]
    titles = [f"{view.label(noise)} noise, theta = {theta}" for (noise, theta), _ in setups]
    figure, axes = panels(titles, xlabel="estimate of theta", ylabel="density")
    for panel, (_, rows) in zip(axes, setups, strict=True):
        edges = np.histogram_bin_edges(rows["theta"], bins="rice")
        middles = (edges[1:] + edges[:-1]) / 2
        for length, paths in rows.groupby("length"):
            heights, _ = np.histogram(paths["theta"], edges, density=True)
            panel.plot(middles, heights, label=f"T = {length}")
        panel.axvline(rows["true_theta"].iloc[0], color="black", linestyle=":", label="truth")
    legend(figure)
    caption = "It should centre on the truth and tighten as T grows."
    yield Plot("estimator", "The sampling distribution of theta", caption, figure)
