"""The tables that a verdict reads, and a record of which it read."""

import re
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from roadtest.reporting.claims.rules import Finding

Judge = Callable[..., Finding]
JUDGES: dict[re.Pattern[str], Judge] = {}


def judges(pattern: str) -> Callable[[Judge], Judge]:
    """A judge gets the evidence, the published value, and the pattern's groups."""

    def register(judge: Judge) -> Judge:
        JUDGES[re.compile(pattern)] = judge
        return judge

    return register


class Evidence:
    def __init__(self, folder: Path) -> None:
        self.folder, self.first_read = folder, ""

    def table(self, study: str, name: str, *index: str) -> pd.DataFrame:
        """From the study at the authors' sizes, if the suite has it."""
        study = f"{study}_full" if (self.folder / f"{study}_full").is_dir() else study
        if not (path := self.folder / study / f"{name}.csv").is_file():
            raise LookupError(f"the table {study}/{name}")
        self.first_read = self.first_read or f"tables/{study}/{name}.csv"
        rows = pd.read_csv(path)
        return rows.set_index(list(index)).sort_index() if index else rows
