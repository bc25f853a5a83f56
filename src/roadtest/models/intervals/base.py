"""What every interval model shares: a validation split, ensembles, tuning and calibration."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import product
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.base import TableModel, draw_seeds, estimator
from roadtest.models.intervals.conformal import conformal_margin, fewest_rows, widened

Rows = tuple[Array, Array]


@dataclass(frozen=True)
class Trial:
    """The members fitted under one choice of settings, and how they did on the validation rows."""

    settings: dict[str, Any]
    model: "IntervalModel"
    members: list[Any]
    covered: float = np.nan
    margin: float = 0.0
    width: float = np.nan  # Once the margin has brought the coverage to its target.

    def bounds(self, Z: Array) -> Array:
        return np.mean([self.model._bounds(member, Z) for member in self.members], axis=0)


@estimator
class IntervalModel(RegressorMixin, TableModel):
    """A share `validation_fraction` of the rows, the last if `shuffle` is off, is held out of training.

    Those rows stop training early; choose among the settings in `tune`, by width at the target
    coverage; and, if `calibrate` is on, set a margin that gives that coverage on new rows.
    With `n_members` above 1, the bounds of so many fits are averaged.
    """

    coverage: float = 0.9
    validation_fraction: float = 0.2
    shuffle: bool = True
    calibrate: bool = True
    tune: Mapping[str, Sequence[Any]] | None = None
    n_members: int = 1
    random_state: int | None = 0

    def _train(self, train_rows: Rows, validation: Rows | None, seed: int) -> Any:
        """Fit one member, in standard units."""
        raise NotImplementedError

    def _bounds(self, member: Any, Z: Array) -> Array:
        raise NotImplementedError

    def _aim(self) -> float:
        """The coverage to calibrate to."""
        return self.coverage

    def _search(self, attempt: Any, grid: dict[str, Sequence[Any]]) -> Trial:
        trials = (
            attempt(dict(zip(grid, values, strict=True))) for values in product(*grid.values())
        )
        return min(trials, key=lambda trial: trial.width)

    def fit(self, X: Any, y: Any) -> Self:
        require_share("coverage", self.coverage)
        require_count("n_members", self.n_members)
        Z, y = self._scale_training(X, y)
        split_seed, *seeds = draw_seeds(self.random_state, 1 + self.n_members)
        train, validation = self._split(Z, y, split_seed)

        def attempt(settings: dict[str, Any]) -> Trial:
            if settings and validation is None:
                raise ValueError(
                    f"Choosing {', '.join(settings)} needs a validation_fraction above 0."
                )
            model = copy(self).set_params(**settings)
            trial = Trial(
                settings, model, [model._train(train, validation, seed) for seed in seeds]
            )
            if validation is None:
                return trial
            bounds, outcomes = np.sort(trial.bounds(validation[0])), validation[1]
            margin = conformal_margin(bounds, outcomes, self._aim())
            covered = float(np.mean((bounds[:, 0] <= outcomes) & (outcomes <= bounds[:, 1])))
            return Trial(
                settings,
                model,
                trial.members,
                covered,
                margin,
                np.diff(widened(bounds, margin)).mean(),
            )

        self.__dict__.pop("trial_", None)  # Copies must not chain earlier fits.
        self.trial_ = self._search(attempt, dict(self.tune or {}))
        self.chosen_ = self.trial_.settings
        self.validation_width_ = float(self.trial_.width * self.y_scaler_.scale)
        return self

    def _split(self, Z: Array, y: Array, seed: int) -> tuple[Rows, Rows | None]:
        if self.validation_fraction == 0 and not self.calibrate:
            return (Z, y), None
        require_share("With calibrate on, validation_fraction", self.validation_fraction)
        held = max(round(self.validation_fraction * len(y)), fewest_rows(self._aim()))
        if len(y) - held < max(2, fewest_rows(self._aim())):
            needed = held + max(2, fewest_rows(self._aim()))
            raise ValueError(
                f"Coverage {self.coverage:g} needs at least {needed} rows, not {len(y)} samples."
            )
        order = (
            np.random.default_rng(seed).permutation(len(y)) if self.shuffle else np.arange(len(y))
        )
        return (Z[order[:-held]], y[order[:-held]]), (Z[order[-held:]], y[order[-held:]])

    def predict_bounds(self, X: Any) -> Array:
        """The two outputs as trained: neither reordered where they cross, nor calibrated."""
        Z = self._scale(X)
        return self.y_scaler_.undo(self.trial_.bounds(Z))

    def predict_interval(self, X: Any) -> Array:
        """Rows of lower and upper bounds, in order."""
        bounds = np.sort(self.predict_bounds(X))
        return (
            widened(bounds, self.trial_.margin * float(self.y_scaler_.scale))
            if self.calibrate
            else bounds
        )

    def predict(self, X: Any) -> Array:
        """The middle of the interval."""
        return self.predict_interval(X).mean(axis=1)

    def _tails(self) -> Array:
        return np.array([1 - self.coverage, 1 + self.coverage]) / 2
