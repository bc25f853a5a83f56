"""The tables that a verdict reads, and a record of which it read."""

from pathlib import Path

import pandas as pd


class MissingStudyError(Exception):
    """The suite does not run a study that a claim needs."""


class Evidence:
    def __init__(self, folder: Path) -> None:
        self.folder, self.first_read = folder, ""

    def table(self, study: str, name: str, *index: str) -> pd.DataFrame:
        """From the study at the authors' sizes, if the suite has it."""
        study = f"{study}_full" if (self.folder / f"{study}_full").is_dir() else study
        if not (self.folder / study).is_dir():
            raise MissingStudyError(study)
        self.first_read = self.first_read or f"tables/{study}/{name}.csv"
        rows = pd.read_csv(self.folder / study / f"{name}.csv")
        return rows.set_index(list(index)).sort_index() if index else rows
