"""The one trainer: gradient steps on mini-batches, in a compiled loop.

`Trainer` takes whatever steps it is given, so the batches, the schedule of rates and the rule for
stopping are its caller's. `train` is the recipe that all of the library's networks follow.

Seeds, rates and the numbers inside a loss are arguments of the compiled code, and rows are padded
to a power of two. A grid of settings, or a growing window, therefore shares one compile.
"""

from math import ceil
from typing import Any, NamedTuple

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
import optax

from roadtest._utils.types import Array

# A validation loss within this share of the lowest counts as equally good. Where the loss is flat,
# noise in a smaller difference would stop training at random.
LOSS_TOLERANCE = 0.01

ADAM = optax.scale_by_adam()


class Objective(eqx.Module):
    """A loss for a network. Its fields are numbers that can change without a new compile."""

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        """The loss of `network` on the predictors `X` and outcomes `y` of one batch.

        `key` seeds dropout and any other draws. It is None outside training.
        """
        raise NotImplementedError

    def validation_loss(self, network: Any, X: jax.Array, y: jax.Array) -> jax.Array:
        """What `network` is judged by on the validation rows `X` and `y`. Lower is better."""
        return self.loss(network, X, y, None)


class Optimiser(eqx.Module):
    """How a gradient moves a network.

    Parameters
    ----------
    learning_rate : float
        The rate of a full step.
    weight_decay : float, default 0
        Decoupled decay, as in AdamW. Biases do not decay: they carry the level and the width.
    weight_pace : float, default 1
        Weights learn at this multiple of the rate of biases.
    direction : optax.GradientTransformation, default Adam's
        Turns gradients into the direction of a step. Its state must start at zero. Each new
        object costs a compile, so keep it in a constant.
    """

    learning_rate: float
    weight_decay: float = 0.0
    weight_pace: float = 1.0
    direction: optax.GradientTransformation = eqx.field(static=True, default=ADAM)


class Steps(NamedTuple):
    """Gradient steps on batches of one size. Each field has one entry for each step.

    Attributes
    ----------
    rows : array of shape (steps, batch size)
        The positions of each batch's rows. They must lie within the training rows.
    schedule : array of shape (steps,)
        Each step's rate, as a share of the optimiser's learning rate.
    seeds : array of shape (steps,)
        Each step's seed, for dropout and any other draws.
    """

    rows: Array
    schedule: Array
    seeds: Array


class Trainer:
    """A network in training.

    Parameters
    ----------
    network : equinox.Module
        The network as it starts.
    objective : Objective
        The loss to descend.
    X, y : array
        The predictors and outcomes of the training rows.
    optimiser : Optimiser
        How a gradient moves the network.
    validation : pair of arrays, optional
        The predictors and outcomes of rows that only judge the network.

    Attributes
    ----------
    network : equinox.Module
        The network after the steps so far. Later steps replace it, and never change it.
    """

    def __init__(
        self,
        network: Any,
        objective: Objective,
        X: Array,
        y: Array,
        *,
        optimiser: Optimiser,
        validation: tuple[Array, Array] | None = None,
    ) -> None:
        self.network = network
        self.set_objective(objective)
        self._optimiser = optimiser
        self._training = jax.device_put((_padded(X), _padded(y)))
        self._validation = _on_device(validation)
        # Filled by NumPy, since JAX would compile a constructor for every shape.
        shapes = jax.eval_shape(optimiser.direction.init, network)
        self._state = jax.tree.map(lambda leaf: np.zeros(leaf.shape, leaf.dtype), shapes)

    def set_objective(self, objective: Objective) -> None:
        """Descend `objective` from the next step on."""
        self._objective = _on_device(objective)

    def take(self, *steps: Steps) -> float:
        """Take the `steps` in order. An epoch that ends on a short batch is two of them.

        Returns the validation loss afterwards or, without validation rows, the mean loss of the
        batches. Raises FloatingPointError if that is not finite.
        """
        learning_rate = self._optimiser.learning_rate
        plans = [
            (part.rows, (learning_rate * part.schedule).astype(np.float32), part.seeds)
            for part in steps
        ]
        self.network, self._state, loss_on_device = _round(
            self.network,
            self._state,
            self._objective,
            self._optimiser,
            self._training,
            self._validation,
            plans,
        )
        loss = float(loss_on_device)
        if not np.isfinite(loss):
            raise FloatingPointError(
                f"Training diverged at learning_rate={learning_rate}. Lower it."
            )
        return loss


def train(
    network: Any,
    objective: Objective,
    X: Array,
    y: Array,
    *,
    steps: int,
    batch_size: int,
    learning_rate: float,
    weight_decay: float = 0.0,
    weight_pace: float = 1.0,
    validation: tuple[Array, Array] | None = None,
    check_every: int = 50,
    rng: np.random.Generator,
) -> Any:
    """Train a network by Adam, with a rate that falls to zero along a cosine.

    Parameters
    ----------
    network, objective, X, y, validation
        As in `Trainer`.
    steps : int
        The number of gradient steps.
    batch_size : int
        The rows in each step, or all of them if there are fewer.
    learning_rate, weight_decay, weight_pace : float
        As in `Optimiser`.
    check_every : int, default 50
        The steps in a round. The validation rows are looked at after each round.
    rng : numpy.random.Generator
        Draws the batches and the seeds of dropout.

    Returns
    -------
    equinox.Module
        The last network whose validation loss was as good as any before it. Without validation
        rows, the last network.
    """
    optimiser = Optimiser(learning_rate, weight_decay, weight_pace)
    trainer = Trainer(network, objective, X, y, optimiser=optimiser, validation=validation)
    kept, lowest = network, np.inf
    for one_round in _cosine_rounds(len(y), steps, min(batch_size, len(y)), check_every, rng):
        loss = trainer.take(one_round)
        lowest = min(lowest, loss)
        if validation is None or loss <= lowest + LOSS_TOLERANCE * abs(lowest):
            kept = trainer.network
    return jax.device_get(kept)


def outputs(network: Any, X: Array, chunk: int = 256) -> Array:
    """The outputs of `network` for the rows of `X`, worked out `chunk` rows at a time.

    All chunks have one shape, so there is one compile, and no row's result depends on how many
    rows came with it.
    """
    network = jax.device_put(network)
    padded = np.pad(np.asarray(X, np.float32), [(0, -len(X) % chunk), (0, 0)])
    parts = [_forward(network, rows) for rows in padded.reshape(-1, chunk, X.shape[1])]
    return np.concatenate(parts, dtype=float)[: len(X)]


def _cosine_rounds(
    n_rows: int, steps: int, batch_size: int, steps_per_round: int, rng: np.random.Generator
) -> list[Steps]:
    """Rounds of one shape. A batch may span two epochs, and steps past the last have rate zero."""
    shape = (ceil(steps / steps_per_round), steps_per_round)
    all_steps = shape[0] * steps_per_round
    n_epochs = ceil(all_steps * batch_size / n_rows)
    epochs = np.tile(np.arange(n_rows, dtype=np.int32), (n_epochs, 1))
    rows = np.resize(rng.permuted(epochs, axis=1), (*shape, batch_size))
    progress = np.minimum(np.arange(all_steps) / steps, 1).reshape(shape)
    schedule = (1 + np.cos(np.pi * progress)) / 2
    seeds = rng.integers(2**31, size=shape, dtype=np.int32)
    return [Steps(*fields) for fields in zip(rows, schedule, seeds, strict=True)]


@jax.jit
def _round(
    network: Any,
    state: optax.OptState,
    objective: Objective,
    optimiser: Optimiser,
    training: tuple[jax.Array, jax.Array],
    validation: tuple[jax.Array, jax.Array] | None,
    plans: list[tuple[Array, Array, Array]],
) -> tuple[Any, optax.OptState, jax.Array]:
    """The compiled part of `Trainer.take`. A plan holds the rows, rates and seeds of its steps."""

    def step(carry: Any, plan: Any) -> tuple[Any, jax.Array]:
        network, state = carry
        rows, rate, seed = plan
        X, y = (_select(values, rows) for values in training)
        loss, gradient = jax.value_and_grad(objective.loss)(network, X, y, jax.random.key(seed))
        directions, state = optimiser.direction.update(gradient, state)

        def move(values: jax.Array, direction: jax.Array) -> jax.Array:
            if values.ndim > 1:  # Weights are matrices, and biases are vectors.
                direction = optimiser.weight_pace * (direction + optimiser.weight_decay * values)
            return values - rate * direction

        return (jax.tree.map(move, network, directions), state), loss

    losses = []
    for plan in plans:
        (network, state), batch_losses = jax.lax.scan(step, (network, state), plan)
        losses.append(batch_losses)
    if validation is None:
        return network, state, jnp.concatenate(losses).mean()
    return network, state, objective.validation_loss(network, *validation)


@jax.jit
def _forward(network: Any, X: Array) -> jax.Array:
    return network(X)


def _select(values: jax.Array, rows: jax.Array) -> jax.Array:
    """`values[rows]`, without the cost of checking each position."""
    return values.at[rows].get(mode="promise_in_bounds", wrap_negative_indices=False)


def _on_device(numbers: Any) -> Any:
    return jax.device_put(jax.tree.map(np.float32, numbers))


def _padded(values: Array) -> Array:
    """`values` in single precision, with rows of zeros up to the next power of two."""
    n_rows = 2 ** (len(values) - 1).bit_length()
    padded = np.zeros((n_rows, *values.shape[1:]), np.float32)
    padded[: len(values)] = values
    return padded
