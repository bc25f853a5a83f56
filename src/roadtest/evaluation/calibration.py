"""Mincer-Zarnowitz regressions: is a point forecast right on average, and rightly scaled?"""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from roadtest._utils.checks import require_choice, require_count
from roadtest._utils.types import Array
from roadtest.evaluation.caution import size_caution
from roadtest.evaluation.result import Result
from roadtest.evaluation.sample import common_sample, negligible
from roadtest.evaluation.variance import (
    cosine_terms,
    cosine_variance,
    effective_dates,
    kernel_variance,
    persistence,
)

Covariance = Literal["auto", "classical", "hc1", "hc3", "newey-west", "cosine"]


@dataclass(frozen=True, kw_only=True, repr=False)
class JointTest(Result):
    wald: float
    pvalue: float  # From the F law with `df` degrees of freedom.
    pvalue_chi2: float
    df: tuple[int, int]
    cov: str
    lags: int | None
    horizon: int


@dataclass(frozen=True, kw_only=True, repr=False)
class MincerZarnowitz(JointTest):
    alpha: float
    alpha_se: float
    alpha_interval: tuple[float, float]
    beta: float
    beta_se: float
    beta_interval: tuple[float, float]
    beta_pvalue: float  # Against 1.
    mean_error: float
    mean_error_pvalue: float
    r2: float


@dataclass(frozen=True, kw_only=True, repr=False)
class Efficiency(JointTest):
    coefficients: tuple[float, ...]  # The intercept first.


@dataclass(frozen=True)
class _Regression:
    coefficients: Array
    covariance: Array
    t_df: int
    test: JointTest

    def pvalue(self, index: int) -> float:
        t = self.coefficients[index] / np.sqrt(self.covariance[index, index])
        return float(2 * special.stdtr(self.t_df, -abs(t)))


def _regress(
    error: Array, regressors: Array, dropped: int, horizon: int, cov: Covariance, lags: int | None
) -> _Regression:
    """Regress errors on a constant and `regressors` (time by k); test that every coefficient is zero."""
    require_choice("cov", cov, get_args(Covariance))
    present = ~np.isnan(error)
    n, k = int(present.sum()), regressors.shape[1] + 1
    if cov == "auto":
        cov = "newey-west" if lags is not None else "hc3" if horizon == 1 else "cosine"
    if cov == "newey-west":
        lags = max(horizon - 1, int(4 * (n / 100) ** (2 / 9))) if lags is None else lags
        require_count("lags", lags, 0, n - 1)
    elif lags is not None:
        raise ValueError(f'lags applies to cov="newey-west", not to {cov!r}.')
    memory = float(persistence(regressors).max(initial=0))
    overlap = (horizon - 1) / (horizon + 1)
    t_df = (
        cosine_terms(n, max(overlap, persistence(error).item()), k + 1)
        if cov == "cosine"
        else n - k
    )
    denominator_df = t_df - k + 1 if cov == "cosine" else t_df

    # Standardised regressors keep the algebra well conditioned at any level and in any units.
    centre, scale = np.nanmean(regressors, axis=0), np.nanstd(regressors, axis=0)
    coefficients, covariance, wald = np.full(k, np.nan), np.full((k, k), np.nan), np.nan
    note = "undefined: a regressor is constant or repeats another"
    if not any(negligible(column - np.nanmean(column), column) for column in regressors.T):
        design = np.column_stack([np.ones(len(error)), (regressors - centre) / scale])
        gram = design[present].T @ design[present]
        if np.linalg.matrix_rank(gram) == k:
            bread = np.linalg.inv(gram)
            standard = bread @ design[present].T @ error[present]
            residual = error - design @ standard
            to_units = np.diag([1, *1 / scale])
            to_units[0, 1:] = -centre / scale
            coefficients = to_units @ standard
            note = "undefined: the fit is exact"
            if not negligible(residual, np.column_stack([error, regressors])):
                sandwich = bread @ _meat(design, residual, bread, cov, lags or 0, t_df) @ bread
                note = f"undefined: the {cov} covariance is singular"
                if np.isfinite(sandwich).all() and np.linalg.matrix_rank(sandwich) == k:
                    wald = float(standard @ np.linalg.solve(sandwich, standard))
                    covariance = to_units @ sandwich @ to_units.T
                    scarce = effective_dates(n, memory) < (7 if horizon == 1 else 16)
                    liberal = cov != "cosine" and (horizon > 1 or (cov == "newey-west" and n < 200))
                    note = size_caution(n, too_dependent=scarce or liberal)
    test = JointTest(
        wald=wald,
        pvalue=float(special.fdtrc(k, denominator_df, wald / k * denominator_df / t_df)),
        pvalue_chi2=float(special.chdtrc(k, wald)),
        df=(k, denominator_df),
        cov=cov,
        lags=lags,
        horizon=horizon,
        n=n,
        dropped=dropped,
        note=note,
    )
    return _Regression(coefficients, covariance, t_df, test)


def _meat(design: Array, residual: Array, bread: Array, cov: str, lags: int, terms: int) -> Array:
    n, k = int((~np.isnan(residual)).sum()), design.shape[1]
    if cov == "classical":
        return np.linalg.inv(bread) * np.nansum(residual**2) / (n - k)
    if cov == "hc3":
        room = 1 - ((design @ bread) * design).sum(axis=1)
        if np.nanmin(room) < 1e-10:
            return np.full((k, k), np.nan)
        residual = residual / room
    scores = design * residual[:, None]
    if cov == "cosine":
        return n * cosine_variance(scores, terms)
    return n * kernel_variance(scores, lags) * (n / (n - k) if cov == "hc1" else 1)


def mincer_zarnowitz(
    actual: ArrayLike,
    forecast: ArrayLike,
    horizon: int = 1,
    cov: Covariance = "auto",
    lags: int | None = None,
) -> MincerZarnowitz:
    """Regress outcomes on forecasts, and test alpha = 0 and beta = 1 jointly.

    "auto" is HC3 at horizon 1 and the cosine estimator beyond. Failing to reject does not
    show that a forecast is calibrated. A test that cannot be computed has NaN and a note.
    """
    (y, f), _, dropped = common_sample(actual=actual, forecast=forecast, horizon=horizon)
    line = _regress(y - f, f[:, None], dropped, horizon, cov, lags)
    level = _regress(y - f, np.empty((len(y), 0)), dropped, horizon, cov, lags)
    alpha, beta = (line.coefficients + np.array([0, 1])).tolist()
    alpha_se, beta_se = np.sqrt(np.diag(line.covariance)).tolist()
    reach = float(special.stdtrit(line.t_df, 0.975))
    return MincerZarnowitz(
        alpha=alpha,
        alpha_se=alpha_se,
        alpha_interval=(alpha - reach * alpha_se, alpha + reach * alpha_se),
        beta=beta,
        beta_se=beta_se,
        beta_interval=(beta - reach * beta_se, beta + reach * beta_se),
        beta_pvalue=line.pvalue(1),
        mean_error=float(np.nanmean(y - f)),
        mean_error_pvalue=level.pvalue(0),
        r2=float(beta**2 * np.nanvar(f) / np.nanvar(y)) if np.nanvar(y) else np.nan,
        **vars(line.test),
    )


def efficiency_test(
    actual: ArrayLike,
    forecast: ArrayLike,
    known: ArrayLike | None = None,
    horizon: int = 1,
    cov: Covariance = "auto",
    lags: int | None = None,
) -> Efficiency:
    """Test whether errors can be predicted from what was `known` at the origin (time by k).

    The default is the last error that was known, that of `horizon` dates earlier.
    """
    if known is None:
        (y, f), _, _ = common_sample(actual=actual, forecast=forecast, horizon=horizon)
        actual, forecast, known = y[horizon:], f[horizon:], (y - f)[:-horizon]
    columns = {f"known[{i}]": column for i, column in enumerate(np.atleast_2d(np.asarray(known).T))}
    stack, _, dropped = common_sample(
        horizon=horizon, least=len(columns) + 4, actual=actual, forecast=forecast, **columns
    )
    fit = _regress(stack[0] - stack[1], stack[2:].T, dropped, horizon, cov, lags)
    return Efficiency(coefficients=tuple(fit.coefficients.tolist()), **vars(fit.test))


def recalibrate(
    actual: ArrayLike, forecast: ArrayLike, horizon: int = 1, *, least: int = 20
) -> Array:
    """Replace each forecast by alpha + beta f, fitted on the pairs whose outcome was known at its origin.

    NaN until `least` such pairs exist.
    """
    common_sample(actual=actual, forecast=forecast, horizon=horizon)
    y, f = np.asarray(actual, dtype=float), np.asarray(forecast, dtype=float)
    present = ~np.isnan(y + f)
    level = f[present][0]  # Sums about an early value do not cancel.
    y, f = y - level, f - level
    terms = np.where(present, [np.ones(len(y)), f, y, f * f, f * y], 0)
    n, sum_f, sum_y, sum_ff, sum_fy = np.pad(terms.cumsum(axis=1), [(0, 0), (horizon, 0)])[
        :, : len(y)
    ]
    spread = n * sum_ff - sum_f**2
    beta = (n * sum_fy - sum_f * sum_y) / np.where((n >= least) & (spread > 0), spread, np.nan)
    return level + (sum_y - beta * sum_f) / np.maximum(n, 1) + beta * f
