"""A survey's forecast of a quarterly change, lined up with the models' origins."""

import numpy as np
import pandas as pd

from roadtest._utils import calendars
from roadtest._utils.types import Array
from roadtest.studies.tasks import Task


def survey_forecasts(answers: pd.DataFrame | None, task: Task, horizon: int, later: bool) -> Array:
    """Return the survey's forecast at each origin of a task, with NaN where there is none.

    Parameters
    ----------
    answers : DataFrame or None
        The surveys' answers, as the reader `spf` gives them.
    task : Task
        The target, which names its survey variable.
    horizon : int
        How many quarters ahead.
    later : bool
        Whether to take the survey of the quarter after the origin's, which knows about six weeks
        more than the models do.
    """
    target = task.target
    if answers is None or not target.survey or calendars.months_apart(task.dates) != 3:
        raise ValueError(
            f"Surveys need quarterly data, an `spf` entry, and a `survey` key on {task.name}."
        )
    if not target.is_change:
        raise ValueError(
            "A survey forecasts a difference or a log difference. Change the target's transform."
        )
    rows = answers[answers["variable"] == target.survey.upper()]
    if rows.empty:
        raise ValueError(f"No survey workbook has the variable {target.survey!r}.")

    level = _by_step(rows, "level", horizon)
    if target.is_logged:
        from_growth = np.log1p(_by_step(rows, "growth", horizon) / 100) / 4
        changes = from_growth.fillna(np.log(level).diff(axis=1))
    else:
        changes = level.diff(axis=1)

    quarters_on = int(later)
    changes = changes.reindex(task.dates + pd.DateOffset(months=3 * quarters_on))
    weights = task.step_weights(horizon)[task.delay :]
    used = np.flatnonzero(weights)
    return target.scale * changes[used + 1 - quarters_on].to_numpy() @ weights[used]


def _by_step(rows: pd.DataFrame, measure: str, horizon: int) -> pd.DataFrame:
    """Surveys by steps, where step 0 is the survey's own quarter."""
    table = rows.groupby(["survey", "step"])[measure].last().unstack()
    return table.reindex(columns=range(-1, horizon + 1))
