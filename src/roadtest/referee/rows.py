"""Parse each column of one table as its role demands."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from roadtest._utils.checks import MAX_MODELS
from roadtest.datasets.sheet import Sheet, plain_name, within_the_day
from roadtest.datasets.time_columns import with_joined_times
from roadtest.datasets.totals import without_totals
from roadtest.referee.horizons import steps_between
from roadtest.referee.layouts import NAMES
from roadtest.referee.roles import VALUE_ROLES, Choices, Roles

MAX_FORECASTS = 20_000_000  # Rows times models.
POINT_TYPES = ["mean", "median", "point"]  # Of a hub's output types, the first that is there.
DAYS_IN = {"min": 1 / 1440, "h": 1 / 24, "d": 1, "w": 7, "m": 30.44, "q": 91.3, "y": 365.25}


@dataclass(frozen=True)
class Rows:
    """The parsed rows of one table.

    Attributes
    ----------
    sheet : Sheet
        The rows that were kept.
    roles : Roles
        The role of each column.
    keys : DataFrame
        `seed`, and those of `target`, `origin`, `horizon`, `model`, `coverage`,
        `quantile_level` and `actual` that the table has.
    labels : DataFrame
        The columns that name the series, as text.
    numbers : DataFrame
        The columns of forecasts, bounds and quantiles.
    """

    sheet: Sheet
    roles: Roles
    keys: pd.DataFrame
    labels: pd.DataFrame
    numbers: pd.DataFrame


def require_within_limits(name: str, forecasts: int, models: int) -> None:
    """Refuse the table called `name` if it has too many `forecasts` or `models`."""
    if models > MAX_MODELS or forecasts > MAX_FORECASTS:
        raise ValueError(
            f"{name} has {models:,} models and {forecasts:,} forecasts; the limits are "
            f"{MAX_MODELS:,} and {MAX_FORECASTS:,}. Split it by series, or drop models."
        )


def parse_rows(roles: Roles, choices: Choices) -> Rows:
    """Parse the sheet that these `roles` belong to, given the user's `choices`."""
    points = len(roles.all("forecast"))
    require_within_limits(roles.sheet.name, points * len(roles.sheet.rows), points)
    sheet = _rows_to_score(roles, choices)
    columns = roles.all("actual", *VALUE_ROLES)
    numbers = sheet.matrix(columns)
    sheet = without_totals(sheet, roles.one("time") or roles.one("origin"), columns, numbers)
    if len(sheet.rows) < len(numbers):
        numbers = numbers.loc[sheet.rows]

    keys = _dates(sheet, roles)
    labels = pd.DataFrame({name: sheet.names(name) for name in roles.all("series")}, sheet.rows)
    for role in ["actual", "model", "horizon", "seed", "coverage", "quantile_level"]:
        column = roles.one(role)
        if column is None:
            continue
        if role == "actual":
            keys[role] = numbers[column]
        elif role == "model":
            keys[role] = sheet.names(column)
        elif role == "horizon":
            keys[role] = _stated_horizons(sheet, column, keys.get("target"))
        elif role == "seed":
            keys[role] = sheet.numbers(column).fillna(0)
        elif not sheet.text(column).isin(["", "NA"]).all():
            keys[role] = _shares(sheet, column, required=role == "quantile_level")
    if "seed" not in keys:
        keys["seed"] = 0
    _refuse_other_dates(sheet, roles, keys, choices)
    return Rows(sheet, roles, keys, labels, numbers)


def _rows_to_score(roles: Roles, choices: Choices) -> Sheet:
    sheet = roles.sheet
    column = roles.one("output_type")
    if column is not None:
        types = sheet.labels(column)
        scored = [kind for kind in ["quantile", *POINT_TYPES] if kind in types.cat.categories]
        if not scored:
            raise ValueError(f"{sheet.name} has no quantiles, means or medians to score.")
        sheet = sheet.keep(types == scored[0], "rows of other output types")
        if roles.one("time") is not None:  # Such as those for the peak of a season.
            undated = sheet.labels(roles.one("time")).isin(["", "NA"])
            sheet = sheet.keep(~undated, "rows without a target date")
    column = roles.one("model")
    if column is not None:
        unnamed = sheet.labels(column).isin(["", "NA"]).to_numpy()
        if unnamed.any():
            empty = sheet.matrix(roles.all(*VALUE_ROLES)).isna().all(axis=1)
            sheet = sheet.keep(~(unnamed & empty), "rows without a model or a forecast")
    return sheet


def _dates(sheet: Sheet, roles: Roles) -> pd.DataFrame:
    keys = pd.DataFrame(index=sheet.rows)
    if roles.one("time") is not None:
        joined, column = with_joined_times(sheet, roles.all("time"))
        keys["target"] = joined.times(column, steady=True)
    origin = roles.one("origin")
    if origin is None or plain_name(origin) in NAMES["fold"]:
        return keys
    in_utc = "target" in keys and within_the_day(keys["target"])
    keys["origin"] = sheet.times(origin, timezone="UTC" if in_utc else None)
    if "target" in keys and keys["origin"].dtype != keys["target"].dtype:
        problem = f"is not of the same kind as the column {roles.one('time')!r}. Date both alike."
        raise sheet.fault(sheet.rows[0], origin, problem)
    return keys


def _stated_horizons(sheet: Sheet, column: str, targets: pd.Series | None) -> pd.Series:
    labels = sheet.labels(column)
    spelt = labels.cat.categories.str.extract(r"^[^\d-]*(-?\d+)(?:[.,]0+)?\W*([^\d.,]*)$")
    horizons = spelt[0].astype(float).to_numpy()
    units = spelt[1].fillna("").str.lower().str.extract(f"^({'|'.join(DAYS_IN)})")[0]
    if units.notna().all() and targets is not None:
        horizons = _in_steps(horizons, units, targets)
    wrong = np.isnan(horizons)[labels.cat.codes]
    if wrong.any():
        problem = "is not a horizon. Use a whole number of steps."
        raise sheet.fault(sheet.rows[wrong.argmax()], column, problem)
    return pd.Series(horizons.astype(np.int64)[labels.cat.codes], sheet.rows)


def _in_steps(lengths: np.ndarray, units: pd.Series, targets: pd.Series) -> np.ndarray:
    """Among monthly targets, "1Y" is 12 steps. Unlike units that give no whole steps are NaN."""
    dates = np.unique(targets)
    if dates.dtype.kind == "M" and len(dates) > 1:
        step = np.median(np.diff(dates) / np.timedelta64(1, "D"))
        steps = lengths * units.map(DAYS_IN).to_numpy(float) / step
        if np.allclose(steps, steps.round(), rtol=0.04):
            return steps.round()
    return np.where(units == units[0], lengths, np.nan)


def _shares(sheet: Sheet, column: str, required: bool) -> pd.Series:
    """Levels such as 0.9, or 90 in percent."""
    levels = sheet.numbers(column)
    if levels.max() > 1:
        levels = levels / 100
    wrong = (levels <= 0) | (levels >= 1) | (levels.isna() & required)
    if wrong.any():
        raise sheet.fault(wrong.idxmax(), column, "is not a level. Use one above 0 and below 1.")
    return levels.round(10)


def _refuse_other_dates(sheet: Sheet, roles: Roles, keys: pd.DataFrame, choices: Choices) -> None:
    """A second date is harmless if the horizon is known, or if it names the same period."""
    settled = "origin" in keys or "horizon" in keys or choices.horizon is not None
    for column in roles.all("other date"):
        if not settled:
            other, target = sheet.times(column).to_numpy(), keys["target"].to_numpy()
            if other.dtype != target.dtype or not _same_periods(other, target):
                raise ValueError(
                    f"{sheet.name} has dates in both {roles.one('time')!r} and {column!r}. Give "
                    "the date that is forecast to the option time, and the other to the option "
                    "origin or the option ignore."
                )
        roles.give(column, "unused", "contents")


def _same_periods(other: np.ndarray, target: np.ndarray) -> bool:
    """The other date is the target's own, or only names its month, quarter or year."""
    if not steps_between(other, target, series=np.zeros(len(target), dtype=np.int64)).any():
        return True
    return any((other == target.astype(f"datetime64[{unit}]")).all() for unit in "DMY")
