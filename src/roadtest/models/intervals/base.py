"""What every interval model shares: tuning, calibration, and the methods that users call."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import product
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin
from sklearn.utils import Tags

from roadtest._utils.checks import require_share
from roadtest._utils.types import Array, ArrayLike
from roadtest.models.base import estimator
from roadtest.models.intervals.bounds import (
    interval_scores,
    share_covered,
    signed_misses,
    widen,
)
from roadtest.models.intervals.held_out import Ensemble, HeldOutModel, Plan, checked_outcomes

Grid = Mapping[str, Sequence[Any]]


@dataclass(frozen=True)
class Trial:
    """A fit under one choice of settings, and how it did on the held-out rows.

    Attributes
    ----------
    settings : dict
        The choice.
    ensemble : Ensemble
        The fit.
    covered : float
        The share of the held-out outcomes that it covered as trained.
    margin : float
        How far both bounds must move out to meet the target, in standard units.
    width : float
        The mean width once they have moved, in standard units.
    """

    settings: dict[str, Any]
    ensemble: Ensemble
    covered: float = np.nan
    margin: float = 0.0
    width: float = np.nan


class IntervalScoring(RegressorMixin):
    """Makes scikit-learn's searches judge a model by its intervals, not by their middle."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True  # The score is never positive, unlike a good R2.
        return tags

    def _promised_coverage(self) -> float:
        raise NotImplementedError

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The negative of the mean interval score, so that higher is better.

        A row's interval score is its width, plus 2 / (1 - coverage) times the distance by which
        it misses the outcome.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The same predictors as in `fit`.
        y : array or Series of shape (n_rows,)
            The outcomes.
        sample_weight : array of shape (n_rows,), optional
            Each row's weight in the mean.

        Returns
        -------
        float
        """
        bounds = self.predict_interval(X)
        scores = interval_scores(bounds, checked_outcomes(y, bounds), self._promised_coverage())
        weights = None if sample_weight is None else np.asarray(sample_weight, dtype=float)
        return -float(np.average(scores, weights=weights))


@estimator
class IntervalModel(IntervalScoring, HeldOutModel):
    """A model whose two outputs are a lower and an upper bound.

    Parameters
    ----------
    coverage : float, default 0.9
        The share of new outcomes that the intervals should hold, in (0, 1).
    tune : dict of lists, optional
        Settings to try in every combination, such as ``{"learning_rate": [0.01, 0.003]}``. The
        one with the narrowest held-out intervals at the target coverage wins.

    Attributes
    ----------
    chosen_ : dict
        The settings that tuning chose. It is empty if nothing was tuned.
    validation_width_ : float
        The mean width on the held-out rows at the target coverage, in the outcome's units.
    """

    coverage: float = 0.9
    tune: Mapping[str, Sequence[Any]] | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train, tune and calibrate the model.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The predictors. Leave rows of a time series in their order. A missing value becomes
            its column's mean. A coverage of 0.9 needs 20 rows, and one of 0.99 needs 200.
        y : array or Series of shape (n_rows,)
            The outcomes, none of them missing.

        Returns
        -------
        self
        """
        self._check_settings()
        plan = self._plan(X, y, self._target_coverage())
        # Each trial copies this model, and must not keep an earlier fit alive.
        self.__dict__.pop("trial_", None)
        self.trial_ = self._search(plan, self.tune or {})
        self.chosen_ = self.trial_.settings
        self.validation_width_ = float(self.trial_.width * self.y_scaler_.scale)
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
        bounds = np.sort(self.predict_bounds(X))
        if self.calibrate:
            bounds = widen(bounds, self.trial_.margin * float(self.y_scaler_.scale))
        return self.ties_.take_in(bounds)

    def predict_bounds(self, X: ArrayLike) -> Array:
        """The two outputs as trained: not calibrated, and not reordered where they cross.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The same predictors as in `fit`.

        Returns
        -------
        ndarray of shape (n_rows, 2)
        """
        Z = self._scale(X)
        return self.y_scaler_.undo(self.trial_.ensemble.outputs(Z))

    def predict(self, X: ArrayLike) -> Array:
        """The middle of each row's interval.

        Parameters
        ----------
        X : array or DataFrame of shape (n_rows, n_predictors)
            The same predictors as in `fit`.

        Returns
        -------
        ndarray of shape (n_rows,)
        """
        return self.predict_interval(X).mean(axis=1)

    def _check_settings(self) -> None:
        require_share("coverage", self.coverage)

    def _promised_coverage(self) -> float:
        return self.coverage

    def _target_coverage(self) -> float:
        """The coverage to calibrate to."""
        return self.coverage

    def _search(self, plan: Plan, grid: Grid) -> Trial:
        """The trial that is narrowest at the target coverage."""
        choices = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
        if not choices:
            raise ValueError("Each setting in tune needs at least one value to try.")
        trials = (self._try(plan, settings) for settings in choices)
        return min(trials, key=lambda trial: trial.width)

    def _try(self, plan: Plan, settings: dict[str, Any]) -> Trial:
        outcomes = plan.calibration_outcomes()
        if settings and len(outcomes) == 0:
            raise ValueError(f"Choosing {', '.join(settings)} needs a validation_fraction above 0.")
        model = copy(self).set_params(**settings)
        model._check_settings()
        ensemble = model._fit_ensemble(plan)
        if len(outcomes) == 0:
            return Trial(settings, ensemble)
        bounds = np.sort(ensemble.calibration_outputs(plan))
        margin = plan.margin(signed_misses(bounds, outcomes), self._target_coverage())
        return Trial(
            settings,
            ensemble,
            covered=share_covered(bounds, outcomes),
            margin=margin,
            width=np.diff(widen(bounds, margin)).mean(),
        )
