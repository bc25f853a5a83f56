"""Point forecasts."""

from typing import Any

import numpy as np

from roadtest.kinds.base import Kind
from roadtest.kinds.fold import Columns, Fold


class PointKind(Kind):
    """One number for each outcome."""

    name = "point"
    columns = ("forecast",)
    model_method = "predict"

    def forecast(self, model: Any, fold: Fold) -> tuple[Columns, Any]:
        """Fit `model` on the training rows of `fold`, and predict its test rows."""
        model.fit(fold.X_train, fold.y_train)
        return {"forecast": np.ravel(model.predict(fold.X_test))}, model
