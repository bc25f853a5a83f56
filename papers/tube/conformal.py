"""TCR and CQR as the authors calibrate them."""

from dataclasses import dataclass

import numpy as np

from papers.tube.networks import Tube, TwoQuantiles
from papers.tube.training import AsPublished
from roadtest._utils.types import Array


@dataclass(kw_only=True)
class Calibrated(AsPublished):
    """Moves both bounds out by a plain quantile of the misses, with no finite-sample correction.

    Parameters
    ----------
    calibration_rows : int
        So many of the last rows calibrate, and do not train. `AuthorsSplits` sets it.

    Attributes
    ----------
    margin_ : float
        After `fit`, how far each bound moves.
    """

    calibration_rows: int

    def fit(self, X: Array, y: Array) -> Calibrated:
        """Train on the first rows of `X` and `y`, and calibrate on the rest."""
        trained = len(y) - self.calibration_rows
        super().fit(X[:trained], y[:trained])
        lower, upper = super().predict_interval(X[trained:]).T
        misses = np.maximum(lower - y[trained:], y[trained:] - upper)
        self.margin_ = float(np.quantile(misses, self.coverage, method="higher"))
        return self

    def predict_interval(self, X: Array) -> Array:
        """The calibrated bounds for each row of `X`. They may cross."""
        return super().predict_interval(X) + np.array([-self.margin_, self.margin_])


@dataclass(kw_only=True)
class TCR(Calibrated, Tube):
    """Tube conformal regression. It takes the parameters of `Tube` and of `Calibrated`."""


@dataclass(kw_only=True)
class CQR(Calibrated, TwoQuantiles):
    """Conformalised quantile regression, with those of `TwoQuantiles` and of `Calibrated`."""
