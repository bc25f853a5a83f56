"""Networks as Equinox modules. Each maps a batch of rows to a batch of outputs; a `key` turns dropout on."""

from collections.abc import Sequence
from itertools import pairwise

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np

from roadtest._utils.types import Array


def _weights(rng: np.random.Generator, inputs: int, outputs: int, gain: float) -> Array:
    """Drawn by NumPy, since JAX would compile a sampler for every shape."""
    return rng.standard_normal((inputs, outputs), dtype=np.float32) * np.float32(
        gain / np.sqrt(inputs)
    )


class MLP(eqx.Module):
    """ReLU layers and a linear head that starts near `start`. With no hidden layer it is a linear model."""

    weights: list[Array]
    biases: list[Array]
    dropout: float = eqx.field(static=True)

    def __init__(
        self,
        inputs: int,
        hidden: Sequence[int],
        start: Array,
        rng: np.random.Generator,
        dropout: float = 0.0,
    ) -> None:
        sizes = [inputs, *hidden]
        self.weights = [_weights(rng, a, b, np.sqrt(2)) for a, b in pairwise(sizes)]
        self.weights.append(_weights(rng, sizes[-1], len(start), 0.05))
        self.biases = [np.zeros(size, np.float32) for size in hidden] + [
            np.asarray(start, np.float32)
        ]
        self.dropout = dropout

    def __call__(self, x: jax.Array, key: jax.Array | None = None) -> jax.Array:
        for layer, (weight, bias) in enumerate(zip(self.weights[:-1], self.biases, strict=False)):
            x = jax.nn.relu(x @ weight + bias)
            if key is not None and self.dropout:
                x *= jax.random.bernoulli(jax.random.fold_in(key, layer), 1 - self.dropout, x.shape)
                x /= 1 - self.dropout
        return x @ self.weights[-1] + self.biases[-1]


class LSTM(eqx.Module):
    """Stacked LSTM layers over a window of one series, oldest value first, and a linear head."""

    weights: list[Array]
    biases: list[Array]
    head: MLP

    def __init__(self, hidden: Sequence[int], start: Array, rng: np.random.Generator) -> None:
        self.weights = [_weights(rng, a + b, 4 * b, 1.0) for a, b in pairwise([1, *hidden])]
        # The forget gate, second of the four, starts open.
        self.biases = [np.repeat(np.array([0, 1, 0, 0], np.float32), size) for size in hidden]
        self.head = MLP(hidden[-1], [], start, rng)

    def __call__(self, x: jax.Array, key: jax.Array | None = None) -> jax.Array:
        sequence = x.T[:, :, None]
        for weight, bias in zip(self.weights, self.biases, strict=True):
            sequence = _lstm_layer(sequence, weight, bias)
        return self.head(sequence[-1])


def _lstm_layer(sequence: jax.Array, weight: Array, bias: Array) -> jax.Array:
    def step(
        state: tuple[jax.Array, jax.Array], x: jax.Array
    ) -> tuple[tuple[jax.Array, jax.Array], jax.Array]:
        hidden, cell = state
        write, keep, value, read = jnp.split(jnp.hstack([x, hidden]) @ weight + bias, 4, axis=1)
        cell = _sigmoid(keep) * cell + _sigmoid(write) * jnp.tanh(value)
        hidden = _sigmoid(read) * jnp.tanh(cell)
        return (hidden, cell), hidden

    empty = jnp.zeros((sequence.shape[1], len(bias) // 4), sequence.dtype)
    return jax.lax.scan(step, (empty, empty), sequence)[1]


def _sigmoid(x: jax.Array) -> jax.Array:
    return 0.5 + 0.5 * jnp.tanh(0.5 * x)
