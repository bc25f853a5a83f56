"""Further tables that a job can write from a model that it has fitted. `explain` in the config names them."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from roadtest.studies.designs.base import Fold

Columns = dict[str, Any]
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
    variables, names = pd.Series(fold.context["variables"]), fold.context["names"]
    groupings = {"series": variables}
    described = (
        pd.DataFrame(columns=["name", "group"]) if names is None else names.set_index("variable")
    )
    if names is not None:
        groupings["group"] = variables.map(described["group"]).fillna(OTHER_GROUP)
    X, y = fold.X_test[scored], fold.actual[scored]
    parts = {
        by: model.importance(X, y, labels, n_repeats=20, donors=fold.context["donors"])
        for by, labels in groupings.items()
    }
    table = pd.concat(parts, names=["by", "variable"]).reset_index()
    table["name"] = table["variable"].map(described["name"]).fillna(table["variable"])
    table["group"] = table["variable"].map(described["group"]).fillna(OTHER_GROUP)
    return {
        "target": fold.target[0],
        "rows": len(y),
        "own": table["variable"] == fold.context["own"],
        **table,
    }


def history(model: Any, fold: Fold) -> Columns:
    weights, past = model.history_weights(fold.X_test), fold.context["training_dates"]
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
    for name, theta in {"true": fold.context["theta"], "half": fold.context["theta"] / 2}.items():
        residuals = Q[2:] - type(model)(theta=theta).backtest(Q, 2)
        n = len(residuals)
        found[name] = [
            np.vdot(residuals[lag:], residuals[: n - lag]) / residuals[lag:].size
            for lag in range(11)
        ]
    return {"lag": np.arange(11), **found}


# Each explanation, and the attribute that a model needs for it.
EXPLANATIONS: dict[str, tuple[Callable[[Any, Fold], Columns], str]] = {
    "channels": (channels, "decompose"),
    "calibrations": (calibrations, "recalibrated"),
    "steps": (steps, "decompose"),
    "importance": (importance, "importance"),
    "history": (history, "history_weights"),
    "estimates": (estimates, "backtest"),
    "loss_curve": (loss_curve, "loss"),
    "autocovariance": (autocovariance, "loss"),
}
# Those that read what only one design puts in a fold.
ONLY_IN = {"importance": "backtest", "history": "backtest", "autocovariance": "paths"}
