import json
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from support import ORACLE, ROOT, forecasts_frame

import roadtest as rt
from roadtest.reporting.tables.table import Table

FRAME = forecasts_frame()
ODD_NAMES = ["<script>", "a_b & 50% off", "=1+1", "../x", "$(ls)", "_$x$|[y]\\z"]


def scores(data, **options):
    return rt.evaluate(data, draws=100, **options).tables["tests"]


def test_the_tables_hold_the_library_tests():
    result = rt.evaluate(FRAME, horizon=2, nested=["good"])
    losses = FRAME[["poor", "good"]].sub(FRAME.actual, axis=0) ** 2
    good = result.tables["tests"].set_index("model").loc["good"]
    assert good.dm_pvalue == rt.diebold_mariano(losses.good, losses.poor, 2).pvalue
    assert good.relative_rmse == pytest.approx(np.sqrt(losses.good.mean() / losses.poor.mean()))
    assert result.tables["mz"].pvalue[1] == rt.mincer_zarnowitz(FRAME.actual, FRAME.good, 2).pvalue
    assert result.tables["conditional"].clark_west_pvalue[0] < 0.01
    assert "Better than poor at 5%" in repr(result) and "<table>" in result._repr_html_()


def test_a_forecast_may_be_named_model():
    assert scores(FRAME.rename(columns={"poor": "model", "good": "forecast"})).model.tolist() == [
        "model",
        "forecast",
    ]


def test_a_gap_drops_the_date_for_everyone_and_is_respected():
    blanked = scores(FRAME.assign(good=FRAME.good.mask(FRAME.index == 20)), horizon=3)
    assert blanked[["n", "dropped"]].to_numpy().tolist() == [[59, 1], [59, 1]]
    assert scores(FRAME.drop(index=20), horizon=3).dm_pvalue[1] == blanked.dm_pvalue[1]


def test_other_losses():
    assert (
        scores(FRAME, loss=lambda y, f: abs(y - f)).loss.tolist()
        == scores(FRAME, loss="absolute").loss.tolist()
    )
    assert scores(FRAME, loss="pinball").loss[0] == pytest.approx(
        scores(FRAME, loss="absolute").loss[0] / 2
    )
    with pytest.raises(ValueError, match="one finite number for each"):
        scores(FRAME, loss=lambda y, f: np.mean(y - f))


def test_crossed_bounds_are_reordered_and_counted():
    frame = FRAME.assign(m_lower=FRAME.good - 20, m_upper=FRAME.good + 20).drop(
        columns=["poor", "good"]
    )
    frame.loc[:5, ["m_lower", "m_upper"]] = frame.loc[:5, ["m_upper", "m_lower"]].to_numpy()
    result = rt.evaluate(frame, coverage=0.95)
    assert "sorted before scoring: m 6." in repr(result)
    row = result.tables["intervals"].iloc[0]
    assert (row.mpiw, row.crossing, row.picp) == pytest.approx(
        (40, 0.1, (abs(FRAME.actual - FRAME.good) <= 20).mean())
    )


def test_statsforecasts_frame_needs_no_reshaping():
    """The file is statsforecast's own output, on two simulated series."""
    frame = pd.read_parquet(ORACLE / "statsforecast.parquet")
    tables = rt.evaluate(frame, draws=100).tables
    second = frame[(frame.unique_id == "b") & (frame.ds == frame.cutoff + pd.DateOffset(months=2))]
    assert tables["tests"].set_index(["series", "horizon", "model"]).loss[
        "b", 2, "Naive"
    ] == pytest.approx(((second.y - second.Naive) ** 2).mean())
    width = (
        tables["intervals"].set_index(["series", "horizon", "model"]).mpiw["b at 0.8", 2, "Naive"]
    )
    assert width == pytest.approx((second["Naive-hi-80"] - second["Naive-lo-80"]).mean())
    assert (len(tables["tests"]), len(tables["intervals"])) == (12, 24)


@pytest.fixture(scope="module")
def odd_report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    noise = np.random.default_rng(1).normal(0, 10, (len(ODD_NAMES), len(FRAME)))
    FRAME[["date", "actual"]].assign(
        **dict(zip(ODD_NAMES, FRAME.good.to_numpy() + noise, strict=True))
    ).to_csv(folder / "in.csv")
    command = [
        sys.executable,
        "-m",
        "roadtest",
        "evaluate",
        "in.csv",
        "--out",
        "out",
        "--json",
        "--benchmark",
        "$(ls)",
    ]
    return folder, subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=True
    ).stdout


def test_names_stay_text(odd_report):
    folder, printed = odd_report
    assert [row["model"] for row in json.loads(printed)["tables"]["tests"]] == ODD_NAMES
    page, tables = (folder / "out/report.html").read_text(), folder / "out/tables/point"
    assert "<script" not in page and "&lt;script&gt;" in page
    assert pd.read_csv(tables / "tests.csv").model[2] == "'=1+1"
    assert r"a\_b \& 50\%" in (tables / "tests.tex").read_text()
    assert r"\<script\>" in (tables / "tests.md").read_text()
    assert sorted(path.name for path in folder.iterdir()) == ["in.csv", "out"]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_tables_compile(odd_report, tmp_path):
    body = "".join(path.read_text() for path in odd_report[0].glob("out/tables/point/*.tex"))
    (tmp_path / "all.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs,longtable}}\begin{{document}}{body}\end{{document}}"
    )
    assert (
        subprocess.run(
            ["pdflatex", "-halt-on-error", "all.tex"],
            cwd=tmp_path,
            capture_output=True,
            check=False,
        ).returncode
        == 0
    )


def test_saving_replaces_only_its_own_files(tmp_path):
    result = rt.evaluate(FRAME, draws=100)
    result.save(tmp_path)
    (mine := tmp_path / "tables" / "mine.csv").write_text("precious")
    (workbook := tmp_path / "tables" / "point" / "accuracy.xlsx").write_text("precious")
    result.save(tmp_path)
    assert mine.read_text() == workbook.read_text() == "precious"

    (tmp_path / "report.html").write_text("my own page")
    with pytest.raises(ValueError, match="would be lost"):
        result.save(tmp_path)
    assert (tmp_path / "report.html").read_text() == "my own page"


def test_two_models_get_one_answer():
    result = rt.evaluate(ROOT / "tests/referee/cases/clean.csv")
    tests = result.tables["tests"]
    assert tests.mcs_pvalue.min() == tests.dm_pvalue.min() == pytest.approx(0.070, abs=5e-4)
    assert "significant at 10%, but not at 5%" in result.reading[0]
    assert "MCS" not in repr(result) and "ruled out" not in " ".join(result.reading)


def test_the_reading_says_when_only_holm_keeps_a_test_from_rejecting():
    noise = np.random.default_rng(2).normal(0, 2, (5, len(FRAME)))
    frame = FRAME[["date", "actual"]].assign(
        **dict(zip("abcde", FRAME.good.values + noise, strict=True))
    )
    fine = rt.evaluate(frame, draws=100).tables["mz"].set_index("model")
    for bias in np.linspace(0, 6, 25):
        if 0.012 < rt.mincer_zarnowitz(frame.actual, frame.a + bias).pvalue < 0.05:
            break
    assert fine.pvalue.min() > 0.05
    reading = " ".join(rt.evaluate(frame.assign(a=frame.a + bias), draws=100).reading)
    assert "Holm's adjustment for 5 tests. Significant only when taken alone: a." in reading


def test_qlike_scores_a_day_with_a_zero_return():
    frame = FRAME.assign(actual=FRAME.actual.mask(FRAME.index == 7, 0))
    found = scores(frame, loss="qlike").set_index("model")
    qlike = np.log(frame[["poor", "good"]]) + frame[["poor", "good"]].rdiv(frame.actual, axis=0)
    assert found.dm_pvalue["good"] == pytest.approx(
        rt.diebold_mariano(qlike.good, qlike.poor).pvalue
    )
    assert found.n.tolist() == [60, 60] and found.relative_loss.isna().all()


def test_a_caution_stands_beside_its_own_pvalue_unless_it_holds_for_all():
    rows = pd.DataFrame({"model": ["a", "b"], "dm_pvalue": [0.5, 0.2], "note": ["", "rough"]})
    cells, caption = Table("t", "", "", rows).printed
    assert (cells["DM p"].tolist(), caption) == (["0.500", "0.200 (a)"], "(a) Rough.")
    cells, caption = Table("t", "", "", rows.assign(note="rough")).printed
    assert (cells["DM p"].tolist(), caption) == (["0.500", "0.200"], "For DM p: rough.")
