"""The first step of reading: a CSV file, a workbook, a Parquet file or a frame becomes cells."""

import bz2
import csv
import gzip
import io
import lzma
import sys
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from roadtest._utils.checks import require_choice
from roadtest._utils.types import Array

MAX_BYTES = 2_000_000_000
HEAD_ROWS = 60  # The separator and the header are looked for in so many rows.
STANDARD_INPUT = "-"
WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".xlsb", ".ods"}
PARQUET = {".parquet", ".pq"}
OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


@dataclass(frozen=True)
class Cells:
    """A `table` with the `names` of its columns, and the numbers that the user sees on its `rows`.

    The cells of a text file are text; an empty one is null. `separator` is that file's.
    """

    table: pa.Table
    names: list[Any]
    rows: Array
    separator: str = ","


def frame_cells(frame: pd.DataFrame) -> Cells:
    """The cells of a `frame`. An index that has a name or holds dates becomes a column."""
    if isinstance(frame.index, pd.DatetimeIndex | pd.PeriodIndex) and frame.index.name is None:
        frame = frame.rename_axis("date")
    if any(name is not None and name not in frame for name in frame.index.names):
        frame = frame.reset_index()
    columns = []
    for _, column in frame.items():
        if isinstance(column.dtype, pd.PeriodDtype):
            column = column.dt.start_time
        elif column.dtype.kind == "m":
            column = (column / pd.Timedelta(hours=1)).map("{:.10g} hours".format)
        elif column.dtype == object and pd.api.types.infer_dtype(column) != "string":
            column = column.astype("string")
        columns.append(pa.array(column, from_pandas=True))
    names = [str(name).strip() for name in frame.columns]
    return Cells(pa.table(columns, names), names, rows=np.arange(len(frame)) + 1)


def workbook_cells(path: Path, sheet: str | None, header: bool) -> Cells:
    """The cells of one `sheet` of the workbook at `path`, below its `header` if it has one."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_path(path)
    except CalamineError as error:
        raise ValueError(f"{path} is not a workbook ({error}). Save it again.") from None
    filled = [name for name in book.sheet_names if book.get_sheet_by_name(name).height]
    if sheet is not None:
        require_choice("sheet", sheet, filled)
    elif len(filled) > 1:
        sheets = ", ".join(filled)
        raise ValueError(f"{path} has the sheets {sheets}. Name one with the option sheet.")
    chosen = book.get_sheet_by_name(sheet or (filled or book.sheet_names)[0])
    text = io.StringIO()
    for row in chosen.to_python(skip_empty_area=False):
        csv.writer(text).writerow(
            str(cell).removesuffix(".0") if isinstance(cell, float) else cell for cell in row
        )
    return _split(text.getvalue().encode(), str(path), separator=",", header=header)


def text_cells(path: Path, encoding: str | None, header: bool) -> Cells:
    """The cells of the delimited text at `path`, in that `encoding`, below any `header`."""
    try:
        content = _content(path)
        if encoding is not None or not content.isascii():
            content = content.decode(encoding or "utf-8-sig").encode()
    except (UnicodeError, LookupError) as error:
        mend = "Save it as CSV UTF-8, or set the option encoding."
        raise ValueError(f"{path}: {error}. {mend}") from None
    except (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise ValueError(f"{path} cannot be unpacked ({error}). Copy it again.") from None
    head = _first_lines(content)

    def rows_of_one_width(separator: str) -> int:
        widths = Counter(len(row) for row in _records(head, separator) if len(row) > 1)
        return max(widths.values(), default=0)

    # In a tie the comma loses, since it may be a decimal mark.
    present = [mark for mark in "\t;|" if any(mark in line for line in head)]
    separator = max([*present, ","], key=rows_of_one_width) if present else ","
    return _split(content, str(path), separator, header)


def _first_lines(content: bytes) -> list[str]:
    return list(islice(io.TextIOWrapper(io.BytesIO(content), "utf-8", newline=""), HEAD_ROWS))


def _content(path: Path) -> bytes:
    if str(path) == STANDARD_INPUT:
        content = sys.stdin.buffer.read(MAX_BYTES + 1)
    elif path.suffix.lower() == ".zip":
        members = [member for member in zipfile.Path(path).iterdir() if member.is_file()]
        members = [member for member in members if member.suffix.lower() == ".csv"] or members
        if len(members) != 1:
            raise ValueError(f"{path} holds {len(members)} files. Unpack the one to read.")
        with members[0].open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    elif path.suffix.lower() not in OPENERS and path.is_file():
        content = path.read_bytes()  # Its size is known, and has been checked.
    else:
        with OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    require_size(path, len(content))
    return content


def require_size(path: Path, size: int) -> None:
    """Refuse the file at `path` if its `size` in bytes is over the limit."""
    if size > MAX_BYTES:
        raise ValueError(f"{path} is over the limit of {MAX_BYTES // 10**9} GB. Split it up.")


def _records(lines: list[str], separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise ValueError(f"{error}. Look for a quote that is not closed.") from None


def _top_row(head: list[list[str]]) -> int:
    """The table starts at the first row that is as full as most. A title above it is not."""
    filled = [len(row) - row.count("") for row in head]
    usual = Counter(filter(None, filled)).most_common(1)[0][0]
    enough = max(usual, min(2, max(filled)))
    # The first cell may be empty, since an index has no name.
    return next(n for n, row in enumerate(head) if filled[n] + (row[:1] == [""]) >= enough)


def _split(content: bytes, name: str, separator: str, header: bool) -> Cells:
    head = _records(_first_lines(content), separator)
    if not any(map(any, head)):
        raise ValueError(f"{name} has no rows of data.")
    top = _top_row(head)
    width = len(head[top])
    places = [str(place) for place in range(width)]
    uneven: dict[int, list[str]] = {}

    def set_aside(row: Any) -> str:
        uneven[row.number] = _records([row.text], separator)[0]
        return "skip"

    if not content.endswith(b"\n"):
        content += b"\n"
    block_size = min(len(content) + 1, 1 << 24)  # The reader sets aside a whole block.
    table = pyarrow.csv.read_csv(
        pa.BufferReader(content),
        pyarrow.csv.ReadOptions(column_names=places, use_threads=False, block_size=block_size),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(places, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
            check_utf8=False,
        ),
    )
    if uneven:
        table = _with_uneven_rows(table, uneven, name, top)
    # An open quote swallows the rest of the file into one cell.
    odd_quotes = b'"' in content and content.count(b'"') % 2
    if odd_quotes and any("\n" in str(cells[-1]) for cells in table.columns):
        raise ValueError(f"{name}, row {len(table)}: a quote is not closed. Close or remove it.")
    first = top + 1 if header else top
    names = [cell.strip() for cell in head[top]] if header else list(range(width))
    return Cells(table[first:], list(names), np.arange(first, len(table)) + 1, separator)


def _with_uneven_rows(
    table: pa.Table, uneven: dict[int, list[str]], name: str, top: int
) -> pa.Table:
    """Put back the rows that end early, or that end in spare separators."""
    width = table.num_columns
    records = []
    for number, row in uneven.items():
        if number > top and any(row[width:]):
            raise ValueError(
                f"{name}, row {number}: more cells than the header (row {top + 1}) has names. "
                "Name each column, and put quotes around any cell that holds the separator."
            )
        records.append({str(place): cell for place, cell in enumerate(row) if cell})
    table = pa.concat_tables([table, pa.Table.from_pylist(records, table.schema)])
    even = np.setdiff1d(np.arange(len(table)) + 1, list(uneven))
    return table.take(np.argsort(np.concatenate([even, list(uneven)])))
