"""The losses as the authors' code has them. The library's own Tube loss follows the definition.

A network's first output is the lower bound, and its second the upper.
"""

from typing import Any

import equinox as eqx
import jax
import jax.numpy as jnp

from roadtest._utils.pinball import pinball_loss
from roadtest._utils.types import Array
from roadtest.models.networks.trainer import Objective


class AuthorsTube(Objective):
    """The Tube loss, split at r (L + U). That is the definition's point only where r is 0.5.

    Parameters
    ----------
    coverage, r, delta : float
        As in `roadtest.tube_loss`.
    far_bound : bool, default False
        Charge a point inside the interval its distance to the far bound, as their LSTMs do.
    sort : bool, default False
        Put the two outputs in order first, as their PyTorch code does.
    """

    coverage: float
    r: float
    delta: float
    far_bound: bool = eqx.field(static=True, default=False)
    sort: bool = eqx.field(static=True, default=False)

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        """The mean loss of `network` on `X` and `y`, with dropout seeded by `key`."""
        lower, upper = network(X, key).T
        if self.sort:
            lower, upper = jnp.minimum(lower, upper), jnp.maximum(lower, upper)
        above_split = y > self.r * (lower + upper)
        if self.far_bound:
            inside = jnp.where(above_split, y - lower, upper - y)
        else:
            inside = jnp.where(above_split, upper - y, y - lower)
        outside = jnp.where(y < lower, lower - y, y - upper)
        covered = (lower <= y) & (y <= upper)
        each_row = jnp.where(covered, (1 - self.coverage) * inside, self.coverage * outside)
        return (each_row + self.delta * jnp.abs(upper - lower)).mean()


class Quantiles(Objective):
    """The pinball loss, at one of the `levels` for each output."""

    levels: Array

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        """The mean loss of `network` on `X` and `y`, with dropout seeded by `key`."""
        return pinball_loss(y[:, None] - network(X, key), self.levels).mean()


class AuthorsQD(Objective):
    """The quality-driven loss: the width of the intervals that cover, plus a fine for too few.

    Parameters
    ----------
    coverage : float
        The target.
    softening : float
        The slope of the sigmoids that stand for "covered".
    penalty : float
        The weight of the fine.
    power : int
        The power of the shortfall: 2 in RQR's code, and 1 in the Tube authors' notebook.
    """

    coverage: float
    softening: float
    penalty: float
    power: int = eqx.field(static=True)

    def loss(self, network: Any, X: jax.Array, y: jax.Array, key: jax.Array | None) -> jax.Array:
        """The loss of `network` on `X` and `y`, with dropout seeded by `key`."""
        bounds = network(X, key)
        margins = jnp.stack([y - bounds[:, 0], bounds[:, 1] - y])
        covered = (margins >= 0).all(axis=0)
        width = (covered * margins.sum(axis=0)).sum() / (covered.sum() + 0.001)
        above_lower, below_upper = jax.nn.sigmoid(self.softening * margins)
        shortfall = jnp.maximum(self.coverage - (above_lower * below_upper).mean(), 0)
        fine = len(y) * shortfall**self.power / (self.coverage * (1 - self.coverage))
        return width + self.penalty * fine
