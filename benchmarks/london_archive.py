"""Write a made-up archive in the layout of Low Carbon London's, with its quirks.

python benchmarks/london_archive.py PATH HOUSEHOLDS DAYS
"""

import sys
import zipfile

import numpy as np
import pandas as pd

HEADER = "LCLid,stdorToU,DateTime,KWH/hh (per half hour) \r\n"


def write_archive(path, households, days, member_rows=1_000_000):
    """Each household has 3 repeated rows, 2 Nulls off the half-hour, and 1 on it, which spoils a day."""
    rng = np.random.default_rng(0)
    stamps = pd.date_range("2012-10-01", periods=48 * days, freq="30min").strftime(
        "%Y-%m-%d %H:%M:%S.0000000"
    )
    waiting, members = [], 0
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(households):
            level = np.repeat(np.exp(0.05 * rng.normal(size=days).cumsum()), 48)
            values = [
                f" {value:.3f} " for value in (level * rng.gamma(2, 0.1, len(stamps))).tolist()
            ]
            values[100] = "Null"
            rows = list(zip(stamps.tolist(), values, strict=True))
            rows += rows[:3] + [("2012-10-02 15:13:37.0000000", "Null")] * 2
            waiting += [
                f"MAC{number:06d},Std,{rows[i][0]},{rows[i][1]}\r\n"
                for i in rng.permutation(len(rows)).tolist()
            ]
            while len(waiting) >= member_rows or (waiting and number == households - 1):
                archive.writestr(
                    f"Small LCL Data/LCL-June2015v2_{members}.csv",
                    HEADER + "".join(waiting[:member_rows]),
                )
                waiting, members = waiting[member_rows:], members + 1


if __name__ == "__main__":
    write_archive(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
