"""Fit a model on each fold of a study. Every kind of study comes through here."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from roadtest._utils.schema import expand
from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.kinds.fold import Columns, Fold, History
from roadtest.studies.entries import ModelEntry, has_models, with_models
from roadtest.studies.explanations import EXPLANATIONS

if TYPE_CHECKING:
    from roadtest.kinds import Kind

Results = dict[str, Columns]  # What one fit adds to each table.


@dataclass(frozen=True, kw_only=True)
class Fit:
    """One model to fit on one fold.

    Attributes
    ----------
    kind : Kind
        The kind of forecast.
    label : str
        The model's name in the tables.
    model_class : type
        Makes the model from `settings`.
    settings : dict
        The model's settings, those that the fold offers included.
    explain : list of str
        The explanations to make from the fitted model.
    fold : Fold
        The rows to fit and to forecast.
    may_abstain : bool
        Whether a forecast may be missing, as a survey's may.
    """

    kind: Kind
    label: str
    model_class: Callable[..., Any]
    settings: dict[str, Any]
    explain: list[str]
    fold: Fold
    may_abstain: bool = False


def fit_fold(fit: Fit) -> Results:
    """Carry out a `fit`, and return its forecasts, its time and its explanations."""
    fold = fit.fold
    model = fit.model_class(**fit.settings)
    started = time.process_time()
    try:
        if fold.history is None:
            forecasts, model = fit.kind.forecast(model, fold)
        else:
            forecasts = _from_history(model, fold.history)
        is_finite = all(np.isfinite(column).all() for column in forecasts.values())
        if not is_finite and not fit.may_abstain:
            raise ValueError("A forecast is missing or infinite.")
    except (ValueError, ArithmeticError) as error:
        origin = pd.Index(fold.origin[:1]).astype(str)[0]
        raise ValueError(f"{fit.label} failed on {fold.series} from {origin}: {error}") from error
    results = {"forecasts": forecasts, "timings": {"seconds": [time.process_time() - started]}}

    chosen = getattr(model, "chosen_", None)
    if chosen:
        results["chosen"] = {"setting": list(chosen), "value": list(map(str, chosen.values()))}
    for name in fit.explain:
        columns = EXPLANATIONS[name].make(model, fold)
        if columns:
            results[name] = columns
    return results


def _from_history(model: Any, history: History) -> Columns:
    steps = len(history.weights)
    model.fit(history.training.copy())
    paths = np.array([model.forecast_from(past, steps) for past in history.at_origins], dtype=float)
    if paths.shape[1:] != (steps,):
        raise ValueError(f"forecast_from must return one number for each of {steps} steps.")
    return {"forecast": paths @ history.weights}


def planned_fits(kind: Kind, name: str, entry: ModelEntry, folds: Iterable[Fold]) -> Iterator[Fit]:
    """Yield a fit of `kind` for each of the `folds` and each grid point of the `entry` `name`."""
    model_class, open_settings, takes_names = entry.maker, entry.open_settings(), entry.takes_names
    options = {
        series: {label: entry.options(point, series) for label, point in expand(name, entry.grid)}
        for series in [None, *entry.params_by_series]
    }
    is_nested = any(has_models(each) for by_label in options.values() for each in by_label.values())
    fixed = {}
    if entry.is_object and "coverage" in entry.accepted() - open_settings:
        fixed["coverage"] = getattr(entry.model, "coverage", None)
    if kind.name != "quantile":  # Another kind's model may mean something else by `levels`.
        open_settings = open_settings - {"levels"}
    for fold in folds:
        offered = {key: value for key, value in fold.settings.items() if key in open_settings}
        if takes_names:
            fold = _with_names(fold)
        for label, settings in options.get(fold.entry or fold.series, options[None]).items():
            own_coverage = (fixed | settings).get("coverage")
            if is_nested:
                settings = with_models(settings, fold.seed)
            yield Fit(
                kind=kind,
                label=label,
                model_class=model_class,
                settings=offered | settings,
                explain=entry.explain if fold.scored else [],
                fold=_at_coverage(fold, own_coverage) if kind.name == "interval" else fold,
                may_abstain=entry.is_survey,
            )


def _with_names(fold: Fold) -> Fold:
    if fold.column_names is None:
        return fold
    names = pd.Index(fold.column_names, dtype=object)
    calibration = fold.calibration
    if calibration is not None:
        calibration = (pd.DataFrame(calibration[0], columns=names), calibration[1])
    return replace(
        fold,
        X_train=pd.DataFrame(fold.X_train, columns=names),
        X_test=pd.DataFrame(fold.X_test, columns=names),
        calibration=calibration,
    )


def keyed(fit: Fit, results: Results) -> Results:
    """Put before the `results` of a `fit` the columns that say which fit they came from."""
    fold = fit.fold
    keys = {"series": fold.series, "model": fit.label, "seed": fold.seed, "horizon": fold.horizon}
    if fold.period is not None:
        keys["period"] = fold.period
    tables = {name: keys | columns for name, columns in results.items()}

    rows = {"origin": fold.origin, "target": fold.target, "actual": fold.actual}
    source = {"series_entry": fold.entry or fold.series}
    if fold.variant is not None:
        source["variant"] = fold.variant
    further = fold.columns
    if "quantile_level" in results["forecasts"]:  # Each date has a row for each level.
        n_levels = len(results["forecasts"]["forecast"]) // len(fold.actual)
        rows, further = _repeated(rows, n_levels), _repeated(further, n_levels)
    forecasts = keys | rows | results["forecasts"] | further | source
    if fold.kept is not None:
        forecasts = {
            name: values if _is_single(values) else np.asarray(values)[fold.kept]
            for name, values in forecasts.items()
        }
    if not fold.scored:
        return {"unscored": forecasts, "timings": tables["timings"]}
    return tables | {"forecasts": forecasts}


def _repeated(columns: Columns, times: int) -> Columns:
    return {
        name: values if _is_single(values) else np.repeat(np.asarray(values), times)
        for name, values in columns.items()
    }


def collect(each_fit: Iterable[Results]) -> Tables:
    """Stack the results of `each_fit` into the forecast table, the timings and any explanations."""
    parts: dict[str, list[Columns]] = defaultdict(list)
    for results in each_fit:
        for table, columns in results.items():
            parts[table].append(columns)
    return {table: _stack(found) for table, found in parts.items()}


def forecast(
    kind: Kind,
    name: str,
    entry: ModelEntry,
    folds: Iterable[Fold],
    carry_out: Callable[[Fit], Results] = fit_fold,
) -> Tables:
    """Fit one of a study's models on every fold.

    Parameters
    ----------
    kind : Kind
        The kind of forecast.
    name : str
        The model's name in the config.
    entry : ModelEntry
        Its class and settings.
    folds : iterable of Fold
        The fits that the design asks for.
    carry_out : callable, default fit_fold
        Gives the results of one fit. The workflow's looks among earlier fits first.

    Returns
    -------
    dict of DataFrame
        The forecast table, the timings and any explanations.
    """
    return collect(keyed(fit, carry_out(fit)) for fit in planned_fits(kind, name, entry, folds))


def _at_coverage(fold: Fold, coverage: float | None) -> Fold:
    """A model with a coverage of its own is scored at it, apart from those that aim at another."""
    if coverage is None or coverage == fold.settings["coverage"]:
        return fold
    # The true bounds that a simulation knows belong to the other level.
    columns = {name: fold.columns[name] for name in fold.columns if not name.startswith("true_")}
    return replace(
        fold,
        series=f"{fold.series} at {coverage:g}",
        entry=fold.entry or fold.series,
        settings=fold.settings | {"coverage": coverage},
        columns=columns,
    )


def _stack(parts: list[Columns]) -> pd.DataFrame:
    sizes = [_n_rows(part) for part in parts]
    names = dict.fromkeys(name for part in parts for name in part)
    return pd.DataFrame(
        {name: _column([part.get(name, np.nan) for part in parts], sizes) for name in names}
    )


def _n_rows(part: Columns) -> int:
    return next(len(values) for values in part.values() if not _is_single(values))


def _is_single(values: Any) -> bool:
    return isinstance(values, str) or not hasattr(values, "__len__")


def _column(parts: list[Any], sizes: list[int]) -> Array:
    """Single values are repeated, and a matrix becomes a column of its rows."""
    if all(map(_is_single, parts)):
        return np.repeat(pd.Index(parts).to_numpy(), sizes)
    arrays = []
    for values, size in zip(parts, sizes, strict=True):
        values = np.asarray(values)
        if values.ndim == 0:
            values = np.full(size, values)
        elif values.ndim == 2:
            values = np.fromiter(values.copy(), dtype=object)
        arrays.append(values)
    return np.concatenate(arrays)
