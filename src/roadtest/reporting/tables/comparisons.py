"""Tables of accuracy and of tests, for forecasts in time order."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from roadtest._utils.files import slug
from roadtest.reporting.tables.table import Table, final, heading, is_idle, number
from roadtest.reporting.view import View

KEYS = ["sample", "horizon", "series"]
MOST_MODEL_COLUMNS = 14


def with_confidence_sets(view: View) -> Iterator[tuple[str, pd.DataFrame]]:
    """For each field of models, its rows of the accuracy table with their MCS p-values."""
    for field, models in (view.scoring.fields or {"all": []}).items():
        rows = view.scores["accuracy"]
        rows = rows[rows["model"].isin(models)] if models else rows
        if "mcs" in view.scores:
            sets = view.scores["mcs"].query("field == @field").drop(columns="field")
            rows = rows.merge(sets.rename(columns={"note": "mcs_note"}), "left", [*KEYS, "model"])
        yield field, rows


def accuracy(view: View) -> Iterator[Table]:
    if "accuracy" not in view.scores:
        return
    benchmark, level = view.scoring.benchmark, f"{view.scoring.level:.0%}"
    for place, (field, rows) in enumerate(with_confidence_sets(view)):
        suffix, among = (
            (f"_{slug(field)}" if place else ""),
            f" ({field})" if view.scoring.fields else "",
        )
        own, ratio, measure = (
            ("rmse", "relative_rmse", "RMSE")
            if "rmse" in rows
            else ("loss", "relative_loss", f"Mean {view.loss_name}")
        )
        if rows["model"].nunique() <= MOST_MODEL_COLUMNS:
            caption = (
                f"Below 1 beats {benchmark}, whose own column gives its level. Stars are two-sided Diebold-Mariano "
                f"tests against it (* 10%, ** 5%, *** 1%). † marks the {level} model confidence set. In a row "
                "marked ?, some p-value is rough: the table of tests says why. n/a: no forecast for the whole sample."
            )
            columns = [*KEYS, "model", "n", own, ratio]
            yield Table(
                f"accuracy{suffix}",
                f"{measure} relative to {benchmark}{among}",
                caption,
                rows[columns],
                _across(rows, benchmark, own, ratio),
            )
        caption = (
            f"A negative DM favours the model over {benchmark}; its variance is the cosine estimator's. Holm's p "
            f"allows for all the sample's tests. A model is in the {level} confidence set unless the data rule it "
            "out, so a large set means little evidence. All models are scored on the same dates; any others are "
            "counted as dropped."
        )
        shown = rows.drop(columns=["loss", "relative_loss"] if "rmse" in rows else [])
        yield Table(
            f"tests{suffix}",
            f"Diebold-Mariano tests and the model confidence set{among}",
            caption,
            rows,
            shown.drop(columns="block", errors="ignore"),
        )


def _across(rows: pd.DataFrame, benchmark: str | None, own: str, ratio: str) -> pd.DataFrame:
    stars = rows["dm_pvalue"].map(lambda p: "*" * sum(p < cut for cut in (0.1, 0.05, 0.01)))
    text = (
        rows[ratio]
        .map("{:.2f}".format)
        .mask((rows["model"] == benchmark) | rows[ratio].isna(), rows[own].map(number))
    )
    text = (
        text + stars + np.where(rows.get("in_mcs", pd.Series(index=rows.index)).eq(True), "†", "")
    ).where(rows[own].notna(), "n/a")
    cell = rows.groupby(KEYS, sort=False).ngroup()
    rough = (
        (rows.filter(like="note").fillna("").ne("").any(axis=1) & rows[own].notna())
        .groupby(cell)
        .any()
    )
    keys = rows.groupby(cell)[[key for key in KEYS if not is_idle(rows[key])] + ["n"]].first()
    keys["n"] = keys["n"].astype(str) + np.where(rough, " ?", "")
    models = pd.DataFrame({"cell": cell, "model": rows["model"], "text": text}).pivot(
        index="cell", columns="model", values="text"
    )
    return final(pd.concat([keys.rename(columns=heading), models[rows["model"].unique()]], axis=1))


def calibration(view: View) -> Iterator[Table]:
    if (rows := view.scores.get("mz")) is None:
        return
    caption = (
        "Outcome = alpha + beta x forecast, with standard errors. The joint test is of alpha = 0 and beta = 1, by "
        "the F law with the given degrees of freedom; beta's own test is against 1. Zero mean error is a weaker "
        "claim, and R2 is description only. Failing to reject does not show calibration. "
    )
    if "efficiency_pvalue" in rows:
        caption += (
            "The efficiency test asks whether the last known error predicts the next. The recalibrated ratio is "
            "below 1 if alpha and beta, fitted on at least 20 earlier pairs, improved later forecasts. "
        )
    caption += f"The CSV file adds 95% intervals and dates. {view.facts}"
    shown = rows.drop(columns=[*rows.filter(regex="_(low|high)$"), "first", "last", "wald"])
    yield Table("mz", "Mincer-Zarnowitz regressions", caption.strip(), rows, shown)


def further_tests(view: View) -> Iterator[Table]:
    benchmark = view.scoring.benchmark
    if "conditional" in view.scores:
        caption = (
            f"Against {benchmark}. Giacomini-White (GW) asks whether the last loss difference predicts the next; the "
            "fluctuation test, whether accuracy differed in any window of 30% of the dates; and Clark-West, one-sided, "
            f"whether a model that nests {benchmark} adds information. GW and the fluctuation test assume a rolling "
            "window"
        )
        caption += (
            "."
            if view.rolling
            else "; read them as approximate where, as by default, the window expands."
        )
        yield Table(
            "conditional",
            "Conditional, local and nested comparisons",
            caption,
            view.scores["conditional"],
        )
    if "spa" in view.scores:
        caption = (
            f"The null is that no model beats {benchmark}, allowing for the search over all of them. StepM names those "
            "that do, holding the chance of any false find to 5%."
        )
        yield Table("spa", "Superior predictive ability", caption, view.scores["spa"])
    if "coverage" in view.scores:
        caption = (
            "Kupiec tests the number of misses, and Christoffersen their number and independence together. "
            "Where there are several seeds, this is the first."
        )
        yield Table("coverage", "Coverage tests", caption, view.scores["coverage"])
