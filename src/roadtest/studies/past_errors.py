"""Which errors of a forecast table were known at each origin."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from roadtest._utils.types import Array


def each_run(table: pd.DataFrame) -> Iterator[tuple[str, Array]]:
    """For each series, model and horizon of `table`, yield the series and its rows by origin."""
    origins = table["origin"].to_numpy()
    runs = table.groupby(["series", "model", "horizon"], sort=False).indices
    for (series, _, _), rows in runs.items():
        yield series, rows[np.argsort(origins[rows], kind="stable")]


def count_known(targets: Array, origins: Array, delay: int) -> Array:
    """Count the sorted `targets` whose outcomes are known at each of the `origins`.

    With a `delay` of 1, an outcome is known only after its own date.
    """
    return np.searchsorted(targets, origins, side="left" if delay else "right")
