WANTED = plan.raw_files(STUDIES)
MISSING = [] if workflow.remote_exec else missing_downloads(WANTED)

if MISSING:

    rule download:
        """Fetch every missing file. It goes first and alone, so a failure comes before any fit."""
        output:
            MISSING,
        log:
            "results/logs/download.log",
        localrule: True
        priority: 100
        threads: 1024  # Snakemake lowers this to the cores that it has.
        resources:
            mem_mb=500,
            runtime=120,
        params:
            instructions=write_instructions({"content": {"paths": MISSING}, "imports": []}),
        shell:
            "roadtest_job {log:q} download {params.instructions}"
