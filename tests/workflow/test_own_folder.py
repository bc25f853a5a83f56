"""A user's own folder, with no copy of the project: a study of each kind, and a paper."""

import io
import os
import shutil
import sys

import numpy as np
import pandas as pd
import pytest
import yaml

import roadtest as rt
from roadtest._utils.files import checksum
from roadtest.pipeline.starter import write_starter

pytestmark = pytest.mark.xdist_group("own folder")

CONFIG = """
papers: [papers/example]
suites: {small: [point, distribution, interval, quantile]}
studies:
  point:
    kind: point
    data: {table: {reader: panel, file: sample_monthly.csv}}
    protocol:
      design: backtest
      targets: {sales: {series: sales, transform: log_difference}, rate: {series: rate}}
      codes: {sales: 5}
      refit_every: 12
      coverage: 0.8
      forecast_next: true
    models:
      naive: {model: Naive}
      ar: {model: OLS, features: own_lags}
      mine: {model: mine.Mean, grid: {shift: [0.001, 0.002]}}
    combinations: {average: {of: [naive, ar]}}
    scoring: {draws: 200}
    shards: 2
  distribution:
    kind: distribution
    data: {load: {reader: samples, file: sample_readings.csv, value: load}}
    protocol: {design: expanding, quantiles: 8}
    models: {wes: {model: WES}, mean: {model: RunningMean}}
    scoring: {draws: 200}
  interval:
    kind: interval
    data: {houses: {reader: mine.read_houses, file: sample_houses.csv}}
    protocol: {design: splits, seeds: 2}
    models: {boost: {model: QuantileBoost}}
  quantile:
    kind: quantile
    data: {houses: {reader: mine.read_houses, file: sample_houses.csv}}
    protocol: {design: splits, seeds: 2, quantile_levels: [0.1, 0.5, 0.9]}
    models: {boost: {model: MultiQuantileBoost}}
"""
MODULE = """
import numpy as np
import pandas as pd
from roadtest.datasets.shapes import Examples


class Mean:
    def __init__(self, shift=0):
        self.shift = shift

    def fit(self, X, y):
        self.mean = np.mean(y) + self.shift

    def predict(self, X):
        return np.full(len(X), self.mean)


def read_houses(path):
    houses = pd.read_csv(path).head(150)
    return Examples(houses[["area", "age"]], houses["price"])
"""


@pytest.fixture(scope="module")
def own(own_folder):
    write_starter(own_folder.folder)
    (own_folder.folder / "config.yaml").write_text(CONFIG)
    (own_folder.folder / "mine.py").write_text(MODULE)
    own_folder.printed = own_folder.run("small", "example")
    return own_folder


def test_a_run_ends_with_its_tables_and_the_reports_path(own):
    assert "results/small/report.html" in own.printed
    assert "average" in own.printed
    assert "Select jobs" not in own.printed


@pytest.mark.parametrize("name", ["point", "distribution", "interval", "quantile"])
def test_run_study_gives_the_workflows_tables(own, name, monkeypatch):
    monkeypatch.chdir(own.folder)
    monkeypatch.syspath_prepend(own.folder)
    tables = rt.run_study(yaml.safe_load(CONFIG)["studies"][name]).tables
    written = {path.stem: path for path in own.folder.glob(f"results/small/tables/{name}/*.csv")}
    assert set(written) <= set(tables)
    for table in set(written) - {"timings"}:
        in_process = pd.read_csv(io.StringIO(tables[table].to_csv(index=False)))
        pd.testing.assert_frame_equal(
            pd.read_csv(written[table]), in_process, rtol=1e-5, check_dtype=False, obj=table
        )


def test_a_users_paper_gets_a_scorecard_of_its_own_claims(own):
    claims = yaml.safe_load((own.folder / "papers/example/claims.yaml").read_text())
    scorecard = pd.read_csv(own.folder / "results/example/scorecard.csv")
    assert list(scorecard["claim"]) == list(claims["claims"])
    assert set(scorecard["verdict"]) == {"reproduced"}


def test_an_older_file_is_noticed_and_a_users_notes_survive_the_rerun(own):
    folders = ["small", "small/tables/point", "small/figures/point", "studies/point/0/scores"]
    notes = [own.folder / "results" / folder / "notes.txt" for folder in folders]
    for path in notes:
        path.write_text("mine")
    accuracy = own.folder / "results/small/tables/point/accuracy.csv"
    before = accuracy.read_text()

    data = own.folder / "sample_monthly.csv"
    os.utime(data)
    assert own.pending() == {}
    table = pd.read_csv(data)
    table["sales"] = np.random.default_rng(0).permutation(table["sales"])
    table.to_csv(own.folder / "older.csv", index=False)
    os.utime(own.folder / "older.csv", (0, 0))
    shutil.copy2(own.folder / "older.csv", data)
    own.run("small", "example")

    assert accuracy.read_text() != before
    assert checksum(data) in (own.folder / "results/small/report.html").read_text()
    assert [path.read_text() for path in notes] == ["mine"] * len(notes)
    verdicts = pd.read_csv(own.folder / "results/example/scorecard.csv")["verdict"]
    assert set(verdicts) != {"reproduced"}


@pytest.mark.skipif(sys.platform != "linux", reason="only there do jobs share a warm process")
def test_a_job_takes_the_network_that_an_earlier_job_compiled(empty_folder):
    folder = empty_folder.folder
    write_starter(folder)
    network = {"model": "TubeNet", "params": {"steps": 50, "hidden": [4]}}
    study = {
        "kind": "interval",
        "data": {"houses": {"reader": "examples", "file": "sample_houses.csv", "target": "price"}},
        "protocol": {"design": "splits", "seeds": 1},
        "models": {"first": network, "second": network},
    }
    config = {"suites": {"small": ["twins"]}, "studies": {"twins": study}}
    (folder / "config.yaml").write_text(yaml.dump(config))
    empty_folder.environment["JAX_LOG_COMPILES"] = "1"
    empty_folder.run("results/small/tables/twins", "--cores", "1", "--forceall")

    logs = [path.read_text() for path in folder.glob("results/logs/**/*.log")]
    assert sum("cache hit for 'jit__round'" in log for log in logs) == 1
    table = pd.read_csv(folder / "results/small/tables/twins/intervals.csv")
    assert len(table) == 2 and table["mpiw"].nunique() == 1
