"""The rule `download`."""

import json
import os
from pathlib import Path

from roadtest.datasets.download import fetch_all
from roadtest.pipeline.plan import DOWNLOADS, RAW

# Snakemake deletes a job's output before it runs, so each file waits here for its own job.
INCOMING = Path(RAW, ".incoming")


def run(output: Path, *, name: str) -> None:
    """Put the registry's file `name` at `output`.

    The first job of a run fetches the files of all the others too. A host that hangs then costs
    its timeout once, and an archive that holds many of them is fetched once.
    """
    needed = [path.removeprefix(f"{RAW}/") for path in json.loads(os.environ.get(DOWNLOADS, "[]"))]
    missing = [
        other
        for other in needed
        if not any((folder / other).is_file() for folder in [Path(RAW), INCOMING])
    ]
    fetch_all(dict.fromkeys([name, *missing]), INCOMING)
    (INCOMING / name).replace(output)
