"""Direct forecasts from a panel of series, refitted as the origin moves."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any, ClassVar, Literal

import numpy as np
import pandas as pd
import pydantic
from pydantic import NonNegativeInt, PositiveInt

from roadtest import timeline
from roadtest.arrays import Array
from roadtest.checks import require_choice
from roadtest.datasets.shapes import Panel, Survey
from roadtest.studies.designs.base import Fold, Protocol, Shard, own_share, require_shape
from roadtest.studies.entries import Features
from roadtest.studies.features import build, transform, transform_panel
from roadtest.studies.schema import Date, Share, Span
from roadtest.studies.sources import Source, dropped_rows, dropped_table
from roadtest.studies.storage import Tables
from roadtest.studies.surveys import survey_forecast
from roadtest.studies.targets import CODES, Target, Task, Variant

FEWEST_TRAINING_ROWS = 12
DEFAULT_TEST_SHARE = 0.3


class Backtest(Protocol):
    kinds: ClassVar = ("point", "interval")
    design: Literal["backtest"]
    targets: dict[str, Target] = pydantic.Field(min_length=1)
    horizons: list[PositiveInt] = pydantic.Field([1], min_length=1)
    periods: dict[str, Span] = {}  # Of target dates. By default, the last 30%.
    first_origin: Date | None = None
    window: PositiveInt | None = None  # Training rows; by default all.
    refit_every: PositiveInt = 1
    leave_out: Span | None = None  # Of training.
    lags: PositiveInt = 4
    moving_averages: list[PositiveInt] = [2, 4, 8]
    factors: NonNegativeInt = 4
    codes: dict[str, Literal[1, 2, 3, 4, 5, 6, 7]] = {}
    late: list[str] | Literal["edge"] = "edge"  # Series published a period late; "edge": those empty in the last row.
    panels: list[str] | None = None  # Which data entries to join; by default all.
    real_time: bool = False  # Each data entry is a vintage, used only at its own last date.
    variants: dict[str, Variant] = {}
    coverage: Share = 0.9
    seed: int = 0
    forecast_next: bool = False

    @pydantic.model_validator(mode="after")
    def _no_overlap(self) -> "Backtest":
        if len(set(self.horizons)) < len(self.horizons):
            raise ValueError("horizons lists a horizon twice.")
        for target in self.targets.values():
            for (a, first), (b, second) in combinations((self.periods | target.periods).items(), 2):
                if not (_precedes(first, second) or _precedes(second, first)):
                    raise ValueError(f"The periods {a} and {b} overlap. To score a part apart, use scoring.samples.")
        return self

    def samples(self) -> dict[str, Span]:
        return self.periods

    def prepare(self, data: dict[str, Source], paths: dict[str, str], shard: Shard) -> Tables:
        tables: Tables = {}
        panels: list[dict[str, Any]] = []
        surveys, dropped = [], []
        for name, source in data.items():
            content = source.read(paths)
            if isinstance(content, pd.DataFrame):
                tables["names"] = content
                continue
            require_shape(name, content, Panel, Survey)
            dropped += dropped_rows(name, content.dropped)
            if isinstance(content, Survey):
                surveys.append(content.answers)
                continue
            if len(levels := content.levels.dropna(how="all")) <= FEWEST_TRAINING_ROWS:
                raise ValueError(f"{name} has {len(levels)} dates, too few to train on and to test.")
            tables[f"levels{len(panels)}"] = timeline.complete(levels)
            panels.append({"name": name, "codes": content.codes[levels.columns].to_numpy()})
        if not panels:
            raise ValueError("A backtest needs a panel of series. Add data with the reader `panel` or `fred`.")
        if surveys:
            tables["surveys"] = pd.concat(surveys, ignore_index=True)
        return tables | {
            "panels": pd.DataFrame(panels),
            "dropped": dropped_table([] if shard[0] else dropped),
        }

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        panels = {
            row.name: Panel(levels := prepared[f"levels{row.Index}"], pd.Series(row.codes, levels.columns))
            for row in prepared["panels"].itertuples()
        }
        for name, target in own_share(self.targets, shard).items():
            if self.real_time:
                yield from self._real_time(name, target, list(panels.values()), features, prepared)
                continue
            for label, variant in (self.variants or {"": Variant()}).items():
                changes = {
                    key: value for key, value in variant if key not in ("features", "periods") and value is not None
                }
                protocol = self.model_copy(update=changes)
                which = variant.features if features == "all" else features
                task = protocol._task(f"{name} | {label}" if label else name, target, protocol._joined(panels), which)
                periods = {key: span for key, span in task.periods.items() if key in (variant.periods or [key])}
                for horizon in self.horizons:
                    yield from protocol._moving_origin(replace(task, periods=periods), horizon, prepared)

    def _joined(self, panels: dict[str, Panel]) -> Panel:
        for name in self.panels or []:
            require_choice("panel", name, panels)
        chosen = [panels[name] for name in self.panels or panels]
        if len({timeline.months_apart(panel.levels.index) for panel in chosen}) > 1:
            raise ValueError("The study's panels differ in frequency. Bring them to one.")
        levels = pd.concat([panel.levels for panel in chosen], axis=1, sort=True).loc[: chosen[0].levels.index[-1]]
        if levels.columns.has_duplicates:
            raise ValueError(f"Two panels hold {levels.columns[levels.columns.duplicated()][0]}. Name one in `panels`.")
        return Panel(levels.loc[chosen[0].levels.index[0] :], pd.concat([panel.codes for panel in chosen]))

    def _task(self, name: str, target: Target, panel: Panel, features: str) -> Task:
        named = [*filter(None, [target.series, target.minus]), *self.codes]
        respelt = {name.casefold(): name for name in named if name not in panel.levels}
        names = [respelt.get(column.casefold(), column) for column in panel.levels]  # Letter case does not matter.
        panel = Panel(panel.levels.set_axis(names, axis=1), panel.codes.set_axis(names))
        for series in named:
            require_choice("series", series, panel.levels.columns)
        late = panel.levels.iloc[-1].isna() if self.late == "edge" else panel.levels.columns.isin(self.late)
        levels = timeline.complete(panel.levels, ahead=max(self.horizons))
        own = levels[target.series] - (levels[target.minus] if target.minus else 0)
        if "log" in target.transform and (own <= 0).any():
            raise ValueError(f"{target.label} is not positive on {(own <= 0).idxmax().date()}, so it has no log.")
        if own.isna().all():
            raise ValueError(f"{target.label} has no values.")
        predictors = transform_panel(levels, pd.Series(panel.codes.to_dict() | self.codes))
        predictors = predictors.mask(np.broadcast_to(late, predictors.shape), predictors.shift())
        own = transform(own, CODES[target.transform]).rename(target.label)
        return Task(name, target, own, predictors, self.periods | target.periods, features)

    def _moving_origin(self, task: Task, horizon: int, prepared: Tables) -> Iterator[Fold]:
        dates = task.own.index
        last = dates.get_loc(task.own.last_valid_index())
        spans = {key: timeline.within(dates, span.start, span.end) for key, span in task.periods.items()}
        for key, inside in (spans or {"test": np.arange(len(dates)) > (1 - DEFAULT_TEST_SHARE) * last}).items():
            origins = np.flatnonzero(inside[horizon : last + 1])
            if not len(origins):
                raise ValueError(f"{task.name} ends on {dates[last].date()}, and has no date in the period {key}.")
            for start in range(0, len(origins), self.refit_every):
                yield self._fold(task, horizon, origins[start : start + self.refit_every], origins, prepared)
        if self.forecast_next:
            yield self._fold(task, horizon, np.array([last]), np.array([last]), prepared)

    def _real_time(
        self, name: str, target: Target, vintages: list[Panel], features: Features, prepared: Tables
    ) -> Iterator[Fold]:
        """Each origin uses the first vintage that holds it. Outcomes are first releases, with revised ones beside."""
        tasks = [self._task(name, target, panel, features) for panel in vintages]
        tasks.sort(key=lambda task: task.own.last_valid_index())
        releases = pd.concat([task.own for task in tasks], axis=1, sort=True)
        first_release, revised = releases.bfill(axis=1).iloc[:, 0], releases.iloc[:, -1]
        for task in {task.own.last_valid_index(): task for task in reversed(tasks)}.values():
            origin = np.array([task.own.index.get_loc(task.own.last_valid_index())])
            for horizon in self.horizons:
                if first_release.notna()[dates := task.own.index[origin + horizon]].all():
                    fold = self._fold(task, horizon, origin, origin, prepared)
                    yield replace(fold, actual=first_release[dates].to_numpy(), columns={"revised": revised[dates]})

    def _training_rows(self, task: Task, horizon: int, refit: int) -> tuple[Array, Array]:
        """The origins whose outcome is known at the refit; and the rows that scaling and factors may see."""
        dates, row = task.own.index, np.arange(len(task.own))
        first = dates.get_loc(task.own.first_valid_index()) + self.lags - 1
        usable = timeline.within(dates, self.first_origin) & (row >= first) & (row <= refit)
        if self.window:
            usable &= row > refit - horizon - self.window
        if self.leave_out:
            usable &= ~timeline.within(dates, self.leave_out.start, self.leave_out.end)
        train = np.flatnonzero((usable[:-horizon] & usable[horizon:]) & task.own.notna().to_numpy()[horizon:])
        if len(train) < FEWEST_TRAINING_ROWS:
            raise ValueError(
                f"{task.name} has {len(train)} training rows at {dates[refit].date()}, and needs "
                f"{FEWEST_TRAINING_ROWS}. Start the period later, or lengthen the window."
            )
        return train, usable

    def _fold(self, task: Task, horizon: int, origins: Array, period: Array, prepared: Tables) -> Fold:
        dates, outcomes = task.own.index, task.own.to_numpy()
        train, known = self._training_rows(task, horizon, origins[0])
        behind: list[str]
        if "survey" in task.features:
            if "surveys" not in prepared or not task.target.survey or timeline.months_apart(dates) != 3:
                raise ValueError(f"Surveys need quarterly data, an `spf` entry, and a `survey` key on {task.name}.")
            variable, code, later = (
                task.target.survey,
                CODES[task.target.transform],
                task.features == "later_survey",
            )
            X, behind = (
                survey_forecast(prepared["surveys"], variable, code, dates, horizon, later)[:, None],
                [],
            )
        else:
            X, behind = build(
                task.own, task.predictors, known, task.features, self.lags, self.moving_averages, self.factors
            )
        context: dict[str, Any] = {
            "variables": behind, "own": task.target.label, "names": prepared.get("names"), "donors": X[period],
            "training_dates": dates[train + horizon],
        }  # fmt: skip
        return Fold(
            task.name, self.seed, horizon, dates[origins], dates[origins + horizon],
            X[train], outcomes[train + horizon], X[origins], outcomes[origins + horizon],
            offered={"random_state": self.seed, "coverage": self.coverage, "shuffle": False}, context=context,
        )  # fmt: skip


def _precedes(first: Span, second: Span) -> bool:
    return bool(first.end and second.start and timeline.span(first.end)[1] < timeline.span(second.start)[0])
