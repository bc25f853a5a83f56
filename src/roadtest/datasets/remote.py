"""The registry of raw files, `data/sources.yaml`: where each is published, and how to know it."""

import hashlib
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from roadtest._utils.files import BUNDLE


class Unavailable(ValueError):
    """A file could not be had. The message says why."""


@dataclass(frozen=True)
class Archive:
    """A zip archive that holds several files of the registry, under names that we do not know.

    It has no checksum, since its publisher adds to it. Each file is found by its own.

    Attributes
    ----------
    name : str
        Its path within the folder of raw files, or within a mirror.
    urls : list of str
        Its addresses, in the order in which to try them.
    bytes : None
        Its size is not known.
    """

    name: str
    urls: list[str]
    bytes: None = None

    def matches(self, path: Path) -> bool:
        """Say whether the file at `path` is a whole zip archive."""
        return zipfile.is_zipfile(path)


@dataclass(frozen=True)
class RemoteFile:
    """A raw file.

    Attributes
    ----------
    name : str
        Its path within the folder of raw files, or within a mirror.
    checksum : str
        "sha256:" or "git-blob-sha1:", and then the digest.
    urls : list of str
        Its addresses, in the order in which to try them.
    terms : str
        Who made it, and what may be done with it.
    bytes : int, optional
        Its size.
    archive : Archive, optional
        Where to look if none of the addresses gives it.
    """

    name: str
    checksum: str
    urls: list[str]
    terms: str = ""
    bytes: int | None = None
    archive: Archive | None = None

    def matches(self, path: Path) -> bool:
        """Say whether the file at `path` has this checksum."""
        algorithm, _, expected = self.checksum.partition(":")
        digest = hashlib.sha256()
        if algorithm == "git-blob-sha1":
            digest = hashlib.sha1(b"blob %d\0" % path.stat().st_size)
        with path.open("rb") as file:
            return hashlib.file_digest(file, lambda: digest).hexdigest() == expected


@cache
def registry() -> dict[str, RemoteFile]:
    """Return every raw file, by its name."""
    text = (BUNDLE / "data" / "sources.yaml").read_text(encoding="utf-8")
    # PyYAML's compiled loader is ten times faster, but not every build has it.
    groups = yaml.load(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    files = {}
    for group in groups:
        archive = Archive(**group["archive"]) if "archive" in group else None
        for name, entry in group["files"].items():
            files[name] = RemoteFile(name, terms=group["terms"], archive=archive, **entry)
    return files
