"""A member is one run of boosting. A fit is the average of its members."""

from dataclasses import dataclass, field

from roadtest._utils.types import Array
from roadtest.models.boosting.lines import Line


@dataclass(frozen=True)
class TreeBlock:
    """A step of `n_trees` trees, each fitted to what the one before it left."""

    n_trees: int


Step = Line | TreeBlock


@dataclass
class Member:
    """One run of boosting.

    Attributes
    ----------
    residual : ndarray
        What it has yet to explain of each training outcome.
    steps : list of Line or TreeBlock
        What it has added, in order.
    trees : list of str
        Its trees, in LightGBM's text format.
    """

    residual: Array
    steps: list[Step] = field(default_factory=list)
    trees: list[str] = field(default_factory=list)

    def add(self, step: Step, values: Array) -> None:
        """Take a `step`, which has these `values` on the training rows."""
        self.residual = self.residual - values
        self.steps.append(step)


@dataclass(frozen=True)
class ReplayedStep:
    """A step with what it was fitted on.

    Attributes
    ----------
    step : Line or TreeBlock
    bag : ndarray
        The weight that it gave to each training row.
    rate : float
        The share of the line, or of each tree, that was taken.
    block_share : float
        The share of a whole block of trees that was then added.
    """

    step: Step
    bag: Array
    rate: float
    block_share: float = 1.0
