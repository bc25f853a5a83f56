"""How often each interval model covers at its defaults, on several kinds of table.

    python benchmarks/interval_coverage.py [--seeds 20] [--models TubeBoost QD] [--cases sorted]

It prints the mean coverage over the seeds, with its standard error, at a target of 0.9. It exits
with 1 if a mean is outside its case's tolerance.
"""

import argparse
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from sklearn.ensemble import RandomForestRegressor

import roadtest as rt

TARGET = 0.9
N_PREDICTORS = 5
N_TEST = 2000
MODELS = {
    name: getattr(rt, name)
    for name in [
        "TubeBoost",
        "QuantileBoost",
        "TubeNet",
        "TubeKernel",
        "TubeLSTM",
        "QuantileNet",
        "QuantileKernel",
        "QuantileLSTM",
        "SQR",
        "RQR",
        "QD",
        "GaussianNet",
        "MixtureNet",
    ]
}
MODELS["Conformal"] = lambda random_state: rt.Conformal(
    RandomForestRegressor(30, random_state=random_state)
)


def signal(X):
    return X[:, 0] + np.sin(2 * X[:, 1]) + 0.5 * X[:, 2] * X[:, 3]


def independent(rng, n_rows):
    """A nonlinear signal, and noise whose spread follows a predictor."""
    X = rng.normal(size=(n_rows, N_PREDICTORS))
    return X, signal(X) + (0.5 + 0.5 * np.abs(X[:, 4])) * rng.normal(size=n_rows)


def persistent(rng, n_rows):
    """The predictors and the noise are AR(1) with a coefficient of 0.95."""
    burn_in, coefficient = 200, 0.95
    shocks = rng.normal(size=(burn_in + n_rows, N_PREDICTORS + 1)) * np.sqrt(1 - coefficient**2)
    paths = lfilter([1], [1, -coefficient], shocks, axis=0)[burn_in:]
    X, noise = paths[:, :-1], paths[:, -1]
    return X, signal(X) + noise


def many_zeros(rng, n_rows):
    """Like insurance claims: about seven outcomes in ten are 0, and the rest are skewed."""
    X = rng.normal(size=(n_rows, N_PREDICTORS))
    has_claim = X[:, 0] + rng.normal(size=n_rows) > 0.75
    return X, np.where(has_claim, rng.lognormal(1 + 0.3 * X[:, 1]), 0.0)


def counts(rng, n_rows):
    """Small whole numbers."""
    X = rng.normal(size=(n_rows, N_PREDICTORS))
    return X, rng.poisson(np.exp(0.5 * X[:, 0])).astype(float)


@dataclass(frozen=True)
class Case:
    """A kind of table. The rows after the first `n_training` are the test."""

    draw: Callable
    n_training: int
    tolerance: float
    may_cover_more: bool = False
    sort_by_outcome: bool = False

    def coverage(self, make_model, seed):
        X, y = self.draw(np.random.default_rng(seed), self.n_training + N_TEST)
        training, test = np.split(np.arange(len(y)), [self.n_training])
        if self.sort_by_outcome:
            training = np.argsort(y[training])
        model = make_model(random_state=seed).fit(X[training], y[training])
        lower, upper = model.predict_interval(X[test]).T
        return np.mean((lower <= y[test]) & (y[test] <= upper))

    def holds(self, coverage):
        if coverage > TARGET and self.may_cover_more:
            return True
        return abs(coverage - TARGET) <= self.tolerance


CASES = {
    "independent_100": Case(independent, 100, tolerance=0.03),
    "independent_2000": Case(independent, 2000, tolerance=0.03),
    "persistent": Case(persistent, 500, tolerance=0.05),
    "sorted": Case(independent, 500, tolerance=0.05, may_cover_more=True, sort_by_outcome=True),
    "many_zeros": Case(many_zeros, 500, tolerance=0.03, may_cover_more=True),
    "counts": Case(counts, 500, tolerance=0.03, may_cover_more=True),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--validation-fraction", type=float, help="0.2 holds out one part")
    options = parser.parse_args()

    cells, all_hold = {}, True
    for name in options.models:
        make_model = MODELS[name]
        if options.validation_fraction is not None and name != "Conformal":
            make_model = partial(make_model, validation_fraction=options.validation_fraction)
        cells[name] = {}
        for label in options.cases:
            case = CASES[label]
            shares = pd.Series([case.coverage(make_model, seed) for seed in range(options.seeds)])
            cells[name][label] = f"{shares.mean():.3f} ({shares.sem():.3f})"
            if not case.holds(shares.mean()):
                cells[name][label] += " outside"
                all_hold = False
        print(name, *cells[name].values(), sep=" | ", file=sys.stderr, flush=True)
    print(pd.DataFrame(cells).T.to_markdown())
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main())
