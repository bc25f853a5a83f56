"""Stack the parsed columns into a forecast table for each kind: point, interval and quantile."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_choice
from roadtest._utils.types import Array
from roadtest.datasets.sheet import plain_name
from roadtest.referee.column_names import RISK_LEVELS
from roadtest.referee.keys import IDENTITY, Tables, require_unique, row_ids
from roadtest.referee.layouts import GAINS, NAMES
from roadtest.referee.roles import VALUE_ROLES, Choices, Column
from roadtest.referee.rows import Rows, require_within_limits
from roadtest.referee.sources import Source

KEY_COLUMNS = ["series", "seed", "horizon", "origin", "target", "actual"]
BOUNDS = ["lower", "upper"]
LEVEL_COLUMNS = {"interval": "coverage", "quantile": "quantile_level"}


@dataclass(frozen=True)
class Block:
    """The forecasts in one column, or one pair of columns.

    Attributes
    ----------
    kind : {"point", "interval", "quantile"}
        The kind of forecast.
    model : str or None
        Whose they are. None if a column names each row's model.
    positions : array
        Which rows of the keys they belong to.
    values : dict
        Their columns of the forecast table.
    level : float or None
        The coverage or the quantile. None for points, and if a column gives each row's level.
    """

    kind: str
    model: str | None
    positions: Array
    values: dict[str, Array]
    level: float | None = None


def forecast_tables(
    tables: Tables, sources: list[Source], choices: Choices, notes: list[str]
) -> dict[str, pd.DataFrame]:
    """The forecasts in `tables`, by kind.

    `sources` name the tables, and `choices` are the user's. Changes of sign are added to `notes`.
    """
    ids = row_ids(tables.keys, IDENTITY)
    starts = tables.starts
    # Files that all call their column "forecast" for the same dates must be different models.
    overlap = len(sources) > 1 and pd.Index(ids).has_duplicates
    blocks = []
    for number, (part, source) in enumerate(zip(tables.parts, sources, strict=True)):
        positions = np.arange(starts[number], starts[number + 1])
        own = _blocks(part, positions, tables.keys["actual"].to_numpy()[positions], choices, notes)
        blocks += _named_after(source, own, overlap)

    rows_of_model: dict[tuple, dict[int, Array]] = defaultdict(dict)
    for block in blocks:
        rows_of_model[block.kind, block.model, block.level][block.positions[0]] = block.positions
    checked = set()
    for parts in rows_of_model.values():
        if tuple(parts) not in checked:
            require_unique(tables, ids, np.concatenate(list(parts.values())))
            checked.add(tuple(parts))

    by_kind = {}
    for kind in ["point", "interval", "quantile"]:
        own = [block for block in blocks if block.kind == kind]
        if own:
            by_kind[kind] = _stacked(tables, own, kind)
    return _chosen(by_kind, choices)


def _blocks(
    part: Rows, positions: Array, actual: Array, choices: Choices, notes: list[str]
) -> list[Block]:
    points = part.roles.all("forecast")
    generic = [column for column in points if plain_name(column) in NAMES["forecast"]]
    # Bounds and quantiles that name no model belong to the table's own forecast.
    default_owner = points[0] if len(points) == 1 else next(iter(generic), "forecast")

    stated_levels = [column.level for column in part.roles.columns.values() if column.level]
    low_tail_only = max(stated_levels, default=choices.quantile or 1) <= max(RISK_LEVELS)

    blocks = []
    for group in _groups(part):
        main = next(group[role] for role in VALUE_ROLES if role in group)
        values = {role: part.numbers[column.name].to_numpy() for role, column in group.items()}
        model = None if "model" in part.keys else main.model or default_owner
        if main.role in BOUNDS:
            level = _coverage(part, group, choices)
            blocks.append(Block("interval", model, positions, values, level))
            continue
        if main.role == "expected_shortfall":
            raise ValueError(
                f"{part.sheet.name}: the expected shortfall {main.name!r} has no VaR of the same "
                "model and level. Add that, or give it to the option ignore."
            )

        values["forecast"] = values.pop(main.role)
        level, is_var = main.level, main.role == "value_at_risk"
        if is_var and level is None and "quantile_level" not in part.keys:
            stated = _required(choices.quantile, f"{part.sheet.name} has a VaR", "quantile", 0.01)
            level = round(min(stated, 1 - stated), 10)
        if is_var and model is not None and choices.quantile is not None:
            model = main.name
        elif is_var and model is not None and not main.model:
            model = "VaR"
        kind = "point" if level is None and "quantile_level" not in part.keys else "quantile"
        block = Block(kind, model, positions, values, level)
        if is_var or (low_tail_only and _is_positive_loss(values["forecast"], actual)):
            block = _as_returns(block, main.name, part, actual, choices, notes)
        blocks.append(block)
    return blocks


def _groups(part: Rows) -> list[dict[str, Column]]:
    """The columns that belong together, by role: two bounds, or a VaR and its shortfall."""
    columns = [part.roles.columns[name] for name in part.roles.all(*VALUE_ROLES)]
    points = [column for column in columns if column.role == "forecast"]
    with_var = {(c.model or "", c.level) for c in columns if c.role == "value_at_risk"}
    groups: dict[tuple, dict[str, Column]] = defaultdict(dict)
    for column in columns:
        owner = (column.model or "", column.level)
        family = column.role
        if family in BOUNDS:
            family = "interval"
        elif family == "expected_shortfall":
            family = "value_at_risk" if owner in with_var else "forecast"
            if family == "forecast" and not column.model and len(points) == 1:
                owner = (points[0].model or "", None)
        twin = groups[family, owner].setdefault(column.role, column)
        if twin is not column:
            raise ValueError(
                f"{part.sheet.name}: {twin.name!r} and {column.name!r} have the same role. Give "
                "one to the option ignore."
            )
    return list(groups.values())


def _coverage(part: Rows, bounds: dict[str, Column], choices: Choices) -> float | None:
    """The level of a pair of bounds, or None if a column gives it for each row."""
    first = next(iter(bounds.values()))
    if len(bounds) == 1:
        raise ValueError(
            f"{part.sheet.name}: {first.name!r} seems to be one bound of an interval, without "
            "the other. Name both with the option lower and the option upper, or give it to the "
            "option models or the option ignore."
        )
    # In "lower_0.05", the number is as likely the share that is missed.
    is_alpha = first.level is not None and first.level <= 0.2 and "0." in first.name
    if (first.level is not None and not is_alpha) or "coverage" in part.keys:
        return first.level
    return _required(choices.coverage, f"{part.sheet.name} has intervals", "coverage", 0.9)


def _required(level: float | None, subject: str, option: str, example: float) -> float:
    if level is None:
        raise ValueError(f"{subject} of unknown level. Set the option {option}, such as {example}.")
    return level


def _is_positive_loss(forecast: Array, actual: Array) -> bool:
    """A low quantile of outcomes that are often negative cannot always be positive."""
    negative = np.sum(actual < 0) / max(int(np.sum(~np.isnan(actual))), 1)
    return bool(np.nanmin(forecast, initial=1) > 0 and negative > 0.25)


def _as_returns(
    block: Block, column: str, part: Rows, actual: Array, choices: Choices, notes: list[str]
) -> Block:
    """A VaR is often quoted as a positive loss. Score it as the quantile that it stands for."""
    if not np.mean(block.values["forecast"] > actual) > np.mean(block.values["forecast"] < actual):
        return block
    outcome = plain_name(part.roles.one("actual"))
    of_losses = "loss" in outcome or ((choices.quantile or 0) > 0.5 and outcome not in GAINS)
    if block.level is not None and (of_losses or np.nanmin(actual) >= 0):
        notes.append(f"{column} is taken as an upper quantile, since the outcomes are losses.")
        return replace(block, level=round(1 - block.level, 10))
    notes.append(f"{column} is taken as a loss and the outcomes as gains, so its sign is reversed.")
    return replace(block, values={name: -values for name, values in block.values.items()})


def _named_after(source: Source, blocks: list[Block], overlap: bool) -> list[Block]:
    """A table that holds one model's forecasts may lend that model its own name."""
    models = {block.model for block in blocks}
    if None in models:
        return blocks
    is_generic = all(plain_name(model) in [*NAMES["forecast"], "var"] for model in models)
    if len(models) == 1 and (source.one_model or (overlap and is_generic)):
        return [replace(block, model=source.name) for block in blocks]
    if source.one_model:
        return [replace(block, model=f"{source.name} {block.model}") for block in blocks]
    return blocks


def _stacked(tables: Tables, blocks: list[Block], kind: str) -> pd.DataFrame:
    keys = tables.keys
    if kind == "point" and "coverage" in keys:  # The point is repeated at each level.
        once = ~pd.Index(row_ids(keys, [n for n in IDENTITY if n != "coverage"])).duplicated()
        blocks = [_only(block, once[block.positions]) for block in blocks]

    models: dict[str, int] = {}
    codes = []
    for block in blocks:
        if block.model is not None:
            code = models.setdefault(block.model, len(models))
            codes.append(np.full(len(block.positions), code, dtype=np.int32))
            continue
        own, names = keys["model"].array[block.positions].factorize()
        codes.append(np.array([models.setdefault(name, len(models)) for name in names])[own])
    positions = np.concatenate([block.positions for block in blocks])
    require_within_limits(tables.parts[0].sheet.name, len(positions), len(models))

    table = {name: keys[name].array.take(positions) for name in KEY_COLUMNS if name in keys}
    table["model"] = pd.Categorical.from_codes(np.concatenate(codes), list(models))
    for name in dict.fromkeys(name for block in blocks for name in block.values):
        table[name] = np.concatenate(
            [block.values.get(name, np.full(len(block.positions), np.nan)) for block in blocks]
        )
    if kind in LEVEL_COLUMNS:
        name = LEVEL_COLUMNS[kind]
        table[name] = np.concatenate([_levels(block, keys, name) for block in blocks])
    if kind == "interval":
        lower, upper = table["lower"], table["upper"]
        table["crossed"] = lower > upper
        table["lower"], table["upper"] = np.minimum(lower, upper), np.maximum(lower, upper)
    return _without_absent_models(pd.DataFrame(table, copy=False), kind)


def _only(block: Block, wanted: Array) -> Block:
    values = {name: column[wanted] for name, column in block.values.items()}
    return replace(block, positions=block.positions[wanted], values=values)


def _levels(block: Block, keys: pd.DataFrame, name: str) -> Array:
    if block.level is None:
        return keys[name].to_numpy()[block.positions]
    return np.full(len(block.positions), block.level)


def _without_absent_models(table: pd.DataFrame, kind: str) -> pd.DataFrame:
    """In a long table, a model that gives no intervals (or no points) has empty cells for them."""
    given = table["lower" if kind == "interval" else "forecast"].notna().to_numpy()
    if given.all():
        return table
    codes = table["model"].cat.codes.to_numpy()
    wanted = np.bincount(codes, weights=given)[codes] > 0
    if kind == "interval":
        wanted &= table["coverage"].notna().to_numpy()
    return _rows(table, wanted)


def _rows(table: pd.DataFrame, wanted: Array | pd.Series) -> pd.DataFrame:
    table = table[wanted].reset_index(drop=True)
    for name in ["series", "model"]:
        table[name] = table[name].cat.remove_unused_categories()
    return table


def _chosen(tables: dict[str, pd.DataFrame], choices: Choices) -> dict[str, pd.DataFrame]:
    """The options models, coverage and quantile choose among what the tables hold."""
    if choices.models is not None:
        everyone = [name for table in tables.values() for name in table["model"].cat.categories]
        listed = {plain_name(name) for name in choices.models}
        for name in choices.models:
            if plain_name(name) not in map(plain_name, everyone):
                require_choice("model", name, everyone)
        chosen = [name for name in everyone if plain_name(name) in listed]
        tables = {kind: _rows(table, table["model"].isin(chosen)) for kind, table in tables.items()}
    tables = {kind: table for kind, table in tables.items() if len(table)}

    if choices.coverage is not None:
        if "interval" not in tables:
            raise ValueError(
                "No intervals were found. Name their columns with the option lower and the "
                "option upper, or leave out the option coverage."
            )
        tables["interval"] = _at_level(tables["interval"], "coverage", choices.coverage, "coverage")
    if choices.quantile is not None and "quantile" in tables:
        table = _at_level(tables.pop("quantile"), "quantile_level", choices.quantile, "quantile")
        tables.pop("point", None)
        tables = {"point": table.drop(columns="quantile_level")} | tables
    if not tables:
        raise ValueError("Every column of forecasts is empty, so there is nothing to score.")
    return tables


def _at_level(table: pd.DataFrame, column: str, level: float, option: str) -> pd.DataFrame:
    wanted = np.isclose(table[column], level)
    if not wanted.any():
        levels = ", ".join(f"{level:g}" for level in sorted(table[column].unique()))
        raise ValueError(
            f"The forecasts state their own levels: {levels}. Set the option {option} to one of "
            "them, or leave it out."
        )
    return table if wanted.all() else _rows(table, wanted)
