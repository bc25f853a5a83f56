"""Conformal intervals around any regressor, or any interval model."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import check_is_fitted

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array, ArrayLike
from roadtest.models.intervals.base import IntervalScoring
from roadtest.models.intervals.bounds import (
    Ties,
    allowance_for_persistence,
    conformal_margin,
    fewest_calibration_rows,
    signed_misses,
    widen,
)
from roadtest.models.intervals.held_out import checked_outcomes
from roadtest.models.intervals.splits import (
    blocked_folds,
    fewest_rows_for_folds,
    has_order,
    is_enough_to_calibrate,
)

USUAL_COVERAGE = 0.9


class Conformal(IntervalScoring, BaseEstimator):
    """An interval around any regressor, from its errors on rows that it was not fitted on.

    A point forecast gets the same margin on either side. A model that has `predict_interval` has
    both its bounds moved by one margin: that is TCR around a Tube model, and CQR around a quantile
    model.

    `fit` alone is enough. It deals blocks of neighbouring rows to folds, takes the margin from the
    errors on each fold of a fit to the others, and fits the model on all rows. Or `calibrate` takes
    the margin from rows of your own choice. That is split conformal prediction, whose guarantee is
    exact when those rows and the new ones are exchangeable.

    Parameters
    ----------
    model : estimator
        Anything with `fit`, and `predict` or `predict_interval`, such as a scikit-learn regressor
        or Pipeline. It is copied, and gets `X` as you give it. Our own interval models calibrate
        themselves, so wrap them with ``calibrate=False``.
    coverage : float, optional
        The share of new outcomes that the intervals should hold, in (0, 1). By default it is the
        model's own `coverage`, or 0.9 if it has none.
    n_folds : int or None, default 5
        The number of folds, at least 2. On a long table whose neighbouring outcomes are
        uncorrelated, one fold gives enough errors, and the others are skipped. With None, `fit`
        fits the model just once, and `calibrate` must follow.

    Attributes
    ----------
    model_ : estimator
        The copy that was fitted on all the rows given to `fit`.
    margin_ : float
        How far each bound is moved out, in the outcome's units.

    References
    ----------
    Lei, G'Sell, Rinaldo, Tibshirani and Wasserman (2018), "Distribution-free predictive inference
    for regression", Journal of the American Statistical Association 113.

    Romano, Patterson and Candes (2019), "Conformalized quantile regression", NeurIPS.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> from sklearn.linear_model import LinearRegression
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(1000, 1))
    >>> y = 10 * X[:, 0] + rng.normal(size=1000)
    >>> model = rt.Conformal(LinearRegression(), coverage=0.95).fit(X, y)
    >>> model.predict_interval([[1.0]]).round()
    array([[ 8., 12.]])
    """

    def __init__(self, model: Any, coverage: float | None = None, n_folds: int | None = 5) -> None:
        self.model = model
        self.coverage = coverage
        self.n_folds = n_folds

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit the model and, unless `n_folds` is None, find the margin.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The predictors, in any form that the model takes. Leave rows of a time series in their
            order.
        y : array or Series of shape (n_rows,)
            The outcomes, none of them missing.

        Returns
        -------
        self
        """
        require_share("coverage", self._promised_coverage())
        self.__dict__.pop("margin_", None)
        if self.n_folds is not None:
            self._cross_fit(X, y, self.n_folds)
        self.model_ = clone(self.model, safe=False).fit(X, y)
        return self

    def calibrate(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Take the margin from rows that `fit` did not see, in place of any earlier margin.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The same predictors as in `fit`. A coverage of 0.9 needs 9 rows, and 0.99 needs 99.
        y : array or Series of shape (n_rows,)
            The outcomes, none of them missing.

        Returns
        -------
        self
        """
        check_is_fitted(self, "model_")
        bounds = _own_bounds(self.model_, X)
        self._set_margin(bounds, checked_outcomes(y, bounds))
        return self

    def predict_interval(self, X: ArrayLike) -> Array:
        """Forecast an interval for each row.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The same predictors as in `fit`.

        Returns
        -------
        ndarray of shape (n_rows, 2)
            The lower and the upper bound, never crossed.
        """
        check_is_fitted(self, "model_")
        if not hasattr(self, "margin_"):
            raise NotFittedError(
                "With n_folds=None, call calibrate on rows that the fit did not see, "
                "before predict_interval."
            )
        return self.ties_.take_in(widen(_own_bounds(self.model_, X), self.margin_))

    def predict(self, X: ArrayLike) -> Array:
        """The middle of each row's interval. For a regressor, that is its own forecast.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The same predictors as in `fit`.

        Returns
        -------
        ndarray of shape (n_rows,)
        """
        check_is_fitted(self, "model_")
        return _own_bounds(self.model_, X).mean(axis=1)

    def _promised_coverage(self) -> float:
        if self.coverage is not None:
            return self.coverage
        return getattr(_last_step(self.model), "coverage", USUAL_COVERAGE)

    def _cross_fit(self, X: Any, y: Any, n_folds: int) -> None:
        require_count("n_folds", n_folds, 2)
        coverage = self._promised_coverage()
        outcomes = checked_outcomes(y, X)
        fewest = fewest_calibration_rows(coverage)
        needed = fewest_rows_for_folds(n_folds, fewest)
        if len(outcomes) < needed:
            raise ValueError(
                f"Coverage {coverage:g} needs at least {fewest} calibration rows, and so {needed} "
                f"rows for {n_folds} folds, not {len(outcomes)}. Give more rows, or set "
                "n_folds=None and call calibrate on other rows."
            )
        ordered = has_order(outcomes[:, None])
        splits = blocked_folds(len(outcomes), n_folds, ordered=ordered)
        if not ordered and is_enough_to_calibrate(len(outcomes) / n_folds, coverage):
            splits = splits[-1:]
        bounds = []
        for split in splits:
            model = clone(self.model, safe=False)
            model.fit(_safe_indexing(X, split.training), _safe_indexing(y, split.training))
            bounds.append(_own_bounds(model, _safe_indexing(X, split.calibration)))
        calibration = np.concatenate([split.calibration for split in splits])
        self._set_margin(np.concatenate(bounds), outcomes[calibration], ordered=ordered)

    def _set_margin(self, bounds: Array, outcomes: Array, *, ordered: bool = False) -> None:
        if not np.isfinite(bounds).all():
            raise ValueError("The model gave a missing or infinite forecast for a held-out row.")
        coverage = self._promised_coverage()
        misses = signed_misses(bounds, outcomes)
        allowance = allowance_for_persistence(misses, coverage) if ordered else 1
        self.margin_ = conformal_margin(misses, coverage, allowance)
        self.ties_ = Ties.among(outcomes)


def _last_step(model: Any) -> Any:
    return model[-1] if isinstance(model, Pipeline) else model


def _own_bounds(model: Any, X: Any) -> Array:
    """A fitted model's interval before any margin. A point forecast is an interval of no width."""
    last_step = _last_step(model)
    if not hasattr(last_step, "predict_interval"):
        forecasts = np.asarray(model.predict(X), dtype=float).ravel()
        return np.column_stack([forecasts, forecasts])
    if isinstance(model, Pipeline) and len(model) > 1:
        X = model[:-1].transform(X)  # A Pipeline does not pass on predict_interval.
    return np.sort(last_step.predict_interval(X))
