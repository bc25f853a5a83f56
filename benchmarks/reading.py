"""Time each reader of text, and `evaluate`'s reading, against `pandas.read_csv` of the same file.

Run it as `python benchmarks/reading.py`. The files are made up, and the times are CPU seconds.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from roadtest.datasets import tables
from roadtest.datasets.fred import read_fred
from roadtest.referee.reading import load_forecasts
from roadtest.referee.roles import Choices

RNG = np.random.default_rng(0)
Reader = Callable[[Path], object]


def numbers(rows: int, columns: int) -> pd.DataFrame:
    """A table of `rows` and `columns` that rise from left to right."""
    values = np.sort(RNG.normal(100, 20, (rows, columns)), axis=1).round(4)
    return pd.DataFrame(values).add_prefix("x")


def dated(rows: int, columns: int, step: str) -> pd.DataFrame:
    """The same, with a column of dates that are a `step` apart."""
    dates = pd.date_range("1959", periods=rows, freq=step)
    return pd.concat([pd.DataFrame({"date": dates}), numbers(rows, columns)], axis=1)


def fred(rows: int, columns: int) -> pd.DataFrame:
    """A vintage of FRED with so many `rows` and `columns`."""
    table = dated(rows, columns, "MS")
    table["date"] = ["transform", *table["date"][1:].dt.strftime("%m/%d/%Y")]
    table.iloc[0, 1:] = 5
    return table


def cross_validation(series: int) -> pd.DataFrame:
    """statsforecast's table for so many `series`, 24 origins, 12 horizons and 5 models."""
    name, origin, horizon = np.indices((series, 24, 12)).reshape(3, -1)
    months = pd.date_range("2020", periods=36, freq="MS")
    keys = {"unique_id": name, "ds": months[origin + horizon + 1], "cutoff": months[origin]}
    values = RNG.normal(100, 20, (len(name), 6)).round(4)
    return pd.DataFrame(keys | dict(zip("yabcde", values.T, strict=True)))


def cases() -> Iterator[tuple[str, pd.DataFrame, Reader]]:
    """Each reader, with a table for it."""
    yield "fred", fred(260, 245), read_fred
    yield "fred", fred(800, 127), read_fred
    for rows in [500, 100_000]:
        yield "panel", dated(rows, 10, "h"), tables.read_panel
        yield "quantiles", dated(rows, 20, "h"), tables.read_quantiles
        yield "examples", numbers(rows, 10), partial(tables.read_examples, target="x0")
        yield "samples", dated(rows, 1, "h"), partial(tables.read_samples, value="x0")
        yield "series", dated(rows, 1, "h"), partial(tables.read_series, value="x0", window=12)
    for series in [1, 1000]:
        reader = partial(load_forecasts, choices=Choices(), file_options={})
        yield "evaluate", cross_validation(series), reader


def milliseconds(reader: Reader, path: Path) -> float:
    """The best of three times that the `reader` takes on the file at `path`."""
    times = []
    for _ in range(3):
        start = time.process_time()
        reader(path)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def main() -> None:
    """Print a row for each case."""
    rows = []
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, table, reader in cases():
            table.to_csv(path, index=False)
            ours, theirs = milliseconds(reader, path), milliseconds(pd.read_csv, path)
            rows.append((name, *table.shape, ours, theirs, ours / theirs))
    columns = ["reader", "rows", "columns", "ms", "read_csv ms", "ratio"]
    print(pd.DataFrame(rows, columns=columns).round(1).to_string(index=False))


if __name__ == "__main__":
    main()
