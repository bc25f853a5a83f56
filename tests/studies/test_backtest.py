import numpy as np
import pandas as pd
import pytest
import yaml
from numpy.testing import assert_allclose, assert_array_equal
from support import MIRROR, ROOT, needs_mirror

import roadtest as rt
from roadtest.kinds import KINDS
from roadtest.studies.config import load_config
from roadtest.studies.designs.backtest import Backtest
from roadtest.studies.designs.expanding import Expanding
from roadtest.studies.entries import SURVEYS, ModelEntry
from roadtest.studies.fitting import forecast
from roadtest.studies.sources import Source
from roadtest.studies.transforms import transform

WHOLE = (0, 1)
SMALLER = {
    "Forest": {"n_trees": 5},
    "NeuralNet": {"hidden": [8], "epochs": 5},
    "LGBPlus": {"n_members": 2, "n_steps": 30},
    "TubeNet": {"steps": 50},
    "QuantileNet": {"steps": 50},
    "QuantileKernel": {"steps": 50},
}
STUDIES = load_config(yaml.safe_load((ROOT / "config.yaml").read_text())).studies
ENTRIES = {
    f"{name} {model}": (
        STUDIES[name].kind,
        entry.model_copy(
            update={"params": entry.params | SMALLER.get(entry.model, {}), "explain": []}
        ),
    )
    for name in ["macro", "tube_macro"]
    for model, entry in STUDIES[name].models.items()
    if "survey" not in entry.features
}


def economy(seed=0):
    rng = np.random.default_rng(seed)
    levels = pd.DataFrame(
        100 + rng.normal(size=(140, 6)).cumsum(axis=0),
        pd.date_range("1980", periods=140, freq="QS"),
        list("yabcde"),
    )
    return levels.assign(e=levels.e.mask(np.arange(140) < 30))


def folds(folder, panels, features="all", **settings):
    for name, levels in panels.items():
        levels.to_csv(folder / name, index_label="date")
    protocol = Backtest(
        design="backtest", targets={"y": {"series": "y", "transform": "difference"}}, **settings
    )
    data = {name: Source(reader="panel", file=name) for name in panels}
    return list(
        protocol.folds(
            protocol.prepare(data, {name: folder / name for name in panels}, WHOLE), features, WHOLE
        )
    )


@pytest.mark.parametrize("name", ENTRIES)
def test_data_after_the_origin_changes_no_forecast(tmp_path, name):
    (kind, entry), origin = ENTRIES[name], pd.Timestamp("2010-01-01")
    settings = {
        "horizons": [1, 4] if "Net" not in entry.model else [4],
        "periods": {"test": {"start": "2008Q1", "end": "2012Q4"}},
        "refit_every": 8,
        "late": ["d"],
        "codes": {"a": 5, "b": 2},
        "coverage": 0.8,
    }
    changed = economy()
    changed[changed.index > origin] = 50 * economy(1)
    before, after = (
        forecast(
            KINDS[kind], name, entry, folds(tmp_path, {"p.csv": levels}, entry.features, **settings)
        )["forecasts"]
        .set_index("origin")
        .sort_index(kind="stable")
        .filter(["forecast", "lower", "upper"])
        for levels in (economy(), changed)
    )
    assert_array_equal(before[:origin], after[:origin])
    assert len(before[:origin]) >= 9
    assert not before.equals(after)


def test_the_ar_is_ols_on_pairs_known_at_the_refit(tmp_path):
    found = folds(
        tmp_path,
        {"p.csv": economy()},
        "own_lags",
        horizons=[2],
        periods={"p": {"start": "2010Q1", "end": "2010Q1"}},
    )
    change = economy().y.diff()
    lags = pd.concat([change.shift(k) for k in range(4)], axis=1).assign(constant=1).dropna()
    known = lags[:"2009-01-01"]
    slopes = np.linalg.lstsq(known, change.shift(-2)[known.index])[0]
    row = forecast(KINDS["point"], "ar", ModelEntry(model="OLS"), found)["forecasts"].iloc[0]
    assert (row.origin, row.actual) == (
        pd.Timestamp("2009-07-01"),
        pytest.approx(change["2010-01-01"]),
    )
    assert row.forecast == pytest.approx(lags.loc["2009-07-01"] @ slopes)


def test_windows_refits_and_left_out_dates(tmp_path):
    settings = {"periods": {"p": {"start": "2005Q1", "end": "2009Q4"}}, "refit_every": 8}
    assert [
        (len(fold.y_train), len(fold.actual))
        for fold in folds(tmp_path, {"p.csv": economy()}, window=40, **settings)
    ] == [(40, 8), (40, 8), (40, 4)]
    dates = folds(
        tmp_path, {"p.csv": economy()}, leave_out={"start": "2000", "end": "2001"}, **settings
    )[0].predictors.training_dates
    assert not pd.Index(dates).year.isin([2000, 2001]).any()


def test_a_missing_outcome_is_never_filled(tmp_path):
    levels = economy()
    levels.loc["2010-01-01", "y"] = np.nan
    found = folds(tmp_path, {"p.csv": levels}, periods={"p": {"start": "2010Q1", "end": "2010Q4"}})
    assert [np.isnan(fold.actual[0]) for fold in found] == [True, False, False]
    assert all(np.isfinite(fold.y_train).all() for fold in found)


def test_real_time_uses_each_vintage_at_its_own_edge(tmp_path):
    levels = economy()
    vintages = {
        "1.csv": levels[:100],
        "2.csv": 2 * levels[:101].drop(columns="a"),
        "3.csv": 3 * levels[:102],
    }
    first, second = sorted(
        folds(tmp_path, vintages, real_time=True), key=lambda fold: fold.origin[0]
    )
    change = levels.y.diff().to_numpy()
    assert_allclose(
        [first.y_train[-1], first.actual[0], first.columns["revised"][0]],
        change[[99, 100, 100]] * [1, 2, 3],
    )
    assert "a" in first.predictors.series and "a" not in second.predictors.series


def test_real_time_takes_variants_and_forecasts_past_the_last_vintage(tmp_path):
    vintages = {f"{rows}.csv": economy()[:rows] for rows in [100, 101, 102]}
    variants = {"all": {}, "two": {"panels": ["100.csv", "101.csv"]}}
    found = folds(tmp_path, vintages, real_time=True, forecast_next=True, variants=variants)
    assert sorted((fold.series, bool(np.isnan(fold.actual[0]))) for fold in found) == [
        ("y | all", False),
        ("y | all", False),
        ("y | all", True),
        ("y | two", False),
        ("y | two", True),
    ]


@pytest.mark.parametrize("late", ["y", "Y", "a", "A"])
def test_a_late_series_is_not_seen_at_its_own_date(tmp_path, late):
    def at_origin(date):
        (levels := economy()).loc[date, late.lower()] += 50
        found = folds(
            tmp_path,
            {"p.csv": levels},
            late=[late],
            periods={"p": {"start": "2010Q2", "end": "2010Q2"}},
        )
        return forecast(KINDS["point"], "m", ModelEntry(model="OLS"), found)[
            "forecasts"
        ].forecast.item()

    assert at_origin("2010-01-01") == at_origin("2012-01-01") != at_origin("2009-10-01")


def test_a_mistyped_late_series_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"Unknown late series 'aa'. Did you mean 'a'"):
        folds(tmp_path, {"p.csv": economy()}, late=["aa"])


@pytest.mark.parametrize(
    "week", ["Mon Tue Wed Thu Fri", "Mon Tue Wed Thu Fri Sat", "Sun Mon Tue Wed Thu"]
)
def test_a_weekly_day_of_rest_is_no_gap(tmp_path, week):
    days = pd.bdate_range("2024-01-01", periods=143, freq="C", weekmask=week)
    found = folds(
        tmp_path, {"p.csv": economy().set_axis(days[:140])}, horizons=[3], forecast_next=True
    )
    assert [fold.target[0] for fold in found] == [*days[98:140], days[142]]
    assert all(np.isfinite(fold.actual).all() for fold in found[:-1])


def test_the_two_survey_alignments(tmp_path):
    answers = {f"UNEMP{k}": [k**2, 10 * k**2] for k in range(1, 7)}
    sheet = pd.DataFrame({"YEAR": 2000, "QUARTER": [1, 2]} | answers | {"UNEMP6": ["#N/A", 360]})
    sheet.to_excel(tmp_path / "spf.xlsx", sheet_name="UNEMP", index=False)
    target = {"series": "y", "transform": "difference", "survey": "unemp"}
    study = {
        "kind": "point",
        "data": {
            "y": {"reader": "panel"},
            "spf": {"reader": "spf", "file": f"{tmp_path}/spf.xlsx"},
        },
        "protocol": {
            "design": "backtest",
            "targets": {"change": target, "sum": target | {"aggregate": "sum", "horizons": [2]}},
            "horizons": [1, 2, 4],
            "periods": {"test": {"start": "2000Q2", "end": "2001Q1"}},
        },
        "models": {name: {"model": "Given", "features": name} for name in SURVEYS},
    }
    rows = rt.run_study(study, {"y": economy()}).forecasts.set_index("origin").loc["2000-01-01"]
    assert_allclose(rows["forecast"], [5, 7, np.nan, 12, 30, 50, 90, 80])


def test_a_failed_fit_stops_the_study(tmp_path):
    entry = ModelEntry(model="LGBPlus", params={"n_steps": 0})
    with pytest.raises(ValueError, match=r"mine failed on y from .* n_steps"):
        forecast(KINDS["point"], "mine", entry, folds(tmp_path, {"p.csv": economy()}))


@pytest.mark.parametrize(
    ("code", "expected"),
    {1: 8, 2: 5, 3: 3, 4: np.log(8), 5: np.log(8 / 3), 6: np.log(8 / 9), 7: 8 / 3 - 3}.items(),
)
def test_transformation_codes(code, expected):
    assert transform(np.array([1.0, 3.0, 8.0]), code)[-1] == pytest.approx(expected)


def test_the_weekly_profile_sees_only_training_days(tmp_path):
    readings = pd.DataFrame(
        {"LCLid": "MAC1", "tstp": pd.date_range("2013-01-01", periods=48 * 50, freq="30min")}
    )
    readings["energy(kWh/hh)"] = np.arange(len(readings)) % 336 + 100 * (readings.index >= 48 * 35)
    readings.to_csv(tmp_path / "m.csv", index=False)
    prepared = Expanding(design="expanding", quantiles=4).prepare(
        {"m": Source(reader="london", file="m")}, {"m": tmp_path / "m.csv"}, WHOLE
    )
    assert_array_equal(
        np.stack(prepared["panels"].row), np.repeat([0, 100], [35, 15])[:, None] * np.ones(4)
    )


@needs_mirror
def test_the_papers_benchmarks_on_real_data():
    study = STUDIES["macro"]
    protocol = study.protocol.model_copy(update={"horizons": [1]})
    prepared, unemployment = (
        protocol.prepare(study.sources, {file: MIRROR / file for file in study.files}, WHOLE),
        (1, 6),
    )
    rmse = {}
    for name in ["ar4", "spf", "spf_later"]:
        rows = forecast(
            KINDS["point"],
            name,
            study.models[name],
            protocol.folds(prepared, study.models[name].features, unemployment),
        )
        rows = rows["forecasts"].query("target < '2020'")
        rmse[name] = np.sqrt(((rows.actual - rows.forecast) ** 2).mean())
    assert rmse["ar4"] == pytest.approx(0.231, abs=5e-4)
    assert_allclose(
        [rmse["spf"] / rmse["ar4"], rmse["spf_later"] / rmse["ar4"]], [1.058, 0.62], atol=5e-3
    )
    assert next(protocol.folds(prepared, "all", unemployment)).X_train.shape[1] == 1735
