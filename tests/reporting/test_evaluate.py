import json
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from support import ORACLE, forecasts_frame

import roadtest as rt

FRAME = forecasts_frame()
CLEAN = FRAME.to_csv(index=False)
ODD_NAMES = ["<script>", "a_b & 50%", "=1+1", "../x", "$(ls)", "_$x$|[y]\\z"]


def scores(data, **options):
    return rt.evaluate(data, draws=100, **options).tables["tests"]


def from_text(folder, text, **options):
    (folder / "file.csv").write_text(text, encoding="utf-8", newline="")
    return scores(folder / "file.csv", **options)


def dated(spelling):
    return FRAME.assign(date=FRAME.date.dt.strftime(spelling)).to_csv(index=False)


def test_the_tables_hold_the_library_tests():
    result = rt.evaluate(FRAME, horizon=2, nested=["good"])
    losses = FRAME[["poor", "good"]].sub(FRAME.actual, axis=0) ** 2
    good = result.tables["tests"].set_index("model").loc["good"]
    assert good.dm_pvalue == rt.diebold_mariano(losses.good, losses.poor, 2).pvalue
    assert good.relative_rmse == pytest.approx(np.sqrt(losses.good.mean() / losses.poor.mean()))
    assert result.tables["mz"].pvalue[1] == rt.mincer_zarnowitz(FRAME.actual, FRAME.good, 2).pvalue
    assert result.tables["conditional"].clark_west_pvalue[0] < 0.01
    assert "Better than poor at 5%" in repr(result) and "<table>" in result._repr_html_()


SPELLINGS = {
    "semicolons and decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "thousands": FRAME.to_csv(index=False, float_format="{:,.2f}".format),
    "european thousands": FRAME.to_csv(
        index=False, sep=";", float_format=lambda x: f"{x:_.2f}".replace(".", ",").replace("_", ".")
    ),
    "tabs": FRAME.to_csv(index=False, sep="\t"),
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "letter case": CLEAN.replace("date,actual", " DATE , Actual"),
    "blank rows": "\n" + CLEAN.replace("\n2016-01", "\n\n,,,\n2016-01") + "\n\n",
    "a title": "Sales forecasts, second round\nExported 2024,,,\n\n" + CLEAN,
    "unsorted": FRAME.sample(frac=1, random_state=0).to_csv(index=False),
    "an index": FRAME.to_csv(),
    "a named counter": FRAME.assign(line=range(7, 67)).to_csv(index=False),
    "semicolons and decimal points": FRAME.to_csv(index=False, sep=";"),
    "an unnamed date": CLEAN.replace("date", "when"),
    "year and month": FRAME.assign(year=FRAME.date.dt.year, month=FRAME.date.dt.month)
    .drop(columns="date")
    .to_csv(index=False),
    "long": FRAME.melt(["date", "actual"], var_name="model", value_name="forecast").to_csv(
        index=False
    ),
} | {
    spelling: dated(spelling)
    for spelling in [
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%y",
        "%b %Y",
        "%b-%y",
        "%Y%m",
        "%YM%m",
        "%m/%Y",
        "%d %B %Y",
    ]
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_files_as_people_save_them_give_the_clean_result(tmp_path, name):
    assert_frame_equal(from_text(tmp_path, SPELLINGS[name]), scores(FRAME))


def test_a_forecast_may_be_named_model():
    assert scores(FRAME.rename(columns={"poor": "model", "good": "forecast"})).model.tolist() == [
        "model",
        "forecast",
    ]


@pytest.mark.parametrize(
    "times",
    [
        (FRAME.date - pd.Timestamp("1899-12-30")).dt.days,
        2000 + np.arange(60) / 12,
        pd.period_range("2000Q1", periods=60, freq="Q").strftime("Q%q %Y"),
        pd.date_range("2020", periods=60, freq="W").strftime("%G-W%V"),
    ],
)
def test_a_first_column_of_times_is_never_a_model(tmp_path, times):
    found = from_text(
        tmp_path, FRAME.assign(date=times).rename(columns={"date": "x"}).to_csv(index=False)
    )
    assert found.dm_pvalue.tolist()[1:] == scores(FRAME).dm_pvalue.tolist()[1:]


def test_a_caution_stands_beside_its_own_pvalue():
    trending = FRAME.assign(**FRAME.iloc[:, 1:].add(50 * FRAME.index, axis=0))
    lines = repr(rt.evaluate(trending)).splitlines()
    assert (
        lines[4].endswith("(a)")
        and lines[4].count("(a)") == 1
        and lines[6].startswith("(a) Dependent data")
    )


def test_excel_parquet_and_an_indexed_frame(tmp_path):
    FRAME.to_excel(tmp_path / "f.xlsx", index=False, startrow=2, startcol=1)
    FRAME.to_parquet(tmp_path / "f.parquet")
    for data in [
        tmp_path / "f.xlsx",
        tmp_path / "f.parquet",
        FRAME.set_index("date").to_period("M"),
    ]:
        assert_frame_equal(scores(data), scores(FRAME))


def with_row(*cells):
    return CLEAN + ",".join(cells) + "\n"


FAULTS = {
    "row 62, column 'date'.*repeats row 2": with_row("2015-01-01", "1", "2", "3"),
    "row 62, column 'poor': 'ca. 2' is not a number": with_row("2021-01-01", "1", "ca. 2", "3"),
    "row 62, column 'good': 'inf' is infinite": with_row("2021-01-01", "1", "2", "inf"),
    "row 62, column 'date': 'Total' is not a date": with_row("Total", "1", "2", "3"),
    "row 62: more cells": with_row("2021-01-01", "1", "2", "3", "5"),
    "row 3.*day or month first.*day_first": "date,actual,a\n01/01/2020,1,2\n02/01/2020,2,3\n03/02/2020,1,2\n",
    "row 2.*ambiguous.*decimal": "t;actual;a\n1;1,234;2,345\n2;1,334;2,445\n",
    "row 2.*'1.500' is ambiguous": "t;actual;a\n1;1.500;1.400\n2;950;1.020\n",
    "two columns named 'good'": CLEAN.replace("poor", "good"),
    "no column of outcomes": CLEAN.replace("actual", "sales"),
    "'shop' holds no numbers.*series": FRAME.assign(shop="north").to_csv(index=False),
    "unknown level": CLEAN.replace("poor,good", "m_lower,m_upper"),
    "no rows": "date,actual,a\n",
}


@pytest.mark.parametrize("message", FAULTS)
def test_faults_are_named_with_their_row(tmp_path, message):
    with pytest.raises(ValueError, match=message):
        from_text(tmp_path, FAULTS[message])


def test_options_settle_what_is_ambiguous(tmp_path):
    text = "date;actual;a\n01/01/2020;1,500;2,500\n02/01/2020;2,000;3,000\n03/02/2020;1,000;2,000\n"
    found = from_text(tmp_path, text, day_first=True, decimal=",")
    assert (found.rmse[0], found["last"][0]) == (1, "2020-02-03")


def test_limits_are_refused():
    with pytest.raises(ValueError, match="draws"):
        rt.evaluate(FRAME, draws=10**7)
    with pytest.raises(ValueError, match="limits are 2,000"):
        rt.evaluate(
            pd.DataFrame(np.random.default_rng(0).normal(size=(8, 2100))).rename(
                columns={5: "actual"}
            )
        )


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
    row = rt.evaluate(frame, coverage=0.95).tables["intervals"].iloc[0]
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
    result.save(tmp_path)
    (mine := tmp_path / "tables" / "mine.csv").write_text("precious")
    with pytest.raises(ValueError, match="would be lost"):
        result.save(tmp_path)
    assert mine.read_text() == "precious"


def test_the_command_line_gives_one_line_for_an_error(tmp_path):
    (tmp_path / "f.csv").write_text(FAULTS["row 3.*day or month first.*day_first"])
    done = subprocess.run(
        [sys.executable, "-m", "roadtest", "evaluate", tmp_path / "f.csv"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "--day-first" in done.stderr


def test_importing_and_help_load_nothing_heavy():
    code = (
        "import sys, roadtest.cli\n"
        "try: roadtest.cli.app(['--help'])\n"
        "finally: assert not {'jax', 'lightgbm', 'statsmodels', 'matplotlib', 'pandas'} & set(sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode
        == 0
    )
