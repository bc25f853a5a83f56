"""When a prediction interval is valid, and when it does as well as a rival."""

import pandas as pd

from roadtest.reporting.claims.conditions import Condition, all_of, any_of, at_least, below
from roadtest.reporting.claims.estimates import estimate

COVERAGE_SLACK = 0.025
WIDTH_SLACK = 0.05


def is_valid(text: str, interval: pd.Series) -> Condition:
    """Test that an interval's coverage is at most 0.025 below its target.

    Parameters
    ----------
    text : str
        The condition in words.
    interval : pandas.Series
        A row of the table ``intervals``.

    Returns
    -------
    Condition
    """
    return at_least(text, estimate(interval, "picp"), interval["coverage"] - COVERAGE_SLACK)


def beats(text: str, interval: pd.Series, rival: pd.Series) -> Condition:
    """Test that an interval is valid and narrower than a rival, or is the only one valid.

    Between two intervals that are not valid, the lower interval score wins.

    Parameters
    ----------
    text : str
        The condition in words.
    interval, rival : pandas.Series
        Rows of the table ``intervals``.

    Returns
    -------
    Condition
    """
    return _outdoes(text, interval, rival, slack=0)


def is_comparable(text: str, interval: pd.Series, rival: pd.Series) -> Condition:
    """Test what `beats` does, but let `interval` be up to 5% behind `rival`. `text` names it."""
    return _outdoes(text, interval, rival, slack=WIDTH_SLACK)


def _outdoes(text: str, interval: pd.Series, rival: pd.Series, slack: float) -> Condition:
    def lower(column: str) -> Condition:
        return below(text, estimate(interval, column), estimate(rival, column) * (1 + slack))

    valid = is_valid(text, interval)
    rival_invalid = ~is_valid(text, rival)
    ways_to_win = [
        all_of(text, [valid, lower("mpiw")]),
        all_of(text, [valid, rival_invalid]),
        all_of(text, [rival_invalid, lower("interval_score")]),
    ]
    return any_of(text, ways_to_win)
