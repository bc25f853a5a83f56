"""Standardising, fitted on training rows."""

from dataclasses import dataclass

import numpy as np

from roadtest._utils.types import Array

SMALLEST_SPREAD = 1e-13  # As a share of the level. Less is rounding, and the column is constant.


@dataclass(frozen=True)
class Scaler:
    """Centres and scales columns. Missing values become the mean, and constant columns zero."""

    centre: Array
    scale: Array

    @classmethod
    def of(cls, values: Array) -> "Scaler":
        present = ~np.isnan(values)
        count = np.maximum(present.sum(axis=0), 1)
        filled = values if present.all() else np.where(present, values, 0)
        centre = filled.sum(axis=0) / count
        deviations = (filled - centre) * present
        scale = np.sqrt(np.einsum("i...,i...->...", deviations, deviations) / count)
        return cls(centre, np.where(scale > SMALLEST_SPREAD * np.abs(centre), scale, 0))

    def apply(self, values: Array) -> Array:
        scaled = values - self.centre
        scaled /= np.where(self.scale > 0, self.scale, np.inf)
        scaled[np.isnan(scaled)] = 0
        return scaled

    def undo(self, scaled: Array) -> Array:
        return self.centre + self.scale * scaled
