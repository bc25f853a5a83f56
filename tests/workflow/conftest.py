"""The real Snakefile, on a copy of the project that the tests may edit."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
import yaml
from support import ROOT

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


class Folder:
    """A working folder, in which `roadtest run` can be called."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = os.environ | {"ROADTEST_MIRROR": "mirror", "ROADTEST_OFFLINE": "1"}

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
        counts = re.findall(r"^(?!total|small)(\w+) +(\d+)$", self.run("-n"), re.M)
        return {rule: int(count) for rule, count in counts}

    def tables(self):
        return {
            path.name: path.read_bytes()
            for path in self.folder.glob("results/small/tables/*/[!.]*")
            if path.stem not in ("timings", "contents")
        }

    @contextmanager
    def edited(self, name, old, new):
        path = self.folder / name
        before = path.read_text()
        assert old in before
        path.write_text(before.replace(old, new))
        try:
            yield
        finally:
            path.write_text(before)


class Project(Folder):
    """A copy of the code too, with one small study whose file is in a registry of its own."""

    def __init__(self, folder):
        super().__init__(folder)
        self.environment["PYTHONPATH"] = str(folder / "src")
        for name in ["src", "workflow", "profiles"]:
            shutil.copytree(ROOT / name, folder / name)
        shutil.copy(ROOT / "Snakefile", folder)
        (folder / "config.yaml").write_text(CONFIG)

        raw = folder / "mirror/meter/readings.csv"
        raw.parent.mkdir(parents=True)
        hours = pd.date_range("2024", periods=2400, freq="h")
        load = np.random.default_rng(0).random(2400)
        pd.DataFrame({"time": hours, "load": load}).to_csv(raw, index=False)
        entry = {"checksum": f"sha256:{hashlib.sha256(raw.read_bytes()).hexdigest()}", "urls": []}
        (folder / "data").mkdir()
        registry = [{"terms": "", "files": {"meter/readings.csv": entry}}]
        (folder / "data/sources.yaml").write_text(yaml.dump(registry))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("a project"))
    project.run("--cores", "2", "reference")
    return project


@pytest.fixture
def new_project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="module")
def own_folder(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("own"))


@pytest.fixture
def empty_folder(tmp_path):
    return Folder(tmp_path)
