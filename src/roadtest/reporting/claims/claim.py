"""A paper's claims, as its claims.yaml states them."""

from pathlib import Path
from typing import Any

import yaml

from roadtest._utils.schema import Section


class Claim(Section):
    """A claim, with the cell or the judge that tests it."""

    statement: str
    source: str
    published: float = float("nan")
    study: str = ""
    table: str = ""
    row: dict[str, Any] = {}
    column: str = ""
    rule: str = ""
    judge: str = ""
    options: dict[str, Any] = {}


def load_claims(folder: Path) -> dict[str, Claim]:
    """Read the claims of the paper in `folder`."""
    entries = yaml.safe_load((folder / "claims.yaml").read_bytes())
    return {name: Claim(**entry) for name, entry in entries["claims"].items()}


def judge_paths(folder: Path) -> list[str]:
    """Check the claims of the paper in `folder`, and list its judges' import paths."""
    return sorted({claim.judge for claim in load_claims(folder).values() if claim.judge})
