"""The verdicts that differ between two scorecards.

To compare two runs, such as one with other seeds::

    python -m roadtest.reporting.claims.changes FIRST/scorecard.csv SECOND/scorecard.csv

It exits with status 1 if a verdict swings between reproduced and not reproduced.
"""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from roadtest.reporting.claims.judging import TIMED
from roadtest.reporting.claims.rules import NOT_REPRODUCED, REPRODUCED, TOO_CLOSE

QUESTIONS = {"verdict": "as published", "fair_verdict": "in the fair test"}
FIGURES = ["ours", "note", "uncertainty"]


@dataclass(frozen=True)
class VerdictPair:
    """A claim's verdict in two scorecards.

    Attributes
    ----------
    claim, question : str
        The claim's name, and which of its two verdicts this is.
    before, after : str
        The two verdicts.
    timed : bool
        Whether the claim rests on a measured time.
    same_figures : bool
        Whether the two scorecards print the same figures for the claim.
    """

    claim: str
    question: str
    before: str
    after: str
    timed: bool
    same_figures: bool

    @property
    def swings(self) -> bool:
        """Whether it goes all the way between reproduced and not reproduced."""
        return {self.before, self.after} == {REPRODUCED, NOT_REPRODUCED}

    @property
    def tips(self) -> bool:
        """Whether it goes between a verdict and too close to call, as noise may make it."""
        return {self.before, self.after} in ({TOO_CLOSE, REPRODUCED}, {TOO_CLOSE, NOT_REPRODUCED})

    def __str__(self) -> str:
        return f"{self.claim}, {self.question}, was {self.before}, and is {self.after}"


def read_scorecard(path: Path) -> pd.DataFrame:
    """Read the scorecard at `path` as text, indexed by claim."""
    return pd.read_csv(path, dtype=str, keep_default_na=False, index_col="claim")


def verdict_pairs(first: pd.DataFrame, second: pd.DataFrame) -> list[VerdictPair]:
    """Pair each verdict of the scorecard `first` with that of `second`, whether or not it differs.

    Both are as `read_scorecard` returns them. Only what both have is paired.
    """
    pairs = []
    for claim in first.index.intersection(second.index):
        old, new = first.loc[claim], second.loc[claim]
        for column, question in QUESTIONS.items():
            if column in old and column in new and (old[column] or new[column]):
                pair = VerdictPair(
                    claim=claim,
                    question=question,
                    before=old[column] or "absent",
                    after=new[column] or "absent",
                    timed=TIMED in old["uncertainty"],
                    same_figures=old[FIGURES].equals(new[FIGURES]),
                )
                pairs.append(pair)
    return pairs


def main() -> None:
    """Print the verdicts that differ between the two scorecards named on the command line."""
    parser = argparse.ArgumentParser(description="Compare the verdicts of two scorecards.")
    parser.add_argument("first", type=Path)
    parser.add_argument("second", type=Path)
    paths = parser.parse_args()
    pairs = verdict_pairs(read_scorecard(paths.first), read_scorecard(paths.second))
    called = {REPRODUCED, TOO_CLOSE, NOT_REPRODUCED}
    tested = [pair for pair in pairs if {pair.before, pair.after} <= called]
    changes = [pair for pair in tested if pair.before != pair.after]
    for change in changes:
        print(f"{change}.")
    swings = sum(change.swings for change in changes)
    print(
        f"Of {len(tested)} verdicts that both runs could test, {len(changes)} differ, and "
        f"{swings} swing between reproduced and not reproduced."
    )
    sys.exit(1 if swings or not tested else 0)


if __name__ == "__main__":
    main()
