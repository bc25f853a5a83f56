"""What one stage hands the next: a folder of Parquet tables."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from roadtest._utils.files import publish_folder, published_files

Tables = dict[str, pd.DataFrame]


def save(tables: Tables, folder: Path) -> None:
    """Write each of the `tables` to `folder`, in place of those that were saved there before."""
    with publish_folder(folder, overwrite=True) as scratch:
        for name, table in tables.items():
            table.to_parquet(scratch / f"{name}.parquet")


def load(folders: Iterable[str | Path], only: str = "*") -> Tables:
    """Read the tables in `folders` whose names match `only`, and stack those of one name."""
    return stack(_load_folder(Path(folder), only) for folder in folders)


def stack(parts: Iterable[Tables]) -> Tables:
    """Join `parts` into one set of tables, with those of the same name end to end."""
    by_name: dict[str, list[pd.DataFrame]] = {}
    for tables in parts:
        for name, table in tables.items():
            by_name.setdefault(name, []).append(table)
    return {
        name: found[0] if len(found) == 1 else pd.concat(found, ignore_index=True)
        for name, found in by_name.items()
    }


def _load_folder(folder: Path, only: str) -> Tables:
    paths = sorted(folder.glob(f"{only}.parquet"))
    ours = published_files(folder)
    if ours is not None:
        paths = [path for path in paths if path in ours]
    return {path.stem: pd.read_parquet(path) for path in paths}
