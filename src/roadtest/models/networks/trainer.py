"""The one trainer: Adam with a cosine decay, as a compiled loop over mini-batches.

Seeds, rates and the numbers inside a loss are arguments of the compiled code, and rows are padded
to a power of two, so a grid of settings, or a growing window, shares one compile.
"""

from collections.abc import Callable
from typing import Any

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
import optax

from roadtest._utils.types import Array

STEPS_A_ROUND = 50  # Between two looks at the validation rows.
AS_GOOD = (
    0.01  # Where the loss is flat, noise in a smaller difference would stop training at random.
)
_ADAM = optax.scale_by_adam()


class Objective(eqx.Module):
    """A loss for a network. Its fields are numbers that can change without a new compile."""

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        raise NotImplementedError

    def validation_loss(self, network: Any, X: jax.Array, y: jax.Array) -> jax.Array:
        return self.loss(network, X, y, None)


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
    rng: np.random.Generator,
) -> Any:
    """Return the last network whose validation loss was as good as any before it, if there is `validation`.

    Weights learn at `weight_pace` times the rate of biases.
    """
    n, rounds = len(y), -(-steps // STEPS_A_ROUND)
    shape, batch = (rounds, STEPS_A_ROUND), min(batch_size, n)
    epochs = np.tile(np.arange(n, dtype=np.int32), (-(-rounds * STEPS_A_ROUND * batch // n), 1))
    batches = np.resize(rng.permuted(epochs, axis=1), (*shape, batch))
    progress = np.minimum(np.arange(rounds * STEPS_A_ROUND) / steps, 1).reshape(shape)
    rates = (learning_rate * (1 + np.cos(np.pi * progress)) / 2).astype(np.float32)
    seeds = rng.integers(2**31, size=shape, dtype=np.int32)
    data = jax.device_put((_padded(X), _padded(y)))
    held_out = jax.device_put(jax.tree.map(np.float32, validation))
    objective = jax.device_put(jax.tree.map(np.float32, objective))
    moments = jax.tree.map(np.zeros_like, network)
    state = optax.ScaleByAdamState(np.zeros((), np.int32), moments, moments)  # type: ignore[arg-type]

    best, lowest = network, np.inf
    for schedule in zip(batches, rates, seeds, strict=True):
        network, state, loss = _round(
            network, state, objective, data, held_out, schedule, (weight_pace, weight_decay)
        )
        if not np.isfinite(loss := float(loss)):
            raise FloatingPointError(
                f"Training diverged at learning_rate={learning_rate}. Lower it."
            )
        lowest = min(lowest, loss)
        if validation is None or loss <= lowest + AS_GOOD * abs(lowest):
            best = network
    return jax.device_get(best)


@jax.jit
def _round(
    network: Any,
    state: Any,
    objective: Objective,
    data: Any,
    held_out: Any,
    schedule: Any,
    rule: Any,
) -> tuple[Any, Any, jax.Array]:
    pace, decay = rule

    def step(carry: Any, plan: Any) -> tuple[Any, jax.Array]:
        (network, state), (rows, rate, seed) = carry, plan
        X, y = (
            values.at[rows].get(mode="promise_in_bounds", wrap_negative_indices=False)
            for values in data
        )
        loss, gradient = jax.value_and_grad(objective.loss)(network, X, y, jax.random.key(seed))
        direction, state = _ADAM.update(gradient, state)
        # Biases do not decay: they carry the level and the width.
        moved = jax.tree.map(
            lambda w, d: w - rate * (pace * (d + decay * w) if w.ndim > 1 else d),
            network,
            direction,
        )
        return (moved, state), loss

    (network, state), losses = jax.lax.scan(step, (network, state), schedule)
    return (
        network,
        state,
        jnp.mean(losses) if held_out is None else objective.validation_loss(network, *held_out),
    )


def _padded(values: Array) -> Array:
    padded = np.zeros((1 << (len(values) - 1).bit_length(), *values.shape[1:]), np.float32)
    padded[: len(values)] = values
    return padded


_call: Callable[[Any, Array], jax.Array] = jax.jit(lambda network, X: network(X))


def outputs(network: Any, X: Array, chunk: int = 256) -> Array:
    """Run a network in chunks of one shape: one compile, and a row's result ignores its company."""
    network, padded = jax.device_put(network), np.pad(np.float32(X), [(0, -len(X) % chunk), (0, 0)])
    parts = [_call(network, rows) for rows in padded.reshape(-1, chunk, X.shape[1])]
    return np.concatenate(parts, dtype=float)[: len(X)]
