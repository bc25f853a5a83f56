rule download:
    """Takes every core and goes first, so that a missing file stops the run before any fitting."""
    output:
        "data/raw/{file}",
    log:
        "results/logs/download/{file}.log",
    localrule: True
    priority: 100
    conda:
        ENVIRONMENT
    threads: lambda job: workflow.cores
    resources:
        mem_mb=500,
        runtime=120,
    params:
        instructions=lambda job: plan.download(job),
    shell:
        "roadtest_job download {params.instructions} {output:q} 2> {log:q}"
