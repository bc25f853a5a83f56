"""Reruns, interruptions and mistakes, through the real Snakefile."""

import os
import re
import signal
import time

import pytest
import yaml
from support import loopback

pytestmark = pytest.mark.xdist_group("workflow")


def test_a_run_writes_a_report_and_a_second_does_nothing(project):
    assert "data:image/png" in (project.folder / "results/small/report.html").read_text()
    assert not list(project.folder.rglob("hacked"))
    with project.edited(
        "src/roadtest/models/distributions/war.py", "Yule-Walker", "Yule and Walker"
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
    assert re.search(r"Compared \d+ cells .*All agree", project.run("verify"))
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


def test_a_killed_run_resumes_on_one_core_to_the_same_bytes(project, new_project, tmp_path):
    other = new_project
    with other.start("--cores", "1") as process:
        while process.poll() is None and not list(tmp_path.glob("results/logs/forecast/*/*/*.log")):
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGKILL)
    assert not other.tables()
    other.run("--unlock")
    other.run("--cores", "1")
    assert other.tables() == project.tables()


def test_a_missing_file_stops_the_run_before_any_fitting(new_project, tmp_path):
    other = new_project
    (tmp_path / "mirror/meter/readings.csv").unlink()
    assert re.search(
        r"(?s)Cannot get meter/readings.csv.*ROADTEST_MIRROR.*demo", other.run(fails=True)
    )
    assert not (tmp_path / "results/studies").exists()


def test_each_file_is_fetched_once_even_where_jobs_need_not_wait_for_cores(new_project, tmp_path):
    """On a cluster, Snakemake starts local jobs whatever their threads."""
    body = (tmp_path / "mirror/meter/readings.csv").read_bytes()
    registry = yaml.safe_load((tmp_path / "data/sources.yaml").read_text())
    config = yaml.safe_load((tmp_path / "config.yaml").read_text())
    files, data = registry[0]["files"], config["studies"]["readings"]["data"]
    entry, reading = files.popitem()[1], data.popitem()[1]
    new_project.environment["ROADTEST_OFFLINE"] = "0"

    def answer_slowly(request):
        time.sleep(0.5)
        request.reply(200, body)

    with loopback(answer_slowly) as (address, asked):
        for name in ["a", "b"]:
            files[f"{name}.csv"] = entry | {"urls": [f"{address}/{name}"]}
            data[name] = reading | {"file": f"{name}.csv"}
        (tmp_path / "data/sources.yaml").write_text(yaml.dump(registry))
        (tmp_path / "config.yaml").write_text(yaml.dump(config))
        new_project.run("--until", "download", "--cores", "2", "--set-threads", "download=1")
    assert sorted(asked) == ["/a", "/b"]


def test_a_typo_stops_the_run_before_any_job(project):
    with project.edited("config.yaml", "quantiles:", "quantils:"):
        printed = project.run(fails=True)
    assert "studies.readings.protocol: Unknown key 'quantils'. Did you mean 'quantiles'?" in printed
    assert "Traceback" not in printed


def test_a_jobs_folder_is_a_target(project):
    assert "Nothing to be done" in project.run("results/small/tables/readings")
