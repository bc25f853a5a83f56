"""Quick versions of benchmarks/interval_coverage.py, and the splits that they rest on."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from interval_coverage import CASES, independent, persistent
from numpy.testing import assert_allclose
from support import covered

import roadtest as rt
from roadtest.models.intervals.splits import blocked_folds


@pytest.mark.parametrize(
    ("case", "n_seeds"),
    [("independent_100", 30), ("persistent", 10), ("sorted", 2), ("many_zeros", 2), ("counts", 2)],
)
def test_the_default_covers(case, n_seeds):
    shares = [CASES[case].coverage(rt.QuantileBoost, seed) for seed in range(n_seeds)]
    assert CASES[case].holds(np.mean(shares))


@pytest.mark.parametrize("validation_fraction", [None, 0.2])
def test_rounding_does_not_make_every_zero_a_miss(validation_fraction):
    table = pd.read_csv(Path(__file__).parent / "cases/many_zeros.csv")
    y = table.pop("claims").to_numpy()
    shares = []
    for seed in range(5):
        training, test = np.split(np.random.default_rng(seed).permutation(len(y)), [640])
        model = rt.QuantileBoost(validation_fraction=validation_fraction, random_state=seed)
        model.fit(table.iloc[training], y[training])
        shares.append(covered(model.predict_interval(table.iloc[test]), y[test]))
    assert np.mean(shares) >= 0.87


@pytest.mark.parametrize("tied_value", [0, 0.1, -3e7, 1e-9])
@pytest.mark.parametrize("sign", [1, -1])
def test_an_outcome_that_nearly_always_ties_is_covered(tied_value, sign):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1300, 2))
    y = tied_value + sign * np.where(rng.random(1300) < 0.03, rng.lognormal(size=1300), 0)
    bounds = rt.QuantileBoost().fit(X[:300], y[:300]).predict_interval(X[300:])
    assert covered(bounds, y[300:]) >= 0.9


def test_a_long_table_is_cross_fitted_only_if_its_rows_have_an_order():
    rng = np.random.default_rng(0)
    model = rt.QuantileBoost(max_trees=2)
    X, y = independent(rng, 3000)
    assert model.fit(X, y).n_splits_ == 1
    assert model.fit(X[:2000], y[:2000]).n_splits_ == 5
    by_spread = np.argsort(X[:, 4])
    assert model.fit(X[by_spread], y[by_spread]).n_splits_ == 5
    assert model.fit(*persistent(rng, 3000)).n_splits_ == 5


def test_a_validation_fraction_gives_the_intervals_of_version_0_2():
    X, y = independent(np.random.default_rng(0), 202)
    model = rt.QuantileBoost(validation_fraction=0.2).fit(X[:200], y[:200])
    assert_allclose(
        model.predict_interval(X[200:]),
        [[-3.01047713, 1.87880115], [-3.23730314, 1.5624478]],
        rtol=1e-6,
    )


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("n_rows", [10, 19, 23, 104, 1001])
def test_no_fold_trains_on_a_row_that_judges_it(n_rows, ordered):
    splits = blocked_folds(n_rows, 5, ordered=ordered)
    for split in splits:
        held_out = np.union1d(split.stopping, split.calibration)
        assert sorted([*split.training, *held_out]) == list(range(n_rows))
        assert len(split.stopping) > 0
        if ordered:
            assert not set(split.stopping) & set(split.calibration)
    calibration = np.concatenate([split.calibration for split in splits])
    assert len(set(calibration)) == len(calibration) >= (n_rows - 4) / 2


def test_too_few_rows_are_refused():
    X, y = independent(np.random.default_rng(0), 20)
    assert np.isfinite(rt.TubeBoost().fit(X, y).predict_interval(X)).all()
    with pytest.raises(ValueError, match="at least 20 rows"):
        rt.TubeBoost().fit(X[:19], y[:19])
