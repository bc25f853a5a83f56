"""The papers' part of a report. Their tables and plots are also written as files."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roadtest._utils.files import slug
from roadtest.reporting.claims.evidence import SuiteTables
from roadtest.reporting.claims.journal import journal_tables
from roadtest.reporting.claims.judging import Judgement
from roadtest.reporting.claims.plot import ours_against_published
from roadtest.reporting.claims.rules import RULES, VERDICTS, Result
from roadtest.reporting.claims.scorecard import JudgedPaper, judge_papers, totals
from roadtest.reporting.figures.catalogue import write_figures
from roadtest.reporting.figures.style import Plot
from roadtest.reporting.page import ReportSection, section
from roadtest.reporting.tables.catalogue import write_tables


@dataclass(frozen=True)
class PaperExhibit:
    """A paper that has been `judged`, and the `section` with its tables and its plot."""

    judged: JudgedPaper
    section: ReportSection


def for_page(papers: list[Path], suite: Path, studies: Collection[str]) -> dict[str, Any]:
    """Judge some papers, write their tables and plots, and return what the page shows of them.

    Parameters
    ----------
    papers : list of pathlib.Path
        The papers' folders.
    suite : pathlib.Path
        The suite's results. The files go in its folder ``papers``.
    studies : collection of str
        The suite's studies.

    Returns
    -------
    dict
        The variables of the template's scorecard.
    """
    tables = SuiteTables(suite / "tables", studies)
    judged = judge_papers(papers, tables)
    results = [
        result
        for one in judged
        for judgement in one.judgements
        for result in [judgement.as_published, judgement.fair]
    ]
    return {
        "papers": [_exhibit(one, tables, suite / "papers") for one in judged],
        "totals": totals(judged).record(),
        "rules": RULES,
        "tally": _tally,
        "anchor": _anchor,
        "cited": {_anchor(result) for result in results if result},
    }


def _exhibit(judged: JudgedPaper, tables: SuiteTables, folder: Path) -> PaperExhibit:
    paper = judged.paper
    name = slug(paper.folder.resolve().name)
    tables_folder, figures_folder = folder / name / "tables", folder / name / "figures"
    write_tables(journal_tables(paper, tables), tables_folder)
    write_figures(_plots(judged), figures_folder)
    return PaperExhibit(
        judged, section(f"paper-{name}", paper.title, paper.about, tables_folder, figures_folder)
    )


def _plots(judged: JudgedPaper) -> Iterator[Plot]:
    """A generator, so that the plot is drawn in the style that all figures share."""
    plot = ours_against_published(judged)
    if plot:
        yield plot


def _anchor(result: Result) -> str:
    """The table tables/macro/tests.csv has the anchor macro-tests."""
    return result.table.removeprefix("tables/").removesuffix(".csv").replace("/", "-")


def _tally(judgements: list[Judgement]) -> dict[str, int]:
    counts = Counter(judgement.as_published.verdict for judgement in judgements)
    return {verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]}
