"""A file as people save it gives the clean result, or a message that names the cause."""

import gzip
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from support import forecasts_frame

import roadtest as rt

FRAME = forecasts_frame()
CLEAN = FRAME.to_csv(index=False)
UNDATED = FRAME.drop(columns="date")


def scores(data, **options):
    """The p-value depends on the order of the rows, so it checks the dates too."""
    tests = rt.evaluate(data, draws=100, horizon=3, **options).tables["tests"]
    return tests[["n", "rmse", "dm_pvalue"]]


def from_text(folder, text, **options):
    (folder / "file.csv").write_text(text, encoding="utf-8", newline="")
    return scores(folder / "file.csv", **options)


@pytest.fixture(scope="module")
def clean():
    return scores(FRAME)


def row(*cells):
    return ",".join(map(str, cells)) + "\n"


SAVED_AS = {
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "blank rows": "\n" + CLEAN.replace("\n2016-01", "\n\n,,,\n2016-01") + "\n\n",
    "a title": "Sales forecasts, second round\nExported 2024,,,\n\n" + CLEAN,
    "a footnote": CLEAN + "\nSource: our own figures\n",
    "two files end to end": CLEAN.replace("\n2017-01", "\ndate,actual,poor,good\n2017-01"),
    "spare separators": CLEAN.replace("\n2017", ",,\n2017"),
    "an index": FRAME.to_csv(),
    "year and month": UNDATED.assign(year=FRAME.date.dt.year, month=FRAME.date.dt.strftime("%b"))
    .sample(frac=1, random_state=0)
    .to_csv(index=False),
    "date and hour": UNDATED.assign(
        date=pd.date_range("2020", periods=60, freq="h").date, hour=np.arange(60) % 24 + 1
    ).to_csv(index=False),
    "long": FRAME.melt(["date", "actual"], var_name="model").to_csv(),
    "a named total": CLEAN + row("Grand Total", 1, 2, 3),
    "a named average": CLEAN + row("Average", *UNDATED.mean()),
    "yearly totals": CLEAN.replace("\n2016-01", "\n2015 Total,1,2,3\n2016-01"),
    "an undated total": CLEAN + row("", *UNDATED.sum().round()),
    "a dated total": CLEAN + row("2020-01-01", *UNDATED.sum()),
    "a total on top": UNDATED.to_csv(index=False).replace("\n", "\n" + row(*UNDATED.sum()), 1),
    "a total and a mean": UNDATED.to_csv(index=False)
    + row(*UNDATED.sum())
    + row(*UNDATED.mean().round(1)),
    "a counted total": UNDATED.to_csv() + row(60, *UNDATED.sum()),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_layouts_of_a_file(tmp_path, clean, name):
    assert_frame_equal(from_text(tmp_path, SAVED_AS[name]), clean)


DATES = {
    "MS": "%Y-%m|%m.%Y|%m/%Y|%Y%m|%YM%m|%b-%y|%B %Y|%d.%m.%y|%m/%d/%y|%y/%m/%d|%Y:%m|%Y.%m",
    "D": "%d/%m/%Y|%m/%d/%Y|%Y%m%d|%d%m%Y|%d-%b-%y|%a, %d %B %Y|%b %d, %Y|%y-%m-%d|%Y/%m/%d",
    "W-MON": "%G-W%V|%G%V|%d %b %Y",
    "h": "%Y-%m-%dT%H:%MZ|%d %b %Y %I:%M %p|%Y-%m-%d %H:%M:%S+01:00",
}
NUMBERS = {
    ".": ["{:.2f}", "{:,.2f}", " {:.4f} ", "{:.6e}", "${:,.2f}", "{:_.2f}"],
    ",": ["{:.2f}", "{:,.2f}", "{:_.2f} €"],
}


@pytest.mark.parametrize("seed", range(54))
def test_one_table_in_many_spellings(tmp_path, clean, seed):
    rng = np.random.default_rng(seed)
    spellings = [(step, form) for step, forms in DATES.items() for form in forms.split("|")]
    step, form = spellings[seed % len(spellings)]
    start = f"{rng.choice([1966, 1997, 2015])}-11-01"
    mark = rng.choice(list(NUMBERS))
    marks = str.maketrans(".,_", "., " if mark == "." else ",. ")
    number = rng.choice(NUMBERS[mark])
    table = UNDATED.map(lambda value: number.format(value).translate(marks))
    table.insert(
        rng.integers(4), "date", pd.date_range(start, periods=60, freq=step).strftime(form)
    )
    names = {
        "date": rng.choice(["date", " DATE ", "ds", "Period", "Target Date", "targetDate"]),
        "actual": rng.choice(["actual", "Y", "Observed", "y_true", "Actual Value"]),
    }
    text = table.rename(columns=names).sample(frac=1, random_state=seed)
    found = from_text(tmp_path, text.to_csv(index=False, sep=rng.choice(list(",;\t|"))))
    assert_frame_equal(found, clean)


@pytest.mark.parametrize(
    "times",
    [
        (FRAME.date - pd.Timestamp("1899-12-30")).dt.days,
        2000 + np.arange(60) / 12,
        pd.period_range("2000Q1", periods=60, freq="Q").strftime("Q%q %Y"),
        [f"{2000 + n // 4}.{n % 4 + 1}" for n in range(60)],
        [f"{2000 + n // 12}.{n % 12 + 1:02}".rstrip("0") for n in range(60)],
        [f"{year}/{(year + 1) % 100:02}" for year in range(1960, 2020)],
    ],
)
def test_a_first_column_of_times_is_never_a_model(tmp_path, clean, times):
    frame = FRAME.assign(date=times).rename(columns={"date": "x"}).sample(frac=1, random_state=0)
    assert_frame_equal(from_text(tmp_path, frame.to_csv(index=False)), clean)


def test_other_kinds_of_file_and_frame(tmp_path, clean):
    import polars

    FRAME.to_excel(tmp_path / "f.xlsx", index=False, startrow=2, startcol=1)
    FRAME.to_parquet(tmp_path / "f.parquet")
    FRAME.to_csv(tmp_path / "f.csv.gz", index=False)
    frames = [FRAME.set_index("date").to_period("M"), polars.from_pandas(FRAME)]
    for data in [*tmp_path.iterdir(), *frames]:
        assert_frame_equal(scores(data), clean)


FAULTS = {
    "row 62, column 'date'.*repeats row 2": CLEAN + row("2015-01-01", 1, 2, 3),
    "row 62, column 'poor': 'ca. 2' is not a number": CLEAN + row("2021-01-01", 1, "ca. 2", 3),
    "row 62, column 'good': 'inf' is infinite": CLEAN + row("2021-01-01", 1, 2, "inf"),
    "row 62, column 'date': 'soon' is not a date": CLEAN + row("soon", 1, 2, 3),
    "row 62.*not a day of the calendar": CLEAN + row("2021-02-30", 1, 2, 3),
    "row 62: more cells": CLEAN + row("2021-01-01", 1, 2, 3, 5),
    "row 14: a quote is not closed": CLEAN.replace("\n2016-01", '\n"2016-01'),
    "row 3.*day or month first": "date,y,a\n01/01/2020,1,2\n02/01/2020,2,3\n03/02/2020,1,2\n",
    "day without a year": FRAME.assign(
        date=pd.date_range("2021", periods=60).strftime("%b-%d")
    ).to_csv(index=False),
    "row 2.*ambiguous.*decimal": "t;actual;a\n1;1,234;2,345\n2;1,334;2,445\n",
    "row 2.*'1.500' is ambiguous": "t\tactual\ta\n1\t1.500\t1.400\n2\t950\t1.020\n",
    "two columns named 'good'": CLEAN.replace("poor", "good"),
    "no column of outcomes": CLEAN.replace("actual", "sales"),
    "no rows": "date,actual,a\n",
}


@pytest.mark.parametrize("message", FAULTS)
def test_faults_are_named_with_their_row(tmp_path, message):
    with pytest.raises(ValueError, match=message):
        from_text(tmp_path, FAULTS[message])


@pytest.mark.parametrize("code", [-1, -999, -99.99, 9999, -9999, 1e20, -32768])
@pytest.mark.parametrize("column", ["actual", "poor"])
def test_a_code_for_a_missing_value_is_never_scored_unasked(code, column):
    frame = FRAME.assign(**{column: FRAME[column].mask(FRAME.index % 20 == 7, code)})
    with pytest.raises(ValueError, match=f"row 8, column '{column}'.*option missing"):
        scores(frame)
    assert scores(frame, missing=[code]).n[0] == 57


def test_options_settle_what_is_ambiguous(tmp_path):
    text = "date;actual;a\n01/01/2020;1,500;2,500\n02/01/2020;2,000;3,000\n03/02/2020;1,000;2,000\n"
    assert from_text(tmp_path, text, day_first=True, decimal=",").rmse[0] == 1
    real = FRAME.assign(actual=FRAME.actual.mask(FRAME.index == 7, 9999))
    assert scores(real, missing=["none"]).n[0] == 60


def command(*arguments, text):
    start = [sys.executable, "-m", "roadtest", "evaluate", *arguments]
    return subprocess.run(start, input=text, capture_output=True, text=True, check=False)


def test_the_command_reads_standard_input_and_gives_one_line_for_an_error(tmp_path):
    (tmp_path / "y.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    forecasts = FRAME.drop(columns="actual").to_csv(index=False)
    done = command("-", "--outcomes", tmp_path / "y.csv.gz", "--horizon", "0", text=forecasts)
    assert "Standard input: 60 rows" in done.stdout and "Horizon: 0" in done.stdout
    done = command("-", text=FAULTS["row 3.*day or month first"])
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "--day-first" in done.stderr


def test_the_command_is_silent_when_its_reader_stops_early():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    process = subprocess.Popen([sys.executable, "-m", "roadtest", "evaluate", "-"], **pipes)
    process.stdout.close()
    _, errors = process.communicate(CLEAN.encode())
    assert (process.returncode, errors) == (0, b"")


def test_importing_and_help_load_nothing_heavy():
    code = (
        "import sys, roadtest.cli\n"
        "try: roadtest.cli.app(['evaluate', '--help'])\n"
        "finally: assert not {'jax', 'lightgbm', 'matplotlib', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
