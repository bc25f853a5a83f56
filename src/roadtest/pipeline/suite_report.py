"""A suite's report: the scorecard, each study, and provenance."""

from pathlib import Path
from typing import Any

import yaml

from roadtest.pipeline.provenance import provenance
from roadtest.reporting.claims.scorecard import for_page
from roadtest.reporting.page import section, write_page
from roadtest.studies.study import Study


def write_suite_report(suite: str, studies: dict[str, Any], papers: list[Path], path: Path) -> None:
    folder = path.parent
    sections = [
        section(
            name,
            study.get("title") or name,
            study.get("about", ""),
            folder / "tables" / name,
            folder / "figures" / name,
        )
        for name, study in studies.items()
    ]
    files = list(dict.fromkeys(file for study in studies.values() for file in Study(**study).files))
    settings = {
        name: {key: value for key, value in study.items() if key != "about"}
        for name, study in studies.items()
    }
    write_page(
        path,
        title=f"roadtest: {suite}",
        reading=[],
        scorecard=for_page(papers, folder / "scorecard.csv") if papers else None,
        sections=sections,
        provenance=[
            table.record() for table in provenance(list(studies), files, folder.parent / "logs")
        ],
        config=yaml.safe_dump(settings, sort_keys=False, default_flow_style=None, width=120),
    )
