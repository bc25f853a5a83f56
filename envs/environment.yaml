# An environment with roadtest and Snakemake: `conda env create -f envs/environment.yaml`, in a clone.
# Every job runs in the environment that Snakemake was started from, so `--sdm conda` is not needed.
name: roadtest
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.14
  - c-compiler
  - pip
  - pip:
      - --constraint requirements.txt
      - --editable ..[text]
