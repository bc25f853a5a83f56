"""Time `evaluate` on a large panel, and the confidence set, beside their peers.

python benchmarks/panel.py [scores] [cells] [tenfold] [mcs]

Times are CPU seconds of one thread, after imports; each is the best of a few runs. `mcs` needs
bankai-fast-mcs.
"""

import os
import resource
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")

import numpy as np
import pandas as pd

import roadtest as rt
from roadtest.kinds.assess import assess
from roadtest.scoring.settings import Scoring

SERIES, ORIGINS, HORIZONS, MODELS = 1000, 24, 12, 5
HISTORY, SEASON = 60, 12


def panel(series):
    """Monthly series of many sizes, and their forecasts as statsforecast would give them."""
    rng = np.random.default_rng(11)
    months = pd.date_range("2010-01", periods=HISTORY + ORIGINS + HORIZONS, freq="MS")
    sizes = rng.lognormal(size=(series, 1))
    values = sizes * (50 + rng.normal(size=(series, len(months))).cumsum(axis=1))
    names = np.array([f"series {number}" for number in range(series)], dtype=object)
    history = pd.DataFrame(
        {
            "unique_id": names.repeat(HISTORY),
            "ds": np.tile(months[:HISTORY], series),
            "y": values[:, :HISTORY].ravel(),
        }
    )

    origins = np.repeat(HISTORY - 1 + np.arange(ORIGINS), HORIZONS)
    targets = origins + np.tile(np.arange(1, HORIZONS + 1), ORIGINS)
    columns = {
        "unique_id": names.repeat(len(origins)),
        "ds": np.tile(months[targets], series),
        "cutoff": np.tile(months[origins], series),
        "y": values[:, targets].ravel(),
    }
    for model in range(MODELS):
        noise = (1 + 0.1 * model) * sizes * rng.normal(size=(series, len(origins)))
        columns[f"model_{model}"] = (values[:, origins] + noise).ravel()
    return pd.DataFrame(columns), history


def seconds(task, runs=3):
    times = []
    for _ in range(runs):
        started = time.process_time()
        task()
        times.append(time.process_time() - started)
    return min(times)


def report(task, ours, peer, theirs):
    print(f"| {task} | {ours:.3g} | {peer} | {theirs:.3g} | {theirs / ours:.3g} |", flush=True)


def overall(forecasts, history=None):
    options = {} if history is None else {"history": history, "season": SEASON}
    return rt.evaluate(forecasts, **options).tables["overall"]


def as_read(forecasts, history):
    """The long tables that `evaluate` makes of these frames."""
    names = {"unique_id": "series", "ds": "target", "cutoff": "origin", "y": "actual"}
    wide = forecasts.rename(columns=names).astype({"series": "category"})
    wide = wide.assign(horizon=np.resize(np.arange(1, HORIZONS + 1), len(wide)), seed=0)
    keys = [*names.values(), "horizon", "seed"]
    table = wide.melt(keys, var_name="model", value_name="forecast").astype({"model": "category"})
    return table, history.rename(columns=names).astype({"series": "category"})


def scores_alone(table, history):
    found = assess({"point": table}, Scoring(tests=[]), history=history, season=SEASON)
    return found.views["point"].scores["by_series"]


def scores():
    from utilsforecast import losses
    from utilsforecast.evaluation import evaluate

    forecasts, history = panel(SERIES)
    plain = [losses.rmse, losses.mae, losses.bias, losses.wape, losses.smape]
    scaled = [partial(loss, seasonality=SEASON) for loss in (losses.mase, losses.rmsse)]
    with_tests = seconds(partial(overall, forecasts, history))
    alone = seconds(partial(scores_alone, *as_read(forecasts, history)))
    for peer, frame in [
        ("utilsforecast on the same frame", forecasts),
        ("utilsforecast without the cutoffs", forecasts.drop(columns="cutoff")),
    ]:
        theirs = partial(evaluate, frame, plain + scaled, train_df=history, agg_fn="mean")
        took = seconds(theirs, runs=2)
        report("seven scores for each series, once the frame is read", alone, peer, took)
        report("all of evaluate, with the pooled tests", with_tests, peer, took)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "forecasts.csv")
        forecasts.to_csv(path, index=False)
        ours = seconds(lambda: repr(rt.evaluate(path)))
        theirs = seconds(partial(pd.read_csv, path))
        report("the printed answer, from a CSV file", ours, "pandas.read_csv", theirs)


def cells():
    result = rt.evaluate(panel(SERIES)[0])
    for name, what in [("mz", "MZ"), ("tests", "DM and MCS")]:
        took = seconds(lambda name=name: result.tables[name], runs=1)
        print(f"| {what} in each of {SERIES * HORIZONS:,} cells | {took:.3g} | | | |", flush=True)


def tenfold():
    small, large = (seconds(partial(overall, *panel(n)), runs=2) for n in (SERIES, 10 * SERIES))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    report(f"ten times the series (peak {peak:.1f} GB)", large, "itself on a tenth", small)


def mcs():
    from bankai_fast_mcs import ModelConfidenceSet

    def theirs(losses):
        found = ModelConfidenceSet(losses, seed=0, verbose=False)
        found.run(B=5000, b=3, bootstrap="stationary", algorithm="2-pass")

    rng = np.random.default_rng(11)
    seeds = iter(range(1000))  # A new seed for each run, so that no resamples are reused.
    rt.model_confidence_set(rng.random((50, 3)))
    for models in [5, 100, 500]:
        noise = rng.normal(size=(250, models)) * np.linspace(1, 1.3, models)
        losses = (rng.normal(size=(250, 1)) + noise) ** 2
        ours = seconds(lambda L=losses: rt.model_confidence_set(L, block=3, seed=next(seeds)), 2)
        task = f"MCS of {models} models, 250 dates, 5,000 draws"
        report(task, ours, "bankai-fast-mcs", seconds(partial(theirs, losses), runs=2))


if __name__ == "__main__":
    print("| task | seconds | beside | its seconds | times as fast |\n|:--|--:|:--|--:|--:|")
    for benchmark in [scores, cells, tenfold, mcs]:
        if benchmark.__name__ in sys.argv or len(sys.argv) == 1:
            benchmark()
