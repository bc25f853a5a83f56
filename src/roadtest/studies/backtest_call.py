"""A backtest in one call."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from roadtest.datasets.shapes import Panel
from roadtest.studies.run import Run, run_study

TARGET_KEYS = ["transform", "scale", "aggregate"]


def backtest(
    frame: pd.DataFrame | pd.Series | Panel,
    target: str | Sequence[str] | Mapping[str, Mapping[str, Any]],
    models: Mapping[str, Any],
    *,
    combinations: Mapping[str, Any] | None = None,
    scoring: Mapping[str, Any] | None = None,
    reader: Mapping[str, Any] | None = None,
    n_jobs: int = 1,
    progress: bool = True,
    **protocol: Any,
) -> Run:
    """Forecast a series from past origins with each model, score them, and forecast what is next.

    Each model is refitted as the origin moves, on what was known then. This is `run_study` on a
    point study with the design ``backtest``, so the workflow gives the same result.

    Parameters
    ----------
    frame : DataFrame, Series or Panel
        A date column or index, and a column for each series. Or a long table, with the columns
        ``unique_id``, ``ds`` and ``y``. What ``read_fred`` returns will do too, and brings its
        transformation codes.
    target : str, list of str, or mapping
        The column or columns to forecast; the other columns are predictors. In a long table, the
        value column: each series is then a target. A mapping is like the config's `targets`.
    models : mapping of str to model
        The first is the benchmark. Each is a regressor such as ``rt.LGBPlus()`` or any
        scikit-learn pipeline, a model of the series' own history such as ``rt.Naive()``, or a
        mapping like an entry of the config, as in ``{"model": rt.OLS(), "features": "own_lags"}``.
        The objects are copied, and stay unfitted.
    combinations : mapping, optional
        Further forecasts made of the models', as in ``{"average": "mean"}`` or
        ``{"blend": {"method": "inverse_mse", "of": ["ar", "boost"]}}``.
    scoring : mapping, optional
        Like the config's `scoring`.
    reader : mapping, optional
        Options of ``read_panel``, for a frame whose layout it cannot tell. For example,
        ``{"series": "store", "ignore": ["comment"]}`` names a long table's series by store.
    n_jobs : int, default 1
        How many processes share the fits; -1 uses every core. The results do not depend on it.
    progress : bool, default True
        Whether to show a progress bar in a terminal or a notebook.
    **protocol
        Any key of the backtest's protocol, which docs/config.md lists. The main ones are
        `horizons` (default ``[1]``), `periods` (the last 30% of the dates), `refit_every` (1),
        `window` (all rows), `lags` (4), `codes`, `seasonal_lags`, `calendar`, `known_ahead`, and
        `coverage`, which puts an interval around each forecast. `forecast_next` is true here.
        A target's `transform`, `scale` and `aggregate` may be given too, and apply to each target.

    Returns
    -------
    Run
        ``forecasts`` is the forecast table, ``next`` has the forecasts past the last date,
        ``tables`` has the scores and tests, and ``save(folder)`` writes a report.

    Examples
    --------
    >>> import numpy as np
    >>> import pandas as pd
    >>> import roadtest as rt
    >>> months = pd.date_range("2015-01", periods=120, freq="MS")
    >>> noise = np.random.default_rng(0).normal(size=120)
    >>> frame = pd.DataFrame({"sales": 100 + np.arange(120) + noise}, months)
    >>> models = {"naive": rt.Naive(), "drift": rt.Drift()}
    >>> run = rt.backtest(frame, "sales", models, horizons=[1, 3], coverage=0.9)
    >>> list(run.tables["overall"]["model"])
    ['drift', 'naive']
    >>> run.next["target"].dt.strftime("%Y-%m").tolist()
    ['2025-01', '2025-03', '2025-01', '2025-03']
    """
    for_each = {key: protocol.pop(key) for key in TARGET_KEYS if key in protocol}
    targets = {name: {"series": name, **for_each, **keys} for name, keys in _named(target).items()}
    reader = {"reader": "panel", **(reader or {})}
    if isinstance(frame, Panel):
        if frame.by_series:
            raise ValueError("Give a long table as the DataFrame itself, not as a Panel.")
        protocol["codes"] = frame.codes.to_dict() | protocol.get("codes", {})
        frame = frame.levels
    elif isinstance(frame, pd.Series):
        frame = frame.to_frame(next(iter(targets.values()))["series"])
    study = {
        "kind": "point",
        "data": {"data": reader},
        "protocol": {"design": "backtest", "targets": targets, "forecast_next": True, **protocol},
        "models": models,
        "combinations": combinations or {},
        "scoring": scoring or {},
    }
    return run_study(study, {"data": frame}, n_jobs=n_jobs, progress=progress)


def _named(target: Any) -> Mapping[str, Mapping[str, Any]]:
    if isinstance(target, Mapping):
        if not all(isinstance(keys, Mapping) for keys in target.values()):
            raise ValueError(
                "A mapping of targets gives each a name, as in "
                '{"growth": {"series": "sales", "transform": "log_difference"}}.'
            )
        return target
    names = target if pd.api.types.is_list_like(target) else [target]
    return {str(name): {} for name in names}
