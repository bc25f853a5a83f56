"""download -> prepare -> forecast -> score -> report. Each suite in config.yaml is a target."""

import re
import sys
from pathlib import Path

from snakemake.utils import min_version

from roadtest.datasets.download import registry
from roadtest.plan import Plan

min_version("9.27")

OWN_CONFIG = Path("config.yaml")


configfile: OWN_CONFIG if OWN_CONFIG.exists() else Path(workflow.basedir, "config.yaml")


plan = Plan(config)
plan.set_aside_corrupt_downloads()
PYTHON = sys.executable
ENVIRONMENT = str(Path(workflow.basedir, "envs", "environment.yaml"))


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


include: "workflow/download.smk"
include: "workflow/prepare.smk"
include: "workflow/forecast.smk"
include: "workflow/score.smk"
include: "workflow/report.smk"
include: "workflow/verify.smk"
