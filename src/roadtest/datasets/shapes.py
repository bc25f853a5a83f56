"""What readers return. Each shape counts what its reader left out, by cause."""

from dataclasses import dataclass, field

import pandas as pd

from roadtest._utils.types import Array


@dataclass(frozen=True)
class Panel:
    """Many series on one calendar.

    Attributes
    ----------
    levels : DataFrame
        A row for each date, in order, and a column for each series.
    codes : Series
        Each series' FRED transformation code, from 1 (the level itself) to 7.
    dropped : dict
        How much the reader left out, by cause.
    by_series : dict of Panel
        Of a long table: each series on its own dates, with all the table's columns of numbers.
        The first of those is the one in `levels`. Empty for any other table.
    """

    levels: pd.DataFrame
    codes: pd.Series
    dropped: dict[str, int] = field(default_factory=dict)
    by_series: dict[str, Panel] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not (self.levels.index.is_monotonic_increasing and self.levels.index.is_unique):
            raise ValueError(
                "A panel's dates must rise. Sort its rows, and keep one for each date."
            )


@dataclass(frozen=True)
class Survey:
    """The forecasts of a survey.

    Attributes
    ----------
    answers : DataFrame
        Rows of `survey`, `variable`, `step` (0 is the survey's own quarter), and a `level` or an
        annualised `growth`.
    dropped : dict
        How much the reader left out, by cause.
    """

    answers: pd.DataFrame
    dropped: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Samples:
    """A series of distributions, each given by the values that were seen in its period.

    Attributes
    ----------
    values : Series
        The values, indexed by the period that they belong to.
    dropped : dict
        How much the reader left out, by cause.
    season : array, optional
        The season of each value.
    """

    values: pd.Series
    dropped: dict[str, int] = field(default_factory=dict)
    season: Array | None = None


@dataclass(frozen=True)
class Quantiles:
    """A series of distributions, each given by its quantiles.

    Attributes
    ----------
    rows : DataFrame
        A row for each period. Of m columns, the j-th holds the quantile at (j - 1/2) / m.
    dropped : dict
        How much the reader left out, by cause.
    """

    rows: pd.DataFrame
    dropped: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Examples:
    """Predictors and outcomes for a regression.

    Attributes
    ----------
    X : DataFrame
        The predictors.
    y : Series
        The outcomes. Its index names the rows, by date if they have one.
    dropped : dict
        How much the reader left out, by cause.
    test_rows : int, optional
        If the data set fixes its own test part, that is so many rows at the end.
    bounds : array, optional
        The true equal-tailed interval of each row, where it is known.
    ordered : bool
        Whether the rows are in time order, and so must never be shuffled.
    """

    X: pd.DataFrame
    y: pd.Series
    dropped: dict[str, int] = field(default_factory=dict)
    test_rows: int | None = None
    bounds: Array | None = None
    ordered: bool = False
