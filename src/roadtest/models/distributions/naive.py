"""The two baselines that any model of distributions should beat."""

from dataclasses import dataclass

from roadtest._utils.types import Array
from roadtest.models.distributions.base import DistributionModel, ForecastPath, running_means


@dataclass(eq=False)
class RunningMean(DistributionModel):
    """Forecast the next distribution by the Frechet mean of all past ones: their average row.

    It has no settings.

    Attributes
    ----------
    next_ : ndarray of shape (n_quantiles,)
        The forecast of the row after the last.

    Examples
    --------
    >>> RunningMean().fit([[0, 1], [2, 5]]).forecast()
    array([1., 3.])
    """

    def _path(self, Q: Array, start: int) -> ForecastPath:
        return ForecastPath(forecasts=running_means(Q)[start - 1 :], estimates={})


@dataclass(eq=False)
class RandomWalk(DistributionModel):
    """Forecast the next distribution by the last one.

    It has no settings.

    Attributes
    ----------
    next_ : ndarray of shape (n_quantiles,)
        The forecast of the row after the last.

    Examples
    --------
    >>> RandomWalk().fit([[0, 1], [2, 5]]).forecast()
    array([2., 5.])
    """

    def _path(self, Q: Array, start: int) -> ForecastPath:
        return ForecastPath(forecasts=Q[start - 1 :], estimates={})
