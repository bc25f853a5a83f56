"""What the as-published models share: whole epochs on the one trainer, and first weights.

The authors train in Keras and PyTorch, so the habits here are those libraries'.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import optax

from roadtest._utils.types import Array
from roadtest.models.networks.trainer import Steps, Trainer, outputs

KERAS_ADAM = optax.scale_by_adam(eps=1e-7)
DECAY_STEPS = 10_000  # Their decaying rate falls to a hundredth in so many steps.
TRUNCATED_SD = 0.87962566  # Of a standard normal that is cut off at -2 and 2.


@dataclass(kw_only=True)
class AsPublished:
    """An interval model that follows the authors' code. It scales nothing and sorts nothing.

    Parameters
    ----------
    coverage : float
        The share of outcomes that the interval should hold.
    random_state : int, default 0
        Seeds the first weights, the batches and dropout.

    Attributes
    ----------
    networks_ : list
        After `fit`, one network with two outputs, or one network for each bound.
    """

    sensitive_to_rounding: ClassVar[bool] = True

    coverage: float
    random_state: int = 0

    def fit(self, X: Array, y: Array) -> AsPublished:
        """Train on the predictors `X` and the outcomes `y`."""
        self.networks_ = self._train(X, y, np.random.default_rng(self.random_state))
        return self

    def predict_interval(self, X: Array) -> Array:
        """A lower and an upper bound for each row of `X`. They may cross."""
        return np.hstack([outputs(network, X) for network in self.networks_])

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> list[Any]:
        raise NotImplementedError


def epochs(
    n_rows: int, *, count: int, batch_size: int, rng: np.random.Generator, decay: bool = False
) -> Iterator[list[Steps]]:
    """Yield the steps of each epoch: every row once, reshuffled, ending on any short batch.

    Parameters
    ----------
    n_rows : int
        The number of training rows.
    count : int
        The number of epochs.
    batch_size : int
        The rows in a full batch.
    rng : numpy.random.Generator
        Shuffles the rows, and draws the seeds of dropout.
    decay : bool, default False
        Multiply the rate by 0.01 ** (step / 10,000). Otherwise it is constant.
    """
    in_full_batches = n_rows - n_rows % batch_size
    taken = 0
    for _ in range(count):
        order = rng.permutation(n_rows).astype(np.int32)
        full = order[:in_full_batches].reshape(-1, batch_size)
        short = order[None, in_full_batches:]
        epoch = []
        for rows in [full, short]:
            if rows.size == 0:
                continue
            step = taken + np.arange(len(rows))
            schedule = 0.01 ** (step / DECAY_STEPS) if decay else np.ones(len(rows))
            seeds = rng.integers(2**31, size=len(rows), dtype=np.int32)
            epoch.append(Steps(rows, schedule, seeds))
            taken += len(rows)
        yield epoch


@dataclass(frozen=True)
class Trained:
    """The outcome of `run_epochs`.

    Attributes
    ----------
    last : equinox.Module
        The network when training stopped.
    best : equinox.Module
        The network after the first epoch with the lowest loss.
    lowest_loss : float
        That loss.
    """

    last: Any
    best: Any
    lowest_loss: float


def run_epochs(
    trainer: Trainer, each_epoch: Iterator[list[Steps]], patience: int | None = None
) -> Trained:
    """Take `trainer` through `each_epoch`, or until `patience` in a row bring no lower loss."""
    best, lowest_loss, waited = trainer.network, np.inf, 0
    for epoch in each_epoch:
        loss = trainer.take(*epoch)
        waited += 1
        if loss < lowest_loss:
            best, lowest_loss, waited = trainer.network, loss, 0
        if waited == patience:
            break
    return Trained(last=trainer.network, best=best, lowest_loss=lowest_loss)


def normal(rng: np.random.Generator, inputs: int, units: int, *, sd: float) -> Array:
    """Weights from `inputs` to `units`, drawn by `rng` with the standard deviation `sd`."""
    return rng.normal(0, sd, (inputs, units))


def glorot_uniform(rng: np.random.Generator, inputs: int, units: int) -> Array:
    """Keras's default weights from `inputs` to `units`, drawn by `rng`."""
    limit = np.sqrt(6 / (inputs + units))
    return rng.uniform(-limit, limit, (inputs, units))


def glorot_normal(rng: np.random.Generator, inputs: int, units: int) -> Array:
    """Weights of variance 2 / (`inputs` + `units`), drawn by `rng`."""
    return np.sqrt(2 / (inputs + units)) * _truncated_normal(rng, (inputs, units))


def he_normal(rng: np.random.Generator, inputs: int, units: int) -> Array:
    """Weights from `inputs` to `units` of variance 2 / `inputs`, drawn by `rng`."""
    return np.sqrt(2 / inputs) * _truncated_normal(rng, (inputs, units))


def orthogonal(rng: np.random.Generator, inputs: int, units: int) -> Array:
    """Weights from `inputs` to `units` with orthonormal rows or columns, drawn by `rng`."""
    left, _, right = np.linalg.svd(rng.standard_normal((inputs, units)), full_matrices=False)
    return left @ right


def _truncated_normal(rng: np.random.Generator, shape: tuple[int, int]) -> Array:
    """Keras redraws values beyond two standard deviations, and scales the variance back to 1."""
    values = rng.standard_normal(shape)
    while (abs(values) > 2).any():
        values = np.where(abs(values) > 2, rng.standard_normal(shape), values)
    return values / TRUNCATED_SD
