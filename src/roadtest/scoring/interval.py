"""Scores of prediction intervals."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.evaluation.coverage import christoffersen, kupiec
from roadtest.evaluation.losses import interval_score
from roadtest.evaluation.multiple import holm
from roadtest.scoring.cells import KEYS, Cell, Row, cells, with_progress
from roadtest.scoring.comparison import compare
from roadtest.scoring.measures import Arrays, Measures, Pooling
from roadtest.scoring.overall import overall_tables
from roadtest.scoring.pools import Part
from roadtest.scoring.seeds import first_seed, means_by, over_seeds
from roadtest.scoring.settings import Scoring


def with_losses(rows: pd.DataFrame) -> pd.DataFrame:
    """Add to `rows` the interval score as `loss`, and whether the outcome was `missed`."""
    actual, lower, upper, coverage = (
        rows[name].to_numpy(float) for name in ["actual", "lower", "upper", "coverage"]
    )
    loss = interval_score(actual, lower, upper, coverage)
    missed = np.where(np.isnan(loss), np.nan, (actual < lower) | (actual > upper))
    return rows.assign(loss=loss, missed=missed)


def apart_by_coverage(rows: pd.DataFrame) -> pd.DataFrame:
    """Where a series of `rows` has intervals at several levels, make each a series of its own."""
    if rows.groupby("series", observed=True)["coverage"].nunique().max() <= 1:
        return rows
    suffixes = {coverage: f" at {coverage:g}" for coverage in rows["coverage"].unique()}
    return rows.assign(series=rows["series"].astype(str) + rows["coverage"].map(suffixes))


def coverage_and_width(rows: pd.DataFrame) -> pd.DataFrame:
    """Summarise `rows` for each cell and model, with standard errors over seeds."""
    width, crossed = rows["upper"] - rows["lower"], rows["crossed"].astype(float)
    values = pd.DataFrame({"picp": 1 - rows["missed"], "mpiw": width})
    if "true_lower" in rows:
        lower_error = rows["lower"] - rows["true_lower"]
        upper_error = rows["upper"] - rows["true_upper"]
        values["smse"] = lower_error**2 + upper_error**2
    values["interval_score"] = rows["loss"]
    values["crossing"] = crossed
    if crossed.any():  # Left as they were, crossed bounds cover nothing, and have negative width.
        values["picp_unsorted"] = values["picp"] * (1 - crossed)
        values["mpiw_unsorted"] = width * (1 - 2 * crossed)

    keys = [*KEYS, "model", "coverage"]
    summary = over_seeds(means_by(values, rows, [*keys, "seed"]))
    sizes = rows.groupby([*keys, "seed"], sort=False, observed=True).size()
    n = sizes.groupby(keys, sort=False, observed=True).max()
    summary.insert(len(keys), "n", n.to_numpy())
    return summary


def _on_common_dates(rows: pd.DataFrame) -> pd.DataFrame:
    """Keep the dates of each cell on which every model and seed that it has can be scored."""
    scored = rows[rows["loss"].notna()]
    runs = scored.groupby(KEYS, observed=True)[["model", "seed"]].transform("nunique").prod(axis=1)
    on_date = scored.groupby([*KEYS, "target"], observed=True)["loss"].transform("size")
    return scored[on_date == runs]


def score_cells(rows: pd.DataFrame, scoring: Scoring) -> Tables:
    """Score and test each cell of `rows`, which come from `with_losses`, as `scoring` says."""
    rows = apart_by_coverage(rows)
    tables = {"intervals": coverage_and_width(_on_common_dates(rows))}
    tables |= compare(cells(rows, ["loss"], scoring), scoring)
    if "coverage" in scoring.tests:
        each_cell = cells(first_seed(rows), ["missed", "coverage"], scoring)
        found: list[Row] = []
        for cell in with_progress(each_cell, "Coverage tests"):
            if cell.testable:
                found += _coverage_tests(cell)
        if found:
            tables["coverage"] = pd.DataFrame(found)
    return tables


def _coverage_tests(cell: Cell) -> Iterator[Row]:
    for model in cell.models:
        missed = cell.of("missed", model)
        rate = 1 - np.nanmax(cell.of("coverage", model))
        count = kupiec(missed, rate)
        if cell.steps == 1:
            joint_pvalue, note = christoffersen(missed, rate).pvalue, count.note
        else:
            joint_pvalue, note = np.nan, "overlapping forecasts: the test rejects too often"
        yield cell.keys | {
            "model": model,
            "n": count.n,
            "misses": count.misses,
            "expected": count.n * rate,
            "kupiec_pvalue": count.pvalue,
            "christoffersen_pvalue": joint_pvalue,
            "note": note,
        }


class IntervalMeasures(Measures):
    """Coverage, width and the interval score. `scoring` says whether coverage is tested."""

    ranked_by = "interval_score"
    history_scale = "mae"
    tested = ("missed",)

    def __init__(self, scoring: Scoring) -> None:
        self.tests_coverage = "coverage" in scoring.tests

    def of_rows(self, rows: pd.DataFrame) -> Arrays:
        """Return the misses, widths and crossings of `rows`."""
        return {
            "missed": rows["missed"].to_numpy(),
            "width": (rows["upper"] - rows["lower"]).to_numpy(),
            "crossed": rows["crossed"].to_numpy(float),
        }

    def from_means(self, means: Arrays) -> Arrays:
        """Name the `means`."""
        return {
            "picp": 1 - means["missed"],
            "mpiw": means["width"],
            "crossing": means["crossed"],
            "interval_score": means["loss"],
        }

    def further_tests(self, part: Part, values: Arrays, keys: Row) -> Row:
        """Test the rate of misses in `values` on this `part`, against the coverage in `keys`."""
        if not self.tests_coverage:
            return {}
        pvalues = part.rate_pvalues(values["missed"][:, part.cases], 1 - keys["coverage"])
        return {"coverage_pvalue": pvalues, "coverage_holm": holm(pvalues), "coverage_note": ""}


def score_overall(rows: pd.DataFrame, scoring: Scoring, pooling: Pooling) -> Tables:
    """Score all the series of `rows` together at each coverage, under `scoring` and `pooling`."""
    return overall_tables(rows, IntervalMeasures(scoring), scoring, pooling, apart=["coverage"])
