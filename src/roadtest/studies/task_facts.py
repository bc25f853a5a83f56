"""What the report, and the steps after fitting, need to know about a backtest's series."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.studies.sources import dropped_rows
from roadtest.studies.tasks import Task

RECENT_LEVELS = 60  # For the fan chart.


def describe(series: list[list[Task]]) -> Tables:
    """Describe each of the `series`, which is given as its task on each vintage.

    Returns
    -------
    dict of DataFrame
        ``series`` has each one's target and delay. ``recent`` has its latest levels. ``scales``
        has the mean absolute and squared errors of the seasonal naive forecast before the test.
    """
    facts, scales = [], []
    recent: dict[str, list] = {"series": [], "date": [], "level": []}
    for vintages in filter(None, series):
        task = max(vintages, key=lambda vintage: vintage.dates[vintage.last])
        facts.append({"series": task.name, "entry": task.entry, "delay": task.delay})
        scales.append({"series": task.name} | _naive_errors(vintages))
        rows = np.flatnonzero(~np.isnan(task.levels))[-RECENT_LEVELS:]
        recent["series"] += [task.name] * len(rows)
        recent["date"] += list(task.dates.to_numpy()[rows])
        recent["level"] += list(task.levels[rows])
    return {
        "series": pd.DataFrame(facts, columns=["series", "entry", "delay"]),
        "recent": pd.DataFrame(recent),
        "scales": pd.DataFrame(scales, columns=["series", "mae", "mse"]),
    }


def _naive_errors(vintages: list[Task]) -> dict[str, float]:
    task = min(vintages, key=lambda vintage: vintage.dates[vintage.last])
    stop = task.last + 1
    if not task.settings.real_time:
        first_target = min(int(inside.argmax()) for inside in task.periods.values())
        stop = max(first_target - max(task.horizons) - task.delay + 1, 0)
    history = task.own.observed[:stop, 0]
    errors = history[task.season :] - history[: -task.season]
    errors = errors[~np.isnan(errors)]
    if not len(errors):
        return {"mae": np.nan, "mse": np.nan}
    return {"mae": np.abs(errors).mean(), "mse": np.square(errors).mean()}


def data_notes(series: Iterable[list[Task]]) -> list[dict[str, Any]]:
    """Count the gaps in each of the `series`, and name what `late: edge` took to be late.

    A real-time study needs no such notes: each of its vintages holds just what was known.
    """
    rows = []
    targets_with: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for task, *_ in series:
        if task.settings.real_time:
            continue
        span = slice(task.first, task.last)
        is_in_file = ~np.isnan(task.panel_levels[span]).all(axis=1)
        n_gaps = int(np.isnan(task.levels[span][is_in_file]).sum())
        rows += dropped_rows(task.name, {"dates without the target's value": n_gaps})
        if task.settings.late == "edge" and task.late.any():
            described = [
                name if periods == 1 else f"{name} (by {periods} periods)"
                for name, periods in zip(task.columns, task.periods_late, strict=True)
                if periods
            ]
            targets_with[tuple(described)].append(task.name)
    for late, targets in targets_with.items():
        cause = f"series treated as late, being empty at the last date: {', '.join(late)}"
        rows += dropped_rows(", ".join(targets), {cause: len(late)})
    return rows
