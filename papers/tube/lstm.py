"""The authors' T-LSTM and Q-LSTM: ReLU cells on unscaled values, with nothing calibrated."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np

from papers.tube.losses import AuthorsTube, Quantiles
from papers.tube.training import (
    KERAS_ADAM,
    AsPublished,
    epochs,
    glorot_normal,
    glorot_uniform,
    he_normal,
    orthogonal,
    run_epochs,
)
from roadtest._utils.checks import require_choice
from roadtest._utils.types import Array
from roadtest.models.networks.architectures import LSTM
from roadtest.models.networks.trainer import Objective, Optimiser, Trainer

TRAINING_SHARE = 0.9  # The last tenth of the windows only validates, even with no early stopping.
INPUT_WEIGHTS = {
    "glorot_normal": glorot_normal,
    "glorot_uniform": glorot_uniform,
    "he_normal": he_normal,
}


@dataclass(kw_only=True)
class KerasLSTM(AsPublished):
    """What the two LSTMs share. It also takes the parameters of `AsPublished`.

    Parameters
    ----------
    hidden : sequence of int
        The units in each layer.
    learning_rate : float
        Adam's constant rate.
    batch_size : int
        The windows in a full batch.
    dropout : sequence of float, optional
        The dropout after each layer.
    epochs : int, default 300
        The most passes over the training windows.
    input_weights : {"glorot_normal", "glorot_uniform", "he_normal"}, default "glorot_normal"
        How the weights on a layer's inputs start. Its recurrent weights start orthogonal.
    keep_best : bool, default False
        On stopping early, go back to the best epoch's weights. Otherwise keep the last.
    """

    hidden: Sequence[int]
    learning_rate: float
    batch_size: int
    dropout: Sequence[float] | None = None
    epochs: int = 300
    input_weights: str = "glorot_normal"
    keep_best: bool = False

    def _cell_weights(self, rng: np.random.Generator, inputs: int, units: int) -> Array:
        require_choice("input_weights", self.input_weights, INPUT_WEIGHTS)
        on_inputs = INPUT_WEIGHTS[self.input_weights](rng, inputs, 4 * units)
        return np.vstack([on_inputs, orthogonal(rng, units, 4 * units)])

    def _train_one(
        self,
        objective: Objective,
        X: Array,
        y: Array,
        *,
        n_outputs: int,
        patience: int | None,
        rng: np.random.Generator,
    ) -> LSTM:
        network = LSTM(
            self.hidden,
            np.zeros(n_outputs),
            rng,
            dropout=self.dropout,
            activation=jax.nn.relu,
            draw_cell=self._cell_weights,
            draw_head=glorot_uniform,
        )
        n_rows = int(TRAINING_SHARE * len(y))
        trainer = Trainer(
            network,
            objective,
            X[:n_rows],
            y[:n_rows],
            optimiser=Optimiser(self.learning_rate, direction=KERAS_ADAM),
            validation=(X[n_rows:], y[n_rows:]),
        )
        each_epoch = epochs(n_rows, count=self.epochs, batch_size=self.batch_size, rng=rng)
        trained = run_epochs(trainer, each_epoch, patience)
        return trained.best if self.keep_best else trained.last


@dataclass(kw_only=True)
class TLSTM(KerasLSTM):
    """One `KerasLSTM` on a Tube loss that charges the distance to the far bound.

    Parameters
    ----------
    delta : float
        The weight of the width. r is 0.5.
    patience : int, optional
        Stop after so many epochs without a lower validation loss.
    """

    delta: float
    patience: int | None = None

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> list[Any]:
        objective = AuthorsTube(self.coverage, r=0.5, delta=self.delta, far_bound=True)
        return [self._train_one(objective, X, y, n_outputs=2, patience=self.patience, rng=rng)]


@dataclass(kw_only=True)
class QLSTM(KerasLSTM):
    """A `KerasLSTM` for each bound, on the pinball loss.

    Parameters
    ----------
    levels : pair of float, default (0.025, 0.975)
        The quantiles that are the lower and the upper bound.
    patience : pair of int or None, default (None, None)
        For each bound, stop after so many epochs without a lower validation loss.
    """

    levels: Sequence[float] = (0.025, 0.975)
    patience: Sequence[int | None] = (None, None)

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> list[Any]:
        networks = []
        for level, patience in zip(self.levels, self.patience, strict=True):
            objective = Quantiles(np.array([level]))
            network = self._train_one(objective, X, y, n_outputs=1, patience=patience, rng=rng)
            networks.append(network)
        return networks
