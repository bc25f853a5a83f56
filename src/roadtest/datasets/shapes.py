"""What readers return. Each shape counts what its reader dropped, by cause."""

from dataclasses import dataclass, field

import pandas as pd

from roadtest._utils.types import Array


@dataclass(frozen=True)
class Panel:
    """Dates by series, and each series' FRED transformation code."""

    levels: pd.DataFrame
    codes: pd.Series
    dropped: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not (self.levels.index.is_monotonic_increasing and self.levels.index.is_unique):
            raise ValueError(
                "A panel's dates must rise. Sort its rows, and keep one for each date."
            )


@dataclass(frozen=True)
class Survey:
    """Rows of survey, variable, step (0 is the survey's quarter), and a `level` or annualised `growth`."""

    answers: pd.DataFrame
    dropped: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Samples:
    """Values indexed by the period that they belong to, and optionally the season of each."""

    values: pd.Series
    dropped: dict[str, int] = field(default_factory=dict)
    season: Array | None = None


@dataclass(frozen=True)
class Quantiles:
    """Periods by quantiles, on the midpoint grid."""

    rows: pd.DataFrame
    dropped: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Examples:
    """Predictors and outcomes. The index of `y` names the rows: by date, if they have one."""

    X: pd.DataFrame
    y: pd.Series
    dropped: dict[str, int] = field(default_factory=dict)
    test_rows: int | None = (
        None  # If the data set fixes its own test part: so many rows, at the end.
    )
    bounds: Array | None = None  # The true equal-tailed interval of each row, where it is known.
