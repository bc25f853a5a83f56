"""How a result becomes a verdict. Tolerances go by the kind of figure, never by the cell."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

REPRODUCED, SAME_DIRECTION, NOT_REPRODUCED, NOT_TESTABLE = VERDICTS = [
    "reproduced",
    "same direction",
    "not reproduced",
    "not testable",
]
RATIO, R2, WIDTH, SHARE = 0.10, 0.03, 0.10, 0.10
COVERAGE_SLACK, WIDTH_SLACK = 0.025, 0.05

RULES = [
    f"An RMSE ratio is reproduced within {RATIO:.2f}, about the sampling standard error of a typical cell. Otherwise "
    "it has the same direction if it is on the same side of 1.",
    f"A Monte Carlo R2 is reproduced within {R2:.2f}, about two standard errors of a difference between two means of "
    "10 draws.",
    f"A width is reproduced within {WIDTH:.0%}, or within two standard errors of a difference if that is more.",
    f"A count of series, or a share of time saved, is reproduced within {SHARE:.0%} of the whole. Otherwise a count "
    "has the same direction if it is on the same side of one half, and a saving if it is a saving.",
    "A claim in words is cut into conditions, which its note states. It is reproduced if all hold, and has the same "
    "direction if at least half do.",
    f"An interval is valid if its mean coverage is at most {COVERAGE_SLACK} below the target. It is better than or "
    "comparable to a rival if it is valid, and the rival is either not valid, or narrower by at most "
    f"{WIDTH_SLACK:.0%} or two standard errors. It beats the rival if it is narrower and valid, or the only one "
    "valid. Between two that are not valid, the interval score stands in for the width.",
    "Membership of a confidence set on fewer than 30 dates feeds no verdict.",
]


@dataclass(frozen=True)
class Finding:
    verdict: str
    ours: str = ""
    uncertainty: str = ""
    note: str = ""


def _verdict(close: bool, same_side: bool = False) -> str:
    return REPRODUCED if close else SAME_DIRECTION if same_side else NOT_REPRODUCED


def ratio(ours: float, paper: float, error: float) -> Finding:
    verdict = _verdict(abs(ours - paper) <= RATIO, (ours - 1) * (paper - 1) > 0)
    return Finding(verdict, f"{ours:.2f}", f"s.e. {error:.2f}")


def r_squared(ours: float, paper: float, error: float) -> Finding:
    return Finding(_verdict(abs(ours - paper) <= R2), f"{ours:.3f}", f"s.e. {error:.3f}")


def width(ours: float, paper: float, error: float, note: str = "") -> Finding:
    close = abs(ours - paper) <= max(WIDTH * paper, 2 * np.sqrt(2) * error)
    return Finding(_verdict(close), f"{ours:.4g}", f"s.e. {error:.2g}", note)


def count(holds: Iterable[bool], paper: float, paper_total: int, note: str = "") -> Finding:
    found = [bool(one) for one in holds]
    share, claimed = np.mean(found), paper / paper_total
    verdict = _verdict(abs(share - claimed) <= SHARE + 1e-9, (share - 0.5) * (claimed - 0.5) > 0)
    fewer = f"Rests on {len(found)} series, where the paper has {paper_total}. " * (
        len(found) < paper_total
    )
    spread = np.sqrt(len(found) * (shrunk := (sum(found) + 1) / (len(found) + 2)) * (1 - shrunk))
    return Finding(verdict, f"{sum(found)} of {len(found)}", f"s.d. {spread:.1f}", fewer + note)


def saving(ours: float, paper: float, note: str) -> Finding:
    return Finding(
        _verdict(abs(ours - paper) <= SHARE, ours > 0), f"{ours:.2f}", "timed on one machine", note
    )


def conditions(holds: Iterable[bool], note: str) -> Finding:
    found = [bool(one) for one in holds]
    if not found:
        raise LookupError("no result to judge")
    verdict = _verdict(all(found), 2 * sum(found) >= len(found))
    return Finding(
        verdict, f"{sum(found)} of {len(found)}", "count of conditions", f"Tested: {note}"
    )


def valid(interval: pd.Series) -> bool:
    return bool(interval["picp"] >= interval["coverage"] - COVERAGE_SLACK)


def outdoes(ours: pd.Series, rival: pd.Series, *, or_comparable: bool = False) -> bool:
    if valid(ours) != valid(rival):
        return valid(ours)
    measure = "mpiw" if valid(ours) else "interval_score"
    noise = 2 * np.hypot(ours[f"{measure}_se"], rival[f"{measure}_se"])
    return bool(
        ours[measure]
        < rival[measure] + or_comparable * np.fmax(WIDTH_SLACK * rival[measure], noise)
    )
