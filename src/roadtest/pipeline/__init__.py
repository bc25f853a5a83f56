"""What Snakemake calls: the plan, the jobs, fingerprints, verification and the starter."""
