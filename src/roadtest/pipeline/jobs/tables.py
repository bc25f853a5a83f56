"""The rule `tables`."""

from pathlib import Path
from typing import Any

from roadtest._utils.imports import import_object
from roadtest._utils.storage import load
from roadtest.reporting.tables.catalogue import write_tables
from roadtest.studies.presentation import view_of
from roadtest.studies.study import Study


def run(output: Path, *, kind: str, study: dict[str, Any], scores: list[str]) -> None:
    """Write the tables and findings of a `study` of some `kind` beside `output`, from `scores`."""
    view = view_of(Study(**study), load(scores))
    presenter = import_object(kind)()
    write_tables(presenter.tables(view), output.parent, presenter.findings(view))
