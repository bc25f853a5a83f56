"""The overall answer on a panel: its scores against peers, and its tests against simulation."""

from functools import partial

import numpy as np
import pandas as pd
import pooled_size
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from scipy import special, stats
from support import MIRROR, ROOT, needs_mirror
from utilsforecast import losses
from utilsforecast.evaluation import evaluate as utilsforecast_scores

import roadtest as rt
from roadtest.evaluation.pooled import Averages, confidence_set_pvalues

MODELS = ["poor", "good", "fair"]
PLAIN = [losses.rmse, losses.mae, losses.bias, losses.wape, losses.smape]


def panel(series=8, origins=30, horizons=3, step=1, seed=0):
    """Forecasts in statsforecast's layout, and the 30 periods of history before them."""
    rng = np.random.default_rng(seed)
    size = rng.uniform(1, 3, (series, 1))
    values = size * (20 + rng.normal(size=(series, 30 + origins * step + horizons)))
    cutoffs = np.repeat(29 + step * np.arange(origins), horizons)
    targets = cutoffs + np.tile(np.arange(1, horizons + 1), origins)
    names = np.array([f"s{number}" for number in range(series)])
    frame = pd.DataFrame(
        {
            "unique_id": names.repeat(len(targets)),
            "ds": np.tile(targets, series),
            "cutoff": np.tile(cutoffs, series),
            "y": values[:, targets].ravel(),
        }
    )
    for model, noise in zip(MODELS, [2, 0.2, 0.6], strict=True):
        frame[model] = (size * (20 + noise * rng.normal(size=(series, len(targets))))).ravel()
    past = {"unique_id": names.repeat(30), "ds": np.tile(range(30), series)}
    return frame, pd.DataFrame(past | {"y": values[:, :30].ravel()})


def overall(frame, **options):
    return rt.evaluate(frame, by_cell=False, **options).tables["overall"].set_index("model")


def assert_scores_equal_utilsforecasts(frame, models, metrics, history=None, **options):
    ours = rt.evaluate(frame, history=history, by_cell=False, **options).tables["by_series"]
    theirs = utilsforecast_scores(frame.drop(columns="cutoff"), metrics, models, train_df=history)
    for metric, rows in theirs.groupby("metric"):
        found = ours.pivot(index="series", columns="model", values=metric)
        assert_allclose(found.loc[rows.unique_id, models], rows[models], atol=1e-12)


def test_scores_equal_utilsforecasts():
    frame, history = panel()
    scaled = [partial(loss, seasonality=4) for loss in (losses.mase, losses.rmsse)]
    assert_scores_equal_utilsforecasts(frame, MODELS, PLAIN + scaled, history, season=4)


@needs_mirror
def test_neuralforecasts_file():
    frame = pd.read_csv(MIRROR / "forecasts/neuralforecast_cv.csv", parse_dates=["ds", "cutoff"])
    rmse = overall(frame).rmse.round(3)
    assert list(rmse.iloc[[0, -1]].items()) == [("AutoNHITS", 1.167), ("AutoDeepAR-median", 1.424)]
    assert_scores_equal_utilsforecasts(frame, list(rmse.index), PLAIN)


def test_the_overall_winner_need_not_win_most_cells():
    result = rt.evaluate(ROOT / "tests/reporting/pooled.csv")
    rmse = result.tables["overall"].set_index("model").rmse.round(3)
    assert list(rmse.items()) == [("mean_model", 3.354), ("zero_model", 3.674)]
    assert result.reading[0].startswith("Best by RMSE over 36 forecasts of 3 series: mean_model")
    assert result.tables["worst_series"].series.tolist() == ["s2"]


def test_the_pooled_test_is_dm_on_the_average_at_each_origin():
    frame, _ = panel(origins=60, horizons=1)
    averages = (frame[MODELS].sub(frame.y, axis=0) ** 2).groupby(frame.cutoff).mean()
    expected = rt.diebold_mariano(averages.good, averages.fair)
    found = overall(frame, benchmark="fair").loc["good"]
    assert (found.dm_statistic, found.dm_pvalue) == pytest.approx(
        (expected.statistic, expected.pvalue)
    )


@pytest.mark.parametrize("ragged", [False, True])
def test_three_cutoffs_need_a_difference_across_both_cutoffs_and_series(ragged):
    frame, _ = panel(series=20, origins=3, step=3)
    gain = (frame.good - frame.y) ** 2 - (frame.fair - frame.y) ** 2
    tests = [
        stats.ttest_1samp(gain.groupby(frame[key]).mean(), 0) for key in ["cutoff", "unique_id"]
    ]
    if ragged:  # Each series ends on a date of its own, as in the M competitions.
        frame[["ds", "cutoff"]] += 2 * frame[["unique_id"]].map(lambda name: int(name[1:])).values
    found = overall(frame, benchmark="fair").loc["good"]
    assert found.dm_pvalue == pytest.approx(max(test.pvalue for test in tests))
    assert found.across_series_pvalue == pytest.approx(tests[1].pvalue)
    assert "only 3 origins" in found.note


def test_copies_of_a_series_add_no_evidence():
    frame, _ = panel(series=2)
    copies = pd.concat(frame.assign(unique_id=frame.unique_id + copy) for copy in "abcde")
    assert_allclose(overall(copies).dm_pvalue, overall(frame).dm_pvalue)


def test_with_history_no_series_units_matter():
    frame, history = panel()
    before = overall(frame, history=history)
    frame.loc[frame.unique_id == "s0", ["y", *MODELS]] *= 1e6
    history.loc[history.unique_id == "s0", "y"] *= 1e6
    columns = ["mase", "rmsse", "ratio", "dm_pvalue", "mcs_pvalue"]
    assert_frame_equal(overall(frame, history=history)[columns], before[columns])
    assert list(before.index) == ["good", "fair", "poor"] and before.ranked_by.iloc[0] == "rmsse"


def test_one_series_in_other_units_does_not_decide():
    frame, _ = panel()
    huge = frame.unique_id == "s0"
    frame.loc[huge, ["y", *MODELS]] = 1e4 * frame.loc[huge, ["y", "good", "poor", "fair"]].values
    found = overall(frame)
    assert found.rmse.idxmin() == "poor" and found.index[-1] == "poor"


def test_only_history_before_the_first_origin_scales_and_a_gap_keeps_the_season():
    frame, history = panel()
    later = history.assign(ds=history.ds + 30, y=1e6 * history.y)
    before = overall(frame, history=history, season=4)
    assert_frame_equal(overall(frame, history=pd.concat([history, later]), season=4), before)
    blanked = overall(frame, history=history.assign(y=history.y.mask(history.ds == 9)), season=4)
    assert_frame_equal(overall(frame, history=history[history.ds != 9], season=4), blanked)


def test_a_series_with_a_flat_history_is_left_out_and_counted():
    frame, history = panel()
    history.loc[history.unique_id == "s0", "y"] = 5.0
    found = overall(frame, history=history)
    without = overall(frame[frame.unique_id != "s0"], history=history)
    assert_allclose(found[["mase", "rmsse", "dm_pvalue"]], without[["mase", "rmsse", "dm_pvalue"]])
    assert found.n_unscaled.tolist() == [1, 1, 1]


def test_layout_order_and_gaps():
    frame, _ = panel()
    frame.loc[5, "good"] = np.nan
    long = frame.melt(["unique_id", "ds", "cutoff", "y"], var_name="model", value_name="forecast")
    found = overall(long.dropna().sample(frac=1, random_state=0), benchmark="poor")
    assert_frame_equal(found, overall(frame))
    assert (found.n.iloc[0], found.dropped.iloc[0]) == (len(frame) - 1, 1)


def test_cells_are_tested_on_demand_and_equal_the_single_tests():
    frame, _ = panel(series=9)
    frame = frame.drop(index=[4, 100])
    result = rt.evaluate(frame, draws=100)
    assert "mz" not in result.tables
    for series, horizon in [("s0", 2), ("s5", 1), ("s8", 3)]:
        rows = frame[(frame.unique_id == series) & (frame.ds - frame.cutoff == horizon)]
        rows = rows.set_index("ds").reindex(range(rows.ds.min(), rows.ds.max() + 1))
        mz, tests = (
            result.tables[name]
            .set_index(["series", "horizon", "model"])
            .loc[series, horizon, "good"]
            for name in ["mz", "tests"]
        )
        dm = rt.diebold_mariano((rows.y - rows.good) ** 2, (rows.y - rows.poor) ** 2, horizon)
        assert [tests.dm_pvalue, mz.pvalue, mz.efficiency_pvalue] == pytest.approx(
            [
                dm.pvalue,
                rt.mincer_zarnowitz(rows.y, rows.good, horizon).pvalue,
                rt.efficiency_test(rows.y, rows.good, horizon=horizon).pvalue,
            ]
        )
    with pytest.raises(KeyError, match="Did you mean 'overall'"):
        result.tables["overal"]


def test_one_cell_has_one_set_of_pvalues():
    tables = rt.evaluate(panel(series=1, horizons=1)[0], draws=200).tables
    columns = ["dm_pvalue", "dm_holm", "mcs_pvalue"]
    assert_frame_equal(
        *(tables[name].set_index("model").loc[MODELS, columns] for name in ["overall", "tests"])
    )


def test_a_nowcast_makes_the_next_horizon_overlap():
    frame, _ = panel(series=1)
    nowcasts = frame.assign(cutoff=frame.cutoff + 1)
    found, expected = (rt.evaluate(data, draws=100).tables["mz"] for data in (nowcasts, frame))
    assert found.horizon.unique().tolist() == [0, 1, 2]
    assert_allclose(found.pvalue, expected.pvalue)


def test_intervals_pool_at_each_level():
    frame, _ = panel()
    for level, width in {"80": 1.0, "95": 9.0}.items():
        frame[f"good-lo-{level}"], frame[f"good-hi-{level}"] = (
            frame.good - width,
            frame.good + width,
        )
    found = rt.evaluate(frame, by_cell=False).tables["interval_overall"].set_index("coverage")
    assert found.picp[0.8] == pytest.approx(((frame.y - frame.good).abs() <= 1).mean())
    assert found.mpiw.tolist() == pytest.approx([2, 18]) and found.coverage_pvalue[0.8] < 0.001


def test_the_sets_first_round_follows_the_law_of_the_range():
    by_series = np.random.default_rng(0).normal(size=(5, 40)) + np.array([[0, 0, 0, 0, 0.6]]).T
    found = confidence_set_pvalues(Averages(by_origin=None, by_series=by_series, steps=1))
    smallest = min(stats.ttest_rel(by_series[4], other).pvalue for other in by_series[:4])
    reach = -np.sqrt(2) * special.ndtri(smallest / 2)
    assert found[4] == pytest.approx(stats.studentized_range.sf(reach, 5, np.inf), rel=1e-5)


def test_the_pooled_tests_hold_their_size_under_a_shared_shock(monkeypatch):
    monkeypatch.setattr(pooled_size, "SERIES", 4)
    dm, mcs, rows_as_units = pooled_size.rejection_rates(100, 1, 0.5, 0.5, effect=1, runs=250)
    assert 1.5 <= dm <= 9 and 1.5 <= mcs <= 9 and rows_as_units > 40
    assert pooled_size.rejection_rates(100, 1, 0.5, 0.5, effect=2, runs=20)[0] > 80


def test_a_series_that_one_model_lacks_is_named():
    frame, _ = panel()
    frame.loc[(frame.unique_id == "s3") | (frame.ds - frame.cutoff == 3), "fair"] = np.nan
    reading = rt.evaluate(frame, by_cell=False).reading
    for lost in ["series s3", "horizon 3"]:
        assert f"Left out of the ranking altogether: {lost} (not forecast by fair)." in reading
