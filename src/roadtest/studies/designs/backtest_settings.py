"""The keys of `design: backtest`, and their checks."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any, Literal, Self

import pydantic
from pydantic import NonNegativeInt, PositiveInt

from roadtest._utils import calendars
from roadtest._utils.checks import require_choice
from roadtest._utils.schema import Date, Share, Span
from roadtest.studies.designs.base import Protocol, QuantileLevels
from roadtest.studies.targets import Target, Variant

WHOLE_TEST = "all"  # The period of a target that names none.


class BacktestSettings(Protocol):
    """The keys of a backtest's protocol.

    Attributes
    ----------
    targets : dict of Target
        What to forecast.
    horizons : list of int, default [1]
        How many periods ahead.
    periods : dict of Span
        Spans of target dates, each scored apart. By default, the last 30% of the dates.
    first_origin : str, optional
        The first date that training may use.
    window : int, optional
        How many of the latest rows train. By default, all.
    refit_every : int, default 1
        How many origins share a fit, counted from each period's first.
    leave_out : Span, optional
        Dates kept out of training.
    lags : int, default 4
        How many of the latest values of each series are predictors.
    moving_averages : list of int, default [2, 4, 8]
        The lengths of the moving averages of each series.
    factors : int, default 4
        How many principal components of the panel are predictors.
    season : int, optional
        The periods in a season. By default it follows from the dates.
    seasonal_lags : int, default 0
        From how many past seasons the target's value at the same point is a predictor.
    calendar : list of {"month", "quarter", "weekday", "hour"}
        Parts of the target date that are predictors, as indicators.
    known_ahead : list of str
        Series whose value at the target date is known at the origin, such as a planned price.
    other_series : bool, default False
        Whether the series of a long table are predictors of one another.
    codes : dict of int
        FRED transformation codes of predictors. By default the file's, or else 1.
    missing : {"bridge", "mean"}, default "bridge"
        A gap in a predictor is filled from the series' own past, or with the training mean.
    late : list of str or "edge", default "edge"
        Series that are published a period late. With "edge", each series is as late as it ends
        before the target's last date.
    panels : list of str, optional
        Which data entries are joined. By default, all.
    real_time : bool, default False
        Whether each data entry is a vintage, used only at its own last date.
    variants : dict of Variant
        Named changes, each scored as a series of its own.
    coverage : float, optional
        The share of outcomes that intervals should hold; in an interval study, 0.9 by default.
        In a point study it puts an interval around each forecast, from the model's past errors.
    quantile_levels : list of float, optional
        The levels of a quantile study. By default 0.05, 0.25, 0.5, 0.75 and 0.95.
    seed : int, default 0
        The models' seed.
    forecast_next : bool, default False
        Whether to forecast past the last date too.
    """

    targets: dict[str, Target] = pydantic.Field(min_length=1)
    horizons: list[PositiveInt] = pydantic.Field([1], min_length=1)
    periods: dict[str, Span] = {}
    first_origin: Date | None = None
    window: PositiveInt | None = None
    refit_every: PositiveInt = 1
    leave_out: Span | None = None
    lags: PositiveInt = 4
    moving_averages: list[PositiveInt] = [2, 4, 8]
    factors: NonNegativeInt = 4
    season: PositiveInt | None = None
    seasonal_lags: NonNegativeInt = 0
    calendar: list[Literal["month", "quarter", "weekday", "hour"]] = []
    known_ahead: list[str] = []
    other_series: bool = False
    codes: dict[str, Literal[1, 2, 3, 4, 5, 6, 7]] = {}
    missing: Literal["bridge", "mean"] = "bridge"
    late: list[str] | Literal["edge"] = "edge"
    panels: list[str] | None = None
    real_time: bool = False
    variants: dict[str, Variant] = {}
    coverage: Share | None = None
    quantile_levels: QuantileLevels | None = None
    seed: int = 0
    forecast_next: bool = False

    @pydantic.field_validator("periods", mode="before")
    @classmethod
    def _named_spans(cls, periods: Any) -> Any:
        spans = periods.values() if isinstance(periods, Mapping) else [None]
        if not all(isinstance(span, Mapping | Span) for span in spans):
            raise ValueError('Give each span a name, as in {"test": {"start": "2019-01"}}.')
        return periods

    @pydantic.model_validator(mode="after")
    def _consistent(self) -> Self:
        for target in self.targets.values():
            horizons = target.horizons or self.horizons
            if len(set(horizons)) < len(horizons):
                raise ValueError("horizons lists a horizon twice.")
            _require_apart(self.periods | target.periods)
            for series in _in_both(self.known_ahead, target.parts):
                raise ValueError(f"{series} is a target, so it cannot be in known_ahead.")
        for series in _in_both(self.known_ahead, self.listed_late):
            raise ValueError(f"{series} cannot be both late and in known_ahead.")
        for variant in self.variants.values():
            for period in variant.periods or []:
                require_choice("period", period, self.period_names())
        return self

    @property
    def listed_late(self) -> list[str]:
        """The series that `late` names."""
        return [] if self.late == "edge" else list(self.late)

    def period_names(self) -> list[str]:
        """Return the names of the periods of all the targets."""
        by_target = [list(self.periods | target.periods) for target in self.targets.values()]
        if not any(by_target):
            return []
        return list(dict.fromkeys(name for names in by_target for name in names or [WHOLE_TEST]))


def _in_both(names: list[str], others: list[str]) -> list[str]:
    spellings = {name.casefold() for name in others}
    return [name for name in names if name.casefold() in spellings]


def _require_apart(periods: dict[str, Span]) -> None:
    for first, second in combinations(periods, 2):
        one, other = periods[first], periods[second]
        if not _precedes(one, other) and not _precedes(other, one):
            raise ValueError(
                f"The periods {first} and {second} overlap. "
                "To score a part apart, use scoring.samples."
            )


def _precedes(first: Span, second: Span) -> bool:
    if not first.end or not second.start:
        return False
    return calendars.span(first.end)[1] < calendars.span(second.start)[0]
