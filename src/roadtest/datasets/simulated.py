"""Simulated regression problems. They are studied as such, and never stand in for real data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy import special

from roadtest._utils.checks import require_choice
from roadtest._utils.types import Array
from roadtest.datasets.shapes import Examples

# In each of the eight functions below, x[i] holds predictor i of every example.
N_PREDICTORS = 6


def _linear(x: Array) -> Array:
    return 2 * x[0] - x[1] + 3 * x[2] + 1.5 * x[3] + 0.5 * x[4]


def _product_log(x: Array) -> Array:
    return x[0] * x[1] + np.log(x[2] + x[3] + 2)


def _mixture(x: Array) -> Array:
    linear = 2 * x[0] + 1.5 * x[1]
    curved = 3 * np.sin(np.pi * x[2] * x[3]) + 2 * (x[4] - 0.5) ** 2
    return linear / linear.std() + curved / curved.std()


def _friedman(x: Array) -> Array:
    return 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]


def _trig_log(x: Array) -> Array:
    return np.sin(np.pi * x[:3].sum(axis=0)) + np.log1p(x[3] ** 2)


def _soft_radial(x: Array) -> Array:
    squared_distance = ((x - 0.5) ** 2).sum(axis=0)
    return 1 / (1 + 5 * squared_distance)


def _step_and_u(x: Array) -> Array:
    steps = 3 * (abs(x[0] - 0.5) < 0.2) + 2 * (x[1] > 0.5) - (x[1] < 0.2)
    u_shape = 4 * (x[2] - 0.5) ** 2
    v_shape = 3 * abs(x[3] - 0.5)
    box = 2 * ((abs(x[4] - 0.5) < 0.25) & (x[5] > 0.5))
    return steps + u_shape + v_shape + box


def _rotated_sine(x: Array) -> Array:
    return np.sin(3 * x[:4].sum(axis=0))


PROCESSES: dict[str, Callable[[Array], Array]] = {
    "linear": _linear,
    "product_log": _product_log,
    "mixture": _mixture,
    "friedman": _friedman,
    "trig_log": _trig_log,
    "soft_radial": _soft_radial,
    "step_and_u": _step_and_u,
    "rotated_sine": _rotated_sine,
}


@dataclass(frozen=True)
class Noise:
    """The law of a noise term.

    Attributes
    ----------
    quantile : callable
        Its quantile function, which takes an array of probabilities.
    std : float
        Its standard deviation.
    """

    quantile: Callable[[Array], Array]
    std: float


NOISES = {
    "normal": Noise(quantile=lambda u: 0.8 * special.ndtri(u), std=0.8),
    "uniform": Noise(quantile=lambda u: 2 * u - 1, std=3**-0.5),
    "chi2_2": Noise(quantile=lambda u: special.chdtri(2, 1 - u), std=2.0),
    "chi2_3": Noise(quantile=lambda u: special.chdtri(3, 1 - u), std=6**0.5),
}


def read_process(process: str, n: int, snr: float, n_test: int = 1000, seed: int = 0) -> Examples:
    """Simulate a function of six uniform predictors, plus normal noise.

    Parameters
    ----------
    process : str
        The function: "linear", "product_log", "mixture", "friedman", "trig_log", "soft_radial",
        "step_and_u" or "rotated_sine". These are the eight of the LGB+ paper.
    n : int
        The number of training rows.
    snr : float
        The signal-to-noise ratio: the function's variance over that of the noise. Above 0.
    n_test : int, default 1000
        The number of test rows, which come last.
    seed : int, default 0
        With `n`, it seeds the draws.

    Returns
    -------
    Examples
        ``n + n_test`` independent rows.
    """
    require_choice("process", process, PROCESSES)
    rng = np.random.default_rng([seed, n])
    x = rng.random((N_PREDICTORS, n + n_test))
    signal = PROCESSES[process](x)
    noise = rng.normal(scale=signal.std() / np.sqrt(snr), size=len(signal))
    return Examples(X=pd.DataFrame(x.T), y=pd.Series(signal + noise), test_rows=n_test)


def read_sinc(
    noise: Literal["normal", "uniform", "chi2_2", "chi2_3"],
    n: int,
    x_range: tuple[float, float],
    n_test: int = 1000,
    outliers: float = 0.0,
    coverage: float = 0.9,
    seed: int = 0,
) -> Examples:
    """Simulate sin(x) / x plus noise, a problem whose true prediction interval is known.

    Parameters
    ----------
    noise : {"normal", "uniform", "chi2_2", "chi2_3"}
        Normal with a standard deviation of 0.8, uniform on (-1, 1), or chi-squared with two or
        three degrees of freedom.
    n : int
        The number of training rows.
    x_range : tuple of float
        The lowest and the highest x. It is uniform between them.
    n_test : int, default 1000
        The number of test rows, which come last.
    outliers : float, default 0
        The share of training outcomes, from 0 to 1, that are raised by 10 to 50 standard
        deviations of the noise.
    coverage : float, default 0.9
        The probability of the true interval, between 0 and 1.
    seed : int, default 0
        With `n`, it seeds the draws.

    Returns
    -------
    Examples
        ``n + n_test`` independent rows, with the true equal-tailed interval of each in `bounds`.
    """
    rng = np.random.default_rng([seed, n])
    law = NOISES[noise]
    x = rng.uniform(*x_range, size=n + n_test)
    signal = np.sinc(x / np.pi)
    outcome = signal + law.quantile(rng.random(len(x)))

    raised = rng.choice(n, size=round(outliers * n), replace=False)
    outcome[raised] += law.std * rng.uniform(10, 50, size=len(raised))

    tail_probabilities = np.array([1 - coverage, 1 + coverage]) / 2
    bounds = signal[:, None] + law.quantile(tail_probabilities)
    return Examples(X=pd.DataFrame({"x": x}), y=pd.Series(outcome), test_rows=n_test, bounds=bounds)
