"""What users stored with version 0.2.0 opens whole. The files and figures are that version's."""

from pathlib import Path

import pandas as pd
import pytest
import yaml

import roadtest as rt
from roadtest.kinds import KINDS
from roadtest.pipeline.starter import write_starter
from roadtest.scoring.settings import Scoring
from roadtest.studies.config import load_config

STORED = Path(__file__).with_name("format_1")


@pytest.mark.parametrize("name", ["config.yaml", "starter.yaml"])
def test_a_config_opens_whole(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_starter(tmp_path)
    entries = yaml.safe_load((STORED / name).read_text())
    config = load_config(entries)
    assert {name: suite.studies for name, suite in config.suites.items()} == entries["suites"]
    assert {name: list(study.models) for name, study in config.studies.items()} == {
        name: list(study["models"]) for name, study in entries["studies"].items()
    }
    judged = [name for name, suite in config.suites.items() if suite.papers]
    assert judged == entries.get("scorecard", [])


def test_a_table_of_point_forecasts_scores_as_it_did():
    table = pd.concat(pd.read_parquet(path) for path in sorted(STORED.glob("point_*.parquet")))
    accuracy = rt.evaluate(table).tables["accuracy"].set_index(["series", "horizon", "model"])
    assert accuracy["rmse"]["unemployment", 1, "ar4"] == pytest.approx(0.213947, rel=1e-5)
    assert accuracy["rmse"]["unemployment", 1, "ridge"] == pytest.approx(0.261588, rel=1e-5)


def test_a_table_of_intervals_scores_as_it_did():
    scores = rt.evaluate(STORED / "interval.parquet").tables["intervals"].iloc[0]
    assert [scores["picp"], scores["mpiw"]] == pytest.approx([0.815668, 1.38609], rel=1e-5)


def test_a_table_of_distributions_scores_as_it_did():
    written = {"forecasts": pd.read_parquet(STORED / "distribution.parquet")}
    accuracy = KINDS["distribution"].score(written, Scoring(benchmark="wes"), True)["accuracy"]
    assert accuracy.set_index("series")["loss"]["sp500"] == pytest.approx(0.188327, rel=1e-5)
