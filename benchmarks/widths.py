"""Compare our intervals with MAPIE's on the twelve regression sets, and write widths.md.

    python benchmarks/widths.py FOLDER [SEEDS]

FOLDER holds tabular/: it is data/raw, or a mirror. Each side tries four settings, picks the
narrowest on the same fifth of the training rows, and calibrates there. MAPIE's side is
conformalised quantile regression on LightGBM.
"""

import argparse
import logging
import os
import warnings
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml
from lightgbm import LGBMRegressor, early_stopping
from mapie.regression import ConformalizedQuantileRegressor
from threadpoolctl import threadpool_limits

import roadtest as rt
from roadtest._utils.files import BUNDLE, write_text
from roadtest.datasets.regression import read_benchmark
from roadtest.pipeline.worker import ONE_THREAD

OUTPUT = Path(__file__).resolve().with_suffix(".md")
COVERAGE = 0.9
TRAINING_SHARE = 0.8
HELD_OUT_SHARE = 0.2  # Of the training rows: the last ones.


def our_best(X: np.ndarray, y: np.ndarray, seed: int) -> Any:
    """Fit four of our models to `X` and `y` with this `seed`, and return the narrowest."""
    shared = {
        "coverage": COVERAGE,
        "validation_fraction": HELD_OUT_SHARE,
        "shuffle": False,
        "random_state": seed,
    }
    models = [
        rt.TubeNet(**shared),
        rt.TubeNet(hidden=[128, 128], learning_rate=0.003, **shared),
        rt.TubeBoost(**shared),
        rt.TubeBoost(num_leaves=8, **shared),
    ]
    return min((model.fit(X, y) for model in models), key=lambda model: model.validation_width_)


def mapies_best(X: np.ndarray, y: np.ndarray, seed: int) -> ConformalizedQuantileRegressor:
    """Fit four of MAPIE's models to `X` and `y` with this `seed`, and return the narrowest."""
    cut = len(y) - round(HELD_OUT_SHARE * len(y))
    X_held, y_held = X[cut:], y[cut:]

    def quantile_booster(level: float, leaves: int, leaf_rows: int) -> LGBMRegressor:
        booster = LGBMRegressor(
            objective="quantile",
            alpha=level,
            num_leaves=leaves,
            min_child_samples=leaf_rows,
            n_estimators=1000,
            colsample_bytree=0.8,
            n_jobs=1,
            verbosity=-1,
            random_state=seed,
        )
        stop = early_stopping(30, verbose=False)
        return booster.fit(X[:cut], y[:cut], eval_set=[(X_held, y_held)], callbacks=[stop])

    models = []
    for leaves, leaf_rows in product([8, 31], [10, 40]):
        lower, upper = (quantile_booster(level, leaves, leaf_rows) for level in [0.05, 0.95])
        # MAPIE wants a median as the third, which plays no part in the bounds.
        model = ConformalizedQuantileRegressor(
            [lower, upper, lower], confidence_level=COVERAGE, prefit=True
        )
        models.append(model.conformalize(X_held, y_held))
    return min(models, key=lambda model: np.diff(mapies_bounds(model, X_held)).mean())


def mapies_bounds(model: ConformalizedQuantileRegressor, X: np.ndarray) -> np.ndarray:
    """Return the lower and upper bound that the `model` gives each row of `X`."""
    _, bounds = model.predict_interval(X, symmetric_correction=True)
    return np.sort(bounds[:, :, 0])


def compare(X: np.ndarray, y: np.ndarray, seed: int) -> dict[str, Any]:
    """Split `X` and `y` by this `seed`, and give each side's coverage and width as a row."""
    shuffled = np.random.default_rng(seed).permutation(len(y))
    train, test = np.split(shuffled, [int(TRAINING_SHARE * len(y))])
    ours = our_best(X[train], y[train], seed)
    theirs = mapies_best(X[train], y[train], seed)
    bounds = {"our": ours.predict_interval(X[test]), "MAPIE's": mapies_bounds(theirs, X[test])}

    row: dict[str, Any] = {"picked": type(ours).__name__}
    for side, interval in bounds.items():
        lower, upper = interval.T
        row[f"{side} coverage"] = np.mean((lower <= y[test]) & (y[test] <= upper))
        row[f"{side} width"] = np.mean(upper - lower)
    return row


def compare_on_each_set(folder: Path, seeds: int) -> Iterator[dict[str, Any]]:
    """Yield a row for each of the twelve sets in `folder`, and each of so many `seeds`."""
    paper = yaml.safe_load((BUNDLE / "papers/tube/paper.yaml").read_text(encoding="utf-8"))
    for name, entry in paper["studies"]["tube_defaults"]["data"].items():
        layout = {key: entry[key] for key in ["member", "target", "drop"] if key in entry}
        examples = read_benchmark(folder / entry["file"], **layout)
        for seed in range(seeds):
            yield {"set": name} | compare(examples.X.to_numpy(), examples.y.to_numpy(), seed)


def report(rows: pd.DataFrame, seeds: int) -> str:
    """Write the page of means over the `rows` of so many `seeds`."""
    by_set = rows.groupby("set")
    table = by_set.mean(numeric_only=True)
    table["width ratio"] = table["our width"] / table["MAPIE's width"]
    table["picked"] = by_set["picked"].agg(lambda names: ", ".join(names.unique()))
    ratios, means = table["width ratio"], table.mean(numeric_only=True)
    our_coverage, their_coverage = means[["our coverage", "MAPIE's coverage"]]
    lines = [
        "# Interval widths against MAPIE",
        "",
        f"`python benchmarks/widths.py data/raw {seeds}` writes this file.",
        "[Performance](../docs/performance.md#interval-widths-against-mapie) has the method.",
        "",
        table.to_markdown(floatfmt=".3g"),
        "",
        f"The median width ratio is {ratios.median():.3f}.",
        f"Ours are narrower on {(ratios < 1).sum()} of the {len(ratios)} sets.",
        f"The mean coverage is {our_coverage:.3f} for ours, and {their_coverage:.3f} for MAPIE's.",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    """Run the comparison, and print and save its page."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("seeds", type=int, nargs="?", default=2)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    logging.disable(logging.INFO)
    os.environ.update(ONE_THREAD)  # For JAX, which has not started yet.
    with threadpool_limits(1):
        rows = pd.DataFrame(compare_on_each_set(arguments.folder, arguments.seeds))
    page = report(rows, arguments.seeds)
    write_text(OUTPUT, page)
    print(page)


if __name__ == "__main__":
    main()
