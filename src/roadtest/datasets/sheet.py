"""A user's table. Its columns are parsed on request, and every error names the row and the mend."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypedDict, Unpack

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from roadtest._utils.checks import require_choice, suggestion
from roadtest._utils.types import Array
from roadtest.datasets import table_files
from roadtest.datasets.dates import Times, look_like_dates, parse_times
from roadtest.datasets.numerals import MISSING_WORDS, BadCell, parse_numbers, refuse_missing_codes

SAMPLE_SIZE = 30
type TableSource = str | Path | pd.DataFrame


class FileOptions(TypedDict, total=False):
    """Options of every reader of users' files. Each is needed only where a file is ambiguous.

    Attributes
    ----------
    decimal : {",", "."}
        The decimal mark.
    day_first : bool
        Whether 01/02/2024 is the first of February.
    missing : list of str or float
        Further codes for a missing value, such as -999. ``["none"]`` says that there are none.
    sheet : str
        The sheet of a workbook.
    encoding : str
        The encoding of a text file that is not UTF-8.
    """

    decimal: str | None
    day_first: bool | None
    missing: Sequence[str | float] | None
    sheet: str | None
    encoding: str | None


@lru_cache(maxsize=10_000, typed=True)
def plain_name(name: object) -> str:
    """A column's `name` without its letter case and punctuation: "Unique ID" is unique_id."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", str(name))
    return re.sub(r"[\s._-]+", "_", spaced.casefold()).strip("_")


@dataclass(frozen=True)
class Sheet:
    """The cells of a table, not yet parsed.

    Attributes
    ----------
    table : pyarrow.Table
        The cells.
    columns : list
        The names of its columns; or their positions, if the file has no header.
    rows : Index
        The number of each row, as the user sees it. Parsed columns have this index.
    name : str
        What errors call the table.
    options : FileOptions
        How to read what is ambiguous.
    separator : str
        The separator of a text file.
    dropped : dict
        How many rows were left out, by cause.
    """

    table: pa.Table
    columns: list[Any]
    rows: pd.Index
    name: str
    options: FileOptions
    separator: str = ","
    dropped: dict[str, int] = field(default_factory=dict)

    @cached_property
    def _places(self) -> dict[Any, int]:
        return {column: place for place, column in enumerate(self.columns)}

    @cached_property
    def _by_plain_name(self) -> dict[str, Any]:
        return {plain_name(column): column for column in reversed(self.columns)}

    @cached_property
    def _samples(self) -> dict[Any, list[str]]:
        return {}

    def find(self, *names: str) -> Any:
        """The first of these `names` that is a column, however it is punctuated; else None."""
        return next(iter(self.find_all(names)), None)

    def find_all(self, names: Iterable[str]) -> list[Any]:
        """The columns that bear any of these `names`, in that order."""
        found = (n if n in self._places else self._by_plain_name.get(plain_name(n)) for n in names)
        return [column for column in found if column is not None]

    def column(self, name: str) -> Any:
        """The column of this `name`, which must exist."""
        found = self.find(name)
        if found is None:
            hint = suggestion(name, self.columns)
            raise ValueError(f"{self.name} has no column {name!r}. {hint}")
        return found

    def raw(self, column: Any) -> pa.ChunkedArray:
        """The cells of a `column` as they are stored."""
        return self.table.column(self._places[column])

    def sample(self, column: Any) -> list[str]:
        """The first few cells of a `column` that are not missing, as text."""
        if column not in self._samples:
            cells = self.raw(column)[:SAMPLE_SIZE]
            text = cells if is_text(cells) else cells.cast(pa.string())
            head = [(cell or "").strip() for cell in text.to_numpy()]
            if not set(map(str.lower, head)).isdisjoint(MISSING_WORDS):
                text = self.trimmed(column)
                missing = pc.is_in(pc.ascii_lower(text), pa.array(MISSING_WORDS))
                head = text.filter(pc.invert(missing))[:SAMPLE_SIZE].to_pylist()
            self._samples[column] = head
        return self._samples[column]

    def share_like(self, column: Any, pattern: str) -> float:
        """The share of a `column`'s sample that fits the regular expression `pattern`."""
        cells, fits = self.sample(column), re.compile(pattern, re.IGNORECASE).fullmatch
        return len(list(filter(fits, cells))) / max(len(cells), 1)

    def holds_text(self, column: Any) -> bool:
        """Whether a `column` is plainly one of words."""
        share = self.share_like(column, r"\W*\d[\d\W]*(e[-+]?\d+)?")
        return share < 1 / 3 and len(self.sample(column)) > 0

    def fault(self, row: Any, column: Any, problem: str) -> ValueError:
        """The error for a `problem` with the cell at this `row` number and `column`."""
        cell = self.raw(column)[self.rows.get_loc(row)].as_py()
        shown = "" if cell is None else str(cell)[:80]
        return ValueError(f"{self.name}, row {row}, column {column!r}: {shown!r} {problem}")

    def keep(self, wanted: Any, cause: str | None = None) -> Sheet:
        """Only the rows where `wanted` is true. The others are counted, if given a `cause`."""
        wanted = np.asarray(wanted, dtype=bool)
        kept = np.flatnonzero(wanted)
        if len(kept) == len(wanted):
            return self
        dropped = Counter(self.dropped)
        if cause is not None:
            dropped[cause] += len(wanted) - len(kept)
        unbroken = len(kept) > 0 and kept[-1] - kept[0] == len(kept) - 1
        table = self.table.slice(kept[0], len(kept)) if unbroken else self.table.filter(wanted)
        return replace(self, table=table, rows=self.rows[wanted], dropped=dict(dropped))

    def with_column(self, column: str, cells: Any) -> Sheet:
        """This sheet with a further `column`, which holds `cells`."""
        table = self.table.append_column(column, pa.array(cells))
        return replace(self, table=table, columns=[*self.columns, column])

    def text(self, column: Any) -> pd.Series:
        """A `column` as trimmed text. An empty cell is the empty string."""
        return self.trimmed(column).to_pandas().set_axis(self.rows)

    def labels(self, column: Any) -> pd.Series:
        """A `column` as categorical text, with its categories in their order of appearance."""
        return self.trimmed(column).dictionary_encode().to_pandas().set_axis(self.rows)

    def names(self, column: Any, allow_empty: bool = False) -> pd.Series:
        """A `column` of names, as `labels` gives it, with none empty unless `allow_empty`.

        A name that is now and then typed in another letter case is mended.
        """
        labels = self.labels(column)
        spellings = labels.cat.categories
        if "" in spellings and not allow_empty:
            raise self.fault((labels == "").idxmax(), column, "is empty. Fill it in on every row.")
        folded = spellings.str.normalize("NFKC").str.casefold().str.rstrip(".")
        if folded.is_unique:
            return labels
        # Spellings that are about as common as each other are different names.
        counts = pd.Series(np.bincount(labels.cat.codes))
        usual = counts.groupby(folded).transform("idxmax").to_numpy()
        meant = np.where(2 * counts <= counts.to_numpy()[usual], usual, counts.index)
        mended = pd.Categorical.from_codes(meant[labels.cat.codes], spellings)
        return pd.Series(mended.remove_unused_categories(), self.rows)

    def trimmed(self, column: Any) -> pa.Array:
        """A `column` as `text` gives it, but in Arrow's form."""
        text = self.raw(column).cast(pa.string()).fill_null("")
        return pc.utf8_trim_whitespace(text).combine_chunks()

    def numbers(self, column: Any) -> pd.Series:
        """A `column` as floats."""
        return pd.Series(self._floats([column])[0], self.rows, name=column)

    def matrix(self, columns: Iterable[Any]) -> pd.DataFrame:
        """Several `columns` as floats. They share one decimal mark."""
        columns = list(columns)
        return pd.DataFrame(self._floats(columns).T, self.rows, columns, copy=False)

    def _floats(self, columns: list[Any]) -> Array:
        values = np.empty((len(columns), len(self.rows)))
        if values.size == 0:
            return values
        declared = self.options.get("missing")
        codes = [str(code).strip() for code in declared or []]
        spelt, chunks = [], []
        for place, column in enumerate(columns):
            cells = self.raw(column)
            if is_numeric(cells):
                values[place] = cells.cast(pa.float64(), safe=False).to_numpy()
            else:
                chunks += (cells if cells.type == pa.string() else cells.cast(pa.string())).chunks
                spelt.append(place)

        with self._naming_bad_cells([columns[place] for place in spelt]):
            if spelt:
                values[spelt] = parse_numbers(
                    pa.concat_arrays(chunks),
                    rows=len(self.rows),
                    decimal=self.options.get("decimal"),
                    missing=codes,
                    semicolons=self.separator == ";",
                ).reshape(len(spelt), -1)
        for code in codes:
            with suppress(ValueError):  # -999 also stands for -999.0.
                values[values == float(code)] = np.nan
        with self._naming_bad_cells(columns):
            if np.isinf(values).any():
                raise BadCell(np.isinf(values).argmax(), "is infinite. Correct it, or empty it.")
            if declared is None or (codes and "none" not in codes):
                refuse_missing_codes(values)
        return values

    def holds_dates(self, column: Any) -> bool:
        """Whether a `column` is plainly one of dates."""
        kind = self.raw(column).type
        if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
            return True
        return look_like_dates(self.sample(column)[:10])

    def times(self, column: Any, timezone: str | None = None, steady: bool = False) -> pd.Series:
        """A `column` as dates without a zone, or as whole numbers if that is all that it holds.

        Times with an offset move to `timezone`, or else stay as their clock showed them. If
        `steady`, those within the day move to UTC, whose clock never changes.
        """
        parsed = self._times(column)
        times = pd.Series(parsed.clock, self.rows)
        if parsed.offset is None:
            return times
        if steady and within_the_day(times):
            timezone = "UTC"
        if timezone is None:
            return times
        in_utc = (times - parsed.offset).dt.tz_localize("UTC")
        return in_utc.dt.tz_convert(timezone).dt.tz_localize(None).dt.as_unit("us")

    def _times(self, column: Any) -> Times:
        cells = self.raw(column).combine_chunks()
        if len(cells) == 0:
            raise ValueError(f"{self.name} has no rows of data.")
        if cells.null_count:
            row = self.rows[pc.index(cells.is_null(), True).as_py()]
            raise self.fault(row, column, "is no date. Fill it in, or remove the row.")
        if pa.types.is_timestamp(cells.type):
            utc = cells.to_numpy().astype("datetime64[us]")
            if cells.type.tz is None:
                return Times(utc)
            clock = cells.to_pandas().dt.tz_localize(None).to_numpy("datetime64[us]")
            return Times(clock, offset=clock - utc)
        with self._naming_bad_cells([column]):
            return parse_times(cells.cast(pa.string()), self.options.get("day_first"))

    @contextmanager
    def _naming_bad_cells(self, columns: list[Any]) -> Iterator[None]:
        """A parser knows only a cell's position in the `columns`, laid end to end."""
        try:
            yield
        except BadCell as bad:
            place, row = divmod(bad.position, len(self.rows))
            raise self.fault(self.rows[row], columns[place], bad.problem) from None

    def has_offsets(self, column: Any) -> bool:
        """Whether the times in a `column` state their offset from UTC."""
        kind = self.raw(column).type
        if pa.types.is_timestamp(kind):
            return kind.tz is not None
        ending = r"(?i):\d\d(\.\d+)? ?([AP]M ?)?(Z|UTC|GMT|[-+]\d\d)"
        return any(re.search(ending, cell) for cell in self.sample(column)[:1])

    def require_unique(
        self, keys: pd.DataFrame, column: Any, mend: str = "Keep one of them."
    ) -> None:
        """Stop at the first row whose `keys` repeat, showing its `column` and the `mend`."""
        repeats = keys.duplicated()
        if repeats.any():
            first = (keys == keys.loc[repeats.idxmax()]).all(axis=1).idxmax()
            raise self.fault(repeats.idxmax(), column, f"repeats row {first}. {mend}")


def is_numeric(cells: pa.ChunkedArray) -> bool:
    """Whether `cells` are stored as numbers, not as text or dates."""
    kind = cells.type
    return pa.types.is_floating(kind) or pa.types.is_integer(kind) or pa.types.is_boolean(kind)


def is_text(cells: pa.ChunkedArray) -> bool:
    """Whether `cells` are stored as text."""
    return cells.type in (pa.string(), pa.large_string())


def has_letters(cells: pa.ChunkedArray) -> bool:
    """Whether any of the `cells` is text with a Latin letter. This is far quicker than a search."""
    return is_text(cells) and pc.ascii_lower(cells) != pc.ascii_upper(cells)


def within_the_day(times: pd.Series) -> bool:
    """Whether `times` are dates that differ in their time of day."""
    if times.dtype.kind != "M":
        return False
    stamps = times.to_numpy()
    return bool(np.ptp(stamps - stamps.astype("datetime64[D]")))


def options_for(source: object, options: FileOptions) -> FileOptions:
    """Those of the `options` that have a meaning for this kind of `source`."""
    kept = options.copy()
    suffix = Path(source).suffix.lower() if isinstance(source, str | os.PathLike) else None
    if suffix not in table_files.WORKBOOKS:
        kept.pop("sheet", None)
    if suffix in {None, *table_files.WORKBOOKS, *table_files.PARQUET}:
        kept.pop("encoding", None)
    return kept


def require_effect(sources: list[Any], options: FileOptions) -> None:
    """Refuse any of the `options` that is unknown, or has a meaning for none of the `sources`."""
    require_choice("decimal", options.get("decimal"), [",", ".", None])
    for option, value in options.items():
        require_choice("option", option, FileOptions.__annotations__)
        if value is not None and not any(option in options_for(s, options) for s in sources):
            raise ValueError(f"This kind of table has no {option}. Leave out the option {option}.")


def open_sheet(
    source: TableSource, *, header: bool = True, **file_options: Unpack[FileOptions]
) -> Sheet:
    """Open a table, and leave out its blank rows, repeated headers and footnotes.

    Parameters
    ----------
    source : path or DataFrame
        Delimited text (perhaps compressed, or "-" for standard input), a workbook, a Parquet
        file, or a pandas or polars frame.
    header : bool, default True
        Whether a row names the columns. If not, they are named by position.
    **file_options
        See `FileOptions`.
    """
    require_effect([source], file_options)
    if isinstance(file_options.get("missing"), str | int | float):
        file_options["missing"] = [str(file_options["missing"])]
    if isinstance(source, str | os.PathLike):
        name = "Standard input" if str(source) == table_files.STANDARD_INPUT else str(source)
        cells = _file_cells(Path(source), header, file_options)
    elif isinstance(source, pd.DataFrame) or hasattr(source, "to_pandas"):
        name = "The table"
        frame = source if isinstance(source, pd.DataFrame) else source.to_pandas()
        cells = table_files.frame_cells(frame)
    else:
        raise ValueError(f"Give a DataFrame or the path of a file, not {type(source).__name__}.")
    if not cells.names:
        raise ValueError(f"{name} has no rows of data.")
    rows = pd.Index(cells.rows)
    sheet = Sheet(cells.table, cells.names, rows, name, file_options, cells.separator)
    sheet = _without_blanks_and_notes(_without_repeated_headers(_only_named_columns(sheet)))
    if sheet.rows.empty:
        raise ValueError(f"{name} has no rows of data.")
    return sheet


def _file_cells(path: Path, header: bool, options: FileOptions) -> table_files.Cells:
    if str(path) != table_files.STANDARD_INPUT:
        if not path.exists() or path.is_dir():
            raise ValueError(f"{path} is not a file. Check the name and the folder.")
        table_files.require_size(path, path.stat().st_size)
    if path.suffix.lower() in table_files.PARQUET:
        return table_files.frame_cells(pd.read_parquet(path))
    if path.suffix.lower() in table_files.WORKBOOKS:
        return table_files.workbook_cells(path, options.get("sheet"), header)
    return table_files.text_cells(path, options.get("encoding"), header)


def _only_named_columns(sheet: Sheet) -> Sheet:
    """Empty columns without a name go. The first of the rest may lack a name, as an index does."""
    kept: list[int] = []
    for place, name in enumerate(sheet.columns):
        if name == "" or isinstance(name, int):
            filled = sheet.table.column(place).is_valid().to_numpy()
            if not filled.any() and len(filled):
                continue
            if name == "" and kept:
                raise ValueError(
                    f"{sheet.name}, row {sheet.rows[filled.argmax()]}: more cells than the header "
                    "has names. Name each column, and put quotes around any cell that holds the "
                    "separator."
                )
        kept.append(place)
    if len(kept) < len(sheet.columns):
        names = [sheet.columns[place] for place in kept]
        if isinstance(names[0], int):
            names = list(range(len(kept)))
        sheet = replace(sheet, table=sheet.table.select(kept), columns=names)
    name, count = Counter(sheet.columns).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{sheet.name} has two columns named {name!r}. Rename one.")
    return sheet


def _without_repeated_headers(sheet: Sheet) -> Sheet:
    first_name, first_cells = sheet.columns[0], sheet.table.column(0)
    if not first_name or not is_text(first_cells) or len(sheet.columns) == 1:
        return sheet
    if re.search("[A-Za-z]", first_name) and not has_letters(first_cells):
        return sheet
    headers = np.ones(len(sheet.rows), dtype=bool)
    for column in sheet.columns[:2]:
        if headers.any() and not is_numeric(sheet.raw(column)):
            text = pc.ascii_lower(sheet.trimmed(column))
            headers &= pc.equal(text, column.lower()).to_numpy(zero_copy_only=False)
    return sheet.keep(~headers, "repeated headers")


def _without_blanks_and_notes(sheet: Sheet) -> Sheet:
    # The rows that hold nothing beyond their first cell.
    bare = np.ones(len(sheet.rows), dtype=bool)
    for place in range(1, len(sheet.columns)):
        cells = sheet.table.column(place)
        bare &= cells.is_null().to_numpy() if cells.null_count else False
        if not bare.any():
            return sheet
    lone = sheet.text(sheet.columns[0])[bare]
    blank, note = bare.copy(), bare.copy()
    blank[bare] = lone == ""
    note[bare] = lone.str.contains(r"^[#*`]|[^\W\d]{3}:|[^\W\d]{2} [^\W\d]{2}")
    note &= len(sheet.columns) > 1
    return sheet.keep(~note, "notes").keep(~blank[~note])
