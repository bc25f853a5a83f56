rule forecast:
    """Fit one model at every origin, or on every split, of one shard's series."""
    input:
        "results/studies/{study}/{shard}/prepared",
    output:
        directory("results/studies/{study}/{shard}/forecasts/{model}"),
    log:
        "results/logs/forecast/{study}/{shard}/{model}.log",
    priority: 10
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=720,
    params:
        instructions=lambda job: plan.forecast(job),
    shell:
        "roadtest_job forecast {params.instructions} {output:q} > {log:q} 2>&1"
