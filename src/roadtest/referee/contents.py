"""What a column seems to hold, judged quickly and before it is parsed."""

import re

import numpy as np
import pandas as pd

from roadtest.datasets.dates import are_serial_days
from roadtest.datasets.sheet import Sheet

COUNTED_ROWS = 5000


def is_whole(sheet: Sheet, name: str) -> bool:
    """Whether the column `name` of a `sheet` holds whole numbers."""
    return sheet.share_like(name, r"[-+]?\d+([.,]0+)?") > 0.5


def holds_steps(sheet: Sheet, name: str) -> bool:
    """Whether the column `name` of a `sheet` holds cells such as 3, h3 or "3 months"."""
    return sheet.share_like(name, r"\D*\d{1,4}([.,]0+)?[^\d.,]*") > 0.5


def repeats(sheet: Sheet, name: str) -> bool:
    """Whether the column `name` of a `sheet` has each value twice or more, on average."""
    return len(sheet.raw(name).unique()) <= len(sheet.rows) / 2


def holds_names(sheet: Sheet, name: str) -> bool:
    """Whether the column `name` of a `sheet` holds text, or codes that repeat."""
    return sheet.holds_text(name) or (is_whole(sheet, name) and repeats(sheet, name))


def counts_rows(sheet: Sheet, name: str) -> bool:
    """Whether the column `name` runs 1, 2, 3; or, as a `sheet`'s first, rises like a calendar."""
    is_first = name == sheet.columns[0]
    if not (is_first or is_whole(sheet, name)):
        return False
    values = pd.to_numeric(sheet.raw(name)[:COUNTED_ROWS].to_pandas(), errors="coerce").dropna()
    distinct = np.unique(values.to_numpy(float))
    # A few forecasts may be consecutive numbers by chance.
    if len(distinct) < (3 if is_first else 8):
        return False
    in_rounds = len(distinct) >= 10 and np.array_equal(values, np.resize(distinct, len(values)))
    if len(distinct) < len(values) and not in_rounds:
        return False
    steps = np.diff(distinct)
    if not is_first:
        return bool((steps == 1).all())
    # A spreadsheet's months and trading days are not quite even.
    is_serial = are_serial_days(distinct) and not (distinct % 1).any()
    return bool(np.ptp(steps) <= (4 if is_serial else 0.02 * steps[0]))


def is_horizon(sheet: Sheet, name: str, plain: str) -> bool:
    """Whether the column `name` of a `sheet`, whose `plain` name hints at a horizon, holds one."""
    if plain in ["h", "k", "lag"]:  # A model of this name would not start at 0 or 1.
        return repeats(sheet, name) or not {"0", "1"}.isdisjoint(sheet.sample(name))
    if not re.search(r"(^|_)(horiz[a-z]*|hor|ahead|out|lead|leadtime|steps?)($|_)", plain):
        return False
    # A column such as "2_step" holds forecasts, even if they take few values.
    n_values = len(sheet.raw(name).unique())
    is_numbered = re.search(r"\d|one|two", plain)
    return repeats(sheet, name) and (n_values == 1 or (n_values < 400 and not is_numbered))


def marks_training_rows(sheet: Sheet, name: str) -> bool:
    """Whether the column `name` of a `sheet` says that some rows, not all, are in sample."""
    labels = sheet.labels(name).cat.categories
    in_sample = labels.str.fullmatch(r"train(ing)?|fit(ted)?|in.?sample", case=False)
    return len(labels) > 1 and bool(in_sample.any())


def count_distinct(sheet: Sheet, names: list[str]) -> int:
    """How many rows of a `sheet` differ in the columns `names`."""
    return len(pd.DataFrame({name: sheet.labels(name) for name in names}).drop_duplicates())
