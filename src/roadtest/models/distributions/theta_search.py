"""The best weight of exponential smoothing at every origin, in one pass over the rows.

Errors and losses are smooth in log theta. So the smoother runs only at a few Chebyshev nodes, and
every other theta is read off by interpolation, to about nine digits. A *position* from -1 to 1
stands for a theta from 0.001 to 1, on a log scale.
"""

from functools import cache

import numpy as np
from numpy.polynomial import chebyshev

from roadtest._utils.types import Array
from roadtest.models.distributions.base import ForecastPath

LOWEST_THETA = 0.001
NODES = chebyshev.chebpts1(40)
GRID = np.linspace(-1, 1, 200)  # The search starts from the best of these positions.
NEWTON_STEPS = 3
BLOCK_ROWS = 64  # The errors of so many rows, at every node, stay in the processor's cache.


class ThetaSearch:
    """A smoother at each node, and its total loss so far.

    Parameters
    ----------
    first_row : ndarray
        The state that every smoother starts from.
    """

    def __init__(self, first_row: Array) -> None:
        self._last_row = first_row
        self._last_errors = np.zeros((len(NODES), len(first_row)))
        self._losses = np.zeros(len(NODES))
        # The share of each error that the smoother leaves standing.
        self._discounts = np.repeat(1 - _theta(NODES)[:, None], len(first_row), axis=1)

    def advance(self, rows: Array, skip: int) -> ForecastPath:
        """Take in `rows`, and forecast the successor of each but the first `skip`."""
        forecasts = []
        thetas = []
        changes = np.diff(rows, axis=0, prepend=self._last_row[None])
        self._last_row = rows[-1].copy()
        buffer = np.empty((min(BLOCK_ROWS, len(rows)), *self._last_errors.shape))
        for first in range(0, len(rows), BLOCK_ROWS):
            block = slice(first, first + BLOCK_ROWS)
            errors = self._errors(changes[block], buffer)
            losses = self._losses + np.einsum("tkm,tkm->tk", errors, errors).cumsum(axis=0)
            self._losses = losses[-1]

            skipped = max(0, skip - first)
            if skipped < len(errors):
                best = _minimise(losses[skipped:] @ _values_to_coefficients())
                forecasts.append(
                    _interpolated_states(rows[block][skipped:], errors[skipped:], best)
                )
                thetas.append(_theta(best))
        return ForecastPath(np.vstack(forecasts), estimates={"theta": np.concatenate(thetas)})

    def _errors(self, changes: Array, buffer: Array) -> Array:
        """Each row less its forecast, as time by node by quantile, written into `buffer`."""
        errors = buffer[: len(changes)]
        previous = self._last_errors
        for error, change in zip(errors, changes, strict=True):
            np.multiply(previous, self._discounts, out=error)
            error += change
            previous = error
        self._last_errors = previous.copy()
        return errors


def _interpolated_states(rows: Array, errors: Array, positions: Array) -> Array:
    """The state after each row, at that row's position: the row less (1 - theta) of its error."""
    node_weights = _basis(positions) @ _values_to_coefficients().T
    weights = node_weights * (1 - _theta(NODES))
    return rows - (weights[:, None] @ errors)[:, 0]


def _minimise(coefficients: Array) -> Array:
    """The position of each polynomial's global minimum: the best of a grid, then Newton's steps."""
    values = coefficients @ _grid_basis().T
    lowest = values.min(axis=1)
    # With two rows, or equal rows, every theta ties. Rounding must not pick one.
    ties_lowest = values <= (lowest + 1e-12 * np.abs(lowest))[:, None]
    positions = GRID[ties_lowest.argmax(axis=1)]

    spacing = GRID[1] - GRID[0]
    left = np.maximum(positions - spacing, -1)
    right = np.minimum(positions + spacing, 1)
    first_derivative = coefficients @ _differentiation()
    second_derivative = first_derivative @ _differentiation()
    for _ in range(NEWTON_STEPS):
        basis = _basis(positions)
        slope = (basis * first_derivative).sum(axis=1)
        curvature = (basis * second_derivative).sum(axis=1)
        is_convex = curvature > 1e-7 * np.abs(lowest)
        step = slope / np.where(is_convex, curvature, np.inf)
        positions = np.clip(positions - step, left, right)
    return positions


def _theta(positions: Array) -> Array:
    return LOWEST_THETA ** ((1 - positions) / 2)


def _basis(positions: Array) -> Array:
    """The Chebyshev polynomials, as position by degree."""
    return np.cos(np.arccos(positions)[:, None] * np.arange(len(NODES)))


@cache
def _grid_basis() -> Array:
    return _basis(GRID)


@cache
def _values_to_coefficients() -> Array:
    """Multiplies a row of values at the nodes into the coefficients of their interpolant."""
    return np.linalg.inv(_basis(NODES)).T


@cache
def _differentiation() -> Array:
    """Multiplies a row of coefficients into those of the derivative."""
    return np.pad(chebyshev.chebder(np.eye(len(NODES))), [(0, 1), (0, 0)]).T
