"""The rules, and the scorecard of a paper that the library has never heard of."""

import math
import sys

import numpy as np
import pandas as pd
import pytest
import yaml

import roadtest as rt
from roadtest.pipeline.starter import write_starter
from roadtest.reporting.claims import Estimate, Outcome, above, beats, is_comparable
from roadtest.reporting.claims.claim import judge_paths
from roadtest.reporting.claims.exhibits import for_page
from roadtest.reporting.claims.scorecard import scorecard, write_scorecard
from roadtest.reporting.page import render

YES, CLOSE, NO = "reproduced", "too close to call", "not reproduced"
JUDGES = """
from roadtest.reporting.claims import Condition, Finding, Outcome

def stated(evidence, outcomes):
    evidence.table("scores")
    conditions = [Condition(f"part {n}", Outcome[name]) for n, name in enumerate(outcomes)]
    return Finding(ours="some figures", conditions=conditions)

def mistyped(evidence):
    return evidence.table("scores")["widht"]
"""


def forget_judges():
    for name in [name for name in sys.modules if name.startswith(("made_up", "papers.example"))]:
        del sys.modules[name]


@pytest.fixture
def judge(tmp_path, monkeypatch):
    """Judge one claim on a table `scores`, and return its row of the scorecard."""
    (tmp_path / "tables/study").mkdir(parents=True)
    (tmp_path / "paper.yaml").write_text("studies: {study: {}, absent: {}, larger: {}}")
    (tmp_path / "made_up.py").write_text(JUDGES)
    monkeypatch.syspath_prepend(tmp_path)

    def judge(test, scores=None, file=None, **claim):
        scores = scores or {"model": ["a"], "width": 1.0}
        pd.DataFrame(scores).to_csv(tmp_path / "tables/study/scores.csv", index=False)
        claim = {"statement": "It works", "role": "headline", "test": test} | claim
        text = yaml.safe_dump({"claims": {"it": claim}} | (file or {}))
        (tmp_path / "claims.yaml").write_text(text)
        judge_paths(tmp_path)
        return scorecard([tmp_path], tmp_path / "tables").iloc[0]

    yield judge
    forget_judges()


def cell(**changes):
    place = {"study": "study", "table": "scores", "row": {"model": "a"}, "column": "width"}
    return place | {"rule": "relative", "seed_sd": 0} | changes


def conditions(*outcomes, **changes):
    return {
        "study": "study",
        "judge": "made_up.stated",
        "options": {"outcomes": outcomes},
    } | changes


def seeded(width, error, seeds=10):
    return {"model": ["a"], "seeds": seeds, "width": width, "width_se": error}


@pytest.mark.parametrize(
    ("ours", "published", "verdict"),
    [(0.72, 0.68, YES), (0.78, 0.68, CLOSE), (0.79, 0.68, NO), (2.95, 1.39, NO)],
)
def test_a_ratio_without_seeds_is_open_only_within_the_papers_rounding(
    judge, ours, published, verdict
):
    row = judge(cell(rule="ratio"), {"model": ["a"], "width": ours}, published=published)
    assert row.verdict == verdict


@pytest.mark.parametrize(
    ("ours", "verdicts"), [(175, [YES, YES, CLOSE, CLOSE]), (211, [NO, NO, CLOSE, CLOSE])]
)
def test_more_noise_only_ever_leads_to_too_close_to_call(judge, ours, verdicts):
    found = [
        judge(cell(), seeded(ours, error), published=172, runs=10).verdict
        for error in [0.1, 3, 15, 100]
    ]
    assert found == verdicts


def test_the_noise_is_that_of_both_sides(judge):
    # Student's t at 95% with 9 degrees of freedom is 1.833, and rounding adds 0.5% of 100.
    expected = math.hypot(1.833 * 2, 1.833 * 20 / math.sqrt(10), 0.5)
    row = judge(cell(), seeded(100, 2), published=100, sd=20, runs=10)
    assert (row.verdict, row.uncertainty) == (CLOSE, f"noise of ±{expected:.1f}")
    assert judge(cell(), seeded(100, 2), published=100, sd=2, runs=10).verdict == YES
    # One run of the authors' is as noisy as one of ours, not as our mean.
    assert judge(cell(), seeded(100, 2), published=100, runs=1).verdict == CLOSE


def test_one_seed_settles_nothing_unless_its_noise_is_stated(judge):
    scores = seeded(5.0, np.nan, seeds=1)
    assert judge(cell(seed_sd=None), scores, published=1).verdict == CLOSE
    assert judge(cell(seed_sd=0.1), scores, published=1).verdict == NO


def test_seeds_that_are_rows_are_averaged(judge):
    scores = {"model": "a", "variant": ["seed 0", "seed 1", "seed 2"], "width": [0.7, 0.71, 0.72]}
    row = judge(cell(over="variant", rule="ratio"), scores, published=0.67)
    assert (row.ours, row.verdict) == ("0.71", YES)


def test_a_one_sided_claim_cannot_miss_by_doing_better(judge):
    assert judge(cell(side="at_most"), published=2).verdict == YES
    assert judge(cell(side="at_most"), published=0.5).verdict == NO


@pytest.mark.parametrize(
    ("wins", "close", "losses", "verdict"),
    [
        (12, 0, 0, YES),
        (8, 0, 4, YES),
        (7, 0, 5, NO),
        (7, 1, 4, CLOSE),
        (2, 0, 0, CLOSE),
        (1, 0, 5, NO),
    ],
)
def test_a_count_against_nine_of_twelve(judge, wins, close, losses, verdict):
    outcomes = ["HOLDS"] * wins + ["TOO_CLOSE"] * close + ["FAILS"] * losses
    row = judge(conditions(*outcomes, rule="count", side="at_least"), published=9, out_of=12)
    assert row.verdict == verdict
    assert ("too few to judge" in row.note) == (len(outcomes) == 2)


def test_a_claim_in_words_shows_its_figures_and_says_which_part_failed(judge):
    assert judge(conditions("HOLDS", "HOLDS")).verdict == YES
    assert judge(conditions("HOLDS", "TOO_CLOSE")).verdict == CLOSE
    row = judge(conditions("HOLDS", "TOO_CLOSE", "FAILS"))
    assert (row.verdict, row.ours) == (NO, "some figures")
    assert row.note == "Does not hold: part 2. Too close to call: part 1. Holds: part 0."


def test_a_cause_is_printed_only_for_a_miss(judge):
    cause = {"basis": "likely", "text": "other data"}
    assert judge(conditions("FAILS"), cause=cause).cause == "The likely cause: other data."
    assert judge(conditions("FAILS")).cause == "The cause is unknown."
    assert judge(conditions("HOLDS"), cause=cause).cause == ""
    assert judge(conditions("TOO_CLOSE"), cause=cause).cause == ""
    row = judge(conditions("HOLDS"), fair_test=conditions("FAILS"), cause=cause)
    assert (row.verdict, row.fair_verdict) == (YES, NO)
    assert row.cause == "Fair test. The cause is unknown."


def test_a_claim_that_is_set_aside_shows_both_figures_and_no_verdict(judge):
    row = judge(cell(), published=3, set_aside="it chose a setting", fair_test="same")
    assert (row.published, row.ours, row.cause) == (3, "1", "")
    assert row.verdict == row.fair_verdict == "set aside"


def test_a_missing_study_is_not_testable_unless_another_serves(judge):
    assert judge(cell(study="absent"), published=1).verdict == "not testable"
    assert judge([cell(study="absent"), cell()], published=1).verdict == YES
    stand_ins = {"stand_ins": {"absent": "study"}}
    assert judge(cell(study="absent"), file=stand_ins, published=1).verdict == YES


def test_the_tables_of_a_study_that_has_left_the_suite_are_not_judged(judge, tmp_path):
    judge(cell(), published=1)
    assert scorecard([tmp_path], tmp_path / "tables", studies=[]).verdict[0] == "not testable"


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (cell(study="stduy"), "Unknown study 'stduy'. Did you mean 'study'"),
        (cell(table="score"), "no table 'score'. Did you mean 'scores'"),
        (cell(row={"model": "z"}), "Unknown model in study/scores 'z'"),
        (cell(row={"modle": "a"}), "'modle'. Did you mean 'model'"),
        (cell(row={}), "3 rows of the table scores"),
        (cell(row={"model": "empty"}), "is empty"),
        (cell(column="widht"), "'widht'. Did you mean 'width'"),
        (cell(seed_sd=None), "does not say how far seeds move width"),
        (cell(rule="near"), "Input should be 'ratio'"),
        (cell(colum="width"), "Unknown key 'colum'"),
        ({"study": "study", "judge": "made_up.mistyped", "rule": "ratio"}, r"KeyError\('widht'"),
        ({"study": "study", "judge": "made_up.statd", "rule": "ratio"}, "Did you mean 'stated'"),
        ({"study": "study", "judge": "made_up.stated", "rule": "ratio"}, "missing .* 'outcomes'"),
        (conditions("HOLDS", rule="ratio"), "needs a Finding with an `estimate`"),
        (conditions("HOLDS", rule="count"), "needs `out_of`"),
    ],
)
def test_any_other_fault_stops_the_run_and_names_the_claim(judge, test, message):
    scores = {"model": ["a", "b", "empty"], "width": [1, 2, np.nan]}
    with pytest.raises(ValueError, match=rf"claims.yaml, claims.it.*{message}"):
        judge(test, scores, published=1)


def test_two_claims_of_one_name_are_refused(tmp_path):
    (tmp_path / "claims.yaml").write_text("claims:\n  it: {}\n  it: {}\n")
    with pytest.raises(ValueError, match="two claims are named it"):
        judge_paths(tmp_path)


def test_a_condition_is_not_mistaken_for_true_or_false():
    with pytest.raises(TypeError, match="three outcomes"):
        all([above("", 0, 1)])


def test_margins_match_a_simulation():
    rng = np.random.default_rng(0)
    first, second = rng.normal(4, 0.1, 100_000), rng.normal(2, 0.04, 100_000)
    ratio = 1 - (Estimate(4, 0.1) / Estimate(2, 0.04)) ** 0.5
    draws = 1 - (first / second) ** 0.5
    assert (ratio.value, ratio.margin) == pytest.approx((draws.mean(), draws.std()), rel=0.01)


@pytest.mark.parametrize(
    ("ours", "rival", "wins", "comparable"),
    [
        ((0.90, 1.00, 9), (0.90, 2.0, 1), "HOLDS", "HOLDS"),
        ((0.90, 1.03, 1), (0.90, 1.0, 9), "FAILS", "HOLDS"),
        ((0.90, 2.00, 9), (0.80, 1.0, 1), "HOLDS", "HOLDS"),
        ((0.80, 1.00, 1), (0.90, 2.0, 9), "FAILS", "FAILS"),
        ((0.80, 2.00, 1), (0.80, 1.0, 9), "HOLDS", "HOLDS"),
        ((0.875, 1.0, 1), (0.90, 2.0, 9), "TOO_CLOSE", "TOO_CLOSE"),
    ],
)
def test_an_interval_against_a_rival(ours, rival, wins, comparable):
    def interval(figures):
        row = dict(zip(["picp", "mpiw", "interval_score"], figures, strict=True))
        return pd.Series(row | {"coverage": 0.9, "seeds": 10, "picp_se": 0.002})

    assert beats("", interval(ours), interval(rival)).outcome == Outcome[wins]
    assert is_comparable("", interval(ours), interval(rival)).outcome == Outcome[comparable]


def test_the_starters_paper_is_judged_and_a_changed_result_changes_its_verdicts(
    tmp_path, monkeypatch
):
    write_starter(tmp_path)
    paper = tmp_path / "papers/example"
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    forget_judges()
    assert judge_paths(paper) == ["papers.example.judges.gain_fades"]
    study = yaml.safe_load((paper / "paper.yaml").read_text())["studies"]["example_sales"]
    tests = rt.run_study(study, progress=False).tables["tests"]
    (tmp_path / "tables/example_sales").mkdir(parents=True)

    def verdicts(tests):
        tests.to_csv(tmp_path / "tables/example_sales/tests.csv", index=False)
        write_scorecard([paper], tmp_path / "tables", tmp_path / "scorecard.csv")
        return list(pd.read_csv(tmp_path / "scorecard.csv").verdict)

    assert verdicts(tests) == [YES, YES]
    assert "| 0.70 |" in (tmp_path / "scorecard.md").read_text()
    assert verdicts(tests.assign(relative_rmse=2 - tests.relative_rmse)) == [NO, NO]


def test_the_page_opens_with_the_headline_and_sets_the_published_figure_beside_ours(
    judge, tmp_path
):
    layout = {"title": "Widths", "study": "study", "table": "scores", "decimals": 1}
    layout |= {"rows": ["series"], "columns": ["model"], "values": ["width"]}
    scores = {"series": "s", "model": ["a", "b"], "width": [1.0, 3.0]}
    statement = "<b>It</b> costs $1"
    judge(cell(), scores, {"tables": {"widths": layout}}, published=2, statement=statement)
    page = render(title="", scorecard=for_page([tmp_path], tmp_path, ["study"]), sections=[])

    first_screen = page.partition("<body>")[2].partition("All claims")[0]
    assert "&lt;b&gt;It&lt;/b&gt; costs $1" in first_screen
    assert "The cause is unknown." in first_screen
    assert ">1.0 [2.0]<" in page
    (written,) = tmp_path.glob("papers/*")
    assert pd.read_csv(written / "tables/widths.csv").published.fillna(0).tolist() == [2, 0]
    assert "1.0 {[}2.0]" in (written / "tables/widths.tex").read_text()
    assert (written / "figures/ours_against_published.png").is_file()
