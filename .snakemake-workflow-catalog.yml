usage:
  mandatory-flags:
    desc: Snakemake must run in an environment that has the roadtest package. `python3 start.py demo` makes one.
  software-stack-deployment:
    conda: false
    apptainer: false
    apptainer+conda: false
  report: false
