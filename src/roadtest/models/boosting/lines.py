"""The linear channel: one least-squares line, on the predictor that best fits the residuals."""

from dataclasses import dataclass

import numpy as np

from roadtest._utils.types import Array


@dataclass(frozen=True)
class Line:
    """A line in standard units, already multiplied by its rate. A flat one has no `column`."""

    column: int | None
    intercept: float
    slope: float


class LineFitter:
    """Fits lines on the columns of `Z`, the standardised training rows.

    A bag gives each training row a weight, which is zero for rows that are out of the bag.
    """

    def __init__(self, Z: Array) -> None:
        self.Z = Z
        # Single precision is enough to choose a predictor, and halves the memory traffic.
        self.columns = np.ascontiguousarray(Z.T, dtype=np.float32)
        self.squares = self.columns**2

    def inverse_spreads(self, bags: Array) -> Array:
        """One over each predictor's spread in each row of `bags`; zero where it is constant."""
        sums = bags @ self.columns.T
        squares = bags @ self.squares.T
        spread = squares - sums**2 / bags.sum(axis=1, keepdims=True)
        return 1 / np.sqrt(np.where(spread > 1e-4 * squares, spread, np.inf))

    def fit(
        self, residual: Array, bag: Array, inverse_spread: Array, rate: float
    ) -> tuple[Line, Array]:
        """Fit the `residual` in the `bag`, and return `rate` times the line, with its values.

        An `inverse_spread` of zero rules a predictor out. With none left, the line is flat.
        """
        size = bag.sum()
        level = residual @ bag / size
        centred = (residual - level) * bag
        correlations = np.abs(self.columns @ centred.astype(np.float32)) * inverse_spread
        column = int(correlations.argmax())
        if inverse_spread[column] == 0:
            flat = Line(column=None, intercept=rate * level, slope=0.0)
            return flat, np.full(len(residual), flat.intercept)
        z = self.Z[:, column].copy()
        centre = z @ bag / size
        z -= centre
        slope = rate * (z @ centred) / ((z * z) @ bag)
        line = Line(column, intercept=rate * level - slope * centre, slope=slope)
        return line, rate * level + slope * z
