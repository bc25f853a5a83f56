"""Cut a forecast table into cells, within which all models are scored on the same dates."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.types import Array
from roadtest.scoring.case_index import CaseIndex, encode, with_gaps
from roadtest.scoring.samples import split
from roadtest.scoring.settings import Scoring

Row = dict[str, Any]
KEYS = ["sample", "series", "horizon"]
FEWEST_DATES = 6
TOO_FEW = "too few dates to test"
VALUES_AT_ONCE = 500_000
QUICK_CELLS = 50  # No progress bar is shown up to this many.


def enough_dates(n: float, steps: float) -> bool:
    """Tell whether `n` dates can carry a test, when `steps` forecasts overlap."""
    return bool(n >= max(FEWEST_DATES, 2 * steps + 2))


def count_cells(forecasts: pd.DataFrame) -> int:
    """Return the number of series in `forecasts` times the number of horizons."""
    return len(encode(forecasts["series"])[1]) * forecasts["horizon"].nunique()


@dataclass(frozen=True, kw_only=True)
class Cell:
    """One sample, series and horizon.

    Attributes
    ----------
    keys : dict
        The sample, series and horizon.
    models, unavailable : list of str
        The models that are scored, and those that have no forecasts to score.
    values : dict of ndarray
        For each column, models by dates. Gaps and dropped dates are NaN.
    dates : ndarray
        The labels of the dates that are scored.
    dropped : int
        The number of dates that lack an outcome or some model's forecast.
    steps : int
        How many forecasts overlap. It is below the horizon if the dates are far apart.
    """

    keys: Row
    models: list[str]
    unavailable: list[str]
    values: dict[str, Array]
    dates: Array
    dropped: int
    steps: int

    @property
    def n(self) -> int:
        """The number of dates that are scored."""
        return len(self.dates)

    @property
    def span(self) -> Row:
        """The first and last of those dates."""
        if not self.n:
            return {"first": "", "last": ""}
        return {"first": self.dates[0], "last": self.dates[-1]}

    @property
    def testable(self) -> bool:
        """Whether there are enough dates for tests."""
        return enough_dates(self.n, self.steps)

    def of(self, column: str, model: str) -> Array:
        """Return one `model`'s values in `column`."""
        return self.values[column][self.models.index(model)]


def cells(rows: pd.DataFrame, columns: list[str], scoring: Scoring) -> list[Cell]:
    """Cut `rows`, which come from `by_sample`, into cells that hold the given `columns`.

    Where a model has several seeds, its values are averaged over them. `scoring` says which
    models are optional.
    """
    models = encode(rows["model"])[1]
    names = models.to_numpy(object)
    required = ~models.isin(scoring.optional)
    found = []
    for sample, part in split(rows, "sample"):
        index = CaseIndex(part, models)
        series = index.series.tolist()
        values = np.array([index.spread(part[column]) for column in columns])
        all_present = ~np.isnan(values).any(axis=0)
        for cell, (start, stop) in enumerate(zip(index.bounds[:-1], index.stops, strict=True)):
            if start == stop:
                continue
            present = all_present[:, start:stop]
            complete = present[:, index.has_outcome[start:stop]].all(axis=1)
            usable = complete | (required & present.any(axis=1))
            common = present[usable].all(axis=0) & usable.any()
            dates = index.dates(cell)
            spaced = with_gaps(values[:, usable, start:stop][..., common], dates.places[common])
            keys = {
                "sample": sample,
                "series": series[index.cell_series[cell]],
                "horizon": int(index.cell_horizon[cell]),
            }
            found.append(
                Cell(
                    keys=keys,
                    models=names[usable].tolist(),
                    unavailable=names[~usable].tolist(),
                    values=dict(zip(columns, spaced, strict=True)),
                    dates=dates.labels[common],
                    dropped=int((~common).sum()),
                    steps=int(index.steps[cell]),
                )
            )
    return found


def batches(each_cell: Sequence[Cell], column: str) -> Iterator[list[int]]:
    """Yield the positions in `each_cell` of cells whose `column` can be tested as one array."""
    alike = defaultdict(list)
    for position, cell in enumerate(each_cell):
        alike[cell.values[column].shape, cell.steps].append(position)
    for positions in alike.values():
        at_once = max(1, VALUES_AT_ONCE // each_cell[positions[0]].values[column].size)
        for start in range(0, len(positions), at_once):
            yield positions[start : start + at_once]


def with_progress(each_cell: Sequence[Cell], description: str) -> Iterator[Cell]:
    """Yield `each_cell`. If they are many, and someone watches, show a bar with `description`."""
    if len(each_cell) <= QUICK_CELLS:
        yield from each_cell
        return
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    watched = console.is_terminal or console.is_jupyter
    yield from track(each_cell, description, console=console, transient=True, disable=not watched)
