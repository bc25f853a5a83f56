"""Which series, date and horizon each row of a user's forecasts is about."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_count
from roadtest.datasets.sheet import Sheet
from roadtest.datasets.tables import TIME_NAMES

INDEX_NAMES = ["", "unnamed: 0", "index", "t", "id", "row", "obs", "#", "no", "level_0", "week"]


@dataclass(frozen=True)
class Columns:
    """Which column is which. Whatever is None is found by its name."""

    actual: str | None = None
    time: str | None = None
    series: str | None = None
    models: list[str] | None = None
    horizon: int | None = None
    coverage: float | None = None


def row_keys(
    sheet: Sheet, columns: Columns, actual: Any, model: Any
) -> tuple[pd.DataFrame, set[Any], list[str]]:
    """The keys of each row, the columns that they came from, and what the user should know of that."""
    series = sheet.column(columns.series) if columns.series else sheet.find("series", "unique_id")
    origin, horizon, seed = (
        sheet.find("origin", "cutoff"),
        sheet.find("horizon", "h"),
        sheet.find("seed"),
    )
    used = {actual, model, series, origin, horizon, seed}
    time, target = _targets(sheet, columns, used)
    if time is None and origin is not None:
        time, target = origin, sheet.times(origin)
    remarks = ["No date column was found, so the rows are taken to be in time order."] * (
        time is None
    )
    keys = pd.DataFrame(
        {"series": "all" if series is None else _names(sheet, series), "target": target},
        sheet.cells.index,
    )
    keys["seed"] = 0 if seed is None else sheet.numbers(seed).fillna(0)
    if model is not None:
        keys["model"] = _names(sheet, model)
    if origin not in (None, time):
        keys["origin"] = sheet.times(origin)
        if keys["origin"].dtype.kind != keys["target"].dtype.kind:
            raise sheet.fault(
                keys.index[0],
                origin,
                f"is not of the same kind as the column {time!r}. Use dates in both.",
            )
        if (late := keys["origin"] >= keys["target"]).any():
            raise sheet.fault(
                late.idxmax(),
                origin,
                "is not before the date that it forecasts. Correct one of them.",
            )
    keys["horizon"] = _horizons(sheet, keys, horizon, columns.horizon)
    identity = keys.filter(["series", "model", "seed", "horizon"])
    if time is None:
        keys["target"] = identity.groupby(list(identity)).cumcount()
    mend = "Keep one; or if they are different series, name their column with the option series."
    sheet.require_unique(identity.assign(target=keys["target"]), time, mend)
    return keys, used | {time}, remarks


def _names(sheet: Sheet, column: Any) -> pd.Series:
    if ((names := sheet.text(column)) == "").any():
        raise sheet.fault((names == "").idxmax(), column, "is empty. Fill it in on every row.")
    # A name typed now and then in another case is the same name. Spellings that are equally common are not.
    counts = names.value_counts()
    folded = counts.index.str.normalize("NFC").str.casefold()
    commonest = counts.groupby(folded).transform("idxmax")
    stray = counts < counts.groupby(folded).transform("max")
    return names.replace(commonest[stray].to_dict()) if stray.any() else names


def _targets(sheet: Sheet, columns: Columns, used: set[Any]) -> tuple[Any, Any]:
    if columns.time:
        return (time := sheet.column(columns.time)), sheet.times(time)
    named = [found for name in [*TIME_NAMES, 'target'] if (found := sheet.find(name)) not in {None, *used}]
    year, part = sheet.find("year"), sheet.find("month", "quarter")
    if year in named and part == named[0] and sheet.text(part).str.fullmatch(r"[Qq]?\d{1,2}").all():
        step = sheet.text(part).str.lstrip("Qq").astype(int)
        month = step if part == sheet.find("month") else 3 * step - 2
        day = sheet.numbers(found) if (found := sheet.find("day")) is not None else 1
        return part, pd.to_datetime(
            pd.DataFrame({"year": sheet.numbers(year), "month": month, "day": day})
        )
    if (
        named
        and named[0] == sheet.find("date")
        and (clock := sheet.find("time")) in named
        and sheet.text(clock).str.fullmatch(r"\d+:\d\d(:\d\d)?").all()
    ):
        clocks = sheet.text(clock).str.replace(r"^(\d+:\d\d)$", r"\1:00", regex=True)
        return named[0], sheet.times(named[0]) + pd.to_timedelta(clocks)
    free = [name for name in sheet.cells if name not in used and name not in (columns.models or [])]
    for name in (
        named
        or [name for name in free if sheet.holds_dates(name)]
        or [name for name in free if is_index(sheet, name)]
    ):
        numbers = (
            pd.to_numeric(sheet.cells[name], errors="coerce")
            if sheet.cells[name].dtype.kind in "fO"
            else None
        )
        if (
            numbers is not None and numbers.notna().all() and (numbers % 1).any()
        ):  # Years with decimals.
            return name, numbers.rank(method="dense").astype(int)
        return name, sheet.times(name)
    return None, 0


def is_index(sheet: Sheet, name: Any) -> bool:
    """By its name; by counting the rows; or, as the first column, by rising like a calendar."""
    if name.casefold() in INDEX_NAMES:
        return True
    values = pd.to_numeric(sheet.cells[name].head(5000), errors="coerce").to_numpy(float)
    distinct = np.unique(values)
    if len(distinct) >= 10 and np.array_equal(
        values, np.resize(distinct, len(values))
    ):  # Once for each series.
        values = distinct
    if (
        not np.isfinite(values).all()
        or len(values) < 3
        or (steps := np.diff(np.sort(values))).min() <= 0
    ):
        return False
    # Spreadsheets count days from 1900, and their months and trading days are not quite even.
    serial = 18_000 < values.min() < values.max() < 55_000 and not (values % 1).any()
    calendar = np.ptp(steps) <= max(0.02 * steps[0], 4 * serial)
    return bool((steps == 1).all() or (name == sheet.cells.columns[0] and calendar))


def _horizons(sheet: Sheet, keys: pd.DataFrame, column: Any, given: int | None) -> Any:
    if given is not None:
        require_count("horizon", given)
    if column is not None:
        horizons = sheet.numbers(column)
        if (wrong := ~(horizons >= 1) | (horizons % 1 != 0)).any():
            raise sheet.fault(wrong.idxmax(), column, "is not a horizon. Use whole numbers from 1.")
    elif "origin" in keys:
        # The steps between a cutoff and its target, on the calendar of all the series' dates.
        both = pd.concat(
            [
                keys[["series", name]].set_axis(["series", "time"], axis=1)
                for name in ["origin", "target"]
            ]
        )
        origins, targets = np.split(
            both.groupby("series")["time"].rank(method="dense").to_numpy(), 2
        )
        horizons = pd.Series(targets - origins, keys.index)
        if (
            keys.groupby(["series", "origin"])["target"].nunique() == 1
        ).all():  # One horizon, seen short at the ends.
            horizons[:] = given or horizons.max()
    else:
        return given or 1
    if given is not None and (horizons != given).any():
        raise ValueError(f"{sheet.name} states its own horizons. Leave out the option horizon.")
    return horizons.astype(int)
