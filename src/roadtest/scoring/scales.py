"""The scale of each series for MASE and RMSSE: the seasonal naive forecast's error on its past."""

import numpy as np
import pandas as pd

from roadtest._utils import calendars
from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.scoring.case_index import encode, run_starts


def naive_scales(history: pd.DataFrame, forecasts: pd.DataFrame, season: int) -> pd.DataFrame:
    """Return the `mae` and `mse` of repeating the value of `season` periods before.

    Only the `history` that was known at a series' first origin in `forecasts` counts. The result
    is indexed by series, and has NaN for one whose history is too short.
    """
    require_count("season", season)
    dates = forecasts.filter(["origin", "target"])
    firsts = dates.groupby(forecasts["series"], observed=True, sort=False).min()
    names = pd.Index(firsts.index.tolist())
    codes, history_names = encode(history["series"])
    series = names.get_indexer(history_names)[codes]
    if (series < 0).all():
        raise ValueError(
            f"The history has none of the forecasts' series: it has {history_names[0]!r}, and "
            f"they have {names[0]!r}. Give the series the same names in both."
        )

    target = pd.Index(history["target"])
    known = (series >= 0) & (target < pd.Index(firsts["target"]).take(series))
    if "origin" in firsts:
        known &= ~(target > pd.Index(firsts["origin"]).take(series))
    time, times = pd.factorize(target[known], sort=True)
    series, values = series[known], history["actual"].to_numpy(float)[known]
    order = np.argsort(series * len(times) + time, kind="stable")
    series, values = series[order], values[order]

    periods = _periods(series, calendars.positions(times)[time[order]])
    earlier = np.searchsorted(periods, periods - season)
    errors = values - values[earlier]
    paired = (periods[earlier] == periods - season) & (series[earlier] == series)
    paired &= ~np.isnan(errors)
    if not paired.any():
        raise ValueError(
            f"No series has {season + 1} periods of history up to its first origin, so errors "
            "cannot be scaled. Give a longer history, or a shorter season."
        )
    series, errors = series[paired], errors[paired]
    counts = np.bincount(series, minlength=len(names))
    counts = np.where(counts > 0, counts, np.nan)
    return pd.DataFrame(
        {
            "mae": np.bincount(series, np.abs(errors), len(names)) / counts,
            "mse": np.bincount(series, errors**2, len(names)) / counts,
        },
        index=names,
    )


def _periods(series: Array, places: Array) -> Array:
    """Count each series' own periods, so that a missing row does not shift the season.

    A series that mostly moves by its shortest step has gaps where it moves by more. The rows of
    any other are taken as consecutive.
    """
    if not len(series):
        return places
    starts = run_starts(series)
    sizes = np.diff(starts, append=len(series))
    moves = np.diff(places, prepend=0).astype(float)
    moves[starts] = np.inf
    shortest = np.repeat(np.minimum.reduceat(moves, starts), sizes)
    regular = np.add.reduceat(moves == shortest, starts, dtype=int) > (sizes - 1) / 2
    counted = np.repeat(regular, sizes) & np.isfinite(moves) & (shortest > 0)
    steps = np.ones(len(series))
    steps[counted] = np.rint(moves[counted] / shortest[counted])
    return steps.cumsum()
