"""A study's scores, with the little of its config that tables and figures need."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.scoring.excerpts import columns_of
from roadtest.scoring.settings import Scoring

if TYPE_CHECKING:
    from roadtest.kinds.base import Kind


@dataclass(frozen=True)
class OwnUnits:
    """What a series' next forecasts are, once they are put in its own units.

    Attributes
    ----------
    column : str, optional
        The column of the data that they continue, if the series has another name.
    aggregate : {"average", "sum"}, optional
        Set if each covers all the periods up to its date, and not that date alone.
    """

    column: str | None = None
    aggregate: str | None = None


@dataclass(frozen=True, kw_only=True)
class View:
    """Everything that tables, figures and findings are made from.

    Attributes
    ----------
    kind : Kind
        The kind of forecast.
    scores : dict of DataFrame
        The tidy scores, by name.
    scoring : Scoring
        How they were computed.
    in_time_order : bool
        Whether the forecasts follow each other in time, or were repeated over seeds.
    same_units : bool
        Whether the losses of different series may be added as they are.
    rolling : bool
        Whether the models were fitted on a rolling window.
    facts : str
        Sentences on the data, units and outcomes, for the Mincer-Zarnowitz report.
    has_variants : bool
        Whether the study repeats its series under several specifications.
    units : dict of str
        The units of each series, where the config gives them.
    own_units : dict of OwnUnits
        For each series of a backtest, what its next forecasts are in its own units.
    labels : dict of str
        What to print in place of the config's keys. CSV files keep the keys.
    intervals : View, optional
        The view of the intervals around a study's point forecasts.
    """

    kind: Kind
    scores: Tables
    scoring: Scoring
    in_time_order: bool = True
    same_units: bool = False
    rolling: bool = False
    facts: str = ""
    has_variants: bool = False
    units: dict[str, str] = field(default_factory=dict)
    own_units: dict[str, OwnUnits] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    intervals: View | None = None

    @property
    def loss_name(self) -> str:
        """The loss, in words."""
        return self.kind.loss_name(self.scoring)

    @property
    def benchmark(self) -> str:
        """The benchmark, as it is printed."""
        return self.label(self.scoring.benchmark)

    @cached_property
    def descriptions(self) -> dict[str, pd.DataFrame]:
        """Where each "series" and each "model" came from in the config, indexed by its name."""
        if "descriptions" not in self.scores:
            return {"series": pd.DataFrame(), "model": pd.DataFrame()}
        described = self.scores["descriptions"]
        return {
            key: described.drop_duplicates(key).set_index(key)[columns_of(key, described)]
            for key in ["series", "model"]
        }

    @cached_property
    def printed_names(self) -> dict[str, str]:
        """The labels, and the same for each name that a grid or a variant made from an entry."""
        names = {}
        for key, described in self.descriptions.items():
            for name, entry in described.get(f"{key}_entry", pd.Series()).items():
                if entry in self.labels and name.startswith(f"{entry} "):
                    names[name] = self.labels[entry] + name.removeprefix(entry)
        return names | self.labels

    def label(self, name: Any) -> str:
        """Return what to print for the series, model or sample of this `name`."""
        return self.printed_names.get(name, str(name))

    def with_units(self, series: str) -> str:
        """Return the label of `series`, with its units if they are known."""
        if series in self.units:
            return f"{self.label(series)} ({self.units[series]})"
        return self.label(series)
