"""Our intervals against MAPIE's CQR on LightGBM, on the twelve benchmark sets.

    python benchmarks/widths.py FOLDER [SEEDS]    # FOLDER holds tabular/: data/raw, or a mirror

Each side tries four settings, picks the narrowest on the same fifth of the training rows, and
calibrates there. It prints the table in docs/performance.md.
"""

import logging
import os
import sys
import warnings
from pathlib import Path

from roadtest.pipeline.worker import ONE_THREAD

os.environ.update(ONE_THREAD)

import numpy as np
import pandas as pd
import yaml
from lightgbm import LGBMRegressor, early_stopping
from mapie.regression import ConformalizedQuantileRegressor

import roadtest as rt
from roadtest._utils.files import BUNDLE
from roadtest.datasets.regression import read_benchmark


def ours(X, y, X_new, seed):
    shared = {"validation_fraction": 0.2, "shuffle": False, "random_state": seed}
    models = [rt.TubeNet(**shared), rt.TubeNet(hidden=[128, 128], learning_rate=0.003, **shared)]
    models += [rt.TubeBoost(**shared), rt.TubeBoost(num_leaves=8, **shared)]
    best = min((model.fit(X, y) for model in models), key=lambda model: model.validation_width_)
    return best.predict_interval(X_new), type(best).__name__


def mapie(X, y, X_new, seed):
    cut, candidates = len(y) - round(0.2 * len(y)), []
    for leaves, rows in [(8, 10), (8, 40), (31, 10), (31, 40)]:
        settings = {
            "num_leaves": leaves,
            "min_child_samples": rows,
            "n_estimators": 1000,
            "colsample_bytree": 0.8,
        }
        boosters = [
            LGBMRegressor(
                objective="quantile",
                alpha=alpha,
                n_jobs=1,
                verbosity=-1,
                random_state=seed,
                **settings,
            ).fit(
                X[:cut],
                y[:cut],
                eval_set=[(X[cut:], y[cut:])],
                callbacks=[early_stopping(30, verbose=False)],
            )
            for alpha in (0.05, 0.95)
        ]
        # MAPIE wants a median too, which plays no part in the bounds.
        cqr = ConformalizedQuantileRegressor(
            [*boosters, boosters[0]], confidence_level=0.9, prefit=True
        )
        candidates.append(cqr.conformalize(X[cut:], y[cut:]))

    def bounds(model, rows):
        return np.sort(model.predict_interval(rows, symmetric_correction=True)[1][:, :, 0])

    return bounds(min(candidates, key=lambda model: np.diff(bounds(model, X[cut:])).mean()), X_new)


def compare(folder, seeds):
    paper = yaml.safe_load((BUNDLE / "papers/tube/paper.yaml").read_text())
    for name, entry in paper["studies"]["tube_defaults"]["data"].items():
        layout = {key: entry[key] for key in ["member", "target", "drop"] if key in entry}
        examples = read_benchmark(Path(folder, entry["file"]), **layout)
        X, y = examples.X.to_numpy(), examples.y.to_numpy()
        for seed in range(seeds):
            train, test = np.split(
                np.random.default_rng(seed).permutation(len(y)), [int(0.8 * len(y))]
            )
            own, picked = ours(X[train], y[train], X[test], seed)
            row = {"set": name, "picked": picked}
            for side, (lower, upper) in {
                "our": own.T,
                "MAPIE": mapie(X[train], y[train], X[test], seed).T,
            }.items():
                row[f"{side} coverage"] = np.mean((lower <= y[test]) & (y[test] <= upper))
                row[f"{side} width"] = np.mean(upper - lower)
            yield row


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.INFO)
    runs = pd.DataFrame(compare(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 2)).groupby(
        "set"
    )
    table = runs.mean(numeric_only=True).assign(
        picked=runs["picked"].agg(lambda names: ", ".join(names.unique()))
    )
    table["width ratio"] = table["our width"] / table["MAPIE width"]
    print(
        table.to_markdown(floatfmt=".3g"),
        f"\nMedian width ratio: {table['width ratio'].median():.3f}",
        sep="\n",
    )
