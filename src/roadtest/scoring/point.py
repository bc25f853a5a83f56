"""Scores of point forecasts."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.evaluation import losses
from roadtest.evaluation.calibration import efficiency_test, mincer_zarnowitz, recalibrate
from roadtest.scoring.cells import Cell, by_sample, cells
from roadtest.scoring.comparison import Row, compare, testable
from roadtest.scoring.seeds import over_seeds
from roadtest.scoring.settings import Scoring

Loss = Callable[[Array, Array], Any]


def score_in_time(forecasts: pd.DataFrame, scoring: Scoring, loss: Loss | None = None) -> Tables:
    squared = loss is None and scoring.loss == "squared"
    loss = loss or (
        partial(losses.pinball, quantile=scoring.quantile)
        if scoring.loss == "pinball"
        else getattr(losses, scoring.loss)
    )
    rows = by_sample(forecasts, scoring)
    complete = rows[["actual", "forecast"]].dropna()
    values = np.asarray(
        loss(complete["actual"].to_numpy(), complete["forecast"].to_numpy()), dtype=float
    )
    if values.shape != (len(complete),) or not np.isfinite(values).all():
        raise ValueError(
            "The loss function must return one finite number for each pair of outcome and forecast."
        )
    found = list(
        cells(
            rows.assign(loss=pd.Series(values, complete.index)),
            ["loss", "actual", "forecast"],
            scoring,
        )
    )
    tables = compare(found, scoring)
    if squared:
        accuracy = tables["accuracy"]
        accuracy.insert(accuracy.columns.get_loc("loss"), "rmse", np.sqrt(accuracy["loss"]))
        accuracy.insert(
            accuracy.columns.get_loc("loss"), "relative_rmse", np.sqrt(accuracy["relative_loss"])
        )
    # A regression on the forecast tests it as a mean, which a quantile need not be.
    regressed = found if "mz" in scoring.tests and scoring.loss != "pinball" else []
    if regressions := [row for cell in regressed if testable(cell) for row in _calibration(cell)]:
        tables["mz"] = pd.DataFrame(regressions)
    return tables


def regression_row(actual: Any, forecast: Any, horizon: int) -> Row:
    test = mincer_zarnowitz(actual, forecast, horizon)
    row = {"n": test.n}
    for name in ["alpha", "beta"]:
        low, high = getattr(test, f"{name}_interval")
        row |= {
            name: getattr(test, name),
            f"{name}_se": getattr(test, f"{name}_se"),
            f"{name}_low": low,
            f"{name}_high": high,
        }
    names = [
        "beta_pvalue",
        "wald",
        "pvalue",
        "mean_error",
        "mean_error_pvalue",
        "r2",
        "cov",
        "note",
    ]
    return (
        row | {"df": f"{test.df[0]}, {test.df[1]}"} | {name: getattr(test, name) for name in names}
    )  # type: ignore[return-value]


def _calibration(cell: Cell) -> Iterable[Row]:
    for model in cell.values["forecast"]:
        actual, forecast = (cell.values[name][model].to_numpy() for name in ["actual", "forecast"])
        row = cell.keys | {"model": model, "first": cell.first, "last": cell.last}
        row |= regression_row(actual, forecast, cell.horizon) | {
            "efficiency_pvalue": np.nan,
            "recalibrated_rmse": np.nan,
        }
        error = actual - forecast
        if np.isfinite(error[cell.horizon :] + error[: -cell.horizon]).sum() > max(5, cell.horizon):
            row["efficiency_pvalue"] = efficiency_test(
                actual, forecast, horizon=cell.horizon
            ).pvalue
        mended = actual - recalibrate(actual, forecast, cell.horizon)
        if (later := np.isfinite(mended)).any() and error[later].any():
            row["recalibrated_rmse"] = np.sqrt(
                (mended[later] ** 2).sum() / (error[later] ** 2).sum()
            )
        yield row


def score_over_seeds(forecasts: pd.DataFrame, scoring: Scoring) -> Tables:
    runs = forecasts.assign(squared=(forecasts["actual"] - forecasts["forecast"]) ** 2).groupby(
        ["series", "model", "seed"], sort=False
    )
    error = runs["squared"].mean()
    each = pd.DataFrame({"r2": 1 - error / runs["actual"].var(ddof=0), "rmse": np.sqrt(error)})
    return {"fit": over_seeds(each), "fit_by_seed": each.reset_index()}
