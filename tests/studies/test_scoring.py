"""From a study's config to its scores: each forecast must reach the right cell."""

import numpy as np
import pandas as pd
import pytest

import roadtest as rt
from roadtest.kinds import KINDS
from roadtest.scoring.settings import Scoring
from roadtest.studies.fitting import forecast
from roadtest.studies.study import Study

WHOLE = (0, 1)
AR = {"ar": {"model": "OLS", "features": "own_lags"}}
BOOST = {"model": "QuantileBoost", "features": "own_lags", "params": {"max_trees": 3}}


def scores(kind="point", models=AR, scoring=None, **protocol):
    protocol = {
        "design": "backtest",
        "targets": {"u": {"series": "unemp"}},
        "refit_every": 100,
    } | protocol
    study = Study(
        kind=kind,
        data={"d": {"reader": "macrodata"}},
        protocol=protocol,
        models=models,
        scoring=scoring or {},
    )
    prepared = study.protocol.prepare(study.sources, {}, WHOLE)
    parts = [
        forecast(KINDS[kind], name, entry, study.protocol.folds(prepared, entry.features, WHOLE))
        for name, entry in study.models.items()
    ]
    written = {
        table: pd.concat([part[table] for part in parts], ignore_index=True) for table in parts[0]
    }
    return KINDS[kind].score(written, study.full_scoring, True)


def test_a_target_is_scored_over_its_own_periods():
    own = {
        "early": {"start": "1990", "end": "1991"},
        "late": {"start": "1992", "end": "2004"},
        "new": {"start": "2009"},
    }
    found = scores(
        targets={"u": {"series": "unemp"}, "i": {"series": "cpi", "periods": own}},
        periods={
            "early": {"start": "1990", "end": "1999"},
            "late": {"start": "2000", "end": "2004"},
        },
    )
    assert found["accuracy"].set_index(["series", "sample"]).n.to_dict() == {
        ("u", "early"): 40,
        ("u", "late"): 20,
        ("i", "early"): 8,
        ("i", "late"): 52,
        ("i", "new"): 3,
    }


def test_further_samples_leave_the_whole_one():
    found = scores(scoring={"samples": {"recent": {"start": "2008"}}})
    assert found["accuracy"].set_index("sample").n.to_dict() == {"all": 61, "recent": 7}


def test_variants_with_different_seeds_each_get_their_interval_scores():
    found = scores("interval", {"b": BOOST}, variants={"a": {}, "b": {"seed": 1}})
    for table in ["intervals", "coverage", "drawn"]:
        assert list(found[table].series.unique()) == ["u | a", "u | b"]


def test_a_model_is_scored_at_its_own_coverage():
    found = scores("interval", {"b": BOOST | {"grid": {"coverage": [0.5, 0.9]}}})
    assert found["intervals"].set_index("series").coverage.to_dict() == {"u": 0.9, "u at 0.5": 0.5}


def test_a_quantile_is_not_tested_as_a_mean():
    assert "mz" in scores()
    assert "mz" not in scores(scoring={"loss": "pinball"})


def test_given_refuses_a_table_of_predictors():
    with pytest.raises(ValueError, match="features: survey"):
        scores(models={"given": {"model": "Given"}})


@pytest.mark.parametrize("quantiles", [20, 100])
def test_a_perfect_distribution_is_exceeded_as_often_as_it_says(quantiles):
    rows = list(np.sort(np.random.default_rng(0).normal(size=(3, quantiles))))
    keys = {"series": "s", "model": "m", "seed": 0, "horizon": 1}
    forecasts = pd.DataFrame(
        keys | {"origin": [0, 1, 2], "target": [1, 2, 3], "actual": rows, "forecast": rows}
    )
    found = KINDS["distribution"].score(
        {"forecasts": forecasts, "timings": forecasts.assign(seconds=1)},
        Scoring(),
        True,
    )
    assert list(found["exceedance"].filter(like="above").iloc[0]) == pytest.approx(
        [0.95, 0.75, 0.5, 0.25, 0.05]
    )


class OwnLevels:
    """An interval model for which `levels` are the quantiles of its two bounds."""

    def __init__(self, levels=(0.25, 0.75)):
        self.levels = levels

    def fit(self, X, y):
        self.bounds = np.quantile(y, self.levels)

    def predict_interval(self, X):
        return np.tile(self.bounds, (len(X), 1))


def test_only_a_quantile_study_sets_a_models_levels():
    study = {
        "kind": "interval",
        "data": {"diabetes": {"reader": "diabetes"}},
        "protocol": {"design": "splits", "seeds": 1, "coverage": 0.5},
        "models": {"own": {"model": OwnLevels()}},
    }
    assert rt.run_study(study).tables["intervals"]["picp"].item() == pytest.approx(0.5, abs=0.15)
