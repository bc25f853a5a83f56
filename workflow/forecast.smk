rule forecast:
    """Fit one model at every origin, or on every split, of one shard's series."""
    input:
        inputs("forecast"),
    output:
        "results/studies/{study}/{shard}/forecasts/{model}/.done",
    log:
        "results/logs/forecast/{study}/{shard}/{model}.log",
    priority: 10
    threads: 1
    resources:
        mem_mb=2000,
        runtime=720,
    params:
        instructions=instructions("forecast"),
    shell:
        "roadtest_job {log:q} forecast {params.instructions} {output:q}"
