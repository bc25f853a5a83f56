"""Direct forecasts from a panel of series, refitted as the origin moves."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any, ClassVar, Literal

import numpy as np
import pandas as pd
import pydantic
from pydantic import NonNegativeInt, PositiveInt

from roadtest._utils import calendars
from roadtest._utils.checks import require_choice
from roadtest._utils.schema import Date, Share, Span
from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.datasets.shapes import Panel, Survey
from roadtest.kinds.fold import Fold, Predictors
from roadtest.studies.designs.base import Protocol, Shard, own_share, require_shape
from roadtest.studies.entries import Features
from roadtest.studies.features import build
from roadtest.studies.sources import Source, dropped_rows, dropped_table
from roadtest.studies.surveys import survey_forecast
from roadtest.studies.targets import (
    CODES,
    WHOLE_TEST,
    Target,
    Task,
    Variant,
    joined,
    respelt,
    transformed,
)

FEWEST_TRAINING_ROWS = 12
DEFAULT_TEST_SHARE = 0.3
PROTOCOL_CHANGES = {"panels", "seed", "late", "leave_out"}  # What a variant may change.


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
    late: list[str] | Literal["edge"] = (
        "edge"  # Series published a period late; "edge": those empty in the last row.
    )
    panels: list[str] | None = None  # Which data entries to join; by default all.
    real_time: bool = False  # Each data entry is a vintage, used only at its own last date.
    variants: dict[str, Variant] = {}
    coverage: Share = 0.9
    seed: int = 0
    forecast_next: bool = False

    @pydantic.model_validator(mode="after")
    def _consistent(self) -> "Backtest":
        if len(set(self.horizons)) < len(self.horizons):
            raise ValueError("horizons lists a horizon twice.")
        for target in self.targets.values():
            for (a, first), (b, second) in combinations((self.periods | target.periods).items(), 2):
                if not (_precedes(first, second) or _precedes(second, first)):
                    raise ValueError(
                        f"The periods {a} and {b} overlap. To score a part apart, use scoring.samples."
                    )
        for variant in self.variants.values():
            for period in variant.periods or []:
                require_choice("period", period, self.period_names())
        return self

    def period_names(self) -> list[str]:
        each = [list(self.periods | target.periods) for target in self.targets.values()]
        return (
            list(dict.fromkeys(name for names in each for name in names or [WHOLE_TEST]))
            if any(each)
            else []
        )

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
                raise ValueError(
                    f"{name} has {len(levels)} dates, too few to train on and to test."
                )
            tables[f"levels{len(panels)}"] = calendars.complete(levels)
            panels.append({"name": name, "codes": content.codes[levels.columns].to_numpy()})
        if not panels:
            raise ValueError(
                "A backtest needs a panel of series. Add data with the reader `panel` or `fred`."
            )
        self._check_late(
            [column for number in range(len(panels)) for column in tables[f"levels{number}"]]
        )
        if surveys:
            tables["surveys"] = pd.concat(surveys, ignore_index=True)
        return tables | {
            "panels": pd.DataFrame(panels),
            "dropped": dropped_table([] if shard[0] else dropped),
        }

    def _check_late(self, columns: list[str]) -> None:
        """One vintage may lack a late series. If all do, the name is mistyped, and the series would be seen early."""
        known = {column.casefold() for column in columns}
        for late in [self.late, *(variant.late for variant in self.variants.values())]:
            for series in late if isinstance(late, list) else []:
                if series.casefold() not in known:
                    require_choice("late series", series, dict.fromkeys(columns))

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        panels = {
            row.name: Panel(
                levels := prepared[f"levels{row.Index}"], pd.Series(row.codes, levels.columns)
            )
            for row in prepared["panels"].itertuples()
        }
        for name, target in own_share(self.targets, shard).items():
            for label, variant in (self.variants or {"": Variant()}).items():
                changes = {
                    key: value
                    for key, value in variant
                    if key in PROTOCOL_CHANGES and value is not None
                }
                protocol, series = (
                    self.model_copy(update=changes),
                    f"{name} | {label}" if label else name,
                )
                which = variant.features if features == "all" else features
                tasks = [
                    protocol._task(series, target, panel, which)
                    for panel in protocol._vintages(panels)
                ]
                if variant.periods:
                    if not set(variant.periods) & set(tasks[0].periods or [WHOLE_TEST]):
                        continue
                    periods = {
                        key: span
                        for key, span in tasks[0].periods.items()
                        if key in variant.periods
                    }
                    tasks = [replace(task, periods=periods) for task in tasks]
                if self.real_time:
                    folds = protocol._real_time(tasks, prepared)
                else:
                    folds = protocol._moving_origin(tasks[0], prepared)
                for fold in folds:
                    yield replace(fold, entry=name, variant=label or None)

    def _vintages(self, panels: dict[str, Panel]) -> list[Panel]:
        for name in self.panels or []:
            require_choice("panel", name, panels)
        chosen = [panels[name] for name in self.panels or panels]
        return chosen if self.real_time else [joined(chosen)]

    def _task(self, name: str, target: Target, panel: Panel, features: str) -> Task:
        panel = respelt(panel, [*self.codes, *target.parts])
        listed = set() if self.late == "edge" else {series.casefold() for series in self.late}
        late = (
            panel.levels.iloc[-1].isna()
            if self.late == "edge"
            else panel.levels.columns.str.casefold().isin(listed)
        )
        own, predictors = transformed(
            target, panel, dict(self.codes), np.asarray(late), max(self.horizons)
        )
        # A vintage holds just what was known, and with "edge" the origin is when the target's value comes out.
        delay = not self.real_time and any(part.casefold() in listed for part in target.parts)
        return Task(
            name, target, own, predictors, self.periods | target.periods, features, int(delay)
        )

    def _moving_origin(self, task: Task, prepared: Tables) -> Iterator[Fold]:
        dates = task.own.index
        last = dates.get_loc(task.own.last_valid_index())
        spans = {
            key: calendars.within(dates, span.start, span.end) for key, span in task.periods.items()
        }
        spans = spans or {WHOLE_TEST: np.arange(len(dates)) > (1 - DEFAULT_TEST_SHARE) * last}
        for horizon in self.horizons:
            for key, inside in spans.items():
                origins = np.flatnonzero(inside[horizon : last + 1])
                if not len(origins):
                    raise ValueError(
                        f"{task.name} ends on {dates[last].date()}, and has no date in the period {key}."
                    )
                for start in range(0, len(origins), self.refit_every):
                    yield self._fold(
                        task, horizon, origins[start : start + self.refit_every], origins, prepared
                    )
            if self.forecast_next:
                newest = np.arange(
                    last, min(last + task.delay + 1, len(dates) - max(self.horizons))
                )
                yield self._fold(task, horizon, newest, newest, prepared)

    def _real_time(self, tasks: list[Task], prepared: Tables) -> Iterator[Fold]:
        """Each origin uses the first vintage that holds it. Outcomes are first releases, with revised ones beside."""
        tasks.sort(key=lambda task: task.own.last_valid_index())
        releases = pd.concat([task.own for task in tasks], axis=1, sort=True)
        first_release, revised = releases.bfill(axis=1).iloc[:, 0], releases.iloc[:, -1]
        for end, task in {task.own.last_valid_index(): task for task in reversed(tasks)}.items():
            origin = np.array([task.own.index.get_loc(end)])
            is_next = self.forecast_next and end == first_release.last_valid_index()
            for horizon in self.horizons:
                if (
                    first_release.notna()[dates := task.own.index[origin + horizon]].all()
                    or is_next
                ):
                    fold = self._fold(task, horizon, origin, origin, prepared)
                    yield replace(
                        fold,
                        actual=first_release[dates].to_numpy(),
                        columns={"revised": revised[dates]},
                    )

    def _training_rows(self, task: Task, horizon: int, refit: int) -> tuple[Array, Array]:
        """The origins whose outcome is known at the refit; and the rows that scaling and factors may see."""
        dates, row = task.own.index, np.arange(len(task.own))
        first = dates.get_loc(task.own.first_valid_index()) + self.lags - 1 + task.delay
        usable = calendars.within(dates, self.first_origin) & (row >= first) & (row <= refit)
        if self.window:
            usable &= row > refit - task.delay - horizon - self.window
        if self.leave_out:
            usable &= ~calendars.within(dates, self.leave_out.start, self.leave_out.end)
        published = usable & task.own.notna().to_numpy() & (row <= refit - task.delay)
        train = np.flatnonzero(usable[:-horizon] & published[horizon:])
        if len(train) < FEWEST_TRAINING_ROWS:
            raise ValueError(
                f"{task.name} has {len(train)} training rows at {dates[refit].date()}, and needs "
                f"{FEWEST_TRAINING_ROWS}. Start the period later, or lengthen the window."
            )
        return train, usable

    def _fold(
        self, task: Task, horizon: int, origins: Array, period: Array, prepared: Tables
    ) -> Fold:
        dates, outcomes = task.own.index, task.own.to_numpy()
        train, known = self._training_rows(task, horizon, origins[0])
        X, behind = self._predictors(task, horizon, known, prepared)
        predictors = Predictors(
            series=behind,
            own_series=task.target.label,
            descriptions=prepared.get("names"),
            donors=X[period],
            training_dates=dates[train + horizon],
        )
        return Fold(
            series=task.name,
            seed=self.seed,
            horizon=horizon,
            origin=dates[origins],
            target=dates[origins + horizon],
            X_train=X[train],
            y_train=outcomes[train + horizon],
            X_test=X[origins],
            actual=outcomes[origins + horizon],
            settings={"random_state": self.seed, "coverage": self.coverage, "shuffle": False},
            predictors=predictors,
            period=task.period_of(dates[origins[0] + horizon]),
        )

    def _predictors(
        self, task: Task, horizon: int, known: Array, prepared: Tables
    ) -> tuple[Array, list[str]]:
        if "survey" not in task.features:
            own = task.own.shift(task.delay)
            return build(
                own,
                task.predictors,
                known,
                task.features,
                self.lags,
                self.moving_averages,
                self.factors,
            )
        dates, target = task.own.index, task.target
        if "surveys" not in prepared or not target.survey or calendars.months_apart(dates) != 3:
            raise ValueError(
                f"Surveys need quarterly data, an `spf` entry, and a `survey` key on {task.name}."
            )
        later = task.features == "later_survey"
        answers = survey_forecast(
            prepared["surveys"], target.survey, CODES[target.transform], dates, horizon, later
        )
        return answers[:, None], []


def _precedes(first: Span, second: Span) -> bool:
    return bool(
        first.end
        and second.start
        and calendars.span(first.end)[1] < calendars.span(second.start)[0]
    )
