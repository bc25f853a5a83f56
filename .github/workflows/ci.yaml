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
    timeout-minutes: 60
    strategy:
      matrix:
        python: ["3.14", "3.15"]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: envs/requirements.txt
      - uses: actions/cache@v5
        with:
          path: data/raw
          key: slice-${{ hashFiles('data/sources.yaml') }}
      - run: bash .ci/run
      - name: Regenerate and verify a slice of each paper
        run: python3 start.py verify_slice
