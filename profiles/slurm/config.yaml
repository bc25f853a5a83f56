# snakemake --profile profiles/slurm SUITE. Each rule states its own threads, memory and time.
executor: slurm
jobs: 200
latency-wait: 60
show-failed-logs: true
# default-resources:
#   slurm_account: your-account
#   slurm_partition: your-partition
