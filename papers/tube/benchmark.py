"""The twelve-set benchmark, on the protocol of the RQR code that the Tube authors cut down.

The rivals' losses are written from their formulas. RQR's own loop hands some of them outcomes of
the wrong shape, and we do not know whether the paper's figures came from it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from sklearn.model_selection import ParameterGrid
from sklearn.preprocessing import StandardScaler

from papers.tube.losses import AuthorsQD, AuthorsTube, Quantiles
from papers.tube.training import AsPublished, Trained, epochs, orthogonal, run_epochs
from roadtest._utils.pinball import pinball_loss
from roadtest._utils.types import Array
from roadtest.models.networks.architectures import MLP
from roadtest.models.networks.trainer import Objective, Optimiser, Trainer

HIDDEN = (64, 64)
VALIDATION_SHARE = 0.2
COVERAGE_TOLERANCE = 0.025  # As a share of the target.
SQR_LEVELS = 30  # Drawn at each step.


class JudgedByWidth(Objective):
    """Trains on `objective`, and is judged by width if the coverage is near `coverage`."""

    objective: Objective
    coverage: float

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        """The objective's loss of `network` on `X` and `y`, with dropout seeded by `key`."""
        return self.objective.loss(network, X, y, key)

    def validation_loss(self, network: Any, X: jax.Array, y: jax.Array) -> jax.Array:
        """The mean width of `network` on `X`, or 100 times its error in covering `y`."""
        first, second = network(X).T
        covered = (jnp.minimum(first, second) <= y) & (y <= jnp.maximum(first, second))
        error = jnp.abs(covered.mean() - self.coverage)
        width = jnp.abs(second - first).mean()
        return jnp.where(error <= COVERAGE_TOLERANCE * self.coverage, width, 100 * error)


@dataclass(kw_only=True)
class Benchmarked(AsPublished):
    """Two layers of 64 units, at the epoch and the settings that do best on validation rows.

    The last fifth of the rows validates. Predictors are standardised, and outcomes are divided by
    their mean size but not centred. It also takes the parameters of `AsPublished`.

    Parameters
    ----------
    learning_rate : float, default 0.01
        Adam's constant rate.
    dropout : float, default 0.1
        The dropout after each hidden layer.
    epochs : int, default 400
        The passes over the training rows.
    batch_size : int, default 10,000
        The rows in a full batch.
    tune : mapping, optional
        Values to try for any of the parameters. Every combination is trained.

    Attributes
    ----------
    chosen_ : dict
        After `fit`, the combination that did best.
    """

    learning_rate: float = 0.01
    dropout: float = 0.1
    epochs: int = 400
    batch_size: int = 10_000
    tune: Mapping[str, Sequence[Any]] = field(default_factory=dict)

    def fit(self, X: Array, y: Array) -> Benchmarked:
        """Train and choose on the predictors `X` and the outcomes `y`."""
        n_rows = len(y) - ceil(VALIDATION_SHARE * len(y))
        self.scaler_ = StandardScaler().fit(X[:n_rows])
        self.unit_ = np.abs(y[:n_rows]).mean()
        X, y = self.scaler_.transform(X), y / self.unit_
        lowest_loss = np.inf
        for settings in ParameterGrid(dict(self.tune)):
            trained = replace(self, **settings)._train_on_first(n_rows, X, y)
            if trained.lowest_loss < lowest_loss:
                lowest_loss = trained.lowest_loss
                self.networks_, self.chosen_ = [trained.best], settings
        return self

    def predict_interval(self, X: Array) -> Array:
        """The bounds for each row of `X`, in order and in the outcomes' own units."""
        return self.unit_ * np.sort(super().predict_interval(self.scaler_.transform(X)))

    def _train_on_first(self, n_rows: int, X: Array, y: Array) -> Trained:
        rng = np.random.default_rng(self.random_state)
        trainer = Trainer(
            self._network(X.shape[1], rng),
            JudgedByWidth(self._objective(), self.coverage),
            X[:n_rows],
            y[:n_rows],
            optimiser=Optimiser(self.learning_rate),
            validation=(X[n_rows:], y[n_rows:]),
        )
        each_epoch = epochs(n_rows, count=self.epochs, batch_size=self.batch_size, rng=rng)
        return run_epochs(trainer, each_epoch)

    def _network(self, inputs: int, rng: np.random.Generator) -> Any:
        return self._layers(inputs, 2, rng)

    def _layers(self, inputs: int, n_outputs: int, rng: np.random.Generator) -> MLP:
        start = np.zeros(n_outputs)
        return MLP(
            inputs, HIDDEN, start, rng, self.dropout, draw_hidden=orthogonal, draw_head=orthogonal
        )

    def _objective(self) -> Objective:
        raise NotImplementedError

    def _tails(self) -> tuple[float, float]:
        return (1 - self.coverage) / 2, (1 + self.coverage) / 2


@dataclass(kw_only=True)
class Tube(Benchmarked):
    """`Benchmarked` on the authors' Tube loss, whose parameters are `r` and `delta`."""

    r: float = 0.5
    delta: float = 0.03

    def _objective(self) -> Objective:
        return AuthorsTube(self.coverage, self.r, self.delta, sort=True)


@dataclass(kw_only=True)
class QRNN(Benchmarked):
    """`Benchmarked` on the pinball loss, at the two equal tails."""

    def _objective(self) -> Objective:
        return Quantiles(np.array(self._tails()))


@dataclass(kw_only=True)
class QD(Benchmarked):
    """`Benchmarked` on the quality-driven loss, whose parameters are `softening` and `penalty`."""

    softening: float = 160.0
    penalty: float = 1.0

    def _objective(self) -> Objective:
        return AuthorsQD(self.coverage, self.softening, self.penalty, power=2)


class _Relaxed(Objective):
    coverage: float
    penalty: float

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        first, second = network(X, key).T
        misses = pinball_loss((y - first) * (y - second), self.coverage + 2 * self.penalty)
        return misses.mean() + self.penalty / 2 * jnp.square(second - first).mean()


@dataclass(kw_only=True)
class RQR(Benchmarked):
    """`Benchmarked` on the relaxed quantile loss; RQR-W if the `penalty` on width is above 0."""

    penalty: float = 0.0

    def _objective(self) -> Objective:
        return _Relaxed(self.coverage, self.penalty)


class _AnyLevel(eqx.Module):
    """A network whose last input is the quantile's level. Called plainly, it gives both tails."""

    layers: MLP
    tails: tuple[float, float] = eqx.field(static=True)

    def __call__(self, X: jax.Array) -> jax.Array:
        return self.at(jnp.array(self.tails), X, None)

    def at(self, levels: jax.Array, X: jax.Array, key: jax.Array | None) -> jax.Array:
        rows = jnp.column_stack([jnp.repeat(X, len(levels), axis=0), jnp.tile(levels, len(X))])
        return self.layers(rows, key).reshape(len(X), len(levels))


class _RandomLevels(Objective):
    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        assert key is not None  # `JudgedByWidth` asks for this loss only in training.
        level_key, dropout_key = jax.random.split(key)
        levels = jax.random.uniform(level_key, (SQR_LEVELS,))
        return pinball_loss(y[:, None] - network.at(levels, X, dropout_key), levels).mean()


@dataclass(kw_only=True)
class SQR(Benchmarked):
    """`Benchmarked` as simultaneous quantile regression, read off at the two equal tails."""

    def _network(self, inputs: int, rng: np.random.Generator) -> Any:
        return _AnyLevel(self._layers(inputs + 1, 1, rng), self._tails())

    def _objective(self) -> Objective:
        return _RandomLevels()
