"""Scores of prediction intervals."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.evaluation.coverage import christoffersen, kupiec
from roadtest.evaluation.losses import interval_score
from roadtest.scoring.cells import Cell, by_sample, cells
from roadtest.scoring.comparison import Row, compare, testable
from roadtest.scoring.seeds import first_seed, over_seeds
from roadtest.scoring.settings import Scoring

KEYS = ["sample", "series", "horizon"]


def _each_row(forecasts: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
    rows = by_sample(forecasts, scoring)
    y, lower, upper, coverage = (
        rows[name].to_numpy() for name in ["actual", "lower", "upper", "coverage"]
    )
    rows["loss"] = interval_score(y, lower, upper, coverage)
    rows["missed"] = np.where(rows["loss"].isna(), np.nan, (y < lower) | (y > upper))
    return rows


def _summary(rows: pd.DataFrame) -> pd.DataFrame:
    each = pd.DataFrame({"picp": 1 - rows["missed"], "mpiw": rows["upper"] - rows["lower"]})
    if "true_lower" in rows:
        each["smse"] = (rows["lower"] - rows["true_lower"]) ** 2 + (
            rows["upper"] - rows["true_upper"]
        ) ** 2
    each = each.assign(interval_score=rows["loss"], crossing=rows["crossed"].astype(float))
    if rows["crossed"].any():  # Left as they were, crossed bounds would cover nothing.
        each["picp_unsorted"] = each["picp"] * (1 - each["crossing"])
    runs = each.groupby([rows[name] for name in [*KEYS, "model", "coverage", "seed"]], sort=False)
    summary = over_seeds(runs.mean())
    summary.insert(
        len(KEYS) + 2,
        "n",
        runs.size().groupby([*KEYS, "model", "coverage"], sort=False).max().to_numpy(),
    )
    return summary


def score_over_seeds(forecasts: pd.DataFrame, scoring: Scoring) -> Tables:
    return {"intervals": _summary(_each_row(forecasts, scoring))}


def score_in_time(forecasts: pd.DataFrame, scoring: Scoring) -> Tables:
    rows = _each_row(forecasts, scoring)
    scored = rows["loss"].notna()
    by_model = scored.groupby([rows[name] for name in [*KEYS, "model"]]).transform("any")
    dates = scored.groupby([rows[name] for name in [*KEYS, "target"]])
    runs = rows[by_model].groupby(KEYS)[["model", "seed"]].transform("nunique").prod(axis=1)
    common = rows[scored & (dates.transform("sum") == runs.reindex(rows.index))]
    tables = {"intervals": _summary(common)} | compare(cells(rows, ["loss"], scoring), scoring)
    if "coverage" in scoring.tests:
        misses = cells(first_seed(rows), ["missed", "coverage"], scoring)
        if found := [row for cell in misses if testable(cell) for row in _coverage(cell)]:
            tables["coverage"] = pd.DataFrame(found)
    return tables


def _coverage(cell: Cell) -> Iterable[Row]:
    for model, missed in cell.values["missed"].items():
        rate = 1 - cell.values["coverage"][model].max()
        count, joint = kupiec(missed, rate), christoffersen(missed, rate)
        overlap = cell.horizon > 1
        yield cell.keys | {
            "model": model,
            "n": count.n,
            "misses": count.misses,
            "expected": count.n * rate,
            "kupiec_pvalue": count.pvalue,
            "christoffersen_pvalue": np.nan if overlap else joint.pvalue,
            "note": "overlapping forecasts: the test rejects too often" if overlap else count.note,
        }
