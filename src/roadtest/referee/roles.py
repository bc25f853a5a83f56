"""One role for each column: from the user's options, then the table's layout, then its name."""

import re
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_choice
from roadtest.datasets.dates import are_serial_days
from roadtest.datasets.sheet import Sheet, plain_name
from roadtest.referee.column_names import parts_named
from roadtest.referee.layouts import BOOKKEEPING, DESCRIBES, LAYOUTS, NAMES, NO_LAYOUT, Layout

KEY_ROLES = ["time", "origin", "fold", "horizon", "series", "model", "seed", "output_type"]
VALUE_ROLES = ["forecast", "lower", "upper", "quantile", "value_at_risk", "expected_shortfall"]
ROLES = ["actual", *KEY_ROLES, *VALUE_ROLES, "coverage", "quantile_level", "unused"]
BY_OPTION = "option"
BY_DEFAULT = "default"  # A column that nothing else claims is taken for a forecast.


@dataclass(frozen=True)
class Choices:
    """What the user said. `roles` maps columns to roles; the rest are options of `evaluate`."""

    roles: dict[str, str] = field(default_factory=dict)
    models: list[str] | None = None
    horizon: int | None = None
    coverage: float | None = None
    quantile: float | None = None
    outcomes_apart: bool = False


@dataclass(frozen=True)
class Column:
    """A column's `name`, its `role`, what that was `found_by`, and any `model` and `level`."""

    name: str
    role: str
    found_by: str
    model: str | None = None
    level: float | None = None


@dataclass
class Roles:
    """The `columns` of a `sheet` that have a role so far, and the sheet's `layout`."""

    sheet: Sheet
    layout: Layout
    columns: dict[str, Column] = field(default_factory=dict)

    def give(self, name: str, role: str, found_by: str) -> None:
        """Give the column `name` a `role`, and record what that was `found_by`."""
        model = name if role == "forecast" else None
        self.columns[name] = Column(name, role, found_by, model)

    def all(self, *roles: str) -> list[str]:
        """The columns that have any of these `roles`."""
        return [column.name for column in self.columns.values() if column.role in roles]

    def one(self, role: str) -> str | None:
        """The first column that has this `role`, if any has."""
        return next(iter(self.all(role)), None)

    def free(self, names: list[str] | None = None) -> list[str]:
        """The columns without a role; or only those of them that bear one of these `names`."""
        found = self.sheet.columns if names is None else map(self.sheet.find, names)
        return [name for name in found if name is not None and name not in self.columns]

    def first(self, role: str, candidates: list[str], found_by: str = "name") -> None:
        """Unless the `role` is taken, give it to the first of the `candidates`, as `found_by`."""
        if candidates and self.one(role) is None:
            self.give(candidates[0], role, found_by)


def find_roles(sheet: Sheet, choices: Choices) -> Roles:
    """Give every column of a `sheet` its role, respecting the user's `choices`."""
    fitting = [layout for layout in LAYOUTS if all(map(sheet.find, layout.signature))]
    roles = Roles(sheet, fitting[0] if fitting else NO_LAYOUT)
    for name, role in choices.roles.items():
        require_choice("role", role, ROLES)
        roles.give(sheet.column(name), role, BY_OPTION)
    chosen = set(choices.roles.values()) - {"unused"}
    for name, role in roles.layout.roles.items():
        if role not in chosen and roles.free([name]):
            roles.give(sheet.column(name), role, "layout")
    if roles.one("sample"):
        raise ValueError(f"{sheet.name} holds samples. Turn them into quantiles to score them.")

    roles.first("model", [name for name in roles.free(NAMES["model"]) if _names_rows(sheet, name)])
    if roles.one("model") is None:
        for name in roles.free(choices.models or []):
            roles.give(name, "forecast", BY_OPTION)
    _find_outcomes(roles, choices)
    _find_keys(roles, choices)
    _find_values(roles, choices)
    return roles


def _is_text(sheet: Sheet, name: str) -> bool:
    cells = sheet.sample(name)
    numbers = [cell for cell in cells if re.fullmatch(r"\W*\d[\d\W]*(e[-+]?\d+)?", cell, re.I)]
    return len(cells) > 0 and len(numbers) < len(cells) / 3


def _is_whole(sheet: Sheet, name: str) -> bool:
    cells = sheet.sample(name)
    return sum(bool(re.fullmatch(r"[-+]?\d+([.,]0+)?", cell)) for cell in cells) > len(cells) / 2


def _repeats(sheet: Sheet, name: str) -> bool:
    return len(sheet.raw(name).unique()) <= len(sheet.rows) / 2


def _names_rows(sheet: Sheet, name: str) -> bool:
    """Whether a column holds names or codes, and not forecasts that happen to be called so."""
    return _is_text(sheet, name) or (_is_whole(sheet, name) and _repeats(sheet, name))


def _counts_rows(sheet: Sheet, name: str) -> bool:
    """Whether a column runs 1, 2, 3; or, as the first column, rises evenly like a calendar."""
    is_first = name == sheet.columns[0]
    if not (is_first or _is_whole(sheet, name)):
        return False
    values = pd.to_numeric(sheet.raw(name)[:5000].to_pandas(), errors="coerce").dropna()
    distinct = np.unique(values.to_numpy(float))
    in_rounds = len(distinct) >= 10 and np.array_equal(values, np.resize(distinct, len(values)))
    if len(distinct) < 3 or not (len(distinct) == len(values) or in_rounds):
        return False
    steps = np.diff(distinct)
    # A spreadsheet's months and trading days are not quite even.
    serial = are_serial_days(distinct) and not (distinct % 1).any()
    is_even = np.ptp(steps) <= (4 if serial else 0.02 * steps[0])
    return bool((steps == 1).all() or (is_first and is_even))


def _find_outcomes(roles: Roles, choices: Choices) -> None:
    named = roles.free(NAMES["actual"])
    if choices.outcomes_apart:
        for name in named:
            roles.give(name, "unused", "name")
        return
    roles.first("actual", named)
    prefixed = [name for name in roles.free() if re.match(r"actuals?_", plain_name(name))]
    if len(prefixed) == 1:
        roles.first("actual", prefixed)
    if roles.one("actual") is None:
        raise ValueError(
            f"{roles.sheet.name} has no column of outcomes. Name one with the option actual "
            f"({', '.join(roles.sheet.columns[:20])}), or give their table to the option outcomes."
        )


def _find_keys(roles: Roles, choices: Choices) -> None:
    sheet = roles.sheet
    dated = [name for name in roles.free() if sheet.holds_dates(name)]
    origins = roles.free(NAMES["origin"])
    roles.first("origin", [name for name in origins if name in dated or _is_whole(sheet, name)])
    _find_time(roles, [name for name in dated if name not in roles.columns])

    horizons = roles.free(NAMES["horizon"])
    horizons += [name for name in roles.free(["h", "lag"]) if _is_small(sheet, name)]
    for name in roles.free():
        hints = re.search(r"(^|_)(horizon|ahead|lead|leadtime|steps?)($|_)", plain_name(name))
        if hints and _repeats(sheet, name) and _few_values(sheet, name):
            horizons.append(name)
    roles.first("horizon", [name for name in horizons if _holds_steps(sheet, name)])
    roles.first("seed", roles.free(NAMES["seed"]))

    if "series" not in choices.roles.values():
        certain = roles.free(NAMES["series"][:2])[:1]
        likely = [name for name in roles.free(NAMES["series"]) if _names_rows(sheet, name)]
        for name in certain or [name for name in likely if _repeats(sheet, name)]:
            roles.give(name, "series", "name")

    if roles.one("time") and not roles.all("origin", "horizon") and roles.free(NAMES["fold"]):
        keys = roles.all("time", "series", "model", "seed")
        if pd.DataFrame({name: sheet.labels(name) for name in keys}).duplicated().any():
            roles.first("origin", roles.free(NAMES["fold"]), found_by="contents")

    # A further date may be the origin, which would change every horizon.
    for name in roles.free(dated):
        if plain_name(roles.one("time")).startswith(("target", "valid", "delivery")):
            roles.first("origin", roles.free(["date", "time", "datetime", "timestamp"]))
        if name not in roles.columns:
            roles.give(name, "other date", "contents")


def _is_small(sheet: Sheet, name: str) -> bool:
    """Whether a column repeats itself or starts at 0 or 1, as no model called "h" would."""
    return _repeats(sheet, name) or not {"0", "1"}.isdisjoint(sheet.sample(name))


def _few_values(sheet: Sheet, name: str) -> bool:
    """Horizons take few values. A column such as "2_step" holds forecasts, even if it does too."""
    distinct = sheet.raw(name).unique()
    return len(distinct) == 1 or (len(distinct) < 400 and not re.search(r"\d|one|two", name))


def _holds_steps(sheet: Sheet, name: str) -> bool:
    """Such as 3, h3 or "3 months"."""
    cells = sheet.sample(name)
    steps = [cell for cell in cells if re.fullmatch(r"\D*\d{1,4}([.,]0+)?[^\d.,]*", cell)]
    return len(steps) > len(cells) / 2


def _find_time(roles: Roles, dated: list[str]) -> None:
    sheet = roles.sheet
    if roles.one("time") is not None:
        return
    named = roles.free(NAMES["time"])
    roles.first("time", [name for name in named if name in dated])
    roles.first("time", dated, found_by="contents")
    if roles.one("time") is None and roles.free(["year"]):
        roles.give(sheet.column("year"), "time", "name")
        within_year = roles.free(["month"]) and roles.free(["month", "day"])
        for name in within_year or roles.free(["quarter", "qtr", "week"])[:1]:
            roles.give(name, "time", "name")
    if roles.one("time") is not None:
        for name in roles.free(["time", "hour", "hour_ending", "time_of_day"])[:1]:
            if all(re.fullmatch(r"\d\d?(:.*)?", cell) for cell in sheet.sample(name)):
                roles.give(name, "time", "name")
        return

    # "Target" is as often a sales target, unless an origin stands beside it.
    roles.first("time", [n for n in named if plain_name(n) != "target" or roles.one("origin")])
    if roles.one("origin") is None:
        counters = [name for name in roles.free() if _counts_rows(sheet, name)]
        counters = roles.free(["t"]) + counters
        if roles.free(NAMES["series"]) or roles.one("series") or roles.one("model"):
            counters = [name for name in counters if _repeats(sheet, name)]
        roles.first("time", counters, found_by="contents")


def _find_values(roles: Roles, choices: Choices) -> None:
    sheet = roles.sheet
    is_long = roles.one("model") is not None
    if is_long or roles.one("output_type"):
        roles.first("forecast", roles.free(NAMES["forecast"]))
    if not roles.layout.has_components:
        _find_parts(roles, choices)
    if roles.one("lower"):
        levels = [name for name in roles.free(NAMES["coverage"]) if _repeats(sheet, name)]
        roles.first("coverage", levels)
    else:
        levels = [name for name in roles.free(NAMES["quantile_level"]) if _repeats(sheet, name)]
        roles.first("quantile_level", [name for name in levels if not _is_text(sheet, name)])

    listed = choices.models is not None or "forecast" in choices.roles.values()
    has_values = is_long and bool(roles.all(*VALUE_ROLES))
    for name in roles.free():
        plain = plain_name(name)
        is_calendar = plain in NAMES["time"] and plain != "target"
        if roles.layout.others is not None:
            roles.give(name, roles.layout.others, "layout")
        elif (
            is_calendar
            or plain in ["", "horizon", *BOOKKEEPING]
            or plain.rpartition("_")[2] in DESCRIBES
        ):
            roles.give(name, "unused", "name")
        elif not sheet.sample(name) or _counts_rows(sheet, name):
            roles.give(name, "unused", "contents")
        elif roles.layout.text_names_series and _is_text(sheet, name):
            roles.give(name, "series", "layout")
        elif has_values or (listed and not is_long):
            roles.give(name, "unused", BY_OPTION if listed else BY_DEFAULT)
        elif _is_text(sheet, name):
            raise ValueError(
                f"{sheet.name}: the column {name!r} holds no numbers. Give it to the option "
                "series, the option model_column or the option ignore."
            )
        else:
            roles.give(name, "forecast", BY_DEFAULT)
    if not roles.all(*VALUE_ROLES):
        if choices.models and not is_long:
            sheet.column(choices.models[0])
        raise ValueError(
            f"{sheet.name} has no column of forecasts. Name them with the option models, or in a "
            "long table with the option forecast_column."
        )
    if not is_long:
        return
    for name in roles.all("forecast"):  # Each row names its own model.
        roles.columns[name] = replace(roles.columns[name], model=None)
    if len(roles.all("forecast")) > 1:
        raise ValueError(
            f"{sheet.name}: any of {roles.all('forecast')} could hold the forecasts. Name one "
            "with the option forecast_column."
        )


def _find_parts(roles: Roles, choices: Choices) -> None:
    """Bounds, quantiles and measures of risk, with the model and the level in their names."""
    given = roles.all("lower", "upper", "quantile", "value_at_risk", "expected_shortfall")
    free = roles.free()
    if choices.quantile is not None:  # Then "garch_es" beside "garch" is no model of its own.
        for name in free:
            owner = re.sub(r"(?i)[-_ .]es$", "", name)
            if owner != name and owner in roles.sheet.columns:
                roles.columns[name] = Column(name, "expected_shortfall", "name", owner)
    parts = parts_named(given + roles.free())
    for name, part in parts.items():
        if name in given:
            roles.columns[name] = replace(roles.columns[name], model=part.model, level=part.level)
        elif choices.models and not roles.one("model") and part.model not in ["", *choices.models]:
            roles.give(name, "unused", BY_OPTION)
        else:
            roles.columns[name] = Column(name, part.role, "name", part.model, part.level)
