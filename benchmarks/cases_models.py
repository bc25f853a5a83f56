"""Each group yields (task, size, our call, {peer: its call}). A call may return a remark on its result."""

from functools import partial

import lightgbm as lgb
import numpy as np
import pandas as pd
import peers
from macroforecast.models.tree import LGBPlusRegressor
from sklearn import ensemble, kernel_ridge, linear_model, neural_network
from sklearn.inspection import permutation_importance
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit

import roadtest as rt
from roadtest.models.lightgbm import tree_settings

for name in rt.__all__:  # Imports are not what is timed.
    getattr(rt, name)


def regression(n, p, seed=11):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n + 1000, p))
    y = (
        X[:, 0]
        - 0.5 * X[:, 1]
        + np.sin(2 * X[:, 2])
        + X[:, 3] * (X[:, 4] > 0)
        + rng.normal(size=len(X))
    )
    return X[:n], y[:n], X[n:], y[n:]


def fitted(model, X, y, X_new, y_new):
    return f"RMSE {np.sqrt(np.mean((model.fit(X, y).predict(X_new) - y_new) ** 2)):.3f}"


def plain_lightgbm(X, y, X_new, trees, members=1):
    """With our bins and leaves. A slow rate keeps the trees as hard to grow as one member's."""
    settings = tree_settings(len(y), num_leaves=5, learning_rate=0.05 / members)
    booster = lgb.train(settings, lgb.Dataset(X, y), trees * members)
    booster.predict(X_new, num_threads=1)
    return booster


def boosting():
    for n, p, members in [(250, 6, 10), (231, 1735, 2), (100_000, 50, 1)]:
        data = regression(n, p)
        ours = rt.LGBPlus(n_members=members, patience=None, calibrate=False)
        rivals = {"LightGBM, as many trees": partial(plain_lightgbm, *data[:3], 200, members)}
        if n < 1000:
            rivals["macroforecast"] = partial(
                fitted,
                LGBPlusRegressor(
                    n_ensemble=members, early_stop_patience=None, random_state=0, num_threads=1
                ),
                *data,
            )
        yield (
            f"LGBPlus, {members} x 200 steps",
            f"{n:,} x {p:,}",
            partial(fitted, ours, *data),
            rivals,
        )
        yield (
            "LGBAPlus",
            f"{n:,} x {p:,}",
            partial(fitted, rt.LGBAPlus(), *data),
            {"LightGBM, as many trees": partial(plain_lightgbm, *data[:3], 250)},
        )
        several = partial(rt.LGBPlus, n_members=max(members, 2), patience=None)
        yield (
            "LGBPlus, n_jobs=2",
            f"{n:,} x {p:,}",
            partial(fitted, several(n_jobs=2), *data),
            {"n_jobs=1": partial(fitted, several(), *data)},
        )
    X, y, *_ = regression(20_000, 50)
    model = rt.LGBPlus(n_members=2, patience=None).fit(X[:2000], y[:2000])
    booster = plain_lightgbm(X[:2000], y[:2000], X[:1], len(model.forest_.trees))
    yield (
        "LGBPlus.predict",
        "20,000 x 50",
        partial(model.predict, X),
        {"LightGBM, as many trees": partial(booster.predict, X, num_threads=1)},
    )


def explanations():
    X, y, *_ = regression(231, 1735)
    model = rt.LGBPlus(n_members=2)
    model.fit(X, y)
    yield (
        "importance, 1 repeat",
        "231 x 1,735",
        partial(model.importance, X, y, n_repeats=1),
        {
            "scikit-learn's permutation_importance": partial(
                permutation_importance, model, X, y, n_repeats=1
            )
        },
    )
    yield (
        "history_weights, 231 rows",
        "231 x 1,735",
        partial(model.history_weights, X),
        {"one fit": partial(model.fit, X, y)},
    )


def benchmark_models():
    folds = TimeSeriesSplit(5)
    for n in [200, 2000]:
        data = regression(n, 30)
        grid = {"alpha": np.logspace(-3, 2, 11), "gamma": 1 / (60 * np.array([0.25, 1, 4, 16]))}
        pairs = [
            (rt.OLS(), linear_model.LinearRegression()),
            (
                rt.Ridge(),
                GridSearchCV(
                    linear_model.Ridge(), {"alpha": 30 * np.logspace(-4, 3, 22)}, cv=folds
                ),
            ),
            (
                rt.KernelRidge(),
                GridSearchCV(kernel_ridge.KernelRidge(kernel="rbf"), grid, cv=folds),
            ),
            (
                rt.Forest(n_trees=50),
                ensemble.RandomForestRegressor(
                    50, max_samples=0.75, min_samples_leaf=5, max_features=1 / 3
                ),
            ),
            (rt.LightGBM(), lgb.LGBMRegressor(n_jobs=1, verbosity=-1)),
            (
                rt.NeuralNet(epochs=20),
                neural_network.MLPRegressor(
                    hidden_layer_sizes=(400,) * 3, batch_size=64, max_iter=20
                ),
            ),
        ]
        for ours, peer in pairs:
            yield (
                type(ours).__name__,
                f"{n:,} x 30",
                partial(fitted, ours, *data),
                {type(peer).__name__: partial(fitted, peer, *data)},
            )


def distributions():
    rng = np.random.default_rng(11)
    scale = np.exp(
        0.05 * rng.normal(size=(5000, 1)).cumsum(axis=0) % 1 + 0.3 * rng.normal(size=(5000, 1))
    )
    Q = np.sort(scale * rng.standard_t(5, (5000, 100)))
    thetas = peers.wes_on_a_grid(Q, 3500)

    def backtest():
        (model := rt.WES()).backtest(Q, 3500)
        return f"theta within {np.abs(model.estimates_.theta[:-1] - thetas).max():.4f}"

    yield (
        "WES.backtest",
        "5,000 x 100",
        backtest,
        {"999 states in NumPy": partial(peers.wes_on_a_grid, Q, 3500)},
    )
    yield (
        "WES.fit",
        "5,000 x 100",
        lambda: f"{rt.WES().fit(Q).theta_:.5f}",
        {"Brent on a row loop": lambda: f"{peers.wes_by_brent(Q):.5f}"},
    )
    for name, model in {
        "WES": rt.WES(),
        "WAR": rt.WAR(),
        "WAR, auto": rt.WAR("auto"),
        "ATM": rt.ATM(),
        "ATM, difference": rt.ATM("difference"),
        "ODAM": rt.ODAM(),
        "DoDRM": rt.DoDRM(),
        "SpeedBlend": rt.SpeedBlend(),
        "RunningMean": rt.RunningMean(),
        "RandomWalk": rt.RandomWalk(),
    }.items():
        tenths = {
            "itself on each tenth": lambda model=model: [
                model.backtest(part, 350) for part in np.split(Q, 10)
            ]
        }
        yield f"backtest: {name}", "5,000 x 100", partial(model.backtest, Q, 3500), tenths
    for days in [500, 5000]:
        values = pd.Series(rng.normal(size=days * 80), np.repeat(range(days), 80))
        by_group = {
            "pandas' groupby and quantile": partial(
                values.groupby(level=0).quantile, np.linspace(0, 1, 100)
            )
        }
        yield (
            "to_quantiles",
            f"{days:,} x 80",
            partial(rt.to_quantiles, values.index, values, 100),
            by_group,
        )


def networks():
    import torch  # noqa: F401

    for name, cls, shape, hidden, steps, batch, seeds in [
        ("TubeNet", rt.TubeNet, (5000, 10), [64, 64], 6000, 128, 10),
        ("TubeLSTM", rt.TubeLSTM, (2500, 16), [16, 8], 1000, 64, 10),
        ("TubeLSTM", rt.TubeLSTM, (2500, 16), [32], 1000, 64, 10),
        ("TubeLSTM", rt.TubeLSTM, (2500, 16), [256, 128], 50, 64, 10),
    ]:
        X, y, *_ = regression(*shape)
        model = cls(
            hidden=hidden,
            steps=steps,
            batch_size=batch,
            n_members=seeds,
            warm_up=0,
            calibrate=False,
            validation_fraction=0,
        )
        loop = partial(peers.torch_tube, X, y, hidden, steps, batch, seeds, cls is rt.TubeLSTM)
        yield (
            f"{name} {hidden}, {seeds} seeds x {steps:,} steps",
            f"{shape[0]:,} x {shape[1]}",
            partial(model.fit, X, y),
            {"PyTorch": loop},
        )


def intervals():
    def width(model, X, y, X_new, y_new):
        lower, upper = model.fit(X, y).predict_interval(X_new).T
        return f"width {np.mean(upper - lower):.2f} at {np.mean((lower <= y_new) & (y_new <= upper)):.2f}"

    for n in [1000, 10_000]:
        data = regression(n, 10)
        for cls in [
            rt.TubeNet,
            rt.TubeKernel,
            rt.TubeBoost,
            rt.TubeLSTM,
            rt.QuantileNet,
            rt.QuantileKernel,
            rt.QuantileLSTM,
            rt.SQR,
            rt.RQR,
            rt.QD,
            rt.GaussianNet,
            rt.MixtureNet,
        ]:
            yield (
                cls.__name__,
                f"{n:,} x 10",
                partial(width, cls(), *data),
                {"QuantileBoost": partial(width, rt.QuantileBoost(), *data)},
            )
        X, y, *_ = data
        wrapped = rt.Conformal(rt.QuantileBoost()).fit(X, y)
        yield (
            "Conformal.calibrate",
            f"{n:,} x 10",
            partial(wrapped.calibrate, X, y),
            {"its model's prediction": partial(wrapped.model_.predict_interval, X)},
        )


GROUPS = [boosting, explanations, benchmark_models, distributions, networks, intervals]
