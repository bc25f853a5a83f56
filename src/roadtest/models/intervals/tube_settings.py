"""The Tube loss's two settings, and their choice on held-out rows."""

from numbers import Real
from typing import Literal, Self, cast

from roadtest._utils.checks import require_share
from roadtest.models.base import estimator
from roadtest.models.intervals.base import Grid, IntervalModel, Trial
from roadtest.models.intervals.held_out import Plan

R_GRID = (0.5, 0.3, 0.7, 0.1, 0.9)
DELTA_GRID = (0.005, 0.01, 0.02, 0.04, 0.08)
# With delta=None: delta as a share of the rate of misses. Chosen by benchmarks/tube_delta.py.
LIGHT_DELTA = 0.4


@estimator
class TubeSettings(IntervalModel):
    """A model trained on the Tube loss.

    Parameters
    ----------
    r : float or "auto", default 0.5
        In (0, 1). Below 0.5 it moves the interval down, which suits noise with a long right tail.
        "auto" takes whichever of 0.1, 0.3, 0.5, 0.7 and 0.9 is narrowest at the target coverage.
    delta : float, "auto" or None, default 0.0
        The cost of a unit of width. A number, from 0 to below half the coverage, trades coverage
        for width: the model aims at ``coverage - 2 * delta``. "auto" raises delta from 0 for as
        long as the held-out coverage stays at the target. None trains with a light delta (0.04 at
        a coverage of 0.9) and calibrates back to the full coverage, as a delta in `tune` does; with
        `calibrate` off it is 0.

    Attributes
    ----------
    r_ : float
        The r that was trained with.
    delta_ : float
        The delta that was trained with.
    """

    r: float | Literal["auto"] = 0.5
    delta: float | Literal["auto"] | None = 0.0

    @property
    def r_(self) -> float:
        """The r that was trained with."""
        return self._chosen_model()._training_r()

    @property
    def delta_(self) -> float:
        """The delta that was trained with."""
        return self._chosen_model()._training_delta()

    def _chosen_model(self) -> Self:
        return cast(Self, self.trial_.ensemble.model)

    def _check_settings(self) -> None:
        super()._check_settings()
        if self.r != "auto":
            require_share("r", self.r)
        if self.delta is None or self.delta == "auto":
            return
        if not (isinstance(self.delta, Real) and 0 <= self.delta < self.coverage / 2):
            raise ValueError(
                'delta must be "auto", None, or at least 0 and below half the coverage, '
                f"not {self.delta!r}."
            )

    def _target_coverage(self) -> float:
        if self.delta is None or self.delta == "auto":
            return self.coverage
        return self.coverage - 2 * self.delta

    def _training_r(self) -> float:
        assert self.r != "auto", "The search gives each trial a number."
        return self.r

    def _training_delta(self) -> float:
        assert self.delta != "auto", "The search gives each trial a number."
        if self.delta is not None:
            return self.delta
        if not self.calibrate:
            return 0.0  # Nothing would restore the coverage that a delta gives up.
        return LIGHT_DELTA * min(self.coverage, 1 - self.coverage)

    def _search(self, plan: Plan, grid: Grid) -> Trial:
        if self.r == "auto":
            grid = {"r": R_GRID, **grid}
        if self.delta != "auto":
            return super()._search(plan, grid)
        return self._raise_delta(plan, super()._search(plan, {**grid, "delta": [0.0]}))

    def _raise_delta(self, plan: Plan, best: Trial) -> Trial:
        """The paper's recalibration: spend any spare coverage on a narrower interval."""
        if best.covered <= self.coverage:
            return best
        for delta in DELTA_GRID:
            if 2 * delta >= self.coverage:
                break
            trial = self._try(plan, best.settings | {"delta": delta})
            if trial.covered < self.coverage:
                break
            best = trial
        return best
