"""The neural net among the point-forecast benchmarks."""

from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.models.base import PointModel, draw_seeds, estimator
from roadtest.models.networks.architectures import MLP
from roadtest.models.networks.trainer import Objective, outputs, train


class SquaredError(Objective):
    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        return ((network(X, key)[:, 0] - y) ** 2).mean()


@estimator
class NeuralNet(PointModel):
    """A ReLU net with the LGB+ paper's settings."""

    hidden: Sequence[int] = (400, 400, 400)
    dropout: float = 0.2
    epochs: int = 100
    batch_size: int = 64
    learning_rate: float = 0.001
    random_state: int | None = 0

    def _fit(self, Z: Array, y: Array) -> None:
        require_count("epochs", self.epochs)
        require_count("batch_size", self.batch_size)
        rng = np.random.default_rng(draw_seeds(self.random_state, 1))
        self.network_ = train(
            MLP(Z.shape[1], self.hidden, np.zeros(1), rng, self.dropout),
            SquaredError(),
            Z,
            y,
            steps=self.epochs * -(-len(y) // self.batch_size),
            batch_size=self.batch_size,
            learning_rate=self.learning_rate,
            rng=rng,
        )

    def _predict(self, Z: Array) -> Array:
        return outputs(self.network_, Z)[:, 0]
