rule prepare:
    """Read a study's files into model-ready tables. A download counts by its checksum, not its date."""
    input:
        lambda job: map(ancient, plan.downloads(job.study)),
        lambda job: plan.own_files(job.study),
    output:
        directory("results/studies/{study}/{shard}/prepared"),
    log:
        "results/logs/prepare/{study}/{shard}.log",
    priority: 50
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=3000,
        runtime=60,
    params:
        instructions=lambda job: plan.prepare(job),
    shell:
        "roadtest_job prepare {params.instructions} {output:q} > {log:q} 2>&1"
