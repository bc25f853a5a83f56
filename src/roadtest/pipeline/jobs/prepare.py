"""The rule `prepare`."""

from pathlib import Path
from typing import Any

from roadtest._utils.files import checksum
from roadtest._utils.imports import import_object
from roadtest._utils.storage import save
from roadtest.studies.sources import Source


def run(
    output: Path,
    *,
    design: str,
    protocol: dict[str, Any],
    shard: list[int],
    data: dict[str, Any],
    paths: dict[str, str],
    checksums: dict[str, str],
) -> None:
    """Read a study's files into tables that are ready for its models.

    Parameters
    ----------
    output : Path
        A file in the folder to write to.
    design, protocol
        The import path of the design, and its keys.
    shard : list of int
        Which part of the series, and of how many.
    data : dict
        The study's data entries.
    paths, checksums : dict of str
        Where each file is, and what it held when the run was planned.
    """
    sources = {name: Source(**entry) for name, entry in data.items()}
    prepared = import_object(design)(**protocol).prepare(sources, paths, tuple(shard))
    for file, path in paths.items():
        is_users = file == path
        if is_users and checksums[file] != f"sha256:{checksum(Path(path))}":
            raise ValueError(f"{file} has changed since the run started. Start it again.")
    save(prepared, output.parent)
