"""Literal versions, awkward input, and size and power where there is no outside value."""

from dataclasses import FrozenInstanceError

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from arch.bootstrap import SPA
from numpy.testing import assert_allclose
from scipy.signal import lfilter
from statsmodels.stats.multitest import multipletests

import roadtest as rt
from roadtest.evaluation import losses
from roadtest.evaluation.coverage import dynamic_quantile


def noise(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape)


def literal_confidence_set(L, resamples, statistic):
    means, deviations = L.mean(axis=0), L[resamples].mean(axis=1) - L.mean(axis=0)
    alive, pvalues, highest = list(range(L.shape[1])), np.ones(L.shape[1]), 0
    while len(alive) > 1:
        m, Z = means[alive], deviations[:, alive]
        if statistic == "range":
            gaps = Z[:, :, None] - Z[:, None, :]
            s = np.sqrt((gaps**2).mean(axis=0)) + np.eye(len(m))
            t, null = ((m[:, None] - m) / s).max(axis=1), (gaps / s).max(axis=(1, 2))
        else:
            Z = Z - Z.mean(axis=1, keepdims=True)
            s = np.sqrt((Z**2).mean(axis=0))
            t, null = (m - m.mean()) / s, (Z / s).max(axis=1)
        highest = max(highest, np.mean(null > t.max()))
        pvalues[alive.pop(t.argmax())] = highest
    return pvalues


@pytest.mark.parametrize("statistic", ["range", "max"])
@pytest.mark.parametrize("seed", range(6))
def test_the_fast_elimination_equals_the_literal_one(statistic, seed):
    rng = np.random.default_rng(seed)
    L = (noise(60, 25, seed=seed) * rng.uniform(0.8, 1.4, 25) + noise(60, 1)) ** 2
    resamples = rng.integers(60, size=(300, 60))
    found = rt.model_confidence_set(L, statistic=statistic, resamples=resamples)
    assert_allclose(found.pvalues, literal_confidence_set(L, resamples, statistic))


@pytest.mark.parametrize("statistic", ["range", "max"])
def test_duplicates_and_equal_means_share_a_pvalue_in_any_order(statistic):
    a, b = noise(2, 80) ** 2
    frame = pd.DataFrame(
        {"a": a, "twin": a, "mirror": a[::-1], "b": b + 0.4, "b twin": b + 0.4, "shifted": a + 1}
    )
    found = rt.model_confidence_set(frame, statistic=statistic)
    assert found.pvalues[["a", "twin", "mirror"]].tolist() == [1, 1, 1]
    assert found.pvalues["b"] == found.pvalues["b twin"]
    assert "shifted" in found.excluded
    backwards = rt.model_confidence_set(frame.iloc[:, ::-1], statistic=statistic)
    assert backwards.pvalues.to_dict() == found.pvalues.to_dict()
    assert rt.model_confidence_set(frame[["a", "twin"]], statistic=statistic).included == [
        "a",
        "twin",
    ]


@pytest.mark.parametrize("test", [rt.diebold_mariano, rt.giacomini_white, rt.fluctuation_test])
def test_identical_forecasts_are_never_a_rejection(test):
    a = noise(50) ** 2
    found = test(a, a * (1 + 1e-15))
    assert (found.pvalue, found.note) == (1, "identical losses")


@pytest.mark.parametrize("unit", [1e-12, 1e-4, 1e9])
def test_units_change_no_pvalue(unit):
    y, f, g = noise(3, 80) + noise(80, seed=1)

    def pvalues(y, f, g):
        a, b = (y - f) ** 2, (y - 2 * g) ** 2
        pairs = [
            test(a, b, 2) for test in (rt.diebold_mariano, rt.giacomini_white, rt.fluctuation_test)
        ]
        others = [rt.mincer_zarnowitz(y, f), rt.efficiency_test(y, f), rt.clark_west(y, f, g)]
        table = np.column_stack([b, a, (y - g) ** 2])
        many = [
            *rt.model_confidence_set(table).pvalues,
            rt.superior_ability(table, 2, draws=200).pvalue,
        ]
        return [found.pvalue for found in pairs + others] + many

    assert_allclose(pvalues(unit * y, unit * f, unit * g), pvalues(y, f, g), rtol=1e-6)


def test_missing_dates_are_dropped_for_all_and_leave_a_gap():
    a, b = noise(2, 40) ** 2
    a[10], b[25] = np.nan, np.nan
    found = rt.diebold_mariano(a, b, 2, "acf")
    d = a - b - np.nanmean(a - b)
    variance = (np.nansum(d**2) + 2 * np.nansum(d[1:] * d[:-1])) / 38
    assert (found.n, found.dropped) == (38, 2)
    assert found.statistic == pytest.approx(
        np.nanmean(a - b) / np.sqrt(variance / 38) * np.sqrt((35 + 2 / 38) / 38)
    )
    assert rt.model_confidence_set(np.column_stack([a, b])).dropped == 2


def test_the_slope_is_tested_against_one():
    f = noise(200)
    right, wrong = (
        rt.mincer_zarnowitz(slope * f + 0.3 * noise(200, seed=1), f) for slope in (1, 0.5)
    )
    assert right.beta_pvalue > 0.05 > wrong.beta_pvalue
    assert wrong.pvalue < 0.001 < wrong.mean_error_pvalue


@pytest.mark.parametrize(
    ("y", "f"), [(2 + 1.1 * noise(30), noise(30)), (noise(30), np.ones(30)), (noise(30), noise(30))]
)
def test_an_impossible_regression_is_undefined_under_its_own_label(y, f):
    found = rt.mincer_zarnowitz(y, f, cov="newey-west", lags=3)
    assert (
        np.isnan(found.pvalue) and found.note.startswith("undefined") and found.cov == "newey-west"
    )


@pytest.mark.parametrize("horizon", [1, 3])
def test_recalibration_uses_only_known_pairs(horizon):
    f = 1000 + noise(60)
    y = 0.5 * f + noise(60, seed=1)
    found = rt.recalibrate(y, f, horizon)
    assert np.isnan(found[: 19 + horizon]).all()
    for t in range(19 + horizon, 60):
        known = slice(t - horizon + 1)
        assert found[t] == pytest.approx(np.polyval(np.polyfit(f[known], y[known], 1), f[t]))


def test_holm_matches_statsmodels():
    p = np.random.default_rng(0).random(12) ** 4
    assert_allclose(rt.holm([*p, np.nan]), [*multipletests(p, method="holm")[1], np.nan])


def test_losses_by_hand():
    y, f = np.array([1.0, 4.0]), np.array([2.0, 2.0])
    assert_allclose(losses.pinball(y, f, 0.9), [0.1, 1.8])
    assert_allclose(losses.qlike(y, f), [np.log(2) - 0.5, 1 - np.log(2)])
    assert_allclose(losses.interval_score(y, f - 2, f + 1, 0.8), [3, 13])
    with pytest.raises(ValueError, match="positive"):
        losses.qlike(y, -f)


def overlapping(rng, *shape):
    return lfilter(np.ones(4) / 2, 1, rng.normal(size=shape))


def dm_cosine(rng, effect):
    a, b = overlapping(rng, 2, 200)
    return rt.diebold_mariano((1 + 2 * effect) * a**2, b**2, 4).pvalue < 0.05


def mz_cosine(rng, effect):
    f, error = overlapping(rng, 2, 200)
    return rt.mincer_zarnowitz(f + error + 0.7 * effect, f, 4).pvalue < 0.05


def efficiency(rng, effect):
    f, shocks = rng.normal(size=(2, 100))
    return rt.efficiency_test(f + lfilter([1], [1, -0.5 * effect], shocks), f).pvalue < 0.05


def fluctuation(rng, effect):
    """With the effect, one model is worse for a while."""
    a, b = rng.normal(size=(2, 300))
    return rt.fluctuation_test(a + 0.6 * effect * (np.arange(300) < 90), b * 0.1).pvalue < 0.05


def confidence_set(rng, effect):
    table = overlapping(rng, 5, 200).T ** 2 * [1 + 2 * effect, 1, 1, 1, 1]
    return bool(rt.model_confidence_set(table, 0.95, draws=300).excluded)


def superior(rng, effect):
    table = rng.normal(size=(100, 4)) - [0, 0.6 * effect, 0, 0]
    found = rt.superior_ability(table, 0, draws=100)
    return 1 in found.superior if effect else found.reality_check < 0.05


@pytest.mark.parametrize(
    "rejects", [dm_cosine, mz_cosine, efficiency, fluctuation, confidence_set, superior]
)
def test_size_and_power(rejects):
    rng = np.random.default_rng(0)
    assert 0.015 <= np.mean([rejects(rng, 0) for _ in range(300)]) <= 0.09
    assert np.mean([rejects(rng, 1) for _ in range(50)]) > 0.6


def test_doubtful_pvalues_say_so():
    f = lfilter([1], [1, -0.95], noise(50))
    assert "reject too often" in rt.mincer_zarnowitz(f + noise(50, seed=1), f, 4).note
    assert "only 15 dates" in rt.diebold_mariano(*noise(2, 15)).note
    assert "description" in rt.model_confidence_set(noise(20, 3)).note


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rt.diebold_mariano([1, 2, 3], [1, 2]), "same number"),
        (lambda: rt.diebold_mariano([1, 2, np.inf], [1, 2, 3]), "infinite at position 2"),
        (lambda: rt.diebold_mariano(*noise(2, 5), horizon=5), "needs 6"),
        (lambda: rt.diebold_mariano(*noise(2, 9), variance="bartlet"), "Did you mean 'bartlett'"),
        (
            lambda: rt.diebold_mariano(pd.Series(noise(9)), pd.Series(noise(9), range(1, 10))),
            "different indexes",
        ),
        (lambda: rt.model_confidence_set(noise(9, 2), draws=10**9), "draws"),
        (lambda: rt.model_confidence_set(noise(9, 2001)), "number of models"),
        (lambda: rt.kupiec([0, 2, 1], 0.1), "True or False"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_results_are_frozen_and_print_what_was_used():
    found = rt.mincer_zarnowitz(*noise(2, 60), horizon=2)
    assert "cosine" in repr(found)
    with pytest.raises(FrozenInstanceError):
        found.pvalue = 0


@pytest.mark.parametrize("seed", range(3))
def test_the_reality_check_is_whites(seed):
    """An erratic model hides a slightly better one from White's test, and not from Hansen's."""
    table = noise(200, 3, seed=seed) * [0.1, 0.1, 20] - [0, 0.08, 0]
    table[:, 2] -= table[:, 2].mean()
    found = rt.superior_ability(table, 0, block=3, draws=300, seed=seed)
    white = SPA(table[:, 0], table[:, 1:], 3, reps=300, studentize=False, seed=seed)
    white.compute()
    assert found.reality_check == pytest.approx(white.pvalues["upper"])
    assert found.pvalue < 0.01 < found.reality_check


@pytest.mark.parametrize("horizon", [1, 4])
def test_two_models_get_one_answer(horizon):
    a, b = noise(2, 70) ** 2 * [[1], [1.5]]
    pvalue = rt.diebold_mariano(a, b, horizon).pvalue
    found = rt.model_confidence_set({"a": a, "b": b, "twin": b}, horizon=horizon)
    assert found.pvalues.tolist() == [1, pvalue, pvalue]


def test_qlike_takes_an_outcome_of_zero():
    y, f, g = noise(3, 30) ** 2
    zeroed = np.where(np.arange(30) == 4, 0, y)
    assert_allclose(losses.qlike(zeroed, f), np.log(f) + zeroed / f)
    with_zero, without = (losses.qlike(a, f) - losses.qlike(a, g) for a in (zeroed, y))
    assert_allclose(np.delete(with_zero, 4), np.delete(without, 4))


@pytest.mark.parametrize(
    "pvalue",
    [
        lambda y, f, g, h: rt.diebold_mariano(f, g, h).pvalue,
        lambda y, f, g, h: rt.diebold_mariano(f, g, h, "acf").pvalue,
        lambda y, f, g, h: rt.clark_west(y, f, g, h).pvalue,
        lambda y, f, g, h: rt.giacomini_white(f, g, h).pvalue,
        lambda y, f, g, h: rt.fluctuation_test(f, g, h).pvalue,
        lambda y, f, g, h: rt.mincer_zarnowitz(y, f, h).pvalue,
        lambda y, f, g, h: rt.efficiency_test(y, f, horizon=h).pvalue,
        lambda y, f, g, h: rt.recalibrate(y, f, h)[-1],
    ],
)
def test_a_nowcast_is_tested_like_a_forecast_one_step_ahead(pvalue):
    assert pvalue(*noise(3, 60), 0) == pvalue(*noise(3, 60), 1)


def test_names_and_values_are_printed_apart():
    assert "independence_pvalue  1" in repr(rt.christoffersen([0] * 30, 0.1))


def test_hc3_equals_statsmodels():
    y, f = noise(2, 50) + 100
    fit = sm.OLS(y, sm.add_constant(f)).fit(cov_type="HC3")
    found = rt.mincer_zarnowitz(y, f)
    assert_allclose(
        [found.alpha, found.beta, found.alpha_se, found.beta_se], [*fit.params, *fit.bse]
    )


def test_the_dynamic_quantile_test_equals_its_formula():
    y, quantile = noise(400), -1.5 + 0.2 * noise(400, seed=1)
    hits = pd.Series(y < quantile) - 0.05
    X = np.column_stack([np.ones(400), quantile, *(hits.shift(lag) for lag in range(1, 5))])[4:]
    moments = X.T @ hits[4:]
    found = dynamic_quantile(y, quantile, 0.05)
    assert found.statistic == pytest.approx(moments @ np.linalg.solve(X.T @ X, moments) / 0.0475)
    assert found.df == 6
    assert dynamic_quantile(-y, -quantile, 0.95).pvalue == pytest.approx(found.pvalue)


def test_the_true_risk_minimises_fz0():
    y, value_at_risk, shortfall = noise(100_000), -1.645, -2.063
    means = [
        losses.fz0(y, value_at_risk * a, np.array(shortfall * b), 0.05).mean()
        for a, b in [(1, 1), (0.9, 1), (1.1, 1), (1, 0.9), (1, 1.1)]
    ]
    assert np.argmin(means) == 0
    assert means[0] == pytest.approx(np.log(-shortfall), abs=0.02)
    with pytest.raises(ValueError, match="change their sign"):
        losses.fz0(y, 1.645, np.array(2.063), 0.05)
