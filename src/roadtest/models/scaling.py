"""Standardising, fitted on training rows."""

from dataclasses import dataclass

import numpy as np

from roadtest._utils.types import Array

# As a share of a column's mean. A smaller spread is rounding error, and the column is constant.
SMALLEST_SPREAD = 1e-13


@dataclass(frozen=True)
class Scaler:
    """Centres and scales columns. Missing values become the mean, and constant columns zero.

    Attributes
    ----------
    centre : ndarray
        The mean of each column.
    scale : ndarray
        The standard deviation of each column, or 0 where the column is constant.
    """

    centre: Array
    scale: Array

    @classmethod
    def of(cls, values: Array, weights: Array | None = None) -> Scaler:
        """Measure the columns of `values`, skipping missing ones, with `weights` on the rows."""
        missing = np.isnan(values)
        count: int | Array
        if weights is None and not missing.any():
            count = max(len(values), 1)
            centre = values.sum(axis=0) / count
            deviations = values - centre
            squares = np.einsum("i...,i...->...", deviations, deviations)
        else:
            cell_weights = ~missing if weights is None else (~missing.T * weights).T
            total = cell_weights.sum(axis=0)
            count = np.where(total > 0, total, 1)
            filled = np.where(missing, 0, values)
            centre = (filled * cell_weights).sum(axis=0) / count
            deviations = filled - centre
            squares = np.einsum("i...,i...->...", deviations * cell_weights, deviations)
        scale = np.sqrt(squares / count)
        varies = scale > SMALLEST_SPREAD * np.abs(centre)
        return cls(centre, np.where(varies, scale, 0))

    def apply(self, values: Array) -> Array:
        """Put `values` in standard units."""
        scaled = values - self.centre
        scaled /= np.where(self.scale > 0, self.scale, np.inf)
        scaled[np.isnan(scaled)] = 0
        return scaled

    def undo(self, scaled: Array) -> Array:
        """Put `scaled` values back in the original units."""
        return self.centre + self.scale * scaled
