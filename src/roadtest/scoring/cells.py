"""Cut a forecast table into cells: one sample, series and horizon, with all models on the same dates."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils import calendars
from roadtest.scoring.settings import Sample, Scoring


@dataclass(frozen=True)
class Cell:
    """`values` maps each column to a frame of dates by models. Gaps and dropped dates are rows of NaN."""

    keys: dict[str, Any]
    values: dict[str, pd.DataFrame]
    unavailable: list[str]
    n: int
    dropped: int
    first: str
    last: str
    horizon: int  # In this cell's own dates, which may be several steps apart.


def in_sample(table: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    inside = calendars.within(table["target"], sample.start, sample.end)
    if sample.period:
        inside &= (table["period"] == sample.period).to_numpy()
    if sample.without:
        inside &= ~calendars.within(table["target"], sample.without.start, sample.without.end)
    return (
        table[inside].assign(actual=table[sample.outcome])
        if sample.outcome != "actual"
        else table[inside]
    )


def by_sample(table: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
    """The table with a `sample` column. A row appears once for each sample that holds it."""
    samples = scoring.samples or {"all": Sample()}
    return pd.concat(
        [in_sample(table, sample).assign(sample=name) for name, sample in samples.items()],
        ignore_index=True,
    )


def cells(sampled: pd.DataFrame, columns: list[str], scoring: Scoring) -> Iterator[Cell]:
    """`sampled` comes from `by_sample`. Where a model has several seeds, its values are averaged over them."""
    models = list(sampled["model"].unique())
    for (sample, series, horizon), rows in sampled.groupby(
        ["sample", "series", "horizon"], sort=False
    ):
        date, times = pd.factorize(rows["target"], sort=True)
        times, model = pd.Index(times), pd.Index(models).get_indexer(rows["model"])
        # The dates at the end that have no outcome yet are forecasts of the future, not losses.
        known = np.flatnonzero(np.bincount(date, rows["actual"].notna()))
        if not len(known):
            continue
        slot, size = date * len(models) + model, len(times) * len(models)
        counts = np.bincount(slot, minlength=size)
        grids = np.array(
            [np.bincount(slot, rows[column].to_numpy(float), size) for column in columns]
        )
        grids = (grids / np.where(counts, counts, np.nan)).reshape(len(columns), len(times), -1)[
            :, : known[-1] + 1
        ]
        times, present = times[: known[-1] + 1], ~np.isnan(grids).any(axis=0)
        usable = present[known].all(axis=0) | (
            present.any(axis=0) & ~np.isin(models, scoring.optional)
        )
        common = present[:, usable].all(axis=1) & usable.any()
        places = calendars.positions(times)
        spaced = np.full((len(columns), places[-1] + 1, usable.sum()), np.nan)
        spaced[:, places[common]] = grids[:, common][:, :, usable]
        names, text = np.array(models, dtype=object), calendars.labels(times)
        index = pd.Series(text, places).reindex(range(places[-1] + 1))
        values = {
            column: pd.DataFrame(grid, pd.Index(index), names[usable])
            for column, grid in zip(columns, spaced, strict=True)
        }
        first, last = text[common][[0, -1]] if common.any() else ["", ""]
        yield Cell(
            {"sample": sample, "series": series, "horizon": horizon},
            values,
            list(names[~usable]),
            int(common.sum()),
            int((~common).sum()),
            first,
            last,
            _overlap(rows, times, horizon),
        )


def _overlap(rows: pd.DataFrame, times: pd.Index, horizon: int) -> int:
    """How many of the cell's forecasts can be waiting for their outcomes at once."""
    if "origin" not in rows or horizon == 1:
        return int(horizon)
    waiting = times.searchsorted(rows["target"], "right") - times.searchsorted(
        rows["origin"], "right"
    )
    return int(np.clip(waiting.max(), 1, horizon))
