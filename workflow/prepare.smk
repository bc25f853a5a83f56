rule prepare:
    """Read a study's files into tables that are ready for its models."""
    input:
        downloads,
    output:
        "results/studies/{study}/{shard}/prepared/.done",
    log:
        "results/logs/prepare/{study}/{shard}.log",
    priority: 50
    threads: 1
    resources:
        mem_mb=3000,
        runtime=60,
    params:
        instructions=instructions("prepare"),
    shell:
        "roadtest_job {log:q} prepare {params.instructions} {output:q}"
