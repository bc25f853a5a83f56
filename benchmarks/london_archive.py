"""Write a made-up archive in the layout of Low Carbon London's, with its quirks.

python benchmarks/london_archive.py PATH HOUSEHOLDS DAYS
"""

import argparse
import zipfile
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
import pandas as pd

HEADER = "LCLid,stdorToU,DateTime,KWH/hh (per half hour) \r\n"
READINGS_A_DAY = 48
OFF_THE_HALF_HOUR = "2012-10-02 15:13:37.0000000"


def write_archive(
    path: str | Path, households: int, days: int, member_rows: int = 1_000_000
) -> None:
    """Write the archive.

    Each household's rows are shuffled. Three are repeated, two are Nulls off the half-hour, and
    one is a Null on it, which spoils the third day.

    Parameters
    ----------
    path : str or Path
        The zip file to write.
    households : int
        How many meters there are.
    days : int
        How many days each is read for, at least 3.
    member_rows : int, default 1,000,000
        The rows in each file of the archive. A household may run on into the next file.
    """
    lines = chain.from_iterable(_lines_by_household(households, days))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member in count():
            text = "".join(islice(lines, member_rows))
            if not text:
                break
            archive.writestr(f"Small LCL Data/LCL-June2015v2_{member}.csv", HEADER + text)


def _lines_by_household(households: int, days: int) -> Iterator[list[str]]:
    rng = np.random.default_rng(0)
    times = pd.date_range("2012-10-01", periods=READINGS_A_DAY * days, freq="30min")
    stamps = times.strftime("%Y-%m-%d %H:%M:%S.0000000").tolist()
    for household in range(households):
        daily_level = np.exp(0.05 * rng.normal(size=days).cumsum())
        usage = np.repeat(daily_level, READINGS_A_DAY) * rng.gamma(2, 0.1, len(stamps))
        values = [f" {value:.3f} " for value in usage.tolist()]
        values[100] = "Null"
        rows = list(zip(stamps, values, strict=True))
        rows += rows[:3] + [(OFF_THE_HALF_HOUR, "Null")] * 2
        lines = [f"MAC{household:06d},Std,{stamp},{value}\r\n" for stamp, value in rows]
        yield [lines[row] for row in rng.permutation(len(lines)).tolist()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path)
    parser.add_argument("households", type=int)
    parser.add_argument("days", type=int)
    write_archive(**vars(parser.parse_args()))
