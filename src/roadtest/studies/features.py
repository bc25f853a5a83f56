"""A backtest's predictors. Whatever is estimated is estimated on the rows known at the refit."""

import re
from collections import Counter
from dataclasses import dataclass
from math import ceil

import numpy as np

from roadtest._utils.types import Array
from roadtest.models.scaling import Scaler
from roadtest.studies.entries import Features
from roadtest.studies.tasks import Task
from roadtest.studies.transforms import shifted

FACTOR_MODEL_LAGS = 2
# The attribute of a date behind each part of the calendar, and its possible values.
CALENDAR_PARTS = {
    "month": ("month", range(1, 13)),
    "quarter": ("quarter", range(1, 5)),
    "weekday": ("day_of_week", range(7)),
    "hour": ("hour", range(24)),
}
UNSAFE_IN_NAMES = re.compile(r'[\[\]{}<>:,"]')  # LightGBM and XGBoost refuse these.


@dataclass(frozen=True)
class Block:
    """Some predictors: origins by columns, the series behind each column, and what is taken of it.

    A column's name is its series and its `suffix`, as in ``price_lag1``.
    """

    values: Array
    series: list[str]
    suffix: str

    def at(self, rows: range) -> Block:
        """Return the block for the origins `rows` alone."""
        return Block(self.values[rows.start : rows.stop], self.series, self.suffix)


class PredictorTable:
    """The predictors of one task at one horizon. The target's own lags are the first columns.

    Parameters
    ----------
    task : Task
        The target and its panel.
    features : {"all", "lags", "factors", "own_lags"}
        Which predictors to make.
    horizon : int
        How many periods ahead the outcome is.
    """

    def __init__(self, task: Task, features: Features, horizon: int) -> None:
        self.task, self.features, self.settings = task, features, task.settings
        self.own = task.own.delayed(np.array([task.delay > 0]))
        # These describe the target date, and nothing in them is estimated.
        self.seasonal = self._seasonal_lags(horizon)
        self.ahead = self._calendar(horizon)
        if features != "own_lags":
            self.ahead += self._known_ahead(horizon)
        self._labels: dict[int, tuple[list[str], list[str]]] = {}

    def standardised(self, known: Array, rows: range) -> Array:
        """Return origins by predictors for the origins `rows`, standardised on the `known` rows."""
        blocks = self._blocks(known, rows)
        X = np.hstack([block.values for block in blocks])
        if X.shape[1] not in self._labels:
            self._labels[X.shape[1]] = self._describe(blocks)
        return Scaler.of(X[known - rows.start]).apply(X)

    def labels(self, n_columns: int) -> tuple[list[str], list[str]]:
        """Return the series behind each column, and its name, for a table of `n_columns`."""
        return self._labels[n_columns]

    def _blocks(self, known: Array, rows: range) -> list[Block]:
        own_lags = self.own.standardised_lags(known, rows, self.settings.lags)
        blocks = _lag_blocks(own_lags, [self.task.target.label], prefix="own_")
        blocks += [block.at(rows) for block in self.seasonal]
        if self.features != "own_lags":
            blocks += self._panel_blocks(known, rows)
        return blocks + [block.at(rows) for block in self.ahead]

    def _panel_blocks(self, known: Array, rows: range) -> list[Block]:
        settings, series = self.settings, self.task.columns
        depth = max(settings.lags, FACTOR_MODEL_LAGS, *settings.moving_averages)
        lags = self.task.predictors.standardised_lags(known, rows, depth)
        blocks = []
        if self.features in ("all", "lags"):
            blocks += _lag_blocks(lags[: settings.lags], series)
        if self.features == "all":
            for length in settings.moving_averages:
                blocks.append(Block(np.mean(lags[:length], axis=0), series, f"mean{length}"))
        if self.features in ("all", "factors") and settings.factors:
            n_lags = settings.lags if self.features == "all" else FACTOR_MODEL_LAGS
            blocks += self._factors(lags[:n_lags], known, rows)
        return blocks

    def _factors(self, lags: list[Array], known: Array, rows: range) -> list[Block]:
        every_row, shown = range(len(self.task.dates)), slice(rows.start, rows.stop)
        [panel] = self.task.predictors.standardised_lags(known, every_row, depth=1)
        loadings = _loadings(panel[known], self.settings.factors)
        factors = panel @ loadings.T
        factor_lags = [shifted(factors, lag, fill=0)[shown] for lag in range(len(lags))]
        if self.task.predictors.wait[: rows.stop].any():
            for lag, values in enumerate(lags):  # A gap that has closed revises the lags inside it.
                factor_lags[lag] += (values - shifted(panel, lag, fill=0)[shown]) @ loadings.T
        return _lag_blocks(factor_lags, [f"factor {n + 1}" for n in range(len(loadings))])

    def _seasonal_lags(self, horizon: int) -> list[Block]:
        task, blocks = self.task, []
        steps = range(1, horizon + 1) if task.target.aggregate else [horizon]
        for number in range(self.settings.seasonal_lags):
            lags = [seasonal_lag(task, step, number) for step in steps]
            values = np.mean([task.own.lagged(lag) for lag in lags], axis=0)
            blocks.append(Block(values, [task.target.label], f"own_season{number + 1}"))
        return blocks

    def _calendar(self, horizon: int) -> list[Block]:
        blocks = []
        for part in self.settings.calendar:
            attribute, possible = CALENDAR_PARTS[part]
            of_date = np.asarray(getattr(self.task.dates, attribute))
            if (of_date == of_date[0]).all():
                raise ValueError(
                    f"Every date of {self.task.name} has the same {part}. "
                    "Remove it from `calendar`."
                )
            for value in np.intersect1d(possible, of_date):
                indicator = (of_date == value).astype(float)[:, None]
                blocks.append(Block(self.task.at_horizon(indicator, horizon), [part], str(value)))
        return blocks

    def _known_ahead(self, horizon: int) -> list[Block]:
        task, series = self.task, self.settings.known_ahead
        if not series:
            return []
        values = task.predictors.carried[:, [task.columns.index(name) for name in series]]
        return [Block(task.at_horizon(values, horizon), series, "ahead")]

    @staticmethod
    def _describe(blocks: list[Block]) -> tuple[list[str], list[str]]:
        series, names = [], []
        seen: Counter[str] = Counter()
        for block in blocks:
            for behind in block.series:
                name = UNSAFE_IN_NAMES.sub("_", f"{behind}_{block.suffix}")
                seen[name] += 1
                series.append(behind)
                names.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
        return series, names


def seasonal_lag(task: Task, step: int, number: int) -> int:
    """How far before an origin of `task` lies the same point of the season as `step` after it.

    `number` counts seasons back from the latest that is known, which is 0.
    """
    seasons = ceil((step + task.delay) / task.season) + number
    return seasons * task.season - step


def _lag_blocks(lags: list[Array], series: list[str], prefix: str = "") -> list[Block]:
    """The value at the origin is the first lag."""
    return [Block(values, series, f"{prefix}lag{lag + 1}") for lag, values in enumerate(lags)]


def _loadings(standardised: Array, count: int) -> Array:
    """The first principal components, each signed so that its loadings sum to more than zero."""
    loadings = np.linalg.svd(standardised, full_matrices=False)[2][:count]
    return loadings * np.sign(loadings.sum(axis=1, keepdims=True))
