"""One common sample for everything that a test compares."""

import numpy as np
from numpy.typing import ArrayLike

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array

# Differences below this share of the values are rounding, whatever the units.
ROUNDING = 1e-12


def common_sample(
    *, horizon: int = 1, least: int = 3, **series: ArrayLike
) -> tuple[Array, int, int]:
    """Stack series as rows, blanking each date that any of them lacks.

    Returns the stack and the numbers of dates kept and dropped. Inner gaps stay in place, as
    NaN, so that autocovariances pair the right dates.
    """
    require_count("horizon", horizon)
    rows = {}
    for name, values in series.items():
        try:
            rows[name] = np.asarray(values, dtype=float)
        except (TypeError, ValueError):
            raise ValueError(
                f"{name} must hold only numbers. Move dates and labels to the index."
            ) from None
    if len({row.shape for row in rows.values()}) > 1 or any(row.ndim != 1 for row in rows.values()):
        shapes = ", ".join(f"{name} has shape {row.shape}" for name, row in rows.items())
        raise ValueError(f"Give one value a date, the same number for each series: {shapes}.")
    indexes = [values.index for values in series.values() if hasattr(values, "iloc")]  # type: ignore[union-attr]
    if any(not index.equals(indexes[0]) for index in indexes):  # type: ignore[union-attr]
        raise ValueError(f"{' and '.join(series)} have different indexes. Align them first.")
    for name, row in rows.items():
        if np.isinf(row).any():
            raise ValueError(
                f"{name} is infinite at position {np.isinf(row).argmax()}. Use NaN for missing."
            )
    stack = np.array(list(rows.values()))
    complete = ~np.isnan(stack).any(axis=0)
    kept = np.flatnonzero(complete)
    if len(kept) < (needed := max(least, horizon + 1)):
        raise ValueError(
            f"The test needs {needed} complete dates at horizon {horizon}, but has {len(kept)}."
        )
    stack[:, ~complete] = np.nan
    return stack[:, kept[0] : kept[-1] + 1], len(kept), len(complete) - len(kept)


def negligible(differences: Array, values: Array) -> bool:
    return bool(np.nanmax(np.abs(differences)) <= ROUNDING * np.nanmax(np.abs(values)))
