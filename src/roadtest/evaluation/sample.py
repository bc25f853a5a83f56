"""One common sample for everything that a test compares."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array, ArrayLike

# Differences below this share of the values are rounding, whatever the units.
ROUNDING = 1e-12


@dataclass(frozen=True)
class CommonSample:
    """Several series on the dates that all of them have.

    Attributes
    ----------
    values : ndarray
        A row for each series. A gap between dates stays in place, as NaN, so that
        autocovariances pair the right dates.
    n, dropped : int
        The numbers of dates kept and left out.
    """

    values: Array
    n: int
    dropped: int


def steps_to_outcome(horizon: int) -> int:
    """Return how many dates pass until the outcome of a forecast at `horizon` is known.

    A nowcast, at horizon 0, is also made before its outcome is known.
    """
    require_count("horizon", horizon, least=0)
    return max(int(horizon), 1)


def common_sample(
    series: dict[str, ArrayLike], *, horizon: int = 1, fewest: int = 3
) -> CommonSample:
    """Check the named `series`, and blank each date that any of them lacks.

    There must be `fewest` complete dates, and more than the `horizon`.
    """
    needed = max(fewest, steps_to_outcome(horizon) + 1)
    values = _stack(series)
    complete = ~np.isnan(values).any(axis=0)
    kept = np.flatnonzero(complete)
    if len(kept) < needed:
        raise ValueError(
            f"The test needs {needed} complete dates at horizon {horizon}, but has {len(kept)}."
        )
    values[:, ~complete] = np.nan
    return CommonSample(
        values=values[:, kept[0] : kept[-1] + 1], n=len(kept), dropped=values.shape[1] - len(kept)
    )


def _stack(series: dict[str, ArrayLike]) -> Array:
    rows = {}
    for name, values in series.items():
        try:
            rows[name] = np.asarray(values, dtype=float)
        except TypeError, ValueError:
            raise ValueError(
                f"{name} must hold only numbers. Move dates and labels to the index."
            ) from None

    shapes = {row.shape for row in rows.values()}
    if len(shapes) > 1 or any(len(shape) != 1 for shape in shapes):
        found = ", ".join(f"{name} has shape {row.shape}" for name, row in rows.items())
        raise ValueError(f"Give one value a date, the same number for each series: {found}.")
    indexes = [values.index for values in series.values() if isinstance(values, pd.Series)]
    if any(not index.equals(indexes[0]) for index in indexes):
        raise ValueError(f"{' and '.join(series)} have different indexes. Align them first.")
    for name, row in rows.items():
        infinite = np.isinf(row)
        if infinite.any():
            raise ValueError(
                f"{name} is infinite at position {infinite.argmax()}. Use NaN for missing."
            )
    return np.array(list(rows.values()))


def largest(values: Array) -> Array:
    """Return the largest absolute value in each row of `values`, skipping gaps."""
    return np.fmax.reduce(np.abs(values), axis=-1)


def negligible(differences: Array, size: Array) -> Array:
    """Tell for each row of `differences` whether it is mere rounding in numbers of that `size`."""
    return largest(differences) <= ROUNDING * size


def centred(values: Array) -> Array:
    """Subtract from each row of `values` its mean, skipping gaps."""
    return values - np.nanmean(values, axis=-1, keepdims=True)


def equal_spans(present: Array) -> Iterator[tuple[Array, slice]]:
    """Group the rows of `present` by their first and last true date.

    Yields the numbers of the rows in each group, and the dates that they span.
    """
    starts = present.argmax(axis=1)
    stops = present.shape[1] - present[:, ::-1].argmax(axis=1)
    for start, stop in np.unique(np.column_stack([starts, stops]), axis=0):
        yield np.flatnonzero((starts == start) & (stops == stop)), slice(start, stop)
