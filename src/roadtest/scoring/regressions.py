"""Mincer-Zarnowitz regressions for every model in many cells, a batch of cells at a time."""

import numpy as np
import pandas as pd

from roadtest._utils.types import Array
from roadtest.evaluation.calibration import FEWEST_PAIRS, calibration_lines, recalibrate_rows
from roadtest.evaluation.regression import regress
from roadtest.evaluation.sample import equal_spans
from roadtest.evaluation.variance import count_dates
from roadtest.scoring.cells import Cell, Row, batches


def regression_table(
    cells: list[Cell], actual: str = "actual", forecast: str = "forecast", *, further: bool = False
) -> pd.DataFrame:
    """Regress the column `actual` on the column `forecast`, for each model in `cells`.

    The `further` columns are the efficiency test and the gain from recalibration. The table is
    indexed by the position of each row's cell.
    """
    parts = []
    for batch in batches(cells, forecast):
        keys, positions = [], []
        for position in batch:
            cell = cells[position]
            keys += [cell.keys | {"model": model} | cell.span for model in cell.models]
            positions += [position] * len(cell.models)
        outcomes = np.vstack([cells[position].values[actual] for position in batch])
        forecasts = np.vstack([cells[position].values[forecast] for position in batch])
        steps = cells[batch[0]].steps
        columns = _regressions(outcomes, forecasts, steps)
        if further:
            columns["efficiency_pvalue"] = _efficiency_pvalues(outcomes - forecasts, steps)
            columns["recalibrated_rmse"] = _recalibrated_ratios(outcomes, forecasts, steps)
        parts.append(pd.DataFrame(keys, index=positions).assign(**columns))
    return pd.concat(parts).sort_index(kind="stable")


def _regressions(actual: Array, forecast: Array, steps: int) -> Row:
    lines = calibration_lines(actual, forecast, steps)
    columns: Row = {"n": count_dates(actual)}
    for index, name in enumerate(["alpha", "beta"]):
        columns[name] = lines.estimates[:, index]
        columns[f"{name}_se"] = lines.fits.standard_errors[:, index]
        columns[f"{name}_low"] = lines.low[:, index]
        columns[f"{name}_high"] = lines.high[:, index]
    return columns | {
        "df": [f"2, {df}" for df in lines.fits.f_df],
        "beta_pvalue": lines.fits.coefficient_pvalues(1),
        "wald": lines.fits.wald,
        "pvalue": lines.fits.pvalue,
        "mean_error": lines.mean_error,
        "mean_error_pvalue": lines.mean_error_pvalue,
        "r2": lines.r2,
        "cov": lines.fits.cov,
        "note": lines.fits.notes,
    }


def _efficiency_pvalues(errors: Array, steps: int) -> Array:
    """Test whether the last known error predicts the next."""
    present = ~np.isnan(errors[:, steps:] + errors[:, :-steps])
    latest = np.where(present, errors[:, steps:], np.nan)
    last_known = np.where(present, errors[:, :-steps], np.nan)
    testable = np.flatnonzero(present.sum(axis=1) > max(5, steps))
    pvalues = np.full(len(errors), np.nan)
    for members, span in equal_spans(present[testable]):
        rows = testable[members]
        pvalues[rows] = regress(latest[rows, span], last_known[rows, None, span], steps).pvalue
    return pvalues


def _recalibrated_ratios(actual: Array, forecast: Array, steps: int) -> Array:
    """Return the RMSE of the recalibrated forecasts over that of the raw ones, on those dates."""
    new_errors = actual - recalibrate_rows(actual, forecast, steps, least=FEWEST_PAIRS)
    old_errors = np.where(np.isnan(new_errors), 0, actual - forecast)
    old_sum = (old_errors**2).sum(axis=1)
    return np.sqrt(np.nansum(new_errors**2, axis=1) / np.where(old_sum > 0, old_sum, np.nan))
