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
from roadtest.kinds.fold import Columns, Fold
from roadtest.studies.entries import ModelEntry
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

    kind: "Kind"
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
        forecasts, model = fit.kind.forecast(model, fold)
        is_finite = all(np.isfinite(column).all() for column in forecasts.values())
        if not is_finite and not fit.may_abstain:
            raise ValueError("A forecast is missing or infinite.")
    except (ValueError, ArithmeticError) as error:
        raise ValueError(
            f"{fit.label} failed on {fold.series} from {fold.origin[0]}: {error}"
        ) from error
    results = {"forecasts": forecasts, "timings": {"seconds": [time.process_time() - started]}}

    chosen = getattr(model, "chosen_", None)
    if chosen:
        results["chosen"] = {"setting": list(chosen), "value": list(map(str, chosen.values()))}
    for name in fit.explain:
        columns = EXPLANATIONS[name].make(model, fold)
        if columns:
            results[name] = columns
    return results


def planned_fits(
    kind: "Kind", name: str, entry: ModelEntry, folds: Iterable[Fold]
) -> Iterator[Fit]:
    """Yield a fit of `kind` for each of the `folds` and each grid point of the `entry` `name`."""
    model_class, accepted = entry.cls, entry.accepted()
    options = {
        series: {label: entry.options(point, series) for label, point in expand(name, entry.grid)}
        for series in [None, *entry.params_by_series]
    }
    for fold in folds:
        offered = {key: value for key, value in fold.settings.items() if key in accepted}
        for label, settings in options.get(fold.entry or fold.series, options[None]).items():
            own_coverage = settings.get("coverage") if "coverage" in kind.columns else None
            yield Fit(
                kind=kind,
                label=label,
                model_class=model_class,
                settings=offered | settings,
                explain=entry.explain,
                fold=_at_coverage(fold, own_coverage),
                may_abstain="survey" in entry.features,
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
    tables["forecasts"] = keys | rows | results["forecasts"] | fold.columns | source
    return tables


def collect(each_fit: Iterable[Results]) -> Tables:
    """Stack the results of `each_fit` into the forecast table, the timings and any explanations."""
    parts: dict[str, list[Columns]] = defaultdict(list)
    for results in each_fit:
        for table, columns in results.items():
            parts[table].append(columns)
    return {table: _stack(found) for table, found in parts.items()}


def forecast(
    kind: "Kind",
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
    """Single values are repeated, and a matrix becomes a column of its rows."""
    names = dict.fromkeys(name for part in parts for name in part)
    columns = defaultdict(list)
    for part in parts:
        arrays = {name: np.asarray(part.get(name, np.nan)) for name in names}
        size = max(len(values) for values in arrays.values() if values.ndim)
        for name, values in arrays.items():
            if values.ndim == 0:
                is_text = values.dtype.kind == "U"
                values = np.full(size, values, dtype=object if is_text else None)
            elif values.ndim == 2:
                values = np.fromiter(values.copy(), dtype=object)
            columns[name].append(values)
    return pd.DataFrame({name: np.concatenate(found) for name, found in columns.items()})
