rule score:
    """Losses and tests, from the forecast tables alone."""
    input:
        lambda job: plan.forecasts(job.study, job.shard),
    output:
        directory("results/studies/{study}/{shard}/scores"),
    log:
        "results/logs/score/{study}/{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=4000,
        runtime=60,
    params:
        instructions=lambda job: plan.score(job),
    shell:
        "roadtest_job score {params.instructions} {output:q} > {log:q} 2>&1"
