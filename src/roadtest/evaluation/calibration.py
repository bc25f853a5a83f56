"""Is a point forecast right on average, rightly scaled, and as good as its information allows?"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from roadtest._utils.types import Array, ArrayLike
from roadtest.evaluation.regression import Covariance, Regressions, regress
from roadtest.evaluation.result import Result
from roadtest.evaluation.sample import CommonSample, common_sample, steps_to_outcome

FEWEST_PAIRS = 20  # Before a forecast is recalibrated.


@dataclass(frozen=True, kw_only=True, repr=False)
class JointTest(Result):
    """A test of all the coefficients of a regression.

    Attributes
    ----------
    wald : float
        The Wald statistic. NaN if the test is undefined; `note` then says why.
    pvalue, pvalue_chi2 : float
        From the F law, which suits short samples better, and from the chi-squared law.
    df : tuple of int
        The degrees of freedom of the F law.
    cov, lags
        The covariance estimator that was really used.
    horizon : int
        The horizon that was given.
    """

    wald: float
    pvalue: float
    pvalue_chi2: float
    df: tuple[int, int]
    cov: str
    lags: int | None
    horizon: int


@dataclass(frozen=True, kw_only=True, repr=False)
class MincerZarnowitz(JointTest):
    """The result of `mincer_zarnowitz`.

    Attributes
    ----------
    alpha, alpha_se, alpha_interval
        The intercept, its standard error and its 95% interval.
    beta, beta_se, beta_interval
        The same for the slope.
    beta_pvalue : float
        For the null that the slope is 1.
    mean_error, mean_error_pvalue : float
        The mean of outcome less forecast, and the test that it is zero.
    r2 : float
        A description of the fit, and no test.
    """

    alpha: float
    alpha_se: float
    alpha_interval: tuple[float, float]
    beta: float
    beta_se: float
    beta_interval: tuple[float, float]
    beta_pvalue: float
    mean_error: float
    mean_error_pvalue: float
    r2: float


@dataclass(frozen=True, kw_only=True, repr=False)
class Efficiency(JointTest):
    """The result of `efficiency_test`, with its `coefficients`. The intercept comes first."""

    coefficients: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class CalibrationLines:
    """Many Mincer-Zarnowitz regressions. The first axis of each array runs over them.

    Attributes
    ----------
    fits : Regressions
        Of the error on the forecast, so that the null is that both coefficients are zero.
    estimates, low, high : ndarray
        Alpha and beta, and the ends of their 95% intervals.
    mean_error, mean_error_pvalue, r2 : ndarray
        As in `MincerZarnowitz`.
    """

    fits: Regressions
    estimates: Array
    low: Array
    high: Array
    mean_error: Array
    mean_error_pvalue: Array
    r2: Array


def calibration_lines(
    actual: Array, forecast: Array, steps: int, cov: Covariance = "auto", lags: int | None = None
) -> CalibrationLines:
    """Regress each row of `actual` on that of `forecast`. They have the same gaps.

    `steps` forecasts overlap. `cov` and `lags` are as in `mincer_zarnowitz`.
    """
    errors = actual - forecast
    regressors = forecast[:, None]
    fits = regress(errors, regressors, steps, cov, lags)
    intercept_only = regress(errors, regressors[:, :0], steps, cov, lags)
    estimates = fits.coefficients + np.array([0, 1])
    margins = special.stdtrit(fits.t_df, 0.975)[:, None] * fits.standard_errors
    explained = estimates[:, 1] ** 2 * np.nanvar(forecast, axis=1)
    total = np.nanvar(actual, axis=1)
    return CalibrationLines(
        fits=fits,
        estimates=estimates,
        low=estimates - margins,
        high=estimates + margins,
        mean_error=np.nanmean(errors, axis=1),
        mean_error_pvalue=intercept_only.coefficient_pvalues(0),
        r2=explained / np.where(total > 0, total, np.nan),
    )


def mincer_zarnowitz(
    actual: ArrayLike,
    forecast: ArrayLike,
    horizon: int = 1,
    cov: Covariance = "auto",
    lags: int | None = None,
) -> MincerZarnowitz:
    """Regress outcomes on forecasts, and test jointly that the intercept is 0 and the slope 1.

    Failing to reject does not show that a forecast is calibrated.

    Parameters
    ----------
    actual, forecast : array-like of shape (dates,)
        The outcomes and their forecasts, in time order. NaN marks a missing date.
    horizon : int, default 1
        How many dates ahead the forecasts look, from 0 for a nowcast.
    cov : {"auto", "classical", "hc1", "hc3", "newey-west", "cosine"}, default "auto"
        The covariance estimator. "auto" is HC3 up to horizon 1 and the cosine estimator
        beyond, or Newey-West if `lags` is given.
    lags : int, optional
        The lags of the Newey-West estimator. By default they follow the horizon and the dates.

    Returns
    -------
    MincerZarnowitz
        Its `pvalue` is the joint test's. A regression that cannot be computed has NaN and a
        `note`.

    References
    ----------
    Mincer and Zarnowitz (1969). The evaluation of economic forecasts.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> signal, noise = np.random.default_rng(0).normal(size=(2, 500))
    >>> result = rt.mincer_zarnowitz(signal + noise, 2 * signal)
    >>> round(result.beta, 1), result.pvalue < 0.01
    (0.5, True)
    """
    sample = common_sample({"actual": actual, "forecast": forecast}, horizon=horizon)
    outcomes, forecasts = sample.values[:, None]
    lines = calibration_lines(outcomes, forecasts, steps_to_outcome(horizon), cov, lags)
    alpha, beta = lines.estimates[0].tolist()
    alpha_se, beta_se = lines.fits.standard_errors[0].tolist()
    low, high = lines.low[0].tolist(), lines.high[0].tolist()
    return MincerZarnowitz(
        alpha=alpha,
        alpha_se=alpha_se,
        alpha_interval=(low[0], high[0]),
        beta=beta,
        beta_se=beta_se,
        beta_interval=(low[1], high[1]),
        beta_pvalue=lines.fits.coefficient_pvalues(1).item(),
        mean_error=lines.mean_error.item(),
        mean_error_pvalue=lines.mean_error_pvalue.item(),
        r2=lines.r2.item(),
        **_joint_test(lines.fits, sample, horizon),
    )


def efficiency_test(
    actual: ArrayLike,
    forecast: ArrayLike,
    known: ArrayLike | None = None,
    horizon: int = 1,
    cov: Covariance = "auto",
    lags: int | None = None,
) -> Efficiency:
    """Test whether a forecast's errors could have been predicted at its origin.

    Parameters
    ----------
    actual, forecast : array-like of shape (dates,)
        The outcomes and their forecasts, in time order. NaN marks a missing date.
    known : array-like of shape (dates,) or (dates, variables), optional
        What was known when each forecast was made. The default is the last known error, that of
        `horizon` dates earlier.
    horizon : int, default 1
        How many dates ahead the forecasts look, from 0 for a nowcast.
    cov : {"auto", "classical", "hc1", "hc3", "newey-west", "cosine"}, default "auto"
        The covariance estimator, as in `mincer_zarnowitz`.
    lags : int, optional
        The lags of the Newey-West estimator.

    Returns
    -------
    Efficiency
        A small `pvalue` means that the errors have a mean, or depend on what was known.
    """
    steps = steps_to_outcome(horizon)
    if known is None:
        pairs = common_sample({"actual": actual, "forecast": forecast}, horizon=horizon).values
        known = (pairs[0] - pairs[1])[:-steps]
        actual, forecast = pairs[:, steps:]
    series = {"actual": actual, "forecast": forecast}
    for index, variable in enumerate(np.atleast_2d(np.asarray(known).T)):
        series[f"known[{index}]"] = variable

    sample = common_sample(series, horizon=horizon, fewest=len(series) + 2)
    errors = sample.values[0] - sample.values[1]
    fits = regress(errors[None], sample.values[None, 2:], steps, cov, lags)
    return Efficiency(
        coefficients=tuple(fits.coefficients[0].tolist()), **_joint_test(fits, sample, horizon)
    )


def _joint_test(fits: Regressions, sample: CommonSample, horizon: int) -> dict[str, Any]:
    """Return the fields of `JointTest` for a single regression."""
    restrictions = fits.coefficients.shape[1]
    return {
        "wald": fits.wald.item(),
        "pvalue": fits.pvalue.item(),
        "pvalue_chi2": special.chdtrc(restrictions, fits.wald).item(),
        "df": (restrictions, fits.f_df.item()),
        "cov": fits.cov,
        "lags": fits.lags,
        "horizon": horizon,
        "n": sample.n,
        "dropped": sample.dropped,
        "note": fits.notes[0],
    }


def recalibrate(
    actual: ArrayLike, forecast: ArrayLike, horizon: int = 1, *, least: int = FEWEST_PAIRS
) -> Array:
    """Correct each forecast by the line that fitted the outcomes known at its origin.

    Parameters
    ----------
    actual, forecast : array-like of shape (dates,)
        The outcomes and their forecasts, in time order. NaN marks a missing date.
    horizon : int, default 1
        How many dates ahead the forecasts look, from 0 for a nowcast.
    least : int, default 20
        The fewest known pairs of outcome and forecast on which a line is fitted.

    Returns
    -------
    ndarray of shape (dates,)
        ``alpha + beta * forecast``, or NaN while there are too few pairs.
    """
    common_sample({"actual": actual, "forecast": forecast}, horizon=horizon)
    outcomes, forecasts = np.array([actual, forecast], dtype=float)[:, None]
    return recalibrate_rows(outcomes, forecasts, steps_to_outcome(horizon), least)[0]


def recalibrate_rows(actual: Array, forecast: Array, steps: int, least: int) -> Array:
    """Recalibrate each row of `forecast`, on `least` or more outcomes `actual`, `steps` old."""
    present = ~np.isnan(actual + forecast)
    # Sums about an early value do not cancel.
    level = np.take_along_axis(forecast, present.argmax(axis=1, keepdims=True), axis=1)
    y, x = actual - level, forecast - level

    def known_sum(terms: Array) -> Array:
        sums = np.zeros(present.shape)
        sums[:, steps:] = np.where(present, terms, 0).cumsum(axis=1)[:, :-steps]
        return sums

    n, sum_x, sum_y = known_sum(present), known_sum(x), known_sum(y)
    spread = n * known_sum(x * x) - sum_x**2
    spread[(n < least) | (spread <= 0)] = np.nan
    beta = (n * known_sum(x * y) - sum_x * sum_y) / spread
    return level + (sum_y - beta * sum_x) / np.maximum(n, 1) + beta * x
