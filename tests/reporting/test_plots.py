import json

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import dates
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import roadtest as rt
from roadtest.reporting.figures.scales import leave_out_outliers, with_gaps
from roadtest.reporting.figures.style import STYLE

MONTHS = pd.date_range("2015-01", periods=60, freq="MS")


def plots_of(result):
    views = getattr(result, "evaluation", result).views.values()
    with matplotlib.rc_context(STYLE):
        return {plot.name: plot for view in views for plot in view.kind.figures(view)}


def drawn(panel, label):
    """The first line or collection with this label."""
    return next(one for one in [*panel.lines, *panel.collections] if one.get_label() == label)


def words_in(plot):
    texts = plot.figure.findobj(matplotlib.text.Text)
    return " ".join([plot.title, plot.caption, *(text.get_text() for text in texts)])


def heights(bars):
    return [path.vertices[2, 1] - path.vertices[0, 1] for path in bars.get_paths()]


def panel_of_errors(n_series=5, horizons=(1, 2, 3), origins=20):
    """The benchmark misses by 1. The other misses by horizon / 2, times 2 on the first series."""
    index = pd.MultiIndex.from_product(
        [range(n_series), range(origins), horizons], names=["number", "origin", "horizon"]
    )
    rows = index.to_frame(index=False)
    rng = np.random.default_rng(0)
    y = rng.normal(0, 5, (n_series, len(MONTHS)))[rows.number, rows.origin + rows.horizon]
    sign = rng.choice([-1, 1], len(rows))
    return pd.DataFrame(
        {
            "unique_id": "shop " + rows.number.astype(str),
            "cutoff": MONTHS[rows.origin],
            "ds": MONTHS[rows.origin + rows.horizon],
            "y": y,
            "naive": y + sign,
            "mine": y + sign * rows.horizon / 2 * np.where(rows.number == 0, 2, 1),
        }
    )


def sales():
    y = 100 + np.random.default_rng(0).normal(size=len(MONTHS)).cumsum()
    return pd.DataFrame({"date": MONTHS, "sales": y})


def test_a_users_own_model_can_be_drawn():
    rng = np.random.default_rng(0)
    quarters = pd.period_range("1995Q1", periods=80, freq="Q")
    X = pd.DataFrame(rng.normal(size=(80, 3)), quarters, ["a", "b", "$c_$"])
    y = X.a + X.b.abs()
    model = rt.LGBAPlus().fit(X[:70], y[:70])
    parts, weights = model.decompose(X[70:]), model.history_weights(X[70:])
    figure = Figure()
    channels, importance, history = figure.subplots(3)
    rt.plot_channels(parts, y[70:], channels)
    rt.plot_importance(model.importance(X, y), axes=importance)
    rt.plot_history_weights(weights, recessions=True, axes=history)
    figure.draw_without_rendering()
    assert_allclose(heights(drawn(channels, "linear")), parts.linear)
    assert_allclose(drawn(channels, "outcome less the base").get_ydata(), y[70:] - parts.base)
    assert importance.get_yticklabels()[-1].get_text() == "a"
    assert_allclose(heights(drawn(history, "tree")), weights.tree.iloc[-1], atol=1e-15)
    assert [dates.num2date(span.get_x()).year for span in history.patches] == [2001, 2007]


def test_channels_of_one_sign_stack_and_those_of_two_start_at_zero():
    parts = pd.DataFrame({"base": 0.0, "linear": [1.0, -1.0, 1.0], "tree": [2.0, -2.0, -2.0]})
    panel = rt.plot_channels(parts, axes=Figure().subplots())
    assert [path.vertices[0, 1] for path in drawn(panel, "tree").get_paths()] == [1, -1, 0]


def test_lines_break_at_a_missing_year_but_not_at_a_weekend():
    quarters = pd.date_range("2018", "2022-12", freq="QS")
    rows = pd.DataFrame({"y": 1.0}, quarters[quarters.year != 2020])
    broken = with_gaps(rows)
    assert list(broken.index[broken.y.isna()].year) == [2020]
    assert broken.dropna().equals(rows)
    assert len(with_gaps(pd.DataFrame({"y": 1.0}, pd.bdate_range("2020", periods=30)))) == 30
    assert len(with_gaps(rows.head(1))) == 1


def test_an_outlier_is_named_and_does_not_flatten_the_panel():
    calm = np.sin(np.arange(50))
    with_outlier, without = Figure().subplots(2)
    for panel, values in [(with_outlier, [*calm, 120]), (without, calm)]:
        panel.plot(values)
        leave_out_outliers(panel, values)
    assert 1 < with_outlier.get_ylim()[1] < 2
    assert [text.get_text() for text in with_outlier.texts] == ["off the scale, as far as 120"]
    assert not without.texts


def test_pooled_figures_show_the_ratios_without_tests_by_cell():
    plots = plots_of(rt.evaluate(panel_of_errors(), benchmark="naive", by_cell=False))
    assert list(plots) == ["skill_by_horizon", "spread_over_series", "forecasts", "gain"]
    skill = drawn(plots["skill_by_horizon"].figure.axes[0], "mine")
    assert_allclose(skill.get_xydata(), [[h, h / 2 * np.sqrt(8 / 5)] for h in (1, 2, 3)])

    spread = plots["spread_over_series"].figure.axes[0]
    dots = next(line for line in spread.lines if line.get_marker() == ".")
    assert_allclose(dots.get_xdata(), np.sqrt(14 / 12) * np.array([2, 1, 1, 1, 1]))
    assert spread.texts[0].get_text() == "wins 0 of 5"
    gain = drawn(plots["gain"].figure.axes[1], "mine").get_ydata()
    assert_allclose(gain, 0.75 * np.arange(1, 21))


def test_one_origin_is_drawn_over_its_horizons_for_a_few_of_many_series():
    frame = panel_of_errors(n_series=40, horizons=range(1, 13), origins=1)
    plot = plots_of(rt.evaluate(frame, benchmark="naive"))["forecasts"]
    assert_allclose(drawn(plot.figure.axes[0], "mine").get_ydata(), frame.mine[:12])
    assert len(plot.figure.axes) == 6
    assert "Of the 40 series, 6 are shown" in plot.caption


def test_one_model_has_its_own_score_by_horizon():
    plots = plots_of(rt.evaluate(panel_of_errors(n_series=1).drop(columns="naive")))
    assert_allclose(drawn(plots["skill_by_horizon"].figure.axes[0], "mine").get_ydata(), [1, 2, 3])
    assert "gain" not in plots


def test_reliability_is_the_share_of_outcomes_below_each_quantile():
    actual = np.random.default_rng(0).permutation(np.arange(60) + 0.5)
    frame = pd.DataFrame({"date": MONTHS, "actual": actual, "m_q10": 15, "m_q50": 30, "m_q90": 45})
    plots = plots_of(rt.evaluate(frame))
    line = drawn(plots["reliability"].figure.axes[0], "m")
    assert_allclose(line.get_xydata(), [[0.1, 0.25], [0.5, 0.5], [0.9, 0.75]])
    band = drawn(plots["fan"].figure.axes[0], "80% interval of m").get_paths()[0]
    assert set(band.vertices[:, 1]) == {15, 45}


@pytest.mark.parametrize(("level", "limit"), [(0.05, -1.5), (0.95, 1.5)])
def test_a_value_at_risk_shows_its_breaches(level, limit):
    returns = np.random.default_rng(0).normal(size=200)
    days = pd.bdate_range("2020", periods=200)
    frame = pd.DataFrame({"date": days, "actual": returns, "flat": limit})
    plots = plots_of(rt.evaluate(frame, quantile=level))
    panel = plots["breaches"].figure.axes[0]
    beyond = returns[returns / limit > 1]
    assert_allclose(drawn(panel, "breach").get_ydata(), beyond)
    assert panel.get_title("left") == f"flat: {len(beyond)} breached, 10.0 expected"


def test_the_fan_chart_continues_the_series_in_its_own_units():
    frame = sales()
    target = {"growth": {"series": "sales", "transform": "log_difference", "scale": 100}}
    models = {"mean": rt.RollingMean(window=6)}
    run = rt.backtest(frame, target, models, horizons=[1, 2], coverage=0.8)
    plots = plots_of(run)
    panel = plots["fan_chart"].figure.axes[0]
    assert_allclose(drawn(panel, "history").get_ydata(), frame.sales.tail(24))
    assert panel.get_title("left") == "growth (as the level of sales)"
    last = frame.sales.iloc[-1]
    assert_allclose(drawn(panel, "mean").get_ydata(), [last, *run.next.level])
    band = drawn(panel, "80% interval of mean").get_paths()[0].vertices[:, 1]
    assert_allclose(np.unique(band), np.sort([last, *run.next.level_lower, *run.next.level_upper]))

    past = run.forecasts.query("horizon == 1").dropna(subset="actual")
    missed = past.actual[(past.actual < past.lower) | (past.actual > past.upper)]
    assert len(missed)
    assert_allclose(drawn(plots["interval_bands"].figure.axes[0], "missed").get_ydata(), missed)


def test_a_forecast_sum_is_drawn_on_the_scale_of_the_history():
    frame, target = sales(), {"total": {"series": "sales", "aggregate": "sum"}}
    run = rt.backtest(frame, target, {"naive": rt.Naive()}, horizons=[6])
    panel = plots_of(run)["fan_chart"].figure.axes[0]
    assert_allclose(drawn(panel, "naive").get_ydata(), frame.sales.iloc[-1])


def test_figures_print_labels_and_never_the_configs_keys():
    study = {
        "kind": "point",
        "protocol": {
            "design": "backtest",
            "targets": {"key_y": {"series": "sales"}},
            "horizons": [1, 2],
            "coverage": 0.8,
            "forecast_next": True,
        },
        "models": {"key_a": {"model": "Naive"}, "key_b": {"model": "Drift"}},
        "labels": {"key_y": "Turnover", "key_a": "Random walk", "key_b": "With drift"},
    }
    plots = plots_of(rt.run_study(study, {"table": sales()}))
    assert len(plots) >= 8
    for plot in plots.values():
        assert "key_" not in words_in(plot)
    assert all(name in words_in(plots["forecasts"]) for name in study["labels"].values())


def test_a_sweep_has_a_row_for_each_setting():
    study = {
        "kind": "interval",
        "data": {"chi2": {"reader": "sinc", "noise": "chi2_3", "n": 60, "x_range": [-4, 4]}},
        "protocol": {"design": "splits", "seeds": 2, "coverage": 0.8},
        "models": {
            "tube": {
                "model": "TubeKernel",
                "params": {"kernel": "linear"},
                "grid": {"r": [0.2, 0.5]},
            }
        },
        "labels": {"tube": "Tube"},
    }
    run = rt.run_study(study)
    plots = plots_of(run)
    coverage, width, _ = plots["coverage_width"].figure.axes
    assert [name.get_text() for name in coverage.get_yticklabels()] == ["Tube r=0.2", "Tube r=0.5"]
    assert_allclose(width.lines[0].get_xdata().astype(float), run.tables["intervals"].mpiw)
    assert "Tube r=0.5" in words_in(plots["bands"])


def test_odd_names_stay_text_in_the_saved_files(tmp_path):
    frame = panel_of_errors(n_series=1, horizons=[1]).rename(columns={"mine": r"_$\frac$"})
    result = rt.evaluate(frame, benchmark="naive")
    assert r"_$\frac$" in words_in(plots_of(result)["forecasts"])
    result.save(tmp_path)
    folder = tmp_path / "figures/point"
    contents = json.loads((folder / "contents.json").read_text())
    assert [plot["name"] for plot in contents] == ["forecasts", "gain", "mz"]
    assert (folder / "gain.pdf").read_bytes().startswith(b"%PDF")


def test_a_sum_in_a_long_table_is_drawn_by_period_too():
    frame = sales().rename(columns={"date": "ds", "sales": "y"})
    shops = pd.concat([frame.assign(unique_id="north"), frame.assign(unique_id="south")])
    target = {"total": {"series": "y", "aggregate": "sum"}}
    run = rt.backtest(shops, target, {"naive": rt.Naive()}, horizons=[6])
    for panel in plots_of(run)["fan_chart"].figure.axes:
        assert_allclose(drawn(panel, "naive").get_ydata(), frame.y.iloc[-1])
