"""Regress forecast errors on a few variables, and test that every coefficient is zero.

Thousands of small regressions are solved at once, which a call to statsmodels for each could not
match. The tests hold the results to statsmodels' and R's.
"""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from scipy import special

from roadtest._utils.checks import require_choice, require_count
from roadtest._utils.types import Array
from roadtest.evaluation.caution import size_caution
from roadtest.evaluation.sample import centred, largest, negligible
from roadtest.evaluation.variance import (
    cosine_terms,
    cosine_variance,
    count_dates,
    effective_dates,
    fill_gaps,
    kernel_variance,
    persistence,
    persistence_with_overlap,
)

Covariance = Literal["auto", "classical", "hc1", "hc3", "newey-west", "cosine"]
FULL_LEVERAGE = 1 - 1e-10


@dataclass(frozen=True, kw_only=True)
class Regressions:
    """Many regressions. The first axis of each array runs over them.

    Attributes
    ----------
    coefficients, standard_errors : ndarray
        The intercept comes first. NaN where a regression is undefined.
    t_df : ndarray
        The degrees of freedom of a single coefficient's test.
    wald, pvalue, f_df : ndarray
        The joint test: its statistic, and its p-value and denominator degrees of freedom under
        the F law.
    cov, lags
        The covariance estimator that was really used.
    notes : list of str
        Why a regression is undefined, or a caution about its p-value.
    """

    coefficients: Array
    standard_errors: Array
    t_df: Array
    wald: Array
    pvalue: Array
    f_df: Array
    cov: str
    lags: int | None
    notes: list[str]

    def coefficient_pvalues(self, index: int) -> Array:
        """Return two-sided p-values for the null that the coefficient at `index` is zero."""
        statistic = self.coefficients[:, index] / self.standard_errors[:, index]
        return 2 * special.stdtr(self.t_df, -np.abs(statistic))


def regress(
    errors: Array, regressors: Array, steps: int, cov: Covariance = "auto", lags: int | None = None
) -> Regressions:
    """Regress each row of `errors` on a constant and its `regressors`.

    `errors` is problems by dates, and `regressors` is problems by variables by dates, with the
    same gaps. `steps` forecasts overlap. `cov` and `lags` are as in `mincer_zarnowitz`.
    """
    n = count_dates(errors)
    k = regressors.shape[1] + 1
    cov, lags = _choose_covariance(cov, lags, steps, int(n.min()))
    if cov == "cosine":
        t_df = cosine_terms(n, persistence_with_overlap(errors, steps), fewest=k + 1)
        f_df = t_df - k + 1
    else:
        t_df = f_df = n - k

    design, to_units = _standardise(errors, regressors)
    gram = design @ design.mT
    solvable = np.linalg.matrix_rank(gram) == k
    bread = np.linalg.inv(_or_identity(gram, solvable))
    standardised = bread @ design @ fill_gaps(errors)[..., None]
    residuals = errors - (standardised.mT @ design)[:, 0]
    size = np.maximum(largest(errors), largest(regressors).max(axis=1, initial=0))
    exact = negligible(residuals, size)

    sandwich = bread @ _meat(design, residuals, bread, cov, lags or 0, t_df) @ bread
    defined = solvable & ~exact & np.isfinite(sandwich).all(axis=(1, 2))
    defined &= np.linalg.matrix_rank(_or_identity(sandwich, defined)) == k
    sandwich = _or_identity(sandwich, defined)
    wald = (standardised.mT @ np.linalg.solve(sandwich, standardised)).ravel()
    wald[~defined] = np.nan
    variances = np.diagonal(to_units @ sandwich @ to_units.mT, axis1=1, axis2=2)

    too_dependent = _too_dependent(n, regressors, steps, cov)
    notes = []
    for problem in range(len(errors)):
        if not solvable[problem]:
            notes.append("undefined: a regressor is constant or repeats another")
        elif exact[problem]:
            notes.append("undefined: the fit is exact")
        elif not defined[problem]:
            notes.append(f"undefined: the {cov} covariance is singular")
        else:
            notes.append(size_caution(n[problem], too_dependent=too_dependent[problem]))
    return Regressions(
        coefficients=np.where(solvable[:, None], (to_units @ standardised)[..., 0], np.nan),
        standard_errors=np.sqrt(np.where(defined[:, None], variances, np.nan)),
        t_df=t_df,
        wald=wald,
        pvalue=special.fdtrc(k, f_df, wald / k * f_df / t_df),
        f_df=f_df,
        cov=cov,
        lags=lags,
        notes=notes,
    )


def _choose_covariance(
    cov: Covariance, lags: int | None, steps: int, n: int
) -> tuple[Covariance, int | None]:
    require_choice("cov", cov, get_args(Covariance))
    if cov == "auto" and lags is None:
        return ("hc3" if steps == 1 else "cosine"), None
    if cov in ("auto", "newey-west"):
        if lags is None:
            lags = max(steps - 1, int(4 * (n / 100) ** (2 / 9)))
        require_count("lags", lags, least=0, most=n - 1)
        return "newey-west", lags
    if lags is not None:
        raise ValueError(f'lags applies to cov="newey-west", not to {cov!r}.')
    return cov, None


def _standardise(errors: Array, regressors: Array) -> tuple[Array, Array]:
    """Return the design, with zeros in its gaps, and the map from its coefficients to the units.

    Standardised regressors keep the algebra well conditioned at any level and in any units.
    A constant regressor becomes a row of zeros.
    """
    deviations = centred(regressors)
    constant = negligible(deviations, largest(regressors))
    scale = np.where(constant, np.inf, np.nanstd(regressors, axis=-1))
    intercept = ~np.isnan(errors)[:, None]
    design = np.concatenate([intercept, fill_gaps(deviations / scale[..., None])], axis=1)

    to_units = np.tile(np.eye(design.shape[1]), (len(errors), 1, 1))
    to_units[:, 1:] /= scale[..., None]
    to_units[:, 0, 1:] = -np.nanmean(regressors, axis=-1) / scale
    return design, to_units


def _or_identity(matrices: Array, usable: Array) -> Array:
    """Put the identity in place of each unusable matrix, so that the others can be solved."""
    return np.where(usable[:, None, None], matrices, np.eye(matrices.shape[-1]))


def _meat(
    design: Array, residuals: Array, bread: Array, cov: str, lags: int, terms: Array
) -> Array:
    """Return the middle of the sandwich estimator of the coefficients' covariance."""
    n = count_dates(residuals)[:, None, None]
    k = design.shape[1]
    if cov == "classical":
        squares = np.nansum(residuals**2, axis=-1)[:, None, None]
        return design @ design.mT * squares / (n - k)
    if cov == "cosine":
        return n * cosine_variance(design * residuals[:, None], terms)
    if cov == "hc3":
        leverage = ((bread @ design) * design).sum(axis=1)
        scaled = residuals / (1 - np.minimum(leverage, FULL_LEVERAGE))
        meat = n * kernel_variance(design * scaled[:, None], lags=0)
        meat[leverage.max(axis=1) > FULL_LEVERAGE] = np.nan
        return meat
    meat = n * kernel_variance(design * residuals[:, None], lags)
    if cov == "hc1":
        return meat * n / (n - k)
    return meat


def _too_dependent(n: Array, regressors: Array, steps: int, cov: str) -> Array:
    """Tell where simulation finds that the joint test rejects too often."""
    memory = persistence(regressors).max(axis=1, initial=0)
    too_dependent = effective_dates(n, memory) < (7 if steps == 1 else 16)
    if cov != "cosine" and steps > 1:
        too_dependent[:] = True
    if cov == "newey-west":
        too_dependent |= n < 200
    return too_dependent
