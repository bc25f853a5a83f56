import sys

import pytest

from roadtest.pipeline import libraries
from roadtest.pipeline.fingerprint import Fingerprints


def fingerprint(*paths):
    return Fingerprints().of(*paths)


@pytest.fixture(params=["code", "my-packages", "site-packages"])
def write(tmp_path, monkeypatch, request):
    """Write a user's modules. They count wherever they lie."""
    home = tmp_path / request.param
    (home / "kit").mkdir(parents=True)
    monkeypatch.syspath_prepend(home)

    def write(files):
        for name, text in files.items():
            (home / name).parent.mkdir(exist_ok=True)
            (home / name).write_text(text)
        sys.path_importer_cache.clear()
        for cached in (libraries._providers, libraries._build):
            cached.cache_clear()

    yield write
    libraries._providers.cache_clear()


@pytest.mark.parametrize(
    "statement",
    [
        "import helper",
        "from helper import K",
        "from helper import *",
        "from . import part",
        "from .part import K",
        "import kit.part",
        "def fit():\n    import helper",
    ],
)
def test_a_users_model_changes_with_the_code_that_it_imports(write, statement):
    sources = {"helper.py": "K = 1", "kit/part.py": "K = 1"}
    write({"kit/__init__.py": "", "kit/mine.py": statement} | sources)
    before = fingerprint("kit.mine.Model")
    write({"helper.py": "K = 1  # A comment.", "kit/part.py": '"""Words."""\nK = 1', "x.py": "K=5"})
    assert fingerprint("kit.mine.Model") == before
    write({"helper.py": "K = 5", "kit/part.py": "K = 5"})
    assert fingerprint("kit.mine.Model") != before


@pytest.mark.parametrize("text", ["from roadtest import OLS", "import roadtest as rt\nB = rt.OLS"])
def test_a_users_model_includes_the_models_of_ours_that_it_names(write, text):
    write({"kit/mine.py": text})
    assert fingerprint("kit.mine") == fingerprint("kit.mine", "roadtest.OLS")
    assert fingerprint("kit.mine") != fingerprint("kit.mine", "roadtest.LightGBM")


def test_swapping_what_a_name_imports_is_a_change(write):
    write({"kit/mine.py": "from math import sin as f\ny = f(1)"})
    before = fingerprint("kit.mine")
    write({"kit/mine.py": "from math import cos as f\ny = f(1)"})
    assert fingerprint("kit.mine") != before


def test_an_upgrade_changes_the_jobs_that_use_the_library_and_no_others(write):
    def install(name, version, requires=""):
        metadata = f"Name: {name}\nVersion: {version}\n{requires}"
        record = f"{name}.py,sha256=x,1"
        write({f"{name}.py": "", f"{name}.dist-info/METADATA": metadata})
        write({f"{name}.dist-info/RECORD": record})

    install("trees", "1.0", "Requires-Dist: arrays\n")
    install("arrays", "1.0")
    write({"kit/uses.py": "import trees", "kit/plain.py": "K = 1"})
    plain, seen = fingerprint("kit.plain"), {fingerprint("kit.uses")}
    install("arrays", "1.1")
    seen.add(fingerprint("kit.uses"))
    install("trees", "2.0", "Requires-Dist: arrays\n")
    seen.add(fingerprint("kit.uses"))
    assert len(seen) == 3
    assert fingerprint("kit.plain") == plain


def test_a_method_counts_without_its_neighbours():
    kind = "roadtest.kinds.point.PointKind"
    for_fitting = Fingerprints()
    for_fitting.of(f"{kind}:forecast")
    assert not [path for path in for_fitting.files if "reporting" in path.parts]
    assert fingerprint(f"{kind}:forecast") != fingerprint(f"{kind}:score")
