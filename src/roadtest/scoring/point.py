"""Scores of point forecasts."""

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.scoring import risk
from roadtest.scoring.cells import cells
from roadtest.scoring.comparison import compare
from roadtest.scoring.measures import Arrays, Measures, Pooling
from roadtest.scoring.overall import overall_tables
from roadtest.scoring.point_losses import loss_rule
from roadtest.scoring.regressions import regression_table
from roadtest.scoring.seeds import means_by, over_seeds
from roadtest.scoring.settings import Scoring


def with_losses(rows: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
    """Add to `rows` the column `loss`, as `scoring` defines it. It is NaN where either value is."""
    loss = loss_rule(scoring).function
    actual, forecast = rows["actual"].to_numpy(float), rows["forecast"].to_numpy(float)
    complete = ~(np.isnan(actual) | np.isnan(forecast))
    is_whole = complete.all() and not scoring.own_loss  # A user's function gets copies.
    if not is_whole:
        actual, forecast = actual[complete], forecast[complete]
    values = np.asarray(loss(actual, forecast), dtype=float)
    if values.shape != actual.shape or not np.isfinite(values).all():
        raise ValueError(
            "The loss function must return one finite number for each pair of outcome and forecast."
        )
    if is_whole:
        return rows.assign(loss=values)
    column = np.full(len(rows), np.nan)
    column[complete] = values
    return rows.assign(loss=column)


def _has_ratios(rows: pd.DataFrame, scoring: Scoring) -> bool:
    return not (loss_rule(scoring).ratios_need_positive and (rows["actual"] == 0).any())


def score_cells(rows: pd.DataFrame, scoring: Scoring) -> Tables:
    """Score and test each cell of `rows`, which come from `with_losses`, as `scoring` says."""
    each_cell = cells(rows, ["loss", "actual", "forecast"], scoring)
    tables = compare(each_cell, scoring)
    accuracy = tables["accuracy"]
    if not _has_ratios(rows, scoring):
        accuracy["relative_loss"] = np.nan
    if loss_rule(scoring).root:
        place = accuracy.columns.get_loc("loss")
        accuracy.insert(place, "rmse", np.sqrt(accuracy["loss"]))
        accuracy.insert(place + 1, "relative_rmse", np.sqrt(accuracy["relative_loss"]))

    # A regression tests a forecast as a mean. A quantile is tested by its hits instead.
    testable = [cell for cell in each_cell if cell.testable]
    if loss_rule(scoring).is_for_quantile:
        tables |= risk.score_cells(rows.assign(quantile_level=scoring.quantile), scoring)
    elif "mz" in scoring.tests and testable:
        tables["mz"] = regression_table(testable, further=True).reset_index(drop=True)
    return tables


class PointMeasures(Measures):
    """The usual measures of error, defined as in utilsforecast, and the loss of `scoring`.

    The `rows` show whether the loss has ratios.
    """

    def __init__(self, rows: pd.DataFrame, scoring: Scoring) -> None:
        rule = loss_rule(scoring)
        self.ranked_by, self.scaled_ranked_by = rule.ranked_by, rule.scaled_ranked_by
        self.history_scale = rule.history_scale
        self.root = rule.root
        self.has_units = rule.has_units
        self.has_ratios = _has_ratios(rows, scoring)

    def of_rows(self, rows: pd.DataFrame) -> Arrays:
        """Return the errors of `rows` in each form that is averaged."""
        actual, forecast = rows["actual"].to_numpy(float), rows["forecast"].to_numpy(float)
        error = forecast - actual
        absolute, size = np.abs(error), np.abs(actual)
        symmetric = np.abs(forecast)
        symmetric += size
        # Where both are zero, so is the error.
        np.divide(absolute, symmetric, out=symmetric, where=symmetric != 0)
        values = {"error": error, "absolute": absolute, "size": size, "symmetric": symmetric}
        if not self.root:
            values["squared"] = error**2
        return values

    def _mse(self, means: Arrays) -> Array:
        return means["loss" if self.root else "squared"]

    def from_means(self, means: Arrays) -> Arrays:
        """Return RMSE, MAE, bias, WAPE and sMAPE from the `means`."""
        columns = {
            "rmse": np.sqrt(self._mse(means)),
            "mae": means["absolute"],
            "bias": means["error"],
            "wape": means["absolute"] / np.where(means["size"] > 0, means["size"], np.nan),
            "smape": means["symmetric"],
        }
        if self.ranked_by == "loss":
            return {"loss": means["loss"]} | columns
        return columns

    def scaled(self, means: Arrays, scales: Arrays) -> Arrays:
        """Return MASE and RMSSE from the `means` and `scales` of each series."""
        return {
            "mase": means["absolute"] / scales["mae"],
            "rmsse": np.sqrt(self._mse(means) / scales["mse"]),
        }


def score_overall(rows: pd.DataFrame, scoring: Scoring, pooling: Pooling) -> Tables:
    """Score all the series of `rows` together, under `scoring` and `pooling`."""
    tables = overall_tables(rows, PointMeasures(rows, scoring), scoring, pooling)
    if loss_rule(scoring).is_for_quantile:
        tables |= risk.score_overall(rows.assign(quantile_level=scoring.quantile), scoring, pooling)
    return tables


def fit_by_seed(rows: pd.DataFrame, forecast: str, keys: list[str]) -> pd.DataFrame:
    """Return the R2 and RMSE of the column `forecast` of `rows`, for each of `keys` and seed."""
    squared = (rows["actual"] - rows[forecast]) ** 2
    runs = rows.assign(squared=squared).groupby([*keys, "seed"], sort=False, observed=True)
    mse = runs["squared"].mean()
    return pd.DataFrame({"r2": 1 - mse / runs["actual"].var(ddof=0), "rmse": np.sqrt(mse)})


def score_over_seeds(forecasts: pd.DataFrame, scoring: Scoring) -> Tables:
    """Score `forecasts` that have no time order, with standard errors over their seeds.

    Any loss in `scoring` but the squared error gets a column of its own.
    """
    each_seed = fit_by_seed(forecasts, "forecast", ["series", "model"])
    if not loss_rule(scoring).root:
        rows = with_losses(forecasts, scoring)
        each_seed = each_seed.join(means_by(rows[["loss"]], rows, ["series", "model", "seed"]))
    return {"fit": over_seeds(each_seed), "fit_by_seed": each_seed.reset_index()}
