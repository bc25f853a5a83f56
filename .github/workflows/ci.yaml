name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: envs/requirements.txt
      - uses: actions/cache@v4
        with:
          path: data/raw
          key: slice-${{ hashFiles('data/sources.yaml') }}
      - run: bash .ci/run
      - name: Regenerate and verify a slice of each paper
        run: python3 start.py verify_slice
