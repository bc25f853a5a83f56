"""The papers' simulated regression problems. They are studies of their own, and never stand in for real data."""

from collections.abc import Callable
from typing import Literal

import numpy as np
import pandas as pd
from scipy import special

from roadtest._utils.checks import require_choice
from roadtest._utils.types import Array
from roadtest.datasets.shapes import Examples


def _mixture(x: Array) -> Array:
    linear, curved = 2 * x[0] + 1.5 * x[1], 3 * np.sin(np.pi * x[2] * x[3]) + 2 * (x[4] - 0.5) ** 2
    return linear / linear.std() + curved / curved.std()


def _step_and_u(x: Array) -> Array:
    steps = 3 * (abs(x[0] - 0.5) < 0.2) + 2 * (x[1] > 0.5) - (x[1] < 0.2)
    return (
        steps
        + 4 * (x[2] - 0.5) ** 2
        + 3 * abs(x[3] - 0.5)
        + 2 * ((abs(x[4] - 0.5) < 0.25) & (x[5] > 0.5))
    )


PROCESSES: dict[str, Callable[[Array], Array]] = {
    "linear": lambda x: 2 * x[0] - x[1] + 3 * x[2] + 1.5 * x[3] + 0.5 * x[4],
    "product_log": lambda x: x[0] * x[1] + np.log(x[2] + x[3] + 2),
    "mixture": _mixture,
    "friedman": lambda x: (
        10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]
    ),
    "trig_log": lambda x: np.sin(np.pi * x[:3].sum(axis=0)) + np.log1p(x[3] ** 2),
    "soft_radial": lambda x: 1 / (1 + 5 * ((x - 0.5) ** 2).sum(axis=0)),
    "step_and_u": _step_and_u,
    "rotated_sine": lambda x: np.sin(3 * x[:4].sum(axis=0)),
}

# Each noise, by its quantile function and its standard deviation.
NOISES: dict[str, tuple[Callable[[Array], Array], float]] = {
    "normal": (lambda u: 0.8 * special.ndtri(u), 0.8),
    "uniform": (lambda u: 2 * u - 1, 3**-0.5),
    "chi2_2": (lambda u: special.chdtri(2, 1 - u), 2.0),
    "chi2_3": (lambda u: special.chdtri(3, 1 - u), 6**0.5),
}


def read_process(process: str, n: int, snr: float, n_test: int = 1000, seed: int = 0) -> Examples:
    """One of the LGB+ paper's eight functions of six uniform predictors; `snr` is Var f over Var noise."""
    require_choice("process", process, PROCESSES)
    rng = np.random.default_rng([seed, n])
    x = rng.random((6, n + n_test))
    signal = PROCESSES[process](x)
    y = signal + rng.normal(0, signal.std() / np.sqrt(snr), len(signal))
    return Examples(pd.DataFrame(x.T), pd.Series(y), test_rows=n_test)


def read_sinc(
    noise: Literal["normal", "uniform", "chi2_2", "chi2_3"],
    n: int,
    x_range: tuple[float, float],
    n_test: int = 1000,
    outliers: float = 0.0,
    coverage: float = 0.9,
    seed: int = 0,
) -> Examples:
    """sin(x)/x plus noise. A share `outliers` of the training outcomes rise by 10 to 50 standard deviations."""
    rng = np.random.default_rng([seed, n])
    quantile, spread = NOISES[noise]
    x = rng.uniform(*x_range, n + n_test)
    signal = np.sinc(x / np.pi)
    y = signal + quantile(rng.random(len(x)))
    shifted = rng.choice(n, round(outliers * n), replace=False)
    y[shifted] += spread * rng.uniform(10, 50, len(shifted))
    bounds = signal[:, None] + quantile(np.array([1 - coverage, 1 + coverage]) / 2)
    return Examples(pd.DataFrame({"x": x}), pd.Series(y), test_rows=n_test, bounds=bounds)
