"""Gaps, holes, ragged edges and the order of rows, through run_study and backtest."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import roadtest as rt

CASES = Path(__file__).parent / "cases"
AR = {"ar": {"model": "OLS", "features": "own_lags"}}
HOURS = pd.date_range("2024-01-01", periods=24 * 90, freq="h")
CALENDARS = {
    "monthly": pd.date_range("1990", periods=400, freq="MS"),
    "weekly": pd.date_range("2015-01-02", periods=400, freq="7D"),
    "daily": pd.date_range("2020", periods=400),
    "trading days": pd.bdate_range("2020", periods=400),
    "hourly": HOURS[:400],
    "office hours": HOURS[(HOURS.day_of_week < 5) & (HOURS.hour >= 9) & (HOURS.hour < 17)][:400],
}


def on_file(name, target, models=AR, **protocol):
    protocol |= {"design": "backtest", "targets": {"y": target}}
    study = {
        "kind": "point",
        "data": {"table": {"reader": "panel", "file": str(CASES / name)}},
        "protocol": {"refit_every": 12, "forecast_next": True} | protocol,
        "models": models,
    }
    return rt.run_study(study)


def rmse(run):
    return np.sqrt(((run.forecasts["actual"] - run.forecasts["forecast"]) ** 2).mean())


def dropped(run):
    return run.prepared["dropped"].set_index("cause")["count"]


def trending(dates):
    """Two series that climb by about 1 a period, far from their training means."""
    rng = np.random.default_rng(0)
    driver = 100 + (1 + 0.1 * rng.normal(size=len(dates))).cumsum()
    sales = driver + 0.1 * rng.normal(size=len(dates))
    return pd.DataFrame({"sales": sales, "driver": driver}, dates)


@pytest.mark.parametrize("transform", ["level", "log", "difference", "log_difference"])
def test_a_missing_month_hardly_moves_the_next_forecast(transform):
    [row] = on_file(
        "monthly_gap.csv", {"series": "sales", "transform": transform}
    ).next.itertuples()
    assert (row.target, row.last_value) == (pd.Timestamp("2025-01"), 206.87)
    assert row.level == pytest.approx(207.6, abs=0.3)


@pytest.mark.parametrize("calendar", CALENDARS)
@pytest.mark.parametrize("transform", ["level", "difference"])
def test_no_step_spans_a_hole(calendar, transform):
    dates = CALENDARS[calendar]
    frame = trending(dates).drop(dates[300:348])
    models = AR | {"all": rt.OLS(), "drift": rt.Drift()}
    run = rt.backtest(frame, "sales", models, transform=transform, refit_every=40)
    rows = run.forecasts[run.forecasts["target"] <= dates[-1]]
    assert_array_equal(dates.get_indexer(rows["target"]), dates.get_indexer(rows["origin"]) + 1)
    assert rows["origin"].isin(frame.index).all()
    assert (rows["actual"] - rows["forecast"]).abs().max() < 1
    assert dropped(run)["dates missing from the calendar"] == 48


@pytest.mark.parametrize("column", ["sales", "driver"])
@pytest.mark.parametrize("gap", [[-2], [-4, -3, -2], [-3, -2, -1], [150, 290, 291, -2]])
def test_gaps_in_a_target_or_a_predictor_stay_near_the_series(column, gap):
    frame = trending(CALENDARS["monthly"])
    frame.iloc[gap, frame.columns.get_loc(column)] = np.nan
    run = rt.backtest(frame, "sales", {"ols": rt.OLS(), "ridge": rt.Ridge()}, refit_every=60)
    assert (run.next["origin"] == frame["sales"].last_valid_index()).all()
    assert_allclose(run.next["forecast"], run.next["last_value"] + 1, atol=2.5)
    assert rmse(run) < 0.6
    n_gaps = frame["sales"][: frame["sales"].last_valid_index()].isna().sum()
    assert dropped(run).get("dates without the target's value", 0) == n_gaps


def test_the_training_mean_fills_gaps_only_when_asked():
    run = on_file("monthly_gap.csv", {"series": "sales"}, missing="mean")
    *_, newest = run.study.protocol.folds(run.prepared, "own_lags", (0, 1))
    assert_array_equal(np.abs(newest.X_test[0]) < 0.1, [False, True, False, False])


def test_a_missing_year_is_no_return():
    run = on_file("missing_year.csv", {"series": "p", "transform": "log_difference"})
    assert run.forecasts["actual"].abs().max() < 0.02
    assert dropped(run)["dates missing from the calendar"] == 260


def test_a_rolling_window_reaches_back_across_a_hole():
    dates = CALENDARS["daily"]
    run = rt.backtest(trending(dates).drop(dates[290:350]), "sales", AR, window=30)
    assert rmse(run) < 0.5


def test_a_row_after_the_last_outcome_changes_no_forecast():
    target = {"series": "sales", "transform": "log_difference"}
    plain, longer = (
        on_file(name, target, {"ridge": {"model": "Ridge"}}, codes={"sales": 5, "price": 2})
        for name in ["monthly.csv", "monthly_future_row.csv"]
    )
    assert_allclose(longer.forecasts["forecast"], plain.forecasts["forecast"], rtol=1e-9)
    assert rmse(longer) == pytest.approx(0.002557, abs=1e-6)


def test_a_series_that_ends_three_periods_early_is_never_seen_sooner():
    # The driver tells next month's sales, but comes out too late to be of use.
    driver = np.random.default_rng(0).normal(size=401)
    frame = pd.DataFrame({"sales": driver[:-1], "driver": driver[1:]}, CALENDARS["monthly"])
    frame["driver"] = frame["driver"].shift(-2)
    frame.iloc[-3:, 1] = np.nan
    run = rt.backtest(frame, "sales", {"ols": rt.OLS()}, refit_every=200)
    assert rmse(run) > 0.8
    assert dropped(run).index[0].endswith(": driver (by 3 periods)")


def test_series_that_are_treated_as_late_are_named():
    frame = trending(CALENDARS["monthly"]).assign(prompt=1.0)
    frame.iloc[-1, 1] = np.nan
    run = rt.backtest(frame, "sales", {"ols": rt.OLS()}, refit_every=200)
    [cause] = dropped(run).index
    assert "late" in cause and cause.endswith(": driver")
    assert cause in repr(run)


def test_a_log_code_on_a_negative_predictor_is_refused():
    with pytest.raises(ValueError, match=r"orders is not positive on 2010-02.*\{orders: 2\}"):
        on_file("monthly.csv", {"series": "sales"}, codes={"orders": 5})


@pytest.mark.parametrize("features", ["own_lags", "all"])
def test_given_takes_only_a_survey(features):
    models = {"last": {"model": "Given", "features": features}}
    with pytest.raises(ValueError, match="use the model Naive"):
        on_file("monthly.csv", {"series": "sales"}, models, lags=1)


def splits(source, frame=None, models=None, kind="point", **protocol):
    study = {
        "kind": kind,
        "data": {"rows": source},
        "protocol": {"design": "splits", "seeds": 1} | protocol,
        "models": models or {"forest": {"model": "Forest", "params": {"n_trees": 20}}},
    }
    return rt.run_study(study, {} if frame is None else {"rows": frame})


WALK = {"reader": "series", "file": str(CASES / "walk.csv"), "value": "v", "window": 10}


def test_dated_windows_are_never_shuffled():
    run = splits(WALK)
    assert rmse(run) == pytest.approx(11.6, abs=0.5)
    assert run.study.protocol.in_time_order()
    with pytest.raises(ValueError, match="would train on the future"):
        splits(WALK, ordered=False)


def test_dated_examples_are_cut_between_dates():
    dates = CALENDARS["daily"][:33].repeat(3)
    frame = pd.DataFrame({"date": dates, "x": np.arange(99.0), "y": np.arange(99.0) // 3})
    run = splits({"reader": "examples", "target": "y"}, frame.sample(frac=1, random_state=0))
    assert_array_equal(run.forecasts["actual"], np.repeat(range(26, 33), 3))


@pytest.mark.parametrize("ordered", [None, True])
def test_train_calibration_and_test_rows_are_disjoint(ordered):
    frame = pd.DataFrame({"x": np.arange(101.0), "y": np.arange(101.0)})
    source = {"reader": "examples", "target": "y"}
    run = splits(source, frame, {"ols": "OLS"}, seeds=3, calibration_fraction=0.2, ordered=ordered)
    folds = list(run.study.protocol.folds(run.prepared, "all", (0, 1)))
    assert len(folds) == 3
    for fold in folds:
        parts = [fold.X_train, fold.calibration[0], fold.X_test]
        assert [len(part) for part in parts] == [60, 20, 21]
        assert_array_equal(np.sort(np.vstack(parts)[:, 0]), np.arange(101))


def test_first_seed_continues_the_seeds():
    source = {"reader": "sinc", "noise": "normal", "n": 50, "x_range": [0, 1]}
    three = splits(source, models={"ols": "OLS"}, seeds=3).forecasts
    last_two = splits(source, models={"ols": "OLS"}, seeds=2, first_seed=1).forecasts
    pd.testing.assert_frame_equal(three.query("seed > 0").reset_index(drop=True), last_two)


def test_first_seed_draws_other_paths():
    def outcomes(first_seed):
        protocol = {"design": "paths", "lengths": [20], "runs": 2, "first_seed": first_seed}
        study = {"kind": "distribution", "protocol": protocol, "models": {"wes": "WES"}}
        return {row[0] for row in rt.run_study(study).forecasts["actual"]}

    assert not outcomes(0) & outcomes(1)


@pytest.mark.parametrize(("holes", "skipped"), [("skip", 1), ("join", 0)])
def test_no_distribution_is_forecast_across_a_hole(holes, skipped):
    hours = HOURS[(HOURS < "2024-03-10") | (HOURS >= "2024-03-20")]
    frame = pd.DataFrame({"time": hours, "load": np.random.default_rng(0).normal(size=len(hours))})
    study = {
        "kind": "distribution",
        "data": {"load": {"reader": "samples", "value": "load"}},
        "protocol": {"design": "expanding", "quantiles": 4, "holes": holes, "forecast_next": True},
        "models": {"wes": "WES", "walk": "RandomWalk"},
    }
    run = rt.run_study(study, {"load": frame})
    rows = run.forecasts.query("model == 'wes'")
    assert len(rows) == 25 - skipped
    assert (rows["target"] - rows["origin"] > pd.Timedelta(days=1)).sum() == 1 - skipped
    assert dropped(run).get("forecasts across a hole", 0) == skipped
    assert set(run.tables["accuracy"]["n"]) == {24 - skipped}
