"""rt.backtest: targets, history models, predictors, combinations, intervals and long tables."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.ensemble import BaggingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

import roadtest as rt
from roadtest.studies.adaptive_intervals import error_bounds

MONTHS = pd.date_range("2000", periods=160, freq="MS")
AR = {"model": rt.OLS(), "features": "own_lags"}


def shop(seed=0):
    rng = np.random.default_rng(seed)
    price = 10 + rng.normal(size=160)
    sales = 200 + rng.normal(size=160).cumsum() + 5 * np.sin(np.pi * MONTHS.month / 6) - 3 * price
    return pd.DataFrame({"sales": sales, "price": price, "cost": rng.normal(size=160)}, MONTHS)


def of(run, model, column="forecast"):
    return run.forecasts.query("model == @model").set_index("origin")[column]


@pytest.mark.parametrize(
    ("target", "protocol"),
    [
        ({}, {"window": 60}),
        ({"transform": "log_difference", "aggregate": "average"}, {"late": ["sales"]}),
        ({"aggregate": "sum"}, {"late": ["cost"]}),
    ],
)
def test_data_after_the_origin_changes_no_forecast_or_interval(target, protocol):
    models = {
        "naive": rt.Naive(),
        "seasonal": rt.SeasonalNaive(),
        "drift": rt.Drift(),
        "mean": rt.RollingMean(),
        "ets": rt.ETS(trend="none", season=1),
        "arima": rt.ARIMA(order=(1, 1, 0)),
        "ridge": rt.Ridge(),
        "pipeline": make_pipeline(StandardScaler(), LinearRegression()),
    }
    protocol = protocol | {
        "horizons": [3],
        "periods": {"test": {"start": "2010-01", "end": "2011-12"}},
        "refit_every": 24,
        "seasonal_lags": 2,
        "calendar": ["month"],
        "known_ahead": ["price"],
        "coverage": 0.8,
        "combinations": {"average": "mean", "median": "median", "weighted": "inverse_mse"},
        "forecast_next": False,
    }
    origin = 130
    frame = shop()
    frame.iloc[[70, 124, 125], 0] = np.nan
    frame.iloc[128:133, 2] = np.nan  # This gap is still open at the origin.
    changed = frame.copy()
    for column, known_for in {"sales": 0, "cost": 0, "price": 3}.items():
        first_unknown = origin + known_for + 1 - int(column in protocol.get("late", []))
        changed.loc[MONTHS[first_unknown] :, column] = 50 * shop(1)[column]
    before, after = (
        rt.backtest(data, {"sales": target}, models, **protocol).forecasts
        for data in [frame, changed]
    )
    columns, known = ["forecast", "lower", "upper"], before["origin"] <= MONTHS[origin]
    assert known.sum() >= 11 * 11 and before[columns].notna().all(axis=None)
    assert_array_equal(before.loc[known, columns], after.loc[known, columns])
    next_origin = before["origin"] == MONTHS[origin + 1]
    moved = before.loc[next_origin, "forecast"] != after.loc[next_origin, "forecast"]
    assert moved.sum() >= 10  # The seasonal naive forecast may not look at the newest value.


@pytest.mark.parametrize("aggregate", [None, "average", "sum"])
def test_outcomes_and_benchmarks_are_their_formulas(aggregate):
    models = {"naive": rt.Naive(), "seasonal": rt.SeasonalNaive(), "drift": rt.Drift()}
    models["mean"] = rt.RollingMean(window=6)
    target = {"transform": "log_difference", "scale": 100, "aggregate": aggregate, "horizons": [3]}
    run = rt.backtest(shop(), {"sales": target}, models, refit_every=7)
    y = 100 * np.log(shop()["sales"]).diff().dropna()
    slope = (y - y.iloc[0]) / np.arange(len(y))
    paths = {
        "actual": lambda step: y.shift(-step),
        "naive": lambda step: y,
        "seasonal": lambda step: y.shift(12 - step),
        "drift": lambda step: y + step * slope,
        "mean": lambda step: y.rolling(6).mean(),
    }
    for name, path in paths.items():
        total = path(1) + path(2) + path(3)
        expected = {None: path(3), "sum": total, "average": total / 3}[aggregate]
        found = of(run, "naive", "actual") if name == "actual" else of(run, name)
        assert_allclose(found, expected[found.index], atol=1e-10)


def test_an_average_is_regressed_on_what_was_known():
    run = rt.backtest(shop(), "sales", {"ar": AR}, aggregate="average", horizons=[6], lags=2)
    sales = shop()["sales"]
    X = pd.concat([sales, sales.shift()], axis=1).to_numpy()
    y = sales.rolling(6).mean().shift(-6).to_numpy()
    expected = LinearRegression().fit(X[1:135], y[1:135]).predict(X[[140]])
    assert_allclose(of(run, "ar")[MONTHS[140]], expected)


def test_ets_and_arima_follow_a_season_in_any_units():
    models = {
        "naive": rt.Naive(),
        "ets": rt.ETS(),
        "arima": rt.ARIMA(order=(0, 1, 0), seasonal_order=(1, 1, 0)),
    }
    noise = np.random.default_rng(0).normal(scale=0.2, size=160)
    frame = pd.DataFrame({"y": 50 + 5 * np.sin(np.pi * MONTHS.month / 6) + noise}, MONTHS)
    settings = {"periods": {"test": {"start": "2012-07"}}, "refit_every": 10, "window": 60}
    small, large = (
        rt.backtest(unit * frame, "y", models, forecast_next=False, **settings).forecasts
        for unit in [1e-6, 1e6]
    )
    assert_allclose(1e12 * small["forecast"], large["forecast"], rtol=1e-3)
    errors = (large["actual"] - large["forecast"]).abs().groupby(large["model"]).mean()
    assert errors[["ets", "arima"]].max() < 0.3 * errors["naive"]


class LastButOne:
    def __init__(self, season=None):
        self.season = season

    def fit(self, history):
        assert self.season == 12

    def forecast_from(self, history, steps):
        return [history[-2]] * steps


def test_a_users_class_can_work_on_the_history():
    found = of(rt.backtest(shop(), "sales", {"mine": LastButOne()}), "mine")
    assert_array_equal(found, shop()["sales"].shift()[found.index])


@pytest.mark.parametrize(
    "keys",
    [{"seasonal_lags": 1}, {"calendar": ["month"]}, {"known_ahead": ["plan"]}],
    ids=lambda keys: next(iter(keys)),
)
@pytest.mark.parametrize("aggregate", [None, "sum"])
def test_predictors_of_the_target_date_line_up_with_it(keys, aggregate):
    values = np.tile(np.random.default_rng(0).normal(size=12), 14)[:160]
    frame = pd.DataFrame({"y": values, "plan": 2 * values}, MONTHS)
    frame.iloc[-2:, 0] = np.nan
    settings = {"horizons": [2], "lags": 1, "aggregate": aggregate, "refit_every": 50}
    run = rt.backtest(frame, "y", {"ols": {"model": "OLS", "features": "lags"}}, **keys | settings)
    assert_allclose(run.forecasts["forecast"][:-1], run.forecasts["actual"][:-1], atol=1e-8)
    assert_allclose(run.next["forecast"], values[-2:].sum() if aggregate else values[-1])


def test_the_next_forecast_asks_for_the_plan():
    with pytest.raises(ValueError, match=r"price is in known_ahead.* up to 2013-05"):
        rt.backtest(shop(), "sales", {"ols": rt.OLS()}, known_ahead=["price"])


def test_combinations_are_their_formulas():
    models = {"naive": rt.Naive(), "mean": rt.RollingMean(), "seasonal": rt.SeasonalNaive()}
    weighted = {"method": "inverse_mse", "of": ["naive", "mean"], "window": 10}
    combinations = {"average": "mean", "median": "median", "weighted": weighted}
    run = rt.backtest(shop(), "sales", models, horizons=[2], combinations=combinations)
    wide = run.forecasts.pivot(index="origin", columns="model", values="forecast")
    assert_allclose(wide["average"], wide[list(models)].mean(axis=1))
    assert_allclose(wide["median"], wide[list(models)].median(axis=1))
    pair = wide[["naive", "mean"]][:-1]
    losses = pair.sub(of(run, "naive", "actual")[:-1], axis=0) ** 2
    weights = (1 / losses.rolling(10, min_periods=5).sum().shift(2)).fillna(1)
    assert_allclose(wide["weighted"][:-1], (weights * pair).sum(axis=1) / weights.sum(axis=1))
    assert set(run.tables["accuracy"]["model"]) == {*models, *combinations}


@pytest.mark.parametrize("horizon", [1, 4])
@pytest.mark.parametrize("coverage", [0.8, 0.95])
@pytest.mark.parametrize("change", [3, 1 / 3])
def test_intervals_keep_their_coverage_when_volatility_shifts(horizon, coverage, change):
    shocks = np.random.default_rng(0).normal(size=(500, 4))
    shocks[330:] *= change
    frame = pd.DataFrame(shocks.cumsum(axis=0), pd.date_range("2020", periods=500), list("abcd"))
    settings = {"periods": {"test": {"start": "2020-07-19"}}, "refit_every": 300}
    run = rt.backtest(
        frame,
        list("abcd"),
        {"naive": rt.Naive()},
        horizons=[horizon],
        coverage=coverage,
        **settings,
    )
    rows = run.forecasts.dropna()
    assert rows["actual"].between(rows["lower"], rows["upper"]).mean() == pytest.approx(
        coverage, abs=0.03
    )
    widths = (rows["upper"] - rows["lower"]).groupby(rows["target"] > frame.index[330]).median()
    assert widths[True] / widths[False] == pytest.approx(change, rel=0.3)


def test_asking_for_intervals_changes_no_forecast():
    models, settings = {"ar": AR, "naive": rt.Naive()}, {"combinations": {"both": "inverse_mse"}}
    plain = rt.backtest(shop(), "sales", models, refit_every=5, **settings).forecasts
    run = rt.backtest(shop(), "sales", models, refit_every=5, coverage=0.9, **settings)
    pd.testing.assert_frame_equal(run.forecasts[plain.columns], plain)
    assert run.forecasts["forecast"].between(run.forecasts["lower"], run.forecasts["upper"]).all()


@pytest.mark.parametrize(
    "target",
    [
        {"transform": "log"},
        {"transform": "log_difference", "scale": 100},
        {"transform": "log_difference", "aggregate": "average", "scale": 1200},
        {"transform": "log_difference", "aggregate": "sum"},
    ],
)
def test_the_next_forecast_is_given_in_the_series_own_units(target):
    frame = pd.DataFrame({"y": 100 * 1.01 ** np.arange(160)}, MONTHS)
    run = rt.backtest(frame, {"y": target}, {"drift": rt.Drift()}, horizons=[1, 4])
    assert list(run.next["target"]) == list(pd.to_datetime(["2013-05", "2013-08"]))
    assert_allclose(run.next["last_value"], frame["y"].iloc[-1])
    assert_allclose(run.next["level"], 100 * 1.01 ** np.array([160, 163]))


def test_the_bounds_of_a_level_are_those_of_the_summed_changes():
    settings = {"horizons": [1, 2, 3], "coverage": 0.8, "transform": "difference"}
    walk, models = shop()[["cost"]].cumsum(), {"mean": rt.RollingMean()}
    by_step, summed = (
        rt.backtest(walk, "cost", models, aggregate=aggregate, **settings).next
        for aggregate in [None, "sum"]
    )
    assert_allclose(by_step["level"], summed["level"])
    widths = [rows["level_upper"] - rows["level_lower"] for rows in [by_step, summed]]
    assert_allclose(*widths, rtol=0.1)


@pytest.mark.parametrize("horizons", [[4], [1, 4]])
def test_steps_that_are_no_horizon_still_give_the_level_its_bounds(horizons):
    walk = shop()["cost"].cumsum()
    settings = {"horizons": horizons, "coverage": 0.8, "transform": "difference"}
    run = rt.backtest(walk, "cost", {"mean": rt.RollingMean()}, **settings)
    levels = walk + 4 * walk.diff().rolling(12).mean()
    errors = (walk.shift(-4) - levels).to_numpy()[-54:]
    margins = error_bounds(errors, np.maximum(np.arange(54) - 3, 0), coverage=0.8)[-1]
    assert_allclose(run.next[["level_lower", "level_upper"]].iloc[-1], levels.iloc[-1] + margins)
    assert set(run.forecasts["horizon"]) == set(horizons)


def long_table():
    parts = {"north": shop(0), "south": shop(1)[20:], "west": shop(2)[:-5]}
    table = pd.concat(parts, names=["unique_id", "ds"]).rename(columns={"sales": "y"})
    return parts, table.reset_index()


def test_each_series_of_a_long_table_is_forecast_as_if_alone():
    parts, table = long_table()
    settings = {"refit_every": 24, "coverage": 0.8, "transform": "difference"}
    run = rt.backtest(table.sample(frac=1, random_state=0), "y", {"ridge": rt.Ridge()}, **settings)
    for name, frame in parts.items():
        alone = rt.backtest(frame, "sales", {"ridge": rt.Ridge()}, **settings)
        columns = ["actual", "forecast", "lower", "upper"]
        assert_allclose(
            run.forecasts.set_index("series").loc[name, columns], alone.forecasts[columns]
        )
    assert len(run.next) == 3
    assert set(run.tables["accuracy"]["series"]) == set(parts)


def test_many_series_are_scored_overall_and_tested_apart_on_demand():
    values = np.random.default_rng(0).normal(size=(26, 40)).cumsum(axis=1)
    columns = {"store": np.repeat(range(26), 40), "month": np.tile(MONTHS[:40], 26)}
    table = pd.DataFrame(columns | {"sales": values.ravel()})
    models = {"drift": rt.Drift(), "naive": rt.Naive()}
    run = rt.backtest(table, "sales", models, reader={"series": "store"}, refit_every=12)
    assert "tests" not in list(run.tables) and len(run.tables["tests"]) == 2 * 26
    errors = (of(run, "naive", "actual") - of(run, "naive")).abs().dropna().to_numpy()
    seasonal = np.abs(values[:, 12:28] - values[:, :16]).mean(axis=1)
    mase = run.tables["overall"].set_index("model").loc["naive", "mase"]
    assert mase == pytest.approx(np.mean(errors.reshape(26, 12).mean(axis=1) / seasonal))


def test_counted_periods_give_the_forecasts_of_dated_ones():
    values = np.random.default_rng(0).normal(size=80).cumsum()
    counted = pd.DataFrame({"unique_id": np.repeat(["a", "b"], 40), "ds": [*range(1, 41)] * 2})
    counted = counted.assign(y=values).drop(index=20)
    dated = counted.assign(ds=MONTHS[counted.ds])
    models = {"seasonal": rt.SeasonalNaive(), "ar": {"model": rt.OLS(), "features": "own_lags"}}
    run = rt.backtest(counted, "y", models, season=12, nested=["ar"])
    assert run.forecasts.forecast.equals(rt.backtest(dated, "y", models).forecasts.forecast)
    assert set(run.next.target) == {41} and run.study.scoring.nests_benchmark == ["ar"]
    for keys, message in [
        ({}, "season must be"),
        ({"calendar": ["month"]}, "counts its periods"),
        ({"seasonal_lags": 1}, "needs `season`"),
        ({"periods": {"test": {"start": "2019"}}}, "only count their periods"),
        ({"periods": 12}, "Give each span a name"),
    ]:
        with pytest.raises(ValueError, match=message):
            rt.backtest(counted, "y", models, **keys)


def test_a_level_in_a_study_takes_effect_or_is_refused():
    frame = pd.DataFrame({"y": np.random.default_rng(0).normal(size=40), "x": 1.5}, MONTHS[:40])
    run = rt.backtest(frame, "y", {"naive": rt.Naive()}, scoring={"quantile": 0.01})
    errors = (run.forecasts.actual - run.forecasts.forecast).dropna()
    pinball = np.maximum(0.01 * errors, -0.99 * errors).mean()
    assert run.tables["tests"].loss[0] == pytest.approx(pinball)
    with pytest.raises(ValueError, match="pinball loss"):
        rt.backtest(frame, "y", {"naive": rt.Naive()}, scoring={"quantile": 0.1, "loss": "qlike"})
    study = {
        "kind": "point",
        "data": {"rows": {"reader": "examples", "target": "y"}},
        "protocol": {"design": "splits", "coverage": 0.8},
        "models": {"ols": "OLS"},
    }
    with pytest.raises(ValueError, match="coverage is for"):
        rt.run_study(study, {"rows": frame})


def test_a_series_is_a_frame_of_one_column():
    run = rt.backtest(shop()["sales"].rename(None), "y", {"naive": rt.Naive()})
    assert run.next["forecast"].item() == shop()["sales"].iloc[-1]


@pytest.mark.parametrize("design", ["backtest", "splits"])
def test_a_quantile_study_has_a_row_for_each_level(design):
    class Flat(BaseEstimator):
        def __init__(self, levels=None):
            self.levels = levels

        def fit(self, X, y):
            self.quantiles_ = np.quantile(y, self.levels)

        def predict_quantiles(self, X):
            return np.tile(self.quantiles_, (len(X), 1))

    study = {"kind": "quantile", "models": {"flat": Flat()}}
    study["protocol"] = {"design": design, "quantile_levels": [0.1, 0.9]}
    if design == "backtest":
        study["protocol"] |= {"targets": {"y": {"series": "sales"}}, "forecast_next": True}
    else:
        study["data"] = {"shop": {"reader": "examples", "target": "sales"}}
    rows = rt.run_study(study, {"shop": shop()}).forecasts
    low, high = (rows[rows["quantile_level"] == level] for level in [0.1, 0.9])
    assert_array_equal(low["actual"], high["actual"])
    assert low["forecast"].max() < high["forecast"].min()
    assert 2 * len(low) == len(rows)


class Recorder(BaseEstimator):
    seen = None

    def fit(self, X, y):
        Recorder.seen = list(X.columns)
        return self

    def predict(self, X):
        return np.zeros(len(X))


def test_the_series_of_a_long_table_predict_one_another_when_asked():
    table = long_table()[1][["unique_id", "ds", "y"]]
    models = {"mine": {"model": Recorder(), "features": "lags"}}
    rt.backtest(table, "north", models, lags=1, refit_every=99, other_series=True)
    assert Recorder.seen == ["y_own_lag1", "y_lag1", "south y_lag1", "west y_lag1"]


def test_a_users_model_picks_columns_by_name_and_stays_unfitted():
    columns = [f"sales_own_lag{lag}" for lag in range(1, 5)]
    line = LinearRegression()
    model = make_pipeline(make_column_transformer(("passthrough", columns)), line)
    run = rt.backtest(shop(), "sales", {"ar": AR, "mine": model}, refit_every=24)
    assert_allclose(of(run, "mine"), of(run, "ar"))
    assert not hasattr(line, "coef_")


def test_nested_models_in_a_config_are_the_objects_of_python():
    tree = {"model": "sklearn.tree.DecisionTreeRegressor", "params": {"max_depth": 2}}
    bagging = {"model": "sklearn.ensemble.BaggingRegressor", "params": {"estimator": tree}}
    steps = [["scale", {"model": "sklearn.preprocessing.StandardScaler"}], ["bag", bagging]]
    models = {
        "config": {"model": "sklearn.pipeline.Pipeline", "params": {"steps": steps}},
        "object": make_pipeline(
            StandardScaler(), BaggingRegressor(DecisionTreeRegressor(max_depth=2))
        ),
        "own seed": BaggingRegressor(DecisionTreeRegressor(max_depth=2), random_state=1),
    }
    first, second = (
        rt.backtest(shop(), "sales", models, refit_every=50, seed=seed) for seed in [0, 1]
    )
    assert_array_equal(of(first, "config"), of(first, "object"))
    assert_array_equal(of(second, "config"), of(second, "object"))
    assert not of(first, "object").equals(of(second, "object"))
    assert_array_equal(of(first, "own seed"), of(second, "own seed"))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"target": "sale"}, "Unknown series 'sale'. Did you mean 'sales'"),
        ({"horizon": [1]}, "Did you mean 'horizons'"),
        ({"known_ahead": ["sales"]}, "sales is a target"),
        ({"calendar": ["hour"]}, "has the same hour"),
        ({"other_series": True}, "is for a long table"),
        ({"quantile_levels": [0.5]}, "is for `kind: quantile`"),
        ({"combinations": {"both": {"of": ["ar", "nave"]}}}, "Did you mean 'naive'"),
        ({"combinations": {"ar": "mean"}}, "A model has this name"),
        ({"coverage": 0.9, "periods": {"test": {"start": "2001-08"}}}, "needs 5 past errors"),
        ({"models": {"n": {"model": "Naive", "features": "factors"}}}, "Remove `features`"),
        ({"models": {"scaler": StandardScaler()}}, "StandardScaler has no method predict"),
    ],
)
def test_what_cannot_work_is_refused(keys, message):
    arguments = {"target": "sales", "models": {"ar": AR, "naive": rt.Naive()}} | keys
    with pytest.raises(ValueError, match=message):
        rt.backtest(shop(), **arguments)
