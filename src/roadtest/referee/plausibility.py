"""Is a column that nothing else claims a forecast of the outcome?"""

import re

import numpy as np
import pandas as pd

from roadtest._utils.types import Array
from roadtest.datasets.sheet import plain_name
from roadtest.referee.layouts import FORECAST_WORDS, NAMES, OUTCOME_WORDS, PREDICTOR_WORDS
from roadtest.referee.roles import BY_DEFAULT, Roles

SAMPLE_ROWS = 5000
MEND = "List the forecasts with the option models, or leave it out with the option ignore."


def screen_forecasts(roles: Roles, numbers: pd.DataFrame, actual: Array, in_tail: bool) -> None:
    """Stop at any column that is a forecast only by default, and does not look like one.

    A column whose name and `numbers` both mark a predictor loses its role in `roles` instead.
    `actual` holds the outcomes. Forecasts `in_tail` are quantiles, so may lie far from them.
    """
    names = [name for name in roles.all("forecast") if roles.columns[name].found_by == BY_DEFAULT]
    _refuse_several_horizons(roles, names)
    _refuse_bare_bounds(roles, numbers[names])
    known = np.flatnonzero(~np.isnan(actual))
    spread_out = known[:: len(known) // SAMPLE_ROWS + 1]
    own_words = _words(roles.one("actual") or "")
    for name in names:
        words = _words(name)
        is_predictor = not (words - own_words).isdisjoint(PREDICTOR_WORDS)
        if not (is_predictor or words.isdisjoint(FORECAST_WORDS)):
            continue
        values = numbers[name].to_numpy()
        doubt = _counts(values[:SAMPLE_ROWS], actual[:SAMPLE_ROWS])
        if doubt is None and not in_tail:
            doubt = _off_scale(values[spread_out], actual[spread_out])
        if doubt and is_predictor and len(names) > 1:
            roles.give(name, "unused", "contents")
            continue
        if is_predictor and len(words) == 1:
            doubt = "is named like a predictor"
        if not words.isdisjoint(OUTCOME_WORDS) or plain_name(name) in NAMES["actual"]:
            doubt = "is named like a column of outcomes"
        if doubt:
            raise ValueError(
                f"{roles.sheet.name}: the column {name!r} may be no forecast: it {doubt}. {MEND}"
            )


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", plain_name(name)))


def _refuse_several_horizons(roles: Roles, names: list[str]) -> None:
    pattern = r"(?:^|_)(?:h|steps?|horizon|lead|t\+)_?(\d+)$"
    steps = {name: re.findall(pattern, plain_name(name)) for name in names}
    if len({found[0] for found in steps.values() if found}) > 1:
        examples = ", ".join([repr(name) for name in names if steps[name]][:3])
        raise ValueError(
            f"{roles.sheet.name}: the columns {examples} seem to differ in their horizon. Score "
            "one horizon at a time, with the option models and the option horizon."
        )


def _refuse_bare_bounds(roles: Roles, numbers: pd.DataFrame) -> None:
    """Such as m_05 and m_95, where one always lies below the other."""
    numbered = {}
    for name in numbers:
        match = re.fullmatch(r"(.*?)(\d+(?:\.\d+)?)", name)
        if match:
            numbered[match[1], float(match[2])] = name
    for (stem, number), lower in numbered.items():
        whole = 1 if number < 1 else 100
        upper = numbered.get((stem, round(whole - number, 6)))
        if upper and 0 < number <= whole / 4 and not (numbers[lower] > numbers[upper]).any():
            raise ValueError(
                f"{roles.sheet.name}: {lower!r} and {upper!r} look like the bounds of an "
                "interval. Name them with the option lower and the option upper, or list the "
                "forecasts with the option models."
            )


def _counts(values: Array, actual: Array) -> str | None:
    """Flags, folds and months of the year are small whole numbers in a pattern."""
    values, actual = values[~np.isnan(values)], actual[~np.isnan(actual)]
    if len(values) < 8 or len(actual) == 0 or (values % 1).any() or np.ptp(values) == 0:
        return None
    outcomes_count = not (actual % 1).any()
    if set(values) == {0, 1} and not (outcomes_count and np.median(actual) <= 2):
        return "holds only 0 and 1"
    steps = np.diff(values)
    in_order = (steps == 0) | (steps == 1) | (values[1:] == values.min())
    if in_order.all() and not (outcomes_count and np.median(np.abs(np.diff(actual))) <= 1):
        return "counts upwards"
    return None


def _off_scale(values: Array, actual: Array) -> str | None:
    values, actual = values[~np.isnan(values)], actual[~np.isnan(values)]
    if len(values) < 3 or not values.any() or np.ptp(actual) == 0:
        return None
    low, middle, high = np.quantile(values, [0.05, 0.5, 0.95])
    actual_low, actual_middle, actual_high = np.quantile(actual, [0.05, 0.5, 0.95])
    apart = high < actual_low or low > actual_high
    other_size = abs(middle - actual_middle) > 0.5 * max(abs(middle), abs(actual_middle))
    # The median miss ignores the few rows where a real model blew up.
    wild = high - low > actual_high - actual_low > 0 and len(values) >= 20
    wild = wild and np.median(np.abs(values - actual)) > 3 * actual.std()
    unrelated = wild and abs(np.corrcoef(values, actual)[0, 1]) < 0.3
    if (apart and other_size and actual_low < actual_high) or unrelated:
        return (
            f"lies mostly from {low:.4g} to {high:.4g}, and the outcomes from {actual_low:.4g} "
            f"to {actual_high:.4g}"
        )
    return None
