"""Which installed libraries a module belongs to, and what exactly is installed of them."""

import hashlib
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement


@cache
def _providers() -> dict[str, list[str]]:
    return dict(packages_distributions())


def libraries_of(package: str, location: Path) -> list[str]:
    """Name the libraries that installed the top-level `package`, which lies at `location`.

    There are none for a user's own module, nor for one that is installed as editable.
    """
    return [
        name
        for name in _providers().get(package, [])
        if Path(str(distribution(name).locate_file(""))).resolve() == location.parent.resolve()
        and distribution(name).read_text("RECORD") is not None
    ]


def builds(libraries: set[str]) -> list[str]:
    """Describe the `libraries`, and those that they require, by name, version and content."""
    found: dict[str, str] = {}
    waiting = list(libraries)
    while waiting:
        name = waiting.pop()
        if name not in found:
            found[name], required = _build(name)
            waiting += required
    return sorted(set(found.values()))


@cache
def _build(name: str) -> tuple[str, list[str]]:
    try:
        library = distribution(name)
    except PackageNotFoundError:
        return f"{name} is absent", []
    # A user's own package may be installed again, changed, under the same version.
    record = (library.read_text("RECORD") or "").splitlines()
    sources = sorted(line for line in record if ".py," in line and not line.startswith(".."))
    content = hashlib.sha256("".join(sources).encode()).hexdigest()[:12]
    requirements = [Requirement(text) for text in library.requires or []]
    required = [
        requirement.name
        for requirement in requirements
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""})
    ]
    return f"{library.name} {library.version} {content}", required
