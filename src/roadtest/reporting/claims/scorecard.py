"""Judge every published claim."""

from pathlib import Path
from typing import Any

import pandas as pd

from roadtest._utils.files import write_text
from roadtest._utils.imports import import_object
from roadtest.reporting.claims.claim import Claim, load_claims
from roadtest.reporting.claims.evidence import Evidence, MissingStudyError
from roadtest.reporting.claims.rules import NOT_TESTABLE, RULES, VERDICTS, Finding, r_squared, ratio
from roadtest.reporting.tables.table import Table

# What a claim's source says about how far its figure can be trusted.
MARKS = {
    "second-hand": "[second-hand]",
    "summary of the paper": "[second-hand]",
    "inferred by matching": "[matched by construction]",
    "differs from the definition": "[not comparable: the authors' loss differs from the definition]",
}


def _finding(claim: Claim, evidence: Evidence) -> Finding:
    if claim.judge:
        return import_object(claim.judge)(evidence, claim.published, **claim.options)
    cell = evidence.table(claim.study, claim.table, *claim.row).loc[tuple(claim.row.values())]
    ours = cell[claim.column]
    if pd.isna(ours):
        note = "No edition of the survey that can be pinned covers the period."
        return Finding(NOT_TESTABLE, note=note)
    if claim.rule == "r_squared":
        return r_squared(ours, claim.published, cell[f"{claim.column}_se"])
    # By the delta method, from the DM statistic's standard error.
    error = abs((cell["relative_loss"] - 1) / cell["dm_statistic"]) / (2 * ours)
    return ratio(ours, claim.published, error)


def scorecard(papers: list[Path], tables: Path) -> pd.DataFrame:
    rows = []
    for folder in papers:
        for name, claim in load_claims(folder).items():
            evidence = Evidence(tables)
            try:
                finding = _finding(claim, evidence)
            except MissingStudyError as absent:
                finding = Finding(NOT_TESTABLE, note=f"This suite lacks the study {absent}.")
            marks = [mark for phrase, mark in MARKS.items() if phrase in claim.source]
            note = " ".join([*marks, finding.note]).strip()
            figures = [name, claim.published, finding.ours, finding.verdict]
            rows.append([*figures, note, finding.uncertainty, evidence.first_read])
    return pd.DataFrame(
        rows, columns=["claim", "published", "ours", "verdict", "note", "uncertainty", "table"]
    )


def write_scorecard(papers: list[Path], tables: Path, path: Path) -> None:
    rows = scorecard(papers, tables)
    write_text(path, rows.to_csv(index=False, float_format="%g", lineterminator="\n"))


def for_page(folders: list[Path], path: Path) -> dict[str, Any]:
    claims = pd.read_csv(path, dtype=str, keep_default_na=False).set_index("claim", drop=False)
    for folder in folders:
        for name, claim in load_claims(folder).items():
            claims.loc[name, ["paper", "statement"]] = [folder.name, claim.statement]
    claims["anchor"] = (
        claims["table"].str.removeprefix("tables/").str.removesuffix(".csv").str.replace("/", "-")
    )
    counts = pd.crosstab(claims["paper"], claims["verdict"]).reindex(columns=VERDICTS, fill_value=0)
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
