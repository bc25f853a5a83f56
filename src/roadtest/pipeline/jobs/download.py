"""The rule `download`."""

from pathlib import Path

from roadtest.datasets.download import fetch, registry
from roadtest.pipeline.plan import RAW

# Snakemake deletes all of a failed job's outputs. Files wait here until every one has come.
INCOMING = Path(RAW, ".incoming")


def run(*, paths: list[str]) -> None:
    """Fetch the registry's files that belong at `paths`."""
    names = [path.removeprefix(f"{RAW}/") for path in paths]
    for name in names:
        fetch(registry()[name], INCOMING / name)
    for name, path in zip(names, paths, strict=True):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        (INCOMING / name).replace(path)
