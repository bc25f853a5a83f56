"""From raw samples to rows of quantiles."""

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_count
from roadtest._utils.types import ArrayLike


def to_quantiles(time: ArrayLike, value: ArrayLike, quantiles: int = 100) -> pd.DataFrame:
    """Turn the sample of each period into a row of quantiles, as the distribution models take.

    Quantiles come from the inverse of the empirical distribution function, so each is one of the
    period's values. Samples may differ in size.

    Parameters
    ----------
    time : array-like of shape (n_values,)
        The period that each value belongs to, such as its day. None may be missing.
    value : array-like of shape (n_values,)
        The values. Missing ones are left out, and none may be infinite.
    quantiles : int, default 100
        The number of quantiles, from 1 to 10,000. Quantile j, counted from zero, is at the
        probability ``(j + 0.5) / quantiles``.

    Returns
    -------
    DataFrame
        A row for each period, in order, and a column for each probability.

    Examples
    --------
    >>> to_quantiles([1, 1, 1, 1, 2, 2], [4, 1, 3, 2, 7, 5], quantiles=2)
       0.25  0.75
    1   1.0   3.0
    2   5.0   7.0
    """
    require_count("quantiles", quantiles, 1, 10_000)
    times = pd.Index(time)
    values = np.asarray(value, dtype=float)
    if values.shape != times.shape or np.isinf(values).any() or times.isna().any():
        raise ValueError(
            "Give one time for each value, with no time missing and no value infinite."
        )
    present = ~np.isnan(values)
    values = values[present]
    period_of_value, periods = pd.factorize(times[present], sort=True)
    by_period_then_value = values[np.lexsort([values, period_of_value])]
    sizes = np.bincount(period_of_value)[:, None]
    period_starts = sizes.cumsum(axis=0) - sizes

    # The rank is ceil(size * probability). In whole numbers, rounding cannot tip it.
    numerators = 2 * np.arange(quantiles) + 1
    denominator = 2 * quantiles
    ranks = (sizes * numerators + denominator - 1) // denominator
    rows = by_period_then_value[period_starts + ranks - 1]
    return pd.DataFrame(rows, index=periods, columns=numerators / denominator)
