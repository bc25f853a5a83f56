"""A hash of the code that a job can reach, and of the libraries under that code.

So an edit or an upgrade reruns what it affects, and a comment or a reinstall reruns nothing.
Our own code counts definition by definition. A user's module counts whole, with its imports.
"""

import hashlib
import sys
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from roadtest._utils.imports import public_paths
from roadtest.pipeline.libraries import builds, libraries_of
from roadtest.pipeline.source_code import AT_IMPORT, ModuleSource


@dataclass
class _Reached:
    """What one import path leads to, before its `uses` are followed."""

    code: list[str] = field(default_factory=list)
    uses: set[str] = field(default_factory=set)
    libraries: set[str] = field(default_factory=set)


class Fingerprints:
    """Hashes code as it is now. Each file is read once.

    Attributes
    ----------
    files : set of Path
        The source files that have been read.
    """

    def __init__(self) -> None:
        self.files: set[Path] = set()
        self._modules: dict[str, ModuleSource | None] = {}
        self._reached: dict[str, _Reached] = {}
        self._hashes: dict[object, str] = {}

    def of(self, *paths: str, without: tuple[str, ...] = ()) -> str:
        """Hash all the code that can be reached from the import `paths`.

        A path like ``package.Class:method`` leaves out the methods that this one does not call.
        Nothing counts in the packages that `without` names.
        """
        key = (paths, without)
        if key not in self._hashes:
            code, libraries, seen = set(), set(), set()
            waiting = list(paths)
            while waiting:
                path = waiting.pop()
                if path in seen or path.startswith(without):
                    continue
                seen.add(path)
                if path not in self._reached:
                    self._reached[path] = self._follow(path)
                code.update(self._reached[path].code)
                libraries |= self._reached[path].libraries
                waiting += self._reached[path].uses
            text = "\n".join([*sorted(code - {""}), *builds(libraries)])
            self._hashes[key] = hashlib.sha256(text.encode()).hexdigest()[:16]
        return self._hashes[key]

    def _follow(self, path: str) -> _Reached:
        dotted, _, member = path.partition(":")
        parts = dotted.split(".")
        if parts[0] == "roadtest":
            return self._follow_ours(parts, member)
        libraries = [name for home in _homes(parts[0]) for name in libraries_of(parts[0], home)]
        if libraries:
            return _Reached(libraries=set(libraries))
        reached = _Reached()
        for depth in range(1, len(parts) + 1):  # Importing a module runs its packages too.
            module = self._module(".".join(parts[:depth]))
            if module is not None:
                _add_whole(reached, module)
        return reached

    def _follow_ours(self, parts: list[str], member: str) -> _Reached:
        if len(parts) > 1 and parts[1] in public_paths():
            return _Reached(uses={public_paths()[parts[1]]})
        reached = _Reached()
        for depth in range(len(parts), 1, -1):
            module = self._module(".".join(parts[:depth]))
            if module is None:
                continue
            if depth == len(parts):
                _add_whole(reached, module)
            else:
                _add_name(reached, module, parts[depth], member)
            break
        return reached

    def _module(self, name: str) -> ModuleSource | None:
        if name not in self._modules:
            path = _source_file(name)
            if path is None:
                self._modules[name] = None
            else:
                self.files.add(path)
                is_package = path.name == "__init__.py"
                self._modules[name] = ModuleSource(name, path.read_bytes(), is_package)
        return self._modules[name]


def _add_whole(reached: _Reached, module: ModuleSource) -> None:
    for name in module.names:
        _add_name(reached, module, name)
    for origins in module.imports.values():
        reached.uses |= origins


def _add_name(reached: _Reached, module: ModuleSource, name: str, member: str = "") -> None:
    definition = module.definition(name)
    suffix = f":{member}" if member else ""
    if member:
        reached.uses |= {base + suffix for base in definition.bases}
        definition = definition.members.get(member, module.definition(AT_IMPORT))
    for part in [definition, module.definition(AT_IMPORT)]:
        # With the paths, since an import can be changed to give the same name another meaning.
        origins = sorted(path for path in part.uses if not path.startswith("roadtest."))
        reached.code.append(" ".join([part.code, *origins]).strip())
        reached.uses |= part.uses
    if name not in module.names:
        reached.uses |= {origin + suffix for origin in module.imports.get(name, [])}


def _homes(package: str) -> list[Path]:
    """Where a top-level module lies, found without importing it. A namespace has several."""
    spec = None if package in sys.stdlib_module_names else find_spec(package)
    if spec is None:
        return []
    return [Path(home) for home in spec.submodule_search_locations or [spec.origin or ""]]


def _source_file(module: str) -> Path | None:
    package, *below = module.split(".")
    for home in _homes(package):
        path = home.joinpath(*below)
        for file in [path / "__init__.py", path.with_suffix(".py")]:
            if file.is_file():
                return file
    return None
