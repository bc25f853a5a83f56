"""The random forest."""

from sklearn.ensemble import RandomForestRegressor

from roadtest._utils.checks import require_count, require_share
from roadtest._utils.types import Array
from roadtest.models.base import PointModel, estimator


@estimator
class Forest(PointModel):
    """A random forest, with the settings usual in macroeconomic forecasting.

    Parameters
    ----------
    n_trees : int, default 500
        The number of trees.
    subsample : float, default 0.75
        The size of each tree's bootstrap sample, as a share of the rows, in (0, 1].
    node_size : int, default 5
        The fewest rows in a leaf.
    feature_fraction : float, default 1/3
        The share of the predictors that each split may choose from, in (0, 1].
    random_state : int or None, default 0
        The seed. With None, each fit differs.

    Attributes
    ----------
    forest_ : sklearn.ensemble.RandomForestRegressor
        The fit, in standard units.

    References
    ----------
    Breiman (2001), "Random forests", Machine Learning 45.
    """

    n_trees: int = 500
    subsample: float = 0.75
    node_size: int = 5
    feature_fraction: float = 1 / 3
    random_state: int | None = 0

    def _fit(self, Z: Array, y: Array) -> None:
        require_count("n_trees", self.n_trees)
        require_count("node_size", self.node_size)
        require_share("subsample", self.subsample, whole=True)
        require_share("feature_fraction", self.feature_fraction, whole=True)
        # scikit-learn would read a share of 1, written as an integer, as one row or one predictor.
        self.forest_ = RandomForestRegressor(
            n_estimators=self.n_trees,
            max_samples=float(self.subsample),
            min_samples_leaf=self.node_size,
            max_features=float(self.feature_fraction),
            random_state=self.random_state,
        ).fit(Z, y)

    def _predict(self, Z: Array) -> Array:
        return self.forest_.predict(Z)
