"""The pinball loss, which networks train on and forecasts are scored by."""

from typing import Any


def pinball_loss(error: Any, level: Any) -> Any:
    """The loss whose mean is lowest at the quantile of the given level.

    Parameters
    ----------
    error : NumPy or JAX array
        The outcome less the forecast.
    level : float or array
        The quantile's level, in (0, 1).

    Returns
    -------
    array
        `level * error` where the outcome is above the forecast, and `(level - 1) * error` below.
    """
    # Arithmetic on the comparison, unlike `where`, serves NumPy and JAX alike.
    return error * (level - (error < 0))
