"""How a finding becomes a verdict. Tolerances go by the kind of figure, never by the claim."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from roadtest.reporting.claims.conditions import (
    Condition,
    Finding,
    Outcome,
    at_least,
    at_most,
    within,
)
from roadtest.reporting.claims.estimates import CONFIDENCE, TIMING_MARGIN, Estimate, margin_of
from roadtest.reporting.claims.intervals import COVERAGE_SLACK, WIDTH_SLACK
from roadtest.reporting.claims.schema import Check, Claim, Side

REPRODUCED = "reproduced"
TOO_CLOSE = "too close to call"
NOT_REPRODUCED = "not reproduced"
NOT_TESTABLE = "not testable"
SET_ASIDE = "set aside"
VERDICTS = [REPRODUCED, TOO_CLOSE, NOT_REPRODUCED, NOT_TESTABLE, SET_ASIDE]
VERDICT_OF = {
    Outcome.HOLDS: REPRODUCED,
    Outcome.TOO_CLOSE: TOO_CLOSE,
    Outcome.FAILS: NOT_REPRODUCED,
}

TOLERANCES = {"ratio": 0.10, "r_squared": 0.03, "relative": 0.10, "share": 0.10, "count": 0.10}
FORMATS = {"ratio": ".2f", "r_squared": ".3f", "relative": ".4g", "share": ".2f"}
PRINTED_ROUNDING = 0.005  # Of a published figure. For the rule `relative`, it is a share of it.
MOST_LISTED = 6  # Conditions with one outcome, in a note.

RULES = [
    "Each claim is asked twice. As published: do we get the authors' result under their protocol? "
    "Fair test: does it hold with the method as defined, and equal effort for its rivals?",
    f"A figure's noise is a {CONFIDENCE:.0%} interval for what other seeds would give, ours and "
    "the authors' together, and for the rounding of the published figure. Where the authors give "
    "no standard deviation, ours stands in. The sampling "
    "error of dates that both sides share is no noise, since a rerun cannot change it.",
    "A figure is reproduced if its gap to the published one is within the tolerance by more than "
    "the noise, and not reproduced if it is outside by more than the noise. Otherwise it is too "
    "close to call. More noise therefore never earns a verdict.",
    f"The tolerance is {TOLERANCES['ratio']:.2f} for a ratio of errors, "
    f"{TOLERANCES['r_squared']:.2f} for an R2 and {TOLERANCES['share']:.2f} for a share. For a "
    f"width, a weight or a forecast it is {TOLERANCES['relative']:.0%} of the published figure.",
    f"The tolerance for a count is {TOLERANCES['count']:.0%} of the paper's series. A series "
    "that we lack, or that is too close to call, could go either way. More wins than the paper "
    "claims, or more time saved, is never a miss.",
    "A claim in words is cut into conditions, each judged against its noise. It is reproduced if "
    "all hold, not reproduced if any fails, and otherwise too close to call.",
    f"An interval is valid if its coverage is at most {COVERAGE_SLACK} below the target. It beats "
    "a rival if it is valid and narrower, or the only one valid. It is comparable if it would win "
    f"with the rival {WIDTH_SLACK:.0%} wider. If neither is valid, the interval score decides.",
    f"A ratio of two times is given a noise of {TIMING_MARGIN:.0%}.",
    "A claim is not testable only if the suite lacks its study. One that is set aside shows both "
    "figures and counts for nothing.",
]


@dataclass(frozen=True)
class Result:
    """The outcome of one test of a claim.

    Attributes
    ----------
    verdict : str
        One of `VERDICTS`.
    ours : str
        Our figures.
    reason : str
        How they stand against the rule.
    obstacle : str
        The part of the reason that keeps the claim from being reproduced.
    note : str
        What the judge adds.
    uncertainty : str
        The noise that was allowed for.
    table : str
        The path of the table that was read.
    gap : Estimate or None
        For a published number, ours less theirs, in units of the tolerance.
    """

    verdict: str
    ours: str = ""
    reason: str = ""
    obstacle: str = ""
    note: str = ""
    uncertainty: str = ""
    table: str = ""
    gap: Estimate | None = None


def apply_rule(claim: Claim, check: Check, finding: Finding) -> Result:
    """Judge `claim` on the `finding` of its `check`."""
    if check.rule in FORMATS:
        if finding.estimate is None:
            raise ValueError(f"The rule {check.rule} needs a Finding with an `estimate`.")
        return _judge_number(claim, check, finding.estimate, finding.note)
    if not finding.conditions:
        raise ValueError(f"The rule {check.rule} needs a Finding with `conditions`.")
    if check.rule == "count":
        return _judge_count(claim, check, finding)
    return Result(
        verdict=VERDICT_OF[min(condition.outcome for condition in finding.conditions)],
        ours=finding.ours,
        reason=_by_outcome(finding.conditions),
        obstacle=_by_outcome(_worst(finding.conditions)),
        note=finding.note,
        uncertainty="each condition has its own noise",
    )


def tolerance_of(check: Check, published: float) -> float:
    """Return how far from the `published` figure the rule of `check` lets ours lie."""
    tolerance = TOLERANCES[check.rule]
    return tolerance * abs(published) if check.rule == "relative" else tolerance


def published_estimate(claim: Claim, ours: Estimate) -> Estimate:
    """Return the figure of `claim` with the authors' noise, for which `ours` may stand in."""
    assert claim.published is not None
    if claim.sd is None:
        margin = ours.margin * math.sqrt(ours.runs / claim.runs)
    else:
        margin = margin_of(claim.sd / math.sqrt(claim.runs), claim.runs)
    return Estimate(claim.published, margin, claim.runs)


def _agrees(gap: Estimate, tolerance: float, side: Side) -> Outcome:
    if side == "at_least":
        return at_least("", gap, -tolerance).outcome
    if side == "at_most":
        return at_most("", gap, tolerance).outcome
    return within("", gap, 0, tolerance).outcome


def _judge_number(claim: Claim, check: Check, ours: Estimate, note: str) -> Result:
    published = published_estimate(claim, ours)
    tolerance = tolerance_of(check, published.value)
    scale = abs(published.value) if check.rule == "relative" else 1
    gap = ours - published + Estimate(0, margin=PRINTED_ROUNDING * scale)
    if math.isinf(gap.margin):
        noise = "unknown noise, from one seed"
    else:
        noise = f"noise of ±{_rounded(gap.margin)}"
    limit = {"both": "", "at_least": " downwards", "at_most": " upwards"}[check.side]
    verdict = VERDICT_OF[_agrees(gap, tolerance, check.side)]
    reason = (
        f"The gap is {_rounded(gap.value)}, with {noise}; "
        f"the tolerance{limit} is {_rounded(tolerance)}."
    )
    return Result(
        verdict=verdict,
        ours=format(ours.value, FORMATS[check.rule]),
        reason=reason,
        obstacle=reason if verdict == TOO_CLOSE else "",
        note=note,
        uncertainty=noise,
        gap=gap / tolerance,
    )


def _rounded(figure: float) -> str:
    """Three significant digits at most, and no more than three decimals unless it is tiny."""
    return f"{round(figure, 3) if abs(figure) >= 1e-3 else figure:.3g}"


def _judge_count(claim: Claim, check: Check, finding: Finding) -> Result:
    assert claim.published is not None
    assert claim.out_of is not None
    outcomes = [condition.outcome for condition in finding.conditions]
    sure = outcomes.count(Outcome.HOLDS)
    close = outcomes.count(Outcome.TOO_CLOSE)
    lacking = max(claim.out_of - len(outcomes), 0)
    total = len(outcomes) + lacking
    open_share = (close + lacking) / total
    share = Estimate(sure / total + open_share / 2, margin=open_share / 2)
    gap = share - claim.published / claim.out_of
    verdict = VERDICT_OF[_agrees(gap, TOLERANCES["count"], check.side)]

    fewer = ""
    if lacking:
        too_few = ", which is too few to judge" if verdict == TOO_CLOSE else ""
        fewer = f"We have {len(outcomes)} series for the paper's {total}{too_few}. "
    undecided = [one for one in finding.conditions if one.outcome == Outcome.TOO_CLOSE]
    obstacle = (fewer + _by_outcome(undecided)).strip()
    return Result(
        verdict=verdict,
        ours=f"{sure} of {len(outcomes)}" + (f", and {close} too close to call" if close else ""),
        reason=fewer + _by_outcome(finding.conditions),
        obstacle=obstacle if verdict == TOO_CLOSE else "",
        note=finding.note,
        uncertainty=f"{sure} to {sure + close + lacking} of {total}" if open_share else "none",
        gap=gap / TOLERANCES["count"],
    )


def _worst(conditions: Sequence[Condition]) -> list[Condition]:
    """Those that fail or, if none does, those that are too close to call."""
    worst = min(Outcome.TOO_CLOSE, *(condition.outcome for condition in conditions))
    return [condition for condition in conditions if condition.outcome == worst]


def _by_outcome(conditions: Sequence[Condition]) -> str:
    headings = {
        Outcome.FAILS: "Does not hold",
        Outcome.TOO_CLOSE: "Too close to call",
        Outcome.HOLDS: "Holds",
    }
    sentences = []
    for outcome, heading in headings.items():
        texts = [condition.text for condition in conditions if condition.outcome == outcome]
        if len(texts) > MOST_LISTED:
            texts = [*texts[:3], f"and {len(texts) - 3} more"]
        if texts:
            sentences.append(f"{heading}: {'; '.join(texts)}.")
    return " ".join(sentences)
