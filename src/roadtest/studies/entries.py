"""A study's `models`: a class, its settings, and what it is shown."""

from importlib import import_module
from typing import Any, Literal

from roadtest._utils.checks import require_choice
from roadtest._utils.imports import public_paths
from roadtest._utils.schema import Grid, Section, checked_options, parameters

Features = Literal["all", "lags", "factors", "own_lags", "survey", "later_survey"]


class ModelEntry(Section):
    model: str  # One of our classes, or any scikit-learn estimator by import path.
    params: dict[str, Any] = {}
    grid: Grid = {}  # Each point is a model of its own in the tables.
    features: Features = "all"
    explain: list[str] = []

    @property
    def module(self) -> str:
        if "." in self.model:
            return self.model.rpartition(".")[0]
        ours = [
            name
            for name, home in public_paths().items()
            if ".models." in home and name[0].isupper()
        ]
        require_choice("model", self.model, ours)
        return public_paths()[self.model].rpartition(".")[0]

    @property
    def cls(self) -> type:
        try:
            module = import_module(self.module)
        except ImportError as error:
            raise ValueError(
                f"Cannot import {self.model}: {error}. Check the path, or install it."
            ) from None
        require_choice(
            "class",
            name := self.model.rpartition(".")[2],
            [n for n in dir(module) if n[0].isupper()],
        )
        return getattr(module, name)

    def options(self, point: dict[str, Any]) -> dict[str, Any]:
        return checked_options(self.cls, self.params | point)

    def accepted(self) -> set[str]:
        return set(parameters(self.cls))
