import json
import os
import shlex
import sys
from pathlib import Path

from roadtest.pipeline import warm_start
from roadtest.pipeline.plan import REFIT, SUITES_FILE, write_instructions
from roadtest.pipeline.progress import show_progress
from roadtest.pipeline.raw_files import missing_downloads

ASKED = workflow.dag_settings
TARGETS = sorted(ASKED.targets) if ASKED else []
STUDIES = plan.studies_behind(TARGETS)

# `roadtest_job LOG RULE INSTRUCTIONS [OUTPUT]` runs a job, and shows its log if it fails. It is a
# shell function so that jobs use this very Python, without its path being part of any rule.
JOB = f"{shlex.quote(sys.executable)} -m roadtest.pipeline.jobs"
shell.prefix(
    "set -euo pipefail; "
    f'roadtest_job() (log=$1; shift; {JOB} "$@" > "$log" 2>&1 || (cat "$log" >&2; exit 1)); '
)

# Whoever forces a job wants its models fitted again, not their stored fits.
if ASKED and not workflow.remote_exec and (ASKED.forceall or ASKED.forcerun or ASKED.forcetargets):
    os.environ[REFIT] = "1"

# `roadtest run` prints the results of these suites afterwards.
if ASKED and SUITES_FILE in os.environ and not workflow.dryrun:
    suites = {suite: plan.suites[suite] for suite in plan.suites_behind(TARGETS)}
    Path(os.environ.pop(SUITES_FILE)).write_text(json.dumps(suites))


wildcard_constraints:
    suite="|".join(plan.suites),
    study="|".join(plan.downloads),
    shard=r"\d+",
    model=r"[\w-]+",


onstart:
    show_progress(plan, STUDIES)
    if workflow.local_exec:
        warm_start.start()


def inputs(rule):
    return lambda wildcards: plan.job(rule, wildcards).inputs


def instructions(rule):
    return lambda wildcards: plan.job(rule, wildcards).instructions


def downloads(wildcards):
    """A download counts by its checksum, which is in the instructions, and not by its date."""
    return [ancient(path) for path in plan.raw_files([wildcards.study])]
