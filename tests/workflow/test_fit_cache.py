from dataclasses import replace

import numpy as np
import pytest

from roadtest.kinds import KINDS
from roadtest.kinds.fold import Fold
from roadtest.pipeline import fit_cache
from roadtest.pipeline.plan import REFIT
from roadtest.studies.fitting import Fit

ROWS = np.arange(6.0).reshape(3, 2)
FOLD = Fold(
    series="a",
    seed=0,
    horizon=1,
    origin=[0],
    target=[1],
    X_train=ROWS,
    y_train=np.arange(3.0),
    X_test=ROWS[:1],
    actual=np.ones(1),
)


class Counted:
    fits = 0

    def __init__(self, shift=0):
        self.shift = shift

    def fit(self, X, y):
        Counted.fits += 1
        self.mean = y.mean()

    def predict(self, X):
        return X[:, 0] + self.mean + self.shift


FIT = Fit(kind=KINDS["point"], label="m", model_class=Counted, settings={}, explain=[], fold=FOLD)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(fit_cache, "SLOW_SECONDS", 0)
    cache = fit_cache.FitCache(folder=tmp_path, code="1")
    cache.carry_out(FIT)
    Counted.fits = 0
    return cache


def test_the_same_rows_under_another_name_or_an_unused_seed_are_not_fitted_again(cache):
    renamed = replace(FOLD, series="b", seed=1, settings={"random_state": 1})
    assert cache.carry_out(replace(FIT, fold=renamed))["forecasts"]["forecast"] == [1]
    assert Counted.fits == 0


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"settings": {"shift": 2}}, 3),
        ({"fold": replace(FOLD, y_train=np.full(3, 5.0))}, 5),
        ({"fold": replace(FOLD, X_test=ROWS[2:])}, 5),
        ({"fold": replace(FOLD, X_train=-ROWS)}, 1),
    ],
)
def test_other_rows_or_settings_are_fitted(cache, changes, expected):
    assert cache.carry_out(replace(FIT, **changes))["forecasts"]["forecast"] == [expected]
    assert Counted.fits == 1


def test_other_code_and_a_forced_job_are_fitted(cache, monkeypatch):
    replace(cache, code="2").carry_out(FIT)
    monkeypatch.setenv(REFIT, "1")
    cache.carry_out(FIT)
    assert Counted.fits == 2
