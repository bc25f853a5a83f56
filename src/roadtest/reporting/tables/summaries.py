"""Tables of scores that are printed as they are, and of those that are averaged over seeds."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from roadtest.reporting.tables.catalogue import Maker
from roadtest.reporting.tables.table import Table, final, readable
from roadtest.reporting.tables.text import heading, number
from roadtest.reporting.view import View

NEXT_KEYS = ["series", "model", "horizon", "origin", "target", "quantile_level"]
NEXT_VALUES = ["forecast", "lower", "upper", "coverage"]
NEXT_OWN_UNITS = ["last_value", "level", "level_lower", "level_upper"]
NEXT_LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
OVER_SEEDS = "Means over seeds, with standard errors in brackets."


def as_it_is(name: str, title: str, caption: str) -> Maker:
    """Return a maker of the score table of this `name`, with a `title` and a `caption`."""

    def maker(view: View) -> Iterator[Table]:
        rows = view.scores.get(name)
        if rows is not None and len(rows):
            # Rows that have no time order have no horizon either.
            unprinted = [] if view.in_time_order else ["horizon"]
            yield Table(name, title, caption, rows, rows.drop(columns=unprinted, errors="ignore"))

    return maker


def models_across(name: str, value: str, title: str) -> Maker:
    """Return a maker of the table `name`, with a `title`, and each model's `value` across."""

    def maker(view: View) -> Iterator[Table]:
        if name not in view.scores:
            return
        rows = view.scores[name]
        errors = rows[f"{value}_se"].map(" ({:.3f})".format).where(rows["seeds"] > 1, "")
        text = rows[value].map("{:.3f}".format) + errors
        wide = rows.assign(text=text).pivot(index="series", columns="model", values="text")
        wide = wide.loc[rows["series"].unique(), rows["model"].unique()]
        layout = wide.rename(index=view.label, columns=view.label)
        layout = layout.reset_index(allow_duplicates=True)
        yield Table(name, title, OVER_SEEDS, rows, final(layout))

    return maker


def fit(view: View) -> Iterator[Table]:
    """Yield the fit of each model in `view`: its R2, or any other loss that the study chose."""
    if "loss" in view.scores["fit"]:
        return models_across("fit", "loss", f"Mean {view.loss_name}")(view)
    return models_across("fit", "r2", "Out-of-sample R2")(view)


intervals = as_it_is(
    "intervals",
    "Coverage and width",
    "PICP is the share of outcomes covered, to be read against the target coverage, and MPIW the "
    "mean width: compare widths only at like coverage. SMSE is the squared distance from the true "
    "equal-tailed bounds. The interval score favours equal tails. Crossed bounds are counted, then "
    "reordered. Standard errors over seeds are in brackets.",
)
coverage = as_it_is(
    "coverage",
    "Coverage tests",
    "Kupiec tests the number of misses, and Christoffersen their number and independence together. "
    "Holm's p allows for all the sample's Kupiec tests. Where there are several seeds, this is the "
    "first.",
)
quantiles = as_it_is(
    "quantiles",
    "Weighted interval score",
    "WIS is twice the pinball loss, averaged over the levels. It is the sum of dispersion, "
    "overprediction and underprediction. Crossed quantiles are counted, then sorted. " + OVER_SEEDS,
)
risk = as_it_is(
    "risk",
    "Value at risk",
    "A hit is an outcome beyond the quantile, on the side away from the median. Kupiec tests their "
    "number, Christoffersen also whether one follows another, and the dynamic quantile test (DQ) "
    "whether they can be predicted. Overlapping forecasts get only a test of the number that "
    "allows for the overlap. FZ0 scores the value at risk together with its expected shortfall. "
    "Each test is taken alone.",
)
exceedance = as_it_is(
    "exceedance",
    "How often each forecast quantile is exceeded",
    "The share of a period's values above the forecast quantile at each level u. Ideally it is "
    "1 - u.",
)
frechet_mean = as_it_is(
    "frechet_mean",
    "The Frechet mean of the simulated process",
    "The Wasserstein distance of the mean over runs from the starting law. If the mean is "
    "constant, the distance is about one standard error.",
)
chosen = as_it_is(
    "chosen",
    "Settings chosen on validation rows",
    "The choice made most often, over seeds and refits.",
)
timings = as_it_is(
    "timings",
    "Training time",
    "CPU seconds of one thread to tune, fit and forecast. The median leaves out the first fit's "
    "compile.",
)
dropped = as_it_is("dropped", "What the readers left out", "Counted by cause.")


def next_forecasts(view: View) -> Iterator[Table]:
    """Yield the forecasts in `view` of dates past the last outcome."""
    if "next" in view.scores:
        rows = view.scores["next"].filter([*NEXT_KEYS, *NEXT_VALUES, *NEXT_OWN_UNITS])
        yield _next_table(rows, view)


def next_distributions(view: View) -> Iterator[Table]:
    """Yield a few quantiles of each distribution in `view` that lies past the last outcome."""
    if "next" not in view.scores:
        return
    rows = view.scores["next"].filter(NEXT_KEYS)
    for level in NEXT_LEVELS:
        values = [grid[int(level * len(grid))] for grid in view.scores["next"]["forecast"]]
        rows = rows.assign(**{f"quantile {level:g}": values})
    yield _next_table(rows, view)


def _next_table(rows: pd.DataFrame, view: View) -> Table:
    caption = "From all the data. The forecast is in the target's transformed units."
    shown = rows
    if "level" in rows and np.allclose(rows["level"], rows.filter(NEXT_VALUES).iloc[:, 0]):
        caption = "From all the data. The last value is that at the origin."
        shown = rows.drop(columns=NEXT_OWN_UNITS[1:], errors="ignore")
    elif "last_value" in rows:
        caption += " The last value, at the origin, and the level are in the series' own units."
    layout = readable(shown, view.printed_names)
    for name in shown.filter(layout.columns).select_dtypes(float):
        layout[name] = [number(value, digits=6) for value in shown[name]]
    if "coverage" in layout:
        layout["coverage"] = shown["coverage"].map("{:g}".format)
    layout = final(layout.rename(columns=heading))
    return Table("next", "Forecasts of what comes next", caption, rows, layout)
