"""The tables that a judge reads."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from roadtest._utils.checks import require_choice, suggestion
from roadtest.reporting.claims.claim import PaperClaims


class MissingStudyError(Exception):
    """The suite does not run a study that a claim needs. Nothing else makes a claim untestable."""


class SuiteTables:
    """The score tables of a suite. Each file is read once.

    Parameters
    ----------
    folder : pathlib.Path
        It has a folder of CSV files for each study.
    studies : collection of str, optional
        The suite's studies. By default, all that have a folder.
    """

    def __init__(self, folder: Path, studies: Collection[str] | None = None) -> None:
        self.folder = folder
        if studies is None:
            studies = [path.name for path in folder.iterdir() if path.is_dir()]
        self.studies = set(studies)
        self._tables: dict[Path, pd.DataFrame] = {}

    def read(self, study: str, name: str) -> pd.DataFrame:
        """Return a copy of the table `name` of `study`."""
        if study not in self.studies:
            raise MissingStudyError(study)
        path = self.folder / study / f"{name}.csv"
        if not path.is_file():
            names = sorted(table.stem for table in path.parent.glob("*.csv"))
            raise ValueError(f"The study {study} has no table {name!r}. {suggestion(name, names)}")
        if path not in self._tables:
            self._tables[path] = read_table(path)
        return self._tables[path].copy()


def read_table(path: Path) -> pd.DataFrame:
    """Read the CSV file at `path`. Only an empty cell is missing, so a series may be named NA."""
    return pd.read_csv(path, keep_default_na=False, na_values=[""], low_memory=False)


class Evidence:
    """What a judge is given: the score tables of the study that its claim names.

    Parameters
    ----------
    tables : SuiteTables
        The suite's tables.
    paper : PaperClaims
        The paper, for its labels and the names of its studies.
    study : str
        The study to read.
    also : sequence of str, optional
        Studies whose rows are added to those of `study`, if the suite has them.

    Attributes
    ----------
    first_read : str
        The path of the first table that was read, within the suite's folder.
    timed : bool
        Whether a table of timings was read.
    """

    def __init__(
        self, tables: SuiteTables, paper: PaperClaims, study: str, also: Sequence[str] = ()
    ) -> None:
        self._tables = tables
        self._paper = paper
        self._studies = [study, *(other for other in also if other in tables.studies)]
        self.first_read = ""
        self.timed = False

    def table(self, name: str, /, *, study: str | None = None, **where: Any) -> pd.DataFrame:
        """Read the rows of a table.

        Parameters
        ----------
        name : str
            The name of its CSV file, such as ``tests`` or ``intervals``.
        study : str, optional
            Another study than the claim's own.
        **where
            For any column, the value or list of values that a row must have.

        Returns
        -------
        pandas.DataFrame

        Raises
        ------
        ValueError
            If there is no such table, column or value.
        """
        studies = [study] if study else self._studies
        require_choice("study", studies[0], self._paper.studies)
        studies = [self._stand_in(one) for one in studies]
        rows = pd.concat([self._tables.read(one, name) for one in studies], ignore_index=True)
        self.first_read = self.first_read or f"tables/{studies[0]}/{name}.csv"
        self.timed = self.timed or name == "timings"
        for column, wanted in where.items():
            require_choice(f"column of {studies[0]}/{name}", column, rows.columns)
            values = wanted if isinstance(wanted, list) else [wanted]
            for value in values:
                require_choice(f"{column} in {studies[0]}/{name}", value, rows[column].unique())
            rows = rows[rows[column].isin(values)]
        return rows

    def row(self, name: str, /, *, study: str | None = None, **where: Any) -> pd.Series:
        """Read the one row that `table` finds for `name`, `study` and `where`.

        Returns
        -------
        pandas.Series

        Raises
        ------
        ValueError
            If there is no such row, or more than one.
        """
        rows = self.table(name, study=study, **where)
        if len(rows) > 1:
            varying = [column for column in rows if rows[column].nunique() > 1]
            raise ValueError(
                f"{len(rows)} rows of the table {name} have {where}. "
                f"Pick one by a further column, such as {' or '.join(varying[:3])}."
            )
        return rows.iloc[0]

    def label(self, key: str) -> str:
        """Return the paper's name for the model, series or sample `key`."""
        return self._paper.labels.get(key, key)

    def _stand_in(self, study: str) -> str:
        stand_in = self._paper.stand_ins.get(study, study)
        return stand_in if stand_in in self._tables.studies else study
