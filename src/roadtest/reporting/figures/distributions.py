"""Figures of forecast distributions."""

from collections.abc import Iterator

import numpy as np

from roadtest.reporting.figures.style import COLOURS, Plot, legend, log_x, panels, tidy_dates
from roadtest.reporting.view import View

FAN_PERIODS = 120
DENSITY_PERIODS = 12


def in_time(view: View) -> Iterator[Plot]:
    model, drawn = view.scoring.benchmark, view.scores["drawn"]
    series = dict(list(drawn[drawn["model"] == model].groupby("series", sort=False))[:12])
    fans, fan_axes = panels(list(series))
    paths, path_axes = panels(list(series), "period (0 is the last)")
    for rows, fan, path in zip(series.values(), fan_axes, path_axes, strict=True):
        rows = rows.tail(FAN_PERIODS)
        actual, forecast = np.stack(rows["actual"]), np.stack(rows["forecast"])
        m = actual.shape[1]
        for tail, shade in [(0.05, 0.2), (0.25, 0.4)]:
            bounds = forecast[:, int(tail * m)], forecast[:, -1 - int(tail * m)]
            fan.fill_between(
                rows["target"],
                *bounds,
                color=COLOURS[0],
                alpha=shade,
                linewidth=0,
                label=f"forecast, central {1 - 2 * tail:.0%}",
            )
        for column in (int(0.05 * m), m // 2, -1 - int(0.05 * m)):
            fan.plot(
                rows["target"],
                actual[:, column],
                ".",
                color="black",
                markersize=2,
                label="realised 5%, 50% and 95%",
            )
        tidy_dates(fan)

        recent = np.stack([actual[-DENSITY_PERIODS:], forecast[-DENSITY_PERIODS:]])
        low, high = np.quantile(recent, [0.005, 0.995])
        grid = np.linspace(low, high, 120)
        width = np.ptp(grid) / 25 or 1
        densities = np.exp(-0.5 * ((grid[:, None] - recent[:, :, None, :]) / width) ** 2).mean(
            axis=-1
        )
        for place, (realised, expected) in enumerate(
            zip(*0.9 * densities / densities.max(), strict=True), 1 - recent.shape[1]
        ):
            path.fill_betweenx(
                grid, place, place + realised, color="0.7", linewidth=0, label="realised"
            )
            path.plot(
                place + expected,
                grid,
                color=COLOURS[0],
                linewidth=0.9,
                label=f"forecast by {model}",
            )
    legend(fans)
    legend(paths)
    yield Plot(
        "fan",
        f"Forecast and realised quantiles ({model})",
        f"The outer dots should follow the edges of the pale band. At most the last {FAN_PERIODS} periods are shown.",
        fans,
    )
    yield Plot(
        "densities",
        "The path of densities",
        "The last periods' distributions, on their sides, smoothed by a kernel.",
        paths,
    )


def loss_curves(view: View) -> Iterator[Plot]:
    if "loss_curve" not in view.scores:
        return
    figure, (axes,) = panels([""], "theta", "loss over its minimum")
    for name, curve in list(view.scores["loss_curve"].groupby("series", sort=False))[:12]:
        axes.plot(curve["theta"], curve["loss"] / curve["loss"].min(), label=name)
    axes.set_ylim(0.98, 1.6)
    log_x(axes)
    legend(figure)
    yield Plot(
        "loss_curve",
        "Training loss against theta",
        "A flat curve means that theta is weakly determined.",
        figure,
    )


def sampling(view: View) -> Iterator[Plot]:
    if "theta" not in view.scores.get("estimates", {}):
        return
    runs = (
        view.scores["estimates"]
        .dropna(subset="theta")
        .merge(view.scores["frechet_mean"], on="series")
        .sort_values(["noise", "true_theta"])
    )
    setups = dict(list(runs.groupby(["noise", "true_theta"])))
    titles = [f"{noise} noise, theta = {theta}" for noise, theta in setups]
    figure, axes = panels(titles, "estimate of theta", "density")
    for panel, ((_, theta), rows) in zip(axes, setups.items(), strict=True):
        edges = np.linspace(rows["theta"].min(), rows["theta"].max(), 36)
        for length, part in rows.groupby("length"):
            panel.plot(
                (edges[1:] + edges[:-1]) / 2,
                np.histogram(part["theta"], edges, density=True)[0],
                label=f"T = {length}",
            )
        panel.axvline(theta, color="black", linestyle=":", label="truth")
    legend(figure)
    yield Plot(
        "estimator",
        "The sampling distribution of theta",
        "It should centre on the truth and tighten as T grows.",
        figure,
    )
