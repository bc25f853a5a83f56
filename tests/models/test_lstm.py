"""The LSTM against a literal version, which takes one window and one value at a time."""

import numpy as np
import pytest
from scipy.special import expit

from roadtest.models.networks.architectures import LSTM


def literal_lstm(network, window):
    sequence = window[:, None]
    for weight, bias in zip(network.weights, network.biases, strict=True):
        output = cell = np.zeros(len(bias) // 4)
        outputs = []
        for x in sequence:
            write, keep, value, read = np.split(np.append(x, output) @ weight + bias, 4)
            cell = expit(keep) * cell + expit(write) * np.tanh(value)
            output = expit(read) * np.tanh(cell)
            outputs.append(output)
        sequence = outputs
    return sequence[-1] @ network.head_weight + network.head_bias


@pytest.mark.parametrize("n_rows", [2, 5, 12], ids=["fewer than units", "between", "more"])
def test_outputs_are_the_same_however_the_rows_are_laid_out(n_rows):
    rng = np.random.default_rng(0)
    network = LSTM([8, 3], start=np.array([-1.0, 1.0]), rng=rng)
    windows = rng.normal(size=(n_rows, 6))
    expected = [literal_lstm(network, window) for window in windows]
    np.testing.assert_allclose(network(windows.astype(np.float32)), expected, atol=1e-6)
