"""A forecast as a weighted sum of past outcomes (AXIL weights).

Each learner is linear in the residuals that it was fitted to. Running the steps backwards finds
the weights at the cost of new rows x training rows a step; forwards takes training rows squared.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg.blas import dgemm

from roadtest._utils.types import Array
from roadtest.models.boosting.trees import KeptTrees


@dataclass(frozen=True)
class HistoryWeights:
    """New rows by training rows: DataFrames if the new rows were one, else arrays."""

    base: Any
    linear: Any
    tree: Any

    @property
    def total(self) -> Any:
        return self.base + self.linear + self.tree

    def summary(self) -> pd.DataFrame:
        """For each forecast, three readings of its weights.

        `concentration` is the share of absolute weight on the heaviest 5% of training rows,
        `short_position` the sum of negative weights, and `turnover` the absolute change since
        the previous forecast.
        """
        total = pd.DataFrame(self.total)
        sizes = np.sort(total.abs().to_numpy(), axis=1)
        heaviest = sizes[:, -max(1, round(0.05 * sizes.shape[1])) :]
        return pd.DataFrame(
            {
                "concentration": heaviest.sum(axis=1) / sizes.sum(axis=1),
                "short_position": total.clip(upper=0).sum(axis=1),
                "turnover": total.diff().abs().sum(axis=1, min_count=1),
            }
        )


@dataclass(frozen=True)
class Step:
    learner: tuple[int, float, float] | int  # A line, or a number of trees.
    bag: Array
    rate: float
    block_share: float = 1.0  # How much of a block of trees is added.


def trace_weights(
    members: list[list[Step]], train: Array, new: Array, forest: KeptTrees, l2: float
) -> Array:
    """The linear and the tree weights, averaged over members."""
    n, m = len(train), len(new)
    rows = np.vstack([train, new])
    leaves = iter(forest.leaves(rows)[::-1])
    total = np.zeros((2 * m, n))
    for steps in reversed(members):
        # The effect of each residual on each forecast: linear channel above, tree channel below.
        effect = np.zeros((2 * m, n), order="F")
        for step in reversed(steps):
            if isinstance(step.learner, tuple):
                basis, sizes = _line_basis(rows, step.learner[0], step.bag)
                _pull_back(
                    effect, -effect @ basis[:n], basis, step.rate / sizes, step.bag, slice(m), 1.0
                )
                continue
            # Within a block, later trees fit what earlier ones left: `inner` carries that.
            inner = effect if step.learner == 1 else np.zeros_like(effect)
            for _ in range(step.learner):
                leaf = next(leaves)
                basis = np.eye(leaf.max() + 1)[leaf]
                pull = -step.block_share * (effect @ basis[:n])
                if inner is not effect:
                    pull -= inner @ basis[:n]
                scale = step.rate / (step.bag @ basis[:n] + l2)
                _pull_back(inner, pull, basis, scale, step.bag, slice(m, None), step.block_share)
            if inner is not effect:
                effect += inner
        total += effect
    total -= total.mean(
        axis=1, keepdims=True
    )  # The first residuals are the outcomes less their mean.
    return total.reshape(2, m, n) / len(members)


def _line_basis(rows: Array, feature: int, bag: Array) -> tuple[Array, Array]:
    """A constant and the predictor, orthogonal over the bag; and their sums of squares there."""
    basis = np.ones((len(rows), 2 if feature >= 0 else 1))
    if feature >= 0:
        basis[:, 1] = rows[:, feature] - rows[: len(bag), feature] @ bag / bag.sum()
    return basis, bag @ basis[: len(bag)] ** 2


def _pull_back(
    effect: Array, pull: Array, basis: Array, scale: Array, bag: Array, channel: slice, share: float
) -> None:
    """Add a learner to `effect`, in place: directly in its own channel, and through later steps by `pull`."""
    pull[channel] += share * basis[len(bag) :]
    dgemm(1.0, pull * scale, (basis[: len(bag)] * bag[:, None]).T, 1.0, effect, overwrite_c=True)
