"""The networks that the Tube loss is compared with, each written from its formula."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from scipy import special
from scipy.optimize.elementwise import find_root

from roadtest._utils.pinball import pinball_loss
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.intervals.networks import Dense, IntervalNetwork, Kernel, OutputLoss, Recurrent
from roadtest.models.networks.trainer import Objective, outputs

SMALLEST_SCALE = 1e-3  # Of a mixture's component, in standard deviations of the target.


class Pinball(OutputLoss):
    levels: Array

    def of(self, out: jax.Array, y: jax.Array) -> jax.Array:
        return pinball_loss(y[:, None] - out, self.levels)


@estimator
class _Quantile(IntervalNetwork):
    separate: bool = False  # One network for each bound, rather than one with two outputs.

    def _objectives(self, y: Array) -> list[tuple[Objective, Array]]:
        parts = [[0], [1]] if self.separate else [[0, 1]]
        return [(Pinball(self._tails()[part]), self._start(y)[part]) for part in parts]


@estimator
class QuantileNet(Dense, _Quantile):
    """Quantile regression at the two equal tails (QRNN)."""


@estimator
class QuantileLSTM(Recurrent, _Quantile):
    """Quantile regression on an LSTM (Q-LSTM)."""


@estimator
class QuantileKernel(Kernel, _Quantile):
    """Kernel quantile regression."""


def _with_level(X: Any, level: Any) -> jax.Array:
    return jnp.hstack(
        [X, jnp.broadcast_to(12**0.5 * (jnp.reshape(level, (-1, 1)) - 0.5), (len(X), 1))]
    )


class RandomLevels(Objective):
    tails: Array

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        assert key is not None
        level = jax.random.uniform(jax.random.fold_in(key, 99), y.shape)
        return pinball_loss(y - network(_with_level(X, level), key)[:, 0], level).mean()

    def validation_loss(self, network: Any, X: jax.Array, y: jax.Array) -> jax.Array:
        out = jnp.hstack([network(_with_level(X, level)) for level in self.tails])
        return Pinball(self.tails).of(out, y).mean()


@estimator
class SQR(Dense):
    """Simultaneous quantile regression: the level is an input, drawn anew for each row and step."""

    def _network(self, inputs: int, start: Array, rng: np.random.Generator) -> Any:
        return super()._network(inputs + 1, start, rng)

    def _objectives(self, y: Array) -> list[tuple[Objective, Array]]:
        return [(RandomLevels(self._tails()), np.zeros(1))]

    def _bounds(self, member: Any, Z: Array) -> Array:
        return np.hstack(
            [outputs(member[0], np.asarray(_with_level(Z, level))) for level in self._tails()]
        )


class RelaxedQuantile(OutputLoss):
    coverage: float
    penalty: float

    def of(self, out: jax.Array, y: jax.Array) -> jax.Array:
        lower, upper = out.T
        outside = (y - lower) * (y - upper)
        return (
            pinball_loss(outside, self.coverage + 2 * self.penalty)
            + self.penalty / 2 * (upper - lower) ** 2
        )


@estimator
class RQR(Dense):
    """Relaxed quantile regression; RQR-W if `width_penalty` is above 0."""

    width_penalty: float = 0.0

    def _objectives(self, y: Array) -> list[tuple[Objective, Array]]:
        if not 0 <= self.width_penalty <= (1 - self.coverage) / 2 + 1e-12:
            raise ValueError(
                "width_penalty must be from 0 to (1 - coverage) / 2, or the loss has no minimum."
            )
        return [(RelaxedQuantile(self.coverage, self.width_penalty), self._start(y))]


class QualityDriven(OutputLoss):
    coverage: float
    softening: float
    penalty: float

    def of(self, out: jax.Array, y: jax.Array) -> jax.Array:
        lower, upper = out.T
        covered = (lower <= y) & (y <= upper)
        soft = jax.nn.sigmoid(self.softening * (upper - y)) * jax.nn.sigmoid(
            self.softening * (y - lower)
        )
        shortfall = jnp.maximum(self.coverage - soft.mean(), 0)
        weight = self.penalty * len(y) / (self.coverage * (1 - self.coverage))
        return (covered * (upper - lower)).sum() / (covered.sum() + 0.001) + weight * shortfall**2


@estimator
class QD(Dense):
    """The quality-driven loss (Pearce and others 2018). `softening` applies to the standardised target."""

    softening: float = 160.0
    penalty: float = 0.1

    def _objectives(self, y: Array) -> list[tuple[Objective, Array]]:
        return [(QualityDriven(self.coverage, self.softening, self.penalty), self._start(y))]


class MixtureLikelihood(OutputLoss):
    def of(self, out: jax.Array, y: jax.Array) -> jax.Array:
        logits, means, log_scales = jnp.split(out, 3, axis=1)
        densities = jax.scipy.stats.norm.logpdf(
            y[:, None], means, SMALLEST_SCALE + jnp.exp(log_scales)
        )
        return -jax.nn.logsumexp(jax.nn.log_softmax(logits) + densities, axis=1)


@estimator
class MixtureNet(Dense):
    """A mixture density network. The bounds are the mixture's equal-tailed quantiles."""

    n_components: int = 5

    def _objectives(self, y: Array) -> list[tuple[Objective, Array]]:
        zeros = np.zeros(self.n_components)
        means = np.quantile(y, (np.arange(self.n_components) + 0.5) / self.n_components)
        return [(MixtureLikelihood(), np.concatenate([zeros, means, zeros]))]

    def _bounds(self, member: Any, Z: Array) -> Array:
        logits, means, log_scales = np.split(outputs(member[0], Z), 3, axis=1)
        weights, scales = (
            special.softmax(logits, axis=1),
            SMALLEST_SCALE + np.exp(log_scales.clip(max=30)),
        )

        def excess(x: Array, row: Array, level: Array) -> Array:
            row = row.astype(int)
            return (weights[row] * special.ndtr((x[..., None] - means[row]) / scales[row])).sum(
                axis=-1
            ) - level

        bracket = (
            (means - 9 * scales).min(axis=1, keepdims=True),
            (means + 9 * scales).max(axis=1, keepdims=True),
        )
        return find_root(excess, bracket, args=(np.arange(len(Z))[:, None], self._tails())).x


@estimator
class GaussianNet(MixtureNet):
    """The heteroscedastic Gaussian network: a mixture of one."""

    n_components: int = 1
