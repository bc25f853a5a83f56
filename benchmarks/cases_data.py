"""Readers, the command line and the workflow, on generated files."""

import json
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import numpy as np
import pandas as pd
from cases_tests import forecasts
from commands import python
from scipy.io import loadmat, savemat

import roadtest as rt
from roadtest.kinds import KINDS
from roadtest.scoring.score import score
from roadtest.studies.fitting import forecast
from roadtest.studies.study import Study


def readers():
    rng = np.random.default_rng(11)
    with TemporaryDirectory() as folder, chdir(folder):
        for rows in [260, 2600]:
            levels = pd.DataFrame(
                rng.random((rows, 245)),
                pd.date_range("1800", periods=rows, freq="MS").strftime("%m/%d/%Y"),
            )
            pd.concat([pd.DataFrame(5, ["transform"], levels.columns), levels]).add_prefix(
                "s"
            ).round(4).to_csv("fred.csv", index_label="sasdate")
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
            prices = pd.Series(
                100 * np.exp(1e-3 * rng.normal(size=len(stamps)).cumsum()), stamps, name="close"
            )
            prices.round(3).to_csv("bars.csv", index_label="time")
            resample = {
                "read_csv and resample": lambda: (
                    pd.read_csv("bars.csv", index_col=0, parse_dates=True).resample("5min").last()
                )
            }
            yield "read_bars", f"{len(prices):,} bars", partial(rt.read_bars, "bars.csv"), resample
            fields = [
                getattr(stamps, part)
                for part in ["year", "month", "day", "hour", "minute", "second"]
            ]
            savemat(
                "index.mat",
                {"p": prices.to_numpy()[:, None], "T": np.array(fields, np.uint16).T},
                do_compression=True,
            )
            yield (
                "read_minute_index",
                f"{len(prices):,} bars",
                partial(rt.read_minute_index, "index.mat"),
                {"loadmat alone": partial(loadmat, "index.mat")},
            )


def fixed_formats():
    rng = np.random.default_rng(11)
    with TemporaryDirectory() as folder, chdir(folder):
        for rows in [230, 2300]:
            when = {"YEAR": 1700 + np.arange(rows) // 4 % 500, "QUARTER": 1 + np.arange(rows) % 4}
            with pd.ExcelWriter("spf.xlsx") as book:
                for name in ["RGDP", "UNEMP", "CPI", "HOUSING"]:
                    answers = {f"{name}{step}": rng.random(rows) for step in range(1, 7)}
                    pd.DataFrame(when | answers).to_excel(book, sheet_name=name, index=False)
            unchecked = {
                "pandas.read_excel": partial(pd.read_excel, "spf.xlsx", None, engine="calamine")
            }
            yield "read_spf", f"4 x {rows:,}", partial(rt.read_spf, "spf.xlsx"), unchecked
        for rows in [5000, 50_000]:
            days = pd.date_range("1900", periods=rows)
            savemat(
                "fitted.mat",
                {"D": np.array([days.year, days.month, days.day]).T, "Xi": rng.random((rows, 4))},
            )
            alone = {"loadmat alone": partial(loadmat, "fitted.mat")}
            yield (
                "read_fitted_index",
                f"{rows:,} days",
                partial(rt.read_fitted_index, "fitted.mat"),
                alone,
            )


def london():
    """In a fresh process, so that the peak is the reader's own."""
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
            partial(python, "-c", "import roadtest; roadtest.read_london('a.zip')"),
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
        yield (
            "roadtest init",
            "",
            lambda: python("-m", "roadtest", "init", mkdtemp(dir=".")),
            {"import pandas": partial(python, "-c", "import pandas")},
        )
        for rows in [100, 1000]:
            forecasts(rows, 1).to_csv("forecasts.csv", index=False)
            imports = {
                "importing its libraries": partial(
                    python, "-c", "import pandas, pydantic, cyclopts, arch.bootstrap"
                )
            }
            yield (
                "roadtest evaluate",
                f"{rows:,} x 4",
                partial(python, "-m", "roadtest", "evaluate", "forecasts.csv"),
                imports,
            )


STUDY = {
    "kind": "point",
    "data": {"panel": {"reader": "panel", "file": "panel.csv"}},
    "protocol": {
        "design": "backtest",
        "targets": {"a": {"series": "s0"}, "b": {"series": "s1"}},
        "refit_every": 24,
    },
    "models": {"ar": {"model": "OLS", "features": "own_lags"}, "boost": {"model": "LGBAPlus"}},
    "shards": 2,
}


def in_one_process():
    """The study's reading, fits and tests, without imports, files, tables or figures."""
    study, whole = Study(**STUDY), (0, 1)
    prepared = study.protocol.prepare(study.sources, {"panel.csv": "panel.csv"}, whole)
    parts = [
        forecast(KINDS[study.kind], name, entry, study.protocol.folds(prepared, entry.features, whole))
        for name, entry in study.models.items()
    ]
    written = {
        name: pd.concat([part[name] for part in parts], ignore_index=True) for name in parts[0]
    }
    score(study.kind, written, study.full_scoring, in_time_order=True)


def workflow():
    run = partial(python, "-m", "roadtest", "run", "--cores", 2)
    for rows in [300, 3000]:
        with TemporaryDirectory() as folder, chdir(folder):
            values = np.random.default_rng(11).normal(size=(rows, 20))
            pd.DataFrame(values, pd.date_range("2000", periods=rows)).add_prefix("s").to_csv(
                "panel.csv"
            )
            Path("config.yaml").write_text(
                json.dumps({"suites": {"mine": ["a"]}, "studies": {"a": STUDY}})
            )
            baselines = {"its fits and tests in one process": in_one_process, "a second run": run}
            yield "roadtest run, 2 cores", f"{rows:,} x 20", partial(run, "--forceall"), baselines


GROUPS = [readers, fixed_formats, london, commands, workflow]
