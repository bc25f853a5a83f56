"""Scores of forecast distributions, each of which is a row of quantiles."""

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.evaluation.losses import squared_wasserstein
from roadtest.scoring.cells import KEYS, cells
from roadtest.scoring.comparison import compare
from roadtest.scoring.regressions import regression_table
from roadtest.scoring.settings import Scoring

LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95]
EXCEEDANCES = [f"above_{level:g}" for level in LEVELS]
# The columns that hold each moment of the outcome and of the forecast.
MOMENTS = {"mean": ("actual", "forecast"), "spread": ("actual_spread", "forecast_spread")}


def with_losses(forecasts: pd.DataFrame) -> pd.DataFrame:
    """Add the `loss` to `forecasts`, and put moments in place of each row of quantiles."""
    # Series may differ in their number of quantiles.
    return pd.concat(_summarised(rows) for _, rows in forecasts.groupby("series", sort=False))


def _summarised(rows: pd.DataFrame) -> pd.DataFrame:
    actual, forecast = np.stack(rows["actual"]), np.stack(rows["forecast"])
    loss = squared_wasserstein(actual, forecast)
    columns = {
        "loss": loss,
        "distance": np.sqrt(loss),
        "actual": actual.mean(axis=1),
        "forecast": forecast.mean(axis=1),
        "actual_spread": actual.std(axis=1),
        "forecast_spread": forecast.std(axis=1),
    }
    # Hazen's rule matches the grid of quantiles, which is the midpoints of equal bins.
    bounds = np.quantile(forecast, LEVELS, axis=1, method="hazen", keepdims=True)
    for name, bound in zip(EXCEEDANCES, bounds, strict=True):
        columns[name] = np.where(np.isnan(loss), np.nan, (actual > bound).mean(axis=1))
    return rows.assign(**columns)


def score_cells(rows: pd.DataFrame, scoring: Scoring) -> Tables:
    """Score and test each cell of `rows`, which come from `with_losses`, as `scoring` says."""
    each_cell = cells(rows, ["loss", *MOMENTS["mean"], *MOMENTS["spread"]], scoring)
    tables = compare(each_cell, scoring)
    keys = [*KEYS, "model"]
    means = rows.groupby(keys, sort=False, observed=True)[["distance", *EXCEEDANCES]].mean()
    tables["accuracy"] = tables["accuracy"].join(means["distance"], on=keys)
    tables["exceedance"] = means[EXCEEDANCES].reset_index()

    testable = [cell for cell in each_cell if cell.testable]
    if "mz" in scoring.tests and testable:
        parts = []
        for moment, (actual, forecast) in MOMENTS.items():
            table = regression_table(testable, actual, forecast)
            table.insert(len(keys), "moment", moment)
            parts.append(table)
        tables["mz"] = pd.concat(parts).sort_index(kind="stable", ignore_index=True)
    return tables


def score_over_seeds(forecasts: pd.DataFrame) -> Tables:
    """Ask of the simulated paths in `forecasts` whether their Frechet mean has moved."""
    paths = forecasts.drop_duplicates(["series", "seed"])
    setups = paths.groupby(["series", "noise", "true_theta", "origin"], sort=False)
    rows = []
    for (series, noise, theta, length), runs in setups:
        drift = np.stack(runs["drift"])
        rows.append(
            {
                "series": series,
                "noise": noise,
                "true_theta": theta,
                "length": length,
                "runs": len(runs),
                "distance_from_start": np.sqrt(np.mean(drift.mean(axis=0) ** 2)),
                "standard_error": np.sqrt(drift.var(axis=0, ddof=1).mean() / len(drift)),
            }
        )
    return {"frechet_mean": pd.DataFrame(rows)}
