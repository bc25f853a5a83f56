"""Is a column that nothing else claims a forecast of the outcome?"""

import re

import numpy as np
import pandas as pd

from roadtest._utils.types import Array
from roadtest.datasets.sheet import plain_name
from roadtest.referee.layouts import FORECAST_WORDS, GAINS, NAMES, OTHER_WORDS, OUTCOME_WORDS
from roadtest.referee.roles import BY_DEFAULT, Roles

SAMPLE_ROWS = 5000
FEWEST_ROWS = 8  # In fewer, any pattern may be chance.
LARGEST_BIAS = 4  # As a factor. A column that is further off is in other units.
MEND = "List the forecasts with the option models, or leave it out with the option ignore."
HORIZON_IN_NAME = r"(?:^|_)(?:(?:h|steps?|horizon|lead|t\+)_?(\d+)$|(\d+)_?[a-z]*_ahead)"


def screen_forecasts(
    roles: Roles, numbers: pd.DataFrame, actual: Array, quantile: float | None
) -> None:
    """Stop at any column that is a forecast only by default, and does not look like one.

    If its name and its `numbers` both speak against it, it loses its role in `roles` instead.
    `actual` holds the outcomes. Forecasts of a `quantile` may lie far from them.
    """
    rows = np.flatnonzero(~np.isnan(actual))[:SAMPLE_ROWS]
    spread_out = np.flatnonzero(~np.isnan(actual))[:: len(actual) // SAMPLE_ROWS + 1]
    in_tail = quantile is not None or roles.one("quantile_level") is not None
    names = _by_default(roles)
    for name in names:
        words, values = _words(name), numbers[name].to_numpy()
        is_flat = np.ptp(values) == 0
        is_named_a_forecast = bool(words) and words <= FORECAST_WORDS
        doubt = None if is_named_a_forecast else _pattern(values[rows], actual[rows])
        if not (doubt or in_tail or (is_flat and is_named_a_forecast)):
            doubt = _off_scale(values[spread_out], actual[spread_out])

        is_other = not (words - _words(roles.one("actual") or "")).isdisjoint(OTHER_WORDS)
        if (doubt or is_flat) and is_other and len(names) > 1:
            roles.give(name, "unused", "contents")
            continue
        if roles.one("quantile_level") is None and not is_other:
            _require_its_tail(roles, name, values[spread_out] - actual[spread_out], quantile)
        stem = plain_name(name).rpartition("_")[0]
        if is_other and (words <= OTHER_WORDS or (stem and roles.sheet.find(stem) in names)):
            doubt = "is named like a predictor, or like a remark on a forecast"
        names_outcomes = words & OUTCOME_WORDS or plain_name(name) in NAMES["actual"]
        if names_outcomes and words.isdisjoint(FORECAST_WORDS):
            doubt = "is named like a column of outcomes"
        if doubt:
            raise ValueError(
                f"{roles.sheet.name}: the column {name!r} may be no forecast: it {doubt}. {MEND}"
            )
    if not in_tail:
        _refuse_bounds(roles, numbers[_by_default(roles)].iloc[spread_out], actual[spread_out])


def refuse_horizons_in_names(roles: Roles, horizon_is_known: bool) -> None:
    """Stop at columns of `roles` like m_h1 and m_h4; and at m_h4, unless the `horizon_is_known`."""
    names, steps = _by_default(roles), {}
    for name in names:
        match = re.search(HORIZON_IN_NAME, plain_name(name))
        if match:
            steps[name] = int(match[1] or match[2])
    start = f"{roles.sheet.name}: the columns {', '.join(map(repr, list(steps)[:3]))}"
    if len(set(steps.values())) > 1:
        raise ValueError(
            f"{start} seem to differ in their horizon. Score one horizon at a time, with the "
            "option models and the option horizon."
        )
    if not horizon_is_known and len(steps) == len(names) and max(steps.values(), default=1) > 1:
        raise ValueError(f"{start} seem to look several steps ahead. Set the option horizon.")


def _by_default(roles: Roles) -> list[str]:
    return [name for name in roles.all("forecast") if roles.columns[name].found_by == BY_DEFAULT]


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", plain_name(name)))


def _require_its_tail(roles: Roles, name: str, errors: Array, quantile: float | None) -> None:
    """A value at risk lies beyond nearly all returns, and a 99% VaR of gains lies below them."""
    errors = errors[~np.isnan(errors)]
    if len(errors) < 4 * FEWEST_ROWS:
        return
    below = float(np.mean(errors < 0))
    if quantile is None:
        is_var = plain_name(roles.one("actual")) in GAINS and not 0.1 < below < 0.9
    else:
        is_var = quantile >= 0.9 and below >= 0.9
    if is_var:
        raise ValueError(
            f"{roles.sheet.name}: {name!r} lies on one side of nearly all the outcomes. If it is a "
            "value at risk, set the option quantile to its tail, such as 0.01. If not, list the "
            "forecasts with the option models."
        )


def _refuse_bounds(roles: Roles, numbers: pd.DataFrame, actual: Array) -> None:
    """Whatever their names, bounds never cross, err together, and hold most outcomes."""
    errors = numbers.loc[:, numbers.std() > 0].sub(actual, axis=0).dropna()
    if len(errors) < 2 * FEWEST_ROWS:
        return
    highs = errors.loc[:, (errors > 0).mean() > 0.7]
    for lower in errors.columns[(errors < 0).mean() > 0.7]:
        for upper in highs.columns[highs.gt(errors[lower], axis=0).all()]:
            width = errors[upper] - errors[lower]
            if width.std() <= (errors[upper] + errors[lower]).std() / 2:
                raise ValueError(
                    f"{roles.sheet.name}: {lower!r} and {upper!r} look like the bounds of an "
                    "interval. Name them with the option lower and the option upper, or list the "
                    "forecasts with the option models."
                )


def _pattern(values: Array, actual: Array) -> str | None:
    """Copies of the outcomes; and flags, folds and months, which are whole and in a pattern."""
    values, actual = values[~np.isnan(values)], actual[~np.isnan(values)]
    if len(values) < FEWEST_ROWS or np.ptp(values) == 0:
        return None
    if np.array_equal(values, actual):
        return "equals the outcomes"
    if (values % 1).any():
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
    """A poor model is still near the outcomes. A biased one is flat, or else moves with them."""
    values, actual = values[~np.isnan(values)], actual[~np.isnan(values)]
    if len(values) < 3 or not values.any() or np.ptp(actual) == 0:
        return None
    low, middle, high = np.quantile(values, [0.05, 0.5, 0.95])
    actual_low, actual_middle, actual_high = np.quantile(actual, [0.05, 0.5, 0.95])
    apart = (high < actual_low or low > actual_high) and actual_low < actual_high
    smaller, larger = sorted([abs(middle), abs(actual_middle)])
    in_other_units = larger > LARGEST_BIAS * smaller
    unrelated = False
    if len(values) >= 20 and np.ptp(values) > 0 and np.corrcoef(values, actual)[0, 1] < 0.3:
        offset = abs(middle - actual_middle)
        is_wild = high - low > actual_high - actual_low > 0 and offset > 3 * actual.std()
        unrelated = bool((is_wild and offset > (high - low) / 4) or (apart and offset > larger / 2))
    if (apart and in_other_units and not _follows(values, actual)) or unrelated:
        return (
            f"lies mostly from {low:.4g} to {high:.4g}, and the outcomes from {actual_low:.4g} "
            f"to {actual_high:.4g}"
        )
    return None


def _follows(values: Array, actual: Array) -> bool:
    """Whether the values are the outcomes but for a shift, and some noise."""
    return bool(np.std(values - actual) < 0.7 * actual.std())
