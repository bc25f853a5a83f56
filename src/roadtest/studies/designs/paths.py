"""Simulated paths of the process behind Wasserstein exponential smoothing."""

from collections.abc import Iterator
from itertools import product
from typing import ClassVar, Literal

import numpy as np
from pydantic import NonNegativeInt, PositiveInt
from scipy.special import ndtri

from roadtest._utils.schema import Share
from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.kinds.fold import Fold
from roadtest.studies.designs.base import Protocol, Shard
from roadtest.studies.entries import Features
from roadtest.studies.sources import Source

START = ndtri(np.arange(1, 100) / 100)  # The percentiles of the standard normal law.
SINE_AMPLITUDE = 0.3
SINE_TERMS = 3
RUNS_AT_ONCE = 50


def simulate(noise: str, theta: float, length: int, runs: int, rng: np.random.Generator) -> Array:
    """Draw paths of distributions, each a random map of a smoothed state.

    Parameters
    ----------
    noise : {"shift", "sine"}
        The random map, whose mean is the identity: a normal shift, or a sum of sines.
    theta : float
        How far the state moves towards each new distribution.
    length, runs : int
        The periods in a path, and the number of paths.
    rng : Generator
        The source of the draws.

    Returns
    -------
    ndarray of shape (runs, length, 99)
        The percentiles of each distribution.
    """
    shape = (length, runs, 1)
    if noise == "shift":
        shifts = rng.standard_normal(shape)
    else:
        sizes, phases = _sines(shape, rng)
    state = np.tile(START, (runs, 1))
    paths = np.empty((runs, length, len(START)))
    for period in range(length):
        if noise == "shift":
            move = shifts[period]
        else:
            move = -sizes[period] * np.sin(np.pi * state + phases[period])
        paths[:, period] = state + move
        state += theta * move
    return paths


def _sines(shape: tuple[int, ...], rng: np.random.Generator) -> tuple[Array, Array]:
    """A weighted sum of sines of one frequency is one sine. This draws its size and phase."""
    weights = rng.random((*shape, SINE_TERMS))
    centres = rng.uniform(-1, 1, (*shape, SINE_TERMS))
    wave = (weights * np.exp(-1j * np.pi * centres)).sum(axis=-1) / weights.sum(axis=-1)
    return SINE_AMPLITUDE / np.pi * np.abs(wave), np.angle(wave)


class Paths(Protocol):
    """`design: paths`. Each path is fitted at several lengths, and its next period is forecast.

    Attributes
    ----------
    noises : list of {"shift", "sine"}, default both
        The kinds of random map.
    thetas : list of float, default [0.2, 0.5, 0.8]
        The true smoothing weights.
    lengths : list of int, default [100, 400, 1600]
        The numbers of periods that are fitted.
    runs : int, default 500
        The paths for each noise and theta.
    first_seed : int, default 0
        The number of the first run. Any other value draws other paths.
    """

    kinds: ClassVar = ("distribution",)
    design: Literal["paths"]
    noises: list[Literal["shift", "sine"]] = ["shift", "sine"]
    thetas: list[Share] = [0.2, 0.5, 0.8]
    lengths: list[PositiveInt] = [100, 400, 1600]
    runs: PositiveInt = 500
    first_seed: NonNegativeInt = 0

    def in_time_order(self) -> bool:
        """Return False: the runs are independent."""
        return False

    def prepare(self, data: dict[str, Source], paths: dict[str, str], shard: Shard) -> Tables:
        """Return no tables, whatever the arguments: paths are quicker to draw than to store."""
        return {}

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        """Draw the paths of a `shard`. `prepared` and `features` play no part."""
        cases = list(enumerate(product(self.noises, self.thetas)))
        for number, (noise, theta) in cases[shard[0] :: shard[1]]:
            rng = np.random.default_rng(number + len(cases) * self.first_seed)
            for done in range(0, self.runs, RUNS_AT_ONCE):
                n_runs = min(RUNS_AT_ONCE, self.runs - done)
                drawn = simulate(noise, theta, max(self.lengths) + 1, n_runs, rng)
                for run, path in enumerate(drawn, start=self.first_seed + done):
                    for length in self.lengths:
                        yield _fold(path, length, noise=noise, theta=theta, run=run)


def _fold(path: Array, length: int, *, noise: str, theta: float, run: int) -> Fold:
    following = path[length : length + 1].copy()  # A view would keep every path in memory.
    return Fold(
        series=f"{noise} theta={theta} T={length}",
        seed=run,
        horizon=1,
        origin=[length],
        target=[length + 1],
        X_train=path[:length],
        y_train=None,
        X_test=following,
        actual=following,
        columns={"noise": noise, "true_theta": theta, "drift": list(following - START)},
        true_theta=theta,
    )
