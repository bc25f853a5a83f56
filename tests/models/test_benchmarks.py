import lightgbm as lgb
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import kernel_ridge
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold
from sklearn.preprocessing import scale
from sklearn.utils.estimator_checks import parametrize_with_checks

import roadtest as rt
from roadtest.models.lightgbm import tree_inputs, tree_settings


def curved_data(n=200, noise=0.5):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, 3))
    return X, X[:, 0] * np.sign(X[:, 1]) + noise * rng.normal(size=n)


@parametrize_with_checks(
    [
        rt.OLS(),
        rt.Ridge(n_folds=2),
        rt.KernelRidge(n_folds=2),
        rt.Forest(n_trees=10, node_size=2),
        rt.LightGBM(max_trees=50),
    ]
)
def test_follows_scikit_learn(estimator, check):
    check(estimator)


def test_ols_is_the_same_for_arrays_lists_and_frames():
    X, y = curved_data()
    expected = LinearRegression().fit(X, y).predict(X)
    model = rt.OLS()
    for table in [pd.DataFrame(X, columns=list("abc")), X, X.tolist()]:
        assert_allclose(model.fit(table, y).predict(table), expected)


def test_categories_are_matched_by_label_and_a_new_one_is_average():
    X = pd.DataFrame({"shop": pd.Categorical([30, 10, 20, 10], categories=[30, 20, 10, 5])})
    model = rt.OLS().fit(X, [1, 4, 11, 4])
    new = pd.DataFrame({"shop": pd.Categorical([10, 20, 30, 5, None])})
    assert_allclose(model.predict(new), [4, 11, 1, 5, 5])


def test_text_and_too_many_categories_are_refused_by_name():
    X = pd.DataFrame({"sales": [f"{number},000" for number in range(1001)]})
    with pytest.raises(ValueError, match="'sales' is not numeric"):
        rt.OLS().fit(X, np.arange(1001))
    with pytest.raises(ValueError, match="'sales' has 1,001 categories"):
        rt.OLS().fit(X.astype("category"), np.arange(1001))


def test_kernel_ridge_refuses_rows_that_would_exhaust_memory():
    with pytest.raises(ValueError, match="at most 10,000 rows, not 50,000"):
        rt.KernelRidge().fit(*curved_data(50_000))


def test_the_laplacian_kernel_equals_scikit_learns():
    X, y = curved_data()
    Z = scale(X)
    gamma = 1 / (2 * np.abs(Z[:, None] - Z).sum(axis=2).mean())
    reference = kernel_ridge.KernelRidge(0.3, kernel="laplacian", gamma=gamma).fit(Z, y - y.mean())
    model = rt.KernelRidge(kernels=["laplacian"], widths=[2], penalties=[0.3, 1e4]).fit(X, y)
    assert_allclose(model.predict(X), y.mean() + reference.predict(Z))


def test_kernel_ridge_chooses_the_kernel_that_suits():
    x = np.random.default_rng(0).uniform(-2, 2, (200, 1))
    model = rt.KernelRidge(kernels=["gaussian", "laplacian"])
    assert model.fit(x, np.abs(x[:, 0] % 1 - 0.5)).chosen_["kernel"] == "laplacian"
    assert model.fit(x, np.sin(x[:, 0])).chosen_["kernel"] == "gaussian"


def test_a_forest_reads_a_share_of_one_as_all():
    X, y = curved_data()
    forecasts = [
        rt.Forest(n_trees=5, subsample=one, feature_fraction=one).fit(X, y).predict(X)
        for one in [1, 1.0]
    ]
    assert_array_equal(*forecasts)


def test_cross_validation_agrees_with_lightgbms_own():
    X, y = curved_data()
    candidates = [{"max_depth": 1}, {"max_depth": 3}]
    model = rt.LightGBM(candidates=candidates, n_folds=4, patience=10, learning_rate=0.2).fit(X, y)
    params = tree_settings(len(y), max_depth=3, learning_rate=0.2, metric="l2")
    errors = lgb.cv(
        params,
        lgb.Dataset(tree_inputs(scale(X)), scale(y), params=params),
        num_boost_round=1000,
        folds=KFold(4).split(X),
        callbacks=[lgb.early_stopping(10, verbose=False)],
    )
    assert model.chosen_ == {"max_depth": 3}
    assert model.n_trees_ == len(errors["valid l2-mean"])


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (rt.LightGBM(candidates=[{"max_dept": 2}]), "Did you mean 'max_depth'"),
        (rt.LightGBM(n_folds=1), "n_folds"),
        (rt.KernelRidge(kernels=["laplace"]), "Did you mean 'laplacian'"),
        (rt.KernelRidge(widths=[0]), "widths"),
        (rt.Ridge(n_folds=500), "n_folds"),
    ],
)
def test_bad_settings_are_named(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(*curved_data())


def test_the_net_learns_a_curve():
    X = np.random.default_rng(0).uniform(-2, 2, (400, 1))
    y = X[:, 0] ** 2
    assert (
        rt.NeuralNet(hidden=[32, 32], dropout=0.05, learning_rate=0.01).fit(X, y).score(X, y) > 0.97
    )


def test_stopping_early_keeps_the_net_from_learning_noise():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 30)), rng.normal(size=200)
    model = rt.NeuralNet(hidden=[64], dropout=0, learning_rate=0.01)
    assert model.fit(X, y).score(X[:160], y[:160]) > 0.9
    assert model.set_params(validation_fraction=0.2).fit(X, y).score(X[:160], y[:160]) < 0.6
