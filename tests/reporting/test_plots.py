import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import roadtest as rt
from roadtest.reporting.figures.style import with_gaps


def test_a_users_own_model_can_be_drawn():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        rng.normal(size=(80, 3)),
        pd.period_range("1995Q1", periods=80, freq="Q"),
        ["a", "b", "$c_$"],
    )
    y = X.a + X.b.abs()
    model = rt.LGBAPlus().fit(X[:70], y[:70])
    figure = Figure()
    channels, importance, history = figure.subplots(3)
    rt.plot_channels(parts := model.decompose(X[70:]), y[70:], channels)
    rt.plot_importance(model.importance(X, y), axes=importance)
    rt.plot_history_weights(weights := model.history_weights(X[70:]), recessions=True, axes=history)
    figure.draw_without_rendering()
    assert_allclose(channels.containers[0].datavalues, parts.linear)
    assert importance.get_yticklabels()[-1].get_text() == "a"
    assert_allclose(history.containers[1].datavalues, weights.tree.iloc[-1])
    assert weights.summary().short_position.le(0).all()


def test_lines_break_at_a_missing_year_but_not_at_a_weekend():
    quarters = pd.date_range("2018", "2022-12", freq="QS")
    rows = pd.DataFrame({"y": 1.0}, quarters[quarters.year != 2020])
    broken = with_gaps(rows)
    assert list(broken.index[broken.y.isna()].year) == [2020]
    assert broken.dropna().equals(rows)
    assert len(with_gaps(pd.DataFrame({"y": 1.0}, pd.bdate_range("2020", periods=30)))) == 30
    assert len(with_gaps(rows.head(1))) == 1
