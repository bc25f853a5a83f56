"""Put each of a paper's claims to its two tests."""

from dataclasses import dataclass, replace

import numpy as np

from roadtest._utils.checks import require_choice
from roadtest._utils.imports import import_object
from roadtest.reporting.claims.claim import CLAIMS_FILE, PaperClaims
from roadtest.reporting.claims.conditions import Finding
from roadtest.reporting.claims.estimates import estimate, mean_of_runs
from roadtest.reporting.claims.evidence import Evidence, MissingStudyError, SuiteTables
from roadtest.reporting.claims.rules import (
    NOT_REPRODUCED,
    NOT_TESTABLE,
    SET_ASIDE,
    Result,
    apply_rule,
)
from roadtest.reporting.claims.schema import Cause, Check, Claim

TIMED = "timed on one machine"


@dataclass(frozen=True)
class Judgement:
    """A claim with its verdicts.

    Attributes
    ----------
    name : str
        The claim's key in claims.yaml.
    claim : Claim
        What the paper says.
    as_published : Result
        The test under the authors' protocol.
    fair : Result or None
        The fair test, if the claim has one.
    """

    name: str
    claim: Claim
    as_published: Result
    fair: Result | None

    @property
    def separate_fair(self) -> Result | None:
        """The fair test, unless it is the first test over again."""
        return None if self.claim.fair_test == self.claim.test else self.fair

    @property
    def published(self) -> str:
        """The paper's figure, as it is printed."""
        if self.claim.published is None:
            return ""
        if self.claim.out_of:
            return f"{self.claim.published:g} of {self.claim.out_of}"
        if self.claim.test[0].rule == "relative":
            return f"{self.claim.published:g}"
        return np.format_float_positional(self.claim.published, min_digits=2)

    @property
    def cause(self) -> str:
        """Why the claim is not reproduced. It is empty for any other verdict."""
        fair_cause = _cause(self.separate_fair, self.claim.fair_cause)
        if fair_cause:
            fair_cause = f"Fair test. {fair_cause}"
        return _joined(_cause(self.as_published, self.claim.cause), fair_cause)

    @property
    def why(self) -> str:
        """What keeps the claim from being reproduced as published, and its cause."""
        return _joined(self.as_published.obstacle, _cause(self.as_published, self.claim.cause))

    @property
    def fair_why(self) -> str:
        """The figures of a separate fair test, and whatever it adds to `why`."""
        fair = self.separate_fair
        if fair is None:
            return ""
        return _joined(
            f"{fair.ours}." if fair.ours else "",
            fair.obstacle if fair.obstacle != self.as_published.obstacle else "",
            _cause(fair, self.claim.fair_cause),
        )


def _cause(result: Result | None, cause: Cause) -> str:
    return str(cause) if result and result.verdict == NOT_REPRODUCED else ""


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def judge_paper(paper: PaperClaims, tables: SuiteTables) -> list[Judgement]:
    """Judge each claim of `paper` on a suite's `tables`. A fault in a claim is a ValueError."""
    judgements = []
    for name, claim in paper.claims.items():
        try:
            as_published = _first_testable(claim, claim.test, paper, tables)
            fair = None
            if claim.fair_test == claim.test:
                fair = as_published
            elif claim.fair_test:
                fair = _first_testable(claim, claim.fair_test, paper, tables)
        except (LookupError, ValueError) as error:
            problem = error if isinstance(error, ValueError) else f"Its judge raised {error!r}."
            raise ValueError(f"{paper.folder / CLAIMS_FILE}, claims.{name}: {problem}") from error
        judgements.append(Judgement(name, claim, as_published, fair))
    return judgements


def _first_testable(
    claim: Claim, checks: list[Check], paper: PaperClaims, tables: SuiteTables
) -> Result:
    lacking = []
    for check in checks:
        evidence = Evidence(tables, paper, check.study, check.also)
        try:
            result = _test(claim, check, evidence)
        except MissingStudyError as missing:
            lacking.append(str(missing))
            continue
        uncertainty = f"{result.uncertainty}; {TIMED}" if evidence.timed else result.uncertainty
        result = replace(result, table=evidence.first_read, uncertainty=uncertainty)
        break
    else:
        reason = f"This suite lacks the study {lacking[-1]}."
        result = Result(NOT_TESTABLE, reason=reason, obstacle=reason)
    if claim.set_aside:
        reason = f"Set aside ({claim.set_aside})."
        return replace(result, verdict=SET_ASIDE, reason=reason, obstacle=reason)
    return result


def _test(claim: Claim, check: Check, evidence: Evidence) -> Result:
    if check.judge:
        finding = import_object(check.judge)(evidence, **check.options)
        if not isinstance(finding, Finding):
            raise ValueError(f"The judge {check.judge} must return a Finding, not {finding!r}.")
        return apply_rule(claim, check, finding)

    rows = evidence.table(check.table, **check.row)
    require_choice(f"column of {check.study}/{check.table}", check.column, rows.columns)
    if claim.set_aside and rows[check.column].isna().all():
        return Result(SET_ASIDE, note="Our data give no figure.")
    if check.over:
        require_choice(f"column of {check.study}/{check.table}", check.over, rows.columns)
        runs = [
            evidence.row(check.table, **check.row, **{check.over: run})[check.column]
            for run in rows[check.over].unique()
        ]
        finding = Finding(estimate=mean_of_runs(runs), note=f"The mean of {len(runs)} seeds.")
        return apply_rule(claim, check, finding)

    row = evidence.row(check.table, **check.row)
    if check.seed_sd is None and f"{check.column}_se" not in row:
        raise ValueError(
            f"The table {check.table} does not say how far seeds move {check.column}. Add "
            "`seed_sd: 0` if the model has no seed. If it has, give `seed_sd` or `over`."
        )
    note = f"At coverage {row['picp']:.3f}." if check.column == "mpiw" else ""
    finding = Finding(estimate=estimate(row, check.column, check.seed_sd), note=note)
    return apply_rule(claim, check, finding)
