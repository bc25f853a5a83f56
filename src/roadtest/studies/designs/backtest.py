"""Direct forecasts from a panel of series, refitted as the origin moves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_choice
from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.kinds.fold import Fold
from roadtest.studies.designs.backtest_settings import BacktestSettings
from roadtest.studies.designs.base import ALL_SERIES, Shard, own_share
from roadtest.studies.designs.origins import MOST_WARM_UP_ERRORS, Needs, Origins
from roadtest.studies.entries import Features, ModelEntry
from roadtest.studies.panels import WIDE, BacktestData, joined, panels_of, respelt
from roadtest.studies.sources import Source, dropped_table
from roadtest.studies.targets import Target, Variant
from roadtest.studies.task_facts import data_notes, describe
from roadtest.studies.tasks import Task

NO_ORIGINS = np.array([], dtype=np.int64)


class Backtest(BacktestSettings):
    """`design: backtest`. Its keys are the attributes of `BacktestSettings`."""

    kinds: ClassVar = ("point", "interval", "quantile")
    design: Literal["backtest"]

    def prepare(self, data: dict[str, Source], paths: dict[str, str], shard: Shard) -> Tables:
        """Read the `data` from `paths`, check every target, and describe those of the `shard`."""
        read = BacktestData.read(data, paths)
        self._check_late(read.series)
        if self.other_series and all(WIDE in members for members in read.panels.values()):
            raise ValueError("other_series is for a long table, and there is none. Remove it.")
        own_series = list(self._vintages(read, shard))
        for vintages in own_series:
            for task in vintages:
                task.check()

        dropped = []
        if shard[0] == 0:
            every_series = own_series if shard[1] == 1 else self._vintages(read, ALL_SERIES)
            dropped = read.dropped + data_notes(every_series)
        facts = describe([[task for task in vintages if task.periods] for vintages in own_series])
        series = self._series(read)
        if any(name != entry for name, (entry, _, _) in series.items()):
            # Every shard must know how large the whole long table is, to score it alike.
            cells = sum(len(target.horizons or self.horizons) for _, _, target in series.values())
            facts["long_table"] = pd.DataFrame({"cells": [cells * max(len(self.variants), 1)]})
        return read.to_tables() | facts | {"dropped": dropped_table(dropped)}

    def _check_late(self, series: list[str]) -> None:
        """One vintage may lack a late series. If all do, the name is mistyped."""
        known = {name.casefold() for name in series}
        of_variants = [name for variant in self.variants.values() for name in variant.late or []]
        for name in [*self.listed_late, *of_variants]:
            if name.casefold() not in known:
                require_choice("late series", name, series)

    def _series(self, data: BacktestData) -> dict[str, tuple[str, str, Target]]:
        """By name, each series to forecast: its entry, its member of a long table, its target."""
        series = {}
        for entry, target in self.targets.items():
            members, column = data.locate(target.series)
            in_member = target.model_copy(update={"series": column})
            for member in members:
                name = entry
                if member != WIDE and column == target.series:
                    name = member if len(self.targets) == 1 else f"{entry} {member}"
                series[name] = (entry, member, in_member)
        return series

    def _vintages(self, data: BacktestData, shard: Shard) -> Iterator[list[Task]]:
        """For each series that is scored, its task on each vintage. Most studies have one."""
        for name, (entry, member, target) in own_share(self._series(data), shard).items():
            for variant_name, variant in (self.variants or {"": Variant()}).items():
                settings = self.model_copy(update=variant.protocol_changes)
                with_others = self.other_series and not self.real_time
                panels = panels_of(data.chosen(settings.panels), member, with_others)
                spellings = [*self.codes, *self.known_ahead, *target.parts]
                yield [
                    Task(
                        name=f"{name} | {variant_name}" if variant_name else name,
                        entry=entry,
                        variant_name=variant_name,
                        target=target,
                        variant=variant,
                        settings=settings,
                        panel=respelt(panel, spellings),
                    )
                    for panel in (panels if self.real_time else [joined(panels)])
                ]

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        """Cut the `prepared` data of a `shard` into fits, for a model that sees `features`."""
        return self._folds(prepared, Needs(features=features, donors=True), shard)

    def folds_for(
        self, entry: ModelEntry, kind: str, prepared: Tables, shard: Shard
    ) -> Iterator[Fold]:
        """Yield the folds of the `prepared` `shard` that the model `entry` needs for a `kind`."""
        needs = Needs(
            features=entry.features,
            history=entry.takes_history,
            donors="importance" in entry.explain,
            past_errors=kind == "point" and self.coverage is not None,
            every_step=kind == "point",
        )
        return self._folds(prepared, needs, shard)

    def _folds(self, prepared: Tables, needs: Needs, shard: Shard) -> Iterator[Fold]:
        data = BacktestData.from_tables(prepared)
        for vintages in self._vintages(data, shard):
            if not vintages[0].periods:  # The variant keeps to periods that this target lacks.
                continue
            if self.real_time:
                yield from self._real_time(vintages, needs, data)
            else:
                yield from self._moving_origin(vintages[0], needs, data)

    def _moving_origin(self, task: Task, needs: Needs, data: BacktestData) -> Iterator[Fold]:
        backtested = {}
        for horizon in task.horizons:
            origins = Origins(task, horizon, needs, data)
            by_period = [origins.in_period(period) for period in task.periods]
            newest = origins.newest() if self.forecast_next else None
            earlier = NO_ORIGINS
            if needs.past_errors:
                earlier = origins.warm_up(min(rows[0] for rows in by_period))
            backtested[horizon] = np.sort(np.concatenate([earlier, *by_period]))

            yield from origins.folds(earlier, scored=False)
            for rows in by_period:
                yield from origins.folds(rows)
            if newest is not None:
                yield origins.fold(newest, newest)
        if self.forecast_next:
            latest = backtested[max(backtested)][-MOST_WARM_UP_ERRORS:]
            yield from _steps_between(
                task, needs, data, latest if needs.past_errors else NO_ORIGINS
            )

    def _real_time(self, vintages: list[Task], needs: Needs, data: BacktestData) -> Iterator[Fold]:
        """Each origin uses the first vintage that holds it. Outcomes are first releases."""
        vintages = sorted(vintages, key=lambda task: task.dates[task.last])
        first_at = {task.dates[task.last]: task for task in reversed(vintages)}
        horizons = vintages[0].horizons
        releases = {horizon: _releases(vintages, horizon) for horizon in horizons}
        for date, task in first_at.items():
            is_next = self.forecast_next and date == max(first_at)
            for horizon in horizons:
                origins = Origins(task, horizon, needs, data)
                if needs.past_errors and date == min(first_at):
                    yield from origins.folds(origins.warm_up(task.last), scored=False)
                first_release, revised = releases[horizon].loc[date]
                if is_next or not np.isnan(first_release):
                    origin = origins.newest() if is_next else np.array([task.last])
                    yield replace(
                        origins.fold(origin, origin),
                        actual=np.array([first_release]),
                        columns={"revised": np.array([revised])},
                    )
            if is_next:
                yield from _steps_between(task, needs, data, NO_ORIGINS)


def _steps_between(task: Task, needs: Needs, data: BacktestData, past: Array) -> Iterator[Fold]:
    """The next level adds up the changes at every step, including those that are no horizon.

    Its bounds need the errors of such sums, so one more fit forecasts from the `past` origins.
    """
    target = task.target
    if not needs.every_step or not target.is_change or target.aggregate or task.delay:
        return
    for step in range(1, max(task.horizons)):
        if step not in task.horizons:
            origins = Origins(task, step, needs, data)
            if len(past):
                yield origins.fold(past, past, scored=False)
            yield from origins.folds(origins.newest(), scored=False)


def _releases(vintages: list[Task], horizon: int) -> pd.DataFrame:
    """By origin: the outcome in the first vintage that has it, and in the last vintage."""
    outcomes = [pd.Series(task.outcomes(horizon), task.dates) for task in vintages]
    table = pd.concat(outcomes, axis=1, sort=True)
    return pd.DataFrame({"first": table.bfill(axis=1).iloc[:, 0], "revised": table.iloc[:, -1]})
