"""A suite's report: the papers' verdicts or the studies' findings, each study, and provenance."""

from pathlib import Path
from typing import Any

import yaml

from roadtest.pipeline.provenance import provenance
from roadtest.reporting.page import section, write_page


def write_suite_report(suite: str, studies: dict[str, Any], papers: list[Path], path: Path) -> None:
    """Write a suite's page, from the folders ``tables`` and ``figures`` beside it.

    Parameters
    ----------
    suite : str
        The suite's name.
    studies : dict
        Each study's config, by name.
    papers : list of pathlib.Path
        The folders of the papers whose claims the suite judges. Their tables and plots are also
        written to the folder ``papers`` beside the page.
    path : pathlib.Path
        The page.
    """
    folder = path.parent
    sections = [
        section(
            name=name,
            title=study.get("title") or name,
            about=study.get("about", ""),
            tables=folder / "tables" / name,
            figures=folder / "figures" / name,
        )
        for name, study in studies.items()
    ]
    scorecard = None
    of_papers = set()
    if papers:
        from roadtest.reporting.claims.exhibits import for_page  # It loads matplotlib.

        scorecard = for_page(papers, folder, studies)
        of_papers = {name for one in scorecard["papers"] for name in one.judged.paper.studies}
    settings = {
        name: {key: value for key, value in study.items() if key not in ("about", "labels")}
        for name, study in studies.items()
    }
    write_page(
        path,
        title=f"roadtest: {suite}",
        scorecard=scorecard,
        sections=sections,
        leading=[one for one in sections if one.findings and one.name not in of_papers],
        provenance=[table.record() for table in provenance(list(studies))],
        config=yaml.safe_dump(settings, sort_keys=False, default_flow_style=None, width=120),
    )
