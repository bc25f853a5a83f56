"""The rule `score`."""

from pathlib import Path
from typing import Any

from roadtest._utils.imports import import_object
from roadtest._utils.storage import Tables, load, save
from roadtest.studies.completion import completed, scores_of
from roadtest.studies.study import Study

# The prepared tables that we need.
ABOUT_THE_DATA = ["series", "recent", "scales", "dropped", "long_table"]


def run(
    output: Path, *, kind: str, study: dict[str, Any], forecasts: list[str], prepared: str
) -> None:
    """Compute one shard's losses and tests. No model is fitted or seen.

    Parameters
    ----------
    output : Path
        A file in the folder to write to.
    kind : str
        The import path of the kind of forecast.
    study : dict
        The study's entry in the config.
    forecasts : list of str
        The folder of each model's forecasts.
    prepared : str
        The folder of the prepared data.
    """
    checked = Study(**study)
    about_data: Tables = {}
    for name in ABOUT_THE_DATA:
        about_data |= load([prepared], only=name)
    by_model = load(forecasts)
    written = completed(checked, by_model, about_data)
    if written["forecasts"].shape != by_model["forecasts"].shape:
        # Combinations, and intervals around points, are in no model's own table.
        save({"forecasts": written["forecasts"]}, output.parent.with_name("completed"))

    save(scores_of(checked, import_object(kind)(), written, about_data), output.parent)
