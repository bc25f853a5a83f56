"""What a backtest forecasts."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from roadtest.studies.schema import Section, Span

CODES = {"level": 1, "difference": 2, "log": 4, "log_difference": 5}


class Target(Section):
    series: str
    minus: str | None = None
    transform: Literal["level", "difference", "log", "log_difference"] = "level"
    survey: str | None = None
    periods: dict[str, Span] = {}  # Replaces the study's periods of the same name.

    @property
    def label(self) -> str:
        return f"{self.series} - {self.minus}" if self.minus else self.series


class Variant(Section):
    """The same study with something changed. It is scored as a series of its own."""

    panels: list[str] | None = None
    features: Literal["all", "lags", "factors"] = "all"
    seed: int | None = None
    late: list[str] | None = None
    leave_out: Span | None = None
    periods: list[str] | None = None


@dataclass(frozen=True)
class Task:
    """One target on one vintage. `own` and `predictors` are transformed, and share a calendar."""

    name: str
    target: Target
    own: pd.Series
    predictors: pd.DataFrame
    periods: dict[str, Span]
    features: str
