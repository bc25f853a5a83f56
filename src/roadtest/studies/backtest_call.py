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
    nested: Sequence[str] | None = None,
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
        ``unique_id``, ``ds`` and ``y``. Whole numbers may stand for the dates. What ``read_fred``
        returns will do too, and brings its transformation codes.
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
    nested : list of str, optional
        Models that nest the benchmark. They also get the Clark-West test.
    scoring : mapping, optional
        Any of ``benchmark``, ``loss`` ("squared", "absolute", "qlike" or "pinball"), ``quantile``,
        ``by_cell``, ``level``, ``draws`` and ``seed``, as in `evaluate`.
    reader : mapping, optional
        For a frame whose layout is not plain: its column of dates (``time``), columns to
        ``ignore``, a long table's ``series`` and ``value``, and codes that are ``missing``. For
        example, ``{"series": "store", "ignore": ["comment"]}``.
    n_jobs : int, default 1
        How many processes share the fits; -1 uses every core. The results do not depend on it.
    progress : bool, default True
        Whether to show a progress bar in a terminal or a notebook.
    **protocol
        The keys of a backtest's protocol. The main ones, with their defaults, are these:

        - ``horizons=[1]``: how many periods ahead.
        - ``periods``: named spans of the target dates to score, such as
          ``{"test": {"start": "2019-01"}}``. By default, the last 30% of the dates.
        - ``refit_every=1``: how many origins share a fit.
        - ``window``: how many of the latest rows train. By default, all.
        - ``coverage``: puts an interval of this level, such as 0.9, around each forecast.
        - ``transform="level"``: or "difference", "log" or "log_difference" of each target.
        - ``scale=1``: multiplies the transformed target.
        - ``aggregate``: with "average" or "sum", the outcome covers all periods up to the horizon.
        - ``lags=4``, ``seasonal_lags=0``: how many recent values and past seasons are predictors.
        - ``season``: the periods in a season. By default it follows from the dates.
        - ``calendar``: parts of the target date that are predictors, such as ``["month"]``.
        - ``known_ahead``: columns whose future values are known, such as a planned price.
        - ``late``: columns that are published a period late. By default, those that end early.
        - ``codes``: FRED's transformation code for each predictor, such as ``{"price": 5}``.
        - ``forecast_next=True``: whether to forecast past the last date.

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
    scoring = dict(scoring or {})
    if nested is not None:
        scoring["nests_benchmark"] = [nested] if isinstance(nested, str) else list(nested)
    study = {
        "kind": "point",
        "data": {"data": reader},
        "protocol": {"design": "backtest", "targets": targets, "forecast_next": True, **protocol},
        "models": models,
        "combinations": combinations or {},
        "scoring": scoring,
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
