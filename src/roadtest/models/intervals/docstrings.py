"""Makes `help()` on a model list the parameters and attributes that it inherits."""

import inspect
import re

INHERITED_SECTIONS = ("Parameters", "Attributes")
HEADING = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)
ENTRY_START = re.compile(r"\n(?=\S)")


def with_inherited_docs[Class: type](cls: Class) -> Class:
    """Add the parents' parameters and attributes to the numpydoc docstring of `cls`.

    Where a class and its parent describe the same name, the class's own entry is kept.
    """
    summary, own_sections = _parse(cls)
    sections = {title: _merge(cls, title) for title in INHERITED_SECTIONS}
    for title, text in own_sections.items():
        sections.setdefault(title, text)
    parts = [f"{title}\n{'-' * len(title)}\n{text}" for title, text in sections.items()]
    cls.__doc__ = "\n\n".join([summary, *parts])
    return cls


def _merge(cls: type, title: str) -> str:
    """One section's entries, from the class and its parents in this package."""
    entries: dict[str, str] = {}
    for parent in cls.__mro__:
        _, sections = _parse(parent)
        if parent.__module__.startswith("roadtest.") and title in sections:
            for entry in ENTRY_START.split(sections[title]):
                name, _, _ = entry.partition(" :")
                entries.setdefault(name, entry)
    return "\n".join(entries.values())


def _parse(cls: type) -> tuple[str, dict[str, str]]:
    """The text before the first heading, and the text under each heading."""
    summary, *rest = HEADING.split(inspect.cleandoc(cls.__doc__ or ""))
    titles, texts = rest[::2], rest[1::2]
    return summary.strip(), {title: text.strip() for title, text in zip(titles, texts, strict=True)}
