"""Training and test parts of a table of examples: at random for each seed, or in time order."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import numpy as np
import pandas as pd
import pydantic
from pydantic import PositiveInt

from roadtest._utils.schema import Share
from roadtest._utils.storage import Tables
from roadtest.datasets.shapes import Examples
from roadtest.kinds.fold import Fold
from roadtest.studies.designs.base import Protocol, Shard, own_share, require_shape
from roadtest.studies.entries import Features
from roadtest.studies.sources import Source, dropped_rows, dropped_table


class Splits(Protocol):
    kinds: ClassVar = ("point", "interval")
    design: Literal["splits"]
    seeds: PositiveInt = 5
    test_fraction: Share = 0.2  # Unless the data set fixes its own test rows.
    calibration_fraction: Share | None = (
        None  # If given, every model is conformalised on so many rows.
    )
    ordered: bool = False  # The last rows are the test, and only the models' seeds vary.
    coverage: list[Share] = [0.9]

    @pydantic.field_validator("coverage", mode="before")
    @classmethod
    def _one_or_many(cls, coverage: object) -> object:
        return coverage if isinstance(coverage, list) else [coverage]

    def in_time_order(self) -> bool:
        return self.ordered

    def prepare(self, data: dict[str, Source], paths: dict[str, str], shard: Shard) -> Tables:
        tables: Tables = {}
        sets: list[dict[str, object]] = []
        dropped = []
        for name, source in own_share(data, shard).items():
            simulated = source.takes("seed")
            draws = [
                source.read(paths, seed=seed, coverage=self.coverage[0])
                for seed in range(self.seeds if simulated else 1)
            ]
            require_shape(name, draws[0], Examples)
            dropped += dropped_rows(name, draws[0].dropped)
            tables[f"rows{len(sets)}"] = pd.concat(map(self._table, draws))
            sets.append({"name": name, "draws": len(draws), "test_rows": draws[0].test_rows or 0})
        return tables | {"sets": pd.DataFrame(sets), "dropped": dropped_table(dropped)}

    def _table(self, examples: Examples) -> pd.DataFrame:
        table = pd.DataFrame(examples.X.to_numpy(float), examples.y.index.rename(None)).add_prefix(
            "x"
        )
        if examples.bounds is not None and len(self.coverage) == 1:
            table[["true_lower", "true_upper"]] = examples.bounds
        return pd.concat([table, examples.y.astype(float).rename("actual")], axis=1)

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        for entry in prepared["sets"].itertuples():
            table = prepared[f"rows{entry.Index}"]
            X, y, n = (
                table.filter(regex="^x").to_numpy(),
                table["actual"].to_numpy(),
                len(table) // entry.draws,
            )
            in_order = self.ordered or entry.test_rows > 0
            held = entry.test_rows or n - int(n * (1 - self.test_fraction))
            kept = n - held - round(n * (self.calibration_fraction or 0))
            if kept < 2:
                raise ValueError(
                    f"{entry.name} has {n} rows, and the test and calibration parts leave too few."
                )
            for seed in range(self.seeds):
                rows = n * (seed % entry.draws) + (
                    np.arange(n) if in_order else np.random.default_rng(seed).permutation(n)
                )
                train, calibration, test = np.split(rows, [kept, n - held])
                columns = {
                    name: table[name].to_numpy()[test] for name in table.filter(like="true_")
                }
                if X.shape[1] == 1:
                    columns["x"] = X[test, 0]
                held_out = (X[calibration], y[calibration]) if len(calibration) else None
                lead = int(self.ordered)
                for coverage in self.coverage:
                    yield Fold(
                        series=f"{entry.name} at {coverage:g}" if self.coverage[1:] else entry.name,
                        entry=entry.name,
                        seed=seed,
                        horizon=lead,
                        origin=table.index[test - lead],
                        target=table.index[test],
                        X_train=X[train],
                        y_train=y[train],
                        X_test=X[test],
                        actual=y[test],
                        settings={
                            "random_state": seed,
                            "coverage": coverage,
                            "shuffle": not in_order,
                        },
                        columns=columns,
                        calibration=held_out,
                    )
