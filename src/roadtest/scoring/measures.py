"""What is reported when series are pooled, and how they are weighed."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from roadtest._utils.types import Array
from roadtest.scoring.cells import Row
from roadtest.scoring.pools import Part

Arrays = dict[str, Array]


class Measures:
    """What a kind of forecast reports when series are pooled. By default, only its mean loss.

    Attributes
    ----------
    ranked_by, scaled_ranked_by : str
        The column that holds the mean loss, and its average over series once history scales it.
    history_scale : {"mae", "mse"} or None
        The seasonal naive forecast's error that has the units of the loss.
    root : bool
        Whether the score is the square root of the mean loss.
    has_units, has_ratios : bool
        Whether differences in loss depend on a series' units, and whether ratios mean anything.
    allows_skipping : bool
        Whether models are expected to skip many cases, as in a forecast hub.
    tested : tuple of str
        The columns that `further_tests` needs case by case.
    """

    ranked_by = "loss"
    scaled_ranked_by = "scaled_loss"
    history_scale: Literal["mae", "mse"] | None = None
    root = False
    has_units = True
    has_ratios = True
    allows_skipping = False
    tested: tuple[str, ...] = ()

    def of_rows(self, rows: pd.DataFrame) -> Arrays:
        """Return the values to average beside the loss, one for each of the `rows`."""
        return {}

    def from_means(self, means: Arrays) -> Arrays:
        """Return the table's columns, from the `means` of those values and of the loss."""
        return {self.ranked_by: means["loss"]}

    def scaled(self, means: Arrays, scales: Arrays) -> Arrays:
        """Return the scale-free columns, from the `means` and `scales` of each series."""
        return {}

    def further_tests(self, part: Part, values: Arrays, keys: Row) -> Row:
        """Return further columns for a `part`, from the `values` of the pool with these `keys`."""
        return {}


@dataclass(frozen=True, kw_only=True)
class Pooling:
    """Which series are pooled, and how they are weighed.

    Attributes
    ----------
    groups : DataFrame
        Indexed by series. Only series that agree in all its columns are pooled.
    scales : DataFrame or None
        Indexed by series: the seasonal naive forecast's `mae` and `mse` on its history.
    same_units : bool
        Whether, without scales, the losses of different series are added as they are. If not,
        or if one series has nearly all the loss, each is first divided by the models' average on
        that series.
    """

    groups: pd.DataFrame = field(default_factory=pd.DataFrame)
    scales: pd.DataFrame | None = None
    same_units: bool = True
