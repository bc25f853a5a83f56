"""The rule `scorecard`."""

from pathlib import Path
from typing import Any

from roadtest.reporting.claims.scorecard import write_scorecard


def run(output: Path, *, papers: list[str], studies: list[str], **_checksums: Any) -> None:
    """Judge the claims of the `papers` on the tables of the `studies`, and write to `output`."""
    folders = [Path(folder) for folder in papers]
    write_scorecard(folders, output.parent / "tables", output, studies=studies)
