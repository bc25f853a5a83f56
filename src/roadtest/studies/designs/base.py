"""The interface of a protocol, and the unit of work that it hands out."""

from collections.abc import Iterator
from typing import Any, ClassVar

from roadtest._utils.schema import Section
from roadtest._utils.storage import Tables
from roadtest.kinds.fold import Fold
from roadtest.studies.entries import Features
from roadtest.studies.sources import Source

Shard = tuple[int, int]  # Which part of the series, of how many.


class Protocol(Section):
    kinds: ClassVar[tuple[str, ...]]
    design: str

    def prepare(self, data: dict[str, Source], paths: dict[str, str], shard: Shard) -> Tables:
        raise NotImplementedError

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        raise NotImplementedError

    def period_names(self) -> list[str]:
        """The stretches of time that are scored apart."""
        return []

    def in_time_order(self) -> bool:
        return True


def own_share(entries: dict[str, Any], shard: Shard) -> dict[str, Any]:
    return dict(list(entries.items())[shard[0] :: shard[1]])


def require_shape(name: str, content: Any, *shapes: type) -> None:
    if not isinstance(content, shapes):
        wanted = " or ".join(shape.__name__ for shape in shapes)
        raise ValueError(
            f"The reader of {name!r} gives {type(content).__name__}, but this design needs {wanted}."
        )
