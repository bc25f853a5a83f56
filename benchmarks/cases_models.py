"""speed.py's groups for the point models."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import lightgbm as lgb
import numpy as np
import yaml
from comparison import Comparison
from sklearn import ensemble, kernel_ridge, linear_model, neural_network
from sklearn.inspection import permutation_importance
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit

import roadtest as rt
from roadtest._utils.files import BUNDLE
from roadtest.models.lightgbm import tree_settings

NEW_ROWS = 1000


@dataclass(frozen=True)
class Problem:
    """A regression: `X` and `y` to fit, and `X_new` and `y_new` to forecast."""

    X: np.ndarray
    y: np.ndarray
    X_new: np.ndarray
    y_new: np.ndarray

    @property
    def size(self) -> str:
        """The training rows by the predictors."""
        return f"{self.X.shape[0]:,} x {self.X.shape[1]:,}"


def regression(rows: int, columns: int) -> Problem:
    """A problem with so many `rows` and `columns`, of which five matter, and three not linearly."""
    rng = np.random.default_rng(11)
    X = rng.normal(size=(rows + NEW_ROWS, columns))
    signal = X[:, 0] - 0.5 * X[:, 1] + np.sin(2 * X[:, 2]) + X[:, 3] * (X[:, 4] > 0)
    y = signal + rng.normal(size=len(X))
    return Problem(X=X[:rows], y=y[:rows], X_new=X[rows:], y_new=y[rows:])


def fit_and_forecast(model: Any, problem: Problem) -> str:
    """Fit the `model` to a `problem`, and say how well it forecasts the new rows."""
    errors = model.fit(problem.X, problem.y).predict(problem.X_new) - problem.y_new
    return f"RMSE {np.sqrt(np.mean(errors**2)):.3f}"


def as_in_the_paper(name: str, **changes: Any) -> dict[str, Any]:
    """The settings of the model `name` in the paper's main study, uncalibrated, with `changes`."""
    paper = yaml.safe_load((BUNDLE / "papers/lgbplus/paper.yaml").read_text(encoding="utf-8"))
    return paper["studies"]["macro"]["models"][name]["params"] | {"calibrate": False} | changes


def plain_lightgbm(problem: Problem, trees: int, members: int = 1) -> lgb.Booster:
    """Fit a `problem` with our bins and leaves, and as many trees as `members` runs of `trees`."""
    # A slower rate keeps the later trees as hard to grow as one member's.
    settings = tree_settings(len(problem.y), num_leaves=5, learning_rate=0.05 / members)
    booster = lgb.train(settings, lgb.Dataset(problem.X, problem.y), trees * members)
    booster.predict(problem.X_new, num_threads=1)
    return booster


def boosting() -> Iterator[Comparison]:
    """LGB+ and LGBA+ in the paper's form, uncalibrated and without early stopping."""
    from macroforecast.models.tree import LGBPlusRegressor

    for rows, columns, members in [(250, 6, 10), (231, 1735, 1), (100_000, 50, 1)]:
        problem = regression(rows, columns)
        model = rt.LGBPlus(**as_in_the_paper("lgbplus", n_members=members, patience=None))
        lgbplus = partial(
            Comparison,
            task=f"LGBPlus, {members} x {model.n_steps} steps",
            size=problem.size,
            ours=partial(fit_and_forecast, model, problem),
        )
        yield lgbplus(
            peer="LightGBM, as many trees",
            theirs=partial(plain_lightgbm, problem, model.n_steps, members),
        )
        if rows < 1000:
            peer = LGBPlusRegressor(
                n_ensemble=members, early_stop_patience=None, random_state=0, num_threads=1
            )
            yield lgbplus(peer="macroforecast", theirs=partial(fit_and_forecast, peer, problem))

        model = rt.LGBAPlus(**as_in_the_paper("lgbaplus"))
        yield Comparison(
            task="LGBAPlus",
            size=problem.size,
            ours=partial(fit_and_forecast, model, problem),
            peer="LightGBM, as many trees",
            theirs=partial(plain_lightgbm, problem, model.n_cycles * model.trees_per_cycle),
        )


def boosting_defaults() -> Iterator[Comparison]:
    """The boosters at their defaults, on two threads, and once they are fitted."""
    for rows, columns in [(250, 6), (231, 1735), (10_000, 20)]:
        problem = regression(rows, columns)
        for booster in [rt.LGBPlus, rt.LGBAPlus]:
            papers_form = booster(**as_in_the_paper(booster.__name__.lower()))
            yield Comparison(
                task=f"{booster.__name__}, defaults",
                size=problem.size,
                ours=partial(fit_and_forecast, booster(), problem),
                peer="the paper's form",
                theirs=partial(fit_and_forecast, papers_form, problem),
            )

    problem = regression(10_000, 20)
    yield Comparison(
        task="LGBPlus, n_jobs=2",
        size=problem.size,
        ours=partial(fit_and_forecast, rt.LGBPlus(n_jobs=2), problem),
        peer="n_jobs=1",
        theirs=partial(fit_and_forecast, rt.LGBPlus(), problem),
    )
    yield from _after_the_fit(regression(231, 1735))


def _after_the_fit(problem: Problem) -> Iterator[Comparison]:
    X, y = problem.X, problem.y
    model = rt.LGBPlus(**as_in_the_paper("lgbplus", n_members=2)).fit(X, y)
    booster = plain_lightgbm(problem, trees=len(model.forest_.trees))
    yield Comparison(
        task=f"predict, {NEW_ROWS:,} rows",
        size=problem.size,
        ours=partial(model.predict, problem.X_new),
        peer="LightGBM, as many trees",
        theirs=partial(booster.predict, problem.X_new, num_threads=1),
    )
    yield Comparison(
        task="importance, 1 repeat",
        size=problem.size,
        ours=partial(model.importance, X, y, n_repeats=1),
        peer="scikit-learn's permutation_importance",
        theirs=partial(permutation_importance, model, X, y, n_repeats=1),
    )
    yield Comparison(
        task="history_weights",
        size=problem.size,
        ours=partial(model.history_weights, X),
        peer="one fit",
        theirs=partial(model.fit, X, y),
    )


def benchmark_models() -> Iterator[Comparison]:
    """The standard point models, beside scikit-learn's and LightGBM's own."""
    columns = 30
    search = partial(GridSearchCV, cv=TimeSeriesSplit(5))
    ridge_grid = {"alpha": columns * np.logspace(-4, 3, 22)}
    kernel_grid = {
        "alpha": np.logspace(-3, 2, 11),
        "gamma": 1 / (2 * columns * np.array([0.25, 1, 4, 16])),
    }
    forest = ensemble.RandomForestRegressor(
        n_estimators=50, max_samples=0.75, min_samples_leaf=5, max_features=1 / 3
    )
    network = neural_network.MLPRegressor(hidden_layer_sizes=[400] * 3, batch_size=64, max_iter=20)
    pairs = [
        (rt.OLS(), linear_model.LinearRegression()),
        (rt.Ridge(), search(linear_model.Ridge(), ridge_grid)),
        (rt.KernelRidge(), search(kernel_ridge.KernelRidge(kernel="rbf"), kernel_grid)),
        (rt.Forest(n_trees=50), forest),
        (rt.LightGBM(), lgb.LGBMRegressor(n_jobs=1, verbosity=-1)),
        (rt.NeuralNet(epochs=20), network),
    ]
    for rows in [200, 1000]:
        problem = regression(rows, columns)
        for model, peer in pairs:
            yield Comparison(
                task=type(model).__name__,
                size=problem.size,
                ours=partial(fit_and_forecast, model, problem),
                peer=type(peer).__name__,
                theirs=partial(fit_and_forecast, peer, problem),
            )


GROUPS = [boosting, boosting_defaults, benchmark_models]
