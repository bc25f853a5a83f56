"""Readers, the command line and the workflow, on generated files."""

import subprocess
import sys
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from cases_tests import forecasts
from scipy.io import loadmat, savemat

import roadtest as rt


def python(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True).stdout


def readers():
    rng = np.random.default_rng(11)
    with TemporaryDirectory() as folder, chdir(folder):
        for rows in [260, 2600]:
            levels = pd.DataFrame(
                rng.random((rows, 245)), pd.date_range("1800", periods=rows, freq="MS").strftime("%m/%d/%Y")
            )
            pd.concat([pd.DataFrame(5, ["transform"], levels.columns), levels]).add_prefix("s").round(4).to_csv(
                "fred.csv", index_label="sasdate"
            )
            yield (
                "read_fred",
                f"{rows:,} x 245",
                partial(rt.read_fred, "fred.csv"),
                {"pandas.read_csv, unchecked": partial(pd.read_csv, "fred.csv")},
            )
        for days in [250, 2500]:
            stamps = pd.DatetimeIndex(
                (
                    pd.bdate_range("2000", periods=days).to_numpy()[:, None]
                    + np.arange(600, 960) * np.timedelta64(1, "m")
                ).ravel()
            )
            prices = pd.Series(100 * np.exp(1e-3 * rng.normal(size=len(stamps)).cumsum()), stamps, name="close")
            prices.round(3).to_csv("bars.csv", index_label="time")
            resample = {
                "read_csv and resample": lambda: (
                    pd.read_csv("bars.csv", index_col=0, parse_dates=True).resample("5min").last()
                )
            }
            yield "read_bars", f"{len(prices):,} bars", partial(rt.read_bars, "bars.csv"), resample
            fields = [getattr(stamps, part) for part in ["year", "month", "day", "hour", "minute", "second"]]
            savemat(
                "index.mat", {"p": prices.to_numpy()[:, None], "T": np.array(fields, np.uint16).T}, do_compression=True
            )
            yield (
                "read_minute_index",
                f"{len(prices):,} bars",
                partial(rt.read_minute_index, "index.mat"),
                {"loadmat alone": partial(loadmat, "index.mat")},
            )


def london():
    """In a fresh process, so that the peak is the reader's own."""
    read = "import roadtest; roadtest.read_london('a.zip'); print(open('/proc/self/status').read().split('VmHWM:')[1])"
    plain = (
        "import pandas, zipfile; z = zipfile.ZipFile('a.zip')\n"
        "[pandas.read_csv(z.open(name), na_values='Null', parse_dates=[2]) for name in z.namelist()]"
    )
    script = Path(__file__).resolve().with_name("london_archive.py")
    with TemporaryDirectory() as folder, chdir(folder):
        python(script, "a.zip", 300, 700)
        yield (
            "read_london",
            "10 million rows",
            lambda: f"{int(python('-c', read).split()[0]) // 1000} MB alone",
            {"pandas.read_csv, unchecked": partial(python, "-c", plain)},
        )


def commands():
    with TemporaryDirectory() as folder, chdir(folder):
        yield (
            "roadtest --help",
            "",
            partial(python, "-m", "roadtest", "--help"),
            {"import pandas": partial(python, "-c", "import pandas")},
        )
        for rows in [100, 1000]:
            forecasts(rows, 1).to_csv("forecasts.csv", index=False)
            imports = {
                "importing its libraries": partial(python, "-c", "import pandas, pydantic, cyclopts, arch.bootstrap")
            }
            yield (
                "roadtest evaluate",
                f"{rows:,} x 4",
                partial(python, "-m", "roadtest", "evaluate", "forecasts.csv"),
                imports,
            )


def workflow():
    def run(*arguments):
        python("-m", "roadtest", "run", "--cores", 1, *arguments)

    with TemporaryDirectory() as folder, chdir(folder):
        python("-m", "roadtest", "init")
        yield "roadtest run", "the 3 starter studies", run, {"a second run, with nothing to do": run}


GROUPS = [readers, london, commands, workflow]
