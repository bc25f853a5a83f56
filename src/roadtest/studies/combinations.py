"""Combinations of a study's point forecasts, made from the forecast table without refitting."""

from typing import Any, Literal

import numpy as np
import pandas as pd
import pydantic
from pydantic import PositiveInt

from roadtest._utils.schema import Section
from roadtest._utils.types import Array
from roadtest.studies.past_errors import count_known, each_run

FEWEST_ERRORS = 5  # With fewer, the weights are equal.


class Combination(Section):
    """One entry of a study's `combinations`. A method's name alone stands for an entry.

    Attributes
    ----------
    method : {"mean", "median", "inverse_mse"}, default "mean"
        How to combine. "inverse_mse" weights each model by one over its mean squared error, on
        the forecasts of the same series and horizon whose outcomes were known at the origin.
    of : list of str, optional
        The models to combine. By default all, but for surveys.
    window : int, optional
        How many of the latest errors set the weights. By default all.
    """

    method: Literal["mean", "median", "inverse_mse"] = "mean"
    of: list[str] | None = None
    window: PositiveInt | None = None

    @pydantic.model_validator(mode="before")
    @classmethod
    def _method_alone(cls, entry: Any) -> Any:
        return {"method": entry} if isinstance(entry, str) else entry

    def forecasts(self, members: list[pd.DataFrame], delays: dict[str, int]) -> Array:
        """Combine the forecasts of the `members`, which have the same rows in the same order.

        `delays` says for each series how many periods late its outcomes are known.
        """
        forecasts = np.column_stack([member["forecast"] for member in members])
        if self.method == "mean":
            return forecasts.mean(axis=1)
        if self.method == "median":
            return np.median(forecasts, axis=1)
        table = members[0]
        # Only scored errors count, so that asking for intervals changes no point forecast.
        outcomes = table["actual"].where(table["scored"]).to_numpy()
        squared_errors = (outcomes[:, None] - forecasts) ** 2
        origins, targets = table["origin"].to_numpy(), table["target"].to_numpy()
        weights = np.empty_like(forecasts)
        for series, rows in each_run(table):
            past = rows[~np.isnan(squared_errors[rows]).any(axis=1)]
            n_known = count_known(targets[past], origins[rows], delays[series])
            weights[rows] = self._weights(squared_errors[past], n_known)
        return (weights * forecasts).sum(axis=1)

    def _weights(self, squared_errors: Array, n_known: Array) -> Array:
        totals = np.cumsum(np.pad(squared_errors, [(1, 0), (0, 0)]), axis=0)
        first = np.maximum(n_known - self.window, 0) if self.window else 0
        losses = totals[n_known] - totals[first]
        least = losses.min(axis=1, keepdims=True)
        # Relative to the best model, so that one with no error takes all the weight.
        weights = np.divide(least, losses, out=np.ones_like(losses), where=losses > least)
        weights[n_known < FEWEST_ERRORS] = 1
        return weights / weights.sum(axis=1, keepdims=True)
