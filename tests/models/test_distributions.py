import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal
from sklearn.base import clone
from support import oracle

import roadtest as rt
from roadtest.models.distributions.base import DistributionModel
from roadtest.studies.designs.paths import simulate

MODELS = [
    rt.WES(),
    rt.WES(theta=0.3),
    rt.WAR(),
    rt.WAR(order=4),
    rt.WAR(order="auto"),
    rt.ATM(),
    rt.ATM(maps="difference"),
    rt.ODAM(alphas=5),
    rt.DoDRM(),
    rt.DoDRM(knots=200),
    rt.SpeedBlend(),
    rt.RunningMean(),
    rt.RandomWalk(),
]
each_model = pytest.mark.parametrize("model", MODELS, ids=repr)


def panel(n=150, seed=0, ties=False):
    rng = np.random.default_rng(seed)
    level, spread = 0.3 * rng.normal(size=(2, n, 1)).cumsum(axis=1)
    rows = np.sort(level + np.exp(0.2 * spread) * rng.normal(size=(n, 12)))
    return rows.round() if ties else rows


@oracle("wes")
def test_wes_matches_wesmooth(case, data):
    expected = case["output"]
    assert rt.WES().fit(data).theta_ == pytest.approx(expected["theta"], abs=5e-5)
    assert_allclose(
        rt.WES().loss(data, map(float, expected["loss_at"])),
        list(expected["loss_at"].values()),
        rtol=1e-9,
    )
    assert_allclose(
        rt.WES(theta=0.3).fit(data[:-1]).forecast(),
        expected["prediction_of_last_row_at_0_3"],
        atol=1e-9,
    )


@oracle("expanding_window")
def test_backtests_match_the_authors(case, data):
    options, expected = case["options"], case["output"]
    model = {"WES": rt.WES(), "Frechet mean": rt.RunningMean(), "random walk": rt.RandomWalk()}[
        options["method"]
    ]
    losses = (
        (model.backtest(data, options["train_size"]) - data[options["train_size"] :]) ** 2
    ).mean(axis=1)
    if options["method"] == "WES":  # Their theta is on a grid of step 0.001.
        assert_allclose(model.estimates_.theta[:-1], expected["theta"], atol=0.001 + 1e-9)
        assert losses.mean() == pytest.approx(np.mean(expected["squared_w2"]), rel=2e-3)
    else:
        assert_allclose(losses, expected["squared_w2"], rtol=1e-9)


@oracle("wes_monte_carlo")
def test_the_simulation_matches_wesmooth(case, data):
    options, expected = case["options"], case["output"]
    paths = simulate(options["map"], options["theta"], options["T"], 200, np.random.default_rng(0))
    thetas = [rt.WES().fit(Q).theta_ for Q in paths]
    assert np.mean(thetas) == pytest.approx(
        expected["mean"], abs=4 * expected["sd"] * np.sqrt(2 / 200)
    )
    assert np.std(thetas) == pytest.approx(expected["sd"], rel=0.3)


@oracle("war")
def test_war_matches_r(case, data):
    model = rt.WAR(order=case["options"]["p"]).fit(data)
    assert_allclose(model.coef_, case["output"]["coef"], atol=1e-9)
    assert_allclose(model.forecast(), np.sort(case["derived"]["tangent_forecast"]), atol=1e-9)


@oracle("atm_spline")
def test_atm_matches_r(case, data):
    model = rt.ATM(maps="mean" if case["options"]["method"] == "FromMean" else "difference").fit(
        data
    )
    assert model.alpha_ == pytest.approx(case["output"]["alpha"][0], abs=0.06)


@oracle("dodrm")
def test_dodrm_matches_isotonic_regression(case, data):
    assert_allclose(rt.DoDRM().fit(data).forecast(), case["output"]["forecast"], atol=1e-9)


def test_binning_barely_moves_dodrm():
    Q = panel(600)
    assert_allclose(
        rt.DoDRM(knots=2000).fit(Q).forecast(), rt.DoDRM(knots=10**5).fit(Q).forecast(), atol=0.03
    )


def test_interpolated_wes_equals_the_literal_filter():
    Q = panel(3000) + 5 * np.random.default_rng(1).normal(size=(3000, 1))
    model, state = rt.WES().fit(Q), Q[0]
    for row in Q:
        state = state + model.theta_ * (row - state)
    assert_allclose(model.forecast(), state, atol=1e-6)
    assert_array_equal(model.forecast(steps=3), [model.forecast()] * 3)


@pytest.mark.parametrize("alpha", [-0.5, 0.0, 0.4, 0.8])
def test_odam_recovers_its_parameter(alpha):
    rng, grid = np.random.default_rng(0), np.linspace(0, 1, 40)
    rows = [grid]
    for _ in range(800):
        moved = grid + abs(alpha) * (
            (rows[-1] if alpha >= 0 else np.interp(grid, rows[-1], grid)) - grid
        )
        wave = np.pi * rng.choice([-3, -2, -1, 1, 2, 3])
        rows.append(moved - 0.4 * np.sin(wave * moved) / abs(wave))
    assert rt.ODAM().fit(np.array(rows)).alpha_ == pytest.approx(alpha, abs=0.101)


@each_model
@pytest.mark.parametrize("ties", [False, True])
def test_a_backtest_equals_refitting(model, ties):
    Q = panel(ties=ties)
    forecasts = model.backtest(Q, 3)
    assert (np.diff(forecasts) >= 0).all()
    for origin in [*range(3, 40), *range(120, 150)]:
        assert_allclose(
            forecasts[origin - 3], model.fit(Q[:origin]).forecast(), atol=1e-7, err_msg=str(origin)
        )


@each_model
def test_later_rows_change_nothing(model):
    Q = panel()
    assert_allclose(
        model.backtest(Q, 50)[:31],
        model.backtest(np.vstack([Q[:80], 100 * panel(40, seed=1)]), 50)[:31],
        atol=1e-12,
    )


@each_model
def test_forecasts_follow_the_units(model):
    Q = panel()
    assert_allclose(
        model.backtest(1e-6 * (Q + 50), 60) / 1e-6 - 50, model.backtest(Q, 60), atol=1e-6
    )


@each_model
@pytest.mark.parametrize("row", [np.zeros(4), np.full(4, 0.1), np.arange(4) / 7])
def test_a_constant_series_is_forecast(model, row):
    assert_allclose(model.backtest(np.tile(row, (40, 1)), 5), np.tile(row, (35, 1)), atol=1e-9)


def test_the_blend_survives_a_level_shift():
    Q = np.sort(np.random.default_rng(0).normal(size=(600, 20)))
    Q[450:] += 8
    blend, wes = (
        np.mean((model.backtest(Q, 420) - Q[420:]) ** 2) for model in (rt.SpeedBlend(), rt.WES())
    )
    assert blend < 1.05 * wes


def test_samples_of_unequal_size_become_quantiles():
    rng = np.random.default_rng(0)
    time, value = rng.integers(5, size=200), rng.normal(size=200)
    rows = rt.to_quantiles(time, value, 7)
    for period, row in rows.iterrows():
        assert_array_equal(
            row, np.quantile(value[time == period], rows.columns, method="inverted_cdf")
        )


@pytest.mark.parametrize(
    ("Q", "message"),
    [(panel()[:, ::-1], "falls"), (panel() * np.nan, "missing"), (panel()[0], "time by quantile")],
)
def test_bad_panels_are_refused(Q, message):
    with pytest.raises(ValueError, match=message):
        rt.WES().fit(Q)


ONLINE = [
    rt.WES(),
    rt.WES(theta=0.3),
    rt.SpeedBlend(),
    rt.SpeedBlend(season=2, speeds=(0.5,)),
    rt.SpeedBlend(season=None),
]


@pytest.mark.parametrize("model", ONLINE, ids=repr)
@pytest.mark.parametrize("ties", [False, True])
def test_an_update_equals_a_refit(model, ties):
    Q = panel(80, ties=ties)
    updated = clone(model).fit(Q[:2])
    for size in range(3, len(Q) + 1):
        updated.update(Q[size - 1])
        refitted = clone(model).fit(Q[:size])
        assert_allclose(updated.forecast(), refitted.forecast(), atol=1e-9)
        assert_frame_equal(updated.estimates_, refitted.estimates_, atol=1e-9)


@pytest.mark.parametrize("model", ONLINE, ids=repr)
def test_a_saved_model_carries_on_and_keeps_no_history(model):
    Q = panel(2000)
    expected = clone(model).fit(Q).forecast()
    last_row = Q[-1].copy()
    fitted = clone(model)
    fitted.backtest(Q[:-1], start=1990)
    Q[:] = 0  # The caller may reuse the array.
    saved = pickle.dumps(fitted)
    assert len(saved) < Q.nbytes / 10
    assert_allclose(pickle.loads(saved).update(last_row).forecast(), expected, atol=1e-9)


@pytest.mark.parametrize("model", ONLINE, ids=repr)
def test_a_refused_update_changes_nothing(model):
    Q = panel(30)
    with pytest.raises(ValueError, match="Call fit before update"):
        clone(model).update(Q[0])
    fitted = clone(model).fit(Q[:-1])
    for row, message in [(Q[-1, ::-1], "falls"), (Q[-1] * np.nan, "missing"), (Q[:2], "one row")]:
        with pytest.raises(ValueError, match=message):
            fitted.update(row)
    assert_allclose(fitted.update(Q[-1]).forecast(), clone(model).fit(Q).forecast(), atol=1e-9)


@each_model
def test_a_clone_has_the_settings_but_not_the_fit(model):
    Q = panel(30)
    copy = clone(model.fit(Q))
    assert copy.get_params() == model.get_params()
    with pytest.raises(ValueError, match="Call fit"):
        copy.forecast()
    assert_array_equal(copy.fit(Q).forecast(), model.forecast())


def test_a_model_of_ones_own_needs_only_a_path():
    class Lagged(DistributionModel):
        def __init__(self, lag=1):
            self.lag = lag

        def _path(self, Q, start):
            forecasts = Q[start - self.lag : len(Q) + 1 - self.lag]
            return forecasts, {"median": np.median(forecasts, axis=1)}

    Q = panel(30)
    Q.flags.writeable = False  # As the values of a DataFrame can be.
    model = clone(Lagged()).set_params(lag=2)
    assert_array_equal(model.backtest(Q, 10), Q[8:-2])
    assert model.median_ == np.median(Q[-2])


@pytest.mark.parametrize("setting", ["anchor", "forgetting", "prior_rows", "season"])
def test_a_bad_setting_of_the_blend_is_named(setting):
    with pytest.raises(ValueError, match=setting):
        rt.SpeedBlend(**{setting: 0}).fit(panel(30))
