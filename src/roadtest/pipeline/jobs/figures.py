"""The rule `figures`."""

from pathlib import Path
from typing import Any

from roadtest._utils.imports import import_object
from roadtest._utils.storage import load
from roadtest.reporting.figures.catalogue import write_figures
from roadtest.studies.presentation import view_of
from roadtest.studies.study import Study


def run(output: Path, *, kind: str, study: dict[str, Any], scores: list[str]) -> None:
    """Write the figures of a `study` of some `kind` beside `output`, from its `scores`."""
    view = view_of(Study(**study), load(scores))
    write_figures(import_object(kind)().figures(view), output.parent)
