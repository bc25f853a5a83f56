"""The job that opens docs/backtest.md runs, and is the same in Python and in the workflow."""

import re
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import MIRROR, ROOT, needs_mirror

import roadtest as rt

PAGE = (ROOT / "docs" / "backtest.md").read_text(encoding="utf-8")
FILE = "fred-md/2026-02.csv"


def block(language):
    """The page's first block in a language. LGB+ gets one member, to save time."""
    text = re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]
    text = text.replace("rt.LGBPlus()", "rt.LGBPlus(n_members=1)")
    return text.replace("{model: LGBPlus}", "{model: LGBPlus, params: {n_members: 1}}")


def write_made_up_vintage(path):
    rng = np.random.default_rng(0)
    inflation = 0.002 + 0.004 * pd.Series(rng.normal(size=200)).ewm(alpha=0.2).mean()
    series = {"CPIAUCSL": 100 * np.exp(inflation.cumsum()), "UNRATE": 5 + rng.normal(size=200)}
    dates = pd.date_range("2009-06", periods=200, freq="MS").strftime("%m/%d/%Y")
    rows = pd.DataFrame(series).set_axis(dates).to_csv(header=False)
    path.write_text(f"sasdate,CPIAUCSL,UNRATE\nTransform:,6,2\n{rows}")


@pytest.fixture
def vintage(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "data" / "raw" / FILE
    path.parent.mkdir(parents=True)
    return path


def run_the_page():
    names = {}
    exec(block("py"), names)
    run = names["run"]
    assert list(run.next["model"]) == ["ar", "walk", "lgbplus", "lasso", "average"]
    assert (run.next["target"] == pd.Timestamp("2027-01")).all()
    assert run.next["level"].between(run.next["level_lower"], run.next["level_upper"]).all()
    return run


def test_the_job_is_the_same_in_python_and_in_the_workflow(vintage, tmp_path):
    write_made_up_vintage(vintage)
    run = run_the_page()
    assert (tmp_path / "inflation" / "report.html").is_file()
    (tmp_path / "config.yaml").write_text(block("yaml").replace(FILE, "data/mine.csv"))
    shutil.copy(vintage, tmp_path / "data" / "mine.csv")
    subprocess.run([sys.executable, "-m", "roadtest", "run", "--cores", "1"], check=True)
    stored = pd.read_parquet(tmp_path / "results/studies/inflation/0/completed/forecasts.parquet")
    columns = ["actual", "forecast", "lower", "upper"]
    assert_allclose(stored[columns], run.forecasts[columns], rtol=1e-9)


@needs_mirror
def test_the_job_on_fred_md(vintage):
    shutil.copy(MIRROR / FILE, vintage)
    walk = run_the_page().forecasts.query("model == 'walk'").set_index("origin")
    # This vintage lacks October 2025, which lies inside the last twelve months.
    log_prices = np.log(rt.read_fred(vintage).levels["CPIAUCSL"])
    annual = 100 * log_prices.diff(12)
    assert_allclose(walk["forecast"], annual[walk.index])
    assert_allclose(walk["actual"], annual.shift(-12)[walk.index])
