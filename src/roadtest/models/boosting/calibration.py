"""Calibration: one slope that stretches a fit which shrinkage has flattened, or tempers it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from roadtest._utils.types import Array

Calibration = Literal["held_out", "mean", "origin", False]
CALIBRATIONS = ["held_out", "mean", "origin", False]

FEWEST_FOLDS = 5
# Rows are held out in runs. They are long enough that a row's neighbours in time do not give its
# outcome away, and short enough that sorted rows leave no wide hole.
FEWEST_RUNS = 20
LONGEST_RUN = 24


@dataclass(frozen=True)
class Gains:
    """What a calibration multiplies each part of a forecast by."""

    base: float = 1.0
    start: float = 1.0
    boosted: float = 1.0


def held_out_rows(n_rows: int, n_members: int) -> list[Array]:
    """For each of `n_members`, which of `n_rows` it does not see. Of under 20 rows, it sees all."""
    if n_rows < FEWEST_RUNS:
        return [np.zeros(n_rows, dtype=bool)] * n_members
    n_folds = max(n_members, FEWEST_FOLDS)
    run_length = np.clip(n_rows // max(n_folds, FEWEST_RUNS), 1, LONGEST_RUN)
    folds = np.arange(n_rows) // run_length % n_folds
    return [folds == member for member in range(n_members)]


def slope_through_origin(fitted: Array, outcome: Array, weights: Array) -> float:
    """The slope of `outcome` on `fitted`, with `weights`; 1 if the fit is only rounding error."""
    weighted = weights * fitted
    if weighted @ fitted <= 1e-18 * (outcome @ outcome):
        return 1.0
    return float(weighted @ outcome / (weighted @ fitted))


def held_out_slope(forecast: Array, outcome: Array, weights: Array) -> float:
    """The slope of `outcome` on a held-out `forecast`, with `weights`, and never below zero.

    A slope above 1 magnifies errors too, so it counts only by as much as it exceeds its own
    standard error.
    """
    slope = slope_through_origin(forecast, outcome, weights)
    if slope <= 1:
        return max(slope, 0.0)
    weighted = weights * forecast
    standard_error = np.linalg.norm(weighted * (outcome - slope * forecast)) / (weighted @ forecast)
    return max(float(slope - standard_error), 1.0)
