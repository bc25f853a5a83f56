"""One target on one panel: the series from which a backtest cuts its folds."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from roadtest._utils import calendars
from roadtest._utils.checks import require_choice
from roadtest._utils.schema import Span
from roadtest._utils.types import Array
from roadtest.datasets.shapes import Panel
from roadtest.studies.designs.backtest_settings import WHOLE_TEST, BacktestSettings
from roadtest.studies.targets import Target, Variant
from roadtest.studies.transforms import LOG_CODES, Transformed, shifted

DEFAULT_TEST_SHARE = 0.3


@dataclass(frozen=True, kw_only=True)
class Task:
    """One target, in one variant, on one vintage. Arrays have a row for each of the `dates`.

    Attributes
    ----------
    name : str
        The series under which the forecasts are scored.
    entry, variant_name : str
        The config's names for the target and for the variant, which may be empty.
    target, variant : Target, Variant
        Their entries.
    settings : BacktestSettings
        The protocol, with the variant's changes.
    panel : Panel
        The target's series and its predictors.
    """

    name: str
    entry: str
    variant_name: str
    target: Target
    variant: Variant
    settings: BacktestSettings
    panel: Panel

    def check(self) -> None:
        """Refuse a name that the panel lacks, and a log of what is not positive."""
        for series in [*self.target.parts, *self.settings.codes, *self.settings.known_ahead]:
            require_choice("series", series, self.columns)
        if self.settings.calendar and not isinstance(self.dates, pd.DatetimeIndex):
            raise ValueError(f"{self.name} counts its periods. Remove `calendar`, or date them.")
        if self.settings.seasonal_lags and not self.season_is_known:
            raise ValueError(f"{self.name} counts its periods, so seasonal_lags needs `season`.")
        if self.target.is_logged and (self.levels <= 0).any():
            date = self.date_text(int((self.levels <= 0).argmax()))
            raise ValueError(
                f"{self.name}: {self.target.label} is not positive on {date}, so it has no log."
            )
        if np.isnan(self.own.observed).all():
            raise ValueError(f"{self.name}: {self.target.label} has no values.")
        has_no_log = (self.panel_levels <= 0) & np.isin(self.codes, LOG_CODES)
        if has_no_log.any():
            row, column = np.argwhere(has_no_log)[0]
            series = self.columns[column]
            raise ValueError(
                f"{series} is not positive on {self.date_text(row)}, but its code "
                f"{self.codes[column]} takes the log. Choose another in `codes`, such as "
                f"{{{series}: {self.codes[column] - 3}}}."
            )

    def date_text(self, row: int | np.integer) -> str:
        """Write the date of `row` as people do."""
        return calendars.labels(self.dates)[row]

    @property
    def horizons(self) -> list[int]:
        """The target's own horizons, or else the study's."""
        return self.target.horizons or self.settings.horizons

    @cached_property
    def dates(self) -> pd.Index:
        """The panel's dates, and as many more as the longest horizon."""
        given = self.panel.levels.index
        return given.append(calendars.following(given, max(self.horizons)))

    @cached_property
    def season(self) -> int:
        """The periods in a season."""
        return self.settings.season or calendars.season_length(self.dates)

    @property
    def season_is_known(self) -> bool:
        """Whether the protocol or the dates give the season. Counted periods do not."""
        return bool(self.settings.season) or isinstance(self.dates, pd.DatetimeIndex)

    @cached_property
    def columns(self) -> list[str]:
        """The names of the panel's series."""
        return list(self.panel.levels.columns)

    @cached_property
    def codes(self) -> Array:
        """The transformation code of each of the `columns`."""
        return np.array(list((self.panel.codes.to_dict() | self.settings.codes).values()))

    @cached_property
    def panel_levels(self) -> Array:
        """Dates by `columns`, as they were read."""
        levels = np.full((len(self.dates), len(self.columns)), np.nan, order="F")
        levels[: len(self.panel.levels)] = self.panel.levels.to_numpy(float)
        return levels

    @cached_property
    def levels(self) -> Array:
        """The target before its transform."""
        parts = [self.panel_levels[:, self.columns.index(part)] for part in self.target.parts]
        return parts[0] - parts[1] if self.target.minus else parts[0]

    @cached_property
    def last(self) -> int:
        """The row of the target's last level."""
        return int(np.flatnonzero(~np.isnan(self.levels))[-1])

    @cached_property
    def own(self) -> Transformed:
        """The transformed target, as one column."""
        return self.history if self.settings.missing == "bridge" else self._transformed(fill=False)

    @cached_property
    def history(self) -> Transformed:
        """The same with its gaps bridged, as a model of the series' own history needs it."""
        return self._transformed(fill=True)

    def _transformed(self, fill: bool) -> Transformed:
        codes = np.array([self.target.code])
        return Transformed.of(self.levels[:, None], codes, fill=fill, scale=self.target.scale)

    @cached_property
    def first(self) -> int:
        """The row of the target's first transformed value."""
        return int(np.isnan(self.own.observed[:, 0]).argmin())

    @cached_property
    def late(self) -> Array:
        """Which of the `columns` are known only after their date."""
        if self.settings.late == "edge":
            # Rows past the last outcome say nothing about what was known when it came out.
            is_planned = np.isin(self.columns, self.settings.known_ahead)
            return np.isnan(self.panel_levels[self.last]) & ~is_planned
        listed = {series.casefold() for series in self.settings.late}
        return np.array([column.casefold() in listed for column in self.columns])

    @cached_property
    def periods_late(self) -> Array:
        """How many periods after its date each of the `columns` is known."""
        if self.settings.late != "edge" or self.settings.real_time:
            return self.late.astype(int)
        is_known = ~np.isnan(self.panel_levels[: self.last + 1])
        return self.late * np.maximum(is_known[::-1].argmax(axis=0), 1)

    @cached_property
    def delay(self) -> int:
        """1 if the target is itself listed as late, else 0. A vintage holds just what was known."""
        is_late = any(self.late[self.columns.index(part)] for part in self.target.parts)
        return int(is_late and not self.settings.real_time)

    @cached_property
    def predictors(self) -> Transformed:
        """The transformed panel, with the late series delayed."""
        fill = self.settings.missing == "bridge"
        return Transformed.of(self.panel_levels, self.codes, fill=fill).delayed(self.periods_late)

    @cached_property
    def periods(self) -> dict[str, Array]:
        """For each period that is forecast, which dates fall in it."""
        spans: dict[str, Span] = self.settings.periods | self.target.periods
        periods = {
            name: calendars.within(self.dates, span.start, span.end) for name, span in spans.items()
        }
        if not periods:
            last_outcome = np.flatnonzero(~np.isnan(self.own.observed[:, 0]))[-1]
            start = -1 if self.settings.real_time else (1 - DEFAULT_TEST_SHARE) * last_outcome
            periods = {WHOLE_TEST: np.arange(len(self.dates)) > start}
        return {
            name: periods[name] for name in periods if name in (self.variant.periods or periods)
        }

    def period_of(self, row: int) -> str:
        """Return the name of the period that holds the date of `row`, or an empty one."""
        return next((name for name, inside in self.periods.items() if inside[row]), "")

    def at_horizon(self, values: Array, horizon: int) -> Array:
        """Line `values` up with each origin's outcome: `horizon` rows on, or averaged till then."""
        if not self.target.aggregate:
            return shifted(values, -horizon)
        means = np.full(values.shape, np.nan)
        means[:-horizon] = sliding_window_view(values[1:], horizon, axis=0).mean(axis=-1)
        return means

    def outcomes(self, horizon: int) -> Array:
        """Return what each origin forecasts at `horizon`, with NaN where it is not known."""
        target = self.target
        if target.aggregate and target.is_change:
            # Changes add up to the change between the ends, whatever is missing in between.
            ends = np.log(self.levels) if target.is_logged else self.levels
            outcomes = target.scale * (shifted(ends, -horizon) - ends) / horizon
        else:
            outcomes = self.at_horizon(self.own.observed[:, 0], horizon)
        return horizon * outcomes if target.aggregate == "sum" else outcomes

    def step_weights(self, horizon: int) -> Array:
        """Return the weight of each period after the last known one in the outcome at `horizon`."""
        weights = np.zeros(self.delay + horizon)
        if self.target.aggregate:
            weights[self.delay :] = 1 if self.target.aggregate == "sum" else 1 / horizon
        else:
            weights[-1] = 1
        return weights
