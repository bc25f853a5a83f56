"""The real Snakefile, on a copy of the project that the tests may edit."""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
import yaml
from support import ROOT

pytestmark = pytest.mark.xdist_group("workflow")

CONFIG = """
suites: {small: [readings]}
studies:
  readings:
    kind: distribution
    data:
      load: {reader: samples, file: meter/readings.csv, value: load}
    protocol: {design: expanding, quantiles: 8}
    models:
      war: {model: WAR, params: {order: 1}}
      "$(touch hacked) ../x": {model: RunningMean}
    scoring: {tests: [dm, mcs], draws: 200}
"""


class Project:
    def __init__(self, folder):
        self.folder = folder
        for name in ["src", "workflow", "profiles", "envs"]:
            shutil.copytree(ROOT / name, folder / name)
        (folder / "data").mkdir()
        for name in ["Snakefile", "data/published.csv"]:
            shutil.copy(ROOT / name, folder / name)
        (folder / "config.yaml").write_text(CONFIG)
        (folder / "mirror/meter").mkdir(parents=True)
        readings = {
            "time": pd.date_range("2024", periods=2400, freq="h"),
            "load": np.random.default_rng(0).random(2400),
        }
        pd.DataFrame(readings).to_csv(raw := folder / "mirror/meter/readings.csv", index=False)
        entry = {"checksum": f"sha256:{hashlib.sha256(raw.read_bytes()).hexdigest()}", "urls": []}
        (folder / "data/sources.yaml").write_text(
            yaml.dump([{"terms": "", "files": {"meter/readings.csv": entry}}])
        )
        self.environment = os.environ | {
            "PYTHONPATH": str(folder / "src"),
            "ROADTEST_MIRROR": "mirror",
            "ROADTEST_OFFLINE": "1",
        }

    def start(self, *arguments):
        return subprocess.Popen(
            [sys.executable, "-m", "roadtest", "run", *arguments],
            cwd=self.folder,
            env=self.environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def run(self, *arguments, fails=False):
        process = self.start(*arguments)
        printed = process.communicate()[0]
        assert bool(process.returncode) == fails, printed
        return printed

    def pending(self):
        """How many jobs of each rule a run would start."""
        return {
            rule: int(count)
            for rule, count in re.findall(r"^(?!total|small)(\w+) +(\d+)$", self.run("-n"), re.M)
        }

    def tables(self):
        return {
            path.name: path.read_bytes()
            for path in self.folder.glob("results/small/tables/*/*.*")
            if path.stem not in ("timings", "contents")
        }

    @contextmanager
    def edited(self, name, old, new):
        before = (path := self.folder / name).read_text()
        assert old in before
        path.write_text(before.replace(old, new))
        try:
            yield
        finally:
            path.write_text(before)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("a project"))
    project.run("--cores", "2", "reference")
    return project


def test_a_run_writes_a_report_and_a_second_does_nothing(project):
    assert "data:image/png" in (project.folder / "results/small/report.html").read_text()
    assert not list(project.folder.rglob("hacked"))
    with project.edited(
        "src/roadtest/models/distributions/war.py", "Yule-Walker.", "Yule and Walker."
    ):
        assert "Nothing to be done" in project.run()


AFTER_SCORING = {"tables": 1, "figures": 1, "report": 1}


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        (
            "src/roadtest/reporting/figures/distributions.py",
            "= 120",
            "= 100",
            {"figures": 1, "report": 1},
        ),
        (
            "src/roadtest/models/distributions/war.py",
            "= 30",
            "= 31",
            {"forecast": 1, "score": 1} | AFTER_SCORING,
        ),
        ("config.yaml", "order: 1", "order: 2", {"forecast": 1, "score": 1} | AFTER_SCORING),
        ("config.yaml", "draws: 200", "draws: 300", {"score": 1} | AFTER_SCORING),
    ],
)
def test_an_edit_reruns_only_what_it_affects(project, name, old, new, expected):
    with project.edited(name, old, new):
        assert project.pending() == expected


def test_verify_passes_and_names_a_cell_that_moved(project):
    assert re.search(r"Compared \d+ cells in \d tables.*All agree", project.run("verify"))
    with project.edited("results/reference/readings/tests.csv", "war,30,", "war,31,"):
        assert re.search(
            r"readings/tests.csv: n at .*model=war was 31", project.run("verify", fails=True)
        )


def test_a_corrupt_download_is_noticed_and_fetched_again(project):
    raw = project.folder / "data/raw/meter/readings.csv"
    before, dates = raw.read_bytes(), raw.stat()
    raw.write_bytes(before.replace(b"0.1", b"0.2"))
    os.utime(raw, ns=(dates.st_atime_ns, dates.st_mtime_ns))
    assert "wrong checksum" in project.run()
    assert raw.read_bytes() == before


def test_a_killed_run_resumes_on_one_core_to_the_same_bytes(project, tmp_path):
    other = Project(tmp_path)
    with other.start("--cores", "1") as process:
        while process.poll() is None and not list(tmp_path.glob("results/logs/forecast/*/*/*.log")):
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGKILL)
    assert not other.tables()
    other.run("--unlock")
    other.run("--cores", "1")
    assert other.tables() == project.tables()


def test_a_missing_file_stops_the_run_before_any_fitting(tmp_path):
    other = Project(tmp_path)
    (tmp_path / "mirror/meter/readings.csv").unlink()
    assert re.search(
        r"(?s)Cannot get meter/readings.csv.*ROADTEST_MIRROR.*demo", other.run(fails=True)
    )
    assert not (tmp_path / "results/studies").exists()


def test_a_typo_stops_the_run_before_any_job(project):
    with project.edited("config.yaml", "quantiles:", "quantils:"):
        printed = project.run(fails=True)
    assert "studies.readings.protocol: Unknown key 'quantils'. Did you mean 'quantiles'?" in printed
    assert "Traceback" not in printed
