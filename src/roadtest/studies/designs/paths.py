"""The WES paper's simulation: many paths of the process, each fitted at several lengths."""

from collections.abc import Iterator
from itertools import product
from typing import ClassVar, Literal

import numpy as np
from pydantic import PositiveInt
from scipy.special import ndtri

from roadtest._utils.schema import Share
from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.kinds.fold import Fold
from roadtest.studies.designs.base import Protocol, Shard
from roadtest.studies.entries import Features
from roadtest.studies.sources import Source

START = ndtri(np.arange(1, 100) / 100)
SINE_AMPLITUDE, SINE_TERMS = 0.3, 3
RUNS_AT_ONCE = 50


def simulate(noise: str, theta: float, length: int, runs: int, rng: np.random.Generator) -> Array:
    """Runs by time by quantile: Q_t = E_t(U_{t-1}), where the map E_t has the identity as its mean."""
    shape = (length, runs, 1)
    if noise == "shift":
        shifts = rng.standard_normal(shape)
    else:  # A weighted sum of sines of one frequency is one sine.
        weights, centres = (
            rng.random((*shape, SINE_TERMS)),
            rng.uniform(-1, 1, (*shape, SINE_TERMS)),
        )
        wave = (weights * np.exp(-1j * np.pi * centres)).sum(axis=-1) / weights.sum(axis=-1)
        size, phase = SINE_AMPLITUDE / np.pi * np.abs(wave), np.angle(wave)
    state, Q = np.tile(START, (runs, 1)), np.empty((runs, length, len(START)))
    for t in range(length):
        move = shifts[t] if noise == "shift" else -size[t] * np.sin(np.pi * state + phase[t])
        Q[:, t] = state + move
        state += theta * move
    return Q


class Paths(Protocol):
    kinds: ClassVar = ("distribution",)
    design: Literal["paths"]
    noises: list[Literal["shift", "sine"]] = ["shift", "sine"]
    thetas: list[Share] = [0.2, 0.5, 0.8]
    lengths: list[PositiveInt] = [100, 400, 1600]
    runs: PositiveInt = 500

    def in_time_order(self) -> bool:
        return False

    def prepare(self, data: dict[str, Source], paths: dict[str, str], shard: Shard) -> Tables:
        return {}  # Paths are quicker to draw again than to store.

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        for number, (noise, theta) in list(enumerate(product(self.noises, self.thetas)))[
            shard[0] :: shard[1]
        ]:
            rng = np.random.default_rng(number)
            for done in range(0, self.runs, RUNS_AT_ONCE):
                drawn = simulate(
                    noise, theta, max(self.lengths) + 1, min(RUNS_AT_ONCE, self.runs - done), rng
                )
                for (run, Q), length in product(enumerate(drawn, done), self.lengths):
                    following = Q[
                        length : length + 1
                    ].copy()  # A view would keep every path in memory.
                    columns = {
                        "noise": noise,
                        "true_theta": theta,
                        "drift": list(following - START),
                    }
                    yield Fold(
                        series=f"{noise} theta={theta} T={length}",
                        seed=run,
                        horizon=1,
                        origin=[length],
                        target=[length + 1],
                        X_train=Q[:length],
                        y_train=None,
                        X_test=following,
                        actual=following,
                        columns=columns,
                        true_theta=theta,
                    )
