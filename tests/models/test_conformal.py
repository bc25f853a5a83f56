import numpy as np
import pandas as pd
import pytest
from interval_coverage import CASES, independent
from numpy.testing import assert_allclose
from sklearn.base import BaseEstimator, clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from support import covered

import roadtest as rt


class Fixed:
    """Bounds of -1 and 1, the wrong way round."""

    def fit(self, X, y):
        return self

    def predict_interval(self, X):
        return np.tile([1.0, -1.0], (len(X), 1))


@pytest.mark.parametrize(("n", "rank"), [(9, 9), (19, 18), (20, 19), (99, 90)])
def test_the_conformal_rank_allows_for_the_new_point(n, rank):
    y = 1.0 + np.arange(1, n + 1)
    model = rt.Conformal(Fixed(), 0.9, n_folds=None).fit(y, y).calibrate(y, y)
    assert_allclose(model.predict_interval([0]), [[-1 - rank, 1 + rank]])


def test_misuse_is_refused():
    y = np.arange(8.0)
    staged = rt.Conformal(Fixed(), 0.9, n_folds=None).fit(y, y)
    with pytest.raises(ValueError, match="at least 9 calibration rows"):
        staged.calibrate(y, y)
    with pytest.raises(ValueError, match="NaN"):
        staged.calibrate(np.ones(9), [*y, np.nan])
    with pytest.raises(NotFittedError, match="calibrate"):
        staged.predict_interval(y)
    with pytest.raises(ValueError, match="20 rows for 5 folds, not 8"):
        rt.Conformal(Fixed()).fit(y, y)
    with pytest.raises(ValueError, match="coverage"):
        rt.Conformal(Fixed(), 90).fit(y, y)


@pytest.mark.parametrize("case", CASES)
def test_a_regressor_that_recalls_its_training_rows_still_covers(case):
    def make_model(random_state):
        return rt.Conformal(KNeighborsRegressor(1))

    shares = [CASES[case].coverage(make_model, seed) for seed in range(15)]
    assert CASES[case].holds(np.mean(shares))


def test_a_pipeline_gets_its_frame():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"shop": rng.choice(["a", "b"], 2000)}, index=rng.permutation(2000))
    y = 10 * (X["shop"] == "a") + rng.normal(size=2000)
    pipeline = make_pipeline(make_column_transformer((OneHotEncoder(), ["shop"])), Ridge())
    model = clone(rt.Conformal(pipeline, coverage=0.95)).fit(X, y)
    assert model.margin_ == pytest.approx(1.96, abs=0.1)
    assert_allclose(model.predict(X), pipeline.fit(X, y).predict(X))


def test_a_pipeline_that_ends_in_an_interval_model_keeps_its_shape_and_coverage():
    X, y = independent(np.random.default_rng(0), 5000)
    pipeline = make_pipeline(StandardScaler(), rt.QuantileBoost(coverage=0.7, calibrate=False))
    bounds = rt.Conformal(pipeline).fit(X[:2500], y[:2500]).predict_interval(X[2500:])
    assert covered(bounds, y[2500:]) == pytest.approx(0.7, abs=0.05)
    assert np.corrcoef(np.diff(bounds)[:, 0], np.abs(X[2500:, 4]))[0, 1] > 0.2


@pytest.mark.parametrize(
    ("n_rows", "n_folds", "n_fits"), [(100, None, 1), (100, 5, 6), (3000, 5, 2)]
)
def test_no_more_fits_than_needed(n_rows, n_folds, n_fits):
    sizes = []

    class Counted(BaseEstimator):
        def fit(self, X, y):
            sizes.append(len(y))
            return self

        def predict(self, X):
            return np.zeros(len(X))

    rt.Conformal(Counted(), n_folds=n_folds).fit(*independent(np.random.default_rng(0), n_rows))
    assert len(sizes) == n_fits
    assert sizes[-1] == n_rows


def test_calibrate_replaces_the_margin_from_the_folds():
    X, y = independent(np.random.default_rng(0), 199)
    model = rt.Conformal(LinearRegression()).fit(X[:100], y[:100]).calibrate(X[100:], y[100:])
    errors = np.abs(y[100:] - LinearRegression().fit(X[:100], y[:100]).predict(X[100:]))
    assert model.margin_ == pytest.approx(np.sort(errors)[89])


def test_a_grid_search_reaches_the_wrapped_model():
    search = GridSearchCV(rt.Conformal(Ridge()), {"model__alpha": [1e6, 1.0]}, cv=2)
    assert search.fit(*independent(np.random.default_rng(0), 600)).best_params_ == {
        "model__alpha": 1
    }
