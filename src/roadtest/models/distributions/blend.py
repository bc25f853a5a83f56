"""Our own smoother: a blend of speeds, learnt separately for the level, the spread and the skew."""

from dataclasses import dataclass

import numpy as np

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.distributions.base import ForecastPath
from roadtest.models.distributions.online import DiscountedSum, OnlineModel, Smoother

SEASONAL_SPEED = 0.1


@dataclass(eq=False)
class SpeedBlend(OnlineModel):
    """Forecast a distribution by a blend of exponential smoothers of several speeds.

    Each row is split into its level, its spread and its skew, and each part is forecast apart.
    The forecast is a smoother of the `anchor` speed, plus weighted corrections: the distance
    from it to the running mean and to the smoothers of the other `speeds`. So the smoothers'
    weights sum to one, and a shift of level passes through. The weights are refitted at every
    row, by least squares. This model is roadtest's own, and is in none of the papers.

    Parameters
    ----------
    anchor : float, default 0.08
        The weight of the newest row in the main smoother, above 0 and at most 1.
    speeds : tuple of float, default (0.02, 0.3, 1.0)
        The same weight for each other smoother. A speed of 1 gives the last row.
    season : int or None, default 7
        The number of rows in a cycle, at least 2. One more correction is then a smoother of the
        anchor's errors at the same point of earlier cycles. None leaves it out.
    forgetting : float, default 0.002
        The share of its weight in the least squares that a row loses each period, above 0 and at
        most 1.
    prior_rows : float, default 10
        The corrections shrink as if so many more rows had shown them to be useless. Above 0.

    Attributes
    ----------
    next_ : ndarray of shape (n_quantiles,)
        The forecast of the row after the last.

    Examples
    --------
    >>> import numpy as np
    >>> Q = np.sort(np.random.default_rng(0).normal(size=(50, 5)))
    >>> model = SpeedBlend().fit(Q[:-1]).update(Q[-1])
    >>> np.allclose(model.forecast(), SpeedBlend().fit(Q).forecast())
    True
    """

    anchor: float = 0.08
    speeds: tuple[float, ...] = (0.02, 0.3, 1.0)
    season: int | None = 7
    forgetting: float = 0.002
    prior_rows: float = 10.0

    def _path(self, Q: Array, start: int) -> ForecastPath:
        require_share("anchor", self.anchor, whole=True)
        require_share("forgetting", self.forgetting, whole=True)
        for speed in self.speeds:
            require_share("Each speed", speed, whole=True)
        if self.season is not None:
            require_count("season", self.season, 2)
        if not self.prior_rows > 0:
            raise ValueError(f"prior_rows must be above 0, not {self.prior_rows!r}.")
        self._filter = _Blend(first_row=Q[0], settings=self)
        return self._filter.advance(Q[1:], skip=start - 2)


def _split(rows: Array) -> tuple[Array, Array, Array]:
    """The level, the spread and the skew of each row. They sum to it."""
    level = rows.mean(axis=1, keepdims=True)
    spread = (rows - rows[:, ::-1]) / 2
    return level, spread, rows - level - spread


class _Blend:
    def __init__(self, first_row: Array, settings: SpeedBlend) -> None:
        self._blends = [_PartBlend(part[0], settings) for part in _split(first_row[None])]

    def advance(self, rows: Array, skip: int) -> ForecastPath:
        level, spread, skew = (
            blend.advance(part)[skip:]
            for blend, part in zip(self._blends, _split(rows), strict=True)
        )
        return ForecastPath(forecasts=level + spread + skew, estimates={})


class _PartBlend:
    """The blend for one of the three parts."""

    def __init__(self, first_row: Array, settings: SpeedBlend) -> None:
        self._anchor = Smoother(first_row, speed=settings.anchor)
        self._others: list[_Mean | Smoother] = [_Mean(first_row)]
        self._others += [Smoother(first_row, speed=speed) for speed in settings.speeds]
        n_corrections = len(self._others)
        self._seasonal = None
        if settings.season is not None:
            self._seasonal = _SeasonalSmoother(settings.season, width=len(first_row))
            n_corrections += 1
        self._regression = _FadingRidge(settings.forgetting, settings.prior_rows)
        self._last_anchor = first_row
        self._last_corrections = np.zeros((n_corrections, len(first_row)))

    def advance(self, rows: Array) -> Array:
        """Take in `rows`, and forecast the successor of each."""
        anchors = self._anchor.advance(rows)
        errors = rows - np.vstack([self._last_anchor, anchors[:-1]])

        # Time by correction by quantile. Entry t was known just before row t.
        corrections = np.empty((len(rows) + 1, *self._last_corrections.shape))
        corrections[0] = self._last_corrections
        for number, smoother in enumerate(self._others):
            np.subtract(smoother.advance(rows), anchors, out=corrections[1:, number])
        if self._seasonal is not None:
            corrections[1:, -1] = self._seasonal.advance(errors)
        self._last_anchor = anchors[-1].copy()
        self._last_corrections = corrections[-1].copy()

        weights = self._regression.advance(predictors=corrections[:-1], outcomes=errors)
        return anchors + (weights.mT @ corrections[1:])[:, 0]


class _Mean:
    """The mean of the rows so far, carried on as a smoother is."""

    def __init__(self, first_row: Array) -> None:
        self._first_row = first_row
        self._deviations = DiscountedSum(gain=1, discount=1)
        self._n_rows = 1

    def advance(self, rows: Array) -> Array:
        counts = self._n_rows + np.arange(1, len(rows) + 1)
        self._n_rows += len(rows)
        return self._first_row + self._deviations.advance(rows - self._first_row) / counts[:, None]


class _SeasonalSmoother:
    """Smooths the errors at each point of the cycle apart from the others."""

    def __init__(self, season: int, width: int) -> None:
        self._last_cycle = np.zeros((season, width))

    def advance(self, errors: Array) -> Array:
        """After each error, the state at the next point of the cycle."""
        season = len(self._last_cycle)
        states = np.vstack([self._last_cycle, SEASONAL_SPEED * errors])
        for first in range(0, len(errors), season):
            cycle = states[first + season : first + 2 * season]
            cycle += (1 - SEASONAL_SPEED) * states[first : first + len(cycle)]
        self._last_cycle = states[-season:].copy()
        return states[1 : len(errors) + 1]


class _FadingRidge:
    """Ridge regression over the quantiles of all rows so far, in which old rows fade."""

    def __init__(self, forgetting: float, prior_rows: float) -> None:
        self._prior_rows = prior_rows
        self._gram = DiscountedSum(gain=1, discount=1 - forgetting)
        self._products = DiscountedSum(gain=1, discount=1 - forgetting)
        self._n_rows = DiscountedSum(gain=1, discount=1 - forgetting)

    def advance(self, predictors: Array, outcomes: Array) -> Array:
        """The coefficients after each row, as time by predictor by 1."""
        n_predictors = predictors.shape[1]
        gram = self._gram.advance(predictors @ predictors.mT)
        products = self._products.advance(predictors @ outcomes[:, :, None])
        n_rows = self._n_rows.advance(np.ones(len(outcomes)))
        penalty = self._prior_rows * np.trace(gram, axis1=1, axis2=2) / (n_rows * n_predictors)
        # While every predictor has been zero, any penalty gives coefficients of zero.
        penalty = np.where(penalty > 0, penalty, 1)
        return np.linalg.solve(gram + penalty[:, None, None] * np.eye(n_predictors), products)
