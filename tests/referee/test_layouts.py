"""The output of other tools, outcomes in tables of their own, quantiles and risk."""

import numpy as np
import pandas as pd
import pytest
from support import MIRROR, forecasts_frame, needs_mirror

import roadtest as rt

FRAME = forecasts_frame()
PANEL = pd.concat(
    [
        forecasts_frame(24, seed).assign(state=state, goods=goods)
        for seed, (state, goods) in enumerate([("01", "a"), ("1", "a"), ("NA", "b"), ("01", "b")])
    ],
    ignore_index=True,
)
LEVELS = [0.1, 0.5, 0.9]
QUANTILES = pd.concat(
    FRAME.melt(["date", "actual"], var_name="model")
    .assign(quantile_level=level)
    .eval("value = value + 40 * (quantile_level - 0.5)")
    for level in LEVELS
)


def judged(data, **options):
    return rt.evaluate(data, draws=100, by_cell=False, **options)


def column(result, name="rmse", table="overall"):
    return result.tables[table].set_index("model")[name].to_dict()


def true_rmse(frame):
    errors = frame[["poor", "good"]].sub(frame.actual, axis=0)
    return pytest.approx(np.sqrt((errors**2).mean()).to_dict())


def true_wis():
    error, level = QUANTILES.actual - QUANTILES.value, QUANTILES.quantile_level
    pinball = np.maximum(level * error, (level - 1) * error)
    return pytest.approx((2 * pinball).groupby(QUANTILES.model.to_numpy()).mean().to_dict())


def test_several_keys_join_as_text_and_unmatched_rows_are_counted(tmp_path):
    PANEL.drop(columns="actual").to_csv(tmp_path / "forecasts.csv", index=False)
    truth = PANEL[["goods", "date", "state", "actual"]][3:].sample(frac=1, random_state=0)
    truth.to_csv(tmp_path / "truth.csv", index=False)
    keys = {"series": ["state", "goods"]}
    result = judged(tmp_path / "forecasts.csv", outcomes=tmp_path / "truth.csv", **keys)
    assert column(result) == true_rmse(PANEL[3:])
    assert "Rows without an outcome: 3, such as 01 / a at 2015-01-01" in repr(result)
    with pytest.raises(ValueError, match="01 is not 1"):
        judged(PANEL[:24], outcomes=truth[truth.state == "1"], **keys)
    with pytest.raises(ValueError, match="does not tell the series"):
        judged(PANEL, outcomes=truth.query("state == '01'").drop(columns="state"), **keys)


def test_outcomes_as_a_series_by_month_end_or_by_origin_and_horizon():
    forecasts, actual = FRAME.drop(columns="actual"), FRAME.set_index("date").actual
    assert column(judged(forecasts, outcomes=actual.rename("sales"))) == true_rmse(FRAME)
    assert column(judged(forecasts, outcomes=actual.shift(1, "ME"))) == true_rmse(FRAME)
    undated = forecasts[2:].assign(origin=FRAME.date.shift(2), horizon=2).drop(columns="date")
    assert column(judged(undated, outcomes=actual)) == true_rmse(FRAME[2:])


def test_the_first_or_the_latest_release():
    revised = FRAME.assign(actual=FRAME.actual + 30)
    releases = pd.concat(
        frame[["date", "actual"]].assign(as_of=FRAME.date + pd.DateOffset(months=lag))
        for frame, lag in [(revised, 9), (FRAME, 1)]
    )
    assert column(judged(FRAME, outcomes=releases, vintage="first")) == true_rmse(FRAME)
    latest = judged(FRAME, outcomes=releases)
    assert column(latest) == true_rmse(revised) and "the latest release" in repr(latest)


def test_history_scales_the_errors():
    past, test = FRAME[:40], FRAME[40:]
    scale = past.actual.diff(12).abs().mean()
    mase = column(judged(test, history=past[["date", "actual"]], season=12), "mase")
    assert mase["good"] == pytest.approx((test.actual - test.good).abs().mean() / scale)


def test_files_are_models_or_periods(tmp_path):
    for model in ["poor", "good"]:
        own = FRAME[["date", "actual", model]].rename(columns={model: "yhat"})
        own.to_csv(tmp_path / f"{model}.csv", index=False)
    named = {model: tmp_path / f"{model}.csv" for model in ["poor", "good"]}
    for data in [tmp_path, list(named.values()), named, [FRAME[30:], FRAME[:30]]]:
        assert column(judged(data)) == true_rmse(FRAME)
    with pytest.raises(ValueError, match="repeats row 30"):
        judged([FRAME[:30], FRAME[29:]])


def test_skforecast_and_prophet():
    rows = PANEL[PANEL.goods == "a"]
    right = pytest.approx(np.sqrt(((rows.good - rows.actual) ** 2).mean()))
    backtest = pd.DataFrame({"level": rows.state, "fold": rows.index % 24 // 3, "pred": rows.good})
    wide = rows.pivot(index="date", columns="state", values="actual")
    assert column(judged(backtest.set_axis(rows.date.to_numpy()), outcomes=wide)) == {"pred": right}

    prophet = pd.DataFrame({"ds": FRAME.date, "trend": FRAME.poor, "yhat": FRAME.good})
    for name in ["trend", "yhat"]:
        prophet[f"{name}_lower"], prophet[f"{name}_upper"] = prophet[name] - 9, prophet[name] + 9
    result = judged(prophet, outcomes=FRAME, coverage=0.8)
    assert list(column(result)) == result.tables["intervals"].model.tolist() == ["yhat"]


@pytest.mark.parametrize("name", ["{}_q{:.0f}", "{}-p{:.0f}", "{} {:.0f}%", "{}_ql0.{:.0f}"])
def test_a_column_for_each_quantile(name):
    wide = QUANTILES.pivot(index=["date", "actual"], columns=["model", "quantile_level"]).value
    wide.columns = [name.format(model, 100 * level) for model, level in wide.columns]
    assert column(judged(wide), "wis", "quantile_overall") == true_wis()


def test_long_quantiles_from_scoringutils_and_a_hub(tmp_path):
    names = {"date": "target_end_date", "actual": "observed", "value": "predicted"}
    table = QUANTILES.rename(columns=names).assign(horizon=2)
    outcomes_only = FRAME[["date", "actual"]].rename(columns=names)
    by_age = pd.concat([outcomes_only, table.assign(age="young"), table.assign(age="old")])
    by_age.to_csv(tmp_path / "r.csv", na_rep="NA", index=False)
    result = judged(tmp_path / "r.csv")
    assert column(result, "wis", "quantile_overall") == true_wis() and "Horizon: 2" in repr(result)

    for model, rows in QUANTILES.groupby("model"):
        rows = rows.rename(columns={"date": "target_end_date", "quantile_level": "output_type_id"})
        rows = rows.drop(columns=["model", "actual"]).assign(output_type="quantile", area="01")
        others = rows[:5].assign(output_type="pmf", output_type_id="low")
        (tmp_path / "model-output" / model).mkdir(parents=True)
        pd.concat([rows, others]).to_csv(tmp_path / f"model-output/{model}/a.csv", index=False)
    (tmp_path / "target-data").mkdir()
    truth = FRAME[["date"]].assign(area="01", observation=FRAME.actual)
    truth.to_csv(tmp_path / "target-data/time-series.csv", index=False)
    result = judged(tmp_path)
    assert column(result, "wis", "quantile_overall") == true_wis()
    assert "rows of other output types (10)" in repr(result)


def test_a_value_at_risk_is_the_same_however_it_is_quoted():
    rng = np.random.default_rng(0)
    spread = np.exp(0.3 * rng.normal(size=500))
    returns = spread * rng.normal(size=500)
    error = returns + 2.33 * spread
    pinball = np.maximum(0.01 * error, -0.99 * error).mean()
    for table in [
        {"return": returns, "garch_VaR_1%": -2.33 * spread, "garch_ES_1%": -2.67 * spread},
        {"return": returns, "garch_var99": 2.33 * spread, "garch_es99": 2.67 * spread},
        {"return": returns, "garch 1%": 2.33 * spread},
        {"actual": -returns, "garch_q99": 2.33 * spread},
    ]:
        wis = column(judged(pd.DataFrame(table)), "wis", "quantile_overall")
        assert wis == {"garch": pytest.approx(2 * pinball)}
    long = {"y": returns, "model": "garch", "quantile": 0.01, "forecast": -2.33 * spread}
    result = judged(pd.DataFrame(long).assign(expected_shortfall=-2.67 * spread))
    assert result.roles.role.iloc[-1] == "expected_shortfall"
    assert column(result, "wis", "quantile_overall") == {"garch": pytest.approx(2 * pinball)}
    unnamed = pd.DataFrame({"y": returns, "garch": 2.33 * spread, "garch_es": 2.67 * spread})
    result = judged(unnamed, quantile=0.01)
    assert result.tables["tests"].loss.tolist() == [pytest.approx(pinball)]
    assert "its sign is reversed" in repr(result)
    alone = judged(unnamed.rename(columns={"garch_es": "expected_shortfall"}), quantile=0.01)
    assert alone.tables["overall"].equals(result.tables["overall"])
    with pytest.raises(ValueError, match="VaR of unknown level"):
        judged(unnamed.rename(columns={"garch": "garch_VaR"}))


@needs_mirror
def test_real_files_need_no_renaming():
    folder = MIRROR / "forecasts"
    ranking = column(judged(folder / "neuralforecast_cv.csv"))
    assert next(iter(ranking)) == "AutoNHITS" and round(ranking["AutoDeepAR-median"], 3) == 1.424
    hub = judged(folder / "hub").tables["quantile_overall"]
    assert set(hub.model) == {"Flusight-baseline", "MOBS-GLEAM_FLUH"}
    bank = judged(
        folder / "boe/fer_forecasts.parquet", outcomes=folder / "boe/fer_outturns.parquet"
    )
    assert len(column(bank)) == 7 and "the first release" in repr(bank)
