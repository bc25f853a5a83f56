"""Every kind of forecast, under every design and explanation that the config accepts."""

import pytest
from pandas.testing import assert_frame_equal

import roadtest as rt
from roadtest._utils.storage import stack
from roadtest.studies.presentation import view_of

MACRO = {"d": {"reader": "macrodata"}}
TARGETS = {"u": {"series": "unemp"}, "i": {"series": "tbilrate"}}
BACKTEST = {"design": "backtest", "targets": TARGETS, "refit_every": 100, "factors": 1, "lags": 2}
SPLITS = {"design": "splits", "seeds": 2}
DIABETES = {"d": {"reader": "diabetes"}}
PATHS = {"design": "paths", "runs": 3, "lengths": [40], "thetas": [0.5], "noises": ["shift"]}
AR = {"model": "OLS", "features": "own_lags"}
SCORING = {"draws": 100, "tests": ["dm", "mcs", "mz", "coverage"]}
ANY_DESIGN = ["channels", "calibrations", "steps"]


def booster(explain):
    return {
        "model": "LGBAPlus",
        "params": {"n_cycles": 2, "trees_per_cycle": 1, "calibrate": "mean"},
        "explain": explain,
    }


def small(model):
    return {"model": model, "params": {"max_trees": 2}}


def study(kind, data, protocol, models, **scoring):
    return {
        "kind": kind,
        "data": data,
        "protocol": protocol,
        "models": models,
        "scoring": SCORING | scoring,
    }


EXPLAINED = {"ar": AR, "b": booster([*ANY_DESIGN, "importance", "history"])}
SMOOTHERS = {
    "wes": {"model": "WES", "explain": ["estimates", "loss_curve"]},
    "war": {"model": "WAR", "explain": ["estimates"]},
    "mean": {"model": "RunningMean", "explain": ["estimates"]},
}
ON_PATHS = SMOOTHERS | {"wes": {"model": "WES", "explain": ["estimates", "autocovariance"]}}
WITH_BANDS = BACKTEST | {"coverage": 0.8, "forecast_next": True}
# Each study, and tables that it must give.
STUDIES = {
    "absolute loss": (
        study("point", MACRO, BACKTEST, EXPLAINED, loss="absolute"),
        "overall specifications channels steps importance_by_series history history_windows",
    ),
    "pinball loss": (
        study(
            "point",
            MACRO,
            BACKTEST,
            {"ar": AR, "b": booster(ANY_DESIGN)},
            loss="pinball",
            quantile=0.1,
        ),
        "overall risk quantile_levels specifications",
    ),
    "points with bands": (
        study("point", MACRO, WITH_BANDS, {"ar": AR, "ridge": {"model": "Ridge"}}),
        "overall next intervals interval_overall interval_coverage",
    ),
    "points on splits": (
        study("point", DIABETES, SPLITS, {"b": booster(ANY_DESIGN)}),
        "fit calibrations channels steps",
    ),
    "intervals": (
        study("interval", MACRO, BACKTEST, {"b": small("QuantileBoost")}),
        "interval_overall intervals coverage",
    ),
    "intervals on splits": (
        study("interval", DIABETES, SPLITS, {"b": small("QuantileBoost")}),
        "intervals",
    ),
    "quantiles": (
        study(
            "quantile",
            MACRO,
            BACKTEST | {"forecast_next": True, "quantile_levels": [0.1, 0.5, 0.9]},
            {"b": small("MultiQuantileBoost") | {"grid": {"num_leaves": [2, 3]}}},
        ),
        "quantile_overall quantile_levels tests risk next",
    ),
    "quantiles on splits": (
        study("quantile", DIABETES, SPLITS, {"b": small("MultiQuantileBoost")}),
        "quantiles quantile_levels",
    ),
    "distributions": (
        study(
            "distribution",
            {"d": {"reader": "daily_returns", "index": "sp500"}},
            {"design": "expanding"},
            SMOOTHERS,
        ),
        "overall tests mz estimates exceedance",
    ),
    "paths": (
        study("distribution", {}, PATHS, ON_PATHS),
        "estimator estimates frechet_mean autocovariance",
    ),
    "paths without theta": (
        study("distribution", {}, PATHS, {"war": SMOOTHERS["war"]}),
        "estimates frechet_mean",
    ),
}


@pytest.mark.parametrize("name", STUDIES)
def test_every_combination_is_scored_printed_and_drawn(name):
    config, expected = STUDIES[name]
    run = rt.run_study(config)
    assert set(expected.split()) <= set(run.tables)
    (view,) = run.evaluation.views.values()
    for table in view.kind.tables(view):
        assert len(table.data) and table.latex() and table.markdown()
        assert "model" not in table.data or "model_entry" in table.data
        assert "model entry" not in table.printed.cells
    assert "nan" not in repr(run).split()
    names = [plot.name for plot in view.kind.figures(view)]
    assert len(set(names)) == len(names)


@pytest.fixture(scope="module")
def variants():
    protocol = BACKTEST | {"variants": {"a": {}, "b": {"seed": 1}}}
    config = study("point", MACRO, protocol, {"ar": AR, "b": booster(["calibrations"])})
    return rt.run_study(config | {"labels": {"ar": "AR(2)", "u": "unemployment"}})


def rescored(run, shards):
    kind, scoring = run.evaluation.views["point"].kind, run.study.full_scoring
    view = view_of(run.study, stack(kind.score(shard, scoring, True) for shard in shards))
    return {table.name: table.data for table in kind.tables(view)}


def test_variants_are_never_pooled(variants):
    overall = variants.tables["overall"]
    assert overall.variant.tolist() == ["a", "a", "b", "b"] and set(overall.n_series) == {2}


def test_shards_give_the_same_overall_answer(variants):
    shards = [
        {
            name: table[table.series.str.startswith(target)]
            for name, table in variants.written.items()
        }
        for target in "iu"
    ]
    found = rescored(variants, shards)
    for name in ["overall", "tests", "specifications"]:
        assert_frame_equal(found[name], variants.tables[name])


def test_a_table_without_descriptive_columns_gives_the_same_tables(variants):
    bare = variants.forecasts.drop(columns=["series_entry", "variant", "model_entry"])
    found = rescored(variants, [variants.written | {"forecasts": bare}])
    for name in ["overall", "tests", "specifications"]:
        assert_frame_equal(found[name], variants.tables[name], check_dtype=False)


def test_labels_are_printed_and_keys_are_stored(variants):
    (view,) = variants.evaluation.views.values()
    accuracy = next(table for table in view.kind.tables(view) if table.name == "accuracy")
    assert "AR(2)" in accuracy.printed.cells and "AR(2)" in accuracy.title
    assert accuracy.printed.cells["series"].iloc[0] == "unemployment | a"
    assert accuracy.data.loc[0, ["series", "model", "series_entry"]].tolist() == [
        "u | a",
        "ar",
        "u",
    ]


def test_the_fitted_calibration_has_the_models_own_ratio(variants):
    ratios = variants.tables["specifications"].query("calibration == 'mean'").relative_rmse
    own = variants.tables["tests"].query("model == 'b'").relative_rmse
    assert ratios.tolist() == pytest.approx(own.tolist())


def test_splits_are_scored_by_the_chosen_loss():
    run = rt.run_study(study("point", DIABETES, SPLITS, {"ols": {"model": "OLS"}}, loss="absolute"))
    errors = run.forecasts.actual - run.forecasts.forecast
    assert run.tables["fit"].loss.item() == pytest.approx(errors.abs().mean())
    assert repr(run).startswith("Mean absolute error")
