"""Our own smoother: a blend of several speeds, learnt separately for a distribution's level, spread and skew."""

from dataclasses import dataclass

import numpy as np
from scipy.signal import lfilter

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.distributions.base import DistributionModel, ForecastPath, running_means
from roadtest.models.distributions.wes import smooth


@dataclass
class SpeedBlend(DistributionModel):
    """Forecast a smoother of the `anchor` speed, corrected by its distance from the running mean and other `speeds`.

    The weights sum to one, so a shift of level passes through. They are refitted at every row by
    least squares that forgets at the rate `forgetting`, and shrinks to the anchor as if by
    `prior_rows` rows. A `season` adds a smoother of the errors that far apart.
    """

    anchor: float = 0.08
    speeds: tuple[float, ...] = (0.02, 0.3, 1.0)
    season: int | None = 7
    forgetting: float = 0.002
    prior_rows: float = 10.0

    def _path(self, Q: Array, start: int) -> ForecastPath:
        for speed in [self.anchor, *self.speeds, self.forgetting]:
            require_share("A speed", speed, whole=True)
        level = Q.mean(axis=1, keepdims=True)
        spread = (Q - Q[:, ::-1]) / 2
        return sum(
            self._blend(part)[start - 1 :] for part in (level, spread, Q - level - spread)
        ), {}  # type: ignore[return-value]

    def _blend(self, part: Array) -> Array:
        """Row t forecasts row t + 1."""
        anchor = smooth(part, self.anchor)
        errors = part[1:] - anchor[:-1]
        pulls = 1 + len(self.speeds) + (self.season is not None)
        X = np.zeros((len(part), pulls, part.shape[1]))
        np.subtract(running_means(part), anchor, out=X[:, 0])
        for pull, speed in enumerate(self.speeds, 1):
            np.subtract(smooth(part, speed), anchor, out=X[:, pull])
        if self.season is not None:
            require_count("season", self.season, 2)
            for phase in range(min(self.season, len(errors))):
                alike = lfilter([0.1], [1, -0.9], errors[phase :: self.season], axis=0)
                later = X[phase + self.season :: self.season, -1]
                later[:] = alike[: len(later)]

        def remembered(terms: Array) -> Array:
            return lfilter([1], [1, self.forgetting - 1], terms, axis=0)

        gram, cross = remembered(X[:-1] @ X[:-1].mT), remembered(X[:-1] @ errors[:, :, None])
        rows = remembered(np.ones((len(errors), 1, 1)))
        ridge = self.prior_rows * np.trace(gram, axis1=1, axis2=2)[:, None, None] / (rows * pulls)
        weights = np.linalg.solve(gram + np.where(ridge > 0, ridge, 1) * np.eye(pulls), cross)
        anchor[1:] += (weights.mT @ X[1:])[:, 0]
        return anchor
