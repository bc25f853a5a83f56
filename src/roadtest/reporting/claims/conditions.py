"""What a judge finds: conditions that hold, fail, or lie within the noise."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from roadtest.reporting.claims.estimates import Estimate, as_estimate

ROUNDING = 1e-12  # So that 0.77 - 0.67 is within 0.10.


class Outcome(IntEnum):
    """How a condition came out. The order makes `min` mean "and", and `max` mean "or"."""

    FAILS = 0
    TOO_CLOSE = 1
    HOLDS = 2


@dataclass(frozen=True)
class Condition:
    """One testable part of a claim. ``~condition`` is its opposite.

    Parameters
    ----------
    text : str
        What must be true, or the series of which it must be true. The scorecard prints it after
        "Holds", "Does not hold" or "Too close to call".
    outcome : Outcome
        How it came out.
    """

    text: str
    outcome: Outcome

    def __invert__(self) -> Condition:
        return Condition(f"not ({self.text})", Outcome(Outcome.HOLDS - self.outcome))

    def __bool__(self) -> bool:
        raise TypeError("A condition has three outcomes. Use all_of, any_of or its `outcome`.")


@dataclass(frozen=True)
class Finding:
    """What a judge returns.

    Parameters
    ----------
    ours : str, optional
        The figures behind a claim in words, as the reader should see them.
    conditions : sequence of Condition, optional
        For a claim in words, all that must hold. For a count, one for each series.
    estimate : Estimate, optional
        For a published number, ours.
    note : str, optional
        Whole sentences on what was tested. They must be true however the test came out.
    """

    ours: str = ""
    conditions: Sequence[Condition] = ()
    estimate: Estimate | None = None
    note: str = ""


def above(text: str, figure: Estimate | float, bound: Estimate | float) -> Condition:
    """Test that a figure is above a bound.

    Parameters
    ----------
    text : str
        The condition in words.
    figure, bound : Estimate or float
        The condition holds if `figure` is higher by more than the noise in the two, and fails if
        it is lower by that much. Otherwise it is too close to call.

    Returns
    -------
    Condition

    Examples
    --------
    >>> above("the gain is positive", Estimate(0.02, margin=0.05), 0).outcome.name
    'TOO_CLOSE'
    """
    lead = as_estimate(figure) - bound
    rounding = ROUNDING * abs(as_estimate(bound).value)
    if lead.value - lead.margin > rounding:
        return Condition(text, Outcome.HOLDS)
    if lead.value + lead.margin <= rounding:
        return Condition(text, Outcome.FAILS)
    return Condition(text, Outcome.TOO_CLOSE)


def below(text: str, figure: Estimate | float, bound: Estimate | float) -> Condition:
    """Test that `figure` is below `bound`. `text` and the noise are as in `above`."""
    return above(text, bound, figure)


def at_most(text: str, figure: Estimate | float, bound: Estimate | float) -> Condition:
    """Test that `figure` is not above `bound`. `text` and the noise are as in `above`."""
    return Condition(text, (~above(text, figure, bound)).outcome)


def at_least(text: str, figure: Estimate | float, bound: Estimate | float) -> Condition:
    """Test that `figure` is not below `bound`. `text` and the noise are as in `above`."""
    return at_most(text, bound, figure)


def within(
    text: str, figure: Estimate | float, target: Estimate | float, tolerance: float
) -> Condition:
    """Test that `figure` is within `tolerance` of `target`. `text` and noise are as in `above`."""
    return at_most(text, abs(as_estimate(figure) - target), tolerance)


def all_of(text: str, conditions: Iterable[Condition]) -> Condition:
    """Join `conditions` into one, named `text`, that holds if all of them do."""
    return Condition(text, min(condition.outcome for condition in conditions))


def any_of(text: str, conditions: Iterable[Condition]) -> Condition:
    """Join `conditions` into one, named `text`, that holds if any of them does."""
    return Condition(text, max(condition.outcome for condition in conditions))
