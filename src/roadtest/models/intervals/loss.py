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
    """The Tube loss of each row, which JAX can differentiate.

    An outcome outside the interval costs `coverage` times its distance from it. One inside costs
    `1 - coverage` times its distance from the bound on its side of the split point,
    `r * upper + (1 - r) * lower`. Gradient steps settle at a coverage of `coverage - 2 * delta`.

    Parameters
    ----------
    y : float or array
        The outcomes.
    lower, upper : float or array
        The bounds. Arrays must have the shape of `y`.
    coverage : float, default 0.9
        The target coverage, in (0, 1).
    r : float, default 0.5
        Where the split point lies, in (0, 1). A smaller r moves the interval down.
    delta : float, default 0.0
        The cost of a unit of width, from 0 to below half the coverage.

    Returns
    -------
    jax.Array
        One loss for each outcome.

    References
    ----------
    The Tube loss paper, arXiv 2412.06853.

    Examples
    --------
    >>> import roadtest as rt
    >>> float(rt.tube_loss(y=3.0, lower=0.0, upper=1.0, coverage=0.75))
    1.5
    """
    y, lower, upper = jnp.asarray(y), jnp.asarray(lower), jnp.asarray(upper)
    # Broadcasting a column against a row would score every interval on every outcome.
    shapes = {values.shape for values in (y, lower, upper) if values.size > 1}
    if len(shapes) > 1:
        raise ValueError(
            "y, lower and upper must have one shape, "
            f"not {y.shape}, {lower.shape} and {upper.shape}."
        )
    miss = jnp.where(_above_split(y, lower, upper, r), y - upper, lower - y)  # Negative inside.
    cost = jnp.where(miss > 0, coverage * miss, (coverage - 1) * miss)
    return cost + delta * jnp.abs(upper - lower)


def balanced_tube_loss(
    y: jax.Array,
    lower: jax.Array,
    upper: jax.Array,
    coverage: ArrayLike,
    r: ArrayLike,
    delta: ArrayLike,
) -> jax.Array:
    """The loss to stop early on. Its parameters are those of `tube_loss`.

    For r other than 0.5 the Tube loss jumps at the split point, and its minimum covers too little.
    Weighting its upper half by r and its lower half by 1 - r closes the jump, and puts the minimum
    just where gradient steps on the Tube loss settle.
    """
    weight = jnp.where(_above_split(y, lower, upper, r), r, 1 - r)
    weighted_width = r * (upper - y) + (1 - r) * (y - lower)
    return weight * tube_loss(y, lower, upper, coverage, r) + delta * weighted_width


def _above_split(y: jax.Array, lower: jax.Array, upper: jax.Array, r: ArrayLike) -> jax.Array:
    return y >= r * upper + (1 - r) * lower
