"""Argument checks whose messages say how to correct the mistake."""

import math
from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any

MAX_MODELS = 2_000  # In one comparison.
MOST_CHOICES_LISTED = 20


def suggestion(word: object, choices: Iterable[object]) -> str:
    """Point from a mistyped `word` to the nearest of the `choices`, or else list them."""
    names = {str(choice).lower(): str(choice) for choice in choices}
    nearest = get_close_matches(str(word).lower(), names, n=1)
    if nearest:
        return f"Did you mean {names[nearest[0]]!r}?"
    listed = list(names.values())
    if len(listed) > MOST_CHOICES_LISTED:
        listed = [*listed[:MOST_CHOICES_LISTED], "..."]
    return f"Choose from: {', '.join(listed)}."


def require_choice(name: str, value: object, choices: Iterable[object]) -> None:
    """Refuse a `value` of the setting `name` that is not among the `choices`."""
    choices = list(choices)
    if value not in choices:
        raise ValueError(f"Unknown {name} {value!r}. {suggestion(value, choices)}")


def require_count(name: str, value: Any, least: int = 1, most: float = math.inf) -> None:
    """Refuse a `value` of the setting `name` that is no whole number from `least` to `most`."""
    if isinstance(value, Integral) and least <= int(value) <= most:
        return
    bounds = f"of at least {least}" if most == math.inf else f"from {least} to {most:,}"
    raise ValueError(f"{name} must be a whole number {bounds}, not {value!r}.")


def require_share(name: str, value: Any, *, whole: bool = False) -> None:
    """Refuse a `value` of the setting `name` outside (0, 1). With `whole`, 1 itself is allowed."""
    if isinstance(value, Real) and (0 < float(value) < 1 or (whole and value == 1)):
        return
    upper_end = "at most" if whole else "below"
    raise ValueError(f"{name} must be above 0 and {upper_end} 1, not {value!r}.")
