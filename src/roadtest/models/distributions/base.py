"""The interface of every model of a series of distributions."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array, ArrayLike


class ForecastPath(NamedTuple):
    """The one-step forecasts from successive origins. A plain pair serves as well.

    Attributes
    ----------
    forecasts : ndarray of shape (n_origins, n_quantiles)
        A forecast for each origin.
    estimates : dict of str to ndarray of shape (n_origins,)
        The value of each estimated parameter at each origin. It may be empty.
    """

    forecasts: Array
    estimates: dict[str, Array]


class DistributionModel(BaseEstimator):
    """The base of the models that forecast a series of distributions one step ahead.

    A distribution is a row of quantiles on a grid of equally spaced probabilities, so the squared
    Wasserstein distance between two is the mean of their squared differences.

    To write a model of your own, subclass this and write ``_path(Q, start)``. It returns the
    forecasts of rows `start` to ``len(Q)``, each made from the rows before it, and a dict of the
    estimates behind them. The last forecast is of the row that follows `Q`.

    Attributes
    ----------
    next_ : ndarray of shape (n_quantiles,)
        The forecast of the row after the last.
    estimates_ : DataFrame
        A column for each estimated parameter and a row for each forecast, labelled by the number
        of rows that it was made from. The latest value of each is also the attribute ``<name>_``.

    Examples
    --------
    >>> class LastRow(DistributionModel):
    ...     def _path(self, Q, start):
    ...         return Q[start - 1 :], {}
    >>> LastRow().fit([[0, 1], [2, 5]]).forecast()
    array([2., 5.])
    """

    fewest_rows: ClassVar[int] = 2

    def fit(self, Q: ArrayLike) -> Self:
        """Fit the model to a series of distributions.

        Parameters
        ----------
        Q : array-like of shape (n_periods, n_quantiles)
            A row of rising quantiles for each period, oldest first, with no value missing.
            `to_quantiles` makes such rows from samples.

        Returns
        -------
        self
        """
        rows = self._checked(Q)
        self._run(rows, start=len(rows))
        return self

    def forecast(self) -> Array:
        """Forecast the period after the last.

        Returns
        -------
        ndarray of shape (n_quantiles,)
            Its quantiles, in rising order.
        """
        self._require_fitted("forecast")
        return self.next_.copy()

    def backtest(self, Q: ArrayLike, start: int) -> Array:
        """Forecast each row from `start` on, as if the model were refitted on all earlier rows.

        Afterwards the model is fitted to all of `Q`, and `estimates_` has a row for each of these
        forecasts and for the next.

        Parameters
        ----------
        Q : array-like of shape (n_periods, n_quantiles)
            As for `fit`.
        start : int
            The number of rows that the first forecast is made from. It is less than `n_periods`,
            and at least 2 (for `ATM` and `ODAM`, 3).

        Returns
        -------
        ndarray of shape (n_periods - start, n_quantiles)
            The forecasts of ``Q[start:]``.
        """
        rows = self._checked(Q)
        require_count("start", start, self.fewest_rows, len(rows) - 1)
        return self._run(rows, start)[:-1]

    def _path(self, Q: Array, start: int) -> ForecastPath:
        raise NotImplementedError(f"{type(self).__name__} must define _path(Q, start).")

    def _run(self, rows: Array, start: int) -> Array:
        forecasts, estimates = self._path(rows, start)
        shape = (len(rows) - start + 1, rows.shape[1])
        if forecasts.shape != shape:
            raise ValueError(f"_path must give forecasts of shape {shape}, not {forecasts.shape}.")
        return self._record(ForecastPath(forecasts, estimates), start)

    def _record(self, path: ForecastPath, start: int) -> Array:
        """Set the fitted attributes, and return the forecasts as valid quantiles."""
        # The law of a vector that is out of order has its sorted values as quantiles.
        forecasts = np.sort(path.forecasts, axis=1)
        self.next_ = forecasts[-1].copy()
        self.estimates_ = pd.DataFrame(path.estimates, index=range(start, start + len(forecasts)))
        for name, values in path.estimates.items():
            setattr(self, f"{name}_", values[-1].item())
        return forecasts

    def _require_fitted(self, method: str) -> None:
        if not hasattr(self, "next_"):
            raise ValueError(f"Call fit before {method}.")

    def _checked(self, Q: ArrayLike) -> Array:
        rows = np.ascontiguousarray(Q, dtype=float)
        if rows.ndim != 2 or len(rows) < self.fewest_rows or rows.size == 0:
            raise ValueError(
                f"Q must be time by quantile with {self.fewest_rows} rows or more, "
                f"not {rows.shape}."
            )
        require_quantiles(rows, subject="Row {} of Q")
        return rows


def require_quantiles(rows: Array, subject: str) -> None:
    """Refuse `rows` unless each is finite and rises. `subject` names a row, with {} its number."""
    is_finite = np.isfinite(rows).all(axis=1)
    if not is_finite.all():
        row = subject.format(is_finite.argmin())
        raise ValueError(f"{row} has a missing or infinite value. Drop the row.")
    lower, upper = rows[:, :-1], rows[:, 1:]
    falls = upper < lower
    # A fall within rounding error does not count.
    falls[falls] = ~np.isclose(lower[falls], upper[falls], rtol=1e-12, atol=0)
    if falls.any():
        row = subject.format(falls.any(axis=1).argmax())
        raise ValueError(f"{row} falls. Give quantiles; to_quantiles makes them from samples.")


@dataclass(frozen=True)
class RunningTotals:
    """Rows less the first row, which keeps their sums from cancelling, and their running totals.

    Attributes
    ----------
    rows : ndarray
        Each row less the first.
    counts, sums, means : ndarray
        Entry t is the number, the sum or the mean of `rows` 0 to t.
    """

    rows: Array
    counts: Array
    sums: Array
    means: Array


def running_totals(Q: Array) -> RunningTotals:
    """Total the rows of `Q`, measured from its first row."""
    rows = Q - Q[0]
    counts = np.arange(1, len(Q) + 1)
    sums = rows.cumsum(axis=0)
    return RunningTotals(rows=rows, counts=counts, sums=sums, means=sums / counts[:, None])


def running_means(Q: Array) -> Array:
    """Row t is the mean of rows 0 to t of `Q`."""
    means = running_totals(Q).means
    means += Q[0]
    return means
