"""Simulate how often each test rejects, with and without an effect, for docs/tests.md.

python benchmarks/size_and_power.py [RUNS]
"""

import sys
from itertools import product

import numpy as np
import pandas as pd
from scipy.signal import lfilter

import roadtest as rt

BURN_IN = 100
MODELS = 10


def autoregression(shocks, rho):
    return lfilter([1], [1, -rho], shocks, axis=0)


def calibrated_forecast(rng, n, horizon, rho):
    """An AR(1) and its best forecast, so that the Mincer-Zarnowitz null holds."""
    y = autoregression(rng.standard_normal(BURN_IN + n), rho)
    return y[-n:], rho**horizon * y[-n - horizon : -horizon]


def equally_good_errors(rng, n, horizon, rho, models):
    """The best forecast's error, plus each model's own AR(1) mistake of the same size."""
    y, best = calibrated_forecast(rng, n, horizon, rho)
    spread = np.sqrt((1 - rho ** (2 * horizon)) / (1 - rho**2))
    mistakes = autoregression(rng.standard_normal((BURN_IN + n, models)), rho)[-n:] * np.sqrt(
        1 - rho**2
    )
    return (y - best)[:, None] / spread + mistakes


def diebold_mariano(rng, n, horizon, rho, effect):
    losses = equally_good_errors(rng, n, horizon, rho, 2) ** 2 * [1 + effect, 1]
    for variance in ["cosine", "acf", "bartlett"]:
        result = rt.diebold_mariano(*losses.T, horizon, variance)
        yield variance + "*" * (variance == "cosine"), result.pvalue, result.note


def mincer_zarnowitz(rng, n, horizon, rho, effect):
    y, forecast = calibrated_forecast(rng, n, horizon, rho)
    forecast = forecast + effect * np.sqrt((1 - rho ** (2 * horizon)) / (1 - rho**2))
    default = rt.mincer_zarnowitz(y, forecast, horizon)
    yield "auto*", default.pvalue, default.note
    for cov in ["hc3", "newey-west", "cosine"]:
        result = rt.mincer_zarnowitz(y, forecast, horizon, cov)
        yield cov, result.pvalue, result.note


def confidence_set(rng, n, horizon, rho, effect):
    losses = equally_good_errors(rng, n, horizon, rho, MODELS) ** 2
    losses[:, 0] *= 1 + effect
    for name, block in {"auto*": None, "block 1": 1, "block 3": 3, "block 10": 10}.items():
        result = rt.model_confidence_set(losses, block=block, draws=500)
        yield name, result.pvalues[0] if effect else result.pvalues.min(), result.note


def simulate(test, runs):
    rng = np.random.default_rng(2027)
    rows = [
        (n, horizon, rho, effect, option, pvalue < 0.05, bool(note))
        for n, horizon, rho, effect in product([15, 50, 200], [1, 4], [0.5, 0.9], [0, 1])
        for _ in range(runs // 4 if effect else runs)
        for option, pvalue, note in test(rng, n, horizon, rho, effect)
    ]
    draws = pd.DataFrame(
        rows, columns=["n", "h", "persistence", "effect", "option", "rejects", "warned"]
    )
    rates = 100 * draws.groupby(["effect", "option", "n", "h", "persistence"], sort=False).mean()
    cells = rates.loc[0].rejects.map("{:.1f}".format) + rates.loc[1].rejects.map(" ({:.0f})".format)
    table = cells.unstack("option")[draws.option.unique()]
    return table.assign(warned=rates.loc[0].loc[table.columns[0]].warned.round()).reset_index()


if __name__ == "__main__":
    for test in [diebold_mariano, mincer_zarnowitz, confidence_set]:
        table = simulate(test, int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
        print(f"\n{test.__name__}\n\n{table.to_markdown(index=False)}", flush=True)
