"""Forecasts of a whole distribution."""

from typing import Any

import numpy as np

from roadtest.kinds.base import Kind
from roadtest.kinds.fold import Columns, Fold


class DistributionKind(Kind):
    """A row of quantiles for each period, whose outcome is a row of quantiles too."""

    name = "distribution"
    columns = ("forecast",)
    model_method = "backtest"

    def forecast(self, model: Any, fold: Fold) -> tuple[Columns, Any]:
        """Let `model` forecast each test period of `fold` from all the periods before it."""
        periods = np.vstack([fold.X_train, fold.X_test])
        past = model.backtest(periods, len(fold.X_train))
        with_next = np.vstack([past, model.forecast()])
        return {"forecast": with_next[: len(fold.actual)]}, model
