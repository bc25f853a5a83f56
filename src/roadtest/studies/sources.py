"""A study's `data`: which reader opens which file."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd
import pydantic

from roadtest._utils.checks import require_choice
from roadtest._utils.files import PACKAGE
from roadtest._utils.schema import Grid, Section, checked_options, expand, parameters


@cache
def readers() -> dict[str, str]:
    """Each `read_<name>` function in roadtest.datasets is the reader `<name>`. Maps it to its module."""
    return {
        name: f"roadtest.datasets.{path.stem}"
        for path in sorted((PACKAGE / "datasets").glob("*.py"))
        for name in re.findall(r"^def read_(\w+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    }


class Source(Section):
    """Any other key is an option of the reader."""

    model_config = pydantic.ConfigDict(extra="allow")
    reader: str
    file: str | list[str] = []
    grid: Grid = {}

    @property
    def files(self) -> list[str]:
        return [self.file] if isinstance(self.file, str) else self.file

    @property
    def function(self) -> Callable[..., Any]:
        require_choice("reader", self.reader, readers())
        return getattr(import_module(readers()[self.reader]), f"read_{self.reader}")

    def takes(self, option: str) -> bool:
        return option in parameters(self.function)

    def expanded(self, name: str) -> Iterator[tuple[str, "Source"]]:
        for label, point in expand(name, self.grid):
            yield label, Source.model_validate(self.model_dump() | point | {"grid": {}})

    def read(self, paths: dict[str, str], **offered: Any) -> Any:
        """Of the `offered` options, such as a seed, the reader gets those that it takes."""
        accepted = {key: value for key, value in offered.items() if self.takes(key)}
        options = checked_options(self.function, self.model_extra or {})
        return self.function(*(Path(paths[file]) for file in self.files), **accepted | options)


def dropped_rows(name: str, counts: dict[str, int]) -> list[dict[str, Any]]:
    return [
        {"data": name, "cause": cause, "count": count} for cause, count in counts.items() if count
    ]


def dropped_table(rows: list[dict[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=["data", "cause", "count"])
