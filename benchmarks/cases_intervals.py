"""speed.py's groups for the interval models."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
import peers
from cases_models import Problem, regression
from comparison import Comparison

import roadtest as rt

# One fit on all rows, with the Tube loss alone: what the PyTorch loop does.
PLAIN_TRAINING = {"delta": 0, "warm_up": 0, "calibrate": False, "validation_fraction": 0}
INTERVAL_MODELS = [
    *[rt.TubeNet, rt.TubeKernel, rt.TubeBoost, rt.TubeLSTM],
    *[rt.QuantileNet, rt.QuantileKernel, rt.QuantileLSTM],
    *[rt.SQR, rt.RQR, rt.QD, rt.GaussianNet, rt.MixtureNet],
]


def networks() -> Iterator[Comparison]:
    """Tube networks, compile included, beside the same training in a PyTorch loop."""
    import_module("torch._dynamo")  # PyTorch imports it for the first optimiser, which is slow.
    table, windows = regression(5000, 10), regression(2500, 16)
    network = partial(rt.TubeNet, batch_size=128, **PLAIN_TRAINING)
    lstm = partial(rt.TubeLSTM, batch_size=64, **PLAIN_TRAINING)
    yield _against_pytorch(network(hidden=[64, 64], steps=6000, n_members=10), table)
    yield _against_pytorch(lstm(hidden=[32], steps=1000, n_members=10), windows, goal=1 / 3)
    yield _against_pytorch(lstm(hidden=[256, 128], steps=50, n_members=4), windows)


def _against_pytorch(model: Any, problem: Problem, goal: float | None = None) -> Comparison:
    name = type(model).__name__
    return Comparison(
        task=f"{name} {model.hidden}, {model.n_members} seeds x {model.steps:,} steps",
        size=problem.size,
        ours=partial(model.fit, problem.X, problem.y),
        peer="PyTorch",
        theirs=partial(
            peers.torch_tube,
            problem.X,
            problem.y,
            hidden=model.hidden,
            steps=model.steps,
            batch_size=model.batch_size,
            seeds=model.n_members,
            recurrent=isinstance(model, rt.TubeLSTM),
        ),
        goal=goal,
    )


def fit_and_cover(model: Any, problem: Problem) -> str:
    """Fit the `model` to a `problem`, and give its width and coverage on the new rows."""
    lower, upper = model.fit(problem.X, problem.y).predict_interval(problem.X_new).T
    covered = (lower <= problem.y_new) & (problem.y_new <= upper)
    return f"width {np.mean(upper - lower):.2f} at {covered.mean():.2f}"


def intervals() -> Iterator[Comparison]:
    """Each interval model at its defaults: five fits on the small table, and one on the large."""
    models = {model.__name__: model() for model in INTERVAL_MODELS}
    models["Conformal(LightGBM)"] = rt.Conformal(rt.LightGBM())
    for rows in [1000, 10_000]:
        problem = regression(rows, 10)
        baseline = partial(fit_and_cover, rt.QuantileBoost(), problem)
        for name, model in models.items():
            yield Comparison(
                task=name,
                size=problem.size,
                ours=partial(fit_and_cover, model, problem),
                peer="QuantileBoost",
                theirs=baseline,
            )


GROUPS = [networks, intervals]
