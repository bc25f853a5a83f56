"""A study's `models`: a class, its settings, and what it is shown."""

from typing import Any, Literal

from roadtest._utils.checks import require_choice
from roadtest._utils.imports import import_object, public_paths
from roadtest._utils.schema import Grid, Section, checked_options, parameters

Features = Literal["all", "lags", "factors", "own_lags", "survey", "later_survey"]


class ModelEntry(Section):
    """One entry of a study's `models`.

    Attributes
    ----------
    model : str
        One of our classes, or the import path of any other.
    params : dict
        Its settings.
    params_by_series : dict of dict
        Settings that differ for some data entries or targets, by their names.
    grid : dict of list
        Settings to vary. Each combination is a model of its own in the tables.
    features : str
        In a backtest, which predictors the model sees.
    explain : list of str
        Further tables to make from each fitted model.
    """

    model: str
    params: dict[str, Any] = {}
    params_by_series: dict[str, dict[str, Any]] = {}
    grid: Grid = {}
    features: Features = "all"
    explain: list[str] = []

    @property
    def class_path(self) -> str:
        """The import path of the model's class."""
        if "." in self.model:
            return self.model
        ours = {
            name: path
            for name, path in public_paths().items()
            if path.startswith("roadtest.models.") and name[0].isupper()
        }
        require_choice("model", self.model, ours)
        return ours[self.model]

    @property
    def cls(self) -> type:
        """The model's class."""
        return import_object(self.class_path)

    def options(self, point: dict[str, Any], series: str | None = None) -> dict[str, Any]:
        """Return the checked settings at a `point` of the grid, for the entry or target `series`."""
        for_series = self.params_by_series.get(series or "", {})
        return checked_options(self.cls, self.params | for_series | point)

    def accepted(self) -> set[str]:
        """Return the names of the settings that the class takes."""
        return set(parameters(self.cls))
