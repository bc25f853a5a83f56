"""The three papers' claims, on the committed reference tables."""

import pandas as pd
import pytest
from support import ROOT

from roadtest.reporting.claims.claim import judge_paths, load_claims
from roadtest.reporting.claims.evidence import SuiteTables
from roadtest.reporting.claims.journal import journal_tables
from roadtest.reporting.claims.scorecard import scorecard

PAPERS = [ROOT / "papers" / name for name in ["lgbplus", "wes", "tube"]]
REFERENCE = ROOT / "results" / "reference"


@pytest.fixture(autouse=True)
def judges_can_be_imported(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)


@pytest.mark.parametrize("paper", PAPERS, ids=lambda paper: paper.name)
def test_each_claim_names_a_study_and_a_judge_that_exist(paper):
    assert all(path.startswith(f"papers.{paper.name}.") for path in judge_paths(paper))


def test_a_suite_without_the_studies_can_test_nothing(tmp_path):
    verdicts = scorecard(PAPERS, tmp_path).verdict.value_counts()
    assert dict(verdicts) == {"not testable": 89, "set aside": 16}


def test_the_committed_scorecard_is_what_its_tables_give():
    columns = ["claim", "verdict", "fair_verdict", "cause"]
    committed = pd.read_csv(REFERENCE / "scorecard.csv", keep_default_na=False)
    assert scorecard(PAPERS, REFERENCE)[columns].to_dict() == committed[columns].to_dict()


def test_the_studies_of_version_0_2_are_enough_for_a_scorecard():
    studies = [
        path.name
        for path in REFERENCE.iterdir()
        if "_published" not in path.name and not path.name.endswith("_seeds")
    ]
    claims = scorecard(PAPERS, REFERENCE, studies).set_index("claim")
    assert claims.table["lgb.unemployment.h1.pre.lgbplus"] == "tables/macro/tests.csv"
    assert claims.verdict["tube.lstm.wins"] == "not testable"
    assert "not testable" not in set(claims.fair_verdict)


def test_the_papers_tables_hold_the_published_figures():
    tables = journal_tables(load_claims(PAPERS[0]), SuiteTables(REFERENCE))
    cells = tables[0].data.set_index(["series", "horizon", "model"])
    assert cells.published["unemployment", 1, "lgbplus"] == 0.67
    assert cells.published.count() == 16
