"""download -> prepare -> forecast -> score -> report. Each suite and each paper is a target."""

import sys

from snakemake.utils import min_version

from roadtest.pipeline.plan import default_config_file, load_plan

min_version("9.27")


configfile: default_config_file()


plan = load_plan(config, trust_stored=workflow.remote_exec)


include: "workflow/common.smk"


# The first suite is the default target.
for suite, studies in plan.suites.items():

    rule:
        name:
            suite
        input:
            f"results/{suite}/report.html",
            plan.raw_files(studies),


# A job's folder is a target too, such as results/paper/tables/macro.
for folder, done in plan.folder_targets(sys.argv[1:]).items():

    rule:
        name:
            folder
        input:
            done,


include: "workflow/download.smk"
include: "workflow/prepare.smk"
include: "workflow/forecast.smk"
include: "workflow/score.smk"
include: "workflow/report.smk"
include: "workflow/verify.smk"
