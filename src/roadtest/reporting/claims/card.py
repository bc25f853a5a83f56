"""The scorecard of the bundled papers, until the workflow names its own."""

from pathlib import Path

from roadtest._utils.files import BUNDLE
from roadtest.reporting.claims import scorecard


def write_scorecard(tables: Path, path: Path) -> None:
    """Judge the bundled papers on the folder `tables`, and write the scorecard to `path`."""
    papers = [BUNDLE / "papers" / name for name in ["lgbplus", "wes", "tube"]]
    scorecard.write_scorecard(papers, tables, path)
