"""The readers of a user's own tables."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from roadtest.datasets.tables import (
    read_examples,
    read_panel,
    read_quantiles,
    read_samples,
    read_series,
)

CASES = Path(__file__).parent / "cases"


def hourly(days):
    times = pd.date_range("2024-01-01", periods=24 * days, freq="h")
    return pd.DataFrame({"time": times, "load": np.arange(len(times)) % 24 + 0.5})


def test_plain_tables(tmp_path):
    path = tmp_path / "file.csv"
    path.write_text("Date,a,b\n2020-03,3,4\n2020-01,1,2\n2020-02,,2\n2020-04,5,5\n")
    assert read_quantiles(path).rows.to_numpy().tolist() == [[1, 2], [3, 4], [5, 5]]
    assert read_series(path, "B", window=2).X.to_numpy().tolist() == [[2, 2], [2, 4]]
    examples = read_examples(path, "a", categories=["b"], ignore=["date"])
    assert examples.X.shape == (3, 3) and examples.dropped == {"rows without an outcome": 1}


@pytest.mark.parametrize("first", [1930, 1966, 1985, 2015])
@pytest.mark.parametrize("spelling", ["%b-%y", "%d/%m/%y", "%d-%b-%y", "%y/%m/%d", "%m/%y"])
def test_two_digit_years_follow_one_rule(first, spelling):
    dates = pd.date_range(str(first), periods=30 * 12, freq="MS")
    frame = pd.DataFrame({"month": dates.strftime(spelling), "sales": 1.5})
    assert read_panel(frame).levels.index.tolist() == dates.tolist()


def test_the_sixties_are_in_the_past():
    dates = read_panel(CASES / "two_digit_year.csv").levels.index
    assert (dates[0], dates[-1]) == (pd.Timestamp("1966-01"), pd.Timestamp("1970-08"))


@pytest.mark.parametrize("options", [{"categories": ["town"]}, {"ignore": ["town"]}])
def test_a_total_is_no_example(options):
    table = pd.read_csv(CASES / "total_row.csv")
    for source in [CASES / "total_row.csv", table.replace("Total", "Oslo")]:
        examples = read_examples(source, "price", **options)
        assert len(examples.y) == 30 and examples.dropped["rows of totals"] == 1


def test_dated_examples_are_in_time_order():
    table = pd.DataFrame({"x": [3, 1, 2], "sold": ["2020-03", "2020-01", "2020-01"], "y": 1.5})
    for options in [{}, {"ignore": ["sold"]}, {"time": "sold"}]:
        examples = read_examples(table, "y", **options)
        assert examples.ordered and examples.X.to_numpy().tolist() == [[1], [2], [3]]
    assert not read_examples(table, "y", ignore=["sold"], time=False).ordered


def test_ordinary_rows_are_not_taken_for_totals():
    rng = np.random.default_rng(0)
    for _ in range(50):
        table = pd.DataFrame(rng.poisson(2, (12, 3)), columns=list("abc"))
        table["grade"] = ["Average", "Total loss"] * 6
        assert len(read_examples(table, "a", categories=["grade"]).y) == 12


def test_a_long_table_becomes_a_column_for_each_series():
    wide = pd.DataFrame({"01": [1, 2, 3.0], "1": [4, 5, np.nan]})
    wide.index = pd.date_range("2020", periods=3, freq="MS", name="ds")
    long = wide.reset_index().melt("ds", var_name="unique_id", value_name="y").dropna()
    panel = read_panel(long.assign(price=9.5))
    assert_frame_equal(panel.levels, read_panel(wide).levels, check_column_type=False)
    assert panel.by_series["1"].levels.to_numpy().tolist() == [[4, 9.5], [5, 9.5]]
    renamed = long.set_axis(["when", "shop", "sales"], axis=1)
    assert_frame_equal(read_panel(renamed, series="shop", value="sales").levels, panel.levels)


@pytest.mark.parametrize("absent", [range(220, 240), range(12), range(98, 114)])
def test_a_day_that_was_seen_in_part_is_left_out(absent):
    table = hourly(10).drop(index=[*absent, 50])
    samples = read_samples(table, "load")
    assert samples.values.index.nunique() == 9 and samples.dropped["short periods"] == 1
    assert read_samples(table, "load", min_share=0).values.index.nunique() == 10


def test_quiet_days_are_kept_where_the_number_of_values_varies():
    table = hourly(28)
    table = table[(table.time.dt.day_of_week < 5) | (table.time.dt.hour % 3 == 0)]
    assert read_samples(table, "load").values.index.nunique() == 28


@pytest.mark.parametrize(("day", "slots"), [("2024-03-31", 46), ("2024-10-27", 50)])
@pytest.mark.parametrize("zone", [None, "Europe/London", "UTC"])
def test_days_over_a_clock_change(tmp_path, day, slots, zone):
    start = pd.Timestamp(day, tz="Europe/London") - pd.Timedelta(days=1)
    stamps = pd.date_range(start, periods=48 + slots + 48, freq="30min")
    stamps = stamps.tz_convert(zone) if zone else stamps.tz_localize(None)
    pd.DataFrame({"time": stamps, "load": 1.0}).to_csv(tmp_path / "load.csv", index=False)
    found = read_samples(tmp_path / "load.csv", "load", timezone="Europe/London")
    assert found.values.groupby(level=0).size().tolist() == [48, slots, 48]


@pytest.mark.parametrize("step", ["MS", "D", "B", "h"])
def test_no_window_spans_a_hole(step):
    table = pd.DataFrame({"date": pd.date_range("2020", periods=90, freq=step), "v": range(90)})
    for holed in [table.drop(index=range(40, 50)), table.assign(v=table.v.drop(range(40, 50)))]:
        examples = read_series(holed, "v", window=3)
        assert (examples.y - examples.X["lag 3"] == 3).all() and examples.ordered
        assert len(examples.y) == 74 and examples.dropped["windows over a hole"] == 3
        assert len(read_series(holed, "v", window=3, close_gaps=True).y) == 77


QUARTERS = pd.date_range("2001", periods=40, freq="QS")


@pytest.mark.parametrize(
    "times",
    [
        {"date": 10 * QUARTERS.year + QUARTERS.quarter},
        {"date": [f"FY{day:%y} Q{day.quarter}" for day in QUARTERS]},
        {"date": QUARTERS.strftime("%y-%b")},
        {"date": (QUARTERS - pd.Timestamp("1970")) // pd.Timedelta("1s")},
        {"date": (QUARTERS - pd.Timestamp("1970")) // pd.Timedelta("1ms")},
        {"Year": QUARTERS.year, "Quarter": QUARTERS.quarter},
        {"month": QUARTERS.strftime("%b"), "year": QUARTERS.year},
    ],
)
def test_a_panel_finds_its_quarters(times):
    levels = read_panel(pd.DataFrame(times).assign(sales=1.5)).levels
    assert levels.index.tolist() == QUARTERS.tolist() and list(levels) == ["sales"]


def test_a_panel_says_what_it_lacks():
    with pytest.raises(ValueError, match="seems to have no dates"):
        read_panel(pd.DataFrame({"sales": [3, 5, 4], "price": 1.5}))
    with pytest.raises(ValueError, match=r"'store' holds no numbers.*option series"):
        read_panel(pd.DataFrame({"date": QUARTERS, "store": "north", "sales": 1.5}))


def test_examples_with_a_row_for_each_period_are_in_time_order():
    table = pd.DataFrame({"year": QUARTERS.year, "quarter": QUARTERS.quarter, "y": range(40)})
    examples = read_examples(table.sample(frac=1, random_state=0), "y")
    assert examples.ordered and examples.y.is_monotonic_increasing
    assert list(examples.X) == ["year", "quarter"]
    assert not read_examples(table.drop(columns="quarter"), "y").ordered


def test_a_total_may_say_so_in_a_column_of_numbers():
    table = pd.DataFrame({"id": [1, 2, 3, "Total"], "y": [2.5, 3.5, 1.5, 7.5]})
    assert read_examples(table, "y").y.tolist() == [2.5, 3.5, 1.5]


def test_a_last_day_that_stops_early_goes_but_short_saturdays_stay():
    assert read_samples(hourly(10)[:-5], "load").values.index.nunique() == 9
    table = hourly(35)
    table = table[(table.time.dt.day_of_week != 5) | (table.time.dt.hour < 12)]
    assert read_samples(table, "load").values.index.nunique() == 35
