import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.utils.estimator_checks import parametrize_with_checks
from support import oracle

import roadtest as rt
from roadtest.models.boosting.competition import FEW_CELLS

BOOSTERS = [
    rt.LGBPlus(n_members=3, n_steps=60),
    rt.LGBPlus(n_members=2, n_steps=60, judge="validation", calibrate="origin"),
    rt.LGBPlus(n_members=2, n_steps=60, judge="train", subsample=1, calibrate=False),
    rt.LGBAPlus(n_cycles=8),
    rt.LGBAPlus(n_cycles=8, trees_per_cycle=1, reg_lambda=2, calibrate="origin"),
]
each_booster = pytest.mark.parametrize("model", BOOSTERS, ids=repr)


def awkward_data(seed=0, n=200):
    """With gaps, a constant column, a duplicate and a dummy."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(n, 5)), columns=list("abcde"))
    y = 3 + X.a + 2 * (X.b > 0) * X.c + 0.3 * rng.normal(size=n)
    X = X.mask(rng.random(X.shape) < 0.03)
    return X.assign(constant=7.0, twin=X.a, dummy=1.0 * (rng.random(n) < 0.02), empty=np.nan), y


@oracle("lgbplus")
def test_matches_the_authors_code(case, data):
    X, y, expected = data.drop(columns="y"), data.y, case["output"]
    competing = "members" in case["options"]
    model = (
        rt.LGBPlus(n_members=60, linear_fraction=1, patience=None) if competing else rt.LGBAPlus()
    )
    model.set_params(calibrate=False).fit(X[:250], y[:250])
    assert np.sqrt(np.mean((model.predict(X[250:]) - expected["prediction"]) ** 2)) < (
        0.07 if competing else 0.04
    )
    assert model.tree_step_share_ == pytest.approx(expected.get("tree_step_share", 0.5), abs=0.05)


@parametrize_with_checks(
    [
        rt.LGBPlus(n_members=2, n_steps=50),
        rt.LGBAPlus(),
        rt.OLS(),
        rt.Ridge(n_folds=2),
        rt.KernelRidge(n_folds=2),
        rt.Forest(n_trees=10, node_size=2),
        rt.LightGBM(max_trees=50),
    ]
)
def test_follows_scikit_learn(estimator, check):
    check(estimator)


@each_booster
@pytest.mark.parametrize("seed", range(3))
def test_units_do_not_matter(model, seed):
    X, y = awkward_data(seed)
    shift = 0 if model.calibrate == "origin" else 1000
    moved = X * np.geomspace(1e-6, 1e6, X.shape[1]) + 1e3 * np.geomspace(1e-6, 1e6, X.shape[1])
    plain = clone(model).fit(X[:150], y[:150]).predict(X[150:])
    other = clone(model).fit(moved[:150], 1e-5 * (y[:150] + shift)).predict(moved[150:])
    assert_allclose(other / 1e-5 - shift, plain, atol=1e-6)


@each_booster
@pytest.mark.parametrize("seed", range(3))
def test_explanations_add_up(model, seed):
    X, y = awkward_data(seed)
    model = clone(model).fit(X[:150], y[:150])
    forecast, parts, weights = (
        model.predict(X[150:]),
        model.decompose(X[150:]),
        model.history_weights(X[150:]),
    )
    assert_allclose(parts.sum(axis=1), forecast)
    assert_allclose(weights.total @ y[:150], forecast, atol=1e-6)
    assert_allclose(weights.linear @ y[:150], parts.linear, atol=1e-6)
    assert_allclose(weights.tree.sum(axis=1), 0, atol=1e-9)
    terms = model.importance(X[150:], y[150:])
    assert_allclose(terms.linear + terms.tree + terms.cross, terms.total, atol=1e-12)
    assert terms.total.idxmax() in ("a", "twin", "b", "c")
    assert terms.total["constant"] == 0


@each_booster
def test_importance_equals_predicting_again(model):
    X, y = awkward_data()
    model, groups = clone(model).fit(X, y), np.array(list("aabccdaee"))
    order = np.random.default_rng(5).permutation(len(X))
    found = model.importance(X, y, groups, n_repeats=1, random_state=5)
    for group in found.index:
        shuffled = X.copy()
        shuffled.loc[:, groups == group] = X.loc[order, groups == group].to_numpy()
        change, error = model.decompose(shuffled) - model.decompose(X), y - model.predict(X)
        assert found.linear[group] == pytest.approx(
            (change.linear**2 - 2 * error * change.linear).mean(), abs=1e-12
        )
        assert found.total[group] == pytest.approx(
            ((y - model.predict(shuffled)) ** 2 - error**2).mean(), abs=1e-12
        )


def test_steps_without_a_split_lose_no_tree():
    """With leaves of half the bag, only some bags can be split."""
    rng = np.random.default_rng(0)
    X = np.column_stack([np.arange(60) % 2, np.ones(60)])
    y = X[:, 0] + 0.1 * rng.normal(size=60)
    model = rt.LGBPlus(n_members=8, min_child_samples=20, linear_fraction=0.5, patience=None).fit(
        X, y
    )
    assert 0 < model.tree_step_share_ < 1
    assert_allclose(model.history_weights(X).total @ y, model.predict(X), atol=1e-6)
    assert_allclose(model.predict(X), X[:, 0], atol=0.1)


def test_threads_and_pickling_change_nothing():
    X, y = awkward_data(n=FEW_CELLS // 5)
    one, two = (rt.LGBPlus(n_members=4, n_jobs=jobs).fit(X, y) for jobs in (1, 2))
    assert_array_equal(one.predict(X), pickle.loads(pickle.dumps(two)).predict(X))


def test_patience_stops_early():
    X, y = awkward_data()
    assert max(map(len, rt.LGBPlus(n_steps=2000, patience=5).fit(X, y).steps_)) < 200


def test_recalibrating_equals_refitting():
    X, y = awkward_data()
    assert_allclose(
        rt.LGBAPlus().fit(X, y).recalibrated("origin").predict(X),
        rt.LGBAPlus(calibrate="origin").fit(X, y).predict(X),
    )


@each_booster
def test_a_constant_target_is_forecast(model):
    X, _ = awkward_data()
    assert_allclose(clone(model).fit(X, np.full(len(X), 0.1)).predict(X), 0.1)


@pytest.mark.parametrize(
    "setting",
    [
        {"n_members": 0},
        {"subsample": 1},
        {"judge": "ob"},
        {"calibrate": "x"},
        {"learning_rate": -1},
    ],
)
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        rt.LGBPlus(**setting).fit(*awkward_data())


def test_the_net_learns_a_curve():
    X = np.random.default_rng(0).uniform(-2, 2, (400, 1))
    assert (
        rt.NeuralNet(hidden=[32, 32], dropout=0.05, learning_rate=0.01)
        .fit(X, X[:, 0] ** 2)
        .score(X, X[:, 0] ** 2)
        > 0.97
    )
