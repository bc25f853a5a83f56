"""Horizons come from the calendar."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import roadtest as rt

CASES = Path(__file__).parent / "cases"
WORKDAY = pd.offsets.CustomBusinessDay(holidays=["2020-02-17", "2020-04-10"])
OPENING_HOUR = pd.offsets.BusinessHour()


def rows_by_horizon(data, **options):
    table = rt.evaluate(data, draws=100, by_cell=False, **options).tables["by_horizon"]
    return table.groupby("horizon").n.first().to_dict()


def forecasts(origins, step, horizons, early="0D"):
    rows = [(o - pd.Timedelta(early), o + h * step if h else o) for o in origins for h in horizons]
    frame = pd.DataFrame(rows, columns=["cutoff", "ds"])
    y = np.sin(frame.ds.rank(method="dense"))
    return frame.assign(y=y, mine=y + np.random.default_rng(0).normal(size=len(y)))


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("two_dates", {4: 200}),
        ("horizon_column", {8: 56}),
        ("sparse_horizons", {1: 28, 3: 28, 6: 28, 12: 28}),
        ("cutoff_off_calendar", {1: 14, 2: 14, 3: 14}),
    ],
)
def test_files_that_state_their_horizons_in_other_ways(name, right):
    assert rows_by_horizon(CASES / f"{name}.csv") == right


@pytest.mark.parametrize(
    ("origins", "step", "horizons", "early"),
    [
        ("QE", pd.offsets.QuarterEnd(), [0, 1, 4], "0D"),
        ("QS", pd.offsets.QuarterBegin(startingMonth=1), [0, 1, 2], "-45D"),
        ("QS", pd.offsets.MonthBegin(), [1], "0D"),
        ("ME", pd.offsets.MonthEnd(), [1, 2, 3], "14D"),
        ("SMS", pd.offsets.SemiMonthBegin(), [1, 2], "0D"),
        ("YS", pd.offsets.YearBegin(), [1, 5], "0D"),
        ("W-SAT", pd.Timedelta(weeks=1), [1, 2, 4], "-2D"),
        ("4W-SAT", pd.Timedelta(weeks=1), [1, 2, 13], "0D"),
        ("W-SUN", pd.Timedelta(days=1), [1, 3, 7], "0D"),
        ("W-MON", pd.Timedelta(days=1), [1, 7, 14], "0D"),
        ("D", pd.Timedelta(days=1), [1, 7, 28], "-14h"),
        ("D", pd.Timedelta(hours=1), [1, 2, 6, 24], "0D"),
        ("17B", pd.offsets.BDay(), [1, 2, 5], "0D"),
        (WORKDAY, WORKDAY, [1, 5, 10], "0D"),
        (OPENING_HOUR, OPENING_HOUR, [1, 3], "0D"),
    ],
    ids=str,
)
def test_any_calendar(origins, step, horizons, early):
    frame = forecasts(pd.date_range("2020-01-06", periods=99, freq=origins), step, horizons, early)
    assert rows_by_horizon(frame) == dict.fromkeys(horizons, 99)


def test_each_series_has_its_own_calendar():
    parts = {
        name: forecasts(pd.date_range("2020", periods=9, freq=step), step, [1, 2])
        for name, step in {
            "months": pd.offsets.MonthEnd(),
            "years": pd.offsets.YearEnd(),
            "Mondays": pd.offsets.Week(weekday=0),
            "Fridays": pd.offsets.Week(weekday=4),
        }.items()
    }
    frame = pd.concat(parts, names=["unique_id", None]).reset_index(level=0)
    assert rows_by_horizon(frame) == {1: 36, 2: 36}


def test_counted_periods_folds_and_the_end_of_the_history():
    months = pd.date_range("2020", periods=20, freq="MS")
    frame = forecasts(months, pd.offsets.MonthBegin(), [1, 2, 3])
    counted = frame.assign(cutoff=frame.index // 3, ds=frame.index // 3 + frame.index % 3 + 1)
    folds = frame.drop(columns="cutoff").assign(fold=frame.index // 3)
    for table in [counted, folds, folds.rename(columns={"mine": "pred"})]:
        assert rows_by_horizon(table) == {1: 20, 2: 20, 3: 20}

    series = pd.DataFrame({"ds": months, "y": np.arange(20.0)})
    panel = pd.concat([series.assign(unique_id="a"), series[:15].assign(unique_id="b")])
    test = panel.groupby("unique_id").tail(2).assign(mine=15.5)
    train = panel.groupby("unique_id").head(-2)
    assert rows_by_horizon(test, history=train) == {1: 2, 2: 2}


def test_horizons_that_contradict_the_file_are_refused():
    frame = forecasts(pd.date_range("2020", periods=9), pd.Timedelta(days=1), [1, 2])
    with pytest.raises(ValueError, match="option horizon"):
        rt.evaluate(frame, horizon=3)
    with pytest.raises(ValueError, match="is after the date that it forecasts"):
        rt.evaluate(frame.rename(columns={"ds": "cutoff", "cutoff": "ds"}))
    with pytest.raises(ValueError, match="differ in their horizon"):
        rt.evaluate(frame[["y"]].assign(m_h1=frame.mine, m_h2=frame.mine))


@pytest.mark.parametrize(
    ("step", "stated", "right"),
    [
        ("MS", ["3M", "1Y"], [3, 12]),
        ("MS", ["2 quarters"], [6]),
        ("QS", ["12 months"], [4]),
        ("D", [pd.Timedelta(days=3)], [3]),
        ("6h", ["24h"], [4]),
        ("QS", ["1 month", "2 months"], [1, 2]),
    ],
)
def test_horizons_with_units_are_counted_in_steps(step, stated, right):
    frame = forecasts(pd.date_range("2020", periods=30, freq=step), None, [0])
    table = pd.concat(frame.drop(columns="cutoff").assign(horizon=text) for text in stated)
    assert rows_by_horizon(table) == dict.fromkeys(right, 30)


def test_no_sign_of_a_horizon_is_passed_over():
    frame = forecasts(pd.date_range("2020", periods=30), None, [0]).drop(columns="cutoff")
    assert rows_by_horizon(frame.assign(model="a", months_out=8)) == {8: 30}
    with pytest.raises(ValueError, match="'long' is not a horizon"):
        rt.evaluate(frame.assign(horizon="long"))
    named = frame.rename(columns={"mine": "mine_h4"})
    with pytest.raises(ValueError, match="several steps ahead"):
        rt.evaluate(named)
    assert rows_by_horizon(named, horizon=4) == {4: 30}
    with pytest.raises(ValueError, match="differ in their horizon"):
        rt.evaluate(frame.assign(**{"1m_ahead": frame.mine, "3m_ahead": frame.mine}))
