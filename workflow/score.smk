rule score:
    """Compute losses and tests, from the forecast tables alone."""
    input:
        inputs("score"),
    output:
        "results/studies/{study}/{shard}/scores/.done",
    log:
        "results/logs/score/{study}/{shard}.log",
    threads: 1
    resources:
        mem_mb=4000,
        runtime=60,
    params:
        instructions=instructions("score"),
    shell:
        "roadtest_job {log:q} score {params.instructions} {output:q}"
