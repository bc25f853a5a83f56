"""Judge every published claim."""

from pathlib import Path
from typing import Any

import pandas as pd

from roadtest._utils.files import write_text
from roadtest.reporting.claims import lgbplus, tube, wes  # noqa: F401 - they register their judges.
from roadtest.reporting.claims.evidence import JUDGES, Evidence
from roadtest.reporting.claims.published import published
from roadtest.reporting.claims.rules import NOT_TESTABLE, RULES, VERDICTS, Finding
from roadtest.reporting.tables.table import Table

PAPERS = {"lgb": "LGB+", "wes": "Wasserstein exponential smoothing", "tube": "Tube loss"}
# What a claim's source says about how far its figure can be trusted.
MARKS = {
    "second-hand": "[second-hand]",
    "summary of the paper": "[second-hand]",
    "inferred by matching": "[matched by construction]",
    "differs from the definition": "[not comparable: the authors' loss differs from the definition]",
}


def scorecard(tables: Path) -> pd.DataFrame:
    rows = []
    for claim, entry in published().iterrows():
        ((judge, match),) = [
            (judge, match)
            for pattern, judge in JUDGES.items()
            if (match := pattern.fullmatch(claim))
        ]
        evidence = Evidence(tables)
        try:
            finding = judge(evidence, entry["published"], *match.groups())
        except LookupError as absent:
            finding = Finding(NOT_TESTABLE, note=f"This suite lacks {absent}.")
        marks = [mark for phrase, mark in MARKS.items() if phrase in entry["source"]]
        note = " ".join([*marks, finding.note]).strip()
        rows.append(
            [
                claim,
                entry["published"],
                finding.ours,
                finding.verdict,
                note,
                finding.uncertainty,
                evidence.first_read,
            ]
        )
    return pd.DataFrame(
        rows, columns=["claim", "published", "ours", "verdict", "note", "uncertainty", "table"]
    )


def write_scorecard(tables: Path, path: Path) -> None:
    write_text(path, scorecard(tables).to_csv(index=False, float_format="%g", lineterminator="\n"))


def for_page(path: Path) -> dict[str, Any]:
    claims = pd.read_csv(path, dtype=str, keep_default_na=False).join(
        published()["statement"], on="claim"
    )
    claims["paper"] = claims["claim"].str.partition(".")[0].map(PAPERS)
    claims["anchor"] = (
        claims["table"].str.removeprefix("tables/").str.removesuffix(".csv").str.replace("/", "-")
    )
    counts = pd.crosstab(claims["paper"], claims["verdict"]).reindex(
        index=PAPERS.values(), columns=VERDICTS, fill_value=0
    )
    caption = (
        "Numbers of claims. The papers' full texts were not available: a claim marked second-hand comes from a summary "
        "or an extract. Each claim below links to its table."
    )
    papers = {paper: rows.to_dict("records") for paper, rows in claims.groupby("paper", sort=False)}
    return {
        "summary": Table(
            "summary", "", caption, counts.rename_axis("paper").reset_index()
        ).record(),
        "papers": papers,
        "rules": RULES,
    }
