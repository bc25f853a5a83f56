"""LGBA+: a block of trees and a line take turns."""

from collections.abc import Iterator

import numpy as np

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.boosting.base import Member, TwoChannelBooster
from roadtest.models.boosting.history import Step
from roadtest.models.boosting.lines import LineFitter
from roadtest.models.boosting.trees import TreeGrower, bin_once


@estimator
class LGBAPlus(TwoChannelBooster):
    """Each cycle boosts a block of trees at `block_rate` and adds `tree_rate` of it, then `linear_rate` of a line.

    Nothing is random. `calibrate` is as in LGBPlus.
    """

    n_cycles: int = 25
    trees_per_cycle: int = 10
    block_rate: float = 0.1
    tree_rate: float = 0.02
    linear_rate: float = 0.1
    min_child_samples: int = 15
    reg_lambda: float = 0.0

    def _boost(self, Z: Array, y: Array) -> tuple[list[Member], float]:
        require_count("n_cycles", self.n_cycles)
        require_count("trees_per_cycle", self.trees_per_cycle)
        for name in ["block_rate", "tree_rate", "linear_rate"]:
            require_share(name, getattr(self, name), whole=True)
        chosen = {
            "num_leaves": self.num_leaves,
            "learning_rate": self.block_rate,
            "lambda_l2": self.reg_lambda,
        }
        grower, lines = TreeGrower(*bin_once(Z, self.min_child_samples, **chosen)), LineFitter(Z)
        all_rows = np.ones(len(y), dtype=np.float32)
        precision = lines.precisions(all_rows[None])[0]
        member = Member(y)
        kept: list[int] = []
        for _ in range(self.n_cycles):
            block, before = np.zeros(len(y)), len(kept)
            for _ in range(self.trees_per_cycle):
                if (tree := grower.grow(member.residual - block, all_rows)) is None:
                    break
                block += tree
                kept.append(grower.grown - 1)
            member.residual = member.residual - self.tree_rate * block
            member.steps.append(len(kept) - before)
            member.add_line(
                lines.fit(member.residual, all_rows.astype(float), precision, self.linear_rate)
            )
        member.trees = grower.kept(kept)
        return [member], self.tree_rate

    def _replay(self) -> Iterator[list[Step]]:
        rows = np.ones(len(self.training_rows_))
        yield [
            Step(step, rows, self.block_rate, self.tree_rate)
            if isinstance(step, int)
            else Step(step, rows, self.linear_rate)
            for step in self.steps_[0]
        ]
