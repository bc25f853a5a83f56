rule tables:
    """A study's tables, in CSV, Markdown and LaTeX."""
    input:
        lambda job: plan.scores(job.study),
    output:
        directory("results/{suite}/tables/{study}"),
    log:
        "results/logs/tables/{study}/{suite}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        instructions=lambda job: plan.tables(job),
    shell:
        "roadtest_job tables {params.instructions} {output:q} > {log:q} 2>&1"


rule figures:
    """A study's figures, in PNG and PDF."""
    input:
        lambda job: plan.scores(job.study),
    output:
        directory("results/{suite}/figures/{study}"),
    log:
        "results/logs/figures/{study}/{suite}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        instructions=lambda job: plan.figures(job),
    shell:
        "roadtest_job figures {params.instructions} {output:q} > {log:q} 2>&1"


rule scorecard:
    """A verdict on each published claim, from the tables alone."""
    input:
        lambda job: plan.folders(job.suite, "tables"),
    output:
        "results/{suite}/scorecard.csv",
    log:
        "results/logs/scorecard/{suite}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        instructions=lambda job: plan.scorecard(job),
    shell:
        "roadtest_job scorecard {params.instructions} {output:q} > {log:q} 2>&1"


rule report:
    """One page that holds everything."""
    input:
        lambda job: plan.folders(job.suite, "tables"),
        lambda job: plan.folders(job.suite, "figures"),
        lambda job: plan.scorecards(job.suite),
    output:
        "results/{suite}/report.html",
    log:
        "results/logs/report/{suite}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        instructions=lambda job: plan.report(job),
    shell:
        "roadtest_job report {params.instructions} {output:q} > {log:q} 2>&1"
