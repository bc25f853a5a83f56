"""Where the workflow's own files are, and how any file is written: whole, or not at all."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

PACKAGE = Path(__file__).parents[1]
# A wheel carries the Snakefile and its companions; a checkout has them at its root.
BUNDLE = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
MANIFEST = ".roadtest.json"  # In a folder that we write to: our files, and their checksums.

Manifest = dict[str, list[str]]


@contextmanager
def replace_on_success(path: Path) -> Iterator[Path]:
    """Yield a scratch path, whose file takes the place of `path` only if nothing fails."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    """Write `text` to `path` in UTF-8, whole or not at all."""
    with replace_on_success(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def checksum(path: Path) -> str:
    """Return the SHA-256 of the file at `path`."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def publish_folder(folder: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield an empty scratch folder, whose files move into `folder` only if nothing fails.

    Files from an earlier call that are not written again are removed. Any other file stays, and
    so does one of ours that has since been edited.

    Parameters
    ----------
    folder : Path
        Where the files go. It may exist, and may hold a user's own files.
    overwrite : bool, default False
        Whether a new file may replace one of the same name that we did not write, or that has
        been edited. If not, that is an error, and the folder stays as it was.
    """
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Inside the folder where it exists, since it may be the only place that we can write to.
    home = folder if folder.is_dir() else folder.parent
    with TemporaryDirectory(dir=home, prefix=".roadtest-") as scratch:
        yield Path(scratch)
        _move_in(Path(scratch), folder, overwrite)


def published_files(folder: Path) -> list[Path] | None:
    """List the files that `publish_folder` last put in `folder`; None if it never wrote there."""
    if not (folder / MANIFEST).is_file():
        return None
    return [folder / name for name in _manifest(folder)]


def _move_in(scratch: Path, folder: Path, overwrite: bool) -> None:
    written = [path for path in sorted(scratch.rglob("*")) if path.is_file()]
    new = {
        path.relative_to(scratch).as_posix(): [checksum(path)]
        for path in written
        if path.name != MANIFEST
    }
    old = _manifest(folder)
    unedited = {
        name
        for name, checksums in old.items()
        if (folder / name).is_file() and checksum(folder / name) in checksums
    }
    for name in new:
        path = folder / name
        if overwrite or name in unedited or not path.exists():
            continue
        if path.is_dir() or checksum(path) not in new[name]:
            raise ValueError(
                f"{path} was not written by roadtest, or has been edited since, and would be "
                "lost. Move it, or choose another folder."
            )

    # If we are stopped half-way, both the old and the new files must still be known as ours.
    both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
    write_text(folder / MANIFEST, json.dumps(both))
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).replace(folder / name)
    for name in unedited - set(new):
        (folder / name).unlink()
    write_text(folder / MANIFEST, json.dumps(new, indent=1))


def _manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        return _listed_contents(folder)
    listed = json.loads((folder / MANIFEST).read_bytes())
    inside = folder.resolve()
    return {name: listed[name] for name in listed if inside in (folder / name).resolve().parents}


def _listed_contents(folder: Path) -> Manifest:
    """Results that version 0.2 stored have no manifest, but name their tables and figures."""
    ours = []
    for pattern in ["contents.json", "tables/*/contents.json", "figures/*/contents.json"]:
        for contents in folder.glob(pattern):
            ours += _files_named_in(contents)
    page = folder / "report.html"
    if page.is_file() and b"<title>roadtest: " in page.read_bytes()[:1000]:
        ours.append(page)
    return {
        path.relative_to(folder).as_posix(): [checksum(path)] for path in ours if path.is_file()
    }


def _files_named_in(contents: Path) -> list[Path]:
    try:
        return [contents] + [
            contents.with_name(exhibit["name"] + suffix)
            for exhibit in json.loads(contents.read_bytes())
            for suffix in ([".csv", ".md", ".tex"] if "rows" in exhibit else [".png", ".pdf"])
        ]
    except ValueError, TypeError, KeyError:  # Someone else's file of that name.
        return []


def slug(name: str) -> str:
    """Turn a user's `name` into a safe file name, which differs even if only the case does."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_]{0,59}", name):
        return name
    plain = re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")[:40]
    return f"{plain or 'x'}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
