"""The Tube loss, for any JAX model."""

import jax
import jax.numpy as jnp
from jax.typing import ArrayLike


def tube_loss(
    y: ArrayLike,
    lower: ArrayLike,
    upper: ArrayLike,
    coverage: ArrayLike = 0.9,
    r: ArrayLike = 0.5,
    delta: ArrayLike = 0.0,
) -> jax.Array:
    """The loss of each row. Gradient steps settle where the interval covers `coverage - 2 * delta`.

    The split point is r * upper + (1 - r) * lower, so a smaller r moves the interval down.
    """
    y, lower, upper = map(jnp.asarray, (y, lower, upper))
    if len({values.shape for values in (y, lower, upper) if values.size > 1}) > 1:
        raise ValueError(
            f"y, lower and upper must have one shape, not {y.shape}, {lower.shape} and {upper.shape}."
        )
    beyond = jnp.where(_nearer_upper(y, lower, upper, r), y - upper, lower - y)
    return jnp.where(beyond > 0, coverage * beyond, (coverage - 1) * beyond) + delta * jnp.abs(
        upper - lower
    )


def balanced_tube_loss(
    y: jax.Array,
    lower: jax.Array,
    upper: jax.Array,
    coverage: ArrayLike,
    r: ArrayLike,
    delta: ArrayLike,
) -> jax.Array:
    """The loss to stop early on.

    For r other than 0.5 the Tube loss jumps at the split point, and its minimum covers too little.
    Weighting its upper half by r and its lower half by 1 - r closes the jump, and puts the minimum
    just where gradient steps on the Tube loss settle.
    """
    weight = jnp.where(_nearer_upper(y, lower, upper, r), r, 1 - r)
    return weight * tube_loss(y, lower, upper, coverage, r) + delta * (
        r * (upper - y) + (1 - r) * (y - lower)
    )


def _nearer_upper(y: jax.Array, lower: jax.Array, upper: jax.Array, r: ArrayLike) -> jax.Array:
    return y >= r * upper + (1 - r) * lower
