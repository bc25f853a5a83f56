"""The linear channel: one OLS line on the predictor most correlated with the residuals."""

from dataclasses import dataclass

import numpy as np

from roadtest._utils.types import Array


@dataclass(frozen=True)
class Line:
    feature: int
    intercept: float
    slope: float
    values: Array  # For all training rows.


class LineFitter:
    def __init__(self, Z: Array) -> None:
        self.Z = Z
        # Single precision is enough to choose a predictor, and halves the memory traffic.
        self.columns = np.ascontiguousarray(Z.T, dtype=np.float32)
        self.squares = self.columns**2

    def precisions(self, bags: Array) -> Array:
        """One over each predictor's spread in each bag (a row of `bags`); zero where it is constant."""
        sums, squares = bags @ self.columns.T, bags @ self.squares.T
        spread = squares - sums**2 / bags.sum(axis=1, keepdims=True)
        return 1 / np.sqrt(np.where(spread > 1e-4 * squares, spread, np.inf))

    def fit(self, residual: Array, bag: Array, precision: Array, rate: float) -> Line:
        """A precision of zero rules a predictor out. With none left, the line is flat."""
        size = bag.sum()
        level = residual @ bag / size
        centred = (residual - level) * bag
        feature = int((np.abs(self.columns @ centred.astype(np.float32)) * precision).argmax())
        if not precision[feature]:
            return Line(-1, rate * level, 0.0, np.full(len(residual), rate * level))
        z = self.Z[:, feature].copy()
        centre = z @ bag / size
        z -= centre
        slope = rate * (z @ centred) / ((z * z) @ bag)
        return Line(feature, rate * level - slope * centre, slope, rate * level + slope * z)
