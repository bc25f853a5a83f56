"""Summaries of the explanations and timings that came with the forecasts."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.scoring.point import fit_by_seed
from roadtest.scoring.samples import by_sample
from roadtest.scoring.seeds import means_by, over_seeds
from roadtest.scoring.settings import Sample, Scoring

KEYS = ["sample", "series", "horizon", "model"]
TERMS = ["linear", "tree", "cross", "total"]
CALIBRATIONS = ["origin", "mean", "none"]
UNCHANGED = ["estimates", "loss_curve", "recent"]


def summarise(written: Tables, scoring: Scoring, in_time_order: bool) -> Tables:
    """Summarise the `written` explanations in each sample of `scoring`.

    Forecasts that are not `in_time_order` are summarised over their seeds.
    """
    # Explanations know only the actual outcome.
    scoring = _keeping(scoring, lambda sample: sample.outcome == "actual")
    tables = {name: written[name] for name in UNCHANGED if name in written}
    if "timings" in written:
        seconds = written["timings"].groupby(["series", "model"], sort=False)["seconds"]
        timings = seconds.agg(fits="size", median_seconds="median", total_seconds="sum")
        tables["timings"] = timings.reset_index()
    if "channels" in written:
        tables["channel_paths"] = by_sample(written["channels"], scoring)
        tables["channels"] = _channels(tables["channel_paths"])
    if "calibrations" in written and in_time_order:
        tables["calibrations"] = _calibrations(written, scoring)
    elif "calibrations" in written:
        tables["calibrations"] = _calibrations_over_seeds(written["calibrations"])
    if "importance" in written:
        tables["importance"] = _importance(written["importance"], scoring)
    if "history" in written:
        keys = ["series", "model", "seed", "horizon", "target"]
        forecasts = written["forecasts"][[*keys, "forecast", "actual"]].drop_duplicates(keys)
        tables["history"] = written["history"].merge(forecasts, how="left", on=keys)
    if "steps" in written:
        steps = written["steps"]
        each_seed = means_by(steps[["tree_share"]], steps, ["series", "model", "seed"])
        tables["steps"] = over_seeds(each_seed)
    if "autocovariance" in written:
        each_seed = written["autocovariance"].set_index(["series", "model", "lag", "seed"])
        tables["autocovariance"] = over_seeds(each_seed[["true", "half"]])
    if "chosen" in written:
        picks = written["chosen"].groupby(["series", "model", "setting"], sort=False)["value"]
        most_often = picks.agg(lambda values: values.mode()[0])
        tables["chosen"] = most_often.rename("most_often").reset_index()
    return tables


def _keeping(scoring: Scoring, wanted: Callable[[Sample], bool]) -> Scoring:
    samples = {name: sample for name, sample in scoring.samples.items() if wanted(sample)}
    return scoring.model_copy(update={"samples": samples})


def _rmse(rows: pd.DataFrame, forecasts: pd.DataFrame) -> pd.DataFrame:
    squared = forecasts.sub(rows["actual"], axis=0) ** 2
    return np.sqrt(means_by(squared, rows, KEYS))


def _channels(rows: pd.DataFrame) -> pd.DataFrame:
    base, linear, tree = rows["base"], rows["linear"], rows["tree"]
    forecasts = {
        "both": base + linear + tree,
        "without_linear": base + tree,
        "without_tree": base + linear,
        "neither": base,
    }
    return _rmse(rows, pd.DataFrame(forecasts)).reset_index()


def _calibrations(written: Tables, scoring: Scoring) -> pd.DataFrame:
    """Return each calibration's RMSE over the benchmark's on the same dates, whatever the loss."""
    forecasts = written["forecasts"]
    case = ["series", "seed", "horizon", "target", *forecasts.columns.intersection(["period"])]
    benchmark = forecasts.loc[forecasts["model"] == scoring.benchmark, [*case, "forecast"]]
    rows = by_sample(written["calibrations"].merge(benchmark.dropna(), on=case), scoring)
    rmse = _rmse(rows, rows[[*CALIBRATIONS, "forecast"]])
    return rmse[CALIBRATIONS].div(rmse["forecast"], axis=0).reset_index()


def _calibrations_over_seeds(rows: pd.DataFrame) -> pd.DataFrame:
    each_seed = {name: fit_by_seed(rows, name, ["series", "model"]) for name in CALIBRATIONS}
    stacked = pd.concat(each_seed, names=["calibration"])
    return over_seeds(stacked.reorder_levels(["series", "model", "calibration", "seed"]))


def _importance(importance: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
    # A fit's importance cannot be cut by date, so it has no value for a sample with a hole.
    rows = by_sample(importance, _keeping(scoring, lambda sample: not sample.without))
    keys = [rows[key] for key in [*KEYS, "by", "variable", "name", "group", "own"]]
    weighted = rows[TERMS].mul(rows["rows"], axis=0).assign(rows=rows["rows"])
    sums = weighted.groupby(keys, sort=False, observed=True).sum()
    return sums[TERMS].div(sums["rows"], axis=0).reset_index()
