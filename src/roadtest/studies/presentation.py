"""From a study's forecasts to its scores, and to the view that tables and figures show."""

import re
from typing import Any

import pandas as pd

from roadtest._utils.schema import expand
from roadtest._utils.storage import Tables
from roadtest.reporting.view import View, loss_name
from roadtest.scoring.score import adjust_for_search
from roadtest.studies.study import Study
from roadtest.studies.targets import Target


def view_of(study: Study, scores: Tables) -> View:
    """Make the view of a `study` from its `scores`, which are those of all its shards, stacked."""
    protocol, scoring = study.protocol.model_dump(mode="json"), study.full_scoring
    # Shards deal the series out of order.
    order = {name: place for place, name in enumerate(protocol.get("targets") or study.sources)}
    scores = adjust_for_search(scores)
    return View(
        kind=study.kind,
        scores={
            name: _sorted(table, order, list(scoring.samples)) for name, table in scores.items()
        },
        scoring=scoring,
        loss_name=loss_name(study.kind, scoring.loss),
        rolling=bool(protocol.get("window")),
        facts=_facts(study.files, protocol),
        has_variants=bool(protocol.get("variants")),
        model_grid=_grid(study.models),
        series_grid=_grid(study.data),
        units=_units(protocol),
        labels=study.labels,
        in_time_order=study.protocol.in_time_order(),
    )


def _grid(entries: dict[str, Any]) -> dict[str, tuple[str, dict[str, Any]]]:
    return {
        label: (name, point)
        for name, entry in entries.items()
        for label, point in expand(name, entry.grid)
        if point
    }


def _sorted(table: pd.DataFrame, series: dict[str, int], samples: list[str]) -> pd.DataFrame:
    def rank(column: pd.Series) -> pd.Series:
        if column.name == "series":
            entries = {name: name.partition(" | ")[0] for name in column.unique()}
            # The series of one file, which the config does not name, follow by name.
            by_name = sorted(entries.values(), key=_numbers_by_value)
            places = {entry: len(series) + place for place, entry in enumerate(by_name)} | series
            return column.map({name: places[entry] for name, entry in entries.items()})
        return (
            column.map({name: place for place, name in enumerate(samples)})
            if column.name == "sample"
            else column
        )

    keys = [key for key in ["sample", "horizon", "series"] if key in table]
    return table.sort_values(keys, key=rank, kind="stable", ignore_index=True) if keys else table


def _numbers_by_value(name: str) -> tuple[list[str | float], str]:
    parts = re.split(r"(\d+(?:\.\d+)?)", name)
    return [float(part) if place % 2 else part for place, part in enumerate(parts)], name


def _units(protocol: dict[str, Any]) -> dict[str, str]:
    targets = {name: Target(**target) for name, target in protocol.get("targets", {}).items()}
    return {
        name: f"{target.transform.replace('_', ' ')} of {target.label}"
        for name, target in targets.items()
    }


def _facts(files: list[str], protocol: dict[str, Any]) -> str:
    if "targets" not in protocol:
        return ""
    units = "; ".join(f"{name} is the {unit}" for name, unit in _units(protocol).items())
    if protocol["real_time"]:
        return f"Units: {units}. Outcomes are first releases, unless the sample is named revised."
    return f"Units: {units}. Outcomes are as revised in the data{f' ({files[0]})' if files else ''}, not first releases."
