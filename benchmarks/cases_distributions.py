"""speed.py's group for the models of distributions."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
import peers
from comparison import Comparison

import roadtest as rt

DAYS, QUANTILES = 5000, 100
TRAINING_SHARE = 0.7
MODELS = {
    "WAR": rt.WAR(),
    "WAR, auto": rt.WAR(order="auto"),
    "ATM": rt.ATM(),
    "ATM, difference": rt.ATM(maps="difference"),
    "ODAM": rt.ODAM(),
    "DoDRM": rt.DoDRM(),
    "SpeedBlend": rt.SpeedBlend(),
    "RunningMean": rt.RunningMean(),
    "RandomWalk": rt.RandomWalk(),
}


def daily_quantiles() -> np.ndarray:
    """A row of quantiles for each day, with heavy tails and a scale that wanders."""
    rng = np.random.default_rng(11)
    wandering = 0.05 * rng.normal(size=(DAYS, 1)).cumsum(axis=0) % 1
    scale = np.exp(wandering + 0.3 * rng.normal(size=(DAYS, 1)))
    return np.sort(scale * rng.standard_t(5, size=(DAYS, QUANTILES)))


def distributions() -> Iterator[Comparison]:
    """WES beside plain versions of it, and the other models' backtests beside that of WES."""
    Q = daily_quantiles()
    start = round(TRAINING_SHARE * DAYS)
    size = f"{DAYS:,} x {QUANTILES}"
    thetas_on_the_grid = peers.wes_on_a_grid(Q, start)

    def wes_backtest() -> str:
        model = rt.WES()
        model.backtest(Q, start)
        gaps = np.abs(model.estimates_.theta[:-1] - thetas_on_the_grid)
        return f"theta within {gaps.max():.4f}"

    yield Comparison(
        task="WES.backtest",
        size=size,
        ours=wes_backtest,
        peer="the authors' 999 states, in NumPy",
        theirs=partial(peers.wes_on_a_grid, Q, start),
    )
    yield Comparison(
        task="WES.fit",
        size=size,
        ours=lambda: f"theta {rt.WES().fit(Q).theta_:.5f}",
        peer="Brent's method on a loop over rows",
        theirs=lambda: f"{peers.wes_by_brent(Q):.5f}",
    )
    baseline = partial(rt.WES().backtest, Q, start)
    for name, model in MODELS.items():
        yield Comparison(
            task=f"backtest of {name}",
            size=size,
            ours=partial(model.backtest, Q, start),
            peer="that of WES",
            theirs=baseline,
        )

    days = np.repeat(range(DAYS), 80)
    values = pd.Series(np.random.default_rng(11).normal(size=len(days)), days)
    yield Comparison(
        task="to_quantiles",
        size=f"{DAYS:,} x 80",
        ours=partial(rt.to_quantiles, values.index, values, quantiles=QUANTILES),
        peer="pandas' groupby and quantile",
        theirs=lambda: values.groupby(level=0).quantile(np.linspace(0, 1, QUANTILES)),
    )


GROUPS = [distributions]
