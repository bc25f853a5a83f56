"""The architectures of interval models. A model is one of these plus a loss."""

from collections.abc import Sequence
from typing import Any, Literal

import jax
import numpy as np
from sklearn.metrics.pairwise import euclidean_distances

from roadtest._utils.checks import require_choice, require_count
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.intervals.base import IntervalModel, Rows
from roadtest.models.networks.architectures import LSTM, MLP
from roadtest.models.networks.trainer import Objective, outputs, train
from roadtest.models.scaling import Scaler


class OutputLoss(Objective):
    """A loss of the network's outputs alone."""

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        return self.of(network(X, key), y).mean()

    def of(self, out: jax.Array, y: jax.Array) -> jax.Array:
        raise NotImplementedError


@estimator
class IntervalNetwork(IntervalModel):
    steps: int = 6000
    batch_size: int = 128
    learning_rate: float = 0.01
    weight_decay: float = 0.05

    def _network(self, inputs: int, start: Array, rng: np.random.Generator) -> Any:
        raise NotImplementedError

    def _objectives(self, y: Array) -> list[tuple[Objective, Array]]:
        """For each network, its loss and where its outputs start."""
        raise NotImplementedError

    def _train(self, train_rows: Rows, validation: Rows | None, seed: int) -> Any:
        require_count("steps", self.steps)
        require_count("batch_size", self.batch_size)
        (Z, y), rng, networks = train_rows, np.random.default_rng(seed), []
        for objective, start in self._objectives(y):
            network = self._network(Z.shape[1], start, rng)
            for stage, steps, pace in self._stages(objective):
                network = train(
                    network,
                    stage,
                    Z,
                    y,
                    validation=validation,
                    rng=rng,
                    steps=steps,
                    batch_size=self.batch_size,
                    learning_rate=self.learning_rate,
                    weight_pace=pace,
                    weight_decay=self.weight_decay,
                )
            networks.append(network)
        return networks

    def _stages(self, objective: Any) -> list[tuple[Objective, int, float]]:
        """Each stage of training: its loss, its steps, and the pace of the weights beside the biases."""
        return [(objective, self.steps, 1.0)]

    def _bounds(self, member: Any, Z: Array) -> Array:
        return np.hstack([outputs(network, Z) for network in member])

    def _start(self, y: Array) -> Array:
        """The interval that ignores the predictors, kept open if the outcomes tie."""
        return np.quantile(y, self._tails()) + np.array([-0.01, 0.01])


@estimator
class Dense(IntervalNetwork):
    hidden: Sequence[int] = (64, 64)
    dropout: float = 0.0

    def _network(self, inputs: int, start: Array, rng: np.random.Generator) -> Any:
        return MLP(inputs, self.hidden, start, rng, self.dropout)


@estimator
class Recurrent(IntervalNetwork):
    """Each row of X is a window of one series, oldest value first. Rows are in time order."""

    hidden: Sequence[int] = (32,)
    steps: int = 1000
    batch_size: int = 64
    learning_rate: float = 0.01
    shuffle: bool = False

    def _input_scaler(self, X: Array) -> Scaler:
        return Scaler.of(X.ravel())  # The lags of one series share a scale.

    def _network(self, inputs: int, start: Array, rng: np.random.Generator) -> Any:
        return LSTM(self.hidden, start, rng)


@estimator
class Kernel(IntervalNetwork):
    """Each bound is a weighted sum of kernels about up to `max_centres` training rows, plus a constant.

    `bandwidth` is in standard deviations of a predictor, times the root of their number.
    """

    kernel: Literal["gaussian", "linear"] = "gaussian"
    bandwidth: float = 0.7
    max_centres: int = 500
    steps: int = 1000
    batch_size: int = 512
    learning_rate: float = 0.02

    def _network(self, inputs: int, start: Array, rng: np.random.Generator) -> Any:
        return MLP(inputs, [], start, rng)

    def _train(self, train_rows: Rows, validation: Rows | None, seed: int) -> Any:
        require_choice("kernel", self.kernel, ["gaussian", "linear"])
        Z, y = train_rows
        centres = np.random.default_rng(seed).permutation(Z)[: self.max_centres]
        held_out = validation and (self._features(validation[0], centres), validation[1])
        return centres, super()._train((self._features(Z, centres), y), held_out, seed)

    def _bounds(self, member: Any, Z: Array) -> Array:
        centres, networks = member
        return super()._bounds(networks, self._features(Z, centres))

    def _features(self, Z: Array, centres: Array) -> Array:
        if self.kernel == "linear":
            return Z  # A sum of linear kernels is a linear function.

        def gaussian(rows: Array) -> Array:
            kernels = np.exp(
                -euclidean_distances(rows, centres, squared=True)
                / (2 * self.bandwidth**2 * Z.shape[1])
            )
            return np.where(kernels > 1e-12, kernels, 0)  # Underflow makes single precision crawl.

        # Whatever the bandwidth, a step in every weight then moves a bound by about as much.
        return 10 * gaussian(Z) / gaussian(centres).sum(axis=1).mean()
