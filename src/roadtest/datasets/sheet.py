"""A user's table as it was saved: CSV, Excel or Parquet. Every error names the row and the mend."""

import csv
import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from operator import methodcaller
from pathlib import Path
from typing import Any, TypedDict, Unpack

import numpy as np
import pandas as pd
import pyarrow as pa

from roadtest._utils.checks import require_choice, suggestion
from roadtest.datasets.dates import BadDate, parse_times

MAX_BYTES = 2_000_000_000
MISSING = ["", ".", "-", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "nat"]
SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".xlsb", ".ods"}
HEAD_ROWS = 60
# Spellings that settle the decimal mark: 1,5 and 1.234,5 and 1.234.567, but not 1,234.
_SETTLES = (
    r"[-+]?(?:\d*{0}(?:\d{{1,2}}|\d{{4,}})|(?:0|\d{{4,}}){0}\d+"
    r"|\d{{1,3}}(?:{1}\d{{3}})+{0}\d+|\d{{1,3}}(?:{1}\d{{3}}){{2,}})(?:[eE][-+]?\d+)?"
)


class FileOptions(TypedDict, total=False):
    """Options that every reader of users' files takes. Each is needed only where a file is ambiguous."""

    decimal: str | None
    day_first: bool | None
    sheet: str | None
    encoding: str | None


@dataclass(frozen=True)
class Sheet:
    cells: pd.DataFrame  # Indexed by the row number that the user sees.
    name: str
    decimal: str | None = None
    day_first: bool | None = None
    separator: str = ","

    def find(self, *names: str) -> Any:
        """The first of these columns that exists, in any letter case; else None."""
        folded = {str(column).casefold(): column for column in self.cells}
        matches = (
            name if name in self.cells else folded.get(name.strip().casefold()) for name in names
        )
        return next((match for match in matches if match is not None), None)

    def column(self, name: str) -> Any:
        if (found := self.find(name)) is None:
            raise ValueError(
                f"{self.name} has no column {name!r}. {suggestion(name, self.cells.columns)}"
            )
        return found

    def fault(self, row: Any, column: Any, problem: str) -> ValueError:
        cell = str(self.cells.loc[row, column])
        return ValueError(f"{self.name}, row {row}, column {column!r}: {cell!r} {problem}")

    def keep(self, rows: Any) -> "Sheet":
        return replace(self, cells=self.cells[rows])

    def text(self, column: Any) -> pd.Series:
        return self.cells[column].astype("str").fillna("").str.strip()

    def numbers(self, column: Any) -> pd.Series:
        return self.matrix([column])[column]

    def matrix(self, columns: Iterable[Any]) -> pd.DataFrame:
        cells = self.cells[list(columns)]
        if self.decimal != "," and not self._may_use_commas:
            with suppress(ValueError):  # A clean table is read in one cast.
                values = _stacked(cells).cast(pa.float64()).to_numpy().reshape(cells.shape[::-1]).T
                if not np.isinf(values).any():
                    return pd.DataFrame(values, cells.index, cells.columns, copy=True)
        return pd.DataFrame({column: self._parse(column) for column in cells}, cells.index)

    def times(self, column: Any, timezone: str | None = None) -> pd.Series:
        """Dates, or whole numbers if that is all the column holds. Times with an offset move to `timezone`."""
        try:
            return parse_times(self.cells[column], self.day_first, timezone)
        except BadDate as bad:
            raise self.fault(bad.row, column, bad.problem) from None

    def require_unique(
        self, keys: pd.DataFrame, column: Any, mend: str = "Keep one of them."
    ) -> None:
        if (repeats := keys.duplicated()).any():
            first = (keys == keys.loc[repeats.idxmax()]).all(axis=1).idxmax()
            raise self.fault(repeats.idxmax(), column, f"repeats row {first}. {mend}")

    @cached_property
    def _texts(self) -> pd.Series:
        return _stacked(self.cells.select_dtypes(["string", "object"])).to_pandas().astype("str")

    @cached_property
    def _may_use_commas(self) -> bool:
        return self.separator == ";" or bool(self._texts.str.contains(",", regex=False).any())

    @cached_property
    def _mark(self) -> str | None:
        """The decimal mark that the whole table points to, if it points to just one."""
        cells = self._texts.str.replace("[ \u00a0\u202f']", "", regex=True).str.replace(
            "\u2212", "-"
        )
        patterns = {",": _SETTLES.format(",", r"\."), ".": _SETTLES.format(r"\.", ",")}
        marks = [mark for mark, pattern in patterns.items() if cells.str.fullmatch(pattern).any()]
        return marks[0] if len(marks) == 1 else None

    def _parse(self, column: Any) -> pd.Series:
        values = self.cells[column]
        if not pd.api.types.is_numeric_dtype(values):
            values = self._respell(column)
            if (wrong := values.notna() & pd.to_numeric(values, errors="coerce").isna()).any():
                raise self.fault(
                    wrong.idxmax(), column, "is not a number. Correct it, or leave the cell empty."
                )
        values = values.astype(float)  # Unlike to_numeric, this rounds correctly.
        if np.isinf(values).any():
            raise self.fault(
                np.isinf(values).idxmax(),
                column,
                "is infinite. Correct it, or leave the cell empty.",
            )
        return values

    def _respell(self, column: Any) -> pd.Series:
        """The column as Python spells numbers."""
        text = (
            self.text(column)
            .str.replace("\u2212", "-")
            .str.replace("[\u00a0\u202f']", " ", regex=True)
        )
        text = text.mask(text.str.lower().isin(MISSING))
        mark = self.decimal or (self._mark if self._may_use_commas else ".")
        # Where semicolons separate, 1.500 may be fifteen hundred.
        doubtful = r"[-+]?[\d. ]*,[\d,.]+" + r"|[-+]?[1-9]\d{0,2}\.\d{3}" * (self.separator == ";")
        if mark is None and (unclear := text.str.fullmatch(f"(?:{doubtful})")).any():
            raise self.fault(
                unclear.idxmax(), column, "is ambiguous. Set the option decimal to ',' or '.'."
            )
        group = r"[. ]" if mark == "," else "[, ]"
        grouped = text.str.fullmatch(
            rf"[-+]?[1-9]\d{{0,2}}(?:{group}\d{{3}})+(?:{re.escape(mark or '.')}\d*)?"
        )
        text = text.mask(grouped, text.str.replace(group, "", regex=True))
        if mark != ",":
            return text
        if (mixed := text.str.fullmatch(r"[-+]?\d*\.\d+")).any():
            raise self.fault(
                mixed.idxmax(), column, "has a decimal point among decimal commas. Use one mark."
            )
        return text.str.replace(",", ".")


def _stacked(cells: pd.DataFrame) -> pa.ChunkedArray:
    """The columns end to end: as numbers if all of them are, else as text."""
    if all(pd.api.types.is_numeric_dtype(dtype) for dtype in cells.dtypes):
        return pa.chunked_array([cells.to_numpy(float, na_value=np.nan).ravel("F")])
    return pa.concat_tables(
        pa.table([column], ["cell"]) for _, column in cells.astype("str").items()
    )["cell"]


def open_sheet(
    source: str | Path | pd.DataFrame, *, header: bool = True, **file_options: Unpack[FileOptions]
) -> Sheet:
    for option in file_options:
        require_choice("option", option, FileOptions.__annotations__)
    require_choice("decimal", file_options.get("decimal"), [",", ".", None])
    if not isinstance(source, pd.DataFrame | str | os.PathLike):
        raise ValueError(
            f"Give a pandas DataFrame or the path of a file, not {type(source).__name__}."
        )
    name, separator = "The table" if isinstance(source, pd.DataFrame) else str(source), ","
    if isinstance(source, pd.DataFrame):
        cells = _from_frame(source)
    elif not (path := Path(source)).is_file():
        raise ValueError(f"{path} is not a file. Check the name and the folder.")
    elif path.stat().st_size > MAX_BYTES:
        raise ValueError(
            f"{path} is over the limit of {MAX_BYTES // 10**9} GB. Split it by series."
        )
    elif path.suffix.lower() in {".parquet", ".pq"}:
        cells = _from_frame(pd.read_parquet(path))
    elif path.suffix.lower() in SPREADSHEETS:
        cells = _below_header(_excel_grid(path, file_options.get("sheet")), name, header)
    else:
        grid, separator = _csv_grid(path, file_options.get("encoding"))
        cells = _below_header(grid, name, header)
    if cells.columns.has_duplicates:
        raise ValueError(
            f"{name} has two columns named {cells.columns[cells.columns.duplicated()][0]!r}. Rename one."
        )
    if cells.empty:
        raise ValueError(f"{name} has no rows of data.")
    return Sheet(cells, name, file_options.get("decimal"), file_options.get("day_first"), separator)


def _from_frame(frame: pd.DataFrame) -> pd.DataFrame:
    if isinstance(frame.index, pd.DatetimeIndex | pd.PeriodIndex) and frame.index.name is None:
        frame = frame.rename_axis("date")
    named = any(name is not None and name not in frame for name in frame.index.names)
    frame = frame.reset_index(drop=not named).rename(columns=str)
    return frame.set_axis(frame.index + 1).dropna(how="all")


def _excel_grid(path: Path, sheet: str | None) -> pd.DataFrame:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_path(path)
    except CalamineError as error:
        raise ValueError(
            f"{path} cannot be opened as a workbook ({error}). Save it again."
        ) from None
    filled = [
        name for name in book.sheet_names if book.get_sheet_by_name(name).height
    ] or book.sheet_names[:1]
    if sheet is None and len(filled) > 1:
        raise ValueError(
            f"{path} has the sheets {', '.join(filled)}. Name one with the option sheet."
        )
    require_choice("sheet", sheet := sheet or filled[0], filled)
    rows = book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
    text = [
        [str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row]
        for row in rows
    ]
    return pd.DataFrame(text, dtype="str").replace("", None)


def _csv_grid(path: Path, encoding: str | None) -> tuple[pd.DataFrame, str]:
    file: Any = path
    if path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
        members = [member for member in zipfile.Path(path).iterdir() if member.is_file()]
        if len(members) != 1:
            raise ValueError(
                f"{path} must hold one file, not {len(members)}. Unpack the one to read."
            )
        file = members[0]
    try:
        text = file.read_text(encoding=encoding or "utf-8-sig")
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"{path}: {error}. Save it as CSV UTF-8, or set the option encoding."
        ) from None
    if not text.strip():
        return pd.DataFrame(), ","
    head = list(islice(io.StringIO(text[:1_000_000]), HEAD_ROWS))

    def agreement(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in csv.reader(head, delimiter=separator) if len(row) > 1)
        return max(widths.values(), default=0), "\t;|,"[::-1].index(separator)

    separator = max("\t;|,", key=agreement)
    width = 1 + max(map(methodcaller("count", separator), text.split("\n")))
    try:
        grid = pd.read_csv(
            io.StringIO(text),
            sep=separator,
            header=None,
            names=range(width),
            dtype="str",
            na_values=[""],
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise ValueError(
            f"{path}: {str(error).strip()}. Look for a quote that is not closed."
        ) from None
    return grid, separator


def _below_header(grid: pd.DataFrame, name: str, header: bool) -> pd.DataFrame:
    """The header is the first row that is as full as most; a title above it is not."""
    grid = grid.set_axis(grid.index + 1).dropna(how="all").dropna(axis=1, how="all")
    if grid.empty:
        return grid
    filled = grid.head(HEAD_ROWS).notna()
    usual = min(filled.sum(axis=1).mode().max(), grid.shape[1])
    counts = filled.sum(axis=1) + ~filled.iloc[:, 0]  # An index has no name.
    top = (counts >= max(usual, min(2, grid.shape[1]))).idxmax()
    if not header:
        return grid.loc[top:].set_axis(range(grid.shape[1]), axis=1)
    names, body = grid.loc[top].fillna("").str.strip(), grid.loc[top + 1 :]
    if (
        unnamed := body.loc[:, (names == "").to_numpy() & (np.arange(len(names)) > 0)]
        .notna()
        .any(axis=1)
    ).any():
        raise ValueError(
            f"{name}, row {unnamed.idxmax()}: more cells than the header (row {top}) has names. "
            "Name each column, and put quotes around any cell that holds the separator."
        )
    return body.set_axis(list(names), axis=1).loc[
        :, (names != "").to_numpy() | (np.arange(len(names)) == 0)
    ]
