"""Models that carry a small state from row to row, and so take a new row without a refit."""

from typing import Protocol, Self

import numpy as np
from scipy.signal import lfilter

from roadtest._utils.types import Array, ArrayLike
from roadtest.models.distributions.base import DistributionModel, ForecastPath, require_quantiles


class Filter(Protocol):
    """What a model remembers of the rows so far."""

    def advance(self, rows: Array, skip: int) -> ForecastPath:
        """Take in `rows`, and forecast the successor of each but the first `skip`."""


class OnlineModel(DistributionModel):
    """A model whose `_path` leaves a `Filter` in `_filter`, from which `update` carries on."""

    _filter: Filter

    def update(self, row: ArrayLike) -> Self:
        """Take in the next period, at a cost that does not grow with the number of periods.

        The forecast and the estimates are then those of a refit on all the rows, up to rounding.
        The settings stay those of the last `fit` or `backtest`.

        Parameters
        ----------
        row : array-like of shape (n_quantiles,)
            The period's quantiles, on the same grid as the rows before it.

        Returns
        -------
        self
        """
        self._require_fitted("update")
        values = np.array(row, dtype=float)
        if values.shape != self.next_.shape:
            raise ValueError(
                f"update takes one row of {len(self.next_)} quantiles, "
                f"not an array of shape {values.shape}."
            )
        rows = values[None]
        require_quantiles(rows, subject="The new row")
        n_rows = self.estimates_.index[-1] + 1
        self._record(self._filter.advance(rows, skip=0), start=n_rows)
        return self


class DiscountedSum:
    """A running sum in which each term is first multiplied by `gain`, and then fades.

    Parameters
    ----------
    gain : float
        The weight of the newest term.
    discount : float
        What each step multiplies the older terms by.
    """

    def __init__(self, gain: float, discount: float) -> None:
        self._gain = gain
        self._discount = discount
        self._carried: Array | None = None

    def advance(self, terms: Array) -> Array:
        """The sum after each of `terms`, which run along the first axis."""
        if self._carried is None:
            self._carried = np.zeros_like(terms[:1])
        sums, self._carried = lfilter(
            [self._gain], [1, -self._discount], terms, axis=0, zi=self._carried
        )
        return sums


class Smoother:
    """Exponential smoothing of rows.

    Parameters
    ----------
    first_row : ndarray
        The state to start from.
    speed : float
        The weight of the newest row.
    """

    def __init__(self, first_row: Array, speed: float) -> None:
        self._first_row = first_row.copy()
        self._deviation = DiscountedSum(gain=speed, discount=1 - speed)

    def advance(self, rows: Array) -> Array:
        """The state after each of `rows`."""
        return self._first_row + self._deviation.advance(rows - self._first_row)
