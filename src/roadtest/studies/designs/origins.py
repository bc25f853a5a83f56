"""The folds of one task at one horizon: which rows train, and what the model is shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from roadtest._utils import calendars
from roadtest._utils.types import Array
from roadtest.kinds.fold import Fold, History, Predictors
from roadtest.studies.designs.base import DEFAULT_COVERAGE, DEFAULT_QUANTILE_LEVELS
from roadtest.studies.entries import SURVEYS, Features
from roadtest.studies.features import PredictorTable, seasonal_lag
from roadtest.studies.panels import FEWEST_TRAINING_ROWS, BacktestData
from roadtest.studies.surveys import survey_forecasts
from roadtest.studies.tasks import Task
from roadtest.studies.transforms import shifted

# How many errors from before the test an interval starts with.
MOST_WARM_UP_ERRORS = 50
FEWEST_WARM_UP_ERRORS = 5


@dataclass(frozen=True, kw_only=True)
class Needs:
    """What a model needs of its folds.

    Attributes
    ----------
    features : str
        Which predictors it sees.
    history : bool
        Whether it takes the target's history in place of predictors.
    donors : bool
        Whether it needs the predictors of the whole period, to permute.
    past_errors : bool
        Whether it also forecasts before the test, for the errors behind its first intervals.
    every_step : bool
        Whether its next forecasts of a change cover every step, so that they add up to a level.
    """

    features: Features
    history: bool = False
    donors: bool = False
    past_errors: bool = False
    every_step: bool = False


class Origins:
    """Cuts one task into folds at one horizon. Origins are row numbers of the task's dates.

    Parameters
    ----------
    task : Task
        The target and its panel.
    horizon : int
        How many periods ahead.
    needs : Needs
        What the model is shown.
    data : BacktestData
        The study's data, for its surveys and descriptions.
    """

    def __init__(self, task: Task, horizon: int, needs: Needs, data: BacktestData) -> None:
        self.task, self.horizon, self.needs, self.data = task, horizon, needs, data
        self.settings = settings = task.settings
        self.dates = task.dates.to_numpy()
        self.outcomes = task.outcomes(horizon)
        self.wait = horizon + task.delay  # From an origin until its outcome is known.
        # From inside a gap, a forecast would reach further than its horizon says.
        self.is_origin = ~np.isnan(shifted(task.levels, task.delay))

        self.left_out = np.zeros(len(self.dates), dtype=bool)
        if settings.leave_out:
            span = settings.leave_out
            self.left_out = calendars.within(task.dates, span.start, span.end)
        self.has_begun = calendars.within(task.dates, settings.first_origin)
        is_usable = self.has_begun & (np.arange(len(self.dates)) >= self._first_with_lags())
        is_pair = is_usable & self.is_origin & ~np.isnan(self.outcomes)
        outcome_left_out = task.at_horizon(self.left_out.astype(float), horizon) > 0

        self.pairs = np.flatnonzero(is_pair)
        self.training_pairs = np.flatnonzero(is_pair & ~self.left_out & ~outcome_left_out)
        self.usable = np.flatnonzero(is_usable & ~self.left_out)
        self.offered: dict[str, Any] = {
            "random_state": settings.seed,
            "coverage": settings.coverage or DEFAULT_COVERAGE,
            "levels": settings.quantile_levels or DEFAULT_QUANTILE_LEVELS,
            "shuffle": False,
        }
        if needs.history and task.season_is_known:
            self.offered["season"] = task.season
        if not needs.history and needs.features not in SURVEYS:
            self.offered["own_lags"] = list(range(settings.lags + settings.seasonal_lags))

    def _first_with_lags(self) -> int:
        task, settings = self.task, self.settings
        deepest = settings.lags - 1 + task.delay
        if settings.seasonal_lags:
            steps = range(1, self.horizon + 1) if task.target.aggregate else [self.horizon]
            seasonal = [seasonal_lag(task, step, settings.seasonal_lags - 1) for step in steps]
            deepest = max(deepest, *seasonal)
        return task.first + deepest

    def in_period(self, period: str) -> Array:
        """Return the origins whose target dates fall in `period`, up to the last outcome."""
        last = np.flatnonzero(~np.isnan(self.outcomes)).max(initial=-1)
        inside = self.task.periods[period][self.horizon :] & self.is_origin[: -self.horizon]
        origins = np.flatnonzero(inside[: last + 1])
        if not len(origins):
            raise ValueError(
                f"{self.task.name} ends on {self.task.date_text(self.task.last)}, "
                f"and has no date in the period {period}."
            )
        return origins

    def newest(self) -> Array:
        """Return the origins of the forecasts past the last date."""
        task = self.task
        origins = np.arange(task.last, min(task.last + task.delay + 1, len(task.panel.levels)))
        uses_plans = not self.needs.history and self.needs.features not in ("own_lags", *SURVEYS)
        for series in self.settings.known_ahead if uses_plans else []:
            plan = task.panel_levels[:, task.columns.index(series)]
            if np.isnan(task.at_horizon(plan, self.horizon)[origins]).any():
                raise ValueError(
                    f"{series} is in known_ahead, so the next forecast of {task.name} needs it "
                    f"up to {task.date_text(origins[-1] + self.horizon)}. Add rows for those "
                    "dates, or set forecast_next to false."
                )
        return origins

    def warm_up(self, first_origin: int) -> Array:
        """Return origins before `first_origin` whose errors give the first intervals."""
        earlier = self.pairs[self.pairs < first_origin]
        n_training = np.searchsorted(self.training_pairs, earlier - self.wait, side="right")
        earlier = earlier[n_training >= FEWEST_TRAINING_ROWS]
        n_known = int((earlier + self.wait <= first_origin).sum())
        if n_known < FEWEST_WARM_UP_ERRORS:
            raise ValueError(
                f"An interval needs {FEWEST_WARM_UP_ERRORS} past errors, and {self.task.name} has "
                f"{n_known} at {self.task.date_text(first_origin)}, horizon {self.horizon}. "
                "Start the period later, or remove `coverage`."
            )
        # The earliest fits see few rows, and their errors say little about the later ones'.
        n_kept = np.clip(n_known // 2, FEWEST_WARM_UP_ERRORS, MOST_WARM_UP_ERRORS)
        return earlier[n_known - n_kept :]

    def folds(self, origins: Array, *, scored: bool = True) -> Iterator[Fold]:
        """Yield a fold for each refit among the `origins`. Only `scored` ones enter the table."""
        for start in range(0, len(origins), self.settings.refit_every):
            block = origins[start : start + self.settings.refit_every]
            yield self.fold(block, period_origins=origins, scored=scored)

    def fold(self, origins: Array, period_origins: Array, *, scored: bool = True) -> Fold:
        """Return the fold that is fitted at the first of the `origins`, and forecasts from each.

        Permuted values come from the `period_origins`. Only a `scored` fold enters the table.
        """
        task = self.task
        train, known = self._training_rows(origins[0])
        inputs: dict[str, Any]
        if self.needs.history:
            inputs = {"X_train": None, "X_test": None, "history": self._history(origins)}
        elif self.needs.features in SURVEYS:
            inputs = {"X_train": self._survey[train, None], "X_test": self._survey[origins, None]}
        else:
            inputs = self._predictors(train, known, origins, period_origins)
        return Fold(
            series=task.name,
            entry=task.entry,
            variant=task.variant_name or None,
            seed=self.settings.seed,
            horizon=self.horizon,
            period=task.period_of(origins[0] + self.horizon),
            origin=self.dates[origins],
            target=self.dates[origins + self.horizon],
            y_train=self.outcomes[train],
            actual=self.outcomes[origins],
            settings=self.offered,
            scored=scored,
            **inputs,
        )

    def _training_rows(self, refit: int) -> tuple[Array, Array]:
        """The origins whose outcome is known at the refit, and the rows that scaling may see."""
        start, window = 0, self.settings.window
        if window:
            n_pairs = self.pairs.searchsorted(refit - self.wait, side="right")
            start = int(self.pairs[n_pairs - window]) if n_pairs > window else 0
        train = _between(self.training_pairs, start, refit - self.wait)
        if len(train) < FEWEST_TRAINING_ROWS:
            raise ValueError(
                f"{self.task.name} has {len(train)} training rows at {self.task.date_text(refit)}, "
                f"and needs {FEWEST_TRAINING_ROWS}. Start the period later, or lengthen the window."
            )
        return train, _between(self.usable, start, refit)

    @cached_property
    def _survey(self) -> Array:
        later = self.needs.features == "later_survey"
        return survey_forecasts(self.data.surveys, self.task, self.horizon, later)

    @cached_property
    def _table(self) -> PredictorTable:
        features = self.needs.features
        if features == "all":
            features = self.task.variant.features
        return PredictorTable(self.task, features, self.horizon)

    def _predictors(
        self, train: Array, known: Array, origins: Array, period_origins: Array
    ) -> dict[str, Any]:
        shown = period_origins if self.needs.donors else origins
        rows = range(min(known[0], shown[0]), shown[-1] + 1)
        X = self._table.standardised(known, rows)
        series, names = self._table.labels(X.shape[1])
        predictors = Predictors(
            series=series,
            own_series=self.task.target.label,
            descriptions=self.data.descriptions,
            donors=X[shown - rows.start] if self.needs.donors else None,
            training_dates=self.dates[train + self.horizon],
        )
        return {
            "X_train": X[train - rows.start],
            "X_test": X[origins - rows.start],
            "column_names": names,
            "predictors": predictors,
        }

    def _history(self, origins: Array) -> History:
        task = self.task
        first = max(task.first, int(self.has_begun.argmax()))
        pasts = []
        for origin in origins:
            stop = origin - task.delay + 1
            start = max(first, stop - (self.settings.window or stop))
            pasts.append(task.history.seen_at_end(slice(start, stop))[:, 0])

        # Cutting the left-out dates away would shift the seasons, so a line bridges them.
        training, stop = pasts[0], origins[0] - task.delay + 1
        kept = np.flatnonzero(~self.left_out[stop - len(training) : stop])
        if len(kept) < len(training):
            training = np.interp(np.arange(len(training)), kept, training[kept])
        return History(training=training, at_origins=pasts, weights=task.step_weights(self.horizon))


def _between(rows: Array, first: int, last: int) -> Array:
    return rows[rows.searchsorted(first) : rows.searchsorted(last, side="right")]
