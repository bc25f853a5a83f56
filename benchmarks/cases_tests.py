"""The statistical tests, and `evaluate`."""

from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
from arch.bootstrap import MCS, SPA
from statsmodels.stats.multitest import multipletests
from statsmodels.tsa.stattools import diebold_mariano_test

import roadtest as rt


def losses(n, models):
    rng = np.random.default_rng(11)
    return (
        rng.normal(size=(n, 1)) + rng.normal(size=(n, models)) * np.linspace(1, 1.3, models)
    ) ** 2


def confidence_sets():
    # Another seed at each repeat, so that our cache of resamples is of no help.
    seeds = iter(range(10**6))
    for models in [5, 100]:
        L = losses(250, models)
        arch = {"arch": lambda L=L: MCS(L, 0.1, 5000, 3, "R", seed=0).compute()}
        yield (
            "model_confidence_set",
            f"250 x {models}",
            lambda L=L: rt.model_confidence_set(L, block=3, seed=next(seeds)),
            arch,
        )
    L = losses(250, 1000)
    yield (
        "model_confidence_set",
        "250 x 1,000",
        partial(rt.model_confidence_set, L),
        {"itself on 100 models": partial(rt.model_confidence_set, L[:, :100])},
    )
    L = losses(250, 20)
    yield (
        "superior_ability",
        "250 x 20",
        partial(rt.superior_ability, L, 0, block=3),
        {"arch's SPA": lambda: SPA(L[:, 0], L[:, 1:], 3, seed=0).compute()},
    )


def pairwise_tests():
    for n in [200, 20_000]:
        y, f, g = np.random.default_rng(11).normal(size=(3, n))
        a, b = (y - f) ** 2, (y - g) ** 2
        dm = {"statsmodels' DM": partial(diebold_mariano_test, y, f, g, horizon=4)}
        pvalues = np.random.default_rng(11).random(n)
        holm = {"statsmodels' multipletests": partial(multipletests, pvalues, method="holm")}
        ols = {
            "statsmodels' OLS and Wald test": lambda y=y, f=f: (
                sm.OLS(y - f, sm.add_constant(f))
                .fit(cov_type="HAC", cov_kwds={"maxlags": 3})
                .wald_test(np.eye(2), scalar=True)
            )
        }
        for test, arguments, peer in [
            (rt.diebold_mariano, (a, b, 4), dm),
            (rt.clark_west, (y, f, g, 4), dm),
            (rt.giacomini_white, (a, b, 4), dm),
            (rt.fluctuation_test, (a, b, 4), dm),
            (rt.christoffersen, (y > 1.28, 0.1), dm),
            (rt.kupiec, (y > 1.28, 0.1), dm),
            (rt.holm, (pvalues,), holm),
            (rt.mincer_zarnowitz, (y, f, 4), ols),
            (rt.efficiency_test, (y, f, None, 4), ols),
            (rt.recalibrate, (y, f, 4), ols),
        ]:
            yield test.__name__, f"{n:,}", partial(test, *arguments), peer


def forecasts(rows, series):
    rng = np.random.default_rng(11)
    signal = rng.normal(size=(rows * series, 1))
    frame = pd.DataFrame(signal + rng.normal(size=(rows * series, 5)), columns=["actual", *"abcd"])
    return frame.assign(series=np.repeat(range(series), rows), t=np.tile(range(rows), series))


def evaluating():
    for size, large, small in [
        ("10,000 rows", (10_000, 1), (1000, 1)),
        ("30 series of 200", (200, 30), (200, 3)),
    ]:
        yield (
            "evaluate, 4 models",
            size,
            partial(rt.evaluate, forecasts(*large)),
            {"itself on a tenth": partial(rt.evaluate, forecasts(*small))},
        )


GROUPS = [confidence_sets, pairwise_tests, evaluating]
