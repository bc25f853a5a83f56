"""What every part of the config shares: unknown keys are refused, with the nearest valid one named."""

import inspect
import typing
from collections.abc import Callable, Iterator
from itertools import product
from typing import Annotated, Any

import pydantic

from roadtest._utils import calendars
from roadtest._utils.checks import suggestion


def _date(text: Any) -> str:
    try:
        calendars.span(text)
    except ValueError:
        raise ValueError(
            f"{text!r} is not a date. Write it like 2007Q2, 2007-05 or 2007-05-14."
        ) from None
    return str(text)


Date = Annotated[str, pydantic.BeforeValidator(_date)]
Share = Annotated[float, pydantic.Field(gt=0, lt=1)]
Grid = dict[str, Annotated[list[Any], pydantic.Field(min_length=1)]]


class Section(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _known_keys(cls, entries: Any) -> Any:
        if isinstance(entries, dict) and cls.model_config.get("extra") != "allow":
            for key in entries:
                if key not in cls.model_fields:
                    raise ValueError(f"Unknown key {key!r}. {suggestion(key, cls.model_fields)}")
        return entries


class Span(Section):
    start: Date | None = None
    end: Date | None = None

    @pydantic.model_validator(mode="after")
    def _in_order(self) -> "Span":
        if self.start and self.end and calendars.span(self.start)[0] > calendars.span(self.end)[1]:
            raise ValueError(f"start {self.start} is after end {self.end}. Swap them.")
        return self


def expand(name: str, grid: Grid) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each point of a grid, under a name like "tube r=0.3"."""
    for values in product(*grid.values()):
        point = dict(zip(grid, values, strict=True))
        yield " ".join([name, *(f"{key}={value}" for key, value in point.items())]), point


def parameters(function: Callable[..., Any]) -> dict[str, Any]:
    """The type of each keyword that a reader or a model takes. Another library's types go unchecked."""
    ours = function.__module__.startswith("roadtest.")
    found: dict[str, Any] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if typing.get_origin(parameter.annotation) is typing.Unpack:
            found |= typing.get_args(parameter.annotation)[0].__annotations__
        else:
            typed = ours and parameter.annotation is not parameter.empty
            found["**" if parameter.kind is parameter.VAR_KEYWORD else name] = (
                parameter.annotation if typed else Any
            )
    return found


def checked_options(function: Callable[..., Any], options: dict[str, Any]) -> dict[str, Any]:
    types, checked = parameters(function), {}
    for key, value in options.items():
        if key not in types and "**" not in types:
            raise ValueError(f"{function.__name__} has no option {key!r}. {suggestion(key, types)}")
        try:
            adapter = pydantic.TypeAdapter(
                types.get(key, Any), config={"coerce_numbers_to_str": True}
            )
            checked[key] = adapter.validate_python(value)
        except pydantic.ValidationError as error:
            raise ValueError(f"{key}: {error.errors()[0]['msg']}, not {value!r}.") from None
    return checked
