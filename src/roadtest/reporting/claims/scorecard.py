"""The scorecard: a row for each claim, and its headline claims and totals as Markdown."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import pandas as pd

from roadtest._utils.files import write_text
from roadtest.reporting.claims.claim import PaperClaims, load_claims
from roadtest.reporting.claims.evidence import SuiteTables
from roadtest.reporting.claims.judging import Judgement, judge_paper
from roadtest.reporting.claims.rules import VERDICTS
from roadtest.reporting.claims.schema import Role
from roadtest.reporting.tables.table import Table, csv_text, final


@dataclass(frozen=True)
class JudgedPaper:
    """A `paper` with the `judgements` of its claims."""

    paper: PaperClaims
    judgements: list[Judgement]

    def with_role(self, role: Role) -> list[Judgement]:
        """Return the judgements of the claims that have `role`."""
        return [judgement for judgement in self.judgements if judgement.claim.role == role]


def judge_papers(papers: list[Path], tables: SuiteTables) -> list[JudgedPaper]:
    """Judge the claims in each of the folders `papers` on a suite's `tables`."""
    judged = []
    homes: dict[str, Path] = {}
    for folder in papers:
        paper = load_claims(folder)
        for name in paper.claims:
            if homes.setdefault(name, folder) != folder:
                raise ValueError(f"{homes[name]} and {folder} both have a claim named {name}.")
        judged.append(JudgedPaper(paper, judge_paper(paper, tables)))
    return judged


def scorecard(
    papers: list[Path], tables: Path, studies: Collection[str] | None = None
) -> pd.DataFrame:
    """Judge each claim of some papers.

    Parameters
    ----------
    papers : list of pathlib.Path
        The papers' folders.
    tables : pathlib.Path
        A suite's ``tables`` folder, which has a folder for each study.
    studies : collection of str, optional
        The suite's studies. By default, all that have a folder.

    Returns
    -------
    pandas.DataFrame
        A row for each claim. docs/papers.md explains the columns.
    """
    return _rows(judge_papers(papers, SuiteTables(tables, studies)))


def write_scorecard(
    papers: list[Path], tables: Path, path: Path, studies: Collection[str] | None = None
) -> None:
    """Write the `scorecard` of `papers`, `tables` and `studies` to the CSV file `path`.

    The headline claims and the totals go beside it, in a Markdown file of the same name.
    """
    judged = judge_papers(papers, SuiteTables(tables, studies))
    summary = [headlines(one) for one in judged if one.with_role("headline")]
    summary.append(totals(judged))
    write_text(path.with_suffix(".md"), "\n".join(table.markdown() for table in summary))
    write_text(path, csv_text(_rows(judged)))


def _rows(judged: list[JudgedPaper]) -> pd.DataFrame:
    rows = []
    for one in judged:
        for judgement in one.judgements:
            result = judgement.as_published
            rows.append(
                {
                    "claim": judgement.name,
                    "published": judgement.claim.published,
                    "ours": result.ours,
                    "verdict": result.verdict,
                    "note": _note(judgement),
                    "uncertainty": _uncertainty(judgement),
                    "table": result.table,
                    "statement": judgement.claim.statement,
                    "role": judgement.claim.role,
                    "fair_verdict": judgement.fair.verdict if judgement.fair else "",
                    "cause": judgement.cause,
                }
            )
    return pd.DataFrame(rows).astype({"published": float})


def _note(judgement: Judgement) -> str:
    parts = [judgement.as_published.reason, judgement.as_published.note]
    fair = judgement.separate_fair
    if fair:
        parts += ["Fair test:", f"{fair.ours}." if fair.ours else "", fair.reason, fair.note]
    if judgement.claim.source:
        parts.append(f"Source: {judgement.claim.source}.")
    return " ".join(filter(None, parts))


def _uncertainty(judgement: Judgement) -> str:
    parts = [judgement.as_published.uncertainty]
    if judgement.separate_fair and judgement.separate_fair.uncertainty:
        parts.append(f"fair test: {judgement.separate_fair.uncertainty}")
    return " | ".join(filter(None, parts))


def headlines(judged: JudgedPaper) -> Table:
    """Lay out the headline claims of the paper `judged`, with their figures and verdicts."""
    rows = []
    for judgement in judged.with_role("headline"):
        why = judgement.why
        if judgement.fair_why:
            why += f" Fair test: {judgement.fair_why}"
        rows.append(
            {
                "claim": judgement.claim.statement,
                "published": judgement.published,
                "ours": judgement.as_published.ours,
                "as published": judgement.as_published.verdict,
                "fair test": judgement.fair.verdict if judgement.fair else "",
                "why": why.strip(),
            }
        )
    data = pd.DataFrame(rows)
    return Table("headlines", judged.paper.title, "", data, final(data))


def totals(judged: list[JudgedPaper]) -> Table:
    """Count the verdicts on the papers `judged`, by question and role."""
    rows = []
    for question in ["as published", "fair test"]:
        for role in get_args(Role):
            results = [
                judgement.as_published if question == "as published" else judgement.fair
                for one in judged
                for judgement in one.with_role(role)
            ]
            verdicts = [result.verdict for result in results if result]
            if verdicts:
                counts = {verdict: verdicts.count(verdict) for verdict in VERDICTS}
                rows.append({"question": question, "role": role} | counts)
    caption = (
        "Numbers of claims. A rival's cell is a figure that a paper prints for another method. "
        "A claim that has no fair test is counted only as published."
    )
    data = pd.DataFrame(rows)
    return Table("totals", "All claims", caption, data, final(data))
