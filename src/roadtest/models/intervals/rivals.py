"""The networks that the Tube loss is compared with. Their losses are in `objectives`."""

from typing import Any

import numpy as np
from scipy import special
from scipy.optimize.elementwise import find_root

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.intervals.base import IntervalModel
from roadtest.models.intervals.bounds import equal_tails
from roadtest.models.intervals.docstrings import with_inherited_docs
from roadtest.models.intervals.networks import (
    Dense,
    Kernel,
    Network,
    Recurrent,
    Task,
    starting_bounds,
)
from roadtest.models.intervals.objectives import (
    SMALLEST_SCALE,
    MixtureLikelihood,
    Pinball,
    QualityDriven,
    RandomLevels,
    RelaxedQuantile,
    with_level,
)

LARGEST_LOG_SCALE = 30  # Keeps the search for a mixture's quantiles finite.
SEARCH_REACH = 9  # In a component's standard deviations. No quantile lies further out.


@estimator
class _QuantileNetwork(IntervalModel, Network):
    """Any architecture, trained on the pinball loss at the two equal tails.

    Parameters
    ----------
    separate : bool, default False
        Train a network for each bound, in place of one with two outputs.
    """

    separate: bool = False

    def _tasks(self, y: Array) -> list[Task]:
        tails = equal_tails(self.coverage)
        start = starting_bounds(y, self.coverage)
        if self.separate:
            return [Task(Pinball(tails[:1]), start[:1]), Task(Pinball(tails[1:]), start[1:])]
        return [Task(Pinball(tails), start)]


@with_inherited_docs
@estimator
class QuantileNet(Dense, _QuantileNetwork):
    """Prediction intervals from a ReLU network that fits the two equal-tailed quantiles (QRNN).

    References
    ----------
    Koenker and Bassett (1978), "Regression quantiles", Econometrica 46.
    """


@with_inherited_docs
@estimator
class QuantileLSTM(Recurrent, _QuantileNetwork):
    """Prediction intervals for a series' next value, from an LSTM that fits two quantiles (Q-LSTM).

    Each row of X is a window of the series, oldest value first, and the rows are in time order.

    References
    ----------
    Koenker and Bassett (1978), "Regression quantiles", Econometrica 46.
    """


@with_inherited_docs
@estimator
class QuantileKernel(Kernel, _QuantileNetwork):
    """Prediction intervals from linear or Gaussian kernel quantile regression at two equal tails.

    References
    ----------
    Takeuchi, Le, Sears and Smola (2006), "Nonparametric quantile estimation", Journal of Machine
    Learning Research 7.
    """


@with_inherited_docs
@estimator
class SQR(Dense, IntervalModel):
    """Prediction intervals from simultaneous quantile regression.

    One network learns every quantile: the level is an input, drawn anew for each row and step.
    The bounds are read off at the two equal tails.

    References
    ----------
    Tagasovska and Lopez-Paz (2019), "Single-model uncertainties for deep learning", NeurIPS.
    """

    def _network(self, n_inputs: int, start: Array, rng: np.random.Generator) -> Any:
        return super()._network(n_inputs + 1, start, rng)

    def _tasks(self, y: Array) -> list[Task]:
        return [Task(RandomLevels(equal_tails(self.coverage)), start=np.zeros(1))]

    def _outputs(self, member: Any, Z: Array) -> Array:
        lower_level, upper_level = equal_tails(self.coverage)
        lower = super()._outputs(member, np.asarray(with_level(Z, lower_level)))
        upper = super()._outputs(member, np.asarray(with_level(Z, upper_level)))
        return np.hstack([lower, upper])


@with_inherited_docs
@estimator
class RQR(Dense, IntervalModel):
    """Prediction intervals from relaxed quantile regression, which lets the two tails differ.

    Parameters
    ----------
    width_penalty : float, default 0.0
        The cost of the squared width, from 0 to (1 - coverage) / 2. Above 0, this is RQR-W.

    References
    ----------
    Pouplin, Jeffares, Seedat and van der Schaar (2024), "Relaxed quantile regression: prediction
    intervals for asymmetric noise", ICML.
    """

    width_penalty: float = 0.0

    def _tasks(self, y: Array) -> list[Task]:
        largest = (1 - self.coverage) / 2 + 1e-12  # 1 - 0.9 is a hair below 0.1.
        if not 0 <= self.width_penalty <= largest:
            raise ValueError(
                "width_penalty must be from 0 to (1 - coverage) / 2, or the loss has no minimum."
            )
        objective = RelaxedQuantile(self.coverage, penalty=self.width_penalty)
        return [Task(objective, starting_bounds(y, self.coverage))]


@with_inherited_docs
@estimator
class QD(Dense, IntervalModel):
    """Prediction intervals from the quality-driven loss: the width, and a penalty on low coverage.

    Parameters
    ----------
    softening : float, default 160.0
        The slope, above 0, of the sigmoids that count an outcome as covered. It applies to the
        standardised outcome.
    penalty : float, default 0.1
        The weight, above 0, of the squared shortfall in coverage.

    References
    ----------
    Pearce, Brintrup, Zaki and Neely (2018), "High-quality prediction intervals for deep learning",
    ICML.
    """

    softening: float = 160.0
    penalty: float = 0.1

    def _tasks(self, y: Array) -> list[Task]:
        objective = QualityDriven(self.coverage, softening=self.softening, penalty=self.penalty)
        return [Task(objective, starting_bounds(y, self.coverage))]


@with_inherited_docs
@estimator
class MixtureNet(Dense, IntervalModel):
    """Prediction intervals from a mixture density network: its two equal-tailed quantiles.

    Parameters
    ----------
    n_components : int, default 5
        The number of normal distributions in the mixture.

    References
    ----------
    Bishop (1994), "Mixture density networks", Aston University technical report.
    """

    n_components: int = 5

    def _tasks(self, y: Array) -> list[Task]:
        require_count("n_components", self.n_components)
        logits = np.zeros(self.n_components)
        means = np.quantile(y, (np.arange(self.n_components) + 0.5) / self.n_components)
        log_scales = np.zeros(self.n_components)
        return [Task(MixtureLikelihood(), start=np.concatenate([logits, means, log_scales]))]

    def _outputs(self, member: Any, Z: Array) -> Array:
        logits, means, log_scales = np.split(super()._outputs(member, Z), 3, axis=1)
        return _mixture_quantiles(
            weights=special.softmax(logits, axis=1),
            means=means,
            scales=SMALLEST_SCALE + np.exp(log_scales.clip(max=LARGEST_LOG_SCALE)),
            levels=equal_tails(self.coverage),
        )


@with_inherited_docs
@estimator
class GaussianNet(MixtureNet):
    """Prediction intervals from a network that forecasts a normal distribution's mean and spread.

    Parameters
    ----------
    n_components : int, default 1
        The number of normal distributions. With more than one, this is `MixtureNet`.

    References
    ----------
    Nix and Weigend (1994), "Estimating the mean and variance of the target probability
    distribution", IEEE International Conference on Neural Networks.
    """

    n_components: int = 1


def _mixture_quantiles(weights: Array, means: Array, scales: Array, levels: Array) -> Array:
    """A quantile for each row and level. The other arrays have a column for each component."""

    def excess_probability(value: Array, row: Array, level: Array) -> Array:
        row = row.astype(int)  # find_root hands its arguments on as floats.
        below = special.ndtr((value[..., None] - means[row]) / scales[row])
        return (weights[row] * below).sum(axis=-1) - level

    lowest = (means - SEARCH_REACH * scales).min(axis=1, keepdims=True)
    highest = (means + SEARCH_REACH * scales).max(axis=1, keepdims=True)
    rows = np.arange(len(means))[:, None]
    return find_root(excess_probability, (lowest, highest), args=(rows, levels)).x
