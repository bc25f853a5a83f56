"""Time rt.backtest beside mlforecast, skforecast and sktime.

    python benchmarks/backtest.py

Each side refits scikit-learn's LinearRegression on 12 lags of a series at each of 200 origins, and
the forecasts are checked to agree. The peers fit one model a series only in a loop over the series,
so they are timed on a few of the 100, and that time is scaled up. Times are CPU seconds on one
thread, without imports or scoring.
"""

import time
import warnings

import numpy as np
import pandas as pd
from mlforecast import MLForecast
from skforecast.model_selection import TimeSeriesFold, backtesting_forecaster
from skforecast.recursive import ForecasterRecursive
from sklearn.linear_model import LinearRegression
from sktime.forecasting.compose import make_reduction
from sktime.forecasting.model_evaluation import evaluate
from sktime.split import ExpandingWindowSplitter
from threadpoolctl import threadpool_limits

import roadtest as rt

LAGS = 12
ORIGINS = 200
DATES = pd.date_range("2020-01-01", periods=600)
TEST = {"test": {"start": str(DATES[-ORIGINS].date())}}
SERIES_TIMED_FOR_PEERS = 2


def long_table(n_series):
    values = np.random.default_rng(0).normal(size=(n_series, len(DATES))).cumsum(axis=1)
    names = [f"s{number:03}" for number in range(n_series)]
    columns = {"unique_id": np.repeat(names, len(DATES)), "ds": np.tile(DATES, n_series)}
    return pd.DataFrame(columns | {"y": values.ravel()})


def ours(table, model):
    models = {"linear": {"model": model, "features": "own_lags"}}
    run = rt.backtest(table, "y", models, lags=LAGS, periods=TEST, forecast_next=False)
    return run.forecasts["forecast"].to_numpy()


def with_mlforecast(table):
    forecaster = MLForecast({"linear": LinearRegression()}, freq="D", lags=range(1, LAGS + 1))
    return forecaster.cross_validation(table, n_windows=ORIGINS, h=1)["linear"].to_numpy()


def with_skforecast(table):
    series = pd.Series(table["y"].to_numpy(), DATES, name="y")
    folds = TimeSeriesFold(
        steps=1, initial_train_size=len(DATES) - ORIGINS, refit=True, fixed_train_size=False
    )
    forecaster = ForecasterRecursive(LinearRegression(), lags=LAGS)
    _, forecasts = backtesting_forecaster(
        forecaster, series, folds, "mean_squared_error", n_jobs=1, show_progress=False
    )
    return forecasts["pred"].to_numpy()


def with_sktime(table):
    series = pd.Series(table["y"].to_numpy(), DATES.to_period(), name="y")
    folds = ExpandingWindowSplitter(fh=1, initial_window=len(DATES) - ORIGINS)
    forecaster = make_reduction(LinearRegression(), window_length=LAGS)
    results = evaluate(forecaster, folds, series, return_data=True, error_score="raise")
    return np.concatenate(results["y_pred"].to_list())


def timed(function, *arguments):
    started = time.process_time()
    result = function(*arguments)
    return time.process_time() - started, result


def linear_model():
    one, hundred = long_table(1), long_table(100)
    expected = ours(one, LinearRegression())  # The first call also pays for imports.
    rows = {}
    for name, model in {"roadtest": LinearRegression(), "roadtest, rt.OLS": rt.OLS()}.items():
        rows[name] = [timed(ours, table, model)[0] for table in [one, hundred]]
    each = [table for _, table in hundred.groupby("unique_id")][:SERIES_TIMED_FOR_PEERS]
    for peer in [with_mlforecast, with_skforecast, with_sktime]:
        seconds, forecasts = zip(*(timed(peer, table) for table in each), strict=True)
        np.testing.assert_allclose(forecasts[0], expected, atol=1e-6)
        rows[peer.__name__.removeprefix("with_")] = [min(seconds), 100 * min(seconds)]
    rows["mlforecast, one model for all series"] = [np.nan, timed(with_mlforecast, hundred)[0]]

    table = pd.DataFrame(rows, ["1 series", "100 series"]).T
    print(table.join(table / table.loc["roadtest"], rsuffix=", ratio").round(2).to_string())


def overhead_of_lgbplus():
    values = np.random.default_rng(0).normal(size=(len(DATES), 10)).cumsum(axis=0)
    frame = pd.DataFrame(values, DATES).add_prefix("x")
    settings = {"periods": TEST, "refit_every": 40, "coverage": 0.9, "transform": "difference"}
    rt.LGBPlus(n_members=1).fit(values[:, 1:], values[:, 0])
    seconds, run = timed(lambda: rt.backtest(frame, "x0", {"boost": rt.LGBPlus()}, **settings))
    fits = run.written["timings"]["seconds"].sum()
    print(f"LGBPlus: {seconds:.2f} s, which is {seconds / fits:.3f} times its fits' own time.")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        linear_model()
        overhead_of_lgbplus()
