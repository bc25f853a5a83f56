"""The interface of a design, which cuts a study's data into fits."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

import pydantic

from roadtest._utils.schema import Section, Share
from roadtest._utils.storage import Tables
from roadtest.kinds.fold import Fold
from roadtest.studies.entries import Features, ModelEntry
from roadtest.studies.sources import Source

Shard = tuple[int, int]  # Which part of the series, of how many.
ALL_SERIES = (0, 1)

DEFAULT_COVERAGE = 0.9
DEFAULT_QUANTILE_LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95]
QuantileLevels = Annotated[
    list[Share],
    pydantic.Field(min_length=1),
    pydantic.AfterValidator(lambda levels: sorted(set(levels))),
]


class Protocol(Section):
    """A study's `protocol`. Each design is a subclass, whose fields are its keys.

    Attributes
    ----------
    kinds : tuple of str
        The kinds of forecast that the design can make.
    design : str
        The design's name, or the import path of its class.
    """

    kinds: ClassVar[tuple[str, ...]]
    design: str

    def prepare(self, data: dict[str, Source], paths: dict[str, str], shard: Shard) -> Tables:
        """Read and check the data, once for all the models.

        Parameters
        ----------
        data : dict of Source
            The study's data entries.
        paths : dict of str
            Where each file is.
        shard : tuple of int
            Which part of the series to prepare, of how many.

        Returns
        -------
        dict of DataFrame
            Whatever `folds` needs. A table named ``dropped`` is shown in the report.
        """
        raise NotImplementedError

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        """Cut the `prepared` data of a `shard` into fits, for a model that sees `features`."""
        raise NotImplementedError

    def folds_for(
        self, entry: ModelEntry, kind: str, prepared: Tables, shard: Shard
    ) -> Iterator[Fold]:
        """Yield the folds of the `prepared` `shard` that the model `entry` needs for a `kind`."""
        return self.folds(prepared, entry.features, shard)

    def period_names(self) -> list[str]:
        """Return the names of the stretches of time that are scored apart."""
        return []

    def in_time_order(self) -> bool:
        """Say whether the forecasts follow one another in time, so that tests over time apply."""
        return True


def own_share[Entry](entries: dict[str, Entry], shard: Shard) -> dict[str, Entry]:
    """Deal out the `entries`, and return those that fall to `shard`."""
    number, n_shards = shard
    return dict(list(entries.items())[number::n_shards])


def require_shape(name: str, content: Any, *shapes: type) -> None:
    """Refuse the `content` of the data entry `name` unless it has one of the `shapes`."""
    if not isinstance(content, shapes):
        wanted = " or ".join(shape.__name__ for shape in shapes)
        raise ValueError(
            f"The reader of {name!r} gives {type(content).__name__}, "
            f"but this design needs {wanted}."
        )
