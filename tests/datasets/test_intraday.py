import numpy as np
import pandas as pd
import pytest
import yaml
from numpy.testing import assert_allclose
from pandas.testing import assert_series_equal
from scipy.io import savemat
from scipy.special import ndtri
from support import MIRROR, ROOT, needs_mirror

import roadtest as rt
from roadtest.studies.sources import Source

MINUTE = pd.Timedelta(minutes=1)


def trading_day(day, *sessions):
    return pd.DatetimeIndex(
        np.concatenate([pd.date_range(f"{day} {a}", f"{day} {b}", freq="min") for a, b in sessions])
    )


@pytest.fixture
def prices():
    """They rise 0.01% a minute, and far more over breaks. Hours change, and a day is cut short."""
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


def quotes(start, end, freq="min"):
    """A random walk, round the clock, stamped at each bar's end."""
    times = pd.date_range(start, end, freq=freq)
    steps = 1e-3 * np.random.default_rng(0).normal(size=len(times))
    return pd.DataFrame({"time": times, "close": (100 * np.exp(steps.cumsum())).round(6)})


def literal_returns(bars, sessions):
    """The 5-minute returns between each pair of times in `sessions`."""
    close = bars.set_index("time")["close"]
    returns = []
    for opens, closes in sessions:
        ticks = pd.date_range(opens, closes, freq="5min")
        returns += list(100 * np.diff(np.log(close[ticks])))
    return returns


def sizes(samples):
    return samples.values.groupby(level=0).size().tolist()


@pytest.mark.parametrize(
    "options",
    [
        {"calendar": "XNYS"},
        {"calendar": "XNYS", "sessions": ["09:30-16:00"]},
        {"early_closes": ["2016-11-25 13:00"], "sessions": ["09:30-16:00"]},
    ],
)
def test_prices_after_an_early_close_do_not_count(options):
    bars = quotes("2016-11-22", "2016-11-26", freq="30min")
    bars = bars[bars["time"].dt.day != 24]
    assert sizes(rt.read_bars(bars, minutes=30, **options)) == [13, 13, 7]


def test_a_calendar_knows_holidays_weekends_and_lunch():
    bars = quotes("2019-12-20", "2019-12-27")
    hours = ["20 09:30-12:00", "20 13:00-16:00", "23 09:30-12:00", "23 13:00-16:00"]
    sessions = [(f"2019-12-{h[:8]}", f"2019-12-{h[:3]}{h[-5:]}") for h in hours]
    found = rt.read_bars(bars, calendar="XHKG")
    assert_allclose(found.values, literal_returns(bars, sessions), atol=1e-10)
    assert found.dropped["short days"] == 1  # Christmas Eve has 30 returns of 66.


def test_sessions_narrow_a_calendar():
    bars = quotes("2016-11-23", "2016-11-26")
    assert sizes(rt.read_bars(bars, calendar="XNYS", sessions=["10:00-15:00"])) == [60, 36]


@pytest.mark.parametrize("length", [1, 5])
def test_bars_stamped_at_their_start_give_the_same_returns(length):
    bars = quotes("2019-03-04", "2019-03-05", freq=f"{length}min")
    early = bars.assign(time=bars["time"] - length * MINUTE)
    expected = literal_returns(bars, [("2019-03-04 09:30", "2019-03-04 16:00")])
    for options in [{}, {"bar_minutes": length}]:
        found = rt.read_bars(early, stamped_at="start", calendar="XNYS", **options)
        assert_allclose(found.values, expected, atol=1e-10)


def test_each_file_may_have_its_own_clock():
    """America's clocks changed on 10 March, and Europe's on the 31st."""
    bars = quotes("2019-03-08", "2019-04-02", freq="5min")
    bars = bars[bars["time"].dt.day_of_week < 5]
    moments = bars["time"].dt.tz_localize("America/New_York")
    in_berlin = moments.dt.tz_convert("Europe/Berlin").dt.tz_localize(None)
    files = [
        bars[:100],
        bars.assign(time=in_berlin - 360 * MINUTE)[100:-200],
        bars.assign(time=moments.dt.tz_convert("Asia/Tokyo"))[-200:],  # An offset always wins.
    ]
    clocks = ["America/New_York", "Europe/Berlin-06:00", "UTC+02:00"]
    found = rt.read_bars(files, stamped_in=clocks, calendar="XNYS")
    assert_series_equal(found.values, rt.read_bars(bars, calendar="XNYS").values)
    assert sizes(found) == [78] * 17


@pytest.mark.parametrize("stamped_in", [None, "America/New_York"])
def test_the_hour_that_a_clock_repeats_is_counted(stamped_in):
    bars = quotes("2019-11-03", "2019-11-05", freq="5min")
    moments = bars["time"].dt.tz_localize("UTC").dt.tz_convert("America/New_York")
    local = bars.assign(time=moments.dt.tz_localize(None))
    found = rt.read_bars(local, calendar="XNYS", stamped_in=stamped_in)
    assert sizes(found) == [78]
    assert found.dropped["prices in an hour that the clock skipped or repeated"] == 24


@pytest.mark.parametrize(
    ("header", "row", "options"),
    [
        ("", "%Y%m%d %H%M%S;1;{};0", {"columns": ["time", "open", "close"]}),
        ("", "X,%Y%m%d,%H:%M,{},0", {"columns": ["symbol", "date", "time", "close"]}),
        ("", "%Y.%m.%d,%H:%M,{}", {"columns": ["date", "time", "close"]}),
        ("Date,Time,Close\n", "%m/%d/%Y,%I:%M %p,{}", {}),
        ("Date,Time,Close\n", "%Y-%m-%d 00:00:00,%H:%M:%S,{}", {}),
        ("Date,Time,Close\n", "%Y%m%d,%-H%M,{}", {}),
        ("Date,Time,Close\n", "%Y%m%d,%-H%M%S,{}", {}),
        ("Tag,Zeit,Kurs\n", "%d.%m.%Y,%H:%M,{}", {"date": "Tag", "time": "Zeit", "price": "Kurs"}),
    ],
)
def test_vendors_layouts_agree(tmp_path, header, row, options):
    bars = quotes("2019-03-14 08:00", "2019-03-14 14:00")
    lines = [time.strftime(row).format(close) for time, close in bars.itertuples(index=False)]
    (tmp_path / "bars.txt").write_text(header + "\n".join(lines))
    expected = literal_returns(bars, [("2019-03-14 08:00", "2019-03-14 14:00")])
    assert_allclose(rt.read_bars(tmp_path / "bars.txt", **options).values, expected, atol=1e-10)


def test_a_frame_may_hold_dates_and_times_apart():
    bars = quotes("2019-03-14 08:00", "2019-03-14 14:00")
    for dates in [bars["time"].dt.date, bars["time"].dt.normalize()]:
        apart = bars.assign(date=dates, time=bars["time"].dt.time)
        assert_series_equal(rt.read_bars(apart).values, rt.read_bars(bars).values)


def test_files_may_overlap_in_any_order_but_must_agree(tmp_path):
    bars = quotes("2019-03-04 09:00", "2019-03-04 12:00")
    first, second = tmp_path / "first.csv", tmp_path / "second.parquet"
    bars[:100].to_csv(first, index=False)
    bars[90:].set_index("time").to_parquet(second)
    entry = Source(reader="bars", file=[str(first), str(second)])
    for found in [rt.read_bars([second, first]), entry.read({})]:
        assert_series_equal(found.values, rt.read_bars(bars).values)
        assert found.dropped["repeated times"] == 10
    bars[99:].assign(close=1.0).to_parquet(second)
    with pytest.raises(ValueError, match=r"second.parquet, row 1:.*row 101 of .*first.csv"):
        rt.read_bars(first, second)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"minutes": 5}, "Set the option minutes to 15"),
        ({"calendar": "XNYZ"}, "Did you mean"),
        ({"timezone": "New York"}, "not a time zone"),
        ({"stamped_in": "UTC"}, "needs the exchange's timezone"),
        ({"stamped_in": "Berlin", "timezone": "UTC"}, "not a time zone"),
        ({"stamped_in": ["UTC", "UTC"], "timezone": "UTC"}, "2 zones for 1 files"),
        ({"sessions": ["16:00-09:30"]}, "must be written like"),
        ({"sessions": ["20:00-21:00"]}, "No price falls within"),
        ({"early_closes": ["2019-03-04"]}, "must be written like"),
        ({"bar_minutes": 15}, "only for stamped_at"),
        ({"columns": ["a", "b", "c"]}, "has 2 columns"),
        ({"date": "time"}, "times of day"),
    ],
)
def test_a_bad_option_is_named(options, message):
    bars = quotes("2019-03-04 09:00", "2019-03-04 16:00", freq="15min")
    with pytest.raises(ValueError, match=message):
        rt.read_bars(bars, **{"minutes": 15} | options)


def test_what_cannot_be_known_is_asked(tmp_path):
    bars = quotes("2019-03-04 09:00", "2019-03-04 16:00")
    bars.to_csv(tmp_path / "bare.csv", header=False, index=False)
    with pytest.raises(ValueError, match=r"no header.*option columns"):
        rt.read_bars(tmp_path / "bare.csv")
    with pytest.raises(ValueError, match="option bar_minutes"):
        rt.read_bars(bars.sample(frac=0.3, random_state=0), stamped_at="start")


@needs_mirror
def test_the_real_nasdaq_quotes_open_with_the_exchange_when_the_clocks_differ():
    paper = yaml.safe_load((ROOT / "papers" / "wes" / "paper.yaml").read_text())
    entry = Source(**paper["studies"]["wes_indices"]["data"]["nasdaq100_quotes"])
    found = entry.read({file: MIRROR / file for file in entry.files})
    days = found.values.groupby(level=0).size()
    assert len(days) == 503  # The sessions of 2018 and 2019.
    assert days["2019-11-29"] == 42
    assert (days["2019-03-11":"2019-03-29"] == 78).all()
    # The first quarter of an hour is the day's wildest.
    sizes_by_tick = found.values["2019-03-11":"2019-03-29"].abs().to_numpy().reshape(-1, 78)
    assert sizes_by_tick.mean(axis=0).argmax() < 3
