"""A study's `data`: which reader opens which file."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pydantic

from roadtest._utils.checks import require_choice
from roadtest._utils.imports import import_object
from roadtest._utils.schema import Grid, Section, checked_options, expand, parameters

# The module of roadtest.datasets that holds each reader's function, `read_<name>`.
READER_MODULES = {
    "panel": "tables",
    "samples": "tables",
    "quantiles": "tables",
    "examples": "tables",
    "series": "tables",
    "fred": "fred",
    "fred_appendix": "fred",
    "fred_api": "fred_api",
    "spf": "spf",
    "bars": "intraday",
    "minute_index": "intraday",
    "fitted_index": "intraday",
    "london": "london",
    "benchmark": "regression",
    "servo": "regression",
    "bike": "regression",
    "star": "regression",
    "community": "regression",
    "auto_mpg": "regression",
    "sts": "text",
    "process": "simulated",
    "sinc": "simulated",
    "macrodata": "shipped",
    "daily_returns": "shipped",
    "diabetes": "shipped",
    "elnino": "shipped",
}


class Source(Section):
    """One entry of a study's `data`. Any further key is an option of the reader.

    Attributes
    ----------
    reader : str
        One of our readers, or the import path of a function.
    file : str or list of str
        Names in the registry of downloads, or paths. The reader gets them as its first arguments.
    grid : dict of list
        Options to vary. Each combination is a data set of its own.
    """

    model_config = pydantic.ConfigDict(extra="allow")
    reader: str
    file: str | list[str] = []
    grid: Grid = {}
    _frame: pd.DataFrame | None = pydantic.PrivateAttr(default=None)

    @property
    def reader_path(self) -> str:
        """The import path of the reader's function."""
        if "." in self.reader:
            return self.reader
        require_choice("reader", self.reader, READER_MODULES)
        return f"roadtest.datasets.{READER_MODULES[self.reader]}.read_{self.reader}"

    @property
    def function(self) -> Callable[..., Any]:
        """The reader's function."""
        return import_object(self.reader_path)

    @property
    def options(self) -> dict[str, Any]:
        """The reader's options, converted to the types that it takes."""
        return checked_options(self.function, self.model_extra or {})

    @property
    def listed_files(self) -> list[str]:
        """The files that the entry itself names."""
        return [self.file] if isinstance(self.file, str) else self.file

    @property
    def registry_files(self) -> dict[str, str]:
        """Downloads that the reader always needs, by the keyword under which it takes each."""
        return getattr(self.function, "registry_files", {})

    @property
    def files(self) -> list[str]:
        """Every file that the entry needs."""
        return [*self.listed_files, *self.registry_files.values()]

    def takes(self, option: str) -> bool:
        """Say whether the reader has a parameter named `option`."""
        return option in parameters(self.function)

    def with_frame(self, frame: pd.DataFrame) -> Source:
        """Return a copy of the entry that reads `frame` in place of its files."""
        copy = self.model_copy(update={"file": []})
        copy._frame = frame
        return copy

    def expanded(self, name: str) -> Iterator[tuple[str, Source]]:
        """Yield an entry for each point of the grid, with a label that starts with `name`."""
        for label, point in expand(name, self.grid):
            source = Source.model_validate(self.model_dump() | point | {"grid": {}})
            source._frame = self._frame
            yield label, source

    def inputs(self, paths: dict[str, str]) -> list[Any]:
        """Return the reader's first arguments: the frame, or the files as `paths` places them."""
        if self._frame is not None:
            return [self._frame]
        return [Path(paths.get(file, file)) for file in self.listed_files]

    def read(self, paths: dict[str, str], **offered: Any) -> Any:
        """Call the reader.

        Parameters
        ----------
        paths : dict of str
            Where each file is.
        **offered
            Options from the protocol, such as a seed. The reader gets those that it takes.
        """
        options = {key: value for key, value in offered.items() if self.takes(key)}
        options |= {key: Path(paths[file]) for key, file in self.registry_files.items()}
        return self.function(*self.inputs(paths), **options | self.options)


def dropped_rows(name: str, counts: dict[str, int]) -> list[dict[str, Any]]:
    """Make rows of the table `dropped` from the `counts`, by cause, of the data entry `name`."""
    return [
        {"data": name, "cause": cause, "count": count} for cause, count in counts.items() if count
    ]


def dropped_table(rows: list[dict[str, Any]]) -> pd.DataFrame:
    """Make the table `dropped` from its `rows`."""
    return pd.DataFrame(rows, columns=["data", "cause", "count"])
