"""A hash of the code that a job runs, so that an edit reruns what it affects and a reinstall reruns nothing."""

import ast
import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from roadtest.files import PACKAGE


def _source(module: str) -> Path | None:
    if module.partition(".")[0] == "roadtest":
        path = PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")
        return path if path.is_file() else None
    # A user's own module counts; an installed library's code is not followed.
    spec = find_spec(module)
    return Path(spec.origin) if spec and spec.origin and "-packages" not in spec.origin else None


@cache
def _read(module: str) -> tuple[str, tuple[str, ...]]:
    """The module's code without comments and docstrings, and the modules of ours that it may import."""
    if (path := _source(module)) is None:
        return "", ()
    tree, imported = ast.parse(path.read_bytes()), []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("roadtest"):
            imported += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]
    return ast.unparse(tree), tuple(imported)


@cache
def fingerprint(*modules: str) -> str:
    reached, waiting = set(), list(modules)
    while waiting:
        if (module := waiting.pop()) not in reached:
            reached.add(module)
            waiting += _read(module)[1]
    return hashlib.sha256("".join(_read(module)[0] for module in sorted(reached)).encode()).hexdigest()[:16]
