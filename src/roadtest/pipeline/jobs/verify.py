"""The rule `verify`."""

from pathlib import Path
from typing import Any

from roadtest.pipeline.verify import verify


def run(*, suite: str, studies: dict[str, Any]) -> None:
    """Compare the results of a `suite`, which has these `studies`, with the reference."""
    print(verify(Path("results", suite), studies))
