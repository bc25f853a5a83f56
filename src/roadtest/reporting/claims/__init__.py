"""Published claims beside our results, with verdicts that stated rules compute.

A judge is a function that takes an `Evidence` and returns a `Finding`. It only measures: the
rules, which are the same for every paper, give the verdict. Judges need only the names here.
"""

from roadtest.reporting.claims.conditions import (
    Condition,
    Finding,
    Outcome,
    above,
    all_of,
    any_of,
    at_least,
    at_most,
    below,
    within,
)
from roadtest.reporting.claims.estimates import Estimate, estimate, mean_of_runs, time_ratio
from roadtest.reporting.claims.evidence import Evidence
from roadtest.reporting.claims.intervals import beats, is_comparable, is_valid

__all__ = [
    "Condition",
    "Estimate",
    "Evidence",
    "Finding",
    "Outcome",
    "above",
    "all_of",
    "any_of",
    "at_least",
    "at_most",
    "beats",
    "below",
    "estimate",
    "is_comparable",
    "is_valid",
    "mean_of_runs",
    "time_ratio",
    "within",
]
