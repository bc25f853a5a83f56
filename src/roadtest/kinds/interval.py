"""Prediction intervals."""

from typing import Any

import numpy as np

from roadtest.kinds.base import Kind
from roadtest.kinds.fold import Columns, Fold


class IntervalKind(Kind):
    """A lower and an upper bound that should hold the outcome with a given probability."""

    name = "interval"
    columns = ("lower", "upper", "crossed", "coverage")
    model_method = "predict_interval"

    def forecast(self, model: Any, fold: Fold) -> tuple[Columns, Any]:
        """Fit `model` on `fold`, calibrate it if the fold has rows for that, and give bounds."""
        coverage = fold.settings["coverage"]
        if fold.calibration is None:
            model.fit(fold.X_train, fold.y_train)
            bounds = model.predict_interval(fold.X_test)
        else:
            from roadtest.models.intervals.conformal import Conformal

            conformal = Conformal(model, coverage=coverage)
            conformal.fit(fold.X_train, fold.y_train).calibrate(*fold.calibration)
            bounds = conformal.predict_interval(fold.X_test)
            model = conformal.model_

        as_trained = bounds
        if hasattr(model, "predict_bounds"):
            as_trained = model.predict_bounds(fold.X_test)
        lower, upper = np.sort(bounds).T
        crossed = as_trained[:, 0] > as_trained[:, 1]
        return {"lower": lower, "upper": upper, "crossed": crossed, "coverage": coverage}, model
