"""Networks as Equinox modules. Each maps a batch of rows to a batch of outputs.

First weights are drawn by NumPy, since JAX would compile a sampler for every shape.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np

from roadtest._utils.types import Array

# Draws a layer's first weights, given a generator and the numbers of its inputs and units.
Initialiser = Callable[[np.random.Generator, int, int], Array]
Activation = Callable[[jax.Array], jax.Array]


def _normal_weights(rng: np.random.Generator, inputs: int, units: int, gain: float) -> Array:
    draws = rng.standard_normal((inputs, units), dtype=np.float32)
    return draws * np.float32(gain / np.sqrt(inputs))


def _relu_weights(rng: np.random.Generator, inputs: int, units: int) -> Array:
    """He's scale, which keeps the size of a signal through ReLU layers."""
    return _normal_weights(rng, inputs, units, gain=np.sqrt(2))


def _head_weights(rng: np.random.Generator, inputs: int, units: int) -> Array:
    """Small, so that the outputs start near their biases."""
    return _normal_weights(rng, inputs, units, gain=0.05)


def _cell_weights(rng: np.random.Generator, inputs: int, units: int) -> Array:
    return _normal_weights(rng, inputs + units, 4 * units, gain=1.0)


class MLP(eqx.Module):
    """ReLU layers and a linear head. With no hidden layer it is a linear model.

    Parameters
    ----------
    inputs : int
        The number of predictors.
    hidden : sequence of int
        The units in each hidden layer.
    start : array
        The head's first biases, one for each output.
    rng : numpy.random.Generator
        Draws the first weights.
    dropout : float, default 0
        The share of each hidden layer's units that a training step leaves out.
    draw_hidden, draw_head : callable, optional
        ``draw(rng, inputs, units)`` gives a layer's first weights, of shape (inputs, units). By
        default hidden layers have He's scale, and the head's weights are small.
    """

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
        *,
        draw_hidden: Initialiser = _relu_weights,
        draw_head: Initialiser = _head_weights,
    ) -> None:
        sizes = [inputs, *hidden]
        weights = [draw_hidden(rng, before, units) for before, units in pairwise(sizes)]
        weights.append(draw_head(rng, sizes[-1], len(start)))
        biases = [np.zeros(units) for units in hidden]
        biases.append(start)
        self.weights = _single_precision(weights)
        self.biases = _single_precision(biases)
        self.dropout = dropout

    def __call__(self, x: jax.Array, key: jax.Array | None = None) -> jax.Array:
        """The outputs for the rows `x`. A `key` turns dropout on."""
        *hidden_layers, (head_weight, head_bias) = zip(self.weights, self.biases, strict=True)
        for layer, (weight, bias) in enumerate(hidden_layers):
            x = jax.nn.relu(x @ weight + bias)
            x = _drop_out(x, self.dropout, key, layer)
        if len(head_bias) == 2:
            # On a CPU, XLA multiplies by two vectors in under half the time that it takes over one
            # matrix of two columns.
            return jnp.stack([x @ column for column in head_weight.T], axis=1) + head_bias
        return x @ head_weight + head_bias


class LSTM(eqx.Module):
    """Stacked LSTM layers over a window of one series, oldest value first, and a linear head.

    Parameters
    ----------
    hidden : sequence of int
        The units in each layer.
    start : array
        The head's first biases, one for each output.
    rng : numpy.random.Generator
        Draws the first weights.
    dropout : sequence of float, optional
        For each layer, the share of its outputs that a training step leaves out.
    activation : callable, default tanh
        Applied to what is written to a cell, and to what is read from it.
    draw_cell : callable, optional
        ``draw(rng, inputs, units)`` gives a layer's first weights, of shape (inputs + units,
        4 units). The rows are for the inputs, then the layer's own last outputs. The columns are
        for the input gate, the forget gate, the new value and the output gate.
    draw_head : callable, optional
        As in `MLP`.
    """

    weights: list[Array]
    biases: list[Array]
    head_weight: Array
    head_bias: Array
    dropout: tuple[float, ...] = eqx.field(static=True)
    activation: Activation = eqx.field(static=True)

    def __init__(
        self,
        hidden: Sequence[int],
        start: Array,
        rng: np.random.Generator,
        *,
        dropout: Sequence[float] | None = None,
        activation: Activation = jnp.tanh,
        draw_cell: Initialiser = _cell_weights,
        draw_head: Initialiser = _head_weights,
    ) -> None:
        weights = [draw_cell(rng, before, units) for before, units in pairwise([1, *hidden])]
        self.weights = _single_precision(weights)
        # The forget gate, second of the four, starts open.
        self.biases = _single_precision([np.repeat([0, 1, 0, 0], units) for units in hidden])
        head = [draw_head(rng, hidden[-1], len(start)), start]
        self.head_weight, self.head_bias = _single_precision(head)
        self.dropout = tuple(dropout or np.zeros(len(hidden)).tolist())
        self.activation = activation

    def __call__(self, x: jax.Array, key: jax.Array | None = None) -> jax.Array:
        """The outputs for the windows `x`, one in each row. A `key` turns dropout on."""
        sequence = x.T[:, :, None]  # Time, rows, inputs.
        layers = zip(self.weights, self.biases, self.dropout, strict=True)
        for layer, (weight, bias, dropout) in enumerate(layers):
            sequence = _lstm_layer(sequence, weight, bias, self.activation)
            if layer == len(self.weights) - 1:
                sequence = sequence[-1]  # The head sees only the end of the window.
            sequence = _drop_out(sequence, dropout, key, layer)
        return sequence @ self.head_weight + self.head_bias


def _lstm_layer(
    sequence: jax.Array, weight: Array, bias: Array, activation: Activation
) -> jax.Array:
    """One layer's outputs. They and the `sequence` have the axes time, rows and units."""
    n_rows, n_units = sequence.shape[1], len(bias) // 4
    # On a CPU, XLA is up to a fifth quicker when the longer of those two axes comes last.
    rows_last = n_rows > n_units
    unit_axis = 0 if rows_last else 1

    def step(
        state: tuple[jax.Array, jax.Array], x: jax.Array
    ) -> tuple[tuple[jax.Array, jax.Array], jax.Array]:
        output, cell = state
        inputs = jnp.concatenate([x, output], unit_axis)
        gates = weight.T @ inputs + bias[:, None] if rows_last else inputs @ weight + bias
        input_gate, forget_gate, value, output_gate = jnp.split(gates, 4, unit_axis)
        cell = _sigmoid(forget_gate) * cell + _sigmoid(input_gate) * activation(value)
        output = _sigmoid(output_gate) * activation(cell)
        return (output, cell), output

    def laid_out(values: jax.Array) -> jax.Array:
        return values.mT if rows_last else values

    empty = laid_out(jnp.zeros((n_rows, n_units), sequence.dtype))
    _, outputs = jax.lax.scan(step, (empty, empty), laid_out(sequence))
    return laid_out(outputs)


def _sigmoid(x: jax.Array) -> jax.Array:
    """The logistic function, by way of tanh."""
    return 0.5 + 0.5 * jnp.tanh(0.5 * x)


def _drop_out(x: jax.Array, share: float, key: jax.Array | None, layer: int) -> jax.Array:
    if key is None or share == 0:
        return x
    kept = jax.random.bernoulli(jax.random.fold_in(key, layer), 1 - share, x.shape)
    return x * kept / (1 - share)


def _single_precision(arrays: list[Array]) -> list[Array]:
    return [np.asarray(values, np.float32) for values in arrays]
