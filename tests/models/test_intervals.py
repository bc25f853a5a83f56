import inspect
import re

import jax
import numpy as np
import pytest
import scoringrules
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.utils.estimator_checks import parametrize_with_checks
from support import covered

import roadtest as rt
from roadtest.models.networks.trainer import _round

QUICK = {"steps": 600}
MODELS = [
    rt.TubeNet(**QUICK),
    rt.TubeNet(warm_up=0, n_members=2, **QUICK),
    rt.TubeKernel(**QUICK),
    rt.TubeBoost(),
    rt.TubeKernel(kernel="linear", **QUICK),
    rt.TubeLSTM(**QUICK),
    rt.QuantileNet(separate=True, **QUICK),
    rt.QuantileKernel(**QUICK),
    rt.QuantileBoost(),
    rt.SQR(**QUICK),
    rt.RQR(width_penalty=0.01, **QUICK),
    rt.QD(**QUICK),
    rt.GaussianNet(**QUICK),
    rt.MixtureNet(**QUICK),
]


def line(n, seed=0, noise="normal", slope=3):
    rng = np.random.default_rng(seed)
    X = rng.random((n, 1))
    return X, slope * X[:, 0] + (
        rng.normal(0, 0.8, n) if noise == "normal" else rng.chisquare(3, n)
    )


@pytest.mark.parametrize("r", [0.2, 0.5, 0.8])
def test_the_loss_and_its_gradient_in_each_region(r):
    t, delta, lower, upper = 0.9, 0.03, 1.0, 5.0
    split = r * upper + (1 - r) * lower
    regions = {
        7.0: (t * 2, [0, -t]),
        split + 0.1: ((1 - t) * (upper - split - 0.1), [0, 1 - t]),
        split - 0.1: ((1 - t) * (split - 0.1 - lower), [t - 1, 0]),
        -2.0: (t * 3, [t, 0]),
    }
    for y, (loss, gradient) in regions.items():
        value, found = jax.value_and_grad(rt.tube_loss, (1, 2))(y, lower, upper, t, r, delta)
        assert value == pytest.approx(loss + 4 * delta, rel=1e-5)
        assert_allclose(found, np.add(gradient, [-delta, delta]), atol=1e-6)


def test_the_loss_refuses_to_broadcast_a_column():
    with pytest.raises(ValueError, match="one shape"):
        rt.tube_loss(np.zeros((5, 1)), np.zeros(5), np.ones(5))


# Widths where the mean gradient is zero, worked out from the noise's law.
@pytest.mark.parametrize(
    ("noise", "t", "r", "delta", "width"),
    [
        ("normal", 0.9, 0.5, 0, 2.632),
        ("normal", 0.8, 0.2, 0, 2.627),
        ("normal", 0.9, 0.5, 0.05, 2.050),
        ("chi2", 0.8, 0.1, 0, 4.740),
        ("chi2", 0.8, 0.5, 0, 7.356),
        ("chi2", 0.6, 0.3, 0, 3.347),
        ("chi2", 0.8, 0.7, 0, 11.649),
    ],
)
@pytest.mark.parametrize(
    "settings", [{}, {"warm_up": 0, "calibrate": False}], ids=["default", "paper"]
)
def test_training_settles_where_theory_says(noise, t, r, delta, width, settings):
    model = rt.TubeNet(coverage=t, r=r, delta=delta, **settings).fit(
        *line(30_000, noise=noise, slope=0.2)
    )
    X, y = line(30_000, 1, noise, slope=0.2)
    bounds = model.predict_interval(X)
    assert covered(bounds, y) == pytest.approx(t - 2 * delta, abs=0.02)
    assert np.diff(bounds).mean() == pytest.approx(width, rel=0.07)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_each_model_covers_and_follows_a_shift(model):
    (X, y), (X_new, y_new) = line(2500), line(4000, 1)
    bounds = clone(model).fit(X, y).predict_interval(X_new)
    assert covered(bounds, y_new) == pytest.approx(0.9, abs=0.04)
    assert np.diff(bounds).mean() < 3.2  # An interval that ignores X is 3.9 wide, and the best 2.6.
    assert_allclose(clone(model).fit(X, y + 1000).predict_interval(X_new) - 1000, bounds, atol=1e-3)


@parametrize_with_checks(
    [
        rt.TubeBoost(coverage=0.5, max_trees=30, n_folds=2, validation_fraction=0.2),
        rt.QuantileBoost(coverage=0.5, max_trees=10),
    ]
)
def test_follows_scikit_learn(estimator, check):
    check(estimator)


def test_auto_lowers_r_on_skewed_noise_with_one_compile():
    X, y = line(3000, noise="chi2")
    rt.TubeNet(**QUICK).fit(X, y)
    compiled = _round._cache_size()
    model = rt.TubeNet(coverage=0.8, r="auto", delta="auto", random_state=3, **QUICK).fit(X, y)
    assert model.r_ < 0.5
    assert _round._cache_size() == compiled


@pytest.mark.parametrize("setting", [{"coverage": 90}, {"r": 1.5}, {"delta": 0.5}, {"steps": 0}])
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        rt.TubeNet(**setting).fit(*line(100))


def test_a_diverging_fit_is_an_error():
    with pytest.raises(FloatingPointError, match="diverged"):
        rt.RQR(learning_rate=1e12, **QUICK).fit(*line(2500))


def test_the_score_is_the_negative_interval_score():
    X, y = line(300)
    model = rt.QuantileBoost(coverage=0.8).fit(X, y)
    expected = scoringrules.interval_score(y, *model.predict_interval(X).T, 0.2)
    assert model.score(X, y) == pytest.approx(-expected.mean())
    weights = X[:, 0]
    assert model.score(X, y, weights) == pytest.approx(-np.average(expected, weights=weights))


def test_a_grid_search_does_not_pick_the_model_that_covers_least():
    search = GridSearchCV(rt.TubeBoost(validation_fraction=0.2), {"delta": [0.2, 0.0]}, cv=2)
    assert search.fit(*line(1000, noise="chi2")).best_params_ == {"delta": 0.0}


def test_the_default_delta_of_tube_net_costs_no_coverage():
    (X, y), (X_new, y_new) = line(2500), line(4000, 1)
    calibrated = rt.TubeNet(**QUICK).fit(X, y)
    assert calibrated.delta_ == pytest.approx(0.04)
    assert covered(calibrated.predict_interval(X_new), y_new) == pytest.approx(0.9, abs=0.03)
    assert rt.TubeNet(calibrate=False, **QUICK).fit(X, y).delta_ == 0


@pytest.mark.parametrize(
    "cls",
    dict.fromkeys(
        [*map(type, MODELS), rt.QuantileLSTM, rt.MultiQuantileBoost, rt.MultiQuantileNet]
    ),
)
def test_help_gives_every_parameter_with_its_default(cls):
    section = cls.__doc__.split("Parameters\n----------\n")[1].split("\n\n")[0]
    documented = dict(re.findall(r"^(\w+) : (.*)$", section, re.MULTILINE))
    parameters = inspect.signature(cls).parameters
    assert documented.keys() == parameters.keys()
    for name, parameter in parameters.items():
        stated = documented[name].replace("optional", "default None").replace('"', "'")
        assert stated.endswith(f"default {parameter.default!r}")


@pytest.mark.parametrize("model", [rt.MultiQuantileBoost(), rt.MultiQuantileNet(**QUICK)], ids=repr)
def test_quantiles_come_in_the_order_asked_for(model):
    levels = [0.9, 0.05, 0.5]
    model = clone(model).set_params(levels=levels).fit(*line(2000, noise="chi2"))
    X, y = line(10_000, 1, noise="chi2")
    quantiles = model.predict_quantiles(X)
    assert_allclose((y[:, None] <= quantiles).mean(axis=0), levels, atol=0.025)
    assert (np.diff(quantiles[:, [1, 2, 0]]) >= 0).all()
    truth = 3 * X + stats.chi2(3).ppf(levels)
    assert np.abs(quantiles - truth).mean() < 0.4  # Quantiles that ignore X are 0.75 away.
    expected = scoringrules.quantile_score(y[:, None], quantiles, np.array(levels))
    assert model.score(X, y) == pytest.approx(-expected.mean())


@pytest.mark.parametrize("levels", [0.5, [], [0.1, 90], [0.5, 0.5]], ids=str)
def test_bad_levels_are_named(levels):
    with pytest.raises(ValueError, match="levels"):
        rt.MultiQuantileBoost(levels=levels).fit(*line(100))
