"""LGBA+: a block of trees and a line take turns."""

import numpy as np

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.base import estimator
from roadtest.models.boosting.base import TwoChannelBooster
from roadtest.models.boosting.lines import Line, LineFitter
from roadtest.models.boosting.member import Member, ReplayedStep, Step, TreeBlock
from roadtest.models.boosting.trees import TreeGrower


@estimator
class LGBAPlus(TwoChannelBooster):
    """LGBA+: boosting in which a block of trees and a line take turns.

    Each cycle fits a block of trees to the residuals and adds a share of it. It then does the same
    with a line on the most correlated predictor. It is cheaper than `LGBPlus`, and has no seed.
    `decompose`, `importance` and `history_weights` explain its forecasts.

    Parameters
    ----------
    n_cycles : int, default 25
        The number of cycles.
    trees_per_cycle : int, default 2
        The number of trees in a block.
    block_rate : float, default 1.0
        The learning rate of the trees inside a block, in (0, 1].
    tree_rate : float, default 0.05
        The share of each block that is added, in (0, 1].
    linear_rate : float, default 0.1
        The share of each line that is added, in (0, 1].
    n_members : int, default 5
        With ``calibrate="held_out"``, the number of runs to average, each without other rows.
        Otherwise all runs would see the same rows, and there is one.
    num_leaves : int, default 5
        The most leaves in a tree, at least 2.
    min_child_samples : int, default 15
        The fewest rows in a leaf.
    reg_lambda : float, default 0.0
        The L2 penalty on the values of leaves, at least 0.
    max_tree_predictors : int or None, default 200
        On a wider table, each tree sees a draw of so many predictors. With None, it sees all.
    calibrate : {"held_out", "mean", "origin", False}, default "held_out"
        How to find the slope that scales the fit. With "held_out", each member leaves out some
        runs of rows, and the slope of their outcomes on its forecasts scales the boosted part.
        "mean" and "origin" take the in-sample slope, which inflates an overfitted fit, and scale
        about the mean outcome or about zero. "origin" is the paper's, and with it alone a shift
        of the target changes the forecast.
    outlier_limit : float or None, default 2.0
        Predictors are clipped at so many times (at least 1) the distance from their median to
        their training extremes, unless they trend or carry the outcome's level. In a time series,
        the distance is to the 2.5% and 97.5% quantiles, and outcomes beyond such a limit lose
        weight. With None, nothing is limited.
    own_lags : "auto", sequence of int or str, or None, default "auto"
        The positions or names of the columns that hold the target's own past. If there are any,
        the rows are taken for a time series, and boosting starts from an autoregression on them.
        "auto" finds columns that are exact copies of earlier outcomes, one at most for each ten
        rows. With None, there are none.
    follow_level : bool, default True
        Also start from a regression on the predictor that best carries the outcome's level, so
        that a trend extrapolates. It needs a correlation with the outcome above 0.9, or above 0.5
        if it trends. With neither this nor own lags, boosting starts from the mean.
    half_life : float or None, default 0.5
        In a time series, a row's weight halves with this much age, as a share of the training
        rows (at least 0.05). With None, age does not matter.
    volatility_neighbours : int or None, default 10
        In a time series, a row's weight is divided by the autoregression's mean absolute error on
        so many rows on either side. With None, volatility does not matter.

    Attributes
    ----------
    own_lags_ : list of int
        The columns of the autoregression, with a categorical column counted once a category. It
        is empty if the rows were not taken for a time series.
    row_weights_ : ndarray
        The weight of each training row that was used, with a mean of 1.
    calibration_slope_ : float
        What the boosted lines and trees are multiplied by.
    tree_step_share_ : float
        The share of the steps that added trees.
    steps_ : list of list
        Each member's steps: a `Line` or a `TreeBlock` each.

    Notes
    -----
    The defaults are ours. The paper's form is ``calibrate="origin", own_lags=None,
    follow_level=False, outlier_limit=None, max_tree_predictors=None, trees_per_cycle=10,
    tree_rate=0.02``.

    References
    ----------
    Goulet Coulombe, arXiv 2605.09740.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> X = np.random.default_rng(0).normal(size=(300, 3))
    >>> y = X[:, 0] + (X[:, 1] > 0)
    >>> model = rt.LGBAPlus().fit(X[:200], y[:200])
    >>> model.score(X[200:], y[200:]) > 0.9
    True
    >>> list(model.decompose(X[200:]))
    ['base', 'linear', 'tree']
    """

    n_members: int = 5
    n_cycles: int = 25
    trees_per_cycle: int = 2
    block_rate: float = 1.0
    tree_rate: float = 0.05
    linear_rate: float = 0.1
    min_child_samples: int = 15
    reg_lambda: float = 0.0

    def _check_settings(self) -> None:
        super()._check_settings()
        require_count("n_cycles", self.n_cycles)
        require_count("trees_per_cycle", self.trees_per_cycle)
        require_share("block_rate", self.block_rate, whole=True)
        require_share("tree_rate", self.tree_rate, whole=True)
        require_share("linear_rate", self.linear_rate, whole=True)

    def _n_runs(self) -> int:
        return self.n_members if self.calibrate == "held_out" else 1

    def _tree_share(self) -> float:
        return self.tree_rate

    def _boost(self, Z: Array, residual: Array) -> list[Member]:
        binned = self._bin(Z, learning_rate=self.block_rate)
        lines = LineFitter(Z)
        return [
            self._run_member(residual, weights, TreeGrower(binned, seed=number), lines)
            for number, weights in enumerate(self.member_weights_)
        ]

    def _run_member(
        self, residual: Array, weights: Array, grower: TreeGrower, lines: LineFitter
    ) -> Member:
        member = Member(residual)
        (inverse_spread,) = lines.inverse_spreads(weights[None])
        bag = weights.astype(float)
        for _ in range(self.n_cycles):
            self._add_block(member, weights, grower)
            line, values = lines.fit(member.residual, bag, inverse_spread, self.linear_rate)
            member.add(line, values)
        member.trees = grower.kept_trees()
        return member

    def _add_block(self, member: Member, weights: Array, grower: TreeGrower) -> None:
        block = np.zeros(len(weights))
        n_trees = 0
        while n_trees < self.trees_per_cycle:
            tree = grower.grow(member.residual - block, weights)
            if tree is None:
                break
            grower.keep_last()
            block += tree
            n_trees += 1
        member.add(TreeBlock(n_trees), self.tree_rate * block)

    def _replay(self) -> list[list[ReplayedStep]]:
        bags = self.member_weights_.astype(float)
        return [
            [self._replayed(step, bag) for step in steps]
            for steps, bag in zip(self.steps_, bags, strict=True)
        ]

    def _replayed(self, step: Step, bag: Array) -> ReplayedStep:
        if isinstance(step, Line):
            return ReplayedStep(step, bag, rate=self.linear_rate)
        return ReplayedStep(step, bag, rate=self.block_rate, block_share=self.tree_rate)
