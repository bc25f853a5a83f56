"""The axes of a panel: dates, gaps in time, log scales, and limits that outliers do not set."""

from typing import Literal

import numpy as np
import pandas as pd
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

LONGEST_STEP = 4  # In usual steps. A long weekend is no gap in daily data.
WIDEST_LINEAR = 5  # The largest value over the smallest, beyond which a log scale reads better.
FENCE = 1.5  # An outlier is so many spans of the central values beyond them.
CENTRAL = [0.05, 0.95]
FLATTENED = 0.25  # An axis is cut only if the other values would get less than this share of it.
FEWEST_FOR_OUTLIERS = 10

Direction = Literal["x", "y"]


def with_gaps(rows: pd.DataFrame) -> pd.DataFrame:
    """Add an empty row wherever the index of `rows` skips dates, so that lines break there."""
    if len(rows) < 3 or not rows.index.is_unique:
        return rows
    times = rows.index.to_series()
    steps = times.diff()
    gaps = times[steps > LONGEST_STEP * steps.median()] - steps.median()
    if gaps.empty:
        return rows
    return rows.reindex(rows.index.union(pd.Index(gaps)))


def tidy_dates(panel: Axes) -> None:
    """Give `panel` a few short labels along its x axis, if that holds dates."""
    if not isinstance(panel.xaxis.get_major_locator(), dates.AutoDateLocator):
        return
    locator = dates.AutoDateLocator(minticks=3, maxticks=7)
    formatter = dates.ConciseDateFormatter(locator)
    months, days = 1, 2
    # The corner names only the last tick's year and month, so each tick carries its own.
    formatter.formats[months] = formatter.zero_formats[months] = "%b\n%Y"
    formatter.offset_formats[months] = ""
    formatter.formats[days] = formatter.zero_formats[days] = "%d\n%b"
    formatter.offset_formats[days] = "%Y"
    panel.xaxis.set(major_locator=locator, major_formatter=formatter)


def log_scale_if_wide(panel: Axes, direction: Direction, values: ArrayLike) -> None:
    """Put `panel` on a log scale in one `direction`, if its `values` are positive and far apart."""
    finite = _finite(values)
    if not len(finite) or finite.min() <= 0 or finite.max() < WIDEST_LINEAR * finite.min():
        return
    panel.set(**{f"{direction}scale": "log"})
    axis = panel.xaxis if direction == "x" else panel.yaxis
    steps = [1, 2, 5] if finite.max() < 300 * finite.min() else [1]
    axis.set(
        major_locator=ticker.LogLocator(subs=steps),
        major_formatter=ticker.FormatStrFormatter("%g"),
        minor_locator=ticker.NullLocator(),
    )


def leave_out_outliers(panel: Axes, values: ArrayLike, direction: Direction = "y") -> None:
    """Keep a few far `values` from flattening `panel` in one `direction`, and say so on it."""
    finite = _finite(values)
    if len(finite) < FEWEST_FOR_OUTLIERS:
        return
    low, high = np.quantile(finite, CENTRAL, method="nearest")
    reach = FENCE * (high - low)
    is_far = (finite < low - reach) | (finite > high + reach)
    near = finite[~is_far]
    if reach == 0 or np.ptp(near) > FLATTENED * np.ptp(finite):
        return
    margin = 0.15 * np.ptp(near)
    panel.set(**{f"{direction}lim": (near.min() - margin, near.max() + margin)})

    ends = [end for end in (finite.min(), finite.max()) if not near.min() <= end <= near.max()]
    words = " and ".join(f"{float(f'{end:.3g}'):,g}" for end in ends)
    panel.annotate(
        f"off the scale, as far as {words}",
        xy=(1, 1 if direction == "y" else 0.06),
        xycoords="axes fraction",
        horizontalalignment="right",
        verticalalignment="top",
        fontsize=7,
        color="0.3",
        bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1},
    )


def _finite(values: ArrayLike) -> np.ndarray:
    flat = np.asarray(values, dtype=float).ravel()
    return flat[np.isfinite(flat)]
