"""Further tables that a job can write from a model that it has fitted. `explain` in the config names them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roadtest.kinds.fold import Columns, Fold

OTHER_GROUP = "Own lags and factors"


def channels(model: Any, fold: Fold) -> Columns:
    return {"target": fold.target, "actual": fold.actual, **model.decompose(fold.X_test)}


def calibrations(model: Any, fold: Fold) -> Columns:
    ways = {"origin": "origin", "mean": "mean", "none": False}
    forecasts = {name: model.recalibrated(way).predict(fold.X_test) for name, way in ways.items()}
    return {"target": fold.target, "actual": fold.actual, **forecasts}


def steps(model: Any, fold: Fold) -> Columns:
    return {"tree_share": [model.tree_step_share_]}


def importance(model: Any, fold: Fold) -> Columns:
    """By series, and by group of series. Permuted values come from any origin of the same period."""
    scored = ~np.isnan(fold.actual)
    if not scored.any():
        return {}
    variables, names = pd.Series(fold.predictors.series), fold.predictors.descriptions
    groupings = {"series": variables}
    described = (
        pd.DataFrame(columns=["name", "group"]) if names is None else names.set_index("variable")
    )
    if names is not None:
        groupings["group"] = variables.map(described["group"]).fillna(OTHER_GROUP)
    X, y = fold.X_test[scored], fold.actual[scored]
    parts = {
        by: model.importance(X, y, labels, n_repeats=20, donors=fold.predictors.donors)
        for by, labels in groupings.items()
    }
    table = pd.concat(parts, names=["by", "variable"]).reset_index()
    table["name"] = table["variable"].map(described["name"]).fillna(table["variable"])
    table["group"] = table["variable"].map(described["group"]).fillna(OTHER_GROUP)
    return {
        "target": fold.target[0],
        "rows": len(y),
        "own": table["variable"] == fold.predictors.own_series,
        **table,
    }


def history(model: Any, fold: Fold) -> Columns:
    weights, past = model.history_weights(fold.X_test), fold.predictors.training_dates
    return {
        "target": np.repeat(fold.target, len(past)),
        "past": np.tile(past, len(fold.target)),
        **{name: getattr(weights, name).ravel() for name in ["base", "linear", "tree"]},
        **{name: np.repeat(values, len(past)) for name, values in weights.summary().items()},
    }


def estimates(model: Any, fold: Fold) -> Columns:
    """A distribution model's estimates at the first origin."""
    return {name: values[:1].to_numpy() for name, values in model.estimates_.items()}


def loss_curve(model: Any, fold: Fold) -> Columns:
    thetas = np.geomspace(0.005, 1, 40)
    return {"theta": thetas, "loss": model.loss(fold.X_train, thetas)}


def autocovariance(model: Any, fold: Fold) -> Columns:
    """Of the residuals under the true theta, and under half of it, at lags 0 to 10."""
    Q, found = fold.X_train, {}
    for name, theta in {"true": fold.true_theta, "half": fold.true_theta / 2}.items():
        residuals = Q[2:] - type(model)(theta=theta).backtest(Q, 2)
        n = len(residuals)
        found[name] = [
            np.vdot(residuals[lag:], residuals[: n - lag]) / residuals[lag:].size
            for lag in range(11)
        ]
    return {"lag": np.arange(11), **found}


@dataclass(frozen=True)
class Explanation:
    """How to `make` a table, the `model_method` that it needs, and its only `design`, if any."""

    make: Callable[[Any, Fold], Columns]
    model_method: str
    design: str | None = None


EXPLANATIONS = {
    "channels": Explanation(channels, "decompose"),
    "calibrations": Explanation(calibrations, "recalibrated"),
    "steps": Explanation(steps, "decompose"),
    "importance": Explanation(importance, "importance", design="backtest"),
    "history": Explanation(history, "history_weights", design="backtest"),
    "estimates": Explanation(estimates, "backtest"),
    "loss_curve": Explanation(loss_curve, "loss"),
    "autocovariance": Explanation(autocovariance, "loss", design="paths"),
}
