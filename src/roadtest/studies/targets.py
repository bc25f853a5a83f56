"""What a backtest forecasts: its `targets`, and the `variants` of a study."""

from typing import Literal

import pydantic
from pydantic import PositiveFloat, PositiveInt

from roadtest._utils.schema import Section, Span

CODES = {"level": 1, "difference": 2, "log": 4, "log_difference": 5}  # FRED's.


class Target(Section):
    """One entry of a backtest's `targets`.

    Attributes
    ----------
    series : str
        The column to forecast. A value column of a long table stands for each of its series.
    minus : str, optional
        A column to subtract from it, for a spread.
    transform : {"level", "difference", "log", "log_difference"}, default "level"
        What is forecast of it.
    scale : float, default 1
        Multiplies the transformed series: 1200 makes monthly log differences annual percentages.
    aggregate : {"average", "sum"}, optional
        Forecast the average or the sum over the next h periods, in place of period h alone.
    horizons : list of int, optional
        Replaces the study's horizons.
    survey : str, optional
        Its variable in the Survey of Professional Forecasters.
    periods : dict of Span
        Replaces the study's periods of the same name.
    """

    series: str
    minus: str | None = None
    transform: Literal["level", "difference", "log", "log_difference"] = "level"
    scale: PositiveFloat = 1
    aggregate: Literal["average", "sum"] | None = None
    horizons: list[PositiveInt] | None = pydantic.Field(None, min_length=1)
    survey: str | None = None
    periods: dict[str, Span] = {}

    @property
    def parts(self) -> list[str]:
        """The columns that it is made of."""
        return [self.series, self.minus] if self.minus else [self.series]

    @property
    def label(self) -> str:
        """The series, or the spread."""
        return " - ".join(self.parts)

    @property
    def code(self) -> int:
        """FRED's code for the transform."""
        return CODES[self.transform]

    @property
    def is_logged(self) -> bool:
        """Whether the transform takes the log."""
        return self.transform in ("log", "log_difference")

    @property
    def is_change(self) -> bool:
        """Whether the transform takes a difference."""
        return self.transform in ("difference", "log_difference")

    @property
    def units(self) -> str:
        """What is forecast, in words."""
        words = f"{self.transform.replace('_', ' ')} of {self.label}"
        if self.aggregate:
            words = f"{self.aggregate} over the horizon of the {words}"
        return words if self.scale == 1 else f"{words}, times {self.scale:g}"


class Variant(Section):
    """The same study with something changed. It is scored as a series of its own.

    Attributes
    ----------
    panels, seed, late, leave_out : optional
        Each replaces the protocol's key of the same name.
    features : {"all", "lags", "factors"}, default "all"
        The predictors of the models that would otherwise see all.
    periods : list of str, optional
        The only periods to forecast.
    """

    panels: list[str] | None = None
    features: Literal["all", "lags", "factors"] = "all"
    seed: int | None = None
    late: list[str] | None = None
    leave_out: Span | None = None
    periods: list[str] | None = None

    @property
    def protocol_changes(self) -> dict[str, object]:
        """The protocol's keys that it replaces."""
        keys = ["panels", "seed", "late", "leave_out"]
        return {key: getattr(self, key) for key in keys if getattr(self, key) is not None}
