import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.utils.estimator_checks import parametrize_with_checks
from support import oracle

import roadtest as rt
from roadtest.models.boosting.competition import FEW_CELLS

PAPER_FORM = {
    "own_lags": None,
    "follow_level": False,
    "outlier_limit": None,
    "max_tree_predictors": None,
}
BOOSTERS = [
    rt.LGBPlus(n_members=3, n_steps=60),
    rt.LGBPlus(n_members=2, n_steps=60, judge="validation", calibrate="origin"),
    rt.LGBPlus(n_members=2, n_steps=60, judge="train", subsample=1, calibrate=False),
    rt.LGBAPlus(n_cycles=8),
    rt.LGBPlus(n_members=2, n_steps=60, own_lags=[4], max_tree_predictors=6),
    rt.LGBAPlus(n_cycles=8, own_lags=[3, 4], calibrate="mean", block_rate=0.5),
    rt.LGBAPlus(n_cycles=8, trees_per_cycle=1, reg_lambda=2, calibrate="origin"),
]
each_booster = pytest.mark.parametrize("model", BOOSTERS, ids=range(len(BOOSTERS)))
each_default = pytest.mark.parametrize(
    "model", [rt.LGBPlus(n_members=5), rt.LGBAPlus()], ids=["LGBPlus", "LGBAPlus"]
)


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
    if competing:
        model = rt.LGBPlus(n_members=60, linear_fraction=1, patience=None)
    else:
        # The author's Python code boosts a block at LightGBM's default rate.
        model = rt.LGBAPlus(trees_per_cycle=10, tree_rate=0.02, block_rate=0.1)
    model.set_params(calibrate=False, **PAPER_FORM).fit(X[:250], y[:250])
    assert np.sqrt(np.mean((model.predict(X[250:]) - expected["prediction"]) ** 2)) < (
        0.07 if competing else 0.04
    )
    assert model.tree_step_share_ == pytest.approx(expected.get("tree_step_share", 0.5), abs=0.05)


@parametrize_with_checks(
    [rt.LGBPlus(n_members=2, n_steps=50), rt.LGBAPlus(n_members=2)],
    expected_failed_checks=lambda _: {
        "check_sample_weight_equivalence_on_dense_data": "Weights are relative, not counts of rows."
    },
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
    model = rt.LGBPlus(n_members=8, patience=None, calibrate="mean", **PAPER_FORM).fit(X, y)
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
    model = rt.LGBAPlus(calibrate="mean").fit(X, y)
    refitted = rt.LGBAPlus(calibrate="origin").fit(X, y)
    assert_allclose(model.recalibrated("origin").predict(X), refitted.predict(X))
    with pytest.raises(ValueError, match="held no rows out"):
        model.recalibrated("held_out").predict(X)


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
        {"own_lags": "a"},
        {"own_lags": ["z"]},
        {"own_lags": [9]},
        {"outlier_limit": 0.5},
        {"half_life": 0},
    ],
)
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        rt.LGBPlus(**setting).fit(*awkward_data())


def with_lags(y, n_lags, *others):
    """A table of the last `n_lags` values of `y`, then the `others`; and its outcomes."""
    lags = [y[n_lags - lag : len(y) - lag] for lag in range(1, n_lags + 1)]
    return np.column_stack(lags + [other[n_lags:] for other in others]), y[n_lags:]


def error_on_last(model, X, y, n_rows=50):
    forecast = clone(model).fit(X[:-n_rows], y[:-n_rows]).predict(X[-n_rows:])
    return np.sqrt(np.mean((forecast - y[-n_rows:]) ** 2))


@each_default
@pytest.mark.parametrize("carrier", ["own lags", "time", "another level", "growth"])
def test_a_trending_level_extrapolates(model, carrier):
    rng = np.random.default_rng(0)
    noise, other = rng.normal(size=(2, 300))
    level = np.cumsum(1 + rng.normal(size=300))
    X, y = {
        "own lags": with_lags(level, 4, other),
        "time": (np.column_stack([np.arange(300), other]), 0.5 * np.arange(300) + noise),
        "another level": (np.column_stack([level, other]), 2 * level + noise),
        "growth": with_lags(np.exp(np.cumsum(0.03 + 0.01 * noise)), 2, other),
    }[carrier]
    assert error_on_last(model, X, y) < 1.25 * error_on_last(rt.OLS(), X, y)


@each_default
def test_useless_predictors_cost_little(model):
    rng = np.random.default_rng(0)
    X, y = with_lags(rng.normal(size=400), 2, *rng.normal(size=(40, 400)))
    assert error_on_last(model, X, y, 200) < 1.03 * error_on_last(rt.OLS(), X[:, :2], y, 200)


@each_default
def test_a_shock_neither_drags_the_fit_nor_is_followed(model):
    rng = np.random.default_rng(0)
    signal = rng.normal(size=300)
    y = signal + rng.normal(size=300)
    y[240:242] = [-60, 50]
    signal[280] = 100
    X, y = with_lags(y, 2, signal)
    unlimited = clone(model).set_params(calibrate="mean", **PAPER_FORM)
    assert error_on_last(model, X, y) < 1.4 < error_on_last(unlimited, X, y)


@each_default
def test_a_recurring_spike_is_no_outlier(model):
    y = 30 * (np.arange(300) % 12 == 11) + np.random.default_rng(0).normal(size=300)
    assert error_on_last(model, *with_lags(y, 12)) < 2


def test_own_lags_are_found_in_any_units_and_despite_a_gap():
    rng = np.random.default_rng(0)
    y = np.cumsum(rng.normal(size=200))
    nearly_a_lag = np.roll(y, 3) + 0.01 * rng.normal(size=200)
    X, y = with_lags(y, 12, nearly_a_lag, 7 * np.roll(y, 1))
    X = 5 + 1000 * X[:, [12, 11, 0, 13]]
    kept = np.r_[:150, 154:188]
    model = rt.LGBAPlus(n_cycles=1)
    assert model.fit(X[kept], y[kept]).own_lags_ == [2, 1]
    shuffled = rng.permutation(len(y))
    assert model.fit(X[shuffled], y[shuffled]).own_lags_ == []
    assert_array_equal(model.row_weights_, 1)


def test_boosting_starts_from_weighted_least_squares():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(100, 3)), columns=list("abc"))
    y = 1 + X.a - X.c + rng.normal(size=100)
    model = rt.LGBAPlus(own_lags=["a", "c"], tree_rate=1e-9, linear_rate=1e-9, calibrate=False)
    model.fit(X, y)
    reference = LinearRegression().fit(X[["a", "c"]], y, model.row_weights_)
    assert_allclose(model.predict(X), reference.predict(X[["a", "c"]]), atol=1e-5)


@each_booster
def test_weights_are_relative_and_zero_drops_a_row(model):
    X, y = awkward_data()
    weights = np.random.default_rng(0).integers(4, size=len(y))
    used = weights > 0
    weighted = clone(model).fit(X, y.where(used, 1e6), sample_weight=weights)
    dropped = clone(model).fit(X[used], y[used], sample_weight=8 * weights[used])
    assert_allclose(weighted.predict(X), dropped.predict(X))
    history = weighted.history_weights(X[:9]).total
    assert_allclose(history @ y, weighted.predict(X[:9]), atol=1e-6)
    assert_array_equal(history.loc[:, ~used], 0)


@each_default
def test_heavy_rows_decide(model):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(600, 2))
    truth = X[:, 0] + 2 * (X[:, 1] > 0)
    heavy = rng.random(600) < 0.5
    model = clone(model).fit(X, np.where(heavy, truth, -truth), np.where(heavy, 99, 1))
    assert model.score(X, truth) > 0.9


@pytest.mark.parametrize("weights", [[1, 2], [-1] * 200, [np.nan] * 200, [0] * 200])
def test_bad_weights_are_refused(weights):
    with pytest.raises(ValueError, match="sample_weight"):
        rt.LGBAPlus().fit(*awkward_data(), sample_weight=weights)


@each_default
def test_a_categorical_column_is_learnt_and_explained_as_one(model):
    rng = np.random.default_rng(0)
    shop = pd.Series(rng.choice(list("pqrs"), 400), dtype="category")
    X = pd.DataFrame({"shop": shop, "price": rng.normal(size=400)})
    y = shop.map({"p": 0, "q": 4, "r": -3, "s": 1}).astype(float) - X.price
    model = clone(model).fit(X, y)
    assert model.score(X, y) > 0.95
    terms = model.importance(X, y)
    assert list(terms.index) == ["shop", "price"]
    assert terms.total["shop"] > terms.total["price"] > 0
    assert_allclose(model.history_weights(X[:9]).total @ y, model.predict(X[:9]), atol=1e-6)
