"""Tables of the overall answer: all series together, then by horizon, then by series."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from roadtest.reporting.tables.table import Table, final, readable
from roadtest.reporting.tables.text import heading, number
from roadtest.reporting.view import View

MOST_MODEL_COLUMNS = 14
AVERAGED_OVER_SERIES = ["mase", "rmsse", "scaled_loss", "relative_to_average"]
ERROR_MEASURES = ["rmse", "mae", "bias", "wape", "smape", "mase", "rmsse"]
UNPRINTED = [
    "dm_statistic",
    "across_series_pvalue",
    "ranked_by",
    "n_series",
    "n_unscaled",
    "dropped",
]


def pool_keys(table: pd.DataFrame) -> list[str]:
    """List the columns that tell the pools of an overall `table` apart."""
    before_model = table.columns[: table.columns.get_loc("model")]
    return [name for name in before_model if name not in ("horizon", "series")]


def score_name(ranked_by: str, view: View) -> str:
    """Put into words the column that the models of `view` are `ranked_by`."""
    score = "RMSE" if view.loss_name == "squared error" else view.loss_name
    names = {
        "loss": f"mean {view.loss_name}",
        "scaled_loss": f"scaled {view.loss_name}",
        "relative_to_average": f"scaled {score}",
        "wis": "weighted interval score",
        "fz0": "FZ0 loss",
    }
    return names.get(ranked_by, heading(ranked_by))


def is_pooled(view: View) -> bool:
    """Tell whether the overall table of `view` joins several series or horizons."""
    if "overall" not in view.scores:
        return False
    horizons = view.scores.get("by_horizon", pd.DataFrame({"horizon": []}))["horizon"]
    return bool(view.scores["overall"]["n_series"].max() > 1 or horizons.nunique() > 1)


def for_print(rows: pd.DataFrame) -> pd.DataFrame:
    """Leave out of the ranked `rows` the columns that would only repeat another."""
    return rows.drop(columns=_unprinted(rows), errors="ignore")


def _unprinted(rows: pd.DataFrame) -> list[str]:
    left_out = list(UNPRINTED)
    for name in rows:
        if name.endswith("_holm") and rows[name].equals(rows[name.replace("holm", "pvalue")]):
            left_out.append(name)
    if rows["model"].nunique() == 2 and "dm_pvalue" in rows and rows["dm_pvalue"].notna().any():
        left_out += ["mcs_pvalue", "in_mcs"]
    if rows["model"].nunique() == 1:
        left_out += ["ratio", "relative_skill"]
    if "crossing" in rows and not rows["crossing"].any():
        left_out.append("crossing")
    return left_out


def _title(rows: pd.DataFrame, view: View) -> str:
    scores = " or ".join(score_name(name, view) for name in rows["ranked_by"].unique())
    return f"{view.kind.title}, ranked by {scores}"


def _caption(rows: pd.DataFrame, view: View) -> str:
    has_values = rows.notna().any()
    printed = rows.columns[has_values].difference(_unprinted(rows), sort=False)
    parts = []
    if "ratio" in printed:
        parts.append(f"The ratio is that score over {view.benchmark}'s.")
    if "dm_pvalue" in printed:
        parts.append(f"DM p is the two-sided Diebold-Mariano test against {view.benchmark}.")
    if "dm_holm" in printed:
        parts.append("Holm p allows for the number of models.")
    if "mcs_pvalue" in printed:
        parts.append(f"MCS is the {view.scoring.level:.0%} model confidence set.")
    if "picp" in printed:
        parts.append("PICP is the share covered, and MPIW the mean width.")
    if "crossing" in printed:
        parts.append("Crossed is the share of forecasts that were out of order, and were sorted.")
    if (rows["ranked_by"] == "relative_skill").any():
        parts.append("Each model is scored on the forecasts that it shares with the benchmark.")
    if "relative_to_average" in printed:
        parts.append("The scaled score divides each series' loss by the models' average on it.")
    if "scaled_loss" in printed:
        parts.append("The scaled loss divides by the naive forecast's mean absolute error.")
    if rows["n_series"].max() > 1:
        by_series = [heading(name) for name in printed if name in AVERAGED_OVER_SERIES]
        which = f", but the {' and '.join(by_series)} over series" if by_series else ""
        parts.append(f"Scores are averaged over all rows{which}.")
    return " ".join(parts)


def overall(view: View) -> Iterator[Table]:
    """Yield the ranking of the models in `view`."""
    if "overall" in view.scores:
        rows = view.scores["overall"]
        name = f"{view.kind.prefix}overall"
        shown = rows
        if "quantile_levels" in view.scores:  # A quantile is not meant to be near its outcome.
            shown = rows.drop(columns=ERROR_MEASURES, errors="ignore")
        yield Table(name, _title(rows, view), _caption(shown, view), rows, for_print(shown))


def by_horizon(view: View) -> Iterator[Table]:
    """Yield the same ranking at each horizon of `view`."""
    if "by_horizon" not in view.scores:
        return
    rows = view.scores["by_horizon"]
    yield Table(
        f"{view.kind.prefix}by_horizon",
        f"{_title(rows, view)}, at each horizon",
        _caption(rows, view),
        rows,
        for_print(rows),
        in_print=rows["horizon"].nunique() > 1,
    )


def horizon_summary(view: View) -> Iterator[Table]:
    """Yield a short form of the table by horizon in `view`, with a column for each model."""
    if "by_horizon" not in view.scores or view.scores["by_horizon"]["horizon"].nunique() == 1:
        return
    rows = view.scores["by_horizon"]
    scores = pd.Series([rows.at[row, name] for row, name in rows["ranked_by"].items()], rows.index)
    is_best = ~rows.duplicated([*pool_keys(rows), "horizon"])
    text = scores.map(lambda score: number(score, digits=4)) + is_best.map(
        {True: " <", False: "  "}
    )
    models = view.scores["overall"]["model"].unique()[:MOST_MODEL_COLUMNS]
    cell = is_best.cumsum()
    wide = rows.assign(cell=cell, text=text).pivot(index="cell", columns="model", values="text")
    keys = readable(rows.loc[is_best, [*pool_keys(rows), "horizon"]], view.printed_names)
    layout = pd.concat(
        [
            keys.rename(columns=heading).set_axis(wide.index),
            wide[models].rename(columns=view.label),
        ],
        axis=1,
    )
    title = f"By horizon: {score_name(rows['ranked_by'].iloc[0], view)}"
    yield Table("by_horizon", title, "< marks the best at each horizon.", rows, final(layout))


def by_series(view: View) -> Iterator[Table]:
    """Yield the scores of each series in `view`, over all its horizons."""
    if "by_series" in view.scores:
        rows = view.scores["by_series"]
        yield Table(
            f"{view.kind.prefix}by_series",
            f"{view.kind.title}, by series",
            f"All horizons together. The ratio is against {view.benchmark}.",
            rows,
            in_print=rows["series"].nunique() > 1 and "accuracy" not in view.scores,
        )


def worst_series(view: View) -> Iterator[Table]:
    """Yield the series of `view` on which the overall winner does worst."""
    rows = view.scores.get("worst_series")
    if rows is not None and len(rows):
        score = score_name(view.scores["overall"]["ranked_by"].iloc[0], view)
        yield Table(
            f"{view.kind.prefix}worst_series",
            "Where the overall winner loses most",
            f"The score is the {score}, beside that of the best model on the series.",
            rows,
        )


def left_out(view: View) -> Iterator[Table]:
    """Yield the whole series and horizons that are missing from the overall scores of `view`."""
    rows = view.scores.get("left_out")
    if rows is not None and len(rows):
        caption = "Each row names a series or a horizon, and a model that never forecasts it."
        yield Table(f"{view.kind.prefix}left_out", "Left out of the overall scores", caption, rows)


def quantile_levels(view: View) -> Iterator[Table]:
    """Yield the calibration of each quantile in `view`."""
    if "quantile_levels" not in view.scores:
        return
    rows = view.scores["quantile_levels"]
    layout = for_print(rows)
    caption = ["The share of outcomes below a quantile should equal its level."]
    if "kupiec_pvalue" in rows and np.allclose(rows["kupiec_pvalue"], rows["coverage_pvalue"]):
        layout = layout.drop(columns="kupiec_pvalue")
        layout = layout.rename(columns=lambda name: name.replace("coverage", "kupiec"))
        caption.append("Kupiec tests that.")
    elif "coverage_pvalue" in rows:
        caption.append("Coverage p tests that, allowing for overlap, ties and shared shocks.")
    if "dq_pvalue" in rows:
        caption.append("Christoffersen and the dynamic quantile test (DQ) also test for clusters.")
    if layout.filter(like="holm").size:
        caption.append("Holm p allows for the number of levels and models.")
    yield Table("quantile_levels", "Calibration at each level", " ".join(caption), rows, layout)


def shortfall(view: View) -> Iterator[Table]:
    """Yield the ranking of the expected shortfalls in `view`."""
    if "shortfall" in view.scores:
        rows = view.scores["shortfall"]
        title = "Value at risk with expected shortfall, ranked by the FZ0 loss"
        yield Table("shortfall", title, _caption(rows, view), rows, for_print(rows))
