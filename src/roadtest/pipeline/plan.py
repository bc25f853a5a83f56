"""What the Snakefile needs to know: the suites, and each job's inputs and instructions.

Making a plan imports every model and reads all the code. So it is stored, and used again until
one of the files behind it changes. This module imports nothing heavy.
"""

import hashlib
import json
import os
import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from roadtest._utils.files import BUNDLE, PACKAGE, write_text

RAW = "data/raw"
WORK = "results/studies"
FITS = f"{WORK}/_fits"
STATE = Path(".snakemake", "roadtest")
# A job's output is this file in its folder. Snakemake deletes a job's outputs before it runs,
# and the folder may hold a user's files too.
DONE = ".done"

# The Snakefile talks to its jobs, and to `roadtest run`, through these environment variables.
REFIT = "ROADTEST_REFIT"  # Use no stored fit.
DOWNLOADS = "ROADTEST_DOWNLOADS"  # Every raw file that the run needs, as JSON.
SUITES_FILE = "ROADTEST_SUITES_FILE"  # Where to list the config's suites.


@dataclass(frozen=True)
class Job:
    """One job of the workflow.

    Attributes
    ----------
    output : str
        The file that it writes last.
    inputs : list of str
        The outputs of the jobs that it needs.
    instructions : str
        A JSON file, named by its hash. Snakemake reruns the job just when that name changes, and
        none of a user's text reaches a command.
    study : str or None
        The study that it belongs to.
    """

    output: str
    inputs: list[str]
    instructions: str
    study: str | None = None


@dataclass(frozen=True)
class Plan:
    """Every job that a config can ask for.

    Attributes
    ----------
    suites : dict of list
        The studies of each suite. The first suite is the default.
    downloads : dict of list
        The registry's files that each study reads.
    jobs : dict of Job
        By rule and wildcards, like ``score/macro/0``.
    watched : dict of list
        The `signature` of each file that the plan was made from.
    """

    suites: dict[str, list[str]]
    downloads: dict[str, list[str]]
    jobs: dict[str, Job]
    watched: dict[str, list[int]]

    def job(self, rule: str, wildcards: Iterable[str]) -> Job:
        """Return the job of `rule` that has these `wildcards`."""
        key = "/".join([rule, *wildcards])
        if key not in self.jobs:
            raise SystemExit(f"Error: the config has no job {key}. Check the target's name.")
        return self.jobs[key]

    def raw_files(self, studies: Iterable[str]) -> list[str]:
        """List the paths of the downloads that the `studies` read."""
        names = [name for study in studies for name in self.downloads[study]]
        return [f"{RAW}/{name}" for name in dict.fromkeys(names)]

    def studies_behind(self, targets: Iterable[str]) -> list[str]:
        """List the studies that Snakemake's `targets` need, whether they are suites or paths."""
        targets = list(targets)
        studies = [
            study for suite in suites_behind(targets, self.suites) for study in self.suites[suite]
        ]
        for target in targets:
            studies += [part for part in Path(target).parts[2:4] if part in self.downloads]
        return list(dict.fromkeys(studies))

    def folder_targets(self, targets: Iterable[str]) -> dict[str, str]:
        """Map each of the `targets` that is a job's folder to that job's output."""
        outputs = {job.output for job in self.jobs.values()}
        markers = {target: f"{os.path.normpath(target)}/{DONE}" for target in targets}
        return {target: marker for target, marker in markers.items() if marker in outputs}


def suites_behind(targets: list[str], suites: Iterable[str]) -> list[str]:
    """List those of the `suites` that Snakemake's `targets` run whole. None means the first."""
    first, *others = suites
    runs = {"verify": first, "reference": first}
    for suite in [first, *others]:
        for target in [suite, f"verify_{suite}"]:
            runs[target] = suite
        for file in ["report.html", "scorecard.csv"]:
            runs[f"results/{suite}/{file}"] = suite
    return [runs[target] for target in targets or [first] if target in runs]


def load_plan(config: dict[str, Any], *, trust_stored: bool = False) -> Plan:
    """Return the plan of a `config`, or exit with the mistake in it.

    Parameters
    ----------
    config : dict
        The config, as Snakemake has read it.
    trust_stored : bool, default False
        Whether to use a stored plan even if its files have changed. A job on a cluster does, so
        that it runs what was planned.
    """
    setting = json.dumps(
        [config, sys.executable, str(PACKAGE), os.environ.get("PYTHONPATH")], default=str
    )
    stored = STATE / f"plan-{_short_hash(setting)}.json"
    if stored.is_file():
        fields = json.loads(stored.read_bytes())
        is_current = all(signature(path) == known for path, known in fields["watched"].items())
        if is_current or trust_stored:
            return _from_fields(fields)

    from roadtest.pipeline.planner import make_plan

    try:
        plan = make_plan(config)
    except ValueError as error:
        raise SystemExit(f"Error: {error}") from None
    write_text(stored, json.dumps(asdict(plan)))
    return plan


def default_config_file() -> Path:
    """Return the working folder's config.yaml if it has one, else the papers'."""
    own = Path("config.yaml")
    return own if own.exists() else BUNDLE / "config.yaml"


def signature(path: str | Path) -> list[int]:
    """Return numbers that change whenever the file at `path` does, even if its date is put back."""
    try:
        status = Path(path).stat()
    except OSError:
        return []
    return [status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def write_instructions(content: dict[str, Any]) -> str:
    """Store a job's instructions, `content`, under their hash, and return the path."""
    text = json.dumps(content, default=str)
    path = STATE / "instructions" / f"{_short_hash(text)}.json"
    if not path.is_file():
        write_text(path, text)
    return str(path)


def _from_fields(fields: dict[str, Any]) -> Plan:
    jobs = {key: Job(**job) for key, job in fields.pop("jobs").items()}
    return Plan(jobs=jobs, **fields)


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]
