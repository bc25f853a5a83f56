"""What one stage hands the next: a folder of Parquet tables."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from roadtest._utils.files import replace_on_success

Tables = dict[str, pd.DataFrame]


def save(tables: Tables, folder: Path) -> None:
    with replace_on_success(folder) as scratch:
        scratch.mkdir()
        for name, table in tables.items():
            table.to_parquet(scratch / f"{name}.parquet")


def load(folders: Iterable[str | Path], only: str = "*") -> Tables:
    """Tables of the same name in several folders are stacked."""
    parts: dict[str, list[pd.DataFrame]] = {}
    for folder in folders:
        for path in sorted(Path(folder).glob(f"{only}.parquet")):
            parts.setdefault(path.stem, []).append(pd.read_parquet(path))
    return {
        name: pd.concat(found, ignore_index=True) if found[1:] else found[0]
        for name, found in parts.items()
    }
