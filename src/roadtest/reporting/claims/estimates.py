"""A figure, with how far a rerun could move it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

CONFIDENCE = 0.90
TIMING_MARGIN = 0.20  # Of a ratio of two times. It is assumed, since each is timed only once.


@dataclass(frozen=True)
class Estimate:
    """A figure and its noise.

    Estimates can be added, subtracted, multiplied, divided and raised to a power. The margins of
    two estimates combine as those of independent errors do.

    Parameters
    ----------
    value : float
        The figure.
    margin : float, default 0
        Half the width of a 90% interval for it, over reruns with other seeds. It is 0 if a rerun
        gives the same figure, and infinite if the noise is unknown.
    runs : int, default 1
        The number of runs of which `value` is the mean.

    Examples
    --------
    >>> Estimate(5.0, margin=0.3) - Estimate(4.0, margin=0.4)
    Estimate(value=1.0, margin=0.5, runs=1)
    """

    value: float
    margin: float = 0.0
    runs: int = 1

    def __post_init__(self) -> None:
        if math.isnan(self.value):
            raise ValueError("A figure that the claim needs is empty.")
        if math.isnan(self.margin):
            object.__setattr__(self, "margin", math.inf)

    def __add__(self, other: Estimate | float) -> Estimate:
        other = as_estimate(other)
        return Estimate(self.value + other.value, math.hypot(self.margin, other.margin))

    __radd__ = __add__

    def __sub__(self, other: Estimate | float) -> Estimate:
        return self + as_estimate(other) * -1

    def __rsub__(self, other: float) -> Estimate:
        return as_estimate(other) - self

    def __mul__(self, other: Estimate | float) -> Estimate:
        other = as_estimate(other)
        margin = math.hypot(self.margin * other.value, other.margin * self.value)
        return Estimate(self.value * other.value, margin)

    __rmul__ = __mul__

    def __truediv__(self, other: Estimate | float) -> Estimate:
        return self * as_estimate(other) ** -1

    def __pow__(self, power: float) -> Estimate:
        slope = power * math.pow(self.value, power - 1)
        return Estimate(math.pow(self.value, power), abs(slope) * self.margin)

    def __abs__(self) -> Estimate:
        return Estimate(abs(self.value), self.margin, self.runs)

    def __format__(self, specification: str) -> str:
        return format(self.value, specification)


def as_estimate(figure: Estimate | float) -> Estimate:
    """Return `figure` as an estimate. A plain number has no noise."""
    return figure if isinstance(figure, Estimate) else Estimate(float(figure))


def margin_of(standard_error: float, runs: float = math.inf) -> float:
    """Turn a `standard_error` into a margin, by Student's t if it was measured on few `runs`."""
    from scipy.special import stdtrit

    if runs < 2:
        return math.inf
    return float(stdtrit(runs - 1, (1 + CONFIDENCE) / 2) * standard_error)


def estimate(row: pd.Series, column: str, seed_sd: float | None = None) -> Estimate:
    """Read a figure and its noise from a row of a score table.

    Parameters
    ----------
    row : pandas.Series
        The row. If it has ``<column>_se`` and ``seeds``, they give the noise. With one seed, the
        noise is unknown. A row that has no such columns is taken to have none.
    column : str
        The figure's column.
    seed_sd : float, optional
        The standard deviation of one run, for a row that does not measure its own.

    Returns
    -------
    Estimate
    """
    value = float(row[column])
    runs = int(row.get("seeds", 1))
    if f"{column}_se" in row and runs > 1:
        return Estimate(value, margin_of(row[f"{column}_se"], runs), runs)
    if seed_sd is not None:
        return Estimate(value, margin_of(seed_sd / math.sqrt(runs)), runs)
    return Estimate(value, math.inf if f"{column}_se" in row else 0.0, runs)


def mean_of_runs(values: Iterable[float]) -> Estimate:
    """Average a figure over runs that differ only in their seed.

    Parameters
    ----------
    values : iterable of float
        The figure in each run.

    Returns
    -------
    Estimate
    """
    runs = pd.Series(list(values), dtype=float)
    return Estimate(float(runs.mean(skipna=False)), margin_of(runs.sem(), len(runs)), len(runs))


def time_ratio(seconds: float, rival_seconds: float) -> Estimate:
    """Divide one time by another, with the margin of 20% that timings are given.

    Parameters
    ----------
    seconds, rival_seconds : float
        The two times, from one run on one machine.

    Returns
    -------
    Estimate
    """
    ratio = float(seconds / rival_seconds)
    return Estimate(ratio, TIMING_MARGIN * ratio)
