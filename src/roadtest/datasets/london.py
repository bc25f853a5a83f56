"""Low Carbon London smart meters (UK Power Networks): half-hourly kWh, in GMT all year."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple, Unpack

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from roadtest._utils.types import Array
from roadtest.datasets.shapes import Samples
from roadtest.datasets.sheet import FileOptions, TableSource, open_sheet
from roadtest.datasets.time_columns import calendar_times
from roadtest.datasets.trading_hours import to_seconds

SLOTS_A_DAY = 48
SLOT_SECONDS = 1800


@dataclass(frozen=True)
class _Readings:
    households: pa.Array
    seconds: Array  # Since 1970.
    kwh: Array


class _Layout(NamedTuple):
    """The positions of the columns that we need."""

    household: int
    time: int
    kwh: int


def read_london(
    path: TableSource,
    households: list[str] | None = None,
    shard: tuple[int, int] = (0, 1),
    **file_options: Unpack[FileOptions],
) -> dict[str, Samples]:
    """Read Low Carbon London's smart meters, as a sample of 48 readings for each household's day.

    ``Null`` is a missing reading. A repeated reading counts once, and two that disagree count as
    missing. Only days with all 48 readings are kept.

    Parameters
    ----------
    path : path or DataFrame
        The publisher's archive ``Partitioned LCL Data.zip``, which is streamed, or one table. A
        table has the columns LCLid, DateTime (or tstp) and KWH/hh (or energy). Without a header
        it has those three, or the publisher's four or six, in which the tariff comes second.
    households : list of str, optional
        The ids to keep, such as "MAC000002". By default all are kept.
    shard : tuple of int, default (0, 1)
        ``(i, n)`` splits the households into n parts, and keeps part i, counted from zero.
    **file_options
        ``decimal``, ``day_first``, ``missing``, ``sheet`` and ``encoding``, for an ambiguous table.

    Returns
    -------
    dict of str to Samples
        By household: the `values` in kWh, each indexed by its day; their half-hour of the week as
        the `season`; and in `dropped`, what was left out.
    """
    if isinstance(path, str | Path) and Path(path).suffix.lower() == ".zip":
        batches = _stream_archive(Path(path), file_options)
    else:
        batches = iter([_read_table(path, file_options)])

    seconds = defaultdict(list)
    kwh = defaultdict(list)
    for batch in batches:
        for household, rows in _rows_by_household(batch.households):
            if _in_shard(household, shard) and (households is None or household in households):
                seconds[household].append(batch.seconds[rows])
                kwh[household].append(batch.kwh[rows])
    for household in households or []:
        if _in_shard(household, shard) and household not in seconds:
            raise ValueError(f"The data have no household {household!r}. Ids look like MAC000002.")

    samples = {}
    for household in sorted(seconds):
        # Popping frees each household's raw readings as we go.
        samples[household] = _complete_days(
            seconds=np.concatenate(seconds.pop(household)), kwh=np.concatenate(kwh.pop(household))
        )
    return samples


def _in_shard(household: str, shard: tuple[int, int]) -> bool:
    part, n_parts = shard
    return zlib.crc32(household.encode()) % n_parts == part


def _rows_by_household(households: pa.Array) -> Iterator[tuple[str, Array]]:
    encoded = pc.dictionary_encode(households)
    codes = encoded.indices.to_numpy()
    groups = np.split(np.argsort(codes, kind="stable"), np.bincount(codes).cumsum()[:-1])
    return zip(encoded.dictionary.to_pylist(), groups, strict=False)


def _stream_archive(path: Path, file_options: FileOptions) -> Iterator[_Readings]:
    for option, value in file_options.items():
        if value is not None:
            raise ValueError(f"{path}: the option {option} is for a table, not for the archive.")
    try:
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                name = member.filename
                if name.lower().endswith(".csv") and not name.startswith("__MACOSX"):
                    with archive.open(member) as file:
                        yield from _stream_member(file, name=f"{path}, {name}")
    except NotImplementedError:
        raise ValueError(
            f"{path} is packed in a way that Python cannot read. Use 'Partitioned LCL Data.zip'."
        ) from None
    except (zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(f"{path} cannot be unpacked ({error}). Download it again.") from None


def _stream_member(file: IO[bytes], name: str) -> Iterator[_Readings]:
    first_line = file.readline().decode("latin-1")
    file.seek(0)
    first_row = first_line.split(",")
    columns = [str(place) for place in range(len(first_row))]
    has_header = "lclid" in first_line.lower()
    read_options = csv.ReadOptions(
        column_names=columns, skip_rows=int(has_header), block_size=1 << 22, use_threads=False
    )
    convert_options = csv.ConvertOptions(
        include_columns=[columns[place] for place in _find_layout(first_row, name)],
        column_types=dict.fromkeys(columns, pa.string()),
    )
    try:
        for batch in csv.open_csv(file, read_options, convert_options=convert_options):
            households, times, kwh = batch.columns
            whole_seconds = pc.utf8_slice_codeunits(times, 0, len("2013-01-14 00:30:00"))
            kwh = pc.replace_substring_regex(pc.ascii_trim_whitespace(kwh), "^(Null)?$", "nan")
            yield _Readings(
                households=households,
                seconds=whole_seconds.cast(pa.timestamp("s")).cast(pa.int64()).to_numpy(),
                kwh=kwh.cast(pa.float64()).to_numpy(),
            )
    except pa.ArrowInvalid as error:
        raise ValueError(f"{name}: {error}. Download the archive again.") from None


def _read_table(source: TableSource, file_options: FileOptions) -> _Readings:
    sheet = open_sheet(source, header=False, **file_options)
    is_named = isinstance(sheet.columns[0], str)  # A frame or a Parquet file.
    first_row = [str(sheet.raw(column)[0].as_py()) for column in sheet.columns]
    layout = _find_layout(sheet.columns if is_named else first_row, sheet.name)
    household, time, kwh = (sheet.columns[place] for place in layout)

    labels = sheet.labels(household).cat
    ids = labels.categories.str.upper()
    codes = labels.codes.to_numpy()
    is_invalid = ~np.asarray(ids.str.fullmatch(r"\w+"))[codes]
    if is_invalid.any():
        row = sheet.rows[is_invalid.argmax()]
        raise sheet.fault(row, household, "is not a household id, such as MAC000002.")
    is_reading = (ids != "LCLID")[codes]
    if not is_reading.any():
        raise ValueError(f"{sheet.name} has no readings.")
    sheet = sheet.keep(is_reading)
    return _Readings(
        households=pa.array(list(ids)).take(codes[is_reading]),
        seconds=to_seconds(calendar_times(sheet, time, timezone="UTC")),
        kwh=sheet.numbers(kwh).to_numpy(),
    )


def _find_layout(first_row: list[str], name: str) -> _Layout:
    """Find the columns by their names or, if the first row is no header, by their number."""
    places = []
    for pattern in ["lclid", "datetime|tstp", "kwh|energy"]:
        for place, cell in enumerate(first_row):
            if re.search(pattern, cell.lower()):
                places.append(place)
                break
    if len(places) == 3:
        return _Layout(*places)
    if not places and len(first_row) == 3:
        return _Layout(household=0, time=1, kwh=2)
    if not places and len(first_row) in (4, 6):
        return _Layout(household=0, time=2, kwh=3)
    raise ValueError(f"{name} needs the columns LCLid, DateTime (or tstp) and KWH/hh (or energy).")


def _complete_days(seconds: Array, kwh: Array) -> Samples:
    is_missing = ~np.isfinite(kwh)
    is_off_grid = ~is_missing & (seconds % SLOT_SECONDS != 0)
    usable = ~is_missing & ~is_off_grid
    readings = kwh[usable]

    slots, first_reading, slot_of_reading = np.unique(
        seconds[usable] // SLOT_SECONDS, return_index=True, return_inverse=True
    )
    values = readings[first_reading]
    is_agreed = np.ones(len(slots), dtype=bool)
    is_agreed[slot_of_reading[readings != values[slot_of_reading]]] = False
    slots, values = slots[is_agreed], values[is_agreed]

    _, day_of_slot, day_sizes = np.unique(
        slots // SLOTS_A_DAY, return_inverse=True, return_counts=True
    )
    in_complete_day = day_sizes[day_of_slot] == SLOTS_A_DAY
    slots, values = slots[in_complete_day], values[in_complete_day]

    dropped = {
        "missing readings": int(is_missing.sum()),
        "readings off the half-hour": int(is_off_grid.sum()),
        "repeated readings": len(readings) - len(is_agreed),
        "half-hours with conflicting readings": int((~is_agreed).sum()),
        "incomplete days": int((day_sizes < SLOTS_A_DAY).sum()),
    }
    days = pd.to_datetime(slots // SLOTS_A_DAY, unit="D")
    half_hour_of_week = (slots % (7 * SLOTS_A_DAY)).astype(np.int16)
    return Samples(values=pd.Series(values, index=days), dropped=dropped, season=half_hour_of_week)
