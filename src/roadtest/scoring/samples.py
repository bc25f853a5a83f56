"""Deal the rows of a table into the samples that are scored apart."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils import calendars
from roadtest.scoring.settings import Sample, Scoring

WHOLE = "all"  # The name of the sample that holds every row.


def by_sample(table: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
    """Return `table` with a column `sample`. A row appears once in each sample of `scoring`."""
    samples = scoring.samples or {WHOLE: Sample()}
    parts = []
    for number, sample in enumerate(samples.values()):
        rows = _rows_in(table, sample)
        codes = np.full(len(rows), number, dtype=np.int16)
        parts.append(rows.assign(sample=pd.Categorical.from_codes(codes, pd.Index(list(samples)))))
    if len(parts) == 1:
        return parts[0].reset_index(drop=True)
    return pd.concat(parts, ignore_index=True)


def _rows_in(table: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    if sample == Sample():
        return table
    inside = calendars.within(table["target"], sample.start, sample.end)
    if sample.period:
        inside &= (table["period"] == sample.period).to_numpy()
    if sample.without:
        inside &= ~calendars.within(table["target"], sample.without.start, sample.without.end)
    rows = table[inside]
    if sample.outcome == "actual":
        return rows
    return rows.assign(actual=rows[sample.outcome])


def split(rows: pd.DataFrame, column: str) -> Iterator[tuple[Any, pd.DataFrame]]:
    """Yield each value of `column` with its `rows`. With only one value, nothing is copied."""
    values = rows[column]
    if len(rows) and (values == values.iloc[0]).all():
        yield values.iloc[0], rows
    else:
        yield from rows.groupby(column, sort=False, observed=True)


def with_plain_keys(table: pd.DataFrame) -> pd.DataFrame:
    """Return `table` with ordinary columns in place of categorical ones."""
    categorical = table.select_dtypes("category")
    return table.astype({name: table[name].cat.categories.dtype for name in categorical})
