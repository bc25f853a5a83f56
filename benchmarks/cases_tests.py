"""speed.py's groups for the statistical tests. panel.py times `evaluate` on many series."""

from collections.abc import Iterator
from functools import partial
from itertools import count

import numpy as np
import pandas as pd
import statsmodels.api as sm
from arch.bootstrap import MCS, SPA
from comparison import Comparison
from statsmodels.stats.multitest import multipletests
from statsmodels.tsa.stattools import diebold_mariano_test

import roadtest as rt

DATES, BLOCK, DRAWS = 250, 3, 5000
MODELS_IN_SET = [5, 100]
HORIZON = 4


def squared_errors(models: int) -> np.ndarray:
    """The losses of so many `models`, which share a shock and run from better to worse."""
    rng = np.random.default_rng(11)
    shock = rng.normal(size=(DATES, 1))
    return (shock + rng.normal(size=(DATES, models)) * np.linspace(1, 1.3, models)) ** 2


def forecasts(rows: int, series: int) -> pd.DataFrame:
    """A table of outcomes and four models' forecasts, with so many `rows` for each `series`."""
    rng = np.random.default_rng(11)
    signal = rng.normal(size=(rows * series, 1))
    frame = pd.DataFrame(signal + rng.normal(size=(rows * series, 5)), columns=["actual", *"abcd"])
    return frame.assign(series=np.repeat(range(series), rows), t=np.tile(range(rows), series))


def confidence_sets() -> Iterator[Comparison]:
    """The bootstrap tests, beside arch. panel.py puts the confidence set beside bankai-fast-mcs."""
    seeds = count()  # A new seed for each repeat, so that no resamples are reused.

    def our_set(losses: np.ndarray) -> None:
        rt.model_confidence_set(losses, block=BLOCK, draws=DRAWS, seed=next(seeds))

    def their_set(losses: np.ndarray) -> None:
        MCS(losses, size=0.1, reps=DRAWS, block_size=BLOCK, method="R", seed=0).compute()

    for models in MODELS_IN_SET:
        yield Comparison(
            task="model_confidence_set",
            size=f"{DATES} x {models}",
            ours=partial(our_set, squared_errors(models)),
            peer="arch",
            theirs=partial(their_set, squared_errors(models)),
        )
    losses = squared_errors(20)
    yield Comparison(
        task="superior_ability",
        size=f"{DATES} x 20",
        ours=lambda: rt.superior_ability(losses, benchmark=0, block=BLOCK, seed=next(seeds)),
        peer="arch",
        theirs=lambda: SPA(losses[:, 0], losses[:, 1:], block_size=BLOCK, seed=0).compute(),
    )


def single_tests() -> Iterator[Comparison]:
    """Each test of one or two forecasts, beside the nearest thing in statsmodels."""
    for rows in [200, 20_000]:
        yield from _single_tests(rows)


def _single_tests(rows: int) -> Iterator[Comparison]:
    rng = np.random.default_rng(11)
    actual, first, second = rng.normal(size=(3, rows))
    pvalues = rng.random(rows)
    losses = (actual - first) ** 2, (actual - second) ** 2
    missed = actual > 1.28

    def wald_test() -> None:
        regression = sm.OLS(actual - first, sm.add_constant(first))
        fit = regression.fit(cov_type="HAC", cov_kwds={"maxlags": HORIZON - 1})
        fit.wald_test(np.eye(2), scalar=True)

    peers = {
        "its DM test": partial(diebold_mariano_test, actual, first, second, horizon=HORIZON),
        "its OLS and Wald test": wald_test,
        "its multipletests": partial(multipletests, pvalues, method="holm"),
    }
    tests_by_peer = {
        "its DM test": [
            partial(rt.diebold_mariano, *losses, horizon=HORIZON),
            partial(rt.clark_west, actual, first, second, horizon=HORIZON),
            partial(rt.giacomini_white, *losses, horizon=HORIZON),
            partial(rt.fluctuation_test, *losses, horizon=HORIZON),
            partial(rt.christoffersen, missed, rate=0.1),
            partial(rt.kupiec, missed, rate=0.1),
        ],
        "its OLS and Wald test": [
            partial(rt.mincer_zarnowitz, actual, first, horizon=HORIZON),
            partial(rt.efficiency_test, actual, first, horizon=HORIZON),
            partial(rt.recalibrate, actual, first, horizon=HORIZON),
            partial(rt.dynamic_quantile, actual, 0.1 * first - 1.28, level=0.1),
        ],
        "its multipletests": [partial(rt.holm, pvalues)],
    }
    for peer, tests in tests_by_peer.items():
        for test in tests:
            yield Comparison(
                task=test.func.__name__, size=f"{rows:,}", ours=test, peer=peer, theirs=peers[peer]
            )


GROUPS = [confidence_sets, single_tests]
