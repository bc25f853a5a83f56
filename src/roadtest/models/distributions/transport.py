"""Optimal transport between distributions on the line."""

import numpy as np

from roadtest._utils.types import Array


def transport(x: Array, source: Array, destination: Array) -> Array:
    """Apply to `x` the increasing map that takes the quantiles `source` to `destination`.

    The map is linear between the quantiles, and has slope 1 beyond them. Each argument is a
    matrix, with a row for each map, or a single row that serves them all. The result is a matrix.
    """
    arrays = np.atleast_2d(x, source, destination - source)
    (n_maps,) = np.broadcast_shapes(*(array.shape[:1] for array in arrays))
    points, knots, shifts = (np.broadcast_to(array, (n_maps, array.shape[1])) for array in arrays)
    moves = [np.interp(*row) for row in zip(points, knots, shifts, strict=True)]
    return points + np.reshape(moves, points.shape)
