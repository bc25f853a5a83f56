"""What a backtest forecasts, and from what: a target and its panel, transformed and on one calendar."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from roadtest._utils import calendars
from roadtest._utils.checks import require_choice
from roadtest._utils.schema import Section, Span
from roadtest._utils.types import Array
from roadtest.datasets.shapes import Panel
from roadtest.studies.features import transform, transform_panel

CODES = {"level": 1, "difference": 2, "log": 4, "log_difference": 5}
WHOLE_TEST = "all"  # The period of a target that names none.


class Target(Section):
    series: str
    minus: str | None = None
    transform: Literal["level", "difference", "log", "log_difference"] = "level"
    survey: str | None = None
    periods: dict[str, Span] = {}  # Replaces the study's periods of the same name.

    @property
    def parts(self) -> list[str]:
        return [self.series, self.minus] if self.minus else [self.series]

    @property
    def label(self) -> str:
        return " - ".join(self.parts)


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
    delay: int  # 1 if the target is itself published a period late.

    def period_of(self, date: pd.Timestamp) -> str:
        when = pd.Index([date])
        holding = (
            name
            for name, span in self.periods.items()
            if calendars.within(when, span.start, span.end).all()
        )
        return next(holding, "") if self.periods else WHOLE_TEST


def joined(panels: list[Panel]) -> Panel:
    """Side by side, over the dates of the first."""
    if len({calendars.months_apart(panel.levels.index) for panel in panels}) > 1:
        raise ValueError("The study's panels differ in frequency. Bring them to one.")
    first, last = panels[0].levels.index[[0, -1]]
    levels = pd.concat([panel.levels for panel in panels], axis=1, sort=True).loc[first:last]
    if levels.columns.has_duplicates:
        raise ValueError(
            f"Two panels hold {levels.columns[levels.columns.duplicated()][0]}. Name one in `panels`."
        )
    return Panel(levels, pd.concat([panel.codes for panel in panels]))


def respelt(panel: Panel, names: list[str]) -> Panel:
    """With its columns in the letter case that the config uses."""
    spelling = {name.casefold(): name for name in names if name not in panel.levels}
    columns = [spelling.get(column.casefold(), column) for column in panel.levels]
    return Panel(panel.levels.set_axis(columns, axis=1), panel.codes.set_axis(columns))


def transformed(
    target: Target, panel: Panel, codes: dict[str, int], late: Array, ahead: int
) -> tuple[pd.Series, pd.DataFrame]:
    """The target and the predictors, with empty rows for `ahead` more periods. `late` marks those that lag by one."""
    for series in [*target.parts, *codes]:
        require_choice("series", series, panel.levels.columns)
    levels = calendars.complete(panel.levels, ahead)
    own = levels[target.series] - (levels[target.minus] if target.minus else 0)
    if "log" in target.transform and (own <= 0).any():
        raise ValueError(
            f"{target.label} is not positive on {(own <= 0).idxmax().date()}, so it has no log."
        )
    if own.isna().all():
        raise ValueError(f"{target.label} has no values.")
    predictors = transform_panel(levels, pd.Series(panel.codes.to_dict() | codes))
    predictors = predictors.mask(np.broadcast_to(late, predictors.shape), predictors.shift())
    return transform(own, CODES[target.transform]).rename(target.label), predictors
