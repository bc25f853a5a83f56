"""Rows that sum up a table, and so are no part of its data."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from roadtest._utils.types import Array
from roadtest.datasets.numerals import matches
from roadtest.datasets.sheet import Sheet, has_letters, is_numeric

CAUSE = "rows of totals"
TOTAL = r"(?i)\b((sub|grand)?-?total(s|e|es)?|sum|summe|gesamt\w*|insgesamt|totaal|somme|suma)\b"
AVERAGE = r"(?i)\b(all|overall|average|avg|mean|median|mittelwert|moyenne|ytd|min|max|count)\b"
FEWEST_ROWS = 5


def without_totals(
    sheet: Sheet, time: Any, values: list[Any], numbers: pd.DataFrame | None = None
) -> Sheet:
    """Leave out and count the rows of totals or averages in a `sheet`.

    A row without a date in the column `time` (None if there is none) is a total if it says so,
    or if it is at an end of the table and sums up the columns `values`. If those are parsed
    already, pass them as `numbers`: then a row with a date is checked for being their sum too.
    Without `values`, only the words in `time` count.
    """
    undated = np.ones(len(sheet.rows), dtype=bool)
    says_so = np.zeros(len(sheet.rows), dtype=bool)
    if time is not None:
        cells = sheet.raw(time)
        if has_letters(cells):
            says_so = matches(cells.combine_chunks(), f"{TOTAL}|{AVERAGE}")
        if not values:
            return sheet.keep(~says_so, CAUSE)
        if says_so.any() or cells.null_count or sheet.holds_dates(time):
            undated = says_so | cells.is_null().to_numpy()
    if undated.any():
        wanted = ~(undated & (says_so | _named_totals(sheet, undated, {time, *values})))
        sheet, undated = sheet.keep(wanted, CAUSE), undated[wanted]
    if numbers is None:
        if not undated.any():
            return sheet
        numbers = sheet.matrix(values)
    elif len(numbers) > len(sheet.rows):
        numbers = numbers.loc[sheet.rows]
    return sheet.keep(~_sums_up_the_rest(numbers.to_numpy(), undated), CAUSE)


def _named_totals(sheet: Sheet, undated: Array, skipped: set[Any]) -> Array:
    says_so = np.zeros(len(sheet.rows), dtype=bool)
    for column in set(sheet.columns) - skipped:
        if not is_numeric(sheet.raw(column)):
            labels = sheet.labels(column)
            text = pa.array(labels.cat.categories, pa.string())
            # A name that many rows bear, such as the series "Total", is data.
            alone = np.bincount(labels.cat.codes[undated], minlength=len(text)) == 1
            is_total = matches(text, TOTAL) & (alone | matches(text, "(?i)sub-?total"))
            says_so = says_so | is_total[labels.cat.codes]
    return says_so


def _sums_up_the_rest(values: Array, undated: Array) -> Array:
    """Marks the last three rows, two or one, or else the first, if they sum up all the others."""
    if len(values) <= FEWEST_ROWS:
        return np.zeros(len(values), dtype=bool)
    present = ~np.isnan(values)
    filled = np.where(present, values, 0)
    all_totals, all_counts = filled.sum(axis=0), present.sum(axis=0)
    inner = slice(1, min(len(values) - 3, 2000))
    counts = np.maximum(present[inner].sum(axis=0), 1)
    deviations = (filled[inner] - filled[inner].sum(axis=0) / counts) * present[inner]
    spread = np.sqrt(np.square(deviations).sum(axis=0) / counts)
    for ends in [slice(-3, None), slice(-2, None), slice(-1, None), slice(1)]:
        marked = np.zeros(len(values), dtype=bool)
        marked[ends] = True
        total = all_totals - filled[ends].sum(axis=0)
        mean = total / np.maximum(all_counts - present[ends].sum(axis=0), 1)
        # The slack allows for rounding. A mean is an ordinary value, so it needs more evidence.
        is_sum = np.abs(values[ends] - total) <= np.maximum(0.002 * spread, 2e-4 * np.abs(total))
        is_mean = np.abs(values[ends] - mean) <= 0.01 * spread
        judged = present[ends] & (spread > 0)
        sums, means = (is_sum & judged).sum(axis=1), (is_mean & judged).sum(axis=1)
        count = judged.sum(axis=1)
        likely = (2 * sums > count) | ((sums + means >= count) & (count >= 2))
        certain = (sums == count) & (count >= 2)
        if np.where(undated[ends], likely, certain).all():
            return marked
    return np.zeros(len(values), dtype=bool)
