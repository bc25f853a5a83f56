"""Where boosting starts. A shrunken line or a tree cannot carry a level, so a regression does."""

from dataclasses import dataclass

import numpy as np

from roadtest._utils.types import Array

CLOSE_CORRELATION = 0.9
CLEAR_CORRELATION = 0.5


@dataclass(frozen=True)
class Start:
    """Where boosting starts: weighted least squares on some columns, or with none, the mean.

    Attributes
    ----------
    columns : list of int
        The target's own lags, and a predictor that carries its trend.
    centres : ndarray
        Their weighted means.
    solver : ndarray of shape (n_columns, n_training_rows)
        Multiplying the outcomes by it gives the slopes.
    slopes : ndarray
        The slope on each column.
    """

    columns: list[int]
    centres: Array
    solver: Array
    slopes: Array

    @classmethod
    def fit(cls, Z: Array, y: Array, weights: Array, columns: list[int]) -> "Start":
        """Regress `y` on these `columns` of `Z`, with `weights` on the rows."""
        centres = weights @ Z[:, columns] / weights.sum()
        roots = np.sqrt(weights)
        solver = np.linalg.pinv((Z[:, columns] - centres) * roots[:, None], rtol=1e-6) * roots
        return cls(columns, centres, solver, slopes=solver @ y)

    def centred(self, Z: Array) -> Array:
        """The start's columns of the rows `Z`, less their means."""
        return Z[:, self.columns] - self.centres

    def predict(self, Z: Array) -> Array:
        """How far the forecast for each row of `Z` lies from the mean outcome."""
        return self.centred(Z) @ self.slopes


def carries_level(Z: Array, y: Array) -> Array:
    """Which columns of `Z` closely track the outcome `y`, or trend while clearly following it."""
    with_outcome = _correlations(Z, y)
    return (with_outcome > CLOSE_CORRELATION) | (trends(Z) & (with_outcome > CLEAR_CORRELATION))


def trends(Z: Array) -> Array:
    """Which columns of `Z` closely track the order of the rows."""
    return _correlations(Z, np.arange(len(Z), dtype=float)) > CLOSE_CORRELATION


def with_level_column(Z: Array, y: Array, own_lags: list[int]) -> list[int]:
    """Add to `own_lags` the other column of `Z` that best carries the level of `y`, if any does."""
    candidates = np.setdiff1d(np.flatnonzero(carries_level(Z, y)), own_lags)
    if len(candidates) == 0:
        return own_lags
    return [*own_lags, int(candidates[_correlations(Z[:, candidates], y).argmax()])]


def _correlations(columns: Array, other: Array) -> Array:
    """In absolute value; zero for a constant."""
    spreads = len(other) * columns.std(axis=0) * other.std()
    return np.abs((other - other.mean()) @ columns) / np.where(spreads > 0, spreads, np.inf)
