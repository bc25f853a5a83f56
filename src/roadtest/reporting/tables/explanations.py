"""Tables of the explanations that a study asked of its models."""

from collections.abc import Iterator

import pandas as pd

from roadtest._utils import calendars
from roadtest.reporting.tables.summaries import OVER_SEEDS, as_it_is, models_across
from roadtest.reporting.tables.table import Table
from roadtest.reporting.view import View
from roadtest.scoring.explained import CALIBRATIONS
from roadtest.scoring.seeds import over_seeds

CELL = ["sample", "horizon", "series", "model"]
SETUP = ["noise", "true_theta", "length"]
PRINTED_PREDICTORS = 3
WINDOW = 4  # Past periods whose weights are summed.

steps = models_across("steps", "tree_share", "Share of steps won by a tree")
channels = as_it_is(
    "channels",
    "RMSE with a channel switched off",
    "The same fits with one channel left out. A channel helps if the RMSE rises without it.",
)
calibrations_over_seeds = as_it_is(
    "calibrations", "The same fits under each calibration", OVER_SEEDS
)


def specification_rows(view: View) -> pd.DataFrame:
    """Return the relative RMSE of each cell in `view`, under each variant and calibration."""
    rows = view.scores["calibrations"].assign(variant="")
    if view.has_variants:
        described = view.descriptions["series"]
        entries = rows["series"].map(described["series_entry"])
        variants = rows["series"].map(described["variant"])
        rows = rows.assign(series=entries, series_entry=entries, variant=variants)
    rows = rows.melt(
        rows.columns.drop(CALIBRATIONS), var_name="calibration", value_name="relative_rmse"
    )
    keys = ["sample", "horizon", "series", "variant", "model", "calibration"]
    return rows.filter([*keys, "relative_rmse", "series_entry"])


def specifications(view: View) -> Iterator[Table]:
    """Yield the cells of `view` under other specifications."""
    if "calibrations" not in view.scores:
        return
    rows = specification_rows(view)
    ratios = view.scores["calibrations"][CALIBRATIONS].reset_index(drop=True)
    layout = rows.head(len(ratios))[[*CELL, "variant"]].join(ratios)
    if not view.has_variants:
        layout = layout.drop(columns="variant")
    caption = (
        f"RMSE relative to {view.benchmark} on the same data. The last three columns are the "
        "calibrations."
    )
    title = "The same cells under other specifications"
    yield Table("specifications", title, caption, rows, layout)


def first_estimates(view: View) -> Iterator[Table]:
    """Yield the estimates of the models in `view` at their first origin."""
    if "estimates" in view.scores:
        rows = view.scores["estimates"].drop(columns=["seed", "horizon"])
        yield Table("estimates", "Estimates", "From the training rows, at the first origin.", rows)


def simulated_estimates(view: View) -> Iterator[Table]:
    """Yield the law of the estimates in `view` over simulated paths: theta's, then any others."""
    if "estimates" not in view.scores:
        return
    estimates = view.scores["estimates"].drop(columns="horizon")
    if "theta" in estimates:
        runs = estimates.dropna(subset="theta").groupby(["series", "model"])["theta"]
        rows = _with_setup(runs.agg(mean="mean", mean_se="sem", sd="std").reset_index(), view)
        rows = rows.sort_values(SETUP)[[*SETUP, "mean", "mean_se", "sd", "model"]]
        caption = "Its mean and spread over simulated paths of each length."
        yield Table("estimator", "The estimate of theta", caption, rows)
    others = estimates.set_index(["series", "model", "seed"]).select_dtypes("number")
    others = others.drop(columns="theta", errors="ignore").dropna(how="all")
    if others.size:
        yield Table("estimates", "Estimates", OVER_SEEDS, over_seeds(others))


def autocovariance(view: View) -> Iterator[Table]:
    """Yield the autocovariance of the residuals in `view`."""
    if "autocovariance" not in view.scores:
        return
    rows = view.scores["autocovariance"]
    caption = (
        "Filtered with the true theta, residuals should be uncorrelated; with half of it, their "
        "autocovariance should fall by the factor 1 - theta / 2 a lag."
    )
    title = "Autocovariance of the residuals"
    yield Table("autocovariance", title, caption, _with_setup(rows, view), rows)


def _with_setup(rows: pd.DataFrame, view: View) -> pd.DataFrame:
    return rows.join(view.scores["frechet_mean"].set_index("series")[SETUP], on="series")


def importance(view: View) -> Iterator[Table]:
    """Yield the importance of the predictors in `view`, by series and by group."""
    if "importance" not in view.scores:
        return
    for by, rows in view.scores["importance"].groupby("by"):
        rows = rows[rows["total"] != 0].drop(columns="by")
        if by != "series":
            rows = rows.drop(columns=["name", "group", "own"])
        numbered = rows.assign(cell=rows.groupby(CELL, sort=False).ngroup())
        ranked = numbered.sort_values(["cell", "total"], ascending=[True, False])
        layout = ranked.groupby("cell").head(PRINTED_PREDICTORS).drop(columns="cell")
        if by == "series":
            layout = layout.drop(columns=["variable", "group", "own"])
        caption = (
            f"The rise in mean squared error when all of a {by}'s predictors are permuted among "
            "the period's origins, split exactly into linear, tree and cross terms. Below zero, it "
            "did harm. The largest three are printed."
        )
        yield Table(f"importance_by_{by}", f"Importance by {by}", caption, rows, layout)


def history(view: View) -> Iterator[Table]:
    """Yield a summary of each forecast's weights on past outcomes in `view`.

    The first forecast of each series and model also gets all its weights, in two CSV files.
    """
    if "history" not in view.scores:
        return
    summaries, weights, windows = [], {}, {}
    forecasts = view.scores["history"].groupby(["series", "model", "horizon", "target"], sort=False)
    for (series, model, horizon, target), rows in forecasts:
        # The past dates show whether the target is a month or a quarter.
        *past, target_label = calendars.labels(pd.Index([*rows["past"], target]))
        weight = rows[["base", "linear", "tree"]].sum(axis=1).to_numpy()
        spans = [
            f"{first} to {last}" for first, last in zip(past, past[WINDOW - 1 :], strict=False)
        ]
        sums = pd.Series(weight).rolling(WINDOW).sum().to_numpy()[WINDOW - 1 :]
        keys = {"series": series, "model": model, "target": target_label}
        first = rows.iloc[0]
        summaries.append(
            keys
            | dict(first[["concentration", "short_position", "turnover"]])
            | {"heaviest_four": spans[sums.argmax()], "their_weight": sums.max()}
            | {"forecast": first["forecast"], "actual": first["actual"], "horizon": horizon}
        )
        if (series, model, horizon) not in weights:
            keys["horizon"] = horizon
            weights[series, model, horizon] = pd.DataFrame(keys | {"past": past, "weight": weight})
            windows[series, model, horizon] = pd.DataFrame(keys | {"window": spans, "weight": sums})

    caption = (
        "Each forecast is a weighted sum of past outcomes. Concentration is the share of absolute "
        "weight on the heaviest 5% of them; the short position is the sum of negative weights; "
        "turnover is the change since the last forecast."
    )
    yield Table("history", "Weights on history", caption, pd.DataFrame(summaries))
    for name, parts in {"history_weights": weights, "history_windows": windows}.items():
        yield Table(name, "", "", pd.concat(parts.values(), ignore_index=True), in_print=False)
