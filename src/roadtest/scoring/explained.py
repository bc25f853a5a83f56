"""Summaries of the explanations and timings that came with the forecasts."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.scoring.cells import by_sample
from roadtest.scoring.seeds import over_seeds
from roadtest.scoring.settings import Sample, Scoring

KEYS = ["sample", "series", "horizon", "model"]
TERMS = ["linear", "tree", "cross", "total"]


def _rmse(rows: pd.DataFrame, forecasts: dict[str, pd.Series]) -> pd.DataFrame:
    squared = pd.DataFrame(
        {name: (rows["actual"] - forecast) ** 2 for name, forecast in forecasts.items()}
    )
    return np.sqrt(squared.groupby([rows[key] for key in KEYS], sort=False).mean()).reset_index()


def _keeping(scoring: Scoring, wanted: Callable[[Sample], bool]) -> Scoring:
    samples = {name: sample for name, sample in scoring.samples.items() if wanted(sample)}
    return scoring.model_copy(update={"samples": samples})


def summarise(written: Tables, scoring: Scoring) -> Tables:
    seconds = written["timings"].groupby(["series", "model"], sort=False)["seconds"]
    tables = {
        "timings": seconds.agg(
            fits="size", median_seconds="median", total_seconds="sum"
        ).reset_index()
    }
    scoring = _keeping(
        scoring, lambda sample: sample.outcome == "actual"
    )  # Explanations know no other outcome.
    if "channels" in written:
        rows = tables["channel_paths"] = by_sample(written["channels"], scoring)
        base, linear, tree = rows["base"], rows["linear"], rows["tree"]
        ways = {
            "both": base + linear + tree,
            "without_linear": base + tree,
            "without_tree": base + linear,
            "neither": base,
        }
        tables["channels"] = _rmse(rows, ways)
    if "calibrations" in written:
        rows = by_sample(written["calibrations"], scoring)
        tables["calibrations"] = _rmse(
            rows, {name: rows[name] for name in ["origin", "mean", "none"]}
        )
    if "importance" in written:
        # A fit's importance cannot be cut by date, so it has no value for samples with a hole.
        rows = by_sample(
            written["importance"], _keeping(scoring, lambda sample: not sample.without)
        )
        keys = [rows[key] for key in [*KEYS, "by", "variable", "name", "group", "own"]]
        sums = rows[TERMS].mul(rows["rows"], axis=0).groupby(keys, sort=False).sum()
        tables["importance"] = sums.div(
            rows["rows"].groupby(keys, sort=False).sum(), axis=0
        ).reset_index()
    if "steps" in written:
        tables["steps"] = over_seeds(
            written["steps"].groupby(["series", "model", "seed"], sort=False)[["tree_share"]].mean()
        )
    if "autocovariance" in written:
        each = written["autocovariance"].set_index(["series", "model", "lag", "seed"])[
            ["true", "half"]
        ]
        tables["autocovariance"] = over_seeds(each)
    if "chosen" in written:
        picks = written["chosen"].groupby(["series", "model", "setting"], sort=False)["value"]
        tables["chosen"] = (
            picks.agg(lambda values: values.mode()[0]).rename("most_often").reset_index()
        )
    return tables | {
        name: written[name] for name in ["history", "estimates", "loss_curve"] if name in written
    }
