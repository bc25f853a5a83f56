"""Are forecast quantiles, such as a value at risk, breached as they should be?

The tables here take rows with the columns `quantile_level`, `forecast` and `loss`, and perhaps
`expected_shortfall`.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.evaluation import losses
from roadtest.evaluation.coverage import christoffersen, dynamic_quantile, kupiec
from roadtest.evaluation.multiple import holm
from roadtest.evaluation.pooled import Averages, rate_pvalues
from roadtest.scoring.cells import Cell, Row, cells, with_progress
from roadtest.scoring.measures import Measures, Pooling
from roadtest.scoring.overall import contests, overall_tables
from roadtest.scoring.pools import Pool
from roadtest.scoring.samples import split
from roadtest.scoring.seeds import first_seed
from roadtest.scoring.settings import Scoring

TAIL = 0.1  # Levels this close to 0 or 1 are read as a value at risk.
FEWEST_DATES_FOR_DQ = 20


def tail_probability(level: float) -> float:
    """Return the chance of an outcome beyond the quantile at `level`, away from the median."""
    return round(min(level, 1 - level), 12)


def score_cells(rows: pd.DataFrame, scoring: Scoring) -> Tables:
    """Backtest each tail quantile of `rows` as a value at risk, in each cell of `scoring`."""
    if "coverage" not in scoring.tests:
        return {}
    found: list[Row] = []
    for level, part in split(first_seed(rows), "quantile_level"):
        if tail_probability(level) > TAIL:
            continue
        part = _with_fz0(part)
        each_cell = cells(part, ["loss", "actual", "forecast"], scoring)
        with_shortfall = cells(part, ["fz0"], scoring)
        for position, cell in enumerate(with_progress(each_cell, f"Risk at {level:g}")):
            if cell.n:
                found += _backtests(cell, level, with_shortfall[position])
    return {"risk": pd.DataFrame(found)} if found else {}


def _with_fz0(rows: pd.DataFrame) -> pd.DataFrame:
    if "expected_shortfall" not in rows:
        return rows.assign(fz0=np.nan)
    columns = rows[["actual", "forecast", "expected_shortfall", "quantile_level"]]
    return rows.assign(fz0=losses.fz0(*columns.to_numpy(float).T))


def _backtests(cell: Cell, level: float, with_shortfall: Cell) -> Iterator[Row]:
    for model in cell.models:
        actual, forecast = cell.of("actual", model), cell.of("forecast", model)
        hits = _hits(actual, forecast, level)
        row = cell.keys | {"model": model, "level": level, "n": cell.n}
        row["hits"] = int(np.nansum(hits))
        row["expected"] = cell.n * tail_probability(level)
        row["hit_rate"] = np.nanmean(hits)
        row["fz0"] = np.nan
        if with_shortfall.n and model in with_shortfall.models:
            row["fz0"] = np.nanmean(with_shortfall.of("fz0", model))
        if cell.testable and cell.steps > 1:
            averages = Averages(
                by_origin=hits[None, ~np.isnan(hits)], by_series=None, steps=cell.steps
            )
            row["coverage_pvalue"] = rate_pvalues(averages, tail_probability(level), cell.n).item()
        elif cell.testable:
            row |= _one_step_tests(actual, forecast, level)
        yield row


def _hits(actual: Array, forecast: Array, level: float) -> Array:
    beyond = actual < forecast if level <= 0.5 else actual > forecast
    return np.where(np.isnan(actual), np.nan, beyond)


def _one_step_tests(actual: Array, forecast: Array, level: float) -> Row:
    hits, rate = _hits(actual, forecast, level), tail_probability(level)
    count = kupiec(hits, rate)
    dq_pvalue = np.nan
    if count.n >= FEWEST_DATES_FOR_DQ:
        dq_pvalue = dynamic_quantile(actual, forecast, level).pvalue
    return {
        "kupiec_pvalue": count.pvalue,
        "christoffersen_pvalue": christoffersen(hits, rate).pvalue,
        "dq_pvalue": dq_pvalue,
        "note": count.note,
    }


class _ShortfallMeasures(Measures):
    ranked_by = "fz0"
    has_units = False
    has_ratios = False


def score_overall(rows: pd.DataFrame, scoring: Scoring, pooling: Pooling) -> Tables:
    """Pool the calibration of each level of `rows`, and rank any expected shortfalls by FZ0.

    `scoring` and `pooling` say which rows are pooled.
    """
    parts = []
    for keys, contest in contests(rows, scoring, pooling, apart=["quantile_level"]):
        level = keys.pop("quantile_level")
        pools = [contest.pool(contest.entrants)]
        if not contest.mostly_shared(pools[0]):
            pools = [contest.pool([member]) for member in contest.entrants]
        for pool in pools:
            columns = _calibration(pool, contest.rows, level, scoring)
            parts.append(pd.DataFrame(keys | columns))
    if not parts:
        return {}
    table = pd.concat(parts, ignore_index=True)
    groups = [table[key] for key in keys] or np.zeros(len(table))
    adjusted = table["coverage_pvalue"].groupby(groups, dropna=False).transform(holm)
    table.insert(table.columns.get_loc("coverage_pvalue") + 1, "coverage_holm", adjusted)
    return {"quantile_levels": table} | _shortfall_ranking(rows, scoring, pooling)


def _calibration(pool: Pool, rows: pd.DataFrame, level: float, scoring: Scoring) -> Row:
    actual, forecast = rows["actual"].to_numpy(float), rows["forecast"].to_numpy(float)
    below, equal = pool.spread(actual < forecast), pool.spread(actual == forecast)
    share_below, share_equal = below.mean(axis=1), equal.mean(axis=1)
    columns = {
        "model": pool.models,
        "level": level,
        "n": len(pool.cases),
        "pinball": pool.spread(losses.pinball(actual, forecast, level)).mean(axis=1),
        "share_below": share_below,
        "share_equal": share_equal,
        "coverage_pvalue": np.nan,
    }
    if "coverage" not in scoring.tests:
        return columns

    # A quantile of counts is right if the level lies anywhere within its ties.
    tie_weight = (level - share_below) / np.where(share_equal > 0, share_equal, np.inf)
    hits = below + tie_weight.clip(0, 1)[:, None] * equal
    whole = pool.whole()
    columns["coverage_pvalue"] = whole.rate_pvalues(hits, level)
    if whole.is_one_cell and whole.testable and whole.steps == 1:
        outcomes, quantiles = (whole.in_time(pool.spread(values)) for values in (actual, forecast))
        tests = [_one_step_tests(*pair, level) for pair in zip(outcomes, quantiles, strict=True)]
        columns |= pd.DataFrame(tests).to_dict("list")
    return columns


def _shortfall_ranking(rows: pd.DataFrame, scoring: Scoring, pooling: Pooling) -> Tables:
    if "expected_shortfall" not in rows:
        return {}
    rows = _with_fz0(rows)
    tables = overall_tables(
        rows.assign(loss=rows["fz0"]), _ShortfallMeasures(), scoring, pooling, ["quantile_level"]
    )
    if not tables:
        return {}
    return {"shortfall": tables["overall"].rename(columns={"quantile_level": "level"})}
