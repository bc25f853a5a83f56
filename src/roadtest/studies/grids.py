"""The columns that say which entry of the config, and which point of its grid, a row came from."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import pandas as pd

from roadtest._utils.schema import Grid, expand
from roadtest._utils.storage import Tables

Details = dict[str, dict[str, Any]]  # For each label, its value in each column.


@dataclass(frozen=True)
class GridColumns:
    """The entry and the grid point behind each label of a study.

    Attributes
    ----------
    series : dict of dict
        For each data set, ``series_entry`` and a ``grid_<key>`` for each key of its grid.
    models : dict of dict
        For each model, ``model_entry`` and the same.
    """

    series: Details
    models: Details

    @classmethod
    def of(cls, data: Mapping[str, Grid], models: Mapping[str, Grid]) -> GridColumns:
        """Expand the grids of a study's `data` and `models`, which are given by entry."""
        data_keys = {key for grid in data.values() for key in grid}
        return cls(_details(data, "series", set()), _details(models, "model", data_keys))

    def added_to(self, written: Tables) -> Tables:
        """Return the `written` tables, with these columns in the forecast table."""
        forecasts = written["forecasts"]
        added = {}
        for labels, details in [
            (forecasts["series_entry"], self.series),
            (forecasts["model"], self.models),
        ]:
            for name, values in pd.DataFrame.from_dict(details, orient="index").items():
                added[name] = labels.map(values)
        if "series_entry" in added:  # A backtest's targets are no data entries, and stay as named.
            added["series_entry"] = added["series_entry"].fillna(forecasts["series_entry"])
        return written | {"forecasts": forecasts.assign(**added)}


def _details(grids: Mapping[str, Grid], role: str, taken: set[str]) -> Details:
    # A column has one type, so a key that is not a number everywhere is text everywhere.
    text_keys = {
        key
        for grid in grids.values()
        for key, values in grid.items()
        if not all(isinstance(value, Real) and not isinstance(value, bool) for value in values)
    }
    details: Details = {}
    for name, grid in grids.items():
        for label, point in expand(name, grid):
            details[label] = {f"{role}_entry": name}
            for key, value in point.items():
                column = f"grid_{role}_{key}" if key in taken else f"grid_{key}"
                details[label][column] = str(value) if key in text_keys else value
    return details
