"""Find the class or function that a config names."""

import ast
import inspect
import sys
from annotationlib import Format
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from roadtest._utils.checks import require_choice
from roadtest._utils.files import BUNDLE, PACKAGE


@cache
def public_paths() -> dict[str, str]:
    """Map each public name of the package to its full import path, without importing it."""
    stub = ast.parse((PACKAGE / "__init__.pyi").read_bytes())
    return {
        alias.name: f"roadtest.{statement.module}.{alias.name}"
        for statement in stub.body
        if isinstance(statement, ast.ImportFrom)
        for alias in statement.names
    }


def import_object(path: str) -> Any:
    """Import a class or function.

    Parameters
    ----------
    path : str
        Its import path, such as ``sklearn.linear_model.Lasso``.

    Returns
    -------
    object
        The class or function.
    """
    module_name, _, name = path.rpartition(".")
    try:
        module = import_module(module_name)
    except ImportError as error:
        raise ValueError(f"Cannot import {path}: {error}. Check the path, or install it.") from None
    if not hasattr(module, name):
        require_choice("name", name, [known for known in dir(module) if not known.startswith("_")])
    return getattr(module, name)


def import_path(definition: Any) -> str:
    """Return the import path of `definition`, which is a class or a function."""
    return f"{definition.__module__}.{definition.__qualname__}"


def signature_of(definition: Callable[..., Any]) -> inspect.Signature:
    """Return how `definition` is called, even if only a type checker can import its types."""
    return inspect.signature(definition, annotation_format=Format.FORWARDREF)


def allow_local_imports() -> None:
    """Let import paths reach modules in the working folder, and then the bundled papers."""
    for folder in [Path.cwd(), BUNDLE]:
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
