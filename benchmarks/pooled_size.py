"""Simulate how often the pooled tests reject, and print the table of docs/tests.md.

python benchmarks/pooled_size.py [RUNS]
"""

import sys

import numpy as np
import pandas as pd
from scipy import special
from scipy.signal import lfilter

from roadtest.scoring.contest import Contest
from roadtest.scoring.settings import Scoring

SERIES, HORIZONS, MODELS = 100, 12, 5
BURN_IN = 40
MISTAKE = 0.7  # In standard deviations of the best forecast's error.
EFFECT = 1.5  # The first model's mistakes are this much larger: about 40% more loss.
SCORING = Scoring(benchmark="m0")
# Origins, periods between origins, the share of variance that all series share, and persistence.
DESIGNS = [
    (50, 1, 0.5, 0.5),
    (50, 1, 0.5, 0.9),
    (200, 1, 0.5, 0.5),
    (200, 1, 0.5, 0.9),
    (3, 12, 0.0, 0.5),
    (3, 12, 0.5, 0.5),
    (3, 1, 0.5, 0.5),
    (1, 1, 0.0, 0.5),
    (1, 1, 0.5, 0.5),
]


def layout(origins):
    """The pool of a table with these origins. Only its losses change from run to run."""
    keys = [
        [f"m{model}" for model in range(MODELS)],
        range(SERIES),
        range(1, HORIZONS + 1),
        origins,
    ]
    index = pd.MultiIndex.from_product(keys, names=["model", "series", "horizon", "origin"])
    rows = index.to_frame(index=False).assign(actual=0.0, loss=0.0)
    contest = Contest.of(rows.assign(target=rows["origin"] + rows["horizon"]), SCORING)
    return contest.pool(contest.entrants).whole()


def squared_errors(rng, origins, shared, rho, effect):
    """Each series is an AR(1). Each model adds an AR(1) mistake to the best forecast.

    The series share part of their shocks, and each model shares part of its mistakes across them.
    """

    def autoregressions(*shape):
        periods = origins[-1] + HORIZONS + 1
        common = rng.standard_normal((*shape, 1, periods))
        own = rng.standard_normal((*shape, SERIES, periods))
        return lfilter([1], [1, -rho], np.sqrt(shared) * common + np.sqrt(1 - shared) * own)

    horizons = np.arange(1, HORIZONS + 1)[:, None]
    outcomes = autoregressions()
    best_errors = outcomes[:, origins + horizons] - rho**horizons * outcomes[:, None, origins]
    mistakes = autoregressions(MODELS)[:, :, None, origins]
    mistakes[0] *= effect
    errors = best_errors + MISTAKE * np.sqrt(1 - rho ** (2 * horizons)) * mistakes
    return errors.reshape(MODELS, -1) ** 2


def rejection_rates(count, step, shared, rho, effect, runs):
    rng = np.random.default_rng(2027)
    origins = BURN_IN + step * np.arange(count)
    part = layout(origins)
    rejections = []
    for _ in range(runs):
        losses = squared_errors(rng, origins, shared, rho, effect)
        tests = part.compare(losses, np.ones(losses.shape[1]), SCORING)
        set_pvalue = tests["mcs_pvalue"].min() if effect == 1 else tests["mcs_pvalue"][0]
        difference = losses[0] - losses[1]
        naive = 2 * special.ndtr(
            -abs(difference.mean()) / difference.std() * len(difference) ** 0.5
        )
        rejections.append(np.array([tests["dm_pvalue"][1], set_pvalue, naive]) < 0.05)
    return 100 * np.mean(rejections, axis=0)


def simulate(runs):
    rows = []
    for design in DESIGNS:
        size = rejection_rates(*design, effect=1, runs=runs)
        power = rejection_rates(*design, effect=EFFECT, runs=runs // 4)
        dm, mcs = (f"{size[test]:.1f} ({power[test]:.0f})" for test in range(2))
        rows.append([*design, dm, mcs, f"{size[2]:.0f}"])
    columns = ["origins", "periods apart", "shared", "persistence", "DM", "MCS", "rows as units"]
    return pd.DataFrame(rows, columns=columns)


if __name__ == "__main__":
    print(simulate(int(sys.argv[1]) if len(sys.argv) > 1 else 1000).to_markdown(index=False))
