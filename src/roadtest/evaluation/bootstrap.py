"""Resampled mean losses, for the tests that compare many models."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Literal

import numpy as np
import pandas as pd

from roadtest._utils.checks import MAX_MODELS, require_choice, require_count
from roadtest._utils.types import Array
from roadtest.evaluation.sample import CommonSample, centred, common_sample
from roadtest.evaluation.variance import cosine_projections, fill_gaps, persistence

Scheme = Literal["stationary", "circular", "moving"]
ARCH_CLASSES = {
    "stationary": "StationaryBootstrap",
    "circular": "CircularBlockBootstrap",
    "moving": "MovingBlockBootstrap",
}
MAX_DRAWS = 100_000
MAX_MEANS = 50_000_000  # Draws times models: 400 MB.
COUNTS_AT_ONCE = 4_000_000


def read_losses(losses: Any, draws: int, horizon: int = 1) -> tuple[pd.Index, CommonSample]:
    """Return the names of the columns of `losses`, and their common sample.

    The number of `draws` and the `horizon` are checked against the size of the table.
    """
    frame = pd.DataFrame(losses)
    names = frame.columns
    require_count("The number of models", len(names), least=1, most=MAX_MODELS)
    require_count("draws", draws, least=1, most=min(MAX_DRAWS, MAX_MEANS // len(names)))
    if names.has_duplicates:
        raise ValueError(f"Two models are named {names[names.duplicated()][0]!r}. Rename one.")
    labels = [f"The loss of {name!r}" for name in names]
    return names, common_sample(dict(zip(labels, frame.to_numpy().T, strict=True)), horizon=horizon)


def relative_persistence(losses: Array) -> float:
    """Measure the persistence of each model's loss less the average loss, over all models.

    `losses` is models by dates. The result is the AR(1) coefficient that matches the long-run
    variance, which many models together measure far better than one could.
    """
    relative = losses - losses.mean(axis=0)
    filled = fill_gaps(centred(relative))
    squares = (filled**2).sum(axis=1)
    varies = squares > 0
    if not varies.any():
        return 0.0
    terms = max(3, int(np.sqrt(losses.shape[1]) / 2))
    variance_ratio = np.mean(cosine_projections(filled[varies], terms) ** 2 / squares[varies, None])
    from_variance = (variance_ratio - 1) / (variance_ratio + 1)
    from_first_lag = persistence(relative[varies]).mean()
    return float(min(0.95, max(from_variance, from_first_lag)))


def block_length(n: int, rho: float) -> int:
    """Return the stationary bootstrap's best block for `n` dates of an AR(1) with slope `rho`.

    It is at most an eighth of the dates.
    """
    best = round((2 * rho / (1 - rho**2)) ** (2 / 3) * n ** (1 / 3))
    return max(1, min(best, n // 8))


def date_counts(resamples: Iterable[Array], n: int) -> Array:
    """Count how often each of the `resamples` holds each of `n` dates.

    The means of all resamples are then one matrix product.
    """
    return np.array([np.bincount(resample, minlength=n) for resample in resamples], dtype=float)


def resampled_means(losses: Array, block: int, draws: int, scheme: Scheme, seed: int) -> Array:
    """Return the mean of each row of `losses` in each of `draws` resamples of its dates.

    The bootstrap `scheme` draws blocks of length `block`, from `seed`.
    """
    n = losses.shape[1]
    require_choice("bootstrap", scheme, ARCH_CLASSES)
    require_count("block", block, least=1, most=n - 1)
    draw_counts = _cached_counts if n * draws <= COUNTS_AT_ONCE else _draw_counts
    sums = [losses @ counts.T for counts in draw_counts(n, block, draws, scheme, seed)]
    return np.hstack(sums) / n


def _draw_counts(n: int, block: int, draws: int, scheme: Scheme, seed: int) -> Iterator[Array]:
    import arch.bootstrap

    sampler = getattr(arch.bootstrap, ARCH_CLASSES[scheme])(block, np.arange(n), seed=seed)
    at_once = max(1, COUNTS_AT_ONCE // n)
    for done in range(0, draws, at_once):
        resamples = [sampler.update_indices() for _ in range(min(at_once, draws - done))]
        yield date_counts(resamples, n)


@lru_cache(maxsize=8)
def _cached_counts(n: int, block: int, draws: int, scheme: Scheme, seed: int) -> list[Array]:
    """Many series share a length, and so can share their resamples."""
    return list(_draw_counts(n, block, draws, scheme, seed))
