"""A referee's report on any forecasts: the workflow's own scoring and tables, without the workflow."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Unpack, get_args

import pandas as pd

from roadtest._utils.checks import require_choice, require_count, require_share
from roadtest.datasets.sheet import FileOptions, open_sheet
from roadtest.evaluation import PointLoss
from roadtest.evaluation.bootstrap import MAX_DRAWS, MAX_MEANS
from roadtest.referee.forecast_keys import Columns
from roadtest.referee.forecasts import forecast_tables
from roadtest.reporting.evaluation import Evaluation
from roadtest.reporting.view import View, loss_name
from roadtest.scoring import interval, point
from roadtest.scoring.score import adjust_for_search, excerpts
from roadtest.scoring.settings import Scoring


def evaluate(
    data: str | Path | pd.DataFrame,
    actual: str | None = None,
    *,
    horizon: int | None = None,
    benchmark: str | None = None,
    loss: PointLoss | Callable[[Any, Any], Any] = "squared",
    quantile: float = 0.5,
    coverage: float | None = None,
    models: list[str] | None = None,
    nested: list[str] | None = None,
    time: str | None = None,
    series: str | None = None,
    level: float = 0.9,
    draws: int = 5000,
    seed: int = 0,
    **file_options: Unpack[FileOptions],
) -> Evaluation:
    """Score and test the forecasts in a DataFrame or a file. docs/your-data.md describes the layouts.

    `loss` may be a function of arrays of outcomes and forecasts. Intervals get the interval score.
    The `benchmark` is by default the first model; `nested` lists the models that nest it.
    """
    if not callable(loss):
        require_choice("loss", loss, get_args(PointLoss))
    require_count("draws", draws, 100, MAX_DRAWS)
    require_count("seed", seed, 0)
    require_share("level", level)
    require_share("quantile", quantile)
    sheet = open_sheet(data, **file_options)
    found = forecast_tables(sheet, Columns(actual, time, series, models, horizon, coverage))
    everyone = list(
        dict.fromkeys(name for table in found.tables.values() for name in table["model"].unique())
    )
    for name in [*(nested or []), *filter(None, [benchmark])]:
        require_choice("model", name, everyone)
    require_count(f"With {len(everyone)} models, draws", draws, 100, MAX_MEANS // len(everyone))

    views = {}
    for kind, table in found.tables.items():
        names = list(table["model"].unique())
        scoring = Scoring(
            benchmark=benchmark if benchmark in names else names[0],
            loss="squared" if callable(loss) else loss,
            quantile=quantile,
            nests_benchmark=nested or [],
            level=level,
            draws=draws,
            seed=seed,
        )
        if kind == "point":
            scores = point.score_in_time(table, scoring, loss if callable(loss) else None)
        else:
            scores = interval.score_in_time(table, scoring)
        if "loss" not in scores["accuracy"] or scores["accuracy"]["loss"].isna().all():
            counts = table.dropna()["model"].value_counts().reindex(names, fill_value=0)
            raise ValueError(
                f"{sheet.name} has no date with an outcome and every model's forecast: {counts.idxmin()!r} has "
                f"{counts.min()}. Correct it, or list the others with the option models."
            )
        name = "loss" if callable(loss) and kind == "point" else loss_name(kind, scoring.loss)
        views[kind] = View(
            kind, adjust_for_search(scores) | {"drawn": excerpts(table)["drawn"]}, scoring, name
        )
    return Evaluation(views, found.remarks)
