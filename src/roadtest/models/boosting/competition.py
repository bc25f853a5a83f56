"""LGB+: at each step a tree and a line compete, and only the winner is added."""

from collections.abc import Iterator
from typing import Any, Literal

import lightgbm as lgb
import numpy as np
from joblib import Parallel, delayed

from roadtest._utils.checks import require_choice, require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.base import draw_seeds, estimator
from roadtest.models.boosting.base import Member, TwoChannelBooster
from roadtest.models.boosting.history import Step
from roadtest.models.boosting.lines import LineFitter
from roadtest.models.boosting.trees import TreeGrower, bin_once

BAGS_AT_ONCE = 25
FEW_CELLS = 10_000  # On so small a table, threads only wait for each other.


@estimator
class LGBPlus(TwoChannelBooster):
    """The average of `n_members` runs of boosting.

    The `judge` of each step is the squared error on the rows out of the bag ("oob"), on the last
    `validation_fraction` of the rows ("validation"), or on the bag itself ("train"). A member stops
    after `patience` steps without a new low. `calibrate` scales forecasts by the in-sample slope
    of outcome on fit, about the "mean" or through the "origin" (the paper's way).
    """

    n_members: int = 10
    n_steps: int = 200
    learning_rate: float = 0.05
    subsample: float = 0.7
    linear_fraction: float = 0.5
    judge: Literal["oob", "validation", "train"] = "oob"
    validation_fraction: float = 0.2
    patience: int | None = 50
    n_jobs: int | None = 1
    random_state: int | None = 0

    def _boost(self, Z: Array, y: Array) -> tuple[list[Member], float]:
        require_choice("judge", self.judge, ["oob", "validation", "train"])
        for name in ["n_members", "n_steps"] + ["patience"] * (self.patience is not None):
            require_count(name, getattr(self, name))
        for name in ["learning_rate", "subsample", "linear_fraction"]:
            require_share(name, getattr(self, name), whole=True)
        require_share("validation_fraction", self.validation_fraction)
        if self.judge == "oob" and self.subsample == 1:
            raise ValueError(
                'subsample=1 leaves no rows out of the bag. Lower it, or set judge="validation".'
            )
        binned, params = bin_once(
            Z,
            self.min_child_samples,
            num_leaves=self.num_leaves,
            learning_rate=self.learning_rate,
            lambda_l2=self.reg_lambda,
        )
        lines = LineFitter(Z)
        self.seeds_ = draw_seeds(self.random_state, self.n_members)
        runs = (delayed(self._run_member)(y, binned, params, lines, seed) for seed in self.seeds_)
        return Parallel(self.n_jobs if Z.size > FEW_CELLS else 1, require="sharedmem")(runs), 1.0

    def _pool_size(self, n: int) -> int:
        return max(1, int(n * (1 - self.validation_fraction))) if self.judge == "validation" else n

    def _bags(self, n: int, seed: int) -> Iterator[Array]:
        """Blocks of zero-one rows. They ignore the residuals, so they can be drawn ahead, and drawn again."""
        rng, pool = np.random.default_rng(seed), self._pool_size(n)
        left_out = pool - max(1, int(pool * self.subsample))
        for done in range(0, self.n_steps, BAGS_AT_ONCE):
            bags = np.zeros((min(BAGS_AT_ONCE, self.n_steps - done), n), dtype=np.float32)
            lots = rng.random((len(bags), pool))
            bags[:, :pool] = lots >= np.partition(lots, left_out)[:, left_out, None]
            yield bags

    def _draws(self, lines: LineFitter, seed: int) -> Iterator[tuple[Array, Array]]:
        """Each step's bag, and the precisions of the predictors that its line may use."""
        (n, p), rng = lines.Z.shape, np.random.default_rng([seed, 1])
        allowed = np.arange(p) < max(1, int(p * self.linear_fraction))
        for bags in self._bags(n, seed):
            candidates = rng.permuted(np.tile(allowed, (len(bags), 1)), axis=1)
            yield from zip(bags, lines.precisions(bags) * candidates, strict=True)

    def _run_member(
        self, y: Array, binned: lgb.Dataset, params: dict[str, Any], lines: LineFitter, seed: int
    ) -> Member:
        member, grower, kept = Member(y), TreeGrower(binned, params), []
        validation = 1.0 * (np.arange(len(y)) >= self._pool_size(len(y)))
        lowest, lowest_step = np.inf, 0
        for step, (bag32, precision) in enumerate(self._draws(lines, seed)):
            bag = bag32.astype(float)
            judged = (
                1 - bag if self.judge == "oob" else bag if self.judge == "train" else validation
            )
            line = lines.fit(member.residual, bag, precision, self.learning_rate)
            loss = (member.residual - line.values) ** 2 @ judged
            tree = grower.grow(member.residual, bag32)
            if (
                tree is not None
                and (tree_loss := (after := member.residual - tree) ** 2 @ judged) <= loss
            ):
                member.residual, loss = after, tree_loss
                member.steps.append(1)
                kept.append(grower.grown - 1)
            else:
                member.add_line(line)
            if loss < lowest:
                lowest, lowest_step = loss, step
            elif self.patience is not None and step - lowest_step >= self.patience:
                break
        member.trees = grower.kept(kept)
        return member

    def _replay(self) -> Iterator[list[Step]]:
        for steps, seed in zip(self.steps_, self.seeds_, strict=True):
            bags = (bag for block in self._bags(len(self.training_rows_), seed) for bag in block)
            yield [
                Step(step, bag, self.learning_rate) for step, bag in zip(steps, bags, strict=False)
            ]
