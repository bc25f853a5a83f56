"""Where the workflow's own files are, and how any file is written: whole, or not at all."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# A wheel carries the Snakefile and its companions; a checkout has them at its root.
BUNDLE = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]


@contextmanager
def replace_on_success(path: Path) -> Iterator[Path]:
    """Yield a scratch path for a file or folder, which takes the place of `path` only if nothing fails."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield scratch
        if scratch.is_dir() and path.is_dir():
            shutil.rmtree(path)
        scratch.replace(path)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replace_on_success(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def slug(name: str) -> str:
    """A user's name as a safe file name. Names that differ, if only in case, get different ones."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_]{0,59}", name):
        return name
    plain = re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")[:40]
    return f"{plain or 'x'}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
