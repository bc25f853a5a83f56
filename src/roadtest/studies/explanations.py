"""Further tables from a fitted model. A model's `explain` in the config names them.

Each function takes the fitted `model` and its `fold`, and returns the columns of its table.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roadtest.kinds.fold import Columns, Fold, Predictors

OTHER_GROUP = "Own lags and factors"
PERMUTATIONS = 20
LONGEST_LAG = 10


def channels(model: Any, fold: Fold) -> Columns:
    """Split each forecast of `model` in `fold` into its base, linear and tree parts."""
    return {"target": fold.target, "actual": fold.actual, **model.decompose(fold.X_test)}


def calibrations(model: Any, fold: Fold) -> Columns:
    """Forecast the `fold` with the same fit of `model` under each calibration."""
    ways = {"origin": "origin", "mean": "mean", "none": False}
    forecasts = {name: model.recalibrated(way).predict(fold.X_test) for name, way in ways.items()}
    return {"target": fold.target, "actual": fold.actual, **forecasts}


def steps(model: Any, fold: Fold) -> Columns:
    """Give the share of the boosting steps of `model` that were trees. `fold` is not needed."""
    return {"tree_share": [model.tree_step_share_]}


def importance(model: Any, fold: Fold) -> Columns:
    """Measure what `model` loses in `fold` when a series, or a group of series, is permuted.

    Permuted values come from any origin of the same period.
    """
    has_outcome = ~np.isnan(fold.actual)
    if not has_outcome.any():
        return {}
    predictors = _predictors(fold)
    series = pd.Series(predictors.series)
    groupings = {"series": series}
    names: dict[str, str] = {}
    groups: dict[str, str] = {}
    if predictors.descriptions is not None:
        described = predictors.descriptions.set_index("variable")
        names = described["name"].dropna().to_dict()
        groups = described["group"].dropna().to_dict()
        groupings["group"] = series.map(lambda variable: groups.get(variable, OTHER_GROUP))

    X, y = fold.X_test[has_outcome], fold.actual[has_outcome]
    parts = {
        by: model.importance(X, y, labels, n_repeats=PERMUTATIONS, donors=predictors.donors)
        for by, labels in groupings.items()
    }
    table = pd.concat(parts, names=["by", "variable"]).reset_index()
    table["name"] = [names.get(variable, variable) for variable in table["variable"]]
    table["group"] = [groups.get(variable, OTHER_GROUP) for variable in table["variable"]]
    is_own = table["variable"] == predictors.own_series
    return {"target": fold.target[0], "rows": len(y), "own": is_own, **table}


def history(model: Any, fold: Fold) -> Columns:
    """Give the weight of each training outcome in each forecast of `model` in `fold`."""
    weights = model.history_weights(fold.X_test)
    past = _predictors(fold).training_dates
    columns = {"target": np.repeat(fold.target, len(past)), "past": np.tile(past, len(fold.target))}
    for channel in ["base", "linear", "tree"]:
        columns[channel] = np.ravel(getattr(weights, channel))
    for name, values in weights.summary().items():
        columns[name] = np.repeat(values, len(past))
    return columns


def estimates(model: Any, fold: Fold) -> Columns:
    """Give the estimates of a distribution `model` at the first origin. `fold` is not needed."""
    return {name: values[:1].to_numpy() for name, values in model.estimates_.items()}


def loss_curve(model: Any, fold: Fold) -> Columns:
    """Give the loss of a smoothing `model` on the training rows of `fold`, across thetas."""
    thetas = np.geomspace(0.005, 1, 40)
    return {"theta": thetas, "loss": model.loss(fold.X_train, thetas)}


def autocovariance(model: Any, fold: Fold) -> Columns:
    """Give the autocovariances of `model`'s residuals, at the true theta of `fold` and half it."""
    if fold.true_theta is None:
        raise ValueError("The explanation autocovariance needs the design paths.")
    lags = range(LONGEST_LAG + 1)
    columns: Columns = {"lag": np.array(lags)}
    for name, theta in {"true": fold.true_theta, "half": fold.true_theta / 2}.items():
        residuals = fold.X_train[2:] - type(model)(theta=theta).backtest(fold.X_train, 2)
        n_periods = len(residuals)
        columns[name] = [
            np.vdot(residuals[lag:], residuals[: n_periods - lag]) / residuals[lag:].size
            for lag in lags
        ]
    return columns


def _predictors(fold: Fold) -> Predictors:
    if fold.predictors is None:
        raise ValueError("This explanation needs the predictors of a backtest.")
    return fold.predictors


@dataclass(frozen=True)
class Explanation:
    """A table that a fitted model can give.

    Attributes
    ----------
    make : callable
        Makes its columns from a model and its fold.
    model_method : str
        The method that the model must have.
    designs : tuple of str
        The only designs in which it works. Empty if it works in any.
    """

    make: Callable[[Any, Fold], Columns]
    model_method: str
    designs: tuple[str, ...] = ()


EXPLANATIONS = {
    "channels": Explanation(channels, "decompose"),
    "calibrations": Explanation(calibrations, "recalibrated"),
    "steps": Explanation(steps, "decompose"),
    "importance": Explanation(importance, "importance", designs=("backtest",)),
    "history": Explanation(history, "history_weights", designs=("backtest",)),
    "estimates": Explanation(estimates, "backtest"),
    "loss_curve": Explanation(loss_curve, "loss"),
    "autocovariance": Explanation(autocovariance, "loss", designs=("paths",)),
}
