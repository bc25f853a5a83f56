"""A survey's forecast of a quarterly change, lined up with the models' origins."""

import numpy as np
import pandas as pd

from roadtest._utils.types import Array


def survey_forecast(
    answers: pd.DataFrame,
    variable: str,
    code: int,
    origins: pd.DatetimeIndex,
    horizon: int,
    later: bool,
) -> Array:
    """From the survey taken in the origin's quarter, or `later`, in the next. NaN where there is none.

    The later survey knows about six weeks more than the models do.
    """
    rows = answers[answers["variable"] == variable.upper()]
    if rows.empty:
        raise ValueError(f"No survey workbook has the variable {variable!r}.")
    if code not in (2, 5):
        raise ValueError(
            "A survey forecasts a difference or a log difference. Change the target's transform."
        )
    level, growth = (
        rows.groupby(["survey", "step"])[measure]
        .last()
        .unstack()
        .reindex(columns=range(-1, horizon + 1))
        for measure in ["level", "growth"]
    )
    step = horizon - later
    change = (level if code == 2 else np.log(level)).diff(axis=1)[step]
    if code == 5:
        change = (np.log1p(growth[step] / 100) / 4).fillna(change)
    return change.reindex(origins + pd.DateOffset(months=3 * later)).to_numpy()
