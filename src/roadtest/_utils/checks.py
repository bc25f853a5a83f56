"""Argument checks whose messages name the mend."""

from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any

MAX_MODELS = 2_000  # In one comparison.


def suggestion(word: object, choices: Iterable[object]) -> str:
    """Point from a mistyped word to the nearest valid one, or else list them."""
    names = {str(choice).lower(): str(choice) for choice in choices}
    if near := get_close_matches(str(word).lower(), names, n=1):
        return f"Did you mean {names[near[0]]!r}?"
    return (
        f"Choose from: {', '.join(list(names.values())[:20])}{', ...' if len(names) > 20 else ''}."
    )


def require_choice(name: str, value: object, choices: Iterable[object]) -> None:
    choices = list(choices)
    if value not in choices:
        raise ValueError(f"Unknown {name} {value!r}. {suggestion(value, choices)}")


def require_count(name: str, value: Any, least: int = 1, most: float = float("inf")) -> None:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        bounds = f"of at least {least}" if most == float("inf") else f"from {least} to {most:,}"
        raise ValueError(f"{name} must be a whole number {bounds}, not {value!r}.")


def require_share(name: str, value: Any, *, whole: bool = False) -> None:
    """A number in (0, 1), or in (0, 1] if the `whole` is allowed."""
    if not isinstance(value, Real) or not (0 < float(value) < 1 or (whole and value == 1)):
        raise ValueError(
            f"{name} must be above 0 and {'at most' if whole else 'below'} 1, not {value!r}."
        )
