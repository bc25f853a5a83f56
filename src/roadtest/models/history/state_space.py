"""Exponential smoothing and ARIMA, on statsmodels."""

import warnings
from typing import Any, Literal, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from roadtest._utils.checks import require_choice, require_count
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.history.base import HistoryModel

MOST_ITERATIONS = 1000


class _StatsmodelsModel(HistoryModel):
    """Parameters are estimated at a fit. At an origin, only the states are brought up to date.

    The optimisers work best near unit scale, so the series is divided by its typical change.
    """

    def _model(self, values: Array) -> Any:
        raise NotImplementedError

    def _estimate(self, model: Any) -> Array:
        raise NotImplementedError

    def _updated(self, model: Any) -> Any:
        raise NotImplementedError

    def fit(self, history: Any) -> Self:
        """Estimate the parameters by maximum likelihood.

        Parameters
        ----------
        history : array-like of shape (n_periods,)
            The series, oldest first.

        Returns
        -------
        self
        """
        values = self._checked(history)
        self.unit_ = float(np.std(np.diff(values))) or 1.0
        with warnings.catch_warnings():
            # These only say that the optimiser starts from zeros.
            warnings.filterwarnings("ignore", ".*starting.*parameters")
            self.params_ = np.asarray(self._estimate(self._model(values / self.unit_)))
        return self

    def _forecast(self, history: Array, steps: int) -> Array:
        check_is_fitted(self)
        updated = self._updated(self._model(history / self.unit_))
        return self.unit_ * np.asarray(updated.forecast(steps))


@estimator
class ETS(_StatsmodelsModel):
    """Exponential smoothing with additive errors, trend and season.

    For a multiplicative season, forecast the log of the series.

    Parameters
    ----------
    trend : {"damped", "linear", "none"}, default="damped"
        The form of the trend.
    season : int or None, default=None
        The periods in a season, or 1 for no season. With None, a backtest supplies it from the
        dates; elsewhere None means no season. A fit needs two whole seasons, and at least 10
        periods more than one.

    Attributes
    ----------
    params_ : ndarray
        statsmodels' parameters, for the series divided by `unit_`.
    unit_ : float
        The standard deviation of the changes in the history that was fitted.

    References
    ----------
    Hyndman, Koehler, Ord and Snyder (2008), Forecasting with Exponential Smoothing.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> line = np.arange(40) + np.random.default_rng(0).normal(scale=0.1, size=40)
    >>> rt.ETS(trend="linear").fit(line).forecast_from(line, steps=2).round()
    array([40., 41.])
    """

    trend: Literal["damped", "linear", "none"] = "damped"
    season: int | None = None

    def _fewest_periods(self) -> int:
        require_choice("trend", self.trend, ["damped", "linear", "none"])
        if self.season is not None:
            require_count("season", self.season)
        season = self.season or 1
        return max(10 + season, 2 * season)

    def _model(self, values: Array) -> Any:
        from statsmodels.tsa.exponential_smoothing.ets import ETSModel

        seasonal = (self.season or 1) > 1
        return ETSModel(
            values,
            trend=None if self.trend == "none" else "add",
            damped_trend=self.trend == "damped",
            seasonal="add" if seasonal else None,
            seasonal_periods=self.season if seasonal else None,
            # Estimated starting states would not fit a history that starts at another date.
            initialization_method="heuristic",
        )

    def _estimate(self, model: Any) -> Array:
        return model.fit(maxiter=MOST_ITERATIONS, disp=False, return_params=True)

    def _updated(self, model: Any) -> Any:
        return model.smooth(self.params_)


@estimator
class ARIMA(_StatsmodelsModel):
    """A seasonal ARIMA model of given orders.

    Parameters
    ----------
    order : tuple of 3 int, default=(1, 1, 1)
        The autoregressive order, the number of differences, and the moving-average order.
    seasonal_order : tuple of 3 int, default=(0, 0, 0)
        The same three for the season.
    season : int or None, default=None
        The periods in a season, which a `seasonal_order` needs. With None, a backtest supplies it
        from the dates.
    drift : bool, default=False
        Whether a model with one difference has a drift. One with none always has a mean.

    Attributes
    ----------
    params_ : ndarray
        statsmodels' parameters, for the series divided by `unit_`.
    unit_ : float
        The standard deviation of the changes in the history that was fitted.

    References
    ----------
    Box and Jenkins (1970), Time Series Analysis: Forecasting and Control.
    """

    order: tuple[int, int, int] = (1, 1, 1)
    seasonal_order: tuple[int, int, int] = (0, 0, 0)
    season: int | None = None
    drift: bool = False

    def _season(self) -> int:
        if not any(self.seasonal_order):
            return 0
        require_count("season", self.season, least=2)
        return self.season or 0

    def _fewest_periods(self) -> int:
        return 3 + sum(self.order) + self._season() * self.seasonal_order[1]

    def _model(self, values: Array) -> Any:
        from statsmodels.tsa.arima import model

        if self.drift and self.order[1] + self.seasonal_order[1] != 1:
            raise ValueError("drift needs exactly one difference. Remove it, or change the order.")
        return model.ARIMA(
            values,
            order=self.order,
            seasonal_order=(*self.seasonal_order, self._season()),
            trend="t" if self.drift else None,
        )

    def _estimate(self, model: Any) -> Array:
        return model.fit(method_kwargs={"maxiter": MOST_ITERATIONS}, return_params=True)

    def _updated(self, model: Any) -> Any:
        return model.filter(self.params_, cov_type="none")
