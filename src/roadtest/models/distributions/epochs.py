"""When a model renews what it holds fixed, such as a reference row or the edges of its bins.

Renewing at every origin would make a backtest quadratic in time. So a model renews only when its
sample has grown by a set factor. The sizes at which it does are fixed in advance, so a backtest
still equals a fresh fit at every origin.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from roadtest._utils.types import Array


@dataclass(frozen=True)
class Epoch:
    """The origins between one renewal and the next.

    Attributes
    ----------
    renewed_at : int
        The number of rows at the renewal.
    sizes : ndarray of int
        The number of rows at each origin, rising by one.
    """

    renewed_at: int
    sizes: Array


def epochs(first: int, last: int, exact_up_to: int, growth: float) -> Iterator[Epoch]:
    """Group the sample sizes from `first` to `last` by their latest renewal.

    There is one at each size up to `exact_up_to`, and then whenever the size has been multiplied
    by `growth`.
    """
    size = min(first, exact_up_to)
    while size <= last:
        next_size = size + 1
        if size >= exact_up_to:
            next_size = max(next_size, int(size * growth))
        if next_size > first:
            sizes = np.arange(max(size, first), min(next_size, last + 1))
            yield Epoch(renewed_at=size, sizes=sizes)
        size = next_size
