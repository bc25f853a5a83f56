import numpy as np
import pandas as pd
import pytest
from london_archive import write_archive
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal, assert_series_equal
from scipy.io import savemat
from scipy.special import ndtri
from support import MIRROR, needs_mirror

import roadtest as rt
from roadtest.datasets.tables import read_examples, read_quantiles, read_samples, read_series
from roadtest.studies.surveys import survey_forecast

FRED = (
    "sasdate,GDP,RATE\nfactors,0,1\ntransform,5,2\n9/1/1959,10,\n12/1/1959,11,5.5\n3/1/1960,12,.\n"
)


def saved(folder, text, name="file.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize(
    "text",
    [
        FRED,
        FRED + "\n",
        FRED + ",,\n,,\n",
        FRED.rstrip(),
        FRED.replace("factors,0,1\ntransform", "Transform:"),
        FRED.replace("9/1/1959", "sasdate,gdp,RATE\n9/1/1959"),
        FRED.replace(",", ";").replace("5.5", "5,5"),
        "sasdate,RATE,GDP\ntransform,2,5\n01/09/1959,,10\n01/12/1959,5.5,11\n01/03/1960,,12\n",
    ],
)
def test_fred_layouts_read_alike_with_codes_by_name(tmp_path, text):
    panel = rt.read_fred(saved(tmp_path, text))
    assert panel.codes.to_dict() == {"GDP": 5, "RATE": 2}
    assert list(panel.levels.index) == list(
        pd.to_datetime(["1959-09-01", "1959-12-01", "1960-03-01"])
    )
    assert_allclose(panel.levels[["GDP", "RATE"]], [[10, np.nan], [11, 5.5], [12, np.nan]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FRED.replace("5,2", "5,9"), "row 3, column 'RATE'"),
        ("<html>\n<p>Moved</p>", "no 'transform' row"),
    ],
)
def test_a_broken_fred_file_is_named(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        rt.read_fred(saved(tmp_path, text))


@needs_mirror
def test_every_real_fred_file_matches_a_plain_reading():
    paths = sorted(MIRROR.glob("fred-*/2*.csv"))
    assert paths
    for path in paths:
        raw = pd.read_csv(path, index_col=0, dtype=str)
        rows = raw[raw.index.str.contains("/", na=False)].astype(float)
        panel = rt.read_fred(path)
        assert_frame_equal(
            panel.levels,
            rows.set_axis(pd.to_datetime(rows.index, format="%m/%d/%Y")),
            check_names=False,
        )


@needs_mirror
def test_every_real_survey_reads_and_levels_agree_with_growth():
    books = {path.parent.name: rt.read_spf(path).answers for path in MIRROR.glob("spf/*/*.xlsx")}
    origins = pd.date_range("1990", "2020", freq="QS")
    median, mean, growth = (
        survey_forecast(books[name], "RGDP", 5, origins, 2, False)
        for name in ["2022Q1", "2023Q3", "2026Q1"]
    )
    assert_allclose(median, growth, atol=2e-5)
    assert np.corrcoef(median, mean)[0, 1] > 0.9


def test_the_two_survey_alignments(tmp_path):
    sheet = pd.DataFrame(
        {"YEAR": 2000, "QUARTER": [1, 2]} | {f"UNEMP{k}": [k**2, 10 * k**2] for k in range(1, 7)}
    )
    sheet.assign(UNEMP6=["#N/A", 360]).to_excel(
        tmp_path / "spf.xlsx", sheet_name="UNEMP", index=False
    )
    answers, origin = rt.read_spf(tmp_path / "spf.xlsx").answers, pd.DatetimeIndex(["2000-01-01"])
    found = [
        survey_forecast(answers, "unemp", 2, origin, h, later)[0]
        for later in (False, True)
        for h in (1, 2, 4)
    ]
    assert_allclose(found, [5, 7, np.nan, 30, 50, 90])


def trading_day(day, *sessions):
    return pd.DatetimeIndex(
        np.concatenate([pd.date_range(f"{day} {a}", f"{day} {b}", freq="min") for a, b in sessions])
    )


@pytest.fixture
def prices():
    """They rise 0.01% a minute, and by far more over lunch and the night. Hours change, and one day is cut short."""
    stamps = trading_day("2020-03-02", ("09:00", "11:00"), ("12:30", "15:00")).append(
        [
            trading_day("2020-03-03", ("09:00", "11:30"), ("12:30", "15:00")),
            trading_day("2020-03-04", ("09:00", "09:40")),
        ]
    )
    return pd.Series(np.exp(1e-4 * ((stamps - stamps[0]) / pd.Timedelta(minutes=1))), stamps)


def check_returns(samples):
    assert samples.values.groupby(level=0).size().tolist() == [54, 60]
    assert_allclose(samples.values, 0.05)
    assert samples.dropped["short days"] == 1


def test_no_return_spans_a_break_in_the_index_layout(tmp_path, prices):
    prices = prices[prices.index.minute % 5 != 2]
    fields = np.array([stamp.timetuple()[:6] for stamp in prices.index], dtype=np.uint16)
    savemat(tmp_path / "index.mat", {"p": prices.to_numpy()[:, None], "T": fields})
    check_returns(rt.read_minute_index(tmp_path / "index.mat"))


def test_bars_in_another_zone_or_with_lunch_filled_in(tmp_path, prices):
    in_utc = (
        prices.tz_localize("Asia/Tokyo").tz_convert("UTC").rename_axis("time").to_frame("close")
    )
    in_utc.to_parquet(tmp_path / "bars.parquet")
    in_utc.to_csv(tmp_path / "offset.csv")
    in_utc.tz_localize(None).to_csv(tmp_path / "naive.csv")
    for name, options in {
        "bars.parquet": {},
        "offset.csv": {},
        "naive.csv": {"stamped_in": "UTC"},
    }.items():
        check_returns(rt.read_bars(tmp_path / name, timezone="Asia/Tokyo", **options))
    prices.asfreq("min").ffill().between_time("09:00", "15:00").rename("close").to_csv(
        tmp_path / "filled.csv"
    )
    check_returns(rt.read_bars(tmp_path / "filled.csv"))
    mornings = rt.read_bars(tmp_path / "filled.csv", sessions=["09:00-10:00"])
    assert (
        len(mornings.values) == 12 + 12 + 8 and mornings.dropped["prices outside the sessions"] > 0
    )


def test_fitted_laws_become_quantiles(tmp_path):
    savemat(
        tmp_path / "fit.mat",
        {
            "D": np.array([[2020, 1, 2], [2020, 1, 3]]),
            "Xi": [[1, 0, 0, 0], [0, np.log(2), 0.5, 0.1]],
        },
    )
    z = ndtri([0.125, 0.375, 0.625, 0.875])
    assert_allclose(
        rt.read_fitted_index(tmp_path / "fit.mat", 4).rows,
        [1 + z, 4 * np.expm1(z / 2) * np.exp(0.05 * z**2)],
    )


def test_the_london_archive_is_streamed_counted_and_sharded(tmp_path):
    write_archive(path := tmp_path / "archive.zip", households=5, days=6, member_rows=400)
    everyone = rt.read_london(path)
    assert [len(samples.values) for samples in everyone.values()] == [5 * 48] * 5
    counts = {"missing readings": 3, "repeated readings": 3, "incomplete days": 1}
    assert {cause: n for cause, n in everyone["MAC000001"].dropped.items() if n} == counts
    assert_series_equal(
        rt.read_london(path, ["MAC000003"])["MAC000003"].values, everyone["MAC000003"].values
    )
    assert sorted(
        name for part in range(3) for name in rt.read_london(path, shard=(part, 3))
    ) == list(everyone)
    with pytest.raises(ValueError, match="no household 'MAC9'"):
        rt.read_london(path, ["MAC9"])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "MAC1,Std,{}.0000000, {} ,ACORN-B,Affluent"),
        ("LCLid,tstp,energy(kWh/hh)\n", "MAC1,{},{}"),
        ("KWH/hh (per half hour) ,LCLid,DateTime\n", "{1},MAC1,{0}"),
    ],
)
def test_london_layouts_agree_and_null_is_never_zero(tmp_path, header, row):
    stamps, values = pd.date_range("2013-01-14", periods=96, freq="30min"), [*range(95), "Null"]
    found = rt.read_london(saved(tmp_path, header + "\n".join(map(row.format, stamps, values))))[
        "MAC1"
    ]
    assert found.values.tolist() == list(range(48))
    assert found.dropped["missing readings"] == 1


@pytest.mark.parametrize(("day", "slots"), [("2024-03-31", 46), ("2024-10-27", 50)])
@pytest.mark.parametrize("spelling", ["local", "offset", "utc"])
def test_days_over_a_clock_change(tmp_path, day, slots, spelling):
    start = pd.Timestamp(day, tz="Europe/London") - pd.Timedelta(days=1)
    stamps = pd.date_range(start, periods=48 + slots + 48, freq="30min")
    stamps = {"local": stamps.tz_localize(None), "offset": stamps, "utc": stamps.tz_convert("UTC")}[
        spelling
    ]
    pd.DataFrame({"time": stamps, "load": 1.0}).to_csv(tmp_path / "load.csv", index=False)
    found = read_samples(tmp_path / "load.csv", "load", timezone="Europe/London")
    assert found.values.groupby(level=0).size().tolist() == [48, slots, 48]


def test_plain_tables(tmp_path):
    path = saved(tmp_path, "Date,a,b\n2020-03,3,4\n2020-01,1,2\n2020-02,,2\n2020-04,5,5\n")
    assert read_quantiles(path).rows.to_numpy().tolist() == [[1, 2], [3, 4], [5, 5]]
    assert read_series(path, "B", window=2).X.to_numpy().tolist() == [[2, 2], [2, 4]]
    examples = read_examples(path, "a", categories=["b"], ignore=["date"])
    assert examples.X.shape == (3, 3) and examples.dropped == {"rows without an outcome": 1}
