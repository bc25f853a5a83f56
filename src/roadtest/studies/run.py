"""Run a study in this process, through the same functions as the workflow's jobs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import joblib
import pandas as pd
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from threadpoolctl import threadpool_limits

from roadtest._utils.storage import Tables, stack
from roadtest.datasets.download import fetch_all, registry
from roadtest.kinds import KINDS
from roadtest.reporting.evaluation import Evaluation
from roadtest.studies.completion import completed, scores_of
from roadtest.studies.designs.base import ALL_SERIES
from roadtest.studies.fitting import Fit, Results, collect, fit_fold, keyed, planned_fits
from roadtest.studies.presentation import view_of
from roadtest.studies.study import Study, check_study, parse

RAW = Path("data", "raw")


@dataclass(frozen=True, repr=False)
class Run:
    """What a study gave. It prints as a summary, and is scored when that is first needed.

    Attributes
    ----------
    study : Study
        The study, as it was checked.
    written : dict of DataFrame
        The forecast table, the timings and any explanations.
    prepared : dict of DataFrame
        The data as the design prepared them.
    """

    study: Study
    written: Tables
    prepared: Tables

    @property
    def forecasts(self) -> pd.DataFrame:
        """The forecast table: a row for each series, model, seed, horizon and target date."""
        return self.written["forecasts"]

    @cached_property
    def evaluation(self) -> Evaluation:
        """The scores and tests, as `evaluate` returns them."""
        study = self.study
        with threadpool_limits(1):
            scores = scores_of(study, KINDS[study.kind], self.written, self.prepared)
        return Evaluation({study.kind: view_of(study, scores)}, [])

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table of scores and tests, by name."""
        return self.evaluation.tables

    @property
    def next(self) -> pd.DataFrame:
        """The forecasts past the last date."""
        if "next" in self.written:
            return self.written["next"]
        if "next" not in self.tables:
            raise ValueError("The study made no such forecasts. Set `forecast_next: true`.")
        return self.tables["next"]

    def save(self, folder: str | Path) -> Path:
        """Write the tables, the figures and an HTML report to `folder`, and return the report."""
        return self.evaluation.save(folder)

    def __repr__(self) -> str:
        lines = [repr(self.evaluation)]
        if "dropped" in self.prepared:
            by_cause = self.prepared["dropped"].groupby("cause", sort=False)["count"].sum()
            lines += [f"In the data: {count} {cause}." for cause, count in by_cause.items()]
        return "\n".join(lines)


def run_study(
    study: Mapping[str, Any],
    data: Mapping[str, pd.DataFrame] | None = None,
    *,
    n_jobs: int = 1,
    progress: bool = True,
) -> Run:
    """Fit, forecast and score a study in this process.

    Parameters
    ----------
    study : mapping
        Like one entry of the `studies` in config.yaml. Its main keys are these:

        - ``kind``: "point", "interval", "quantile" or "distribution".
        - ``data``: by name, each entry's ``reader``, its ``file`` and the reader's options.
        - ``protocol``: the ``design``, and that design's keys.
        - ``models``: by name, a model or a mapping with ``model`` and ``params``.
        - ``combinations`` and ``scoring``, which are optional, as in `backtest`.

        Each design takes its own readers:

        - "backtest" moves an origin through the dated series of the reader "panel". Its keys
          are ``targets`` and those that `backtest` lists.
        - "splits" holds out rows of "examples" (option ``target``) or windows of "series"
          (``value``, ``window``). Its main keys are ``seeds``, ``test_fraction``, ``coverage``.
        - "expanding" forecasts each period's distribution, from "samples" (``value``,
          ``period``) or "quantiles". Its main keys are ``train_fraction``, ``forecast_next``.
        - "paths" simulates distributions, and takes no data.
    data : mapping of str to DataFrame, optional
        Frames to read in place of files, by the name of their data entry. In a backtest, a frame
        that has no entry is read as a panel.
    n_jobs : int, default 1
        How many processes share the fits; -1 uses every core. The results do not depend on it.
    progress : bool, default True
        Whether to show a progress bar in a terminal or a notebook.

    Returns
    -------
    Run
        It has ``forecasts``, ``tables``, ``next`` and ``save(folder)``.

    Examples
    --------
    >>> import numpy as np
    >>> import pandas as pd
    >>> import roadtest as rt
    >>> rng = np.random.default_rng(0)
    >>> houses = pd.DataFrame({"area": rng.uniform(40, 200, 100), "age": rng.uniform(0, 80, 100)})
    >>> houses["price"] = 3 * houses["area"] - houses["age"] + rng.normal(0, 20, 100)
    >>> study = {
    ...     "kind": "point",
    ...     "data": {"houses": {"reader": "examples", "target": "price"}},
    ...     "protocol": {"design": "splits", "seeds": 3},
    ...     "models": {"ols": rt.OLS(), "ridge": rt.Ridge()},
    ... }
    >>> run = rt.run_study(study, data={"houses": houses})
    >>> list(run.tables["fit"]["model"])
    ['ols', 'ridge']
    """
    checked = _with_frames(study, data or {})
    check_study(checked, "study")
    downloads = [file for file in checked.files if file in registry()]
    fetch_all(downloads, RAW)
    paths = {file: str(RAW / file) if file in downloads else file for file in checked.files}
    prepared = checked.protocol.prepare(checked.sources, paths, ALL_SERIES)

    parts = []
    console = Console(stderr=True)
    is_watched = console.is_terminal or console.is_jupyter
    columns = [*Progress.get_default_columns(), MofNCompleteColumn()]
    bar = Progress(*columns, console=console, transient=True, disable=not (progress and is_watched))
    # One thread a fit, as in the workflow, so that both round alike.
    one_thread = joblib.parallel_config("loky", inner_max_num_threads=1)
    with bar, one_thread, threadpool_limits(1):
        for name, entry in bar.track(checked.models.items(), description="Models"):
            folds = checked.protocol.folds_for(entry, checked.kind, prepared, ALL_SERIES)
            fits = planned_fits(KINDS[checked.kind], name, entry, folds)
            done = joblib.Parallel(n_jobs, return_as="generator")(
                joblib.delayed(_carry_out)(fit) for fit in fits
            )
            parts.append(collect(bar.track(done, description=f"Fits of {name}")))
    written = completed(checked, checked.grid_columns.added_to(stack(parts)), prepared)
    return Run(study=checked, written=written, prepared=prepared)


def _with_frames(entries: Mapping[str, Any], frames: Mapping[str, pd.DataFrame]) -> Study:
    listed = dict(entries.get("data", {}))
    is_backtest = entries.get("protocol", {}).get("design") == "backtest"
    for name in frames:
        if name in listed:
            continue
        if not is_backtest or any("file" in source for source in listed.values()):
            raise ValueError(
                f"The study has no data entry {name!r} for the frame of that name. "
                "Add one that names its reader."
            )
        listed[name] = {"reader": "panel"}
    study = parse(Study, {**entries, "data": listed}, "study")
    given = {name: study.data[name].with_frame(frame) for name, frame in frames.items()}
    return study.model_copy(update={"data": study.data | given})


def _carry_out(fit: Fit) -> Results:
    return keyed(fit, fit_fold(fit))
