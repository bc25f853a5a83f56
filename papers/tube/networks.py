"""The networks of the authors' Keras notebooks: one ReLU layer, and the last epoch's weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from papers.tube.losses import AuthorsQD, AuthorsTube, Quantiles
from papers.tube.training import (
    KERAS_ADAM,
    AsPublished,
    epochs,
    glorot_uniform,
    normal,
    run_epochs,
)
from roadtest._utils.types import Array
from roadtest.models.networks.architectures import MLP
from roadtest.models.networks.trainer import Objective, Optimiser, Trainer

HEAD_SD = 0.3


class _TwoOutputs(MLP):
    """One hidden layer, without dropout, whose head works out one output at a time.

    On a CPU, XLA is slow at a wide layer times two columns. That alone would make one Tube network
    take longer than two quantile networks, and the paper's claims compare their times.
    """

    def __init__(
        self,
        inputs: int,
        units: int,
        start: Sequence[float],
        hidden_sd: float,
        rng: np.random.Generator,
    ) -> None:
        super().__init__(
            inputs,
            [units],
            np.array(start),
            rng,
            draw_hidden=partial(normal, sd=hidden_sd),
            draw_head=partial(normal, sd=HEAD_SD),
        )

    def __call__(self, x: jax.Array, key: jax.Array | None = None) -> jax.Array:
        (weight, head_weight), (bias, head_bias) = self.weights, self.biases
        hidden = jax.nn.relu(x @ weight + bias)
        return jnp.stack([hidden @ column for column in head_weight.T], axis=1) + head_bias


@dataclass(kw_only=True)
class OneLayer(AsPublished):
    """A network with one hidden layer. It also takes the parameters of `AsPublished`.

    Parameters
    ----------
    units : int
        The size of the hidden layer.
    batch_size : int
        The rows in a full batch.
    epochs : int, default 400
        The passes over the training rows.
    learning_rate : float, default 0.02
        Adam's rate, or its first rate where it decays.
    """

    units: int
    batch_size: int
    epochs: int = 400
    learning_rate: float = 0.02

    def _descend(
        self,
        network: MLP,
        objective: Objective,
        X: Array,
        y: Array,
        *,
        decay: bool,
        rng: np.random.Generator,
    ) -> MLP:
        optimiser = Optimiser(self.learning_rate, direction=KERAS_ADAM)
        trainer = Trainer(network, objective, X, y, optimiser=optimiser)
        each_epoch = epochs(
            len(y), count=self.epochs, batch_size=self.batch_size, rng=rng, decay=decay
        )
        return run_epochs(trainer, each_epoch).last


@dataclass(kw_only=True)
class TwoBounds(OneLayer):
    """A `OneLayer` whose two outputs are the bounds, trained at a decaying rate.

    Parameters
    ----------
    start : pair of float, default (-3, 3)
        The first biases of the lower and the upper bound, in the target's own units.
    hidden_sd : float, default 0.2
        The standard deviation of the hidden layer's first weights.
    """

    start: Sequence[float] = (-3.0, 3.0)
    hidden_sd: float = 0.2

    def _objective(self) -> Objective:
        raise NotImplementedError

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> list[Any]:
        network = _TwoOutputs(X.shape[1], self.units, self.start, self.hidden_sd, rng)
        return [self._descend(network, self._objective(), X, y, decay=True, rng=rng)]


@dataclass(kw_only=True)
class Tube(TwoBounds):
    """`TwoBounds` on the authors' Tube loss, whose parameters are `r` and `delta`."""

    r: float = 0.5
    delta: float = 0.0

    def _objective(self) -> Objective:
        return AuthorsTube(self.coverage, self.r, self.delta)


@dataclass(kw_only=True)
class QD(TwoBounds):
    """`TwoBounds` on the authors' QD loss, whose parameters are `softening` and `penalty`."""

    softening: float = 255.0
    penalty: float = 0.01

    def _objective(self) -> Objective:
        return AuthorsQD(self.coverage, self.softening, self.penalty, power=1)


@dataclass(kw_only=True)
class TwoQuantiles(OneLayer):
    """A `OneLayer` for each of the two equal tails, with Keras's defaults and a constant rate."""

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> list[Any]:
        networks = []
        for level in [(1 - self.coverage) / 2, (1 + self.coverage) / 2]:
            network = MLP(
                X.shape[1],
                [self.units],
                np.zeros(1),
                rng,
                draw_hidden=glorot_uniform,
                draw_head=glorot_uniform,
            )
            objective = Quantiles(np.array([level]))
            networks.append(self._descend(network, objective, X, y, decay=False, rng=rng))
        return networks
