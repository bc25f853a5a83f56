"""The comparison behind TubeNet's default delta. It uses none of the twelve benchmark sets.

    python benchmarks/tube_delta.py FOLDER     # FOLDER holds tabular/: data/raw, or a mirror

It prints each candidate's coverage, and its width and interval score as ratios to those of a warm
start with no delta: geometric means over 13 tables, and the worst table.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import load_diabetes, make_friedman1, make_friedman2

import roadtest as rt
from roadtest.datasets import regression

SEEDS = range(4, 8)
N_TEST = 3000
# Each is a warm-up and a delta. A delta in `tune` is calibrated back to the full coverage.
CANDIDATES = [(0.7, 0.0), (0.7, 0.02), (0.7, 0.04), (0, 0.03), (0, 0.05)]


def real_tables(folder):
    tables = {
        "auto": regression.read_auto_mpg(folder / "mpg.csv"),
        "bike": regression.read_bike(folder / "bike_train.csv"),
        "community": regression.read_community(folder / "communities.data"),
        "star": regression.read_star(folder / "STAR.csv"),
    }
    arrays = {name: (t.X.to_numpy(float), t.y.to_numpy(float)) for name, t in tables.items()}
    return arrays | {"diabetes": load_diabetes(return_X_y=True)}


def draws(real, seed):
    """Yield each table's name, predictors, outcomes and number of training rows."""
    rng = np.random.default_rng(seed)
    for name, (X, y) in real.items():
        order = rng.permutation(len(y))
        yield name, X[order], y[order], int(0.8 * len(y))
    for n_training in [500, 5000]:
        n = n_training + N_TEST
        yield f"friedman {n_training}", *make_friedman1(n, noise=1, random_state=seed), n_training
        yield f"smooth {n_training}", *make_friedman2(n, noise=2, random_state=seed), n_training
        X = rng.normal(size=(n, 8))
        signal = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2]
        skewed = signal + (0.3 + abs(X[:, 3])) * rng.chisquare(2, n) / 2
        yield f"skewed {n_training}", X, skewed, n_training
        heavy = np.exp(signal / 3) + 0.2 * rng.standard_t(2.5, n)
        yield f"heavy {n_training}", X, heavy, n_training


def compare(real, seed):
    for table, X, y, cut in draws(real, seed):
        for warm_up, delta in CANDIDATES:
            model = rt.TubeNet(
                warm_up=warm_up, tune={"delta": [delta]}, validation_fraction=0.2, random_state=seed
            )
            lower, upper = model.fit(X[:cut], y[:cut]).predict_interval(X[cut:]).T
            yield {
                "table": table,
                "candidate": f"warm_up {warm_up}, delta {delta}",
                "coverage": np.mean((lower <= y[cut:]) & (y[cut:] <= upper)),
                "width": np.mean(upper - lower),
                "score": -model.score(X[cut:], y[cut:]),
            }


if __name__ == "__main__":
    real = real_tables(Path(sys.argv[1], "tabular"))
    runs = pd.DataFrame([run for seed in SEEDS for run in compare(real, seed)])
    summary = runs.groupby("candidate")[["coverage"]].mean()
    for measure in ["width", "score"]:
        means = runs.pivot_table(index="table", columns="candidate", values=measure)
        ratios = means.div(means["warm_up 0.7, delta 0.0"], axis=0)
        summary[measure] = np.exp(np.log(ratios).mean())
        summary[f"median {measure}"] = ratios.median()
        summary[f"worst {measure}"] = ratios.max()
    print(summary.to_markdown(floatfmt=".3f"))
