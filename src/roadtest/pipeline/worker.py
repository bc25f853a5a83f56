"""Run one job: `python -m roadtest.pipeline.jobs RULE INSTRUCTIONS [OUTPUT]`."""

import atexit
import gc
import json
import os
import resource
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from roadtest._utils.files import write_text
from roadtest._utils.imports import allow_local_imports
from roadtest.pipeline import warm_start
from roadtest.pipeline.plan import DONE

# With one thread a job, results do not depend on --cores.
ONE_THREAD = dict.fromkeys(
    [
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "PJRT_NPROC",
    ],
    "1",
)


def main(*arguments: str) -> NoReturn:
    """Run the job that the command's `arguments` name, from the warm process if there is one."""
    if warm_start.ADDRESS in os.environ:
        sys.exit(warm_start.hand_over(list(arguments)))
    set_up_process()
    atexit.register(gc.freeze)  # Python's last search for cycles takes half a second.
    sys.exit(run_job(*arguments))


def set_up_process() -> None:
    """Set the environment that jobs run in. Libraries read it as they are imported."""
    os.environ.update(ONE_THREAD)
    os.environ.setdefault("MPLBACKEND", "Agg")


def run_job(rule: str, instructions: str, output: str | None = None) -> int:
    """Run one job, and return its exit status.

    Parameters
    ----------
    rule : str
        The name of its rule.
    instructions : str
        The path of its instructions.
    output : str, optional
        The file that Snakemake waits for.
    """
    allow_local_imports()
    content = json.loads(Path(instructions).read_bytes())["content"]
    outputs = [] if output is None else [Path(output)]
    started = time.perf_counter()
    try:
        import_module(f"roadtest.pipeline.jobs.{rule}").run(*outputs, **content)
    except (ValueError, OSError) as error:
        if os.environ.get("ROADTEST_DEBUG"):
            raise
        print(f"Error: {error}", file=sys.stderr)
        return 1

    if output is not None and Path(output).name == DONE:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        record = {
            "instructions": instructions,
            "seconds": time.perf_counter() - started,
            "cpu_seconds": time.process_time(),
            "peak_mb": peak / (1e6 if sys.platform == "darwin" else 1e3),
            "checksums": content.get("checksums", {}),
        }
        write_text(Path(output), json.dumps(record))
    return 0
