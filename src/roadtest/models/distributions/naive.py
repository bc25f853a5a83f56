"""The two baselines that any model of distributions should beat."""

from dataclasses import dataclass

from roadtest._utils.types import Array
from roadtest.models.distributions.base import DistributionModel, ForecastPath, running_means


@dataclass
class RunningMean(DistributionModel):
    """The Frechet mean of all past rows."""

    def _path(self, Q: Array, start: int) -> ForecastPath:
        return running_means(Q)[start - 1 :], {}


@dataclass
class RandomWalk(DistributionModel):
    """The last row."""

    def _path(self, Q: Array, start: int) -> ForecastPath:
        return Q[start - 1 :].copy(), {}
