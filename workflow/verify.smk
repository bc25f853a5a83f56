# `verify` and `reference` act on the first suite; `verify_slice` and its like on the others.
FIRST = next(iter(plan.suites))
CHECKS = {"verify": ("verify", FIRST), "reference": ("reference", FIRST)}
CHECKS |= {f"verify_{suite}": ("verify", suite) for suite in plan.suites}

for target, (action, suite) in CHECKS.items():

    rule:
        name:
            target
        input:
            f"results/{suite}/report.html",
            plan.raw_files(plan.suites[suite]),
        log:
            f"results/logs/{action}/{suite}.log",
        localrule: True
        threads: 1
        resources:
            mem_mb=1000,
            runtime=5,
        params:
            action=action,
            instructions=plan.job(action, [suite]).instructions,
        shell:
            "roadtest_job {log:q} {params.action} {params.instructions} && cat {log:q}"
