"""download -> prepare -> forecast -> score -> report. Each suite in config.yaml is a target."""

import re
import shlex
import sys
from pathlib import Path

from snakemake.utils import min_version

from roadtest.datasets.download import registry
from roadtest.pipeline.plan import Plan

min_version("9.27")

OWN_CONFIG = Path("config.yaml")


configfile: OWN_CONFIG if OWN_CONFIG.exists() else Path(workflow.basedir, "config.yaml")


plan = Plan(config, checked_before=workflow.remote_exec)
if not workflow.remote_exec:
    plan.set_aside_corrupt_downloads()
# A shell function, so that jobs use this very Python without its path being part of any rule.
shell.prefix(f'set -euo pipefail; roadtest_job() ({shlex.quote(sys.executable)} -m roadtest.pipeline.jobs "$@"); ')
ENVIRONMENT = str(Path(workflow.basedir, "envs", "environment.yaml"))


# Snakemake 9.27's default limit of 100 jobs a second starts one more endless timer with every job.
# In a long run they take a quarter of a core.
onstart:
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if limit and (limit.max_jobs, limit.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


wildcard_constraints:
    suite="|".join(plan.suites),
    study="|".join(plan.studies),
    shard=r"\d+",
    model=r"[\w-]+",
    file="|".join(map(re.escape, registry())),


# The first suite is the default target.
for suite in plan.suites:

    rule:
        name:
            suite
        input:
            f"results/{suite}/report.html",
            plan.downloads(*plan.suites[suite]),


include: "workflow/download.smk"
include: "workflow/prepare.smk"
include: "workflow/forecast.smk"
include: "workflow/score.smk"
include: "workflow/report.smk"
include: "workflow/verify.smk"
