"""The Tube loss's two settings, and their choice on validation rows."""

from collections.abc import Sequence
from typing import Any, Literal

from roadtest._utils.checks import require_share
from roadtest.models.base import estimator
from roadtest.models.intervals.base import IntervalModel, Trial

R_GRID = (0.5, 0.3, 0.7, 0.1, 0.9)
DELTA_GRID = (0.005, 0.01, 0.02, 0.04, 0.08)


@estimator
class TubeSettings(IntervalModel):
    """`r` below 0.5 moves the interval down, which suits noise with a long right tail.

    `delta` trades coverage for width: the model aims at coverage - 2 delta. "auto" takes the r that
    is narrowest at the target, then raises delta while validation coverage stays at the target.
    """

    r: float | Literal["auto"] = 0.5
    delta: float | Literal["auto"] = 0.0

    def _aim(self) -> float:
        return self.coverage - 2 * (0.0 if self.delta == "auto" else self.delta)

    def _search(self, attempt: Any, grid: dict[str, Sequence[Any]]) -> Trial:
        if self.r == "auto":
            grid = {"r": R_GRID} | grid
        best = super()._search(attempt, grid | ({"delta": [0.0]} if self.delta == "auto" else {}))
        for delta in DELTA_GRID if self.delta == "auto" and best.covered > self.coverage else ():
            if (
                2 * delta >= self.coverage
                or (trial := attempt(best.settings | {"delta": delta})).covered < self.coverage
            ):
                break
            best = trial
        return best

    def fit(self, X: Any, y: Any) -> Any:
        require_share("coverage", self.coverage)
        if self.r != "auto":
            require_share("r", self.r)
        if self.delta != "auto" and not (
            isinstance(self.delta, float | int) and 0 <= self.delta < self.coverage / 2
        ):
            raise ValueError(
                f'delta must be "auto", or at least 0 and below half the coverage, not {self.delta!r}.'
            )
        super().fit(X, y)
        self.r_, self.delta_ = (
            self.chosen_.get(name, getattr(self, name)) for name in ["r", "delta"]
        )
        return self
