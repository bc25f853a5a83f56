"""Quantile forecasts and risk models, against scoringrules and against known laws."""

import numpy as np
import pandas as pd
import pytest
import scoringrules
from numpy.testing import assert_allclose
from scipy import stats
from support import MIRROR, needs_mirror

import roadtest as rt
from roadtest.evaluation import losses
from roadtest.evaluation.coverage import dynamic_quantile

LEVELS = np.array([0.05, 0.25, 0.5, 0.75, 0.95])
PARTS = ["dispersion", "overprediction", "underprediction"]


def quantile_table(laws, n=80, levels=LEVELS):
    """Standard normal outcomes, and the quantiles of each model's (mean, spread)."""
    outcomes = np.random.default_rng(0).normal(size=n)
    rows = pd.MultiIndex.from_product(
        [laws, range(n), levels], names=["model", "time", "quantile_level"]
    ).to_frame(index=False)
    mean, spread = np.array(rows.model.map(laws).tolist()).T
    forecast = stats.norm.ppf(rows.quantile_level, mean, spread)
    return rows.assign(actual=outcomes[rows.time], forecast=forecast)


def overall(table, **options):
    result = rt.evaluate(table, by_cell=False, draws=200, **options)
    return result.tables["quantile_overall"].set_index("model")


def peer_score(actual, quantiles, levels):
    """scoringrules' CRPS from quantiles, which is the weighted interval score."""
    return scoringrules.crps_quantile(np.asarray(actual), np.asarray(quantiles), np.asarray(levels))


def test_the_score_and_its_parts():
    table = quantile_table({"high": (2, 1), "right": (0, 1)})
    found = overall(table)
    assert list(found.index) == ["right", "high"] and found.dm_pvalue["right"] < 0.01

    high = table[table.model == "high"]
    y, q = high.actual.to_numpy()[::5], high.forecast.to_numpy().reshape(-1, 5)
    assert found.wis["high"] == pytest.approx(peer_score(y, q, LEVELS).mean())
    intervals = [
        alpha / 2 * scoringrules.interval_score(y, q[:, low], q[:, -1 - low], alpha)
        for low, alpha in enumerate([0.1, 0.5])
    ]
    assert found.wis["high"] == pytest.approx(np.mean(abs(y - q[:, 2]) / 2 + sum(intervals)) / 2.5)
    excess = np.maximum(q - y[:, None], 0)
    assert found.overprediction["high"] == pytest.approx(np.mean(excess @ [1, 1, 0.5, 0, 0]) / 2.5)
    assert_allclose(found[PARTS].sum(axis=1), found.wis)


@needs_mirror
def test_the_hubs_scores_equal_scoringrules():
    hub = MIRROR / "forecasts/hub"
    found = overall(hub)
    truth = pd.read_csv(hub / "target-data/time-series.csv", dtype={"location": str})
    tables = {}
    for path in hub.glob("model-output/*/*.csv"):
        rows = pd.read_csv(path, dtype={"location": str, "output_type_id": str})
        rows = rows[rows.output_type == "quantile"].merge(truth).astype({"output_type_id": float})
        keys = ["location", "target_end_date", "observation"]
        tables[path.parent.name] = rows.pivot(index=keys, columns="output_type_id", values="value")
    shared = pd.concat(tables, axis=1, join="inner")
    for model in tables:
        y, quantiles = shared.index.get_level_values("observation"), shared[model]
        expected = peer_score(y, quantiles, quantiles.columns).mean()
        assert found.wis[model] == pytest.approx(expected)


def test_calibration_by_level():
    table = quantile_table({"right": (0, 1), "narrow": (0, 0.4)}, n=300)
    found = rt.evaluate(table, by_cell=False, draws=100).tables["quantile_levels"]
    found = found.set_index(["model", "level"])
    rows = table[(table.model == "narrow") & (table.quantile_level == 0.05)]
    narrow = found.loc["narrow", 0.05]
    assert narrow.share_below == pytest.approx((rows.actual < rows.forecast).mean())
    assert narrow.pinball == pytest.approx(
        scoringrules.quantile_score(rows.actual.values, rows.forecast.values, 0.05).mean()
    )
    assert narrow.coverage_holm < 0.001 < found.loc["right"].coverage_pvalue.min()


def test_true_quantiles_of_counts_are_not_rejected_for_their_ties():
    table = quantile_table({"true": (0, 1)}, n=300)
    counts = np.random.default_rng(1).poisson(1, 300)[table.time]
    table = table.assign(actual=counts, forecast=stats.poisson.ppf(table.quantile_level, 1))
    assert rt.evaluate(table).tables["quantile_levels"].coverage_pvalue.min() > 0.05


def test_crossed_quantiles_are_counted_and_sorted():
    table = quantile_table({"a": (0, 1), "b": (0, 2)})
    crossed = table.copy()
    crossed.loc[[0, 1, 5, 9], "forecast"] = table.forecast[[1, 0, 9, 5]].to_numpy()
    found = overall(crossed)
    assert found.crossing.to_dict() == {"a": 2 / 80, "b": 0}
    assert_allclose(found.wis, overall(table).wis)


def test_a_forecast_that_lacks_a_level_is_dropped_for_all():
    found = overall(quantile_table({"a": (0, 1), "b": (0, 2)}).drop(index=7))
    assert found[["n", "dropped"]].to_numpy().tolist() == [[79, 1], [79, 1]]


def test_relative_skill_ranks_models_that_skipped_rounds():
    table = quantile_table({"base": (0, 3), "easy": (1.5, 1), "hard": (0, 1)})
    late = table.time >= 40
    table.loc[late, ["actual", "forecast"]] *= 10
    table = table[(table.model == "base") | ((table.model == "hard") == late)]
    found = overall(table)
    assert list(found.index) == ["hard", "base", "easy"] and found.wis.idxmin() == "easy"

    loss = losses.pinball(table.actual, table.forecast, table.quantile_level)
    means = loss.groupby([table.model, table.time >= 40]).mean()
    easy, hard = (
        means["easy", False] / means["base", False],
        means["hard", True] / means["base", True],
    )
    assert found.relative_skill["hard"] == pytest.approx(hard**0.5 * (easy * hard) ** (1 / 3))
    assert found.dm_pvalue["hard"] < 0.05


def returns(n=2000):
    rng = np.random.default_rng(3)
    volatility = np.where(np.arange(n) // 100 % 2, 2.0, 0.7)
    frame = pd.DataFrame({"date": pd.bdate_range("2010-01-04", periods=n)})
    return frame.assign(actual=volatility * rng.normal(size=n)), volatility


def test_a_pinball_loss_at_a_tail_level_gets_the_risk_tests_unasked():
    frame, volatility = returns()
    frame = frame.assign(flat=-3.1, scaled=-2.326 * volatility)
    result = rt.evaluate(frame, quantile=0.01, draws=100)
    flat = result.tables["risk"].set_index("model").loc["flat"]
    hits = frame.actual < frame.flat
    assert [flat.hit_rate, flat.kupiec_pvalue, flat.christoffersen_pvalue, flat.dq_pvalue] == [
        hits.mean(),
        rt.kupiec(hits, 0.01).pvalue,
        rt.christoffersen(hits, 0.01).pvalue,
        dynamic_quantile(frame.actual, frame.flat, 0.01).pvalue,
    ]
    assert "Kupiec p" in repr(result)
    assert "too often or too seldom at 5%, after Holm's adjustment for 2 tests: flat." in " ".join(
        result.reading
    )


def test_expected_shortfalls_are_ranked_by_fz0():
    frame, volatility = returns()
    for model, factor in {"timid": 2.5, "true": 1}.items():
        frame[f"{model}_VaR_5%"] = -1.645 * volatility
        frame[f"{model}_ES_5%"] = -2.063 * volatility * factor
    found = rt.evaluate(frame, draws=100).tables["shortfall"].set_index("model")
    v, e, y = frame["true_VaR_5%"], frame["true_ES_5%"], frame.actual
    expected = -1.0 * (y <= v) * (v - y) / (0.05 * e) + v / e + np.log(-e) - 1
    assert found.fz0["true"] == pytest.approx(expected.mean())
    assert found.index[0] == "true" and found.dm_pvalue["true"] < 0.001
