rule download:
    """Fetch a raw file. This goes first and alone, so that a failure comes before any fitting."""
    output:
        "data/raw/{file}",
    log:
        "results/logs/download/{file}.log",
    localrule: True
    priority: 100
    threads: 1024  # Snakemake lowers this to the cores that it has.
    resources:
        mem_mb=500,
        runtime=120,
        downloads=1,  # On a cluster, threads limit nothing. profiles/default allows one of these.
    params:
        instructions=instructions("download"),
    shell:
        "roadtest_job {log:q} download {params.instructions} {output:q}"
