"""From a study's scores to the view that its tables and figures show."""

import re

import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.kinds import KINDS
from roadtest.reporting.view import OwnUnits, View
from roadtest.studies.completion import scoring_of
from roadtest.studies.designs.backtest import Backtest
from roadtest.studies.study import Study
from roadtest.studies.targets import Target


def view_of(study: Study, scores: Tables) -> View:
    """Make the view of a `study` from its `scores`, which are those of all its shards, stacked."""
    protocol, scoring = study.protocol, scoring_of(study, scores)
    backtest = protocol if isinstance(protocol, Backtest) else None
    targets = backtest.targets if backtest else {}

    scores = dict(scores)
    for name in [name for name in scores if name.endswith("descriptions")]:
        if "series_entry" not in scores[name]:
            scores[name] = _described_by_config(scores[name], study)
    series = _series_in_order(scores["descriptions"], list(targets or study.sources))
    samples = {name: place for place, name in enumerate(scoring.samples)}
    view = View(
        kind=KINDS[study.kind],
        scores={name: _sorted(table, series, samples) for name, table in scores.items()},
        scoring=scoring,
        in_time_order=protocol.in_time_order(),
        rolling=bool(getattr(protocol, "window", None)),
        facts=_facts(backtest, study.files) if backtest else "",
        has_variants=bool(backtest and backtest.variants),
        units=_units(targets),
        own_units=_own_units(targets, scores["descriptions"]),
        labels=study.labels,
    )
    return view.kind.pool(view)


def _described_by_config(described: pd.DataFrame, study: Study) -> pd.DataFrame:
    """Give a table of format 1 its descriptive columns, by making again the names it holds."""
    described = described.assign(series_entry=described["series"])
    if isinstance(study.protocol, Backtest) and study.protocol.variants:
        described["variant"] = None
        for target in study.protocol.targets:
            for variant in study.protocol.variants:
                rows = described["series"] == f"{target} | {variant}"
                described.loc[rows, ["series_entry", "variant"]] = [target, variant]
    return study.grid_columns.added_to({"forecasts": described})["forecasts"]


def _units(targets: dict[str, Target]) -> dict[str, str]:
    """Say briefly how each target was transformed. A plain level needs no words."""
    units = {}
    for name, target in targets.items():
        words = []
        if target.transform != "level":
            words.append(target.transform.replace("_", " "))
        if target.aggregate:
            words.append(f"{target.aggregate} over the horizon")
        if target.scale != 1:
            words.append(f"times {target.scale:g}")
        if words:
            units[name] = ", ".join(words)
    return units


def _own_units(targets: dict[str, Target], described: pd.DataFrame) -> dict[str, OwnUnits]:
    found = {}
    for series, entry in zip(described["series"], described["series_entry"], strict=True):
        if entry not in targets:
            continue
        target = targets[entry]
        # Changes add up to the level at the target date, of a column that may be named otherwise.
        if target.is_change:
            is_renamed = series == entry and entry != target.label
            found[series] = OwnUnits(column=target.label if is_renamed else None)
        else:
            found[series] = OwnUnits(aggregate=target.aggregate)
    return found


def _series_in_order(described: pd.DataFrame, in_config: list[str]) -> dict[str, int]:
    """Return each series' place. Shards deal them out of order.

    They follow the config. The many series of one file, which it does not name, follow by name.
    """
    places = {name: place for place, name in enumerate(in_config)}
    entries = described.drop_duplicates("series").set_index("series")["series_entry"]
    has_variants = "variant" in described

    def rank(name: str) -> tuple[int, list[str | float]]:
        if name in places:
            return places[name], []
        if has_variants and entries[name] in places:
            return places[entries[name]], []
        return len(places), _numbers_by_value(name)

    return {name: place for place, name in enumerate(sorted(entries.index, key=rank))}


def _numbers_by_value(name: str) -> list[str | float]:
    """Split `name` into text and numbers, so that "T=400" sorts before "T=1600"."""
    parts = re.split(r"(\d+(?:\.\d+)?)", name)
    return [float(part) if place % 2 else part for place, part in enumerate(parts)]


def _sorted(table: pd.DataFrame, series: dict[str, int], samples: dict[str, int]) -> pd.DataFrame:
    places = {"sample": samples, "series": series}

    def rank(column: pd.Series) -> pd.Series:
        return column.map(places[column.name]) if column.name in places else column

    keys = [key for key in ["sample", "horizon", "series"] if key in table]
    if not keys:
        return table
    return table.sort_values(keys, key=rank, kind="stable", ignore_index=True)


def _facts(backtest: Backtest, files: list[str]) -> str:
    units = "; ".join(f"{name} is the {target.units}" for name, target in backtest.targets.items())
    if backtest.real_time:
        return f"Units: {units}. Outcomes are first releases, unless the sample is named revised."
    source = f" ({files[0]})" if files else ""
    return f"Units: {units}. Outcomes are as revised in the data{source}, not first releases."
