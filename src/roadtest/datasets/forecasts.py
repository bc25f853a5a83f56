"""A user's forecasts, in any of three layouts, as the workflow's own forecast table."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roadtest.checks import require_choice, require_count, require_share
from roadtest.datasets.sheet import Sheet
from roadtest.datasets.tables import TIME_NAMES, looks_like_dates

MAX_FORECASTS = 20_000_000  # Rows times models.
MAX_MODELS = 2_000
ACTUAL_NAMES = ["actual", "y", "actuals", "observed", "outcome", "realized", "realised", "truth"]
INDEX_NAMES = ["", "unnamed: 0", "index", "t", "id", "row", "obs", "#", "no", "level_0", "week"]
BOUND = re.compile(r"(?P<model>.+?)[-_ ](?P<side>lo|hi|lower|upper)(?:[-_ ]?(?P<level>\d+(?:\.\d+)?))?", re.IGNORECASE)


@dataclass(frozen=True)
class Columns:
    """Which column is which. Whatever is None is found by its name."""

    actual: str | None = None
    time: str | None = None
    series: str | None = None
    models: list[str] | None = None
    horizon: int | None = None
    coverage: float | None = None


@dataclass(frozen=True)
class Forecasts:
    tables: dict[str, pd.DataFrame]  # By kind: point, interval or both.
    remarks: list[str]


def forecast_tables(sheet: Sheet, columns: Columns) -> Forecasts:
    if sheet.cells.size > 4 * MAX_FORECASTS or sheet.cells.shape[1] > 4 * MAX_MODELS:
        _check_limits(sheet, sheet.cells.size, sheet.cells.shape[1])
    actual = sheet.column(columns.actual) if columns.actual else sheet.find(*ACTUAL_NAMES)
    if actual is None:
        raise ValueError(
            f"{sheet.name} has no column of outcomes. Name one with the option actual: {', '.join(list(sheet.cells)[:20])}."
        )
    model, value = (
        sheet.find("model", "method", "forecaster"),
        sheet.find("forecast", "prediction", "yhat", "value"),
    )
    long = model is not None
    keys, used, remarks = _keys(sheet, columns, actual, model)
    keys["actual"] = sheet.numbers(actual)
    others = [name for name in sheet.cells if name not in used]
    tables = _long(sheet, keys, columns, value) if long else _wide(sheet, keys, columns, others, remarks)
    for table in tables.values():
        if not table["actual"].notna().any():
            raise ValueError(f"{sheet.name}: the column {actual!r} is empty, so there is nothing to score.")
    return Forecasts(tables, remarks)


def _check_limits(sheet: Sheet, forecasts: int, models: int) -> None:
    if models > MAX_MODELS or forecasts > MAX_FORECASTS:
        raise ValueError(
            f"{sheet.name} has {models:,} models and {forecasts:,} forecasts; the limits are {MAX_MODELS:,} and "
            f"{MAX_FORECASTS:,}. Split it by series, or drop models."
        )


def _keys(sheet: Sheet, columns: Columns, actual: Any, model: Any) -> tuple[pd.DataFrame, set[Any], list[str]]:
    """The keys of each row, the columns that they came from, and what the user should know of that."""
    series = sheet.column(columns.series) if columns.series else sheet.find("series", "unique_id")
    origin, horizon, seed = sheet.find("origin", "cutoff"), sheet.find("horizon", "h"), sheet.find("seed")
    used = {actual, model, series, origin, horizon, seed}
    time, target = _targets(sheet, columns, used)
    if time is None and origin is not None:
        time, target = origin, sheet.times(origin)
    remarks = ["No date column was found, so the rows are taken to be in time order."] * (time is None)
    keys = pd.DataFrame(
        {"series": "all" if series is None else _names(sheet, series), "target": target}, sheet.cells.index
    )
    keys["seed"] = 0 if seed is None else sheet.numbers(seed).fillna(0)
    if model is not None:
        keys["model"] = _names(sheet, model)
    if origin not in (None, time):
        keys["origin"] = sheet.times(origin)
        if keys["origin"].dtype.kind != keys["target"].dtype.kind:
            raise sheet.fault(
                keys.index[0], origin, f"is not of the same kind as the column {time!r}. Use dates in both."
            )
        if (late := keys["origin"] >= keys["target"]).any():
            raise sheet.fault(late.idxmax(), origin, "is not before the date that it forecasts. Correct one of them.")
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
    named = [found for name in TIME_NAMES if (found := sheet.find(name)) not in {None, *used}]
    year, part = sheet.find("year"), sheet.find("month", "quarter")
    if year in named and part == named[0] and sheet.text(part).str.fullmatch(r"[Qq]?\d{1,2}").all():
        step = sheet.text(part).str.lstrip("Qq").astype(int)
        month = step if part == sheet.find("month") else 3 * step - 2
        day = sheet.numbers(found) if (found := sheet.find("day")) is not None else 1
        return part, pd.to_datetime(pd.DataFrame({"year": sheet.numbers(year), "month": month, "day": day}))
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
        or [name for name in free if looks_like_dates(sheet, name)]
        or [name for name in free if _is_index(sheet, name)]
    ):
        numbers = pd.to_numeric(sheet.cells[name], errors="coerce") if sheet.cells[name].dtype.kind in "fO" else None
        if numbers is not None and numbers.notna().all() and (numbers % 1).any():  # Years with decimals.
            return name, numbers.rank(method="dense").astype(int)
        return name, sheet.times(name)
    return None, 0


def _is_index(sheet: Sheet, name: Any) -> bool:
    """By its name; by counting the rows; or, as the first column, by rising in equal steps."""
    if name.casefold() in INDEX_NAMES:
        return True
    values = pd.to_numeric(sheet.cells[name].head(5000), errors="coerce")
    if values.isna().any() or len(values) < 3:
        return False
    steps = np.diff(np.sort(values.to_numpy(float)))
    return bool(
        (steps == 1).all()
        or (name == sheet.cells.columns[0] and steps[0] > 0 and np.allclose(steps, steps[0], 0.02, 0))
    )


def _horizons(sheet: Sheet, keys: pd.DataFrame, column: Any, given: int | None) -> Any:
    if given is not None:
        require_count("horizon", given)
    if column is not None:
        horizons = sheet.numbers(column)
        if (wrong := ~(horizons >= 1) | (horizons % 1 != 0)).any():
            raise sheet.fault(wrong.idxmax(), column, "is not a horizon. Use whole numbers from 1.")
    elif "origin" in keys:
        # The steps between a cutoff and its target, on the calendar of all the series' dates.
        both = pd.concat([keys[["series", name]].set_axis(["series", "time"], axis=1) for name in ["origin", "target"]])
        origins, targets = np.split(both.groupby("series")["time"].rank(method="dense").to_numpy(), 2)
        horizons = pd.Series(targets - origins, keys.index)
        if (keys.groupby(["series", "origin"])["target"].nunique() == 1).all():  # One horizon, seen short at the ends.
            horizons[:] = given or horizons.max()
    else:
        return given or 1
    if given is not None and (horizons != given).any():
        raise ValueError(f"{sheet.name} states its own horizons. Leave out the option horizon.")
    return horizons.astype(int)


def _wide(
    sheet: Sheet, keys: pd.DataFrame, columns: Columns, others: list[Any], remarks: list[str]
) -> dict[str, pd.DataFrame]:
    if columns.models:
        bounded = [name for name in others if (match := BOUND.fullmatch(name)) and match["model"] in columns.models]
        owners = {BOUND.fullmatch(name)["model"] for name in bounded}  # type: ignore[index]
        others = [
            sheet.column(name) for name in dict.fromkeys(columns.models) if name in others or name not in owners
        ] + bounded
    else:
        skipped = [
            name for name in others
            if name.casefold() in TIME_NAMES or looks_like_dates(sheet, name) or _is_index(sheet, name) or sheet.cells[name].isna().all()
        ]  # fmt: skip
        remarks += [f"Not scored, as a date, an index or empty: {', '.join(map(repr, skipped))}."] * bool(skipped)
        others = [name for name in others if name not in skipped]
    if not others:
        raise ValueError(f"{sheet.name} has no column of forecasts beside the outcomes.")
    pairs: dict[tuple[str, str | None], dict[str, Any]] = {}
    for name in others:
        if match := BOUND.fullmatch(name):
            pairs.setdefault((match["model"], match["level"]), {})[
                "lower" if match["side"].lower()[0] == "l" else "upper"
            ] = name
    pairs = {key: sides for key, sides in pairs.items() if len(sides) == 2}
    bounds = {name for sides in pairs.values() for name in sides.values()}
    points = [name for name in others if name not in bounds]
    _check_limits(sheet, len(keys) * (len(points) + len(pairs)), max(len(points), len(pairs)))
    for name in others:
        if sheet.cells[name].dtype.kind == "O" and not sheet.text(name).str.contains(r"\d").any():
            raise ValueError(
                f"{sheet.name}: the column {name!r} holds no numbers. Name it with the option series, or list the models with the option models."
            )
    values, tables = sheet.matrix(others), {}

    def stacked(names: list[str], **parts: list[Any]) -> pd.DataFrame:
        table = keys.iloc[np.tile(np.arange(len(keys)), len(names))].reset_index(drop=True)
        return table.assign(
            model=np.repeat(np.array(names, object), len(keys)),
            **{key: values[found].to_numpy().ravel("F") for key, found in parts.items()},
        )

    if points:
        tables["point"] = stacked(points, forecast=points)
    if pairs:
        table = stacked(
            [model for model, _ in pairs],
            **{side: [sides[side] for sides in pairs.values()] for side in ["lower", "upper"]},
        )
        levels = [
            _coverage(sheet, columns) if level is None else float(level) / (100 if float(level) > 1 else 1)
            for _, level in pairs
        ]
        tables["interval"] = _ordered(table.assign(coverage=np.repeat(levels, len(keys))))
    return tables


def _long(sheet: Sheet, keys: pd.DataFrame, columns: Columns, value: Any) -> dict[str, pd.DataFrame]:
    _check_limits(sheet, len(keys), keys["model"].nunique())
    lower, upper, level = sheet.find("lower", "lo"), sheet.find("upper", "hi"), sheet.find("coverage")
    outcome = keys.groupby(["series", "target", "horizon"])["actual"].transform("first")
    if (differs := keys["actual"].notna() & ~np.isclose(keys["actual"], outcome, 1e-9, 0)).any():
        raise ValueError(
            f"{sheet.name}, row {differs.idxmax()}: the outcome differs from another model's for that date. Use one."
        )
    keys, tables = keys.assign(actual=outcome), {}
    if value is not None:
        tables["point"] = keys.assign(forecast=sheet.numbers(value))
    if lower is not None and upper is not None:
        coverage = _coverage(sheet, columns) if level is None else sheet.numbers(level)
        tables["interval"] = _ordered(
            keys.assign(lower=sheet.numbers(lower), upper=sheet.numbers(upper), coverage=coverage)
        )
    if not tables:
        raise ValueError(f"{sheet.name} has a column of model names, but none named forecast, or lower and upper.")
    for name in columns.models or []:
        require_choice("model", name, keys["model"].unique())
    return {
        kind: table[table["model"].isin(columns.models)] if columns.models else table for kind, table in tables.items()
    }


def _coverage(sheet: Sheet, columns: Columns) -> float:
    if columns.coverage is None:
        raise ValueError(f"{sheet.name} has intervals of unknown level. Set the option coverage, such as 0.9.")
    return columns.coverage


def _ordered(table: pd.DataFrame) -> pd.DataFrame:
    """Crossed bounds are counted and swapped. Each level is scored as a series of its own."""
    for coverage in (levels := table["coverage"].unique()):
        require_share("coverage", coverage)
    lower, upper = table["lower"], table["upper"]
    series = table["series"] + table["coverage"].map(" at {:g}".format) if len(levels) > 1 else table["series"]
    return table.assign(
        series=series, crossed=lower > upper, lower=np.minimum(lower, upper), upper=np.maximum(lower, upper)
    )
