"""What every test returns: a frozen record that prints well."""

from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    n: int
    dropped: int
    note: str = ""  # Anything that a reader must know before trusting the p-value.

    def __repr__(self) -> str:
        names = [field.name for field in fields(self)]
        lines = [type(self).__name__]
        for name in names[3:] + names[:3]:
            value = getattr(self, name)
            if (text := _spelt(value)) and value is not None:
                lines.append(f"  {name:<18}" + text.replace("\n", "\n" + " " * 20))
        return "\n".join(lines)


def _spelt(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_spelt, value))})"
    if hasattr(value, "to_string"):
        return value.to_string()
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def notes(*parts: str) -> str:
    return "; ".join(part for part in parts if part)
