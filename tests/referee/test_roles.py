"""Each column gets the right role, or the user is asked."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import forecasts_frame

import roadtest as rt

CASES = Path(__file__).parent / "cases"
FRAME = forecasts_frame()
CLEAN = {"naive": 29.484, "mine": 21.402}


def judged(data, **options):
    return rt.evaluate(data, draws=100, **options)


def rmse(result):
    return result.tables["overall"].set_index("model").rmse.round(3).to_dict()


def roles(result):
    return result.roles.set_index("column").role.to_dict()


@pytest.mark.parametrize(
    ("name", "options", "right"),
    [
        ("clean", {}, CLEAN),
        ("month_dot_year", {}, CLEAN),
        ("german", {"decimal": ","}, CLEAN),
        ("total_row", {}, CLEAN),
        ("sales_target", {}, {"Target": 29.340, "Naive": 29.484, "Mine": 21.402}),
        ("fold_and_bounds", {"coverage": 0.8}, {"pred": 1.066}),
        ("r_bounds", {}, {"Point.Forecast": 1.066}),
        ("missing_code", {"missing": [-999999]}, {"good": 1.079, "low": 2.507}),
        ("clock_change", {}, {"a": 1.028, "b": 1.052}),
        ("predicted_column", {}, {"a": 1.007, "b": 1.260}),
        ("quarter_with_colon", {}, {"survey": 1.154, "nochange": 5.492}),
    ],
)
def test_the_right_models_get_the_right_scores(name, options, right):
    assert rmse(judged(CASES / f"{name}.csv", **options)) == right


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("german", "row 2.*'1.010' is ambiguous.*option decimal"),
        ("missing_code", "row 19.*code for a missing value.*option missing"),
        ("fold_and_bounds", "unknown level.*option coverage"),
    ],
)
def test_an_ambiguous_file_is_asked_about(name, message):
    with pytest.raises(ValueError, match=message):
        judged(CASES / f"{name}.csv")


def test_months_before_years_keep_their_order():
    clean, dotted = (judged(CASES / f"{name}.csv") for name in ["clean", "month_dot_year"])
    assert dotted.tables["tests"].dm_pvalue[1] == clean.tables["tests"].dm_pvalue[1]


def test_bounds_become_intervals():
    one = judged(CASES / "fold_and_bounds.csv", coverage=0.8).tables["intervals"]
    assert one.picp.tolist() == [0.775]
    assert judged(CASES / "r_bounds.csv").tables["intervals"].picp.tolist() == [0.775, 0.95]
    chosen = judged(CASES / "r_bounds.csv", coverage=0.95).tables["intervals"]
    assert chosen.picp.tolist() == [0.95]


def test_the_output_opens_with_what_was_read():
    lines = [line.strip() for line in repr(judged(CASES / "two_dates.csv")).splitlines()]
    assert lines[1:6] == [
        "Outcomes: actual",
        "Dates: target_date, from 2000-05 to 2016-12",
        "Origins: forecast_date",
        "Forecasts: ar, zero",
        "Horizon: 4 (counted on the calendar from forecast_date)",
    ]
    assert "Left out: rows of totals (1)" in repr(judged(CASES / "total_row.csv"))


@pytest.mark.parametrize(
    ("lower", "upper"),
    [
        ("good-lo-80", "good-hi-80"),
        ("Lo 80", "Hi 80"),
        ("lwr", "upr"),
        ("conf.low", "conf.high"),
        ("good_ci_lower", "good_ci_upper"),
        ("lower_good", "upper_good"),
        ("80%_lower", "80%_upper"),
        ("Lower Confidence Bound", "Upper Confidence Bound"),
        ("goodLowerBound", "goodUpperBound"),
        ("Lower (80%)", "Upper (80%)"),
        ("ci80_lo", "ci80_hi"),
        ("good_lower_10", "good_upper_90"),
        ("lower_0.2", "upper_0.2"),
        ("L80", "U80"),
        ("LCL", "UCL"),
        ("good_min", "good_max"),
        ("low", "high"),
        ("floor", "ceiling"),
        ("goodlower", "goodupper"),
    ],
)
def test_bounds_in_any_spelling_are_one_interval(lower, upper):
    frame = FRAME.drop(columns="poor").assign(**{lower: FRAME.good - 9, upper: FRAME.good + 9})
    result = judged(frame, coverage=0.8)
    assert list(rmse(result)) == ["good"]
    assert result.tables["intervals"].model.tolist() == ["good"]
    assert result.tables["intervals"].mpiw[0] == pytest.approx(18)


def test_models_whose_names_only_look_special_stay_models():
    names = ["model", "low", "bottom_up", "VAR", "var_1", "ES", "ar_p2", "Q1", "h", "2_step"]
    names += ["slower", "ma_10", "ma_90"]
    noise = np.random.default_rng(0).normal(0, 9, (len(names), len(FRAME)))
    frame = FRAME.assign(**dict(zip(names, FRAME.good.to_numpy() + noise, strict=True)))
    frame = frame.assign(zero=0, hist_mean=700, flat=1500)
    for numbers in [frame, frame.round(dict.fromkeys(names, 0))]:
        assert set(rmse(judged(numbers))) == set(frame) - {"date", "actual"}


RNG = np.random.default_rng(1)
HARMLESS = {
    "fold": np.arange(60) // 12,
    "line": np.arange(7, 67),
    "year": FRAME.date.dt.year,
    "good_error": FRAME.actual - FRAME.good,
    "unit_price": RNG.uniform(8, 12, 60),
    "promo": RNG.integers(0, 2, 60),
    "avg_price": RNG.uniform(8, 12, 60),
    "model_version": 2,
    "Remarks": "checked",
    "month_name": FRAME.date.dt.strftime("%b %Y"),
    "empty": np.nan,
    "scenario": "base",
    "store_size": 1200,
    "forecast_accuracy": np.linspace(0.8, 0.9, 60),
}
DOUBTFUL = {
    "batch": (np.arange(60) // 12, "counts upwards"),
    "open": (RNG.integers(0, 2, 60), "only 0 and 1"),
    "x1": (RNG.uniform(8, 12, 60), "lies mostly from"),
    "revenue": (FRAME.actual * 12, "lies mostly from"),
    "orders": (RNG.normal(1200, 300, 60), "lies mostly from"),
    "price": (FRAME.poor, "named like a predictor"),
    "actual_revised": (FRAME.actual + 1, "named like a column of outcomes"),
    "good_lower": (FRAME.good - 9, "one bound of an interval"),
    "branch": (["north", "south"] * 30, "holds no numbers"),
    "split": (["train"] * 40 + ["test"] * 20, "training data"),
    "naive": (FRAME.poor / 1000, "lies mostly from"),
    "mean_wind": (RNG.uniform(8, 12, 60), "lies mostly from"),
    "is_forecast": (RNG.integers(0, 2, 60), "only 0 and 1"),
    "sales": (FRAME.actual, "equals the outcomes"),
    "revised": (FRAME.actual + 1, "named like a column of outcomes"),
    "good_diff": (FRAME.poor, "named like a predictor"),
    "stamp": (FRAME.date - pd.DateOffset(months=3), "dates in both.*option origin"),
}


def test_columns_that_are_plainly_no_forecasts_are_listed_as_unused():
    result = judged(FRAME.assign(**HARMLESS)[[*HARMLESS, *FRAME]])
    assert rmse(result) == rmse(judged(FRAME))
    assert {name for name, role in roles(result).items() if role == "unused"} == set(HARMLESS)


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_doubtful_column_is_asked_about(name):
    values, message = DOUBTFUL[name]
    frame = FRAME.assign(**{name: values})
    with pytest.raises(ValueError, match=message):
        judged(frame)
    assert set(rmse(judged(frame, ignore=[name]))) == {"poor", "good"}


@pytest.mark.parametrize("names", [("good_05", "good_95"), ("untere", "obere"), ("ymin", "ymax")])
def test_bounds_under_any_names_are_asked_about(names):
    with pytest.raises(ValueError, match="look like the bounds"):
        judged(FRAME.assign(**{names[0]: FRAME.good - 12, names[1]: FRAME.good + 12}))


def test_poor_and_oddly_named_models_are_scored_unasked():
    rng = np.random.default_rng(2)
    names = ["equal_weight", "arima_diff", "lgb_mse", "realized_garch", "t", "window", "0.3", "42"]
    models = {name: FRAME.good + rng.normal(0, 9, 60) for name in names}
    models |= {
        "doubled": 2.2 * FRAME.good,
        "halved": 0.4 * FRAME.good,
        "noisy": FRAME.good + rng.normal(0, 400, 60),
        "under": FRAME.good + rng.normal(-60, 20, 60),
        "over": FRAME.good + rng.normal(60, 20, 60),
        "fixed": 700.0,
        "train_mean": 100.0,
    }
    frame = FRAME.assign(**models)
    errors = frame.iloc[:, 2:].sub(frame.actual, axis=0)
    assert rmse(judged(frame)) == np.sqrt((errors**2).mean()).round(3).to_dict()


def test_a_few_whole_forecasts_are_no_counter():
    frame = pd.DataFrame({"actual": [1, 2, 3, 5], "a": [1, 2, 3, 4], "b": [2, 3, 5, 4]})
    assert rmse(judged(frame)) == {"a": 0.5, "b": 1.323}


def test_a_high_sale_of_999_is_no_code():
    frame = FRAME.assign(**(FRAME.iloc[:, 1:] / 3))
    frame.loc[7, "actual"] = 999
    assert judged(frame).tables["overall"].n[0] == 60


def test_a_melted_table_has_its_models_under_variable():
    melted = FRAME.melt(["date", "actual"])
    assert rmse(judged(melted)) == rmse(judged(FRAME))
    two_series = melted.assign(actual=melted.actual + (melted.variable == "good"))
    assert roles(judged(two_series))["variable"] == "series"


def test_every_role_can_be_set():
    frame = FRAME.melt(["date", "actual"]).set_axis(list("abcd"), axis=1)
    frame = frame.assign(e=frame.a - pd.DateOffset(months=2), f=frame.d - 9, g=frame.d + 9, i=0.8)
    options = {
        "actual": "b",
        "time": "a",
        "origin": "e",
        "model_column": "c",
        "forecast_column": "d",
    }
    bounds = {"lower": "f", "upper": "g", "roles": {"i": "coverage"}}
    result = judged(frame.assign(j="x", k=2), series="j", horizon="k", **options, **bounds)
    assert rmse(result) == rmse(judged(FRAME))
    assert set(result.roles.found_by) == {"option"}
    assert "revenue" in rmse(judged(FRAME.assign(revenue=9.5), models=["good", "revenue"]))


@pytest.mark.parametrize(
    "options",
    [
        {"coverage": 0.9},
        {"quantile": 0.1, "loss": "absolute"},
        {"season": 12},
        {"vintage": "first"},
        {"sheet": "Sheet1"},
        {"encoding": "cp1252"},
        {"nested": ["poor"]},
    ],
    ids=str,
)
def test_an_option_without_effect_is_refused(options):
    with pytest.raises(ValueError, match="the option"):
        judged(FRAME, **options)


def test_a_quantile_alone_is_scored_by_the_pinball_loss():
    error = FRAME.actual - FRAME.good
    found = judged(FRAME, quantile=0.01).tables["tests"].set_index("model").loss["good"]
    assert found == pytest.approx(np.maximum(0.01 * error, -0.99 * error).mean())


def test_limits_are_refused():
    with pytest.raises(ValueError, match="draws"):
        rt.evaluate(FRAME, draws=10**7)
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(8, 2100)))
    with pytest.raises(ValueError, match="limits are 2,000"):
        rt.evaluate(wide.rename(columns={5: "actual"}))


def test_a_value_at_risk_is_never_scored_as_a_mean_or_in_the_wrong_tail():
    returns = pd.DataFrame({"return": np.random.default_rng(0).normal(size=500)})
    for columns, options in [
        ({"garch": -2.33}, {}),
        ({"garch": -2.33}, {"quantile": 0.99}),
        ({"garch_VaR": 2.33}, {"quantile": 0.99}),
    ]:
        with pytest.raises(ValueError, match="option quantile"):
            judged(returns.assign(**columns), **options)
    losses = returns.rename(columns={"return": "actual"}).assign(garch_VaR=2.33)
    assert "upper quantile" in repr(judged(losses, quantile=0.99))


def test_an_undated_long_table_does_not_run_its_series_together():
    long = FRAME.drop(columns="date").melt("actual", var_name="model")
    with pytest.raises(ValueError, match=r"'branch' holds no numbers.*option series"):
        judged(pd.concat([long.assign(branch="north"), long.assign(branch="south")]))


def test_outcomes_of_their_own_meet_the_right_periods():
    forecasts, outcomes = FRAME.drop(columns="actual"), FRAME[["date", "actual"]]
    by_parts = {"year": FRAME.date.dt.year, "month": FRAME.date.dt.month, "sales": FRAME.actual}
    assert rmse(judged(forecasts, outcomes=pd.DataFrame(by_parts))) == rmse(judged(FRAME))
    with pytest.raises(ValueError, match="differ in frequency"):
        judged(forecasts[::3], outcomes=outcomes)
    with pytest.raises(ValueError, match=r"option time.*option horizon"):
        judged(forecasts.rename(columns={"date": "forecast_date"}), outcomes=outcomes)

    first = pd.DataFrame({"as_of": "2021-01-01", "of": FRAME.date, "actual": FRAME.actual})
    releases = pd.concat([first, first.assign(as_of="2022-01-01", actual=1.3 * first.actual)])
    result = judged(forecasts, outcomes=releases, vintage="first")
    assert rmse(result) == rmse(judged(FRAME)) and "Rebased between releases" in repr(result)
