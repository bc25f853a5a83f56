"""Lay a forecast table out as arrays of models by cases.

A case is what every model forecasts: one series, horizon and target date. A cell is the cases of
one series and horizon. Cases are sorted by series, then horizon, then date, so each cell and each
series is one stretch of an array.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from roadtest._utils import calendars
from roadtest._utils.types import Array, ArrayLike

DENSE = 8  # Counting is quicker than hashing up to this many possible values a row.


def renumber(numbers: Array, size: int) -> tuple[Array, Array]:
    """Close the gaps in `numbers`, which are below `size`, and keep their order.

    Returns the new numbers, and the old number behind each new one.
    """
    if size > DENSE * len(numbers):
        return pd.factorize(numbers, sort=True)
    numbers = numbers.astype(np.int64, copy=False)
    used = np.zeros(size, dtype=bool)
    used[numbers] = True
    if used.all():
        return numbers, np.arange(size)
    return (used.cumsum() - 1)[numbers], np.flatnonzero(used)


def encode(names: pd.Series) -> tuple[Array, pd.Index]:
    """Number the `names`, in the order of their categories or else of their first appearance."""
    if isinstance(names.dtype, pd.CategoricalDtype):
        codes, used = renumber(names.cat.codes.to_numpy(), len(names.cat.categories))
        return codes, names.cat.categories[used]
    return pd.factorize(names)


def run_starts(numbers: Array) -> Array:
    """Return where each run of equal `numbers` starts."""
    return np.flatnonzero(np.diff(numbers, prepend=-1))


@dataclass(frozen=True)
class Dates:
    """A cell's dates: their `places` on the calendar, which may have gaps, and their `labels`."""

    places: Array
    labels: Array


class CaseIndex:
    """Where each of the `rows` of a forecast table belongs among the cases and the `models`.

    Attributes
    ----------
    models, series, times : Index
        The distinct models, series and target dates.
    cell, time : ndarray
        The numbers of each case's cell and date.
    cell_series, cell_horizon : ndarray
        The number of each cell's series, and its horizon.
    bounds : ndarray
        The first case of each cell, and then the number of cases.
    """

    def __init__(self, rows: pd.DataFrame, models: pd.Index | None = None) -> None:
        model, self.models = encode(rows["model"])
        if models is not None:
            model, self.models = models.get_indexer(self.models)[model], models
        # A wide table that was stacked gives every model the same keys: read them only once.
        stacked = _is_stacked(rows, model, len(self.models))
        keys = rows.iloc[: len(rows) // len(self.models)] if stacked else rows

        series, self.series = encode(keys["series"])
        time, self.times = pd.factorize(keys["target"], sort=True)
        horizon = keys["horizon"].to_numpy(np.int64)
        shortest = horizon.min()
        horizons = horizon.max() - shortest + 1
        cell, cells = renumber(series * horizons + horizon - shortest, len(self.series) * horizons)
        case, cases = renumber(cell * len(self.times) + time, len(cells) * len(self.times))
        self.cell_series = cells // horizons
        self.cell_horizon = cells % horizons + shortest
        self.cell, self.time = np.divmod(cases, len(self.times))
        self.bounds = np.append(run_starts(self.cell), len(cases))

        self._rows = rows
        self._a_row = np.empty(len(cases), dtype=np.int64)  # One of the rows of each case.
        self._a_row[case] = np.arange(len(case))
        self._slots = self._counts = None  # Only a stack with a row for each case can do without.
        if not stacked or len(case) > len(cases):
            self._slots = model * len(cases) + np.resize(case, len(rows))
            counts = np.bincount(self._slots, minlength=len(self.models) * len(cases))
            self._counts = np.where(counts > 0, counts, np.nan)
        self._dates: dict[bytes, Dates] = {}

    def spread(self, values: ArrayLike) -> Array:
        """Arrange `values`, one a row, as models by cases, with NaN where there is no row.

        Several rows for one model and case, such as those of several seeds, are averaged.
        """
        values = np.asarray(values, dtype=float)
        if self._slots is None or self._counts is None:
            return values.reshape(len(self.models), -1).take(self._a_row, axis=1)
        means = np.bincount(self._slots, values, len(self._counts)) / self._counts
        return means.reshape(len(self.models), -1)

    def each_model(
        self, of_rows: Callable[[pd.DataFrame], dict[str, Array]], models: Array
    ) -> Iterator[dict[str, Array]]:
        """Yield for each of these `models` the values that `of_rows` computes, by case.

        A stacked table is taken a model at a time, which needs far less memory.
        """
        if self._slots is not None:
            spread = {name: self.spread(values) for name, values in of_rows(self._rows).items()}
            for model in models:
                yield {name: values[model] for name, values in spread.items()}
            return
        size = len(self.cell)
        for model in models:
            block = of_rows(self._rows.iloc[model * size : (model + 1) * size])
            yield {name: values.take(self._a_row) for name, values in block.items()}

    @cached_property
    def has_outcome(self) -> Array:
        """Whether each case has an outcome."""
        known = self._rows["actual"].notna()
        if known.all():
            return np.ones(len(self.cell), dtype=bool)
        return np.nansum(self.spread(known), axis=0) > 0

    @cached_property
    def stops(self) -> Array:
        """Where each cell's outcomes end. Its later cases are forecasts of the future."""
        after = np.where(self.has_outcome, np.arange(1, len(self.cell) + 1), 0)
        return np.maximum(np.maximum.reduceat(after, self.bounds[:-1]), self.bounds[:-1])

    @cached_property
    def _origin_dates(self) -> tuple[Array, pd.Index] | None:
        """The number of each case's origin, and the distinct origins, if the table has them."""
        if "origin" not in self._rows:
            return None
        origins = pd.Index(self._rows["origin"]).take(self._a_row)
        return None if origins.hasnans else pd.factorize(origins, sort=True)

    @cached_property
    def origin(self) -> Array:
        """The number of each case's origin, in time order. Without dates, horizons tell."""
        if self._origin_dates is not None:
            return self._origin_dates[0]
        origins = calendars.positions(self.times)[self.time] - self.cell_horizon[self.cell]
        return pd.factorize(origins, sort=True)[0]

    @cached_property
    def steps(self) -> Array:
        """How many of each cell's forecasts can be waiting for their outcomes at once."""
        horizons = np.maximum(self.cell_horizon, 0)
        waiting = horizons
        if self._origin_dates is not None:
            first_key = self.cell * len(self.times)
            origin, origins = self._origin_dates
            after_origin = self.times.searchsorted(origins, side="right")[origin]
            first_waiting = np.searchsorted(first_key + self.time, first_key + after_origin)
            counts = np.arange(len(self.cell)) - first_waiting + 1
            waiting = np.minimum(np.maximum.reduceat(counts, self.bounds[:-1]), horizons)
        if self.cell_horizon.min() <= 0:
            # Where there are nowcasts, the origin's own period is still unknown too.
            waiting = waiting + (waiting == horizons)
        return np.maximum(waiting, 1)

    def dates(self, cell: int) -> Dates:
        """Return the dates of `cell`, up to its last outcome."""
        time = self.time[self.bounds[cell] : self.stops[cell]]
        key = time.tobytes()  # Most cells share their dates with many others.
        if key not in self._dates:
            times = self.times[time]
            self._dates[key] = Dates(
                places=calendars.positions(times), labels=calendars.labels(times).to_numpy()
            )
        return self._dates[key]


def _is_stacked(rows: pd.DataFrame, model: Array, models: int) -> bool:
    """Tell whether `rows` are one block for each model in turn, all with the same keys."""
    if len(rows) % models or (model.reshape(models, -1) != np.arange(models)[:, None]).any():
        return False
    for name in ["series", "horizon", "target"]:
        column = rows[name]
        keys = column.cat.codes if isinstance(column.dtype, pd.CategoricalDtype) else column
        if not isinstance(keys.dtype, np.dtype):
            return False
        blocks = keys.to_numpy().reshape(models, -1)
        if (blocks != blocks[0]).any():
            return False
    return True


def with_gaps(values: Array, places: Array) -> Array:
    """Put the last axis of `values` at these `places` of a calendar, with NaN between them."""
    if not len(places):
        return values
    spaced = np.full((*values.shape[:-1], places[-1] - places[0] + 1), np.nan)
    spaced[..., places - places[0]] = values
    return spaced
