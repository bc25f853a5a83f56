"""The losses that interval and quantile networks train on, each written from its formula."""

from typing import Any

import jax
import jax.numpy as jnp

from roadtest._utils.pinball import pinball_loss
from roadtest._utils.types import Array
from roadtest.models.intervals.loss import balanced_tube_loss, tube_loss
from roadtest.models.networks.trainer import Objective

SMALLEST_SCALE = 1e-3  # Of a mixture's component, in standard deviations of the outcome.
LEVEL_STREAM = 99  # Keeps the draws of SQR's levels apart from each layer's draws for dropout.


class OutputLoss(Objective):
    """A loss that needs only the network's outputs. A subclass writes `of`."""

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        """The mean loss of `network` on the rows `X` and outcomes `y`. A `key` turns dropout on."""
        return self.of(network(X, key), y).mean()

    def of(self, outputs: jax.Array, y: jax.Array) -> jax.Array:
        """The losses of a batch of `outputs`, given the outcomes `y`."""
        raise NotImplementedError


class Pinball(OutputLoss):
    """The pinball loss, with one output for each of the `levels`."""

    levels: Array

    def of(self, outputs: jax.Array, y: jax.Array) -> jax.Array:
        """The loss of each of the `outputs`, given the outcomes `y`."""
        return pinball_loss(y[:, None] - outputs, self.levels)


class Tube(OutputLoss):
    """The Tube loss at `coverage`, `r` and `delta`; or, while `warming_up`, the pinball loss.

    Holding both in one objective lets the two stages of training share their compiled code.
    """

    coverage: float
    r: Any
    delta: Any
    warming_up: bool = False

    def of(self, outputs: jax.Array, y: jax.Array) -> jax.Array:
        """The loss of each row of `outputs`, given the outcomes `y`."""
        losses = tube_loss(y, outputs[:, 0], outputs[:, 1], self.coverage, self.r, self.delta)
        return jnp.where(self.warming_up, self._pinball(outputs, y), losses)

    def validation_loss(self, network: Any, X: jax.Array, y: jax.Array) -> jax.Array:
        """The mean balanced loss of `network` on the held-out rows `X` and outcomes `y`."""
        outputs = network(X)
        lower, upper = outputs[:, 0], outputs[:, 1]
        losses = balanced_tube_loss(y, lower, upper, self.coverage, self.r, self.delta)
        return jnp.where(self.warming_up, self._pinball(outputs, y), losses).mean()

    def _pinball(self, outputs: jax.Array, y: jax.Array) -> jax.Array:
        tails = 0.5 + jnp.array([-0.5, 0.5]) * self.coverage
        return pinball_loss(y[:, None] - outputs, tails).sum(axis=1)


def with_level(X: Any, level: Any) -> jax.Array:
    """The rows `X` with one more column: a quantile's `level`, scaled like a predictor."""
    standardised = 12**0.5 * (jnp.reshape(level, (-1, 1)) - 0.5)
    return jnp.hstack([X, jnp.broadcast_to(standardised, (len(X), 1))])


class RandomLevels(Objective):
    """SQR's loss: the pinball loss at random levels, but at the two `tails` on held-out rows."""

    tails: Array

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        """The mean loss of `network` on the rows `X` and outcomes `y`, at levels drawn by `key`."""
        assert key is not None
        levels = jax.random.uniform(jax.random.fold_in(key, LEVEL_STREAM), y.shape)
        quantiles = network(with_level(X, levels), key)[:, 0]
        return pinball_loss(y - quantiles, levels).mean()

    def validation_loss(self, network: Any, X: jax.Array, y: jax.Array) -> jax.Array:
        """The mean loss of `network` on the held-out rows `X` and outcomes `y`."""
        bounds = jnp.hstack([network(with_level(X, level)) for level in self.tails])
        return Pinball(self.tails).of(bounds, y).mean()


class RelaxedQuantile(OutputLoss):
    """RQR's loss at `coverage`, with a `penalty` on the squared width."""

    coverage: float
    penalty: float

    def of(self, outputs: jax.Array, y: jax.Array) -> jax.Array:
        """The loss of each row of `outputs`, given the outcomes `y`."""
        lower, upper = outputs.T
        outside = (y - lower) * (y - upper)  # Negative inside the interval.
        level = self.coverage + 2 * self.penalty
        return pinball_loss(outside, level) + self.penalty / 2 * (upper - lower) ** 2


class QualityDriven(OutputLoss):
    """QD's loss: the width where it covers, and a `penalty` on falling short of `coverage`.

    `softening` is the slope of the sigmoids that count the covered outcomes.
    """

    coverage: float
    softening: float
    penalty: float

    def of(self, outputs: jax.Array, y: jax.Array) -> jax.Array:
        """The one loss of a whole batch of `outputs`, given the outcomes `y`."""
        lower, upper = outputs.T
        covered = (lower <= y) & (y <= upper)
        below_upper = jax.nn.sigmoid(self.softening * (upper - y))
        above_lower = jax.nn.sigmoid(self.softening * (y - lower))
        shortfall = jnp.maximum(self.coverage - (below_upper * above_lower).mean(), 0)
        weight = self.penalty * len(y) / (self.coverage * (1 - self.coverage))
        covering_width = (covered * (upper - lower)).sum() / (covered.sum() + 0.001)
        return covering_width + weight * shortfall**2


class MixtureLikelihood(OutputLoss):
    """The negative log likelihood of a mixture of normal distributions."""

    def of(self, outputs: jax.Array, y: jax.Array) -> jax.Array:
        """The loss of each outcome in `y`, given `outputs` of logits, means and log scales."""
        logits, means, log_scales = jnp.split(outputs, 3, axis=1)
        scales = SMALLEST_SCALE + jnp.exp(log_scales)
        log_densities = jax.scipy.stats.norm.logpdf(y[:, None], means, scales)
        return -jax.nn.logsumexp(jax.nn.log_softmax(logits) + log_densities, axis=1)
