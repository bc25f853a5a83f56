"""The scorecard and `verify`, on the committed reference tables."""

import json
import shutil

import pandas as pd
import pytest
from support import ROOT

from roadtest.pipeline.provenance import machine
from roadtest.pipeline.verify import OTHER_MACHINE_INTERVALS, compare_table, verify
from roadtest.reporting.claims import rules
from roadtest.reporting.claims.scorecard import scorecard

REFERENCE = ROOT / "results" / "reference"
PAPERS = [ROOT / "papers" / name for name in ["lgbplus", "wes", "tube"]]
CLAIM = "lgb.housing.h1.pre.lgbplus"


@pytest.fixture(params=["this machine", "another machine"])
def folders(request, tmp_path):
    for copy in ["tables", "reference"]:
        shutil.copytree(REFERENCE / "macro", tmp_path / copy / "macro")
    (tmp_path / "reference/machine.json").write_text(
        json.dumps(machine() if request.param == "this machine" else {})
    )
    return tmp_path, {"macro": True}, tmp_path / "reference"


def test_every_claim_has_the_verdict_that_its_tables_give():
    computed, committed = scorecard(PAPERS, REFERENCE), pd.read_csv(REFERENCE / "scorecard.csv")
    assert dict(zip(computed.claim, computed.verdict, strict=True)) == dict(
        zip(committed.claim, committed.verdict, strict=True)
    )
    assert not computed.note.str.contains("This suite lacks").any()


def test_a_changed_result_changes_its_verdict_and_fails_verify(folders):
    tables = folders[0] / "tables"
    assert "All agree" in verify(*folders)
    before = scorecard(PAPERS, tables).set_index("claim").verdict[CLAIM]
    rows = pd.read_csv(tables / "macro/tests.csv")
    cell = rows.query(
        "sample == 'pre' and horizon == 1 and series == 'housing' and model == 'lgbplus'"
    ).index
    rows.loc[cell, "relative_rmse"] = 1.5
    rows.to_csv(tables / "macro/tests.csv", index=False)
    assert (before, scorecard(PAPERS, tables).set_index("claim").verdict[CLAIM]) == (
        rules.REPRODUCED,
        rules.NOT_REPRODUCED,
    )
    with pytest.raises(
        ValueError, match=r"(?s)relative_rmse at .*housing.*lgbplus was .*, and is 1.5.* 1 differ"
    ):
        verify(*folders)


def test_verify_fails_on_a_missing_table_or_row_but_ignores_timings(folders):
    tables = folders[0] / "tables/macro"
    (tables / "timings.csv").write_text("changed")
    assert "All agree" in verify(*folders)
    (tables / "spa.csv").unlink()
    pd.read_csv(tables / "accuracy.csv")[1:].to_csv(tables / "accuracy.csv", index=False)
    with pytest.raises(
        ValueError, match=r"(?s)spa.csv: the run lacks this table.*the row .*ar4 is missing"
    ):
        verify(*folders)


@pytest.mark.parametrize(("error", "moved"), [(0.01, 1), (0.1, 0)])
def test_another_processor_is_allowed_a_cells_seed_noise(error, moved):
    expected = pd.DataFrame({"model": ["net"], "mpiw": 1.0, "mpiw_se": error})
    cells, lines = compare_table(
        expected, expected.assign(mpiw=1.3, mpiw_se=9.0), OTHER_MACHINE_INTERVALS
    )
    assert (cells, len(lines)) == (1, moved)


@pytest.mark.parametrize("column", ["picp", "mpiw", "interval_score"])
def test_another_processor_compares_coverage_and_width_but_not_the_interval_score(folders, column):
    run, _, reference = folders
    for copy in ["tables", "reference"]:
        shutil.copytree(REFERENCE / "tube_lstm", run / copy / "tube_lstm")
    rows = pd.read_csv(path := run / "tables/tube_lstm/intervals.csv")
    rows.loc[0, column] /= 2
    rows.to_csv(path, index=False)
    if column == "interval_score" and (reference / "machine.json").read_text() == "{}":
        assert "All agree" in verify(run, {"tube_lstm": True}, reference)
    else:
        with pytest.raises(ValueError, match=rf"(?s){column} at .* 1 differ"):
            verify(run, {"tube_lstm": True}, reference)


def test_the_rules_by_kind_of_figure():
    assert [rules.ratio(ours, 0.7, 0).verdict for ours in (0.79, 0.95, 1.05)] == rules.VERDICTS[:3]
    assert [
        rules.count([True] * k + [False] * (10 - k), 10, 10).verdict for k in (9, 6, 5)
    ] == rules.VERDICTS[:3]
    assert [
        rules.conditions(holds, "").verdict for holds in ([1, 1], [1, 0], [1, 0, 0])
    ] == rules.VERDICTS[:3]
    assert "Rests on 2 series" in rules.count([True, True], 10, 10).note
