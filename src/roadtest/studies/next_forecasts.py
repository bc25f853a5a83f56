"""A backtest's forecasts past the last date, in the target's units and in the series' own."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from roadtest._utils.types import Array
from roadtest.studies.adaptive_intervals import error_bounds
from roadtest.studies.past_errors import count_known
from roadtest.studies.targets import Target

# Each column of forecasts, and its counterpart in the series' own units.
OWN_UNITS = {"forecast": "level", "lower": "level_lower", "upper": "level_upper"}
KEYS = ["series", "model", "seed", "horizon", "origin", "target"]


def next_table(
    table: pd.DataFrame, last: pd.DataFrame, targets: Mapping[str, Target]
) -> pd.DataFrame:
    """Pick the forecasts past the last date, and add the last value and the levels they imply.

    Parameters
    ----------
    table : DataFrame
        A backtest's forecasts, with the column ``scored``.
    last : DataFrame
        The last ``date`` and ``level``, indexed by series.
    targets : mapping of str to Target
        The target behind each series.
    """
    is_next = table["origin"] >= table["series"].map(last["date"])
    columns = [name for name in ["quantile_level", *OWN_UNITS, "coverage"] if name in table]
    rows = table.loc[is_next, [*KEYS, *columns, "scored"]].reset_index(drop=True)
    rows["last_value"] = rows["series"].map(last["level"])

    forecast_columns = [name for name in OWN_UNITS if name in rows]
    forecasts = rows[forecast_columns].to_numpy(float)
    levels = np.full_like(forecasts, np.nan)
    past = table.groupby(["series", "model"], sort=False).indices
    horizons, last_values = rows["horizon"].to_numpy(), rows["last_value"].to_numpy()
    for (series, model), run in rows.groupby(["series", "model"], sort=False).indices.items():
        target = targets[series]
        values = forecasts[run]
        if target.is_change and not target.aggregate:
            values = _added_up(rows.iloc[run], table.iloc[past[series, model]], forecast_columns)
        levels[run] = _as_levels(values / target.scale, target, horizons[run], last_values[run])
    rows[[OWN_UNITS[name] for name in forecast_columns]] = levels
    return rows[rows.pop("scored")].reset_index(drop=True)


def _as_levels(values: Array, target: Target, horizons: Array, last_values: Array) -> Array:
    """A change leads from the last value. An average or a sum of levels stays one."""
    if target.is_change:
        if target.aggregate == "average":
            values = values * horizons[:, None]
        if target.is_logged:
            return last_values[:, None] * np.exp(values)
        return last_values[:, None] + values
    if not target.is_logged:
        return values
    return np.full_like(values, np.nan) if target.aggregate == "sum" else np.exp(values)


def _added_up(rows: pd.DataFrame, past: pd.DataFrame, columns: list[str]) -> Array:
    """The change from the origin to each target date, from forecasts of one period's change.

    Point forecasts add up over the steps. Bounds do not, so they come from the past errors of
    those sums, at the origins from which every step was forecast.
    """
    values = rows[columns].to_numpy(float, copy=True)
    horizons = rows["horizon"].to_numpy()
    values[horizons > 1] = np.nan
    if "forecast" not in rows or "quantile_level" in rows or horizons.max() == 1:
        return values

    steps = range(1, horizons.max() + 1)
    by_step = past.pivot(index="origin", columns="horizon", values=["forecast", "actual"])
    sums = by_step["forecast"].reindex(columns=steps).cumsum(axis=1, skipna=False)
    outcomes = by_step["actual"].reindex(columns=steps).cumsum(axis=1, skipna=False)
    for row in np.flatnonzero(horizons > 1):
        horizon = horizons[row]
        total = values[row, 0] = sums[horizon].iloc[-1]
        if "lower" in rows:
            errors = (outcomes[horizon] - sums[horizon]).to_numpy()
            targets = past[past["horizon"] == horizon].set_index("origin")["target"]
            known = targets.reindex(sums.index[~np.isnan(errors)]).to_numpy()
            n_known = count_known(known, sums.index.to_numpy(), delay=0)
            values[row, 1:] = total + error_bounds(errors, n_known, rows["coverage"].iloc[0])[-1]
    return values
