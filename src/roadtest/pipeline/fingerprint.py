"""A hash of the code that a job runs, so that an edit reruns what it affects and a reinstall reruns nothing."""

import ast
import hashlib
import sys
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path

from roadtest._utils.imports import public_paths

HOMES = {name: path.rpartition(".")[0] for name, path in public_paths().items()}


def _source(module: str) -> Path | None:
    """Our modules count, and a user's own. A library's do not, nor our index of names, which every job imports."""
    top, *below = module.split(".")
    spec = None if top in sys.stdlib_module_names or module == "roadtest" else find_spec(top)
    if spec is None:
        return None
    home = Path(next(iter(spec.submodule_search_locations or []), spec.origin or ""))
    if top != "roadtest" and "-packages" in str(home):
        return None
    path = home.joinpath(*below)
    return next(
        (file for file in [path.with_suffix(".py"), path / "__init__.py"] if file.is_file()), None
    )


@cache
def _read(module: str) -> tuple[str, tuple[str, ...]]:
    """The module's code without comments and docstrings, and the modules that it may import."""
    if (path := _source(module)) is None:
        return "", ()
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    tree, imported, names = ast.parse(path.read_bytes()), [], set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            imported += [origin, *(f"{origin}.{alias.name}" for alias in node.names)]
            names |= {alias.name for alias in node.names if origin == "roadtest"}
        elif isinstance(node, ast.Attribute) and not module.startswith("roadtest."):
            names.add(node.attr)  # As in `rt.OLS`.
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body = node.body[1:] or [ast.Pass()]
    public = [HOMES[name] for name in names if name in HOMES and "roadtest" in imported]
    return ast.unparse(tree), (*imported, *public)


@cache
def fingerprint(*modules: str) -> str:
    reached, waiting = set(), list(modules)
    while waiting:
        if (module := waiting.pop()) not in reached:
            reached.add(module)
            waiting += _read(module)[1]
    # Every job runs through roadtest.pipeline.jobs, but uses few of its imports.
    code = "".join(_read(module)[0] for module in ["roadtest.pipeline.jobs", *sorted(reached)])
    return hashlib.sha256(code.encode()).hexdigest()[:16]
