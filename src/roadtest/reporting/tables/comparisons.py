"""Tables of accuracy and of tests for each series and horizon, for forecasts in time order."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roadtest._utils.files import slug
from roadtest.reporting.tables.overall import MOST_MODEL_COLUMNS
from roadtest.reporting.tables.table import Table, final, readable
from roadtest.reporting.tables.text import heading, number
from roadtest.reporting.view import View

KEYS = ["sample", "horizon", "series"]
STAR_LEVELS = (0.1, 0.05, 0.01)


@dataclass(frozen=True)
class _Marks:
    """A `sign` for each row of a table, mostly empty, and the `legend` that explains them."""

    signs: pd.Series
    legend: str = ""


def accuracy(view: View) -> Iterator[Table]:
    """Yield, for each field of models in `view`, the relative losses and the tests behind them."""
    if "accuracy" not in view.scores:
        return
    for place, field in enumerate(view.scoring.fields or ["all"]):
        rows = _with_confidence_set(view, field)
        suffix = f"_{slug(field)}" if place else ""
        among = f" ({view.label(field)})" if view.scoring.fields else ""
        yield _relative_losses(view, rows, f"accuracy{suffix}", among)

        caption = (
            f"A negative DM favours the model over {view.benchmark}; its variance is the cosine "
            "estimator's. Holm's p allows for all the sample's tests. A model is in the "
            f"{view.scoring.level:.0%} confidence set unless the data rule it out, so a large set "
            "means little evidence. All models are scored on the same dates; any others are "
            "counted as dropped."
        )
        unprinted = ["block", "loss", "relative_loss"] if "rmse" in rows else ["block"]
        yield Table(
            f"tests{suffix}",
            f"Diebold-Mariano tests and the model confidence set{among}",
            caption,
            rows,
            rows.drop(columns=unprinted, errors="ignore"),
        )


def _with_confidence_set(view: View, field: str) -> pd.DataFrame:
    rows = view.scores["accuracy"]
    if view.scoring.fields:
        rows = rows[rows["model"].isin(view.scoring.fields[field])]
    if "mcs" not in view.scores:
        return rows
    sets = view.scores["mcs"]
    sets = sets[sets["field"] == field].drop(columns="field").rename(columns={"note": "mcs_note"})
    return rows.merge(sets, how="left", on=[*KEYS, "model"])


def _relative_losses(view: View, rows: pd.DataFrame, name: str, among: str) -> Table:
    """Lay the losses out as a journal would: a row for each cell, and a column for each model."""
    if "rmse" in rows:
        level, ratio, measure = "rmse", "relative_rmse", "RMSE"
    else:
        level, ratio, measure = "loss", "relative_loss", f"Mean {view.loss_name}"
    data = rows[[*KEYS, "model", "n", level, ratio]]
    title = f"{measure} relative to {view.benchmark}{among}"
    if rows["model"].nunique() > MOST_MODEL_COLUMNS:
        return Table(name, title, "", data, in_print=False)

    cell = rows.groupby(KEYS, sort=False).ngroup()
    available = rows[level].notna()
    stars, membership = _stars(rows, view), _membership(rows, view)
    shows_level = (rows["model"] == view.scoring.benchmark) | rows[ratio].isna()
    text = rows[ratio].map("{:.2f}".format).mask(shows_level, rows[level].map(number))
    text = (text + stars.signs + membership.signs).where(available, "n/a")
    models = rows.assign(cell=cell, text=text).pivot(index="cell", columns="model", values="text")
    models = models[rows["model"].unique()].rename(columns=view.label)

    rough = _rough_cells(rows[available], cell)
    keys = readable(rows.groupby(cell)[[*KEYS, "n"]].first(), view.printed_names)
    keys["n"] += rough.signs.reindex(keys.index, fill_value="")
    legends = [stars.legend, membership.legend, rough.legend]
    if rows[ratio].notna().any():
        legends.insert(0, f"Below 1 beats {view.benchmark}, whose own column gives its level.")
    else:
        title = f"{measure}{among}"
    if not available.all():
        legends.append("n/a: no forecast for the whole sample.")
    layout = final(pd.concat([keys.rename(columns=heading), models], axis=1))
    return Table(name, title, " ".join(filter(None, legends)), data, layout)


def _stars(rows: pd.DataFrame, view: View) -> _Marks:
    signs = rows["dm_pvalue"].map(lambda pvalue: "*" * sum(pvalue < cut for cut in STAR_LEVELS))
    if rows["dm_pvalue"].isna().all():
        return _Marks(signs)
    return _Marks(
        signs,
        f"Stars are two-sided Diebold-Mariano tests against {view.benchmark} (* 10%, ** 5%, "
        "*** 1%), each taken alone.",
    )


def _membership(rows: pd.DataFrame, view: View) -> _Marks:
    """Mark the models inside the confidence set, or those outside it, whichever are fewer."""
    unmarked = pd.Series("", rows.index, dtype=object)
    # Between two models, the stars already give the set's own test.
    if "in_mcs" not in rows or rows["in_mcs"].isna().all() or rows["model"].nunique() == 2:
        return _Marks(unmarked)
    inside, outside = rows["in_mcs"].isin([True]), rows["in_mcs"].isin([False])
    the_set = f"the {view.scoring.level:.0%} model confidence set"
    if not outside.any():
        return _Marks(unmarked, f"No model is ruled out of {the_set}.")
    if inside.sum() <= outside.sum():
        return _Marks(unmarked.mask(inside, "†"), f"† marks {the_set}.")
    return _Marks(unmarked.mask(outside, "‡"), f"‡ marks a model that is ruled out of {the_set}.")


def _rough_cells(rows: pd.DataFrame, cell: pd.Series) -> _Marks:
    """Mark the cells in which a test has a note, unless that is true of most."""
    has_note = rows.filter(like="note").fillna("").ne("").any(axis=1)
    rough = has_note.groupby(cell).any()
    signs = pd.Series(np.where(rough, " ?", ""), rough.index, dtype=object)
    why = "the table of tests says why"
    if not rough.any():
        return _Marks(signs)
    if rough.mean() > 0.5:
        which = "every row" if rough.all() else "most rows"
        return _Marks(signs[:0], f"In {which} some test is rough or missing: {why}.")
    return _Marks(signs, f"In a row marked ?, some test is rough or missing: {why}.")


def calibration(view: View) -> Iterator[Table]:
    """Yield the Mincer-Zarnowitz regressions in `view`."""
    if "mz" not in view.scores:
        return
    rows = view.scores["mz"]
    caption = (
        "Outcome = alpha + beta x forecast, with standard errors. The joint test is of alpha = 0 "
        "and beta = 1, by the F law with the given degrees of freedom; beta's own test is against "
        "1. Holm's p allows for all the sample's joint tests. Zero mean error is a weaker claim, "
        "and R2 is description only. Failing to reject does not show calibration. "
    )
    if "efficiency_pvalue" in rows:
        caption += (
            "The efficiency test asks whether the last known error predicts the next. The "
            "recalibrated ratio is below 1 if alpha and beta, fitted on at least 20 earlier "
            "pairs, improved later forecasts. "
        )
    caption += f"The CSV file adds 95% intervals and dates. {view.facts}"
    unprinted = [*rows.filter(regex="_(low|high)$"), "first", "last", "wald"]
    yield Table("mz", "Mincer-Zarnowitz regressions", caption, rows, rows.drop(columns=unprinted))


def conditional(view: View) -> Iterator[Table]:
    """Yield the tests in `view` of when, and not whether, a model beats the benchmark."""
    if "conditional" not in view.scores:
        return
    caption = (
        f"Against {view.benchmark}. Giacomini-White (GW) asks whether the last loss difference "
        "predicts the next; the fluctuation test, whether accuracy differed in any window of 30% "
        f"of the dates; and Clark-West, one-sided, whether a model that nests {view.benchmark} "
        "adds information. GW and the fluctuation test assume a rolling window."
    )
    if not view.rolling:
        caption += " Read them as approximate where, as by default, the window expands."
    title = "Conditional, local and nested comparisons"
    yield Table("conditional", title, caption, view.scores["conditional"])


def superior_ability(view: View) -> Iterator[Table]:
    """Yield the tests in `view` of whether any model beats the benchmark."""
    if "spa" not in view.scores:
        return
    rows = view.scores["spa"]
    caption = (
        f"The null is that no model beats {view.benchmark}, allowing for the search over all of "
        "them. SPA is Hansen's studentised test, and the reality check is White's, which is not "
        "studentised. StepM names the models that do, holding the chance of any false find to 5%. "
        "All three are one-sided."
    )
    named = [", ".join(map(view.label, names.split(", "))) for names in rows["stepm_superior"]]
    yield Table(
        "spa",
        "Superior predictive ability",
        caption,
        rows,
        rows.assign(stepm_superior=named),
        # With one rival there is no search, and the Diebold-Mariano test is the answer.
        in_print=view.scores["accuracy"]["model"].nunique() > 2,
    )


def calibration_summary(view: View) -> Iterator[Table]:
    """Yield the main columns of the Mincer-Zarnowitz regressions in `view`."""
    if "mz" not in view.scores:
        return
    columns = ["sample", "model", "alpha", "alpha_se", "beta", "beta_se", "pvalue", "holm", "note"]
    rows = view.scores["mz"]
    if rows["series"].nunique() > 1:
        columns.insert(1, "series")
    caption = "Outcome = alpha + beta x forecast. The joint test is of alpha = 0 and beta = 1."
    yield Table("mz", "Mincer-Zarnowitz regressions", caption, rows[columns])
