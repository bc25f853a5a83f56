"""A user's forecasts, in any of three layouts, as the workflow's own forecast table."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.checks import MAX_MODELS, require_choice, require_share
from roadtest.datasets.sheet import Sheet
from roadtest.datasets.tables import TIME_NAMES
from roadtest.referee.forecast_keys import Columns, is_index, row_keys

MAX_FORECASTS = 20_000_000  # Rows times models.
KEY_COLUMNS = (
    10  # At most so many columns are not models, so a table far too large is refused unread.
)
ACTUAL_NAMES = ["actual", "y", "actuals", "observed", "outcome", "realized", "realised", "truth"]
BOUND = re.compile(
    r"(?P<model>.+?)[-_ ](?P<side>lo|hi|lower|upper)(?:[-_ ]?(?P<level>\d+(?:\.\d+)?))?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Forecasts:
    tables: dict[str, pd.DataFrame]  # By kind: point, interval or both.
    remarks: list[str]


def forecast_tables(sheet: Sheet, columns: Columns) -> Forecasts:
    if (
        columns.models is None
        and len(points := [name for name in sheet.cells if not BOUND.fullmatch(name)]) > KEY_COLUMNS
    ):
        _check_limits(
            sheet, len(sheet.cells) * (len(points) - KEY_COLUMNS), len(points) - KEY_COLUMNS
        )
    actual = sheet.column(columns.actual) if columns.actual else sheet.find(*ACTUAL_NAMES)
    if actual is None:
        raise ValueError(
            f"{sheet.name} has no column of outcomes. Name one with the option actual: "
            f"{', '.join(list(sheet.cells)[:20])}."
        )
    model, value = (
        sheet.find("model", "method", "forecaster"),
        sheet.find("forecast", "prediction", "yhat", "value"),
    )
    if (
        model is not None
        and pd.to_numeric(sheet.text(model).head(100).str.replace(",", "."), errors="coerce")
        .mod(1)
        .gt(0)
        .any()
    ):
        model = None  # A column of forecasts that happens to be named "model".
    keys, used, remarks = row_keys(sheet, columns, actual, model)
    keys["actual"] = sheet.numbers(actual)
    if model is not None:
        tables = _long(sheet, keys, columns, value)
    else:
        others = [name for name in sheet.cells if name not in used]
        tables = _wide(sheet, keys, columns, _forecast_columns(sheet, columns, others, remarks))
    for table in tables.values():
        if not table["actual"].notna().any():
            raise ValueError(
                f"{sheet.name}: the column {actual!r} is empty, so there is nothing to score."
            )
    return Forecasts(tables, remarks)


def _check_limits(sheet: Sheet, forecasts: int, models: int) -> None:
    if models > MAX_MODELS or forecasts > MAX_FORECASTS:
        raise ValueError(
            f"{sheet.name} has at least {models:,} models and {forecasts:,} forecasts; the limits are {MAX_MODELS:,} "
            f"and {MAX_FORECASTS:,}. Split it by series, or drop models."
        )


def _forecast_columns(
    sheet: Sheet, columns: Columns, others: list[Any], remarks: list[str]
) -> list[Any]:
    if columns.models:
        owners = {name: match["model"] for name in others if (match := BOUND.fullmatch(name))}
        bounds = [name for name, owner in owners.items() if owner in columns.models]
        points = [
            name
            for name in dict.fromkeys(columns.models)
            if name in others or name not in owners.values()
        ]
        return [*map(sheet.column, points), *bounds]

    first_row = pd.to_numeric(
        sheet.cells.iloc[0].astype("str").str.replace(",", "."), errors="coerce"
    )

    def is_no_forecast(name: str) -> bool:
        if (
            first_row[name] % 1 > 0
            and name != sheet.cells.columns[0]
            and name.casefold() not in TIME_NAMES
        ):
            return False  # Spares a wide table the closer look.
        dated = name.casefold() in TIME_NAMES or sheet.holds_dates(name)
        return dated or is_index(sheet, name) or sheet.cells[name].isna().all()

    if skipped := list(filter(is_no_forecast, others)):
        remarks.append(
            f"Not scored, as a date, an index or empty: {', '.join(map(repr, skipped))}."
        )
    if len(skipped) == len(others):
        raise ValueError(f"{sheet.name} has no column of forecasts beside the outcomes.")
    return [name for name in others if name not in skipped]


def _wide(
    sheet: Sheet, keys: pd.DataFrame, columns: Columns, others: list[Any]
) -> dict[str, pd.DataFrame]:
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
                f"{sheet.name}: the column {name!r} holds no numbers. Name it with the option series, or list the "
                "models with the option models."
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
            _coverage(sheet, columns)
            if level is None
            else float(level) / (100 if float(level) > 1 else 1)
            for _, level in pairs
        ]
        tables["interval"] = _ordered(table.assign(coverage=np.repeat(levels, len(keys))))
    return tables


def _long(
    sheet: Sheet, keys: pd.DataFrame, columns: Columns, value: Any
) -> dict[str, pd.DataFrame]:
    _check_limits(sheet, len(keys), keys["model"].nunique())
    lower, upper, level = (
        sheet.find("lower", "lo"),
        sheet.find("upper", "hi"),
        sheet.find("coverage"),
    )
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
        raise ValueError(
            f"{sheet.name} has a column of model names, but none named forecast, or lower and upper."
        )
    for name in columns.models or []:
        require_choice("model", name, keys["model"].unique())
    return {
        kind: table[table["model"].isin(columns.models)] if columns.models else table
        for kind, table in tables.items()
    }


def _coverage(sheet: Sheet, columns: Columns) -> float:
    if columns.coverage is None:
        raise ValueError(
            f"{sheet.name} has intervals of unknown level. Set the option coverage, such as 0.9."
        )
    return columns.coverage


def _ordered(table: pd.DataFrame) -> pd.DataFrame:
    """Crossed bounds are counted and swapped. Each level is scored as a series of its own."""
    for coverage in (levels := table["coverage"].unique()):
        require_share("coverage", coverage)
    lower, upper = table["lower"], table["upper"]
    series = (
        table["series"] + table["coverage"].map(" at {:g}".format)
        if len(levels) > 1
        else table["series"]
    )
    return table.assign(
        series=series,
        crossed=lower > upper,
        lower=np.minimum(lower, upper),
        upper=np.maximum(lower, upper),
    )
