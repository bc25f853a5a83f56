"""A study's scores, with the little of its config that tables and figures need."""

import re
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from roadtest._utils.schema import expand
from roadtest._utils.storage import Tables, load
from roadtest.scoring.score import adjust_for_search
from roadtest.scoring.settings import Scoring
from roadtest.studies.targets import Target


@dataclass(frozen=True)
class View:
    kind: str
    scores: Tables
    scoring: Scoring
    loss_name: str = "loss"
    rolling: bool = False
    facts: str = ""  # The data, units and outcomes, for the Mincer-Zarnowitz report.
    has_variants: bool = False
    # For each name that a grid made: the entry's own name, and the point of the grid.
    model_grid: dict[str, tuple[str, dict[str, Any]]] = field(default_factory=dict)
    series_grid: dict[str, tuple[str, dict[str, Any]]] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)  # Of each series, where the config says.

    @classmethod
    def of_study(cls, described: dict[str, Any], folders: list[str]) -> "View":
        from roadtest.studies.config import Study

        study = Study(**described)
        protocol, scoring = described["protocol"], study.full_scoring
        # Shards deal the series out of order.
        order = {name: place for place, name in enumerate(protocol.get("targets") or study.sources)}
        scores = adjust_for_search(load(folders))
        scores = {
            name: _sorted(table, order, list(scoring.samples)) for name, table in scores.items()
        }
        return cls(
            study.kind,
            scores,
            scoring,
            loss_name(study.kind, scoring.loss),
            bool(protocol.get("window")),
            _facts(study.files, protocol),
            bool(protocol.get("variants")),
            _grid(study.models),
            _grid(study.data),
            _units(protocol),
        )

    def with_units(self, series: str) -> str:
        return f"{series} ({self.units[series]})" if series in self.units else series


def loss_name(kind: str, point_loss: str) -> str:
    names = {"distribution": "squared Wasserstein error", "interval": "interval score"}
    return names.get(kind) or {"qlike": "QLIKE", "pinball": "pinball loss"}.get(
        point_loss, f"{point_loss} error"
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
