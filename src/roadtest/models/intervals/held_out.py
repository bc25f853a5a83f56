"""What interval and quantile models share: fits that each hold out some of the rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_array, check_consistent_length, column_or_1d

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.base import TableModel, draw_seeds, estimator
from roadtest.models.intervals.bounds import Ties, fewest_calibration_rows
from roadtest.models.intervals.splits import (
    Rows,
    Split,
    blocked_folds,
    hold_out_last,
    one_part_is_enough,
)

N_FOLDS = 5
USUAL_VALIDATION_FRACTION = 1 / N_FOLDS


@dataclass(frozen=True)
class Plan:
    """The `rows` in standard units, their `splits`, and the `seeds` of the members."""

    rows: Rows
    splits: list[Split]
    seeds: list[int]

    def held_out_outcomes(self) -> Array:
        """The outcomes of the held-out rows, split after split."""
        return np.concatenate([self.rows.y[split.held_out] for split in self.splits])


@dataclass(frozen=True)
class Ensemble:
    """A `model`, which holds the settings, and its fitted `members` for each split."""

    model: "HeldOutModel"
    members: list[list[Any]]

    def outputs(self, Z: Array) -> Array:
        """The outputs for new rows `Z`."""
        # If most splits put a bound on a tied outcome, the median is there too. A mean is not.
        return np.median([self._average(members, Z) for members in self.members], axis=0)

    def held_out_outputs(self, plan: Plan) -> Array:
        """The outputs for each held-out row of the `plan`, from members that it did not train."""
        parts = [
            self._average(members, plan.rows.Z[split.held_out])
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
        How rows are held out to stop training, tune and calibrate. None cross-fits: 20 blocks of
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
        splits = self._split(rows, coverage, split_seed)
        self.n_splits_ = len(splits)
        return Plan(rows, splits, seeds)

    def _split(self, rows: Rows, coverage: float, seed: int) -> list[Split]:
        n_rows = len(rows.y)
        fraction = self.validation_fraction
        if fraction == 0 and not self.calibrate:
            return [hold_out_last(np.arange(n_rows), 0)]
        if fraction is None:
            fraction = USUAL_VALIDATION_FRACTION
        require_share("With calibrate on, validation_fraction", fraction)

        fewest = fewest_calibration_rows(coverage)
        n_held_out = max(round(fraction * n_rows), fewest)
        needed = n_held_out + max(2, fewest)
        cross_fits = self._cross_fits(rows, coverage)
        if cross_fits:
            needed = max(needed, N_FOLDS)
        if n_rows < needed:
            raise ValueError(
                f"Coverage {coverage:g} needs at least {needed} rows, not {n_rows} samples."
            )
        if cross_fits:
            return blocked_folds(n_rows, N_FOLDS)
        if self.shuffle:
            return [hold_out_last(np.random.default_rng(seed).permutation(n_rows), n_held_out)]
        return [hold_out_last(np.arange(n_rows), n_held_out)]

    def _cross_fits(self, rows: Rows, coverage: float) -> bool:
        if self.validation_fraction is not None or not self.calibrate:
            return False
        return not one_part_is_enough(
            np.column_stack(rows), held_out_share=USUAL_VALIDATION_FRACTION, coverage=coverage
        )

    def _fit_ensemble(self, plan: Plan) -> Ensemble:
        Z, y = plan.rows
        members = []
        for split in plan.splits:
            training = Rows(Z[split.training], y[split.training])
            validation = None
            if len(split.held_out) > 0:
                validation = Rows(Z[split.held_out], y[split.held_out])
            members.append([self._train(training, validation, seed) for seed in plan.seeds])
        return Ensemble(self, members)


def checked_outcomes(y: ArrayLike, rows: ArrayLike) -> Array:
    """The outcomes `y` as floats: a finite one for each of the `rows`."""
    outcomes = column_or_1d(check_array(y, dtype=float, ensure_2d=False, input_name="y"))
    check_consistent_length(rows, outcomes)
    return outcomes
