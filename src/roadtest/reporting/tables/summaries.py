"""Tables of scores over seeds, of explanations, and of what a study did."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from roadtest._utils import calendars
from roadtest.reporting.tables.table import Table, final, readable
from roadtest.reporting.view import View

CELL = ["sample", "horizon", "series", "model"]
# Score tables that are printed as they are: title and caption.
PLAIN = {
    "intervals": (
        "Coverage and width",
        "PICP is the share of outcomes covered, to be read against the target coverage, and MPIW the mean width: "
        "compare widths only at like coverage. SMSE is the squared distance from the true equal-tailed bounds. The "
        "interval score favours equal tails. Crossed bounds are counted, then reordered. Standard errors over seeds "
        "are in brackets.",
    ),
    "exceedance": (
        "How often each forecast quantile is exceeded",
        "The share of a period's values above the forecast quantile at each level u. Ideally it is 1 - u.",
    ),
    "channels": (
        "RMSE with a channel switched off",
        "The same fits with one channel left out. A channel helps if the RMSE rises without it.",
    ),
    "frechet_mean": (
        "The Frechet mean of the simulated process",
        "The Wasserstein distance of the mean over runs from the starting law. If the mean is constant, the distance "
        "is about one standard error.",
    ),
    "autocovariance": (
        "Autocovariance of the residuals",
        "Filtered with the true theta, residuals should be uncorrelated; with half of it, their autocovariance should "
        "fall by the factor 1 - theta / 2 a lag.",
    ),
    "chosen": (
        "Settings chosen on validation rows",
        "The choice made most often, over seeds and refits.",
    ),
    "timings": (
        "Training time",
        "CPU seconds of one thread to tune, fit and forecast. The median leaves out the first fit's compile.",
    ),
}


def plain(view: View) -> Iterator[Table]:
    for name, (title, caption) in PLAIN.items():
        if name in view.scores:
            yield Table(name, title, caption, view.scores[name])
    if len(dropped := view.scores.get("dropped", [])):
        yield Table("dropped", "What the readers left out", "Counted by cause.", dropped)


def over_seeds(view: View) -> Iterator[Table]:
    for name, value, title in [
        ("fit", "r2", "Out-of-sample R2"),
        ("steps", "tree_share", "Share of steps won by a tree"),
    ]:
        if (rows := view.scores.get(name)) is not None:
            text = rows[value].map("{:.3f}".format) + rows[f"{value}_se"].map(
                " ({:.3f})".format
            ).where(rows["seeds"] > 1, "")
            layout = (
                rows.assign(text=text)
                .set_index(["series", "model"])["text"]
                .unstack(sort=False)
                .reset_index()
            )
            yield Table(
                name,
                title,
                "Means over seeds, with standard errors in brackets.",
                rows,
                final(layout),
            )


def estimator_summary(view: View) -> pd.DataFrame:
    setups = view.scores["frechet_mean"][["series", "noise", "true_theta", "length"]]
    runs = view.scores["estimates"].groupby("series")["theta"]
    return setups.join(runs.agg(mean="mean", mean_se="sem", sd="std"), on="series").sort_values(
        ["noise", "true_theta", "length"]
    )


def estimates(view: View) -> Iterator[Table]:
    if "estimates" not in view.scores:
        return
    if "frechet_mean" in view.scores:
        rows = estimator_summary(view).drop(columns="series")
        yield Table(
            "estimator",
            "The estimate of theta",
            "Its mean and spread over simulated paths of each length.",
            rows,
        )
    else:
        rows = view.scores["estimates"].drop(columns=["seed", "horizon"])
        yield Table("estimates", "Estimates", "From the training rows, at the first origin.", rows)


def importance(view: View) -> Iterator[Table]:
    if (rows := view.scores.get("importance")) is None:
        return
    caption = (
        "The rise in mean squared error when all of a {}'s predictors are permuted among the period's origins, split "
        "exactly into linear, tree and cross terms. Below zero, it did harm. The largest three are printed."
    )
    for by, part in rows.groupby("by"):
        part = part[part["total"] != 0].drop(
            columns=["by"] if by == "series" else ["by", "name", "group", "own"]
        )
        top = part.sort_values("total", ascending=False).groupby(CELL, sort=False).head(3)
        top = top.iloc[
            np.argsort(part.groupby(CELL, sort=False).ngroup()[top.index], kind="stable")
        ]
        shown = top.drop(columns=["variable", "group", "own"]) if by == "series" else top
        yield Table(f"importance_by_{by}", f"Importance by {by}", caption.format(by), part, shown)


def history(view: View) -> Iterator[Table]:
    if (rows := view.scores.get("history")) is None:
        return
    summary = []
    for (series, model, target), weights in rows.groupby(["series", "model", "target"], sort=False):
        total = (
            weights[["base", "linear", "tree"]].sum(axis=1).rolling(4).sum().reset_index(drop=True)
        )
        dates, end = calendars.labels(pd.Index([*weights["past"], target])), total.idxmax()
        summary.append({"series": series, "model": model, "target": dates[-1]})
        summary[-1] |= dict(weights[["concentration", "short_position", "turnover"]].iloc[0])
        summary[-1] |= {
            "heaviest_four": f"{dates[end - 3]} to {dates[end]}",
            "their_weight": total[end],
        }
    caption = (
        "Each forecast is a weighted sum of past outcomes. Concentration is the share of absolute weight on the "
        "heaviest 5% of them; the short position is the sum of negative weights; turnover is the change since the "
        "last forecast."
    )
    yield Table("history", "Weights on history", caption, pd.DataFrame(summary))


def specification_rows(view: View) -> pd.DataFrame:
    keys = ["sample", "horizon", "series"]
    benchmark = (
        view.scores["accuracy"].query("model == @view.scoring.benchmark").set_index(keys)["rmse"]
    )
    rows = view.scores["calibrations"].melt(
        [*keys, "model"], var_name="calibration", value_name="relative_rmse"
    )
    rows["relative_rmse"] /= benchmark.reindex(pd.MultiIndex.from_frame(rows[keys])).to_numpy()
    names = rows["series"].str.partition(" | ")
    return rows.assign(series=names[0], variant=names[2])[
        [*keys, "variant", "model", "calibration", "relative_rmse"]
    ]


def specifications(view: View) -> Iterator[Table]:
    if "calibrations" in view.scores:
        rows = specification_rows(view)
        keys = ["sample", "horizon", "series", "model", "variant"]
        layout = (
            rows.set_index([*keys, "calibration"])["relative_rmse"]
            .unstack(sort=False)
            .reset_index()
        )
        caption = f"RMSE relative to {view.scoring.benchmark} on the same data. The last three columns are the calibrations."
        yield Table(
            "specifications", "The same cells under other specifications", caption, rows, layout
        )


def next_period(view: View) -> Iterator[Table]:
    if (rows := view.scores.get("next")) is None:
        return
    rows = rows[
        [
            "series",
            "model",
            "horizon",
            "target",
            *rows.filter(["forecast", "lower", "upper", "coverage"]),
        ]
    ].copy()
    if view.kind == "distribution":
        quantiles = np.stack(rows.pop("forecast"))
        rows = rows.assign(
            **{
                f"quantile {u:g}": quantiles[:, int(u * quantiles.shape[1])]
                for u in (0.05, 0.25, 0.5, 0.75, 0.95)
            }
        )
    layout = final(
        readable(rows).assign(
            **{name: rows[name].map("{:.6g}".format) for name in rows.select_dtypes(float)}
        )
    )
    yield Table(
        "next",
        "Forecasts of what comes next",
        "From all the data, in the target's transformed units.",
        rows,
        layout,
    )
