import pytest

from roadtest.pipeline import fingerprint as hashing
from roadtest.pipeline.fingerprint import fingerprint


@pytest.fixture
def write(tmp_path, monkeypatch):
    (tmp_path / "kit").mkdir()
    monkeypatch.syspath_prepend(tmp_path)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        for cached in (fingerprint, hashing._read):
            cached.cache_clear()

    return write


@pytest.mark.parametrize(
    "statement",
    [
        "import helper",
        "from helper import K",
        "from . import part",
        "from .part import K",
        "import kit.part",
    ],
)
def test_a_users_model_changes_with_the_code_that_it_imports(write, statement):
    write(
        {
            "kit/__init__.py": "",
            "kit/mine.py": statement,
            "helper.py": "K = 1",
            "kit/part.py": "K = 1",
        }
    )
    before = fingerprint("kit.mine")
    write(
        {
            "helper.py": "K = 1  # A comment.",
            "kit/part.py": '"""A docstring."""\nK = 1',
            "other.py": "K = 5",
        }
    )
    assert fingerprint("kit.mine") == before
    write({"helper.py": "K = 5", "kit/part.py": "K = 5"})
    assert fingerprint("kit.mine") != before


@pytest.mark.parametrize(
    "text", ["from roadtest import OLS", "import roadtest as rt, numpy\nBase = rt.OLS"]
)
def test_a_users_model_includes_the_models_of_ours_that_it_names(write, text):
    write({"kit/mine.py": text})
    assert fingerprint("kit.mine") == fingerprint("kit.mine", "roadtest.models.benchmarks")
    assert fingerprint("kit.mine") != fingerprint("kit.mine", "roadtest.models.lightgbm")
