"""The neural net among the point-forecast benchmarks."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar

import jax
import numpy as np

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.base import PointModel, draw_seeds, estimator
from roadtest.models.networks.architectures import MLP
from roadtest.models.networks.trainer import Objective, outputs, train


class SquaredError(Objective):
    """The mean squared error of a network's only output."""

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        """The loss of the `network` on the rows `X` and `y`, with dropout drawn from `key`."""
        return ((network(X, key)[:, 0] - y) ** 2).mean()


@estimator
class NeuralNet(PointModel):
    """A ReLU network, trained on the squared error by Adam with a cosine decay.

    Parameters
    ----------
    hidden : sequence of int, default (400, 400, 400)
        The number of units in each hidden layer.
    dropout : float, default 0.2
        The share of the units that is dropped at each step, in [0, 1).
    epochs : int, default 100
        The number of passes over the rows.
    batch_size : int, default 64
        The number of rows in a step.
    learning_rate : float, default 0.001
        Adam's rate at the start, above 0.
    validation_fraction : float, optional
        The share of the rows, in (0, 1), that is held out to stop early. They are the last rows.
        The network is that of the last epoch whose error on them was within 1% of the lowest. By
        default all rows train, for all epochs.
    random_state : int or None, default 0
        The seed. With None, each fit differs.

    Attributes
    ----------
    network_ : MLP
        The trained network, in standard units.
    """

    # Training magnifies differences in the last digit, so another processor acts as another seed.
    sensitive_to_rounding: ClassVar[bool] = True

    hidden: Sequence[int] = (400, 400, 400)
    dropout: float = 0.2
    epochs: int = 100
    batch_size: int = 64
    learning_rate: float = 0.001
    validation_fraction: float | None = None
    random_state: int | None = 0

    def _fit(self, Z: Array, y: Array) -> None:
        require_count("epochs", self.epochs)
        require_count("batch_size", self.batch_size)
        n_rows = len(y)
        early_stopping: dict[str, Any] = {}
        if self.validation_fraction is not None:
            require_share("validation_fraction", self.validation_fraction)
            n_rows = max(1, int(len(y) * (1 - self.validation_fraction)))
            early_stopping["validation"] = (Z[n_rows:], y[n_rows:])
            early_stopping["check_every"] = math.ceil(n_rows / self.batch_size)
        rng = np.random.default_rng(draw_seeds(self.random_state, 1))
        self.network_ = train(
            MLP(Z.shape[1], self.hidden, np.zeros(1), rng, self.dropout),
            SquaredError(),
            Z[:n_rows],
            y[:n_rows],
            steps=self.epochs * math.ceil(n_rows / self.batch_size),
            batch_size=self.batch_size,
            learning_rate=self.learning_rate,
            rng=rng,
            **early_stopping,
        )

    def _predict(self, Z: Array) -> Array:
        return outputs(self.network_, Z)[:, 0]
