"""LGB+: at each step a tree and a line compete, and only the winner is added."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal

import numpy as np
from joblib import Parallel, delayed

from roadtest._utils.checks import require_choice, require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.base import draw_seeds, estimator
from roadtest.models.boosting.base import TwoChannelBooster
from roadtest.models.boosting.lines import LineFitter
from roadtest.models.boosting.member import Member, ReplayedStep, TreeBlock
from roadtest.models.boosting.trees import BinnedRows, TreeGrower

BAGS_AT_ONCE = 25
FEW_CELLS = 10_000  # On so small a table, threads only wait for each other.
ONE_TREE = TreeBlock(n_trees=1)


@estimator
class LGBPlus(TwoChannelBooster):
    """LGB+: boosting in which a tree and a line compete at each step.

    Each step draws a bag of rows, and fits both a small tree and a line on one predictor to their
    residuals. Only the one that does better on the other rows is added. Several such runs, the
    members, are averaged. `decompose`, `importance` and `history_weights` explain its forecasts.

    Parameters
    ----------
    n_members : int, default 10
        The number of runs to average.
    n_steps : int, default 200
        The most steps in a run.
    learning_rate : float, default 0.05
        The share of each winner that is added, in (0, 1].
    subsample : float, default 0.7
        The share of the rows in each bag, in (0, 1].
    linear_fraction : float, default 0.5
        The share of the predictors that each line may choose from, in (0, 1].
    judge : {"oob", "validation", "train"}, default "oob"
        Whose squared error decides a step: the rows out of the bag, the last rows, or the bag.
    validation_fraction : float, default 0.2
        With ``judge="validation"``, the share of the rows that judges, in (0, 1).
    patience : int or None, default 50
        A run stops after so many steps without a new low in that error. With None, it goes on.
    num_leaves : int, default 5
        The most leaves in a tree, at least 2.
    min_child_samples : int, default 20
        The fewest rows in a leaf.
    reg_lambda : float, default 0.1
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
    n_jobs : int or None, default 1
        The number of threads, or -1 for all cores. They are used above 10,000 cells, and change
        no result.
    random_state : int or None, default 0
        The seed. With None, each fit differs.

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
    follow_level=False, outlier_limit=None, max_tree_predictors=None``.

    References
    ----------
    Goulet Coulombe, arXiv 2605.09740.

    Examples
    --------
    >>> import numpy as np
    >>> import roadtest as rt
    >>> X = np.random.default_rng(0).normal(size=(300, 3))
    >>> y = X[:, 0] + (X[:, 1] > 0)
    >>> model = rt.LGBPlus(n_members=3).fit(X[:200], y[:200])
    >>> model.score(X[200:], y[200:]) > 0.9
    True
    >>> list(model.decompose(X[200:]))
    ['base', 'linear', 'tree']
    """

    n_steps: int = 200
    learning_rate: float = 0.05
    subsample: float = 0.7
    linear_fraction: float = 0.5
    judge: Literal["oob", "validation", "train"] = "oob"
    validation_fraction: float = 0.2
    patience: int | None = 50
    n_jobs: int | None = 1
    random_state: int | None = 0

    def _check_settings(self) -> None:
        super()._check_settings()
        require_count("n_steps", self.n_steps)
        require_share("learning_rate", self.learning_rate, whole=True)
        require_share("subsample", self.subsample, whole=True)
        require_share("linear_fraction", self.linear_fraction, whole=True)
        require_choice("judge", self.judge, ["oob", "validation", "train"])
        require_share("validation_fraction", self.validation_fraction)
        if self.patience is not None:
            require_count("patience", self.patience)
        if self.judge == "oob" and self.subsample == 1:
            raise ValueError(
                'subsample=1 leaves no rows out of the bag. Lower it, or set judge="validation".'
            )

    def _boost(self, Z: Array, residual: Array) -> list[Member]:
        binned = self._bin(Z, learning_rate=self.learning_rate)
        lines = LineFitter(Z)
        self.seeds_ = draw_seeds(self.random_state, self.n_members)
        runs = (
            delayed(self._run_member)(residual, weights, binned, lines, seed)
            for weights, seed in zip(self.member_weights_, self.seeds_, strict=True)
        )
        n_jobs = self.n_jobs if Z.size > FEW_CELLS else 1
        return Parallel(n_jobs, require="sharedmem")(runs)

    def _run_member(
        self, residual: Array, weights: Array, binned: BinnedRows, lines: LineFitter, seed: int
    ) -> Member:
        member = Member(residual)
        grower = TreeGrower(binned, seed)
        # The weights of the rows that no bag may hold.
        validation = weights.astype(float)
        validation[self._pool(weights)] = 0
        lowest_loss = np.inf
        lowest_step = 0
        for step, (tree_bag, inverse_spread) in enumerate(self._draws(weights, lines, seed)):
            bag = tree_bag.astype(float)
            if self.judge == "oob":
                judges = weights - bag
            elif self.judge == "train":
                judges = bag
            else:
                judges = validation

            line, line_values = lines.fit(member.residual, bag, inverse_spread, self.learning_rate)
            line_loss = (member.residual - line_values) ** 2 @ judges
            tree_values = grower.grow(member.residual, tree_bag)
            tree_loss = np.inf
            if tree_values is not None:
                tree_loss = (member.residual - tree_values) ** 2 @ judges
            if tree_values is not None and tree_loss <= line_loss:
                grower.keep_last()
                member.add(ONE_TREE, tree_values)
            else:
                member.add(line, line_values)

            loss = min(line_loss, tree_loss)
            if loss < lowest_loss:
                lowest_loss = loss
                lowest_step = step
            elif self.patience is not None and step - lowest_step >= self.patience:
                break
        member.trees = grower.kept_trees()
        return member

    def _pool(self, weights: Array) -> Array:
        """The numbers of the rows that a member's bags are drawn from."""
        rows = np.flatnonzero(weights)
        if self.judge == "validation":
            return rows[: max(1, int(len(rows) * (1 - self.validation_fraction)))]
        return rows

    def _bags(self, weights: Array, seed: int) -> Iterator[Array]:
        """Batches of bags. They ignore the residuals, so they can be drawn ahead, and again."""
        rng = np.random.default_rng(seed)
        pool = self._pool(weights)
        n_left_out = len(pool) - max(1, int(len(pool) * self.subsample))
        for done in range(0, self.n_steps, BAGS_AT_ONCE):
            lots = rng.random((min(BAGS_AT_ONCE, self.n_steps - done), len(pool)))
            lowest_lot_in_bag = np.partition(lots, n_left_out)[:, n_left_out, None]
            in_bag = np.zeros((len(lots), len(weights)), dtype=bool)
            in_bag[:, pool] = lots >= lowest_lot_in_bag
            yield in_bag * weights

    def _draws(self, weights: Array, lines: LineFitter, seed: int) -> Iterator[tuple[Array, Array]]:
        """Each step's bag, and the inverse spreads of the predictors that its line may use."""
        rng = np.random.default_rng([seed, 1])
        n_columns = lines.Z.shape[1]
        allowed = np.arange(n_columns) < max(1, int(n_columns * self.linear_fraction))
        for bags in self._bags(weights, seed):
            candidates = rng.permuted(np.tile(allowed, (len(bags), 1)), axis=1)
            yield from zip(bags, lines.inverse_spreads(bags) * candidates, strict=True)

    def _replay(self) -> list[list[ReplayedStep]]:
        members = []
        for steps, weights, seed in zip(
            self.steps_, self.member_weights_, self.seeds_, strict=True
        ):
            bags = chain.from_iterable(self._bags(weights, seed))
            taken = zip(steps, bags, strict=False)  # A member may have stopped early.
            members.append(
                [ReplayedStep(step, bag.astype(float), self.learning_rate) for step, bag in taken]
            )
        return members
