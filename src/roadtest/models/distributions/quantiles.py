"""From raw samples to rows of quantiles."""

from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array


def midpoints(m: int) -> Array:
    return (np.arange(m) + 0.5) / m


def to_quantiles(time: Any, value: Any, quantiles: int = 100) -> pd.DataFrame:
    """One row for each distinct `time`, in order, by the inverse empirical CDF. Samples may differ in size."""
    require_count("quantiles", quantiles, 1, 10_000)
    values = np.asarray(value, dtype=float)
    if values.shape != (len(time),) or np.isinf(values).any() or pd.isna(time).any():
        raise ValueError(
            "Give one time for each value, with no time missing and no value infinite."
        )
    present = ~np.isnan(values)
    period, periods = pd.factorize(pd.Index(time)[present], sort=True)
    ordered, sizes = values[present][np.lexsort([values[present], period])], np.bincount(period)
    ranks = -(
        -sizes[:, None] * (2 * np.arange(quantiles) + 1) // (2 * quantiles)
    )  # ceil(size * u), exactly.
    return pd.DataFrame(
        ordered[(sizes.cumsum() - sizes)[:, None] + ranks - 1], periods, midpoints(quantiles)
    )
