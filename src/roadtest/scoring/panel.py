"""Lay a forecast table out as arrays of models by cases.

A case is what every model forecasts: one series, horizon and target date. A cell is the cases of
one series and horizon. Cases are sorted by series, then horizon, then date, so each cell and each
series is one stretch of an array.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from roadtest._utils import calendars
from roadtest._utils.types import Array

DENSE = 8  # Counting is quicker than hashing up to this many possible values a row.


def renumber(numbers: Array, size: int) -> tuple[Array, Array]:
    """Close the gaps in `numbers`, which are below `size`, and keep their order.

    Returns the new numbers, and the old number behind each new one.
    """
    if size > DENSE * len(numbers):
        return pd.factorize(numbers, sort=True)
    used = np.zeros(size, dtype=bool)
    used[numbers] = True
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


class Panel:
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
        series, self.series = encode(rows["series"])
        time, self.times = pd.factorize(rows["target"], sort=True)
        horizon = rows["horizon"].to_numpy(np.int64)
        shortest = horizon.min()
        horizons = horizon.max() - shortest + 1

        cell, cells = renumber(series * horizons + horizon - shortest, len(self.series) * horizons)
        case, cases = renumber(cell * len(self.times) + time, len(cells) * len(self.times))
        self.cell_series = cells // horizons
        self.cell_horizon = cells % horizons + shortest
        self.cell, self.time = np.divmod(cases, len(self.times))
        self.bounds = np.append(run_starts(self.cell), len(cases))

        self._rows = rows
        self._case = case
        self._slot = model * len(cases) + case
        counts = np.bincount(self._slot, minlength=len(self.models) * len(cases))
        self._repeats = np.where(counts > 0, counts, np.nan) if counts.max() > 1 else None
        self._dates: dict[bytes, Dates] = {}

    def spread(self, values: ArrayLike) -> Array:
        """Arrange `values`, one a row, as models by cases, with NaN where there is no row.

        Several rows for one model and case, such as those of several seeds, are averaged.
        """
        values = np.asarray(values, dtype=float)
        if self._repeats is None:
            slots = np.full(len(self.models) * len(self.cell), np.nan)
            slots[self._slot] = values
        else:
            slots = np.bincount(self._slot, values, len(self._repeats)) / self._repeats
        return slots.reshape(len(self.models), -1)

    @cached_property
    def has_outcome(self) -> Array:
        """Whether each case has an outcome."""
        known = np.zeros(len(self.cell), dtype=bool)
        known[self._case[self._rows["actual"].notna().to_numpy()]] = True
        return known

    @cached_property
    def stops(self) -> Array:
        """Where each cell's outcomes end. Its later cases are forecasts of the future."""
        after = np.where(self.has_outcome, np.arange(1, len(self.cell) + 1), 0)
        return np.maximum(np.maximum.reduceat(after, self.bounds[:-1]), self.bounds[:-1])

    @cached_property
    def _origin_dates(self) -> pd.Index | None:
        if "origin" not in self._rows:
            return None
        a_row = np.empty(len(self.cell), dtype=np.int64)
        a_row[self._case] = np.arange(len(self._case))
        origins = pd.Index(self._rows["origin"].array.take(a_row))
        return None if origins.hasnans else origins

    @cached_property
    def origin(self) -> Array:
        """The number of each case's origin, in time order. Without dates, horizons tell."""
        origins = self._origin_dates
        if origins is None:
            origins = calendars.positions(self.times)[self.time] - self.cell_horizon[self.cell]
        return pd.factorize(origins, sort=True)[0]

    @cached_property
    def steps(self) -> Array:
        """How many of each cell's forecasts can be waiting for their outcomes at once."""
        horizons = np.maximum(self.cell_horizon, 0)
        waiting = horizons
        if self._origin_dates is not None:
            first_key = self.cell * len(self.times)
            after_origin = self.times.searchsorted(self._origin_dates, side="right")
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


def with_gaps(values: Array, places: Array) -> Array:
    """Put the last axis of `values` at these `places` of a calendar, with NaN between them."""
    if not len(places):
        return values
    spaced = np.full((*values.shape[:-1], places[-1] - places[0] + 1), np.nan)
    spaced[..., places - places[0]] = values
    return spaced
