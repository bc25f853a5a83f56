"""The parts of a forecast table that travel on with its scores."""

import numpy as np
import pandas as pd

from roadtest.scoring.case_index import encode
from roadtest.scoring.seeds import first_seed

DRAWN_SERIES = 12
DESCRIPTIVE = ("series_entry", "variant", "model_entry", "grid_")  # The starts of columns' names.


def descriptive_columns(table: pd.DataFrame) -> list[str]:
    """List the columns of `table` that say where in the config a series or model came from."""
    return [name for name in table if name.startswith(DESCRIPTIVE)]


def descriptions(forecasts: pd.DataFrame) -> pd.DataFrame:
    """Return the descriptive columns of `forecasts`, with a row for each series and model."""
    keys = ["series", "model"]
    return forecasts[[*keys, *descriptive_columns(forecasts)]].drop_duplicates(keys)


def columns_of(key: str, described: pd.DataFrame) -> list[str]:
    """List the descriptive columns of `described` that belong to `key`: "series" or "model"."""
    distinct = described.groupby("series")[descriptive_columns(described)].nunique(dropna=False)
    of_series = [name for name in distinct if name != "model_entry" and distinct[name].max() == 1]
    if key == "series":
        return of_series
    return [name for name in distinct if name not in of_series]


def drawn(forecasts: pd.DataFrame) -> pd.DataFrame:
    """Return the `forecasts` that figures show: the first series and seed, where outcomes exist."""
    series, _ = encode(forecasts["series"])
    rows = first_seed(forecasts.take(np.flatnonzero(series < DRAWN_SERIES)))
    return rows[_has_outcome(rows)]


def upcoming(forecasts: pd.DataFrame) -> pd.DataFrame:
    """Return the first seed's `forecasts` of dates past their series' last outcome."""
    rows = first_seed(forecasts)
    known = _has_outcome(rows)
    last_known = rows["target"].where(known).groupby(rows["series"]).transform("max")
    return rows[~known & (rows["target"] > last_known)]


def _has_outcome(rows: pd.DataFrame) -> pd.Series:
    actual = rows["actual"]
    if actual.dtype == object:  # Rows of quantiles.
        actual = actual.map(lambda quantiles: quantiles[0])
    return actual.notna()
