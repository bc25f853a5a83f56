"""The interface of every model of a series of distributions."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array

ForecastPath = tuple[Array, dict[str, Array]]  # Forecasts, and the estimates behind each.


class DistributionModel:
    """Q is time by quantile, on an equal-weight grid. `fit` keeps each estimate as `<name>_`."""

    fewest_rows: ClassVar[int] = 2

    def _path(self, Q: Array, start: int) -> ForecastPath:
        """Forecast rows `start` to `len(Q)`, the last being the next, each from the rows before it."""
        raise NotImplementedError

    def fit(self, Q: Any) -> Self:
        rows = self._checked(Q)
        self._run(rows, len(rows))
        return self

    def forecast(self) -> Array:
        """The quantiles of the row after the last."""
        if not hasattr(self, "next_"):
            raise ValueError("Call fit before forecast.")
        return self.next_.copy()

    def backtest(self, Q: Any, start: int) -> Array:
        """Forecasts of rows `start` onwards, each as if refitted on all earlier rows.

        Afterwards the model is fitted to all of Q, and `estimates_` has a row for each forecast and the next.
        """
        rows = self._checked(Q)
        require_count("start", start, self.fewest_rows, len(rows) - 1)
        return self._run(rows, start)

    def _run(self, rows: Array, start: int) -> Array:
        forecasts, estimates = self._path(rows, start)
        if forecasts.shape != (shape := (len(rows) - start + 1, rows.shape[1])):
            raise ValueError(f"_path must give forecasts of shape {shape}, not {forecasts.shape}.")
        forecasts.sort(
            axis=1
        )  # The law of a vector that is out of order has its sorted values as quantiles.
        self.next_ = forecasts[-1].copy()
        self.estimates_ = pd.DataFrame(estimates, range(start, len(rows) + 1))
        vars(self).update({f"{name}_": values[-1].item() for name, values in estimates.items()})
        return forecasts[:-1]

    def _checked(self, Q: Any) -> Array:
        rows = np.ascontiguousarray(Q, dtype=float)
        if rows.ndim != 2 or len(rows) < self.fewest_rows or not rows.size:
            raise ValueError(
                f"Q must be time by quantile with {self.fewest_rows} rows or more, not {rows.shape}."
            )
        if (bad := ~np.isfinite(rows).all(axis=1)).any():
            raise ValueError(
                f"Row {bad.argmax()} of Q has a missing or infinite value. Drop the row."
            )
        falls = rows[:, 1:] < rows[:, :-1]
        falls[falls] = ~np.isclose(rows[:, :-1][falls], rows[:, 1:][falls], rtol=1e-12, atol=0)
        if (bad := falls.any(axis=1)).any():
            raise ValueError(
                f"Row {bad.argmax()} of Q falls. Give quantiles; to_quantiles makes them from samples."
            )
        return rows


def running_means(Q: Array) -> Array:
    """Row t is the mean of rows 0 to t."""
    means = Q - Q[0]
    means.cumsum(axis=0, out=means)
    means /= np.arange(1, len(Q) + 1)[:, None]
    means += Q[0]
    return means


def epochs(start: int, last: int, exact_up_to: int, growth: float) -> Iterator[tuple[int, Array]]:
    """Group the sample sizes from `start` to `last` by the size at which a model last reset its reference.

    It resets at each size up to `exact_up_to`, then whenever the sample has grown by `growth`. That keeps
    a backtest linear in time; and as the sizes are fixed in advance, it still equals a fresh fit.
    """
    size = min(start, exact_up_to)
    while size <= last:
        following = size + 1 if size < exact_up_to else max(size + 1, int(size * growth))
        if following > start:
            yield size, np.arange(max(size, start), min(following, last + 1))
        size = following


def transport(x: Array, source: Array, destination: Array) -> Array:
    """Row by row, the increasing map from `source` to `destination` at x, with slope 1 past its ends."""
    x, source, shift = _rows(x, source, destination - source)
    return x + np.array([np.interp(*row) for row in zip(x, source, shift, strict=True)]).reshape(
        x.shape
    )


def _rows(*arrays: Array) -> list[Array]:
    count = max((len(array) for array in arrays if array.ndim == 2), default=1)
    return [np.broadcast_to(array, (count, array.shape[-1])) for array in arrays]
