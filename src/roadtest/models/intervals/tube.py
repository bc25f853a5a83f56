"""Networks and kernel machines trained on the Tube loss."""

from dataclasses import replace
from typing import Literal

from roadtest._utils.checks import require_share
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.intervals.docstrings import with_inherited_docs
from roadtest.models.intervals.networks import (
    Dense,
    Kernel,
    Network,
    Recurrent,
    Stage,
    Task,
    starting_bounds,
)
from roadtest.models.intervals.objectives import Tube
from roadtest.models.intervals.tube_settings import TubeSettings

# After a warm-up, full steps in the weights would knock bounds out to where they get no gradient.
PACE_AFTER_WARM_UP = 0.05


@estimator
class _TubeNetwork(TubeSettings, Network):
    """Any architecture, trained on the Tube loss.

    Parameters
    ----------
    warm_up : float, default 0.7
        The share of the steps, in [0, 1), that first fits equal-tailed quantiles. 0 is the paper's
        training. Where all outcomes lie on one side of the split point, the Tube loss gives the
        other bound no gradient, so a cold start can leave it stranded far out.
    """

    warm_up: float = 0.7

    def _tasks(self, y: Array) -> list[Task]:
        objective = Tube(self.coverage, r=self._training_r(), delta=self._training_delta())
        return [Task(objective, starting_bounds(y, self.coverage))]

    def _stages(self, objective: Tube) -> list[Stage]:
        if self.warm_up == 0:
            return super()._stages(objective)
        require_share("warm_up", self.warm_up)
        warm_up_steps = max(1, int(self.warm_up * self.steps))
        tube_steps = max(1, self.steps - warm_up_steps)
        return [
            Stage(replace(objective, warming_up=True), warm_up_steps),
            Stage(objective, tube_steps, weight_pace=PACE_AFTER_WARM_UP),
        ]


@with_inherited_docs
@estimator
class TubeNet(Dense, _TubeNetwork):
    """Prediction intervals from a ReLU network whose two outputs are trained on the Tube loss.

    Parameters
    ----------
    delta : float, "auto" or None, default None
        The cost of a unit of width. None trains with a light delta (0.04 at a coverage of 0.9),
        which pulls in stranded bounds, and calibrates back to the full coverage, as a delta in
        `tune` does; with `calibrate` off it is 0. A number, from 0 to below half the coverage,
        trades coverage for width: the model aims at ``coverage - 2 * delta``. "auto" raises delta
        from 0 for as long as the held-out coverage stays at the target.

    References
    ----------
    The Tube loss paper, arXiv 2412.06853. The warm-up and the calibration are ours.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> rng = np.random.default_rng(0)
    >>> X = rng.uniform(-1, 1, size=(4000, 1))
    >>> y = 10 * X[:, 0] + rng.normal(size=4000)
    >>> model = rt.TubeNet(coverage=0.68, steps=1000).fit(X, y)
    >>> model.predict_interval([[0.5]]).round()
    array([[4., 6.]])
    """

    delta: float | Literal["auto"] | None = None


@with_inherited_docs
@estimator
class TubeLSTM(Recurrent, _TubeNetwork):
    """Prediction intervals for a series' next value, from an LSTM on the Tube loss (T-LSTM).

    Each row of X is a window of the series, oldest value first, and the rows are in time order.

    References
    ----------
    The Tube loss paper, arXiv 2412.06853. The warm-up and the calibration are ours.
    """


@with_inherited_docs
@estimator
class TubeKernel(Kernel, _TubeNetwork):
    """Prediction intervals from a linear or Gaussian kernel machine trained on the Tube loss.

    References
    ----------
    The Tube loss paper, arXiv 2412.06853. The warm-up and the calibration are ours.
    """
