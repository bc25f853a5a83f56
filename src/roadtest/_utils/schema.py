"""What every part of the config shares: strict keys, dates, grids and typed options."""

import typing
from collections.abc import Callable, Iterator
from itertools import product
from typing import Annotated, Any, Self

import pydantic

from roadtest._utils import calendars
from roadtest._utils.checks import suggestion
from roadtest._utils.imports import signature_of

ANY_KEYWORD = "**"  # Stands among a function's parameters if it takes any keyword at all.


def _checked_date(text: Any) -> str:
    try:
        calendars.span(text)
    except ValueError:
        raise ValueError(
            f"{text!r} is not a date. Write it like 2007Q2, 2007-05 or 2007-05-14."
        ) from None
    return str(text)


Date = Annotated[str, pydantic.BeforeValidator(_checked_date)]
Share = Annotated[float, pydantic.Field(gt=0, lt=1)]
Grid = dict[str, Annotated[list[Any], pydantic.Field(min_length=1)]]


class Section(pydantic.BaseModel):
    """A part of the config. An unknown key is refused, and the nearest valid one is named."""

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
    """The dates from the first moment of `start` to the last of `end`. Either may be left open."""

    start: Date | None = None
    end: Date | None = None

    @pydantic.model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.start and self.end and calendars.span(self.start)[0] > calendars.span(self.end)[1]:
            raise ValueError(f"start {self.start} is after end {self.end}. Swap them.")
        return self


def expand(name: str, grid: Grid) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each point of `grid`, with a label like "tube r=0.3" that starts with `name`."""
    for values in product(*grid.values()):
        point = dict(zip(grid, values, strict=True))
        settings = [f"{key}={value}" for key, value in point.items()]
        yield " ".join([name, *settings]), point


def parameters(function: Callable[..., Any]) -> dict[str, Any]:
    """Map each keyword of `function` to its type. Another library's types go unchecked."""
    is_ours = function.__module__.startswith("roadtest.")
    types: dict[str, Any] = {}
    for name, parameter in signature_of(function).parameters.items():
        annotation = parameter.annotation
        if typing.get_origin(annotation) is typing.Unpack:
            types |= typing.get_args(annotation)[0].__annotations__
        elif parameter.kind is parameter.VAR_KEYWORD:
            types[ANY_KEYWORD] = Any
        elif is_ours and annotation is not parameter.empty:
            types[name] = annotation
        else:
            types[name] = Any
    return types


def checked_options(function: Callable[..., Any], options: dict[str, Any]) -> dict[str, Any]:
    """Convert a config's `options` to the types that `function` takes, or say which is wrong."""
    types = parameters(function)
    rules = pydantic.ConfigDict(coerce_numbers_to_str=True, arbitrary_types_allowed=True)
    checked = {}
    for key, value in options.items():
        if key not in types and ANY_KEYWORD not in types:
            raise ValueError(f"{function.__name__} has no option {key!r}. {suggestion(key, types)}")
        try:
            adapter = pydantic.TypeAdapter(types.get(key, Any), config=rules)
            checked[key] = adapter.validate_python(value)
        except pydantic.ValidationError as error:
            raise ValueError(f"{key}: {error.errors()[0]['msg']}, not {value!r}.") from None
    return checked
