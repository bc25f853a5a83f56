"""Series under FRED's transformation codes, with their gaps filled from their own past."""

from dataclasses import dataclass, replace

import numpy as np

from roadtest._utils.types import Array
from roadtest.models.scaling import Scaler

LOG_CODES = (4, 5, 6)
GROWTH_CODE = 7
DIFFERENCES = {1: 0, 2: 1, 3: 2, 4: 0, 5: 1, 6: 2, 7: 1}  # How many each code takes.
RECENT_CHANGES = 12  # A change that is not known yet is the mean of so many before it.


def shifted(values: Array, periods: int, fill: float = np.nan) -> Array:
    """Move the rows of `values` later by `periods` (earlier if negative), padding with `fill`."""
    moved = np.full_like(values, fill)
    kept = max(len(values) - abs(periods), 0)
    if periods >= 0:
        moved[len(values) - kept :] = values[:kept]
    else:
        moved[:kept] = values[len(values) - kept :]
    return moved


def transform(levels: Array, code: int) -> Array:
    """Apply the transformation `code`, from 1 to 7, to `levels`, whose rows are periods."""
    return _differenced(_logged(levels, code), code)


def _logged(levels: Array, code: int) -> Array:
    return np.log(levels) if code in LOG_CODES else levels


def _differenced(values: Array, code: int) -> Array:
    if code == GROWTH_CODE:
        before = shifted(values, 1)
        values = values / np.where(before == 0, np.nan, before) - 1
    for _ in range(DIFFERENCES[code]):
        values = values - shifted(values, 1)
    return values


@dataclass(frozen=True)
class Transformed:
    """Transformed series, as each origin saw them. Every array is periods by series.

    A gap looks different from inside it and from after it. While it is open, a level is the last
    one known, and a change is the recent mean. Once the series resumes, a straight line joins the
    levels on either side. Nothing is filled before a series starts.

    Attributes
    ----------
    observed : ndarray
        The values, with NaN for each that a gap touches.
    carried, bridged : ndarray
        The values while their gap is open, and after it has closed.
    wait : ndarray
        How many periods pass until each value's gap closes: 0 outside gaps.
    """

    observed: Array
    carried: Array
    bridged: Array
    wait: Array

    @classmethod
    def of(cls, levels: Array, codes: Array, *, fill: bool, scale: float = 1) -> Transformed:
        """Transform each column of `levels` by its entry of `codes`, and multiply by `scale`.

        Without `fill`, gaps stay NaN.
        """
        observed = np.empty(levels.shape, order="F")
        for code in np.unique(codes):
            observed[:, codes == code] = transform(levels[:, codes == code], code)
        wait = np.zeros(levels.shape, dtype=np.int64)
        if not fill:
            observed *= scale
            return cls(observed, observed, observed, wait)
        carried, bridged = observed.copy(order="F"), observed.copy(order="F")
        present = ~np.isnan(levels)
        has_gap = (present[:-1] & ~present[1:]).any(axis=0)
        for column in np.flatnonzero(has_gap):
            carried[:, column], bridged[:, column], wait[:, column] = _fill(
                levels[:, column], codes[column]
            )
        return cls(observed * scale, carried * scale, bridged * scale, wait)

    def delayed(self, periods_late: Array) -> Transformed:
        """The same, with each column known as many periods later as `periods_late` says."""

        def delay(values: Array, fill: float = np.nan) -> Array:
            values = values.copy(order="K")
            for periods in np.unique(periods_late[periods_late > 0]):
                columns = periods_late == periods
                values[:, columns] = shifted(values[:, columns], periods, fill)
            return values

        return replace(
            self,
            observed=delay(self.observed),
            carried=delay(self.carried),
            bridged=delay(self.bridged),
            wait=delay(self.wait, 0),
        )

    def lagged(self, lag: int) -> Array:
        """The values `lag` periods before each origin, as that origin saw them."""
        return shifted(np.where(self.wait > lag, self.carried, self.bridged), lag)

    def seen_at_end(self, rows: slice) -> Array:
        """The values in `rows`, as the last of those rows saw them."""
        age = np.arange(rows.stop - rows.start)[::-1, None]
        return np.where(self.wait[rows] > age, self.carried[rows], self.bridged[rows])

    def standardised_lags(self, known: Array, rows: range, depth: int) -> list[Array]:
        """Lags 0 to `depth` - 1 at the origins `rows`, standardised on the `known` rows.

        Whatever is still missing takes the mean of the known rows.
        """
        scaler = Scaler.of(self.observed[known])
        first = rows.start - depth + 1
        window = slice(max(first, 0), rows.stop)

        def lags_of(values: Array) -> list[Array]:
            if first < 0:
                values = np.pad(values, [(-first, 0), (0, 0)])
            return [values[depth - 1 - lag : len(values) - lag] for lag in range(depth)]

        bridged = lags_of(scaler.apply(self.bridged[window]))
        if not self.wait[window].any():
            return bridged
        carried, wait = lags_of(scaler.apply(self.carried[window])), lags_of(self.wait[window])
        return [np.where(wait[lag] > lag, carried[lag], bridged[lag]) for lag in range(depth)]


def _fill(levels: Array, code: int) -> tuple[Array, Array, Array]:
    """One series' `carried`, `bridged` and `wait`."""
    row, present = np.arange(len(levels)), np.flatnonzero(~np.isnan(levels))
    line = np.interp(row, present, _logged(levels[present], code), left=np.nan, right=np.nan)
    bridged = _differenced(line, code)

    gaps = np.setdiff1d(row[present[0] :], present, assume_unique=True)
    following = np.searchsorted(present, gaps)
    before = present[following - 1]
    carried = bridged.copy()
    carried[gaps] = _recent_mean(bridged, before) if DIFFERENCES[code] else bridged[before]

    wait = np.zeros(len(levels), dtype=np.int64)
    wait[gaps] = np.append(present, 2 * len(levels))[following] - gaps
    return carried, bridged, wait


def _recent_mean(values: Array, ends: Array) -> Array:
    padded = np.concatenate([np.full(RECENT_CHANGES - 1, np.nan), values])
    recent = padded[ends[:, None] + np.arange(RECENT_CHANGES)]
    count = (~np.isnan(recent)).sum(axis=1)
    return np.nansum(recent, axis=1) / np.where(count > 0, count, np.nan)
