"""Networks and kernel machines trained on the Tube loss."""

from dataclasses import replace
from typing import Any

import jax
import jax.numpy as jnp

from roadtest._utils.checks import require_share
from roadtest._utils.pinball import pinball_loss
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.intervals.loss import balanced_tube_loss, tube_loss
from roadtest.models.intervals.networks import Dense, IntervalNetwork, Kernel, OutputLoss, Recurrent
from roadtest.models.intervals.tube_settings import TubeSettings
from roadtest.models.networks.trainer import Objective

GENTLE = 0.05  # After a warm-up, full steps in the weights would knock bounds out to where they get no gradient.


class TubeObjective(OutputLoss):
    coverage: float
    r: Any
    delta: Any
    warming: bool = (
        False  # Train on the pinball loss instead. As a number in one loss, it costs no compile.
    )

    def of(self, out: jax.Array, y: jax.Array) -> jax.Array:
        return self._unless_warming(
            tube_loss(y, out[:, 0], out[:, 1], self.coverage, self.r, self.delta), out, y
        )

    def validation_loss(self, network: Any, X: jax.Array, y: jax.Array) -> jax.Array:
        out = network(X)
        balanced = balanced_tube_loss(y, out[:, 0], out[:, 1], self.coverage, self.r, self.delta)
        return self._unless_warming(balanced, out, y).mean()

    def _unless_warming(self, loss: jax.Array, out: jax.Array, y: jax.Array) -> jax.Array:
        tails = 0.5 + jnp.array([-0.5, 0.5]) * self.coverage
        return jnp.where(self.warming, pinball_loss(y[:, None] - out, tails).sum(axis=1), loss)


@estimator
class _Tube(TubeSettings, IntervalNetwork):
    """The first `warm_up` share of the steps fits equal-tailed quantiles. At 0, training is the paper's.

    Where all the data lie on one side of the split point, the Tube loss gives the other bound no
    gradient. From a cold start that leaves it stranded, and intervals up to three times too wide.
    """

    warm_up: float = 0.7

    def _objectives(self, y: Array) -> list[tuple[Objective, Array]]:
        return [(TubeObjective(self.coverage, self.r, self.delta), self._start(y))]

    def _stages(self, objective: Any) -> list[tuple[Objective, int, float]]:
        if self.warm_up == 0:
            return super()._stages(objective)
        require_share("warm_up", self.warm_up)
        warm = max(1, int(self.warm_up * self.steps))
        return [
            (replace(objective, warming=True), warm, 1.0),
            (objective, max(1, self.steps - warm), GENTLE),
        ]


@estimator
class TubeNet(Dense, _Tube):
    """A ReLU network whose two outputs are the bounds."""


@estimator
class TubeLSTM(Recurrent, _Tube):
    """An LSTM over a window of one series: each row of X is a window, oldest value first."""


@estimator
class TubeKernel(Kernel, _Tube):
    """A linear or Gaussian kernel machine for each bound."""
