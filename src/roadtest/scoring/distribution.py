"""Scores of forecast distributions."""

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.evaluation.losses import squared_wasserstein
from roadtest.scoring.cells import by_sample, cells
from roadtest.scoring.comparison import compare, testable
from roadtest.scoring.point import regression_row
from roadtest.scoring.settings import Scoring

LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95]


def _each_row(rows: pd.DataFrame) -> pd.DataFrame:
    actual, forecast = np.stack(rows["actual"]), np.stack(rows["forecast"])
    loss = squared_wasserstein(actual, forecast)
    columns = {
        "loss": loss,
        "distance": np.sqrt(loss),
        "actual": actual.mean(axis=1),
        "forecast": forecast.mean(axis=1),
    }
    columns |= {"actual_spread": actual.std(axis=1), "forecast_spread": forecast.std(axis=1)}
    bounds = np.quantile(
        forecast, LEVELS, axis=1, method="hazen", keepdims=True
    )  # Hazen's grid is the midpoints.
    for level, bound in zip(LEVELS, bounds, strict=True):
        columns[f"above_{level:g}"] = np.where(
            np.isnan(loss), np.nan, (actual > bound).mean(axis=1)
        )
    return rows.assign(**columns)


def score_in_time(forecasts: pd.DataFrame, scoring: Scoring) -> Tables:
    rows = by_sample(
        pd.concat(_each_row(part) for _, part in forecasts.groupby("series", sort=False)), scoring
    )
    found = list(
        cells(rows, ["loss", "actual", "forecast", "actual_spread", "forecast_spread"], scoring)
    )
    tables = compare(found, scoring)
    keys = ["sample", "series", "horizon", "model"]
    means = rows.groupby(keys, sort=False)[
        ["distance", *(f"above_{level:g}" for level in LEVELS)]
    ].mean()
    tables["accuracy"] = tables["accuracy"].join(means.pop("distance"), on=keys)
    tables["exceedance"] = means.reset_index()
    regressions = [
        cell.keys
        | {"model": model, "moment": moment, "first": cell.first, "last": cell.last}
        | regression_row(
            cell.values[f"actual{suffix}"][model], cell.values[f"forecast{suffix}"][model], 1
        )
        for cell in found
        if "mz" in scoring.tests and testable(cell)
        for moment, suffix in {"mean": "", "spread": "_spread"}.items()
        for model in cell.values["loss"]
    ]
    return tables | ({"mz": pd.DataFrame(regressions)} if regressions else {})


def score_over_seeds(forecasts: pd.DataFrame, scoring: Scoring) -> Tables:
    """Across simulated paths: has the Frechet mean moved from where it started?"""
    rows = []
    for (series, noise, theta, length), runs in forecasts.drop_duplicates(
        ["series", "seed"]
    ).groupby(["series", "noise", "true_theta", "origin"], sort=False):
        drift = np.stack(runs["drift"])
        distance, noise_alone = (
            np.sqrt(np.mean(drift.mean(axis=0) ** 2)),
            np.sqrt(drift.var(axis=0, ddof=1).mean() / len(drift)),
        )
        rows.append(
            {
                "series": series,
                "noise": noise,
                "true_theta": theta,
                "length": length,
                "runs": len(runs),
            }
        )
        rows[-1] |= {"distance_from_start": distance, "standard_error": noise_alone}
    return {"frechet_mean": pd.DataFrame(rows)}
