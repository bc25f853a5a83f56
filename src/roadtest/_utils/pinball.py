"""The pinball loss. Networks train on it and forecasts are scored by it, so it takes JAX and NumPy arrays alike."""

from typing import Any


def pinball_loss(error: Any, level: Any) -> Any:
    return error * (level - (error < 0))
