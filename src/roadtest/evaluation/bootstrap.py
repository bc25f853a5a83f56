"""Resampled mean losses for the tests that compare many models."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.checks import MAX_MODELS, require_choice, require_count
from roadtest._utils.types import Array
from roadtest.evaluation.sample import common_sample
from roadtest.evaluation.variance import cosine_projections, persistence

MAX_DRAWS = 100_000
MAX_MEANS = 50_000_000  # Draws times models: 400 MB.
SCHEMES = {
    "stationary": "StationaryBootstrap",
    "circular": "CircularBlockBootstrap",
    "moving": "MovingBlockBootstrap",
}
CHUNK_CELLS = 4_000_000


def loss_matrix(losses: Any, draws: int) -> tuple[pd.Index, Array, int, int]:
    """Model names, the time-by-model losses with gaps, and the numbers of dates kept and dropped."""
    frame = pd.DataFrame(losses)
    require_count("The number of models", frame.shape[1], 1, MAX_MODELS)
    require_count("draws", draws, 1, min(MAX_DRAWS, MAX_MEANS // frame.shape[1]))
    if frame.columns.has_duplicates:
        raise ValueError(
            f"Two models are named {frame.columns[frame.columns.duplicated()][0]!r}. Rename one."
        )
    columns = {
        f"The loss of {name!r}": column
        for name, column in zip(frame, frame.to_numpy().T, strict=True)
    }
    stack, n, dropped = common_sample(**columns)
    return frame.columns, stack.T, n, dropped


def relative_persistence(losses: Array) -> float:
    """The AR(1) coefficient that matches the long-run variance of a model's loss less the average loss.

    Pooling the models measures it far better than one series could.
    """
    relative = losses - losses.mean(axis=1, keepdims=True)
    centred = np.nan_to_num(relative - np.nanmean(relative, axis=0))
    energy = (centred**2).sum(axis=0)
    if not (varies := energy > 0).any():
        return 0.0
    projections = cosine_projections(centred[:, varies], max(3, int(np.sqrt(len(losses)) / 2)))
    ratio = np.mean(projections**2 / energy[varies])
    return float(min(0.95, max((ratio - 1) / (ratio + 1), persistence(relative[:, varies]).mean())))


def block_length(n: int, rho: float) -> int:
    """The stationary bootstrap's best block for an AR(1), up to an eighth of the dates."""
    return int(
        np.clip(round((2 * rho / (1 - rho**2)) ** (2 / 3) * n ** (1 / 3)), 1, max(1, n // 8))
    )


def _count_chunks(n: int, block: int, draws: int, scheme: str, seed: int) -> Iterator[Array]:
    import arch.bootstrap

    sampler = getattr(arch.bootstrap, SCHEMES[scheme])(block, np.arange(n), seed=seed)
    rows = max(1, CHUNK_CELLS // n)
    for done in range(0, draws, rows):
        yield count_dates([sampler.update_indices() for _ in range(min(rows, draws - done))], n)


@lru_cache(maxsize=8)
def _small_counts(n: int, block: int, draws: int, scheme: str, seed: int) -> list[Array]:
    """Many series share a length, and so their resamples."""
    return list(_count_chunks(n, block, draws, scheme, seed))


def count_dates(resamples: Any, n: int) -> Array:
    """How often each resample holds each date, so that all their means are one matrix product."""
    return np.array([np.bincount(resample, minlength=n) for resample in resamples], dtype=float)


def resampled_means(losses: Array, block: int, draws: int, scheme: str, seed: int) -> Array:
    """Models by draws."""
    n = len(losses)
    require_choice("bootstrap", scheme, SCHEMES)
    require_count("block", block, 1, n - 1)
    chunks = _small_counts if n * draws <= CHUNK_CELLS else _count_chunks
    return np.hstack([losses.T @ counts.T for counts in chunks(n, block, draws, scheme, seed)]) / n
