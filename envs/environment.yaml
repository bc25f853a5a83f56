# For `conda env create -f envs/environment.yaml`, run at the root of the checkout.
name: roadtest
channels: [conda-forge]
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r requirements.txt
