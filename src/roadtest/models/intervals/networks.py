"""How interval networks train, and their architectures. A model is one of these plus a loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances

from roadtest._utils.checks import require_choice, require_count
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.intervals.bounds import equal_tails
from roadtest.models.intervals.held_out import HeldOutModel
from roadtest.models.intervals.splits import Rows
from roadtest.models.networks.architectures import LSTM, MLP
from roadtest.models.networks.trainer import Objective, outputs, train
from roadtest.models.scaling import Scaler

SMALLEST_KERNEL = 1e-12  # Smaller values underflow, which makes single precision crawl.


@dataclass(frozen=True)
class Task:
    """What one network learns: its `objective`, and the values at which its outputs `start`."""

    objective: Objective
    start: Array


@dataclass(frozen=True)
class Stage:
    """Some `steps` on an `objective`. Weights learn at `weight_pace` times the rate of biases."""

    objective: Objective
    steps: int
    weight_pace: float = 1.0


def starting_bounds(y: Array, coverage: float) -> Array:
    """The interval of this `coverage` that ignores the predictors, kept open if the `y` tie."""
    return np.quantile(y, equal_tails(coverage)) + np.array([-0.01, 0.01])


@estimator
class Network(HeldOutModel):
    """A model trained by gradient steps. A subclass writes `_network` and `_tasks`.

    Parameters
    ----------
    steps : int, default 6000
        The number of gradient steps. The held-out rows decide which step's weights are kept.
    batch_size : int, default 128
        The number of rows in a step.
    learning_rate : float, default 0.01
        Adam's first rate, above 0. It falls to 0 along a cosine.
    weight_decay : float, default 0.05
        How fast the weights shrink, at least 0, as in AdamW.
    """

    # Training magnifies the last digits, so another processor acts like another seed.
    sensitive_to_rounding: ClassVar[bool] = True

    steps: int = 6000
    batch_size: int = 128
    learning_rate: float = 0.01
    weight_decay: float = 0.05

    def _network(self, n_inputs: int, start: Array, rng: np.random.Generator) -> Any:
        """An untrained network whose outputs are near `start`."""
        raise NotImplementedError

    def _tasks(self, y: Array) -> list[Task]:
        """One task for each network that a member needs."""
        raise NotImplementedError

    def _stages(self, objective: Any) -> list[Stage]:
        return [Stage(objective, self.steps)]

    def _train(self, training: Rows, validation: Rows | None, seed: int) -> Any:
        require_count("steps", self.steps)
        require_count("batch_size", self.batch_size)
        rng = np.random.default_rng(seed)
        networks = []
        for task in self._tasks(training.y):
            network = self._network(training.Z.shape[1], task.start, rng)
            for stage in self._stages(task.objective):
                network = train(
                    network,
                    stage.objective,
                    training.Z,
                    training.y,
                    validation=validation,
                    steps=stage.steps,
                    batch_size=self.batch_size,
                    learning_rate=self.learning_rate,
                    weight_pace=stage.weight_pace,
                    weight_decay=self.weight_decay,
                    rng=rng,
                )
            networks.append(network)
        return networks

    def _outputs(self, member: Any, Z: Array) -> Array:
        return np.hstack([outputs(network, Z) for network in member])


@estimator
class Dense(Network):
    """Fully connected ReLU layers.

    Parameters
    ----------
    hidden : sequence of int, default (64, 64)
        The number of units in each hidden layer.
    dropout : float, default 0.0
        The share of the hidden units to drop at each step, in [0, 1).
    """

    hidden: Sequence[int] = (64, 64)
    dropout: float = 0.0

    def _network(self, n_inputs: int, start: Array, rng: np.random.Generator) -> Any:
        return MLP(n_inputs, self.hidden, start, rng, dropout=self.dropout)


@estimator
class Recurrent(Network):
    """LSTM layers. Each row of X is a window of one series, oldest value first.

    Parameters
    ----------
    hidden : sequence of int, default (32,)
        The number of units in each LSTM layer.
    steps : int, default 1000
        The number of gradient steps. The held-out rows decide which step's weights are kept.
    batch_size : int, default 64
        The number of windows in a step.
    shuffle : bool, default False
        Whether a single held-out part is drawn at random. Windows overlap, so by default it is
        the last rows. Cross-fitting never shuffles.
    """

    hidden: Sequence[int] = (32,)
    steps: int = 1000
    batch_size: int = 64
    shuffle: bool = False

    def _input_scaler(self, X: Array) -> Scaler:
        return Scaler.of(X.ravel())  # The lags of one series share a scale.

    def _network(self, n_inputs: int, start: Array, rng: np.random.Generator) -> Any:
        return LSTM(self.hidden, start, rng)


@dataclass(frozen=True)
class _KernelMachine:
    centres: Array
    networks: list[Any]


@estimator
class Kernel(Network):
    """Each output is a constant, plus a weighted sum of kernels about some training rows.

    Parameters
    ----------
    kernel : {"gaussian", "linear"}, default "gaussian"
        With "linear", each bound is a linear function of the predictors.
    bandwidth : float, default 0.7
        The Gaussian kernel's width, above 0. Its unit is a predictor's standard deviation, times
        the root of the number of predictors.
    max_centres : int, default 500
        The most training rows, drawn at random, to centre kernels on.
    steps : int, default 1000
        The number of gradient steps. The held-out rows decide which step's weights are kept.
    batch_size : int, default 512
        The number of rows in a step.
    learning_rate : float, default 0.02
        Adam's first rate, above 0. It falls to 0 along a cosine.
    """

    kernel: Literal["gaussian", "linear"] = "gaussian"
    bandwidth: float = 0.7
    max_centres: int = 500
    steps: int = 1000
    batch_size: int = 512
    learning_rate: float = 0.02

    def _network(self, n_inputs: int, start: Array, rng: np.random.Generator) -> Any:
        return MLP(n_inputs, [], start, rng)

    def _train(self, training: Rows, validation: Rows | None, seed: int) -> _KernelMachine:
        require_choice("kernel", self.kernel, ["gaussian", "linear"])
        require_count("max_centres", self.max_centres)
        centres = np.random.default_rng(seed).permutation(training.Z)[: self.max_centres]
        training = Rows(self._features(training.Z, centres), training.y)
        if validation is not None:
            validation = Rows(self._features(validation.Z, centres), validation.y)
        return _KernelMachine(centres, super()._train(training, validation, seed))

    def _outputs(self, member: _KernelMachine, Z: Array) -> Array:
        return super()._outputs(member.networks, self._features(Z, member.centres))

    def _features(self, Z: Array, centres: Array) -> Array:
        if self.kernel == "linear":
            return Z  # A sum of linear kernels is a linear function.
        # Whatever the bandwidth, a step in every weight then moves a bound by about as much.
        typical_sum = self._gaussian(centres, centres).sum(axis=1).mean()
        return 10 * self._gaussian(Z, centres) / typical_sum

    def _gaussian(self, Z: Array, centres: Array) -> Array:
        squared_distances = euclidean_distances(Z, centres, squared=True)
        kernels = np.exp(-squared_distances / (2 * self.bandwidth**2 * Z.shape[1]))
        return np.where(kernels > SMALLEST_KERNEL, kernels, 0)
