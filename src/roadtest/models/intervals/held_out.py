"""What interval and quantile models share: fits that each hold out some of the rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.utils import check_array, check_consistent_length, column_or_1d

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array, ArrayLike
from roadtest.models.base import TableModel, draw_seeds, estimator
from roadtest.models.intervals.bounds import (
    Ties,
    allowance_for_persistence,
    allowance_for_stopping,
    conformal_margin,
    fewest_calibration_rows,
)
from roadtest.models.intervals.splits import (
    Rows,
    Split,
    blocked_folds,
    fewest_rows_for_folds,
    has_order,
    hold_out_last,
    is_enough_to_calibrate,
)

N_FOLDS = 5
USUAL_VALIDATION_FRACTION = 1 / N_FOLDS


@dataclass(frozen=True)
class Plan:
    """What to fit a model on.

    Attributes
    ----------
    rows : Rows
        All the rows, in standard units.
    ordered : bool
        Whether the splits allow for an order in the rows.
    splits : list of Split
        One held-out part, or the folds.
    seeds : list of int
        One for each member.
    """

    rows: Rows
    ordered: bool
    splits: list[Split]
    seeds: list[int]

    def margin(self, misses: Array, coverage: float) -> float:
        """How far to move bounds out for `coverage`, given the calibration rows' `misses`."""
        if len(self.splits) == 1:
            return conformal_margin(misses, coverage)
        if self.ordered:
            return conformal_margin(misses, coverage, allowance_for_persistence(misses, coverage))
        allowance = allowance_for_stopping(len(self.splits), coverage)
        return conformal_margin(misses, coverage, allowance)

    def calibration_outcomes(self) -> Array:
        """The outcomes of the calibration rows, split after split."""
        return np.concatenate([self.rows.y[split.calibration] for split in self.splits])


@dataclass(frozen=True)
class Ensemble:
    """A `model`, which holds the settings, and its fitted `members` for each split."""

    model: HeldOutModel
    members: list[list[Any]]

    def outputs(self, Z: Array) -> Array:
        """The outputs for new rows `Z`."""
        # If most splits put a bound on a tied outcome, the median is there too. A mean is not.
        return np.median([self._average(members, Z) for members in self.members], axis=0)

    def calibration_outputs(self, plan: Plan) -> Array:
        """The outputs for each calibration row of the `plan`, from members that held it out."""
        parts = [
            self._average(members, plan.rows.Z[split.calibration])
            for members, split in zip(self.members, plan.splits, strict=True)
        ]
        return np.concatenate(parts)

    def _average(self, members: list[Any], Z: Array) -> Array:
        return np.mean([self.model._outputs(member, Z) for member in members], axis=0)


@estimator
class HeldOutModel(TableModel):
    """A model that stops its training, and is calibrated, on rows that it holds out.

    A subclass writes `_train` and `_outputs`, both in standard units.

    Parameters
    ----------
    calibrate : bool, default True
        Correct the forecasts by their errors on the held-out rows, so that an overfitted model
        still keeps its promise on new rows.
    validation_fraction : float or None, default None
        How rows are held out to stop training, tune and calibrate. None cross-fits: 10 blocks of
        neighbouring rows are dealt to 5 folds, each fold is held out of one fit, and the forecast
        is the median of the 5 fits. That suits independent, time-ordered and sorted rows alike.
        None holds out just one fifth where that is enough: with `calibrate` off, or on a long
        table (2,500 rows at a coverage of 0.9) whose neighbouring rows are uncorrelated.
        A number in (0, 1) always holds out one part, of that share. 0 holds out nothing, and
        needs `calibrate` off.
    shuffle : bool, default True
        Whether a single held-out part is drawn at random. If False it is the last rows.
        Cross-fitting never shuffles.
    n_members : int, default 1
        The number of fits, from different seeds, to average on each split.
    random_state : int or None, default 0
        The seed of the split and of the training.

    Attributes
    ----------
    n_splits_ : int
        5 if the model was cross-fitted, and otherwise 1.
    """

    calibrate: bool = True
    validation_fraction: float | None = None
    shuffle: bool = True
    n_members: int = 1
    random_state: int | None = 0

    def _train(self, training: Rows, validation: Rows | None, seed: int) -> Any:
        """Fit one member."""
        raise NotImplementedError

    def _outputs(self, member: Any, Z: Array) -> Array:
        """A member's forecasts: a column for each bound or quantile."""
        raise NotImplementedError

    def _plan(self, X: ArrayLike, y: ArrayLike, coverage: float) -> Plan:
        """Check and scale the rows, and split them so that `coverage` can be calibrated."""
        require_count("n_members", self.n_members)
        rows = Rows(*self._scale_training(X, y))
        self.ties_ = Ties.among(np.asarray(y, dtype=float).ravel())
        split_seed, *seeds = draw_seeds(self.random_state, 1 + self.n_members)
        may_cross_fit = self.calibrate and self.validation_fraction is None
        ordered = may_cross_fit and has_order(np.column_stack(rows))
        n_rows = len(rows.y)
        is_long = is_enough_to_calibrate(USUAL_VALIDATION_FRACTION * n_rows, coverage)
        if may_cross_fit and (ordered or not is_long):
            fewest = fewest_rows_for_folds(N_FOLDS, fewest_calibration_rows(coverage))
            _require_rows(n_rows, fewest, coverage)
            splits = blocked_folds(n_rows, N_FOLDS, ordered=ordered)
        else:
            splits = [self._one_split(n_rows, coverage, split_seed)]
        self.n_splits_ = len(splits)
        return Plan(rows, ordered, splits, seeds)

    def _one_split(self, n_rows: int, coverage: float, seed: int) -> Split:
        fraction = self.validation_fraction
        if fraction == 0 and not self.calibrate:
            return hold_out_last(np.arange(n_rows), 0)
        if fraction is None:
            fraction = USUAL_VALIDATION_FRACTION
        require_share("With calibrate on, validation_fraction", fraction)
        fewest = fewest_calibration_rows(coverage)
        n_held_out = max(round(fraction * n_rows), fewest)
        _require_rows(n_rows, n_held_out + max(2, fewest), coverage)
        if self.shuffle:
            return hold_out_last(np.random.default_rng(seed).permutation(n_rows), n_held_out)
        return hold_out_last(np.arange(n_rows), n_held_out)

    def _fit_ensemble(self, plan: Plan) -> Ensemble:
        Z, y = plan.rows
        members = []
        for split in plan.splits:
            training = Rows(Z[split.training], y[split.training])
            validation = None
            if len(split.stopping) > 0:
                validation = Rows(Z[split.stopping], y[split.stopping])
            members.append([self._train(training, validation, seed) for seed in plan.seeds])
        return Ensemble(self, members)


def _require_rows(n_rows: int, fewest: int, coverage: float) -> None:
    if n_rows < fewest:
        raise ValueError(
            f"Coverage {coverage:g} needs at least {fewest} rows, not {n_rows} samples."
        )


def checked_outcomes(y: ArrayLike, rows: ArrayLike) -> Array:
    """The outcomes `y` as floats: a finite one for each of the `rows`."""
    outcomes = column_or_1d(check_array(y, dtype=float, ensure_2d=False, input_name="y"))
    check_consistent_length(rows, outcomes)
    return outcomes
