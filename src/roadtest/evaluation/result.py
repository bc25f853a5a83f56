"""What every test returns: a frozen record that prints well."""

from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """The result of a test.

    Attributes
    ----------
    n : int
        The number of dates that the test used.
    dropped : int
        The number of dates that were left out because a value was missing.
    note : str
        Anything that a reader must know before trusting the p-value.
    """

    n: int
    dropped: int
    note: str = ""

    def __repr__(self) -> str:
        shared = [field.name for field in fields(Result)]
        own = [field.name for field in fields(self) if field.name not in shared]
        width = 2 + max(len(name) for name in own + shared)
        lines = [type(self).__name__]
        for name in own + shared:
            text = _as_text(getattr(self, name))
            if text:
                indented = text.replace("\n", "\n  " + " " * width)
                lines.append(f"  {name:<{width}}{indented}")
        return "\n".join(lines)


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, tuple):
        return f"({', '.join(map(_as_text, value))})"
    if isinstance(value, float):
        return f"{value:.4g}"
    if hasattr(value, "to_string"):
        return value.to_string()
    return str(value)


def join_notes(*notes: str) -> str:
    """Join those of the `notes` that are not empty."""
    return "; ".join(note for note in notes if note)
