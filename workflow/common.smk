import json
import os
import shlex
import sys
from pathlib import Path

from roadtest.pipeline import warm_start
from roadtest.pipeline.plan import DOWNLOADS, REFIT, SUITES_FILE
from roadtest.pipeline.progress import show_progress
from roadtest.pipeline.raw_files import set_aside_corrupt


# `roadtest_job LOG RULE INSTRUCTIONS [OUTPUT]` runs a job, and shows its log if it fails. It is a
# shell function so that jobs use this very Python, without its path being part of any rule.
JOB = f"{shlex.quote(sys.executable)} -m roadtest.pipeline.jobs"
shell.prefix(
    "set -euo pipefail; "
    f'roadtest_job() (log=$1; shift; {JOB} "$@" > "$log" 2>&1 || (cat "$log" >&2; exit 1)); '
)

if not workflow.remote_exec:
    set_aside_corrupt(plan.raw_files(plan.downloads))

if SUITES_FILE in os.environ:
    Path(os.environ.pop(SUITES_FILE)).write_text(json.dumps(plan.suites))


wildcard_constraints:
    suite="|".join(plan.suites),
    study="|".join(plan.downloads),
    shard=r"\d+",
    model=r"[\w-]+",


onstart:
    asked = workflow.dag_settings
    studies = plan.studies_behind(asked.targets)
    os.environ[DOWNLOADS] = json.dumps(plan.raw_files(studies))
    # Whoever forces a job wants its models fitted again, not their stored fits.
    if asked.forceall or asked.forcerun or asked.forcetargets:
        os.environ[REFIT] = "1"
    show_progress(plan, studies)
    if workflow.local_exec:
        warm_start.start()


def inputs(rule):
    return lambda wildcards: plan.job(rule, wildcards).inputs


def instructions(rule):
    return lambda wildcards: plan.job(rule, wildcards).instructions


def downloads(wildcards):
    """A download counts by its checksum, which is in the instructions, and not by its date."""
    return [ancient(path) for path in plan.raw_files([wildcards.study])]
