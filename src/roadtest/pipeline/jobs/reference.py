"""The rule `reference`."""

from pathlib import Path
from typing import Any

from roadtest.pipeline.verify import refresh


def run(*, suite: str, studies: dict[str, Any]) -> None:
    """Make the results of a `suite`, which has these `studies`, the new reference."""
    refresh(Path("results", suite), studies, Path("results", "reference"))
