"""Compare the intervals of rt.backtest with MAPIE's adaptive conformal inference.

    python benchmarks/backtest_intervals.py DATA

DATA is a folder laid out like data/raw/. Both methods go round the same one-step forecasts: those
of an autoregression that is refitted at each origin. MAPIE starts from as many past errors as we
do, or twice as many, with each of three step sizes. Our interval score is divided by the median of
its six, and by the best in hindsight. Its infinite bounds are cut at the largest past error.
"""

import sys
import warnings
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from mapie.regression import TimeSeriesRegressor
from sklearn.linear_model import LinearRegression

import roadtest as rt

STEP_SIZES = [0.005, 0.02, 0.05]
CALIBRATION_SIZES = [50, 100]
MODELS = {"ar": {"model": rt.OLS(), "features": "own_lags"}}
MACRO = {
    "gdp": {"series": "GDPC1", "transform": "log_difference"},
    "unemployment": {"series": "UNRATE", "transform": "difference"},
    "production": {"series": "INDPRO", "transform": "log_difference"},
    "inflation": {"series": "CPIAUCSL", "transform": "log_difference"},
    "housing": {"series": "HOUST", "transform": "log_difference"},
    "spread": {"series": "GS10", "minus": "TB3MS", "transform": "difference"},
}


def cases(data):
    """Yield a name, a frame, a target, its lags, how many dates are tested, and the coverage."""
    for seed in range(3):
        shocks = np.random.default_rng(100 + seed).normal(size=500)
        shocks[350:] *= 3
        values = pd.Series(shocks).ewm(alpha=0.4).mean().to_numpy()
        frame = pd.DataFrame({"y": values}, pd.date_range("1980", periods=500, freq="MS"))
        yield f"volatility triples, seed {seed}", frame, {"series": "y"}, 4, 300, 0.9
    electricity = pd.read_csv(data / "series/Electric_Production.csv", index_col=0)
    electricity.index = pd.to_datetime(electricity.index, format="%m/%d/%Y")
    yield "electricity", electricity, {"series": "IPG2211A2N"}, 12, 240, 0.95
    levels = rt.read_fred(data / "fred-qd/2025-04.csv").levels
    for name, target in MACRO.items():
        yield name, levels, target, 4, 205, 0.8


def forecasts(frame, target, lags, n_dates, **settings):
    periods = {"test": {"start": str(frame.index[-n_dates].date())}}
    settings |= {"lags": lags, "periods": periods, "forecast_next": False}
    return rt.backtest(frame, {"y": target}, MODELS, **settings).forecasts


def with_mapie(rows, n_dates, coverage, step_size, n_calibration):
    X, y = rows[["forecast"]].to_numpy(), rows["actual"].to_numpy()
    start = len(y) - n_dates
    calibration = slice(max(start - n_calibration, 0), start)
    identity = LinearRegression().fit([[0], [1]], [0, 1])
    mapie = TimeSeriesRegressor(identity, method="aci", cv="prefit")
    mapie.fit(X[calibration], y[calibration])
    bounds = []
    for row in range(start, len(y)):
        now = slice(row, row + 1)
        _, interval = mapie.predict(X[now], confidence_level=coverage, allow_infinite_bounds=True)
        widest = np.abs(y[:row] - X[:row, 0]).max()
        bounds.append(np.clip(interval[0, :, 0], X[row] - widest, X[row] + widest))
        mapie.adapt_conformal_inference(X[now], y[now], gamma=step_size)
        mapie.update(X[now], y[now])
    return np.array(bounds)


def judged(bounds, actual, coverage):
    """The interval score, and the share of outcomes that are covered."""
    lower, upper = bounds.T
    beyond = np.maximum(lower - actual, 0) + np.maximum(actual - upper, 0)
    return np.mean(upper - lower + 2 / (1 - coverage) * beyond), np.mean(beyond == 0)


def main(data):
    results = {}
    for name, frame, target, lags, n_dates, coverage in cases(data):
        ours = forecasts(frame, target, lags, n_dates, coverage=coverage)
        actual = ours["actual"].to_numpy()
        score, covered = judged(ours[["lower", "upper"]].to_numpy(), actual, coverage)
        n_earlier = min(max(CALIBRATION_SIZES), len(frame) - n_dates - lags - 15)
        longer = forecasts(frame, target, lags, n_dates + n_earlier)
        theirs = [
            judged(with_mapie(longer, len(actual), coverage, *setting), actual, coverage)[0]
            for setting in product(STEP_SIZES, CALIBRATION_SIZES)
        ]
        ratios = [score / np.median(theirs), score / min(theirs)]
        results[name] = [len(actual), coverage, covered, *ratios]
    columns = ["dates", "target", "covered", "score / MAPIE's median", "score / MAPIE's best"]
    print(pd.DataFrame(results, columns).T.round(3).to_string())


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(Path(sys.argv[1]))
