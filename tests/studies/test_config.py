import copy
import resource
from functools import reduce

import numpy as np
import pandas as pd
import pytest
import yaml
from support import ROOT

import roadtest as rt
from roadtest._utils.storage import load, save
from roadtest.pipeline.starter import write_starter
from roadtest.studies.config import load_config

CONFIG = yaml.safe_load((ROOT / "config.yaml").read_text())
SMALL = {"suites": {"demo": ["a"]}, "studies": {"a": CONFIG["studies"]["demo_macro"]}}


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("protocol.horizon", [1], "a.protocol: Unknown key 'horizon'. Did you mean 'horizons'"),
        ("protocol.horizons", [0], "a.protocol.horizons.0: .*greater than 0"),
        ("protocol.design", "backtst", "Did you mean 'backtest'"),
        ("protocol.periods.test.start", "soon", "'soon' is not a date"),
        ("protocol.periods.other", {"end": "2000"}, "overlap"),
        ("models.ridge.model", "Rigde", "a.models.ridge: .*Did you mean 'Ridge'"),
        ("models.ridge.model", "WES", "no method predict"),
        ("models.ridge.model", "sklearn.linear_model.Laso", "Did you mean 'Lasso'"),
        ("models.ridge.explain", ["channels"], "no method decompose"),
        ("models.forest.params.n_tree", 5, "Did you mean 'n_trees'"),
        ("models.forest.params.n_trees", "many", "n_trees: .*integer"),
        ("data.macrodata.reader", "macrodat", "Did you mean 'macrodata'"),
        ("data.macrodata", {"reader": "fred"}, "missing a required argument: 'file'"),
        (
            "data.macrodata",
            {"reader": "fred", "file": "fred-qd/2025-4.csv"},
            "Did you mean 'fred-qd/2025-04.csv'",
        ),
        ("scoring.benchmark", "ar", "Did you mean 'ar4'"),
        (
            "protocol.variants",
            {"v": {"periods": ["tst"]}},
            "Unknown period 'tst'. Did you mean 'test'",
        ),
        (
            "scoring.samples",
            {"r": {"outcome": "revised"}},
            "a.scoring: Only a backtest with `real_time",
        ),
        (
            "protocol",
            {"design": "splits"},
            "a.models.lgbplus: The explanation importance needs the design backtest",
        ),
        ("shards", 3, "only 2 series"),
    ],
)
def test_a_mistake_is_named_with_its_place(place, value, message):
    config = copy.deepcopy(SMALL)
    *path, key = place.split(".")
    reduce(dict.get, path, config["studies"]["a"])[key] = value
    with pytest.raises(ValueError, match=message):
        load_config(config)


def test_a_name_cannot_leave_the_results_folder():
    with pytest.raises(ValueError, match="cannot name a folder"):
        load_config({"suites": {"../x": ["a"]}, "studies": SMALL["studies"]})


def test_the_starter_is_valid_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_starter(tmp_path)
    studies = load_config(yaml.safe_load((tmp_path / "config.yaml").read_text())).studies
    assert {study.kind for study in studies.values()} == {"point", "distribution", "interval"}
    with pytest.raises(ValueError, match="nothing was written"):
        write_starter(tmp_path)


def test_a_full_disk_leaves_the_old_result_and_no_part_of_the_new(tmp_path):
    save({"old": pd.DataFrame({"x": [1]})}, tmp_path / "out")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            save(
                {"new": pd.DataFrame({"x": np.random.default_rng(0).random(500_000)})},
                tmp_path / "out",
            )
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert list(load([tmp_path / "out"])) == ["old"]


def test_a_suite_that_is_not_there_cannot_have_a_scorecard():
    with pytest.raises(ValueError, match=r"scorecard: Unknown suite .dem.. Did you mean .demo."):
        load_config(SMALL | {"scorecard": ["dem"]})


def test_changes_are_laid_over_a_papers_studies():
    changes = yaml.safe_load((ROOT / "papers" / "other_seeds.yaml").read_text())
    config = load_config(changes | {"papers": CONFIG["papers"]})
    assert list(config.studies["tube_conformal"].models) == ["cqr", "tcr", "cqr_joint"]
    assert config.studies["tube_conformal"].protocol.first_seed == 100
    assert len(config.suites["other_seeds"].papers) == 3
    assert [folder.name for folder in config.suites["wes"].papers] == ["wes"]


TYPED_MODULE = """
from typing import TYPE_CHECKING

from roadtest.datasets.tables import read_examples

if TYPE_CHECKING:
    from pathlib import Path
    from numbers import Real


def read_houses(path: Path):
    return read_examples(path, target="price")


class Shifted:
    def __init__(self, shift: Real = 0):
        self.shift = shift

    def fit(self, X, y):
        return self

    def predict(self, X):
        return [self.shift] * len(X)
"""


def test_a_users_code_may_name_types_that_only_a_checker_imports(tmp_path, monkeypatch):
    write_starter(tmp_path)
    (tmp_path / "typed_by_a_user.py").write_text(TYPED_MODULE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    study = {
        "kind": "point",
        "data": {"houses": {"reader": "typed_by_a_user.read_houses", "file": "sample_houses.csv"}},
        "protocol": {"design": "splits", "seeds": 1},
        "models": {"mine": {"model": "typed_by_a_user.Shifted", "params": {"shift": 7}}},
    }
    assert set(rt.run_study(study).forecasts["forecast"]) == {7}
