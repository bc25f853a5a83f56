"""The authors' MATLAB kernel machine, as they run it on the servo data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import optax
from scipy.spatial.distance import cdist

from papers.tube.losses import AuthorsTube
from papers.tube.training import AsPublished
from roadtest._utils.types import Array
from roadtest.models.networks.architectures import MLP
from roadtest.models.networks.trainer import Optimiser, Steps, Trainer, outputs

SUBGRADIENT = optax.identity()
SMALLEST_STEP = 1e-5
CALM_STEPS = 6  # delta acts only after so many steps in a row without crossed bounds.


@dataclass(kw_only=True)
class KernelMachine(AsPublished):
    """Each bound is a weighted sum of Gaussian kernels, plus an intercept. r is 0.5.

    It is trained by full-batch subgradient steps that shrink, with no ridge term. It also takes
    the parameters of `AsPublished`.

    Parameters
    ----------
    test_range : pair of float
        The smallest and the largest test outcome. The intercepts start at random fractions of
        these, so the fit has seen the test rows. `AuthorsFolds` sets it.
    bandwidth : float
        The kernel's standard deviation, in the predictors' own units.
    delta : float, default 0
        The weight of the width.
    first_step : float, default 0.6
        The size of the first step.
    shrink : float, default 1.05
        Each step is the last one divided by this, until they fall below 1e-5.
    """

    test_range: Sequence[float]
    bandwidth: float
    delta: float = 0.0
    first_step: float = 0.6
    shrink: float = 1.05

    def predict_interval(self, X: Array) -> Array:
        """A lower and an upper bound for each row of `X`. They may cross."""
        return super().predict_interval(self._kernels(X))

    def _kernels(self, X: Array) -> Array:
        return np.exp(-cdist(X, self.centres_, "sqeuclidean") / (2 * self.bandwidth**2))

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> list[Any]:
        if self.shrink <= 1:
            raise ValueError(f"shrink must be above 1, not {self.shrink}.")
        self.centres_ = X
        kernels = self._kernels(X)
        intercepts = rng.random(2) * np.array(self.test_range)
        machine = MLP(len(y), [], intercepts, rng, draw_head=_uniform)

        without_delta = AuthorsTube(self.coverage, r=0.5, delta=0.0)
        with_delta = AuthorsTube(self.coverage, r=0.5, delta=self.delta)
        optimiser = Optimiser(self.first_step, direction=SUBGRADIENT)
        trainer = Trainer(machine, without_delta, kernels, y, optimiser=optimiser)
        every_row = np.arange(len(y), dtype=np.int32)[None]
        share, calm_steps = 1.0, 0
        while share * self.first_step >= SMALLEST_STEP:
            lower, upper = outputs(trainer.network, kernels).T
            calm_steps = calm_steps + 1 if (lower <= upper).all() else 0
            trainer.set_objective(with_delta if calm_steps >= CALM_STEPS else without_delta)
            trainer.take(Steps(every_row, np.array([share]), seeds=np.zeros(1, np.int32)))
            share /= self.shrink
        return [trainer.network]


def _uniform(rng: np.random.Generator, inputs: int, units: int) -> Array:
    return rng.random((inputs, units))
