name: Papers
on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      # No cache of raw files, so that this also finds an address that has died.
      - run: python3 start.py verify
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: paper
          path: results/paper
