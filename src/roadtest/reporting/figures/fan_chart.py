"""The forecasts past the last date, in the series' own units, after its recent history."""

from collections.abc import Callable, Iterator

import pandas as pd
from matplotlib.axes import Axes

from roadtest.reporting.figures import selection
from roadtest.reporting.figures.quantiles import draw_fan
from roadtest.reporting.figures.scales import tidy_dates, with_gaps
from roadtest.reporting.figures.style import Plot, legend, panels
from roadtest.reporting.view import OwnUnits, View

MOST_MODELS = 4
FEWEST_PAST_PERIODS = 24
PAST_PERIODS_PER_STEP = 3
LEVELS = ["level", "level_lower", "level_upper"]

# Draws on a panel one series' next forecasts by some models, of which the first is the best.
Drawer = Callable[[Axes, View, pd.DataFrame, list[str]], None]


def of_points(view: View) -> Iterator[Plot]:
    """Yield the next point forecasts in `view`, with the interval of the best model."""
    return _fan_chart(view, _draw_points)


def of_intervals(view: View) -> Iterator[Plot]:
    """Yield the next intervals of the best model in `view`."""
    return _fan_chart(view, _draw_interval)


def of_quantiles(view: View) -> Iterator[Plot]:
    """Yield the next quantiles of the best model in `view`."""
    return _fan_chart(view, _draw_quantiles)


def _fan_chart(view: View, draw: Drawer) -> Iterator[Plot]:
    # Only a backtest with `forecast_next` has these two tables.
    if "next" not in view.scores or "recent" not in view.scores:
        return
    upcoming = view.scores["next"]
    upcoming = upcoming.dropna(subset=upcoming.columns.intersection(LEVELS), how="all")
    recent = view.scores["recent"]
    series = selection.first_series(view, upcoming[upcoming["series"].isin(recent["series"])])
    if not series:
        return

    histories = [recent[recent["series"] == name] for name in series]
    ranking = selection.ranked_models(view)
    figure, axes = panels([_title(view, name) for name in series])
    for panel, rows, history in zip(axes, series.values(), histories, strict=True):
        periods = max(FEWEST_PAST_PERIODS, PAST_PERIODS_PER_STEP * rows["horizon"].max())
        past = with_gaps(history.set_index("date")[["level"]].tail(periods))
        panel.plot(past["level"], color="black", label="history")
        present = list(rows["model"].unique())
        models = [model for model in dict.fromkeys(ranking + present) if model in present]
        draw(panel, view, _from_last_value(view, rows, history), models[:MOST_MODELS])
        tidy_dates(panel)
    legend(figure)
    caption = (
        "The forecasts past the last date, in each series' own units. Any band is that of the "
        "model with the best score in the backtest. Straight lines join the horizons that were "
        "forecast."
    )
    caption += selection.series_note(view, len(series))
    yield Plot("fan_chart", "The next forecasts", caption, figure)


def _title(view: View, series: str) -> str:
    units = view.own_units.get(series, OwnUnits())
    if units.column:
        return f"{view.label(series)} (as the level of {view.label(units.column)})"
    if units.aggregate:
        return f"{view.label(series)} (forecasts are averages up to their date)"
    return view.label(series)


def _from_last_value(view: View, rows: pd.DataFrame, history: pd.DataFrame) -> pd.DataFrame:
    """Index the forecasts by date, and start each model's from the last value that is known."""
    last = history.iloc[-1]
    columns = list(rows.columns.intersection(LEVELS))
    if view.own_units.get(last["series"], OwnUnits()).aggregate == "sum":
        # A sum over many periods would dwarf the history.
        rows = rows.assign(**{name: rows[name] / rows["horizon"] for name in columns})
    starts = rows.drop_duplicates(rows.columns.intersection(["model", "quantile_level"]))
    starts = starts.assign(target=last["date"], **dict.fromkeys(columns, last["level"]))
    return pd.concat([starts, rows]).set_index("target").sort_index(kind="stable")


def _draw_points(panel: Axes, view: View, rows: pd.DataFrame, models: list[str]) -> None:
    if view.intervals is not None:
        _draw_interval(panel, view, rows, models)
    for model, colour in selection.model_colours(view, models).items():
        path = rows.loc[rows["model"] == model, "level"]
        is_best = model == models[0]
        panel.plot(
            path,
            color=colour,
            linewidth=1.6 if is_best else 0.8,
            marker="o",
            markersize=3 if is_best else 2,
            markevery=slice(1, None),
            zorder=3 if is_best else 2,
            label=view.label(model),
        )


def _draw_interval(panel: Axes, view: View, rows: pd.DataFrame, models: list[str]) -> None:
    best = models[0]
    band = rows[rows["model"] == best].dropna(subset=["level_lower", "level_upper"])
    panel.fill_between(
        band.index,
        band["level_lower"],
        band["level_upper"],
        color=selection.model_colours(view, models)[best],
        alpha=0.25,
        linewidth=0,
        label=f"{100 * band['coverage'].iloc[0]:g}% interval of {view.label(best)}",
    )


def _draw_quantiles(panel: Axes, view: View, rows: pd.DataFrame, models: list[str]) -> None:
    best = rows[rows["model"] == models[0]]
    draw_fan(panel, best.pivot(columns="quantile_level", values="level"), view.label(models[0]))
