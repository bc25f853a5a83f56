"""Which tables hold the forecasts: one, several, or the files in a folder."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roadtest.datasets.table_files import PARQUET, WORKBOOKS
from roadtest.referee.layouts import HUB_FORECASTS, HUB_OUTCOMES

TABLE_SUFFIXES = {".csv", ".tsv", ".gz", *PARQUET, *WORKBOOKS}


@dataclass(frozen=True)
class Source:
    """A `table`, as a path or a frame, and its `name`, which may be that of `one_model`."""

    table: Any
    name: str
    one_model: bool = False


def find_sources(data: Any) -> list[Source]:
    """The tables in `data`: a path, a frame, a list of them, or a mapping from models' names."""
    if isinstance(data, Mapping):
        sources = [Source(table, str(name), one_model=True) for name, table in data.items()]
    elif isinstance(data, list | tuple):
        sources = [source for n, item in enumerate(data, 1) for source in _within(item, n)]
    else:
        sources = _within(data, 1)
    if not sources:
        raise ValueError("There is no table of forecasts. Give a file, a frame or a hub's folder.")
    return sources


def _within(item: Any, number: int) -> list[Source]:
    if not isinstance(item, str | os.PathLike):
        return [Source(item, f"table {number}")]
    path = Path(item)
    if not path.is_dir():
        return [Source(item, _stem(path))]
    if (path / HUB_FORECASTS).is_dir():
        path = path / HUB_FORECASTS
    # In a hub, each model has a folder.
    in_hub = path.resolve().name == HUB_FORECASTS
    files = sorted(path.glob("*/*" if in_hub else "*"), key=lambda file: str(file).casefold())
    return [
        Source(file, file.parent.name if in_hub else _stem(file), one_model=in_hub)
        for file in files
        if file.suffix.lower() in TABLE_SUFFIXES and not file.name.startswith((".", "~"))
    ]


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def hub_outcomes(data: Any) -> Path | None:
    """The file of outcomes, if `data` is a hub's folder (or its model-output) that has one."""
    if not isinstance(data, str | os.PathLike) or not Path(data).is_dir():
        return None
    hub = Path(data)
    if hub.resolve().name == HUB_FORECASTS:
        hub = hub.resolve().parent
    return next((hub / name for name in HUB_OUTCOMES if (hub / name).is_file()), None)
