"""`verify` passes what another processor may change, and fails on anything else."""

import json
import shutil
import sys

import pandas as pd
import pytest

from roadtest.pipeline.provenance import machine
from roadtest.pipeline.verify import refresh, verify
from roadtest.reporting.claims import changes

STUDIES = {
    "study": {
        "kind": "point",
        "protocol": {"design": "splits"},
        "models": {
            "ar": {"model": "OLS"},
            "trees": {"model": "LGBPlus"},
            "net": {"model": "NeuralNet"},
        },
    }
}
MODELS = {"series": "gdp", "model": ["ar", "trees", "net"]}
TABLES = {
    "tests": MODELS
    | {"n": 51, "rmse": [1.0, 0.7, 0.9], "dm_pvalue": [None, 0.12, 0.3]}
    | {"dm_holm": [None, 0.24, 0.3], "mcs_pvalue": [0.2, 1.0, 0.4]},
    "tests_trees": {"series": "gdp", "model": ["ar", "trees"], "mcs_pvalue": [0.2, 1.0]},
    "fit": MODELS | {"seeds": 10, "r2": 0.5, "r2_se": 0.01},
    "importance_by_series": {"series": ["gdp", "rate"], "model": "trees", "total": [1e-8, 5.0]},
    "timings": MODELS | {"median_seconds": 1.0},
}
SCORECARD = {
    "claim": ["gain", "speed"],
    "ours": "0.71",
    "verdict": "reproduced",
    "note": "",
    "uncertainty": ["noise of ±0.02", "timed on one machine"],
    "table": "tables/study/tests.csv",
    "fair_verdict": "reproduced",
}


@pytest.fixture
def run(tmp_path):
    """A run that equals its reference, which another processor made."""
    run = tmp_path / "suite"
    (run / "tables/study").mkdir(parents=True)
    for name, table in TABLES.items():
        pd.DataFrame(table).to_csv(run / f"tables/study/{name}.csv", index=False)
    pd.DataFrame(SCORECARD).to_csv(run / "scorecard.csv", index=False)
    (run / "tables/study/.done").touch()
    refresh(run, STUDIES, tmp_path / "reference")
    (tmp_path / "reference/machine.json").write_text("{}")
    return run


def edit(path, row, **cells):
    table = pd.read_csv(path)
    for column, value in cells.items():
        table.loc[row, column] = value
    table.to_csv(path, index=False)


def test_a_run_agrees_with_itself_whatever_its_timings(run):
    edit(run / "tables/study/timings.csv", 0, median_seconds=9.0)
    assert verify(run, STUDIES).endswith("All agree.")
    assert not (run.parent / "reference/study/.done").exists()


@pytest.mark.parametrize(
    ("table", "row", "cells"),
    [
        ("tests", 1, {"rmse": 0.7 * 0.99}),
        ("tests", 1, {"dm_pvalue": 0.0001}),
        ("tests", 1, {"rmse": None}),
        ("tests_trees", 0, {"mcs_pvalue": 0.05}),
        ("fit", 1, {"r2": 0.505}),
        ("importance_by_series", 0, {"total": 1.01e-8}),
        ("tests", 2, {"n": 50}),
        ("tests", 2, {"rmse": 1.2}),
        ("fit", 2, {"r2": 0.6, "r2_se": 9.0}),
    ],
)
def test_another_processor_does_not_excuse(run, table, row, cells):
    edit(run / f"tables/study/{table}.csv", row, **cells)
    column = next(iter(cells))
    with pytest.raises(ValueError, match=rf"(?s){table}.csv: {column} at .*another.* 1 differ"):
        verify(run, STUDIES)


@pytest.mark.parametrize(
    ("table", "row", "cells"),
    [
        ("tests", 1, {"rmse": 0.70003}),
        ("tests", 1, {"dm_holm": 0.12, "mcs_pvalue": 0.6}),
        ("tests", 2, {"rmse": 0.95, "dm_pvalue": 0.01}),
        ("fit", 2, {"r2": 0.53}),
    ],
)
def test_only_another_processor_excuses(run, table, row, cells):
    edit(run / f"tables/study/{table}.csv", row, **cells)
    assert verify(run, STUDIES).endswith("All agree.")
    (run.parent / "reference/machine.json").write_text(json.dumps(machine()))
    with pytest.raises(ValueError, match="own processor"):
        verify(run, STUDIES)


def test_a_model_that_is_made_of_a_network_is_as_free_as_one(run):
    edit(run / "tables/study/tests.csv", 1, rmse=0.72)
    study = STUDIES["study"]
    others = {name: study["models"][name] for name in ["ar", "net"]}
    bagged = {"model": "sklearn.ensemble.BaggingRegressor", "params": {"estimator": others["net"]}}
    for changes_to_study in [
        {"models": others, "combinations": {"trees": "mean"}},
        {"models": others | {"trees": bagged}},
    ]:
        assert verify(run, {"study": study | changes_to_study}).endswith("All agree.")


def test_a_missing_table_row_or_column_fails(run):
    tables = run / "tables/study"
    (tables / "tests_trees.csv").unlink()
    pd.read_csv(tables / "tests.csv")[1:].to_csv(tables / "tests.csv", index=False)
    pd.read_csv(tables / "fit.csv").drop(columns="r2").to_csv(tables / "fit.csv", index=False)
    with pytest.raises(ValueError, match=r"(?s)differ: r2.*model=ar is missing.*the run lacks"):
        verify(run, STUDIES)


@pytest.mark.parametrize(
    "cells",
    [
        {"verdict": "not reproduced", "ours": 0.9},
        {"fair_verdict": "not reproduced", "ours": 0.9},
        {"verdict": "not testable", "ours": None},
        {"verdict": "too close to call"},
    ],
)
def test_a_verdict_that_flips_fails(run, cells):
    edit(run / "scorecard.csv", 0, **cells)
    with pytest.raises(ValueError, match=r"(?s)gain, .* was reproduced, and is .* 1 differ"):
        verify(run, STUDIES)


@pytest.mark.parametrize(
    ("row", "verdict", "reason"),
    [(0, "too close to call", "network's figures moved"), (1, "not reproduced", "rests on times")],
)
def test_a_verdict_that_may_differ_is_still_reported(run, row, verdict, reason):
    edit(run / "scorecard.csv", row, verdict=verdict, ours=0.75)
    said = verify(run, STUDIES)
    assert reason in said
    assert said.endswith("but for the verdicts above.")


def test_a_claim_that_vanishes_fails(run):
    pd.read_csv(run / "scorecard.csv")[1:].to_csv(run / "scorecard.csv", index=False)
    with pytest.raises(ValueError, match="the claim gain is missing"):
        verify(run, STUDIES)


@pytest.mark.parametrize(("verdict", "status"), [("too close to call", 0), ("not reproduced", 1)])
def test_two_scorecards_may_differ_but_not_swing(run, monkeypatch, capsys, verdict, status):
    rerun = shutil.copy(run / "scorecard.csv", run / "rerun.csv")
    edit(rerun, 0, verdict=verdict)
    monkeypatch.setattr(sys, "argv", ["changes", str(run / "scorecard.csv"), str(rerun)])
    with pytest.raises(SystemExit) as stop:
        changes.main()
    assert stop.value.code == status
    assert (
        f"4 verdicts that both runs could test, 1 differ, and {status}" in capsys.readouterr().out
    )
