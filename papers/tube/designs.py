"""How the authors cut their data into training and test rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from pydantic import NonNegativeInt, PositiveInt

from roadtest._utils.schema import Share
from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.datasets.shapes import Examples
from roadtest.kinds.fold import Fold
from roadtest.studies.designs.base import Protocol, Shard, own_share, require_shape
from roadtest.studies.entries import Features
from roadtest.studies.sources import Source, dropped_rows, dropped_table

SERVO_ROWS, SERVO_FOLDS = 150, 10


@dataclass(frozen=True, kw_only=True)
class _Cut:
    """The rows of one fit, and the settings that its model is offered."""

    train: Array
    test: Array
    settings: dict[str, Any]


class _Cuts(Protocol):
    """A design for rows with no order in time. A subclass says how each repeat cuts them."""

    kinds: ClassVar = ("interval",)
    standardise: ClassVar[bool]
    coverage: Share
    seeds: PositiveInt = 10
    first_seed: NonNegativeInt = 0

    def in_time_order(self) -> bool:
        """The rows are shuffled, so no test over time applies."""
        return False

    def prepare(self, data: dict[str, Source], paths: dict[str, str], shard: Shard) -> Tables:
        """Read the `shard`'s share of `data` from `paths`. A table's last column is the outcome."""
        tables: Tables = {}
        names: list[str] = []
        dropped = []
        for name, source in own_share(data, shard).items():
            examples = source.read(paths)
            require_shape(name, examples, Examples)
            X = examples.X.astype(float)
            if self.standardise:
                X = (X - X.mean()) / X.std(ddof=0).replace(0, 1)
            rows = np.column_stack([X, examples.y])
            tables[f"rows{len(names)}"] = pd.DataFrame(rows).add_prefix("column")
            names.append(name)
            dropped += dropped_rows(name, examples.dropped)
        return tables | {"sets": pd.DataFrame({"name": names}), "dropped": dropped_table(dropped)}

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        """Cut each `prepared` table into fits. `features` and `shard` change nothing here."""
        for number, name in enumerate(prepared["sets"]["name"]):
            rows = prepared[f"rows{number}"].to_numpy()
            X, y = rows[:, :-1], rows[:, -1]
            for repeat in range(self.seeds):
                for cut in self._cuts(name, y, repeat):
                    yield Fold(
                        series=name,
                        seed=self.first_seed + repeat,
                        horizon=0,
                        origin=cut.test,
                        target=cut.test,
                        X_train=X[cut.train],
                        y_train=y[cut.train],
                        X_test=X[cut.test],
                        actual=y[cut.test],
                        settings=cut.settings | {"coverage": self.coverage},
                    )

    def _cuts(self, name: str, y: Array, repeat: int) -> Iterator[_Cut]:
        raise NotImplementedError


class AuthorsSplits(_Cuts):
    """The conformal study's splits: 60% of rows train, 20% calibrate and 20% test.

    Predictors are standardised on all rows, as the authors do. The calibration rows follow the
    training rows, and the model is told how many there are.

    Attributes
    ----------
    coverage : float
        The target.
    seeds : int, default 10
        The number of splits.
    first_seed : int, default 0
        The seed of the first split's networks. It leaves the splits as they are.
    first_split : dict of int
        By data entry, scikit-learn's seed for the first split, where that is not 1.
    """

    standardise: ClassVar = True
    first_split: dict[str, NonNegativeInt] = {}

    def _cuts(self, name: str, y: Array, repeat: int) -> Iterator[_Cut]:
        from sklearn.model_selection import train_test_split

        split = self.first_split.get(name, 1) + repeat
        train, held_out = train_test_split(np.arange(len(y)), test_size=0.4, random_state=split)
        calibration, test = train_test_split(held_out, test_size=0.5, random_state=split)
        settings = {"random_state": self.first_seed + repeat, "calibration_rows": len(calibration)}
        yield _Cut(train=np.concatenate([train, calibration]), test=test, settings=settings)


class AuthorsFolds(_Cuts):
    """The servo study's folds: shuffle the rows, and cross-validate the first 150 in ten folds.

    Nothing is scaled. The model is told the range of each fold's test outcomes, because the
    authors' solver starts from it.

    Attributes
    ----------
    coverage : float
        The target.
    seeds : int, default 10
        The number of shuffles. The authors make one, with no seed.
    first_seed : int, default 0
        The seed of the first shuffle.
    """

    standardise: ClassVar = False

    def _cuts(self, name: str, y: Array, repeat: int) -> Iterator[_Cut]:
        if len(y) < SERVO_ROWS:
            raise ValueError(f"{name} has {len(y)} rows, but this design needs {SERVO_ROWS}.")
        rng = np.random.default_rng(self.first_seed + repeat)
        folds = rng.permutation(len(y))[:SERVO_ROWS].reshape(SERVO_FOLDS, -1)
        for number, test in enumerate(folds):
            settings = {
                "random_state": int(rng.integers(2**31)),
                "test_range": [float(y[test].min()), float(y[test].max())],
            }
            yield _Cut(train=np.delete(folds, number, axis=0).ravel(), test=test, settings=settings)
