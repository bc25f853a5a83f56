"""Fit one model on each fold of a study. Every kind of study comes through here."""

import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.schema import expand
from roadtest._utils.storage import Tables
from roadtest.studies.designs.base import Fold
from roadtest.studies.entries import ModelEntry
from roadtest.studies.explanations import EXPLANATIONS, Columns


def _point(model: Any, fold: Fold) -> Columns:
    model.fit(fold.X_train, fold.y_train)
    return {"forecast": np.ravel(model.predict(fold.X_test))}


def _distribution(model: Any, fold: Fold) -> Columns:
    forecasts = model.backtest(np.vstack([fold.X_train, fold.X_test]), len(fold.X_train))
    return {"forecast": np.vstack([forecasts, model.forecast()])[: len(fold.actual)]}


def _interval(model: Any, fold: Fold) -> Columns:
    if calibration := fold.context.get("calibration"):
        from roadtest.models.intervals.conformal import Conformal

        conformal = (
            Conformal(model, fold.offered["coverage"])
            .fit(fold.X_train, fold.y_train)
            .calibrate(*calibration)
        )
        bounds, model = conformal.predict_interval(fold.X_test), conformal.model_
    else:
        model.fit(fold.X_train, fold.y_train)
        bounds = model.predict_interval(fold.X_test)
    raw = model.predict_bounds(fold.X_test) if hasattr(model, "predict_bounds") else bounds
    lower, upper = np.sort(bounds).T
    return {
        "lower": lower,
        "upper": upper,
        "crossed": raw[:, 0] > raw[:, 1],
        "coverage": fold.offered["coverage"],
    }


# For each kind of study: how a model forecasts, and the method that it needs.
KINDS = {
    "point": (_point, "predict"),
    "distribution": (_distribution, "backtest"),
    "interval": (_interval, "predict_interval"),
}


def forecast(kind: str, name: str, entry: ModelEntry, folds: Iterable[Fold]) -> Tables:
    """The forecast table, the timings, and any explanations."""
    cls, accepted = entry.cls, entry.accepted()
    variants = {label: entry.options(point) for label, point in expand(name, entry.grid)}
    parts: dict[str, list[Columns]] = defaultdict(list)
    for given in folds:
        offered = {key: value for key, value in given.offered.items() if key in accepted}
        for label, options in variants.items():
            fold = _at_coverage(given, options.get("coverage")) if kind == "interval" else given
            model, started = cls(**offered | options), time.process_time()
            try:
                values = KINDS[kind][0](model, fold)
                # Only a survey may have no answer.
                if "survey" not in entry.features and not all(
                    np.isfinite(column).all() for column in values.values()
                ):
                    raise ValueError("A forecast is missing or infinite.")
            except (ValueError, ArithmeticError) as error:
                raise ValueError(
                    f"{label} failed on {fold.series} from {fold.origin[0]}: {error}"
                ) from error
            keys = {
                "series": fold.series,
                "model": label,
                "seed": fold.seed,
                "horizon": fold.horizon,
            }
            keys |= {} if fold.period is None else {"period": fold.period}
            parts["timings"].append(keys | {"seconds": [time.process_time() - started]})
            when = {"origin": fold.origin, "target": fold.target, "actual": fold.actual}
            parts["forecasts"].append(keys | when | values | fold.columns)
            if chosen := getattr(model, "chosen_", None):
                parts["chosen"].append(
                    keys | {"setting": list(chosen), "value": [str(v) for v in chosen.values()]}
                )
            for explanation in entry.explain:
                if columns := EXPLANATIONS[explanation][0](model, fold):
                    parts[explanation].append(keys | columns)
    return {table: _stack(found) for table, found in parts.items()}


def _at_coverage(fold: Fold, own: float | None) -> Fold:
    """A model with a coverage of its own is scored at it, apart from the models that aim at another."""
    if own in (None, fold.offered["coverage"]):
        return fold
    columns = {
        name: values for name, values in fold.columns.items() if not name.startswith("true_")
    }
    return replace(
        fold,
        series=f"{fold.series} at {own:g}",
        offered=fold.offered | {"coverage": own},
        columns=columns,
    )


def _stack(parts: list[Columns]) -> pd.DataFrame:
    """One frame from many small sets of columns. Single values are repeated, and a matrix becomes its rows."""
    columns = defaultdict(list)
    names = dict.fromkeys(name for part in parts for name in part)
    for part in parts:
        arrays = {name: np.asarray(part.get(name, np.nan)) for name in names}
        size = max(len(values) for values in arrays.values() if values.ndim)
        for name, values in arrays.items():
            if values.ndim == 2:
                values = np.fromiter(values.copy(), dtype=object)
            columns[name].append(
                values
                if values.ndim
                else np.full(size, values, object if values.dtype.kind == "U" else None)
            )
    return pd.DataFrame({name: np.concatenate(found) for name, found in columns.items()})
