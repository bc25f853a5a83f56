"""One role for each column: from the user's options, then the table's layout, then its name.

The steps of `find_roles` run in turn, and each chooses among the columns that are still free.
"""

import re
from dataclasses import dataclass, field, replace

from roadtest._utils.checks import require_choice
from roadtest.datasets.sheet import Sheet, plain_name
from roadtest.datasets.time_columns import year_and_parts
from roadtest.referee import contents
from roadtest.referee.column_names import parts_named
from roadtest.referee.layouts import (
    BOOKKEEPING,
    DESCRIBES,
    LAYOUTS,
    NAMES,
    NO_LAYOUT,
    SERIES_NAMES,
    Layout,
)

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
        found = self.sheet.columns if names is None else self.sheet.find_all(names)
        return [name for name in found if name not in self.columns]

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

    named = roles.free(NAMES["model"])
    roles.first("model", [name for name in named if contents.holds_names(sheet, name)])
    if roles.one("model") is None:
        for name in roles.free(choices.models or []):
            roles.give(name, "forecast", BY_OPTION)
    _find_outcomes(roles, choices)
    dated = [name for name in roles.free() if sheet.holds_dates(name)]
    origins = roles.free(NAMES["origin"])
    roles.first("origin", [n for n in origins if n in dated or contents.is_whole(sheet, n)])
    if roles.one("time") is None:
        _find_time(roles, roles.free(dated))
    _find_horizon(roles, choices)
    roles.first("seed", roles.free(NAMES["seed"]))
    if "series" not in choices.roles.values():
        _find_series(roles)
    _find_other_origin(roles, roles.free(dated))
    _find_values(roles, choices)
    _settle_the_rest(roles, choices)
    _check_values(roles, choices)
    return roles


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


def _find_time(roles: Roles, dated: list[str]) -> None:
    sheet = roles.sheet
    named = roles.free(NAMES["time"])
    roles.first("time", [name for name in named if name in dated])
    roles.first("time", dated, found_by="contents")
    if roles.one("time") is None and roles.free(["year"]):
        for name in roles.free(year_and_parts(sheet)):
            roles.give(name, "time", "name")
    if roles.one("time") is not None:
        for name in roles.free(["time", "hour", "hour_ending", "time_of_day"])[:1]:
            if sheet.share_like(name, r"\d\d?(:.*)?") == 1:
                roles.give(name, "time", "name")
        return

    # "Target" is as often a sales target, unless an origin stands beside it.
    roles.first("time", [n for n in named if plain_name(n) != "target" or roles.one("origin")])
    if roles.one("origin") is None:
        counters = roles.free(["t"]) + [n for n in roles.free() if contents.counts_rows(sheet, n)]
        if roles.free(NAMES["series"]) or roles.all("series", "model"):
            counters = [name for name in counters if contents.repeats(sheet, name)]
        roles.first("time", counters, found_by="contents")


def _find_horizon(roles: Roles, choices: Choices) -> None:
    sheet = roles.sheet
    named = roles.free(NAMES["horizon"])
    hinted = [name for name in roles.free() if contents.is_horizon(sheet, name, plain_name(name))]
    roles.first("horizon", [name for name in named + hinted if contents.holds_steps(sheet, name)])
    if roles.one("origin") is None and choices.horizon is None:
        # Nothing else gives the horizon, so a cell such as "short" has to be asked about.
        roles.first("horizon", [name for name in roles.free(["horizon"]) if sheet.sample(name)])


def _find_series(roles: Roles) -> None:
    sheet = roles.sheet
    if roles.free(SERIES_NAMES):
        roles.give(roles.free(SERIES_NAMES)[0], "series", "name")
        return
    for name in roles.free(NAMES["series"]):
        if contents.holds_names(sheet, name) and contents.repeats(sheet, name):
            roles.give(name, "series", "name")

    # Melting a wide table puts the models under "variable". They then share their outcomes.
    melted = sheet.find("variable")
    if melted in roles.all("series") and roles.one("time") and roles.one("actual"):
        keys = [name for name in roles.all("time", "series") if name != melted]
        n_dates = contents.count_distinct(sheet, keys)
        is_stacked = contents.count_distinct(sheet, [*keys, melted]) > n_dates
        if is_stacked and contents.count_distinct(sheet, keys + roles.all("actual")) == n_dates:
            roles.first("model", [melted], found_by="contents")


def _find_other_origin(roles: Roles, dated: list[str]) -> None:
    """Folds that overlap are origins. So may a further date be, which would change each horizon."""
    sheet, folds = roles.sheet, roles.free(NAMES["fold"])
    if folds and roles.one("time") and not roles.all("origin", "horizon"):
        keys = roles.all("time", "series", "model", "seed")
        if contents.count_distinct(sheet, keys) < len(sheet.rows):
            roles.first("origin", folds, found_by="contents")
    if dated and plain_name(roles.one("time")).startswith(("target", "valid", "delivery")):
        roles.first("origin", roles.free(["date", "time", "datetime", "timestamp"]))
    for name in roles.free(dated):
        roles.give(name, "other date", "contents")


def _find_values(roles: Roles, choices: Choices) -> None:
    sheet = roles.sheet
    if roles.all("model", "output_type"):
        roles.first("forecast", roles.free(NAMES["forecast"]))
    if roles.layout.others is None:
        _find_parts(roles, choices)
    role = "coverage" if roles.one("lower") else "quantile_level"
    levels = [name for name in roles.free(NAMES[role]) if contents.repeats(sheet, name)]
    roles.first(role, [name for name in levels if not sheet.holds_text(name)])


def _settle_the_rest(roles: Roles, choices: Choices) -> None:
    """What is left is a forecast, unless the forecasts are known or it plainly is none."""
    sheet, is_long = roles.sheet, roles.one("model") is not None
    listed = choices.models is not None or "forecast" in choices.roles.values()
    forecasts_are_known = bool(roles.all(*VALUE_ROLES)) if is_long else listed
    for name in roles.free():
        is_text = sheet.holds_text(name)
        if is_text and not roles.layout.name and contents.marks_training_rows(sheet, name):
            raise ValueError(
                f"{sheet.name}: the column {name!r} marks some rows as training data, which would "
                "flatter the models. Remove those rows, or give it to the option ignore."
            )
        # Without dates, nothing would show that such a column tells several series apart.
        may_name_series = is_text and not roles.all("time", "origin") and not listed
        if roles.layout.others is not None:
            roles.give(name, roles.layout.others, "layout")
        elif _keeps_the_books(sheet, name):
            roles.give(name, "unused", "name")
        elif not sheet.sample(name) or contents.counts_rows(sheet, name):
            roles.give(name, "unused", "contents")
        elif is_text and roles.layout.text_names_series:
            roles.give(name, "series", "layout")
        elif forecasts_are_known and not may_name_series:
            roles.give(name, "unused", BY_OPTION if listed else BY_DEFAULT)
        elif not is_text:
            roles.give(name, "forecast", BY_DEFAULT)
        elif len(sheet.raw(name).unique()) == 1:
            roles.give(name, "unused", "contents")
        else:
            raise ValueError(
                f"{sheet.name}: the column {name!r} holds no numbers. Give it to the option "
                "series, the option model_column or the option ignore."
            )


def _keeps_the_books(sheet: Sheet, name: str) -> bool:
    plain = plain_name(name)
    if plain in ["", "horizon"] or plain.rpartition("_")[2] in DESCRIBES:
        return True
    # A model may be called "t" or "window", but its forecasts would have decimals.
    has_such_a_name = plain in [*BOOKKEEPING, *NAMES["time"]] and plain != "target"
    return has_such_a_name and (contents.is_whole(sheet, name) or sheet.holds_text(name))


def _check_values(roles: Roles, choices: Choices) -> None:
    sheet, is_long = roles.sheet, roles.one("model") is not None
    if not roles.all(*VALUE_ROLES):
        if choices.models and not is_long:
            require_choice("model", choices.models[0], sheet.columns)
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
