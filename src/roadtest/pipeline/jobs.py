"""What each rule runs: `python -m roadtest.pipeline.jobs RULE INSTRUCTIONS [OUTPUT]`.

Each job loads, calls the library and saves. It imports only what it needs, since imports are most of a small job.
"""

import atexit
import gc
import json
import os
import resource
import sys
import time
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace as Instructions
from typing import Any

# One thread a job: results then do not depend on --cores.
ONE_THREAD = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "PJRT_NPROC",
]


def _protocol(job: Instructions) -> Any:
    design = job.protocol["design"]
    return getattr(import_module(f"roadtest.studies.designs.{design}"), design.title())(
        **job.protocol
    )


def download(job: Instructions, output: Path) -> None:
    from roadtest.datasets.download import fetch, registry

    fetch(registry()[job.name], output)


def prepare(job: Instructions, output: Path) -> None:
    from roadtest._utils.storage import save
    from roadtest.studies.sources import Source

    data = {name: Source(**source) for name, source in job.data.items()}
    save(_protocol(job).prepare(data, job.paths, tuple(job.shard)), output)


def forecast(job: Instructions, output: Path) -> None:
    from roadtest._utils.storage import load, save
    from roadtest.studies.entries import ModelEntry
    from roadtest.studies.fitting import forecast

    entry = ModelEntry(**job.entry)
    folds = _protocol(job).folds(load([job.prepared]), entry.features, tuple(job.shard))
    save(forecast(job.kind, job.name, entry, folds), output)


def score(job: Instructions, output: Path) -> None:
    from roadtest._utils.storage import load, save
    from roadtest.scoring.score import score
    from roadtest.scoring.settings import Scoring

    scores = score(job.kind, load(job.forecasts), Scoring(**job.scoring), job.in_time_order)
    save(scores | load([job.prepared], only="dropped"), output)


def tables(job: Instructions, output: Path) -> None:
    from roadtest.reporting.tables.catalogue import write_tables
    from roadtest.reporting.view import View

    write_tables(View.of_study(job.study, job.scores), output)


def figures(job: Instructions, output: Path) -> None:
    from roadtest.reporting.figures.catalogue import write_figures
    from roadtest.reporting.view import View

    write_figures(View.of_study(job.study, job.scores), output)


def scorecard(job: Instructions, output: Path) -> None:
    from roadtest.reporting.claims.card import write_scorecard

    write_scorecard(output.parent / "tables", output)


def report(job: Instructions, output: Path) -> None:
    from roadtest.pipeline.suite_report import write_suite_report

    write_suite_report(job.suite, job.studies, job.scorecard, output)


def verify(job: Instructions, output: Path) -> None:
    from roadtest.pipeline.verify import verify

    print(verify(Path("results", job.suite), job.trained))


def reference(job: Instructions, output: Path) -> None:
    from roadtest.pipeline.verify import refresh

    refresh(Path("results", job.suite), list(job.trained), Path("results", "reference"))


def main(rule: str, instructions: str, output: str = "") -> None:
    os.environ.update(dict.fromkeys(ONE_THREAD, "1"))
    atexit.register(
        gc.freeze
    )  # Python's last search for cycles takes half a second, to no purpose.
    started = time.perf_counter()
    try:
        globals()[rule](Instructions(**json.loads(Path(instructions).read_bytes())), Path(output))
    except (ValueError, OSError) as error:
        if os.environ.get("ROADTEST_DEBUG"):
            raise
        sys.exit(f"Error: {error}")
    if output and rule != "download":
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
            1e6 if sys.platform == "darwin" else 1e3
        )
        print(
            json.dumps(
                {
                    "seconds": time.perf_counter() - started,
                    "cpu": time.process_time(),
                    "peak_mb": peak,
                }
            )
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
