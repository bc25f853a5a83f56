"""Training and test parts of a table of examples: at random for each seed, or in time order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np
import pandas as pd
import pydantic
from pydantic import NonNegativeInt, PositiveInt

from roadtest._utils.schema import Share
from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.datasets.shapes import Examples
from roadtest.kinds.fold import Fold
from roadtest.studies.designs.base import (
    DEFAULT_COVERAGE,
    DEFAULT_QUANTILE_LEVELS,
    Protocol,
    QuantileLevels,
    Shard,
    own_share,
    require_shape,
)
from roadtest.studies.entries import Features
from roadtest.studies.sources import Source, dropped_rows, dropped_table

TRUE_BOUNDS = ["true_lower", "true_upper"]


@dataclass(frozen=True)
class Split:
    """The row numbers of the `train`, `calibration` and `test` parts, which share none."""

    train: Array
    calibration: Array
    test: Array


class Splits(Protocol):
    """`design: splits`.

    Attributes
    ----------
    seeds : int, default 5
        How many seeds. Each draws a split, a simulated data set and the model's own seed.
    first_seed : int, default 0
        The first of them.
    test_fraction : float, default 0.2
        The share of rows that are forecast, unless the data set fixes its own test rows.
    calibration_fraction : float, optional
        The share of rows kept out of training, on which each interval model is conformalised.
    ordered : bool, optional
        Whether the rows are one series in time. The last rows are then the test, and tests over
        time apply. Dated rows are never shuffled, whether this is set or not.
    coverage : float or list of float, default 0.9
        The share of outcomes that intervals should hold. Each level is a series of its own.
    quantile_levels : list of float, optional
        The levels of a quantile study. By default 0.05, 0.25, 0.5, 0.75 and 0.95.
    """

    kinds: ClassVar = ("point", "interval", "quantile")
    design: Literal["splits"]
    seeds: PositiveInt = 5
    first_seed: NonNegativeInt = 0
    test_fraction: Share = 0.2
    calibration_fraction: Share | None = None
    ordered: bool | None = None
    coverage: list[Share] = pydantic.Field([DEFAULT_COVERAGE], min_length=1)
    quantile_levels: QuantileLevels | None = None

    @pydantic.field_validator("coverage", mode="before")
    @classmethod
    def _one_or_many(cls, coverage: object) -> object:
        return coverage if isinstance(coverage, list) else [coverage]

    @property
    def _seeds(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)

    def in_time_order(self) -> bool:
        """Say whether the rows are one series in time."""
        return bool(self.ordered)

    def prepare(self, data: dict[str, Source], paths: dict[str, str], shard: Shard) -> Tables:
        """Read the `shard`'s part of the `data` from `paths`, and each seed's simulation."""
        tables: Tables = {}
        sets: list[dict[str, Any]] = []
        dropped = []
        for name, source in own_share(data, shard).items():
            seeds = self._seeds if source.takes("seed") else self._seeds[:1]
            draws = [source.read(paths, seed=seed, coverage=self.coverage[0]) for seed in seeds]
            first = draws[0]
            require_shape(name, first, Examples)
            if first.ordered and self.ordered is False:
                raise ValueError(
                    f"The rows of {name} are dated, and shuffling them would train on the future. "
                    "Remove `ordered: false`."
                )
            dropped += dropped_rows(name, first.dropped)
            tables[f"rows{len(sets)}"] = pd.concat(map(self._table, draws))
            sets.append(
                {
                    "name": name,
                    "columns": list(map(str, first.X.columns)),
                    "draws": len(draws),
                    "in_order": bool(self.ordered or first.ordered or first.test_rows),
                    **self._sizes(name, first),
                }
            )
        return tables | {"sets": pd.DataFrame(sets), "dropped": dropped_table(dropped)}

    def _table(self, examples: Examples) -> pd.DataFrame:
        index = examples.y.index.rename(None)
        table = pd.DataFrame(examples.X.to_numpy(float), index).add_prefix("x")
        if examples.bounds is not None and len(self.coverage) == 1:
            table[TRUE_BOUNDS] = examples.bounds
        outcomes = pd.Series(examples.y.to_numpy(float), index, name="actual")
        return pd.concat([table, outcomes], axis=1)

    def _sizes(self, name: str, examples: Examples) -> dict[str, int]:
        """Where the calibration rows and the test rows start."""
        n_rows = len(examples.y)
        test_start = int(n_rows * (1 - self.test_fraction))
        if examples.test_rows:
            test_start = n_rows - examples.test_rows
        calibration_start = test_start - round(n_rows * (self.calibration_fraction or 0))
        times = examples.y.index
        if examples.ordered and not examples.test_rows and calibration_start > 0:
            # Rows of one date stay on one side of a cut.
            calibration_start, test_start = times.searchsorted(
                times[[calibration_start, test_start]]
            )
        if calibration_start < 2:
            raise ValueError(
                f"{name} has {n_rows} rows, and the test and calibration parts leave too few."
            )
        if self.calibration_fraction and calibration_start == test_start:
            raise ValueError(f"{name} has no row to calibrate on. Raise calibration_fraction.")
        return {"calibration_start": calibration_start, "test_start": test_start}

    def _split(self, data_set: Any, n_rows: int, seed: int) -> Split:
        if data_set.in_order:
            order = np.arange(n_rows)
        else:
            order = np.random.default_rng(seed).permutation(n_rows)
        draw = (seed - self.first_seed) % data_set.draws
        cuts = [data_set.calibration_start, data_set.test_start]
        return Split(*np.split(n_rows * draw + order, cuts))

    def _row_names(self, tables: list[pd.DataFrame]) -> list[pd.Index]:
        """Dates name the rows only if all the sets are series in time: one column holds them."""
        is_dated = [isinstance(table.index, pd.DatetimeIndex) for table in tables]
        if all(is_dated) and all(table.index.is_unique for table in tables):
            return [table.index for table in tables]
        return [
            pd.RangeIndex(len(table)) if dated else table.index
            for table, dated in zip(tables, is_dated, strict=True)
        ]

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        """Yield a fold for each `prepared` set, seed and coverage. The rest play no part."""
        sets = list(prepared["sets"].itertuples())
        tables = [prepared[f"rows{number}"] for number in range(len(sets))]
        for data_set, table, names in zip(sets, tables, self._row_names(tables), strict=True):
            yield from self._folds_of(data_set, table, names)

    def _folds_of(self, data_set: Any, table: pd.DataFrame, names: pd.Index) -> Iterator[Fold]:
        X, y = table.filter(regex="^x").to_numpy(), table["actual"].to_numpy()
        horizon = int(self.in_time_order())
        for seed in self._seeds:
            split = self._split(data_set, len(table) // data_set.draws, seed)
            train, test = split.train, split.test
            columns = {name: table[name].to_numpy()[test] for name in table.filter(TRUE_BOUNDS)}
            if X.shape[1] == 1:
                columns["x"] = X[test, 0]
            calibration = None
            if len(split.calibration):
                calibration = (X[split.calibration], y[split.calibration])
            for coverage in self.coverage:
                level = f" at {coverage:g}" if len(self.coverage) > 1 else ""
                yield Fold(
                    series=data_set.name + level,
                    entry=data_set.name,
                    seed=seed,
                    horizon=horizon,
                    origin=names[test - horizon],
                    target=names[test],
                    X_train=X[train],
                    y_train=y[train],
                    X_test=X[test],
                    actual=y[test],
                    column_names=list(data_set.columns),
                    settings={
                        "random_state": seed,
                        "coverage": coverage,
                        "levels": self.quantile_levels or DEFAULT_QUANTILE_LEVELS,
                        "shuffle": not data_set.in_order,
                    },
                    columns=columns,
                    calibration=calibration,
                )
