"""Low Carbon London smart meters (UK Power Networks): half-hourly kWh, on a clock that is GMT all year."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from roadtest._utils.types import Array
from roadtest.datasets.shapes import Samples
from roadtest.datasets.sheet import FileOptions, open_sheet
from roadtest.datasets.tables import calendar_times

SLOTS = 48
SLOT_SECONDS = 1800
Batch = tuple[pa.Array, Array, Array]  # Household, seconds since 1970, kWh.


def read_london(
    path: str | Path,
    households: list[str] | None = None,
    shard: tuple[int, int] = (0, 1),
    **file_options: Unpack[FileOptions],
) -> dict[str, Samples]:
    """The complete days of each household, from one CSV or from the publisher's archive, which is streamed.

    `shard=(i, n)` keeps the i-th of n parts of the households. The season is the half-hour of the week.
    """
    readings = defaultdict(list)
    batches = (
        _stream(Path(path))
        if Path(path).suffix.lower() == ".zip"
        else [_whole_file(path, file_options)]
    )
    for ids, seconds, kwh in batches:
        encoded = pc.dictionary_encode(ids)
        codes = encoded.indices.to_numpy()
        order = np.argsort(codes, kind="stable")
        parts = np.split(order, np.bincount(codes).cumsum()[:-1])
        for name, rows in zip(encoded.dictionary.to_pylist(), parts, strict=False):
            if (households is None or name in households) and zlib.crc32(name.encode()) % shard[
                1
            ] == shard[0]:
                readings[name].append((seconds[rows], kwh[rows]))
    wanted = [name for name in households or [] if zlib.crc32(name.encode()) % shard[1] == shard[0]]
    if absent := [name for name in wanted if name not in readings]:
        raise ValueError(f"{path} has no household {absent[0]!r}. Ids look like MAC000002.")
    return {
        name: _complete_days(*map(np.concatenate, zip(*readings.pop(name), strict=True)))
        for name in sorted(readings)
    }


def _stream(path: Path) -> Iterator[Batch]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if not member.filename.lower().endswith(".csv") or member.filename.startswith(
                "__MACOSX"
            ):
                continue
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError(
                    f"{path} is packed in a way that Python cannot read. Use 'Partitioned LCL Data.zip'."
                )
            with archive.open(member) as file:
                first = file.readline()
                file.seek(0)
                cells = first.decode("latin-1").split(",")
                names = [str(i) for i in range(len(cells))]
                read = csv.ReadOptions(
                    column_names=names,
                    skip_rows=b"lclid" in first.lower(),
                    block_size=1 << 22,
                    use_threads=False,
                )
                wanted = [names[i] for i in _layout(cells, path)]
                convert = csv.ConvertOptions(
                    include_columns=wanted, column_types=dict.fromkeys(names, pa.string())
                )
                try:
                    for batch in csv.open_csv(file, read, convert_options=convert):
                        stamps = (
                            pc.utf8_slice_codeunits(batch[1], 0, 19)
                            .cast(pa.timestamp("s"))
                            .cast(pa.int64())
                        )
                        kwh = pc.replace_substring_regex(
                            pc.ascii_trim_whitespace(batch[2]), "^(Null)?$", "nan"
                        )
                        yield batch[0], stamps.to_numpy(), kwh.cast(pa.float64()).to_numpy()
                except pa.ArrowInvalid as error:
                    raise ValueError(
                        f"{path}, {member.filename}: {error}. Download the archive again."
                    ) from None


def _whole_file(path: str | Path, file_options: FileOptions) -> Batch:
    sheet = open_sheet(path, header=False, **file_options)
    name, time, kwh = _layout(sheet.cells.iloc[0].fillna("").astype("str").tolist(), path)
    sheet = sheet.keep(sheet.text(name).str.lower() != "lclid")
    if not (valid := sheet.text(name).str.fullmatch(r"\w+")).all():
        raise sheet.fault(valid.idxmin(), name, "is not a household id, such as MAC000002.")
    if sheet.cells.empty:
        raise ValueError(f"{path} has no readings.")
    seconds = pd.DatetimeIndex(calendar_times(sheet, time, "UTC")).as_unit("s").asi8
    return pa.array(sheet.text(name).str.upper().to_numpy()), seconds, sheet.numbers(kwh).to_numpy()


def _layout(first_row: list[str], path: str | Path) -> list[int]:
    """The id, time and kWh columns: by name, or in a file without a header, by place."""
    patterns = ["lclid", "datetime|tstp", "kwh|energy"]
    named = [
        [i for i, cell in enumerate(first_row) if re.search(pattern, cell.lower())]
        for pattern in patterns
    ]
    if all(named):
        return [found[0] for found in named]
    if any(named) or len(first_row) not in (3, 4, 6):
        raise ValueError(
            f"{path} needs the columns LCLid, DateTime (or tstp) and KWH/hh (or energy)."
        )
    return [0, 1, 2] if len(first_row) == 3 else [0, 2, 3]


def _complete_days(seconds: Array, kwh: Array) -> Samples:
    missing, off_grid = ~np.isfinite(kwh), seconds % SLOT_SECONDS != 0
    slots, values = seconds[~missing & ~off_grid] // SLOT_SECONDS, kwh[~missing & ~off_grid]
    distinct, first, which = np.unique(slots, return_index=True, return_inverse=True)
    agreed = np.bincount(which, values != values[first][which], len(distinct)) == 0
    distinct, values = distinct[agreed], values[first][agreed]
    _, day, sizes = np.unique(distinct // SLOTS, return_inverse=True, return_counts=True)
    complete = sizes[day] == SLOTS
    dropped = {
        "missing readings": int(missing.sum()),
        "readings off the half-hour": int((off_grid & ~missing).sum()),
        "repeated readings": len(slots) - len(agreed),
        "half-hours with conflicting readings": int((~agreed).sum()),
        "incomplete days": int((sizes < SLOTS).sum()),
    }
    days = pd.to_datetime(distinct[complete] // SLOTS, unit="D")
    return Samples(
        pd.Series(values[complete], days),
        dropped,
        (distinct[complete] % (7 * SLOTS)).astype(np.int16),
    )
