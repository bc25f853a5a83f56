"""Say now and then how far a long run has come, and how long it has left."""

import csv
import json
import sys
import threading
import time
from collections import Counter
from pathlib import Path

from roadtest._utils.files import BUNDLE
from roadtest.pipeline.plan import Job, Plan

SECONDS_BETWEEN_LINES = 60


def show_progress(plan: Plan, studies: list[str]) -> None:
    """From now on, print each minute how much is done of the `plan`'s fitting for `studies`."""
    jobs = [
        job
        for key, job in plan.jobs.items()
        if key.startswith("forecast/") and job.study in studies
    ]
    costs = _expected_seconds(jobs)
    waiting = [(job, cost) for job, cost in zip(jobs, costs, strict=True) if not _is_done(job)]
    if waiting:
        threading.Thread(target=_keep_printing, args=[waiting], daemon=True).start()


def _keep_printing(waiting: list[tuple[Job, float]]) -> None:
    started = time.monotonic()
    total = sum(cost for _, cost in waiting)
    while waiting:
        time.sleep(SECONDS_BETWEEN_LINES)
        waiting = [(job, cost) for job, cost in waiting if not _is_done(job)]
        share = 1 - sum(cost for _, cost in waiting) / total
        if 0 < share < 1:
            minutes = (time.monotonic() - started) / 60 * (1 - share) / share
            line = f"Fitting is {share:.0%} done, with about {minutes:.0f} min left."
            print(line, file=sys.stderr, flush=True)


def _is_done(job: Job) -> bool:
    try:
        return json.loads(Path(job.output).read_bytes())["instructions"] == job.instructions
    except OSError:
        return False


def _expected_seconds(jobs: list[Job]) -> list[float]:
    """From the reference's timings where it has the study. Other jobs count as one second each."""
    seconds: Counter[tuple[str | None, str]] = Counter()
    for study in {job.study for job in jobs}:
        timings = BUNDLE / "results" / "reference" / str(study) / "timings.csv"
        if timings.is_file():
            for row in csv.DictReader(timings.read_text(encoding="utf-8").splitlines()):
                model = row.get("model_entry", row["model"])
                seconds[study, model] += round(float(row["total_seconds"]))
    models = [(job.study, Path(job.output).parent.name) for job in jobs]
    shards = Counter(models)
    return [1 + seconds[model] / shards[model] for model in models]
