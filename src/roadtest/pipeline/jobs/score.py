"""The rule `score`."""

from pathlib import Path
from typing import Any

from roadtest._utils.imports import import_object
from roadtest._utils.storage import load, save
from roadtest.scoring.settings import Scoring


def run(
    output: Path,
    *,
    kind: str,
    scoring: dict[str, Any],
    in_time_order: bool,
    forecasts: list[str],
    prepared: str,
) -> None:
    """Compute one shard's losses and tests, from its forecast tables alone.

    Parameters
    ----------
    output : Path
        A file in the folder to write to.
    kind : str
        The import path of the kind of forecast.
    scoring : dict
        The study's scoring.
    in_time_order : bool
        Whether the forecasts follow each other in time.
    forecasts : list of str
        The folder of each model's forecasts.
    prepared : str
        The folder of the prepared data, which counts what the readers left out.
    """
    scores = import_object(kind)().score(load(forecasts), Scoring(**scoring), in_time_order)
    save(scores | load([prepared], only="dropped"), output.parent)
