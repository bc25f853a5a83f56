"""Predictors from a panel of series. Whatever is estimated is estimated on the rows given as known."""

import numpy as np
import pandas as pd

from roadtest._utils.types import Array
from roadtest.models.scaling import Scaler

FACTOR_MODEL_LAGS = 2


def transform(levels: pd.Series, code: int) -> pd.Series:
    """Apply a FRED transformation code. The log of a value that is not positive is missing."""
    if code in (4, 5, 6):
        levels = np.log(levels.where(levels > 0))
    elif code == 7:
        levels = levels / levels.shift().replace(0, np.nan) - 1
    for _ in range({2: 1, 3: 2, 5: 1, 6: 2, 7: 1}.get(code, 0)):
        levels = levels.diff()
    return levels


def transform_panel(levels: pd.DataFrame, codes: pd.Series) -> pd.DataFrame:
    parts = [
        transform(levels[list(names)], code) for code, names in codes.index.groupby(codes).items()
    ]
    return pd.concat(parts, axis=1)[levels.columns]


def _lagged(values: Array, lags: int) -> list[Array]:
    """The latest value is the first lag. Before the first row, values are at their mean."""
    padded = np.pad(values, [(lags - 1, 0), (0, 0)])
    return [padded[lags - 1 - lag : len(padded) - lag] for lag in range(lags)]


def build(
    own: pd.Series,
    panel: pd.DataFrame,
    known: Array,
    which: str,
    lags: int,
    averages: list[int],
    factors: int,
) -> tuple[Array, list[str]]:
    """Dates by predictors, standardised on the `known` rows; and the series behind each predictor."""
    target, series = (
        Scaler.of(x[known]).apply(x) for x in (own.to_numpy()[:, None], panel.to_numpy())
    )
    blocks = [(block, [str(own.name)]) for block in _lagged(target, lags)]
    if which in ("all", "lags"):
        blocks += [(block, list(panel)) for block in _lagged(series, lags)]
    if which == "all":
        blocks += [(np.mean(_lagged(series, order), axis=0), list(panel)) for order in averages]
    if which in ("all", "factors") and factors:
        loadings = np.linalg.svd(series[known], full_matrices=False)[2][:factors]
        loadings *= np.sign(loadings.sum(axis=1, keepdims=True))
        names = [f"factor {number + 1}" for number in range(len(loadings))]
        depth = lags if which == "all" else FACTOR_MODEL_LAGS
        blocks += [(block, names) for block in _lagged(series @ loadings.T, depth)]
    X = np.hstack([block for block, _ in blocks])
    return Scaler.of(X[known]).apply(X), [name for _, names in blocks for name in names]
