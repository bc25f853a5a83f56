"""Say now and then how far a long run has come, and how long it has left."""

import csv
import json
import sys
import threading
import time
from collections import Counter
from math import ceil
from pathlib import Path

from roadtest._utils.files import BUNDLE
from roadtest.pipeline.plan import Job, Plan

SECONDS_BETWEEN_LINES = 60
SHARE_TO_JUDGE_BY = 0.05  # Before this much is done, the pace is mostly that of reading the data.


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
        if waiting:
            minutes = (time.monotonic() - started) / 60
            print(progress_line(share, minutes), file=sys.stderr, flush=True)


def progress_line(share: float, minutes: float) -> str:
    """Say that this `share` is done, and how long the rest will take if it took these `minutes`."""
    if share < SHARE_TO_JUDGE_BY:
        return f"Fitting is {share:.0%} done."
    minutes_left = ceil(minutes * (1 - share) / share)
    return f"Fitting is {share:.0%} done, with about {minutes_left} min left."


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
