"""A study's `models`: a class or an object, its settings, and what it is shown."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

import pydantic

from roadtest._utils.checks import require_choice
from roadtest._utils.imports import import_object, public_paths, signature_of
from roadtest._utils.schema import Grid, Section, checked_options, parameters

Features = Literal["all", "lags", "factors", "own_lags", "survey", "later_survey"]
SURVEYS = ("survey", "later_survey")
# Models from these packages have no use for names, and a DataFrame would slow each fit.
TAKE_ARRAYS = ("roadtest.", "sklearn.linear_model.")


class ModelEntry(Section):
    """One entry of a study's `models`.

    Attributes
    ----------
    model : str or object
        One of our classes, or the import path of any other. In Python it may be the model
        itself, which is copied for each fit.
    params : dict
        Its settings. A mapping with the key ``model``, and optionally ``params``, stands for a
        model, at any depth.
    params_by_series : dict of dict
        Settings that differ for some data entries or targets, by their names.
    grid : dict of list
        Settings to vary. Each combination is a model of its own in the tables.
    features : str
        In a backtest, which predictors the model sees.
    explain : list of str
        Further tables to make from each fitted model.
    """

    model: Any
    params: dict[str, Any] = {}
    params_by_series: dict[str, dict[str, Any]] = {}
    grid: Grid = {}
    features: Features = "all"
    explain: list[str] = []

    @pydantic.model_validator(mode="wrap")
    @classmethod
    def _bare_model(cls, entry: Any, validate: Callable[[Any], ModelEntry]) -> ModelEntry:
        return validate(entry if isinstance(entry, dict | ModelEntry) else {"model": entry})

    @property
    def is_object(self) -> bool:
        """Whether the model was given as an object, rather than as a class or its name."""
        return not isinstance(self.model, str | type)

    @property
    def class_path(self) -> str:
        """The import path of the model's class."""
        if isinstance(self.model, str):
            return _class_path(self.model)
        return f"{self.cls.__module__}.{self.cls.__qualname__}"

    @property
    def class_name(self) -> str:
        """The model's class, as a message names it."""
        return self.model if isinstance(self.model, str) else self.cls.__name__

    @property
    def is_survey(self) -> bool:
        """Whether the model is shown a survey's forecast, which may be missing."""
        return self.features in SURVEYS

    @property
    def class_paths(self) -> list[str]:
        """The import paths of the model's class, and of the models among its settings."""
        all_settings = [self.params, *self.params_by_series.values(), self.grid]
        nested = _nested_entries([list(settings.values()) for settings in all_settings])
        paths = [path for entry in nested for path in entry.class_paths]
        if self.is_object and hasattr(self.model, "get_params"):
            inner = [value for value in self.model.get_params().values() if _is_model(value)]
            paths += [ModelEntry(model=model).class_path for model in inner]
        return [self.class_path, *paths]

    @property
    def cls(self) -> type:
        """The model's class."""
        if isinstance(self.model, str):
            return import_object(self.class_path)
        return type(self.model) if self.is_object else self.model

    @property
    def maker(self) -> Callable[..., Any]:
        """Makes a new model from settings: the class, or a copier of the object."""
        return _Copier.of(self.model) if self.is_object else self.cls

    @property
    def takes_history(self) -> bool:
        """Whether the model works on the series' own history, rather than on predictors."""
        return hasattr(self.cls, "forecast_from")

    @property
    def takes_names(self) -> bool:
        """Whether the model gets its predictors as a DataFrame, with named columns."""
        return not all(path.startswith(TAKE_ARRAYS) for path in self.class_paths)

    def options(self, point: dict[str, Any], series: str | None = None) -> dict[str, Any]:
        """Return the checked settings at a `point` of the grid, for the entry or target `series`.

        Nested models stay mappings, until `with_models` builds them.
        """
        given = self.params | self.params_by_series.get(series or "", {}) | point
        nested = {key: value for key, value in given.items() if _nested_entries(value)}
        return checked_options(self.cls, with_models(given, seed=0)) | nested

    def accepted(self) -> set[str]:
        """Return the names of the settings that the class takes."""
        return set(parameters(self.cls))

    def open_settings(self) -> set[str]:
        """Return the names of the settings that the protocol may supply.

        Of an object, those are the ones that it has left at their defaults.
        """
        if not self.is_object:
            return self.accepted()
        return _at_defaults(self.model) | {"random_state"}


def _class_path(name: str) -> str:
    if "." in name:
        return name
    ours = {
        public: path
        for public, path in public_paths().items()
        if path.startswith("roadtest.models.") and public[0].isupper()
    }
    require_choice("model", name, ours)
    return ours[name]


def _is_model(value: Any) -> bool:
    return hasattr(value, "get_params") and not isinstance(value, type)


def _is_nested_entry(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and isinstance(value.get("model"), str)
        and set(value) <= {"model", "params"}
    )


def _nested_entries(value: Any) -> list[ModelEntry]:
    if _is_nested_entry(value):
        return [ModelEntry(**value)]
    if _is_model(value):
        return [ModelEntry(model=value)]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [entry for item in value for entry in _nested_entries(item)]
    return []


def has_models(settings: dict[str, Any]) -> bool:
    """Say whether there is a model, at any depth, among the `settings`."""
    return bool(_nested_entries(list(settings.values())))


def with_models(settings: dict[str, Any], seed: int) -> dict[str, Any]:
    """Return the `settings` with each nested model newly built, and given `seed` if it has none."""
    return {key: _built(value, seed) for key, value in settings.items()}


def _built(value: Any, seed: int) -> Any:
    if _is_nested_entry(value) or _is_model(value):
        entry = ModelEntry.model_validate(value)
        seeded = {"random_state": seed} if "random_state" in entry.open_settings() else {}
        return entry.maker(**seeded | with_models(entry.options({}), seed))
    if isinstance(value, dict):
        return with_models(value, seed)
    if type(value) in (list, tuple):
        return type(value)(_built(item, seed) for item in value)
    return value


def _at_defaults(model: Any) -> set[str]:
    """The names of the constructor's parameters whose plain defaults the model has kept."""
    names = set()
    for name, parameter in signature_of(type(model)).parameters.items():
        value = getattr(model, name, parameter)
        is_plain = value is None or isinstance(value, bool | int | float | str | tuple)
        if is_plain and type(value) is type(parameter.default) and value == parameter.default:
            names.add(name)
    return names


@dataclass(frozen=True)
class _Copier:
    """Makes unfitted copies of a user's object. A seed goes to each part that has none."""

    unfitted: Any
    unseeded_parts: list[Any]

    @classmethod
    def of(cls, model: Any) -> _Copier:
        from sklearn.base import clone

        unfitted = clone(model, safe=False)
        parts = [unfitted]
        if _is_model(unfitted):
            parts += filter(_is_model, unfitted.get_params().values())
        unseeded = [part for part in parts if "random_state" in _at_defaults(part)]
        return cls(unfitted, unseeded)

    def __call__(self, **settings: Any) -> Any:
        model, unseeded = deepcopy((self.unfitted, self.unseeded_parts))
        if "random_state" in settings:
            seed = settings.pop("random_state")
            for part in unseeded:
                part.random_state = seed
        for name, value in settings.items():
            setattr(model, name, value)
        return model
