"""The rule `report`."""

from pathlib import Path
from typing import Any

from roadtest.pipeline.suite_report import write_suite_report


def run(
    output: Path, *, suite: str, studies: dict[str, Any], papers: list[str], **_checksums: Any
) -> None:
    """Write the page of a `suite`, with its `studies` and its `papers`, to `output`."""
    folders = [Path(folder) for folder in papers]
    write_suite_report(suite=suite, studies=studies, papers=folders, path=output)
