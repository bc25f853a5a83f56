"""What a run was made from, and on what."""

import hashlib
import json
import platform
import subprocess
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from roadtest import __version__
from roadtest._utils.files import BUNDLE
from roadtest.datasets.download import registry
from roadtest.pipeline.plan import DONE, WORK
from roadtest.reporting.tables.table import Table

NUMERICAL_LIBRARIES = [
    *["numpy", "scipy", "pandas", "scikit-learn", "lightgbm"],
    *["jax", "optax", "arch", "statsmodels"],
]
FOLDERS_BY_RULE = {"prepare": "*/prepared", "forecast": "*/forecasts/*", "score": "*/scores"}


def machine() -> dict[str, str]:
    """Describe everything that can change the rounding of a result."""
    processor = {}
    if Path("/proc/cpuinfo").exists():
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            key, _, value = line.partition(":")
            processor[key.strip()] = value.strip()
    model = processor.get("model name") or platform.processor()
    abilities = hashlib.sha256(processor.get("flags", "").encode()).hexdigest()[:8]
    return {
        "processor": f"{model} ({platform.machine()}, flags {abilities})",
        "python": platform.python_version(),
        **{name: version(name) for name in NUMERICAL_LIBRARIES},
    }


def provenance(studies: list[str]) -> list[Table]:
    """Make the tables of software, costs and data that end the report on these `studies`."""
    versions = {"roadtest": __version__, "commit": _commit(), "snakemake": version("snakemake")}
    software = pd.DataFrame((versions | machine()).items(), columns=["what", "version"])
    jobs = _finished_jobs(studies)
    usage = jobs.groupby(["study", "rule"], sort=False).agg(
        jobs=("cpu_seconds", "size"), cpu_seconds=("cpu_seconds", "sum"), peak_mb=("peak_mb", "max")
    )
    caption = "Each job has one thread. A fit that was already stored costs it nothing."
    tables = [
        Table("versions", "Software and hardware", "", software),
        Table("usage", "Time and memory by rule", caption, usage.reset_index()),
    ]
    # As the jobs recorded them, so that they belong to the forecasts whatever the files now hold.
    checksums = {file: found[file] for found in jobs["checksums"] for file in found}
    if checksums:
        files = pd.DataFrame(checksums.items(), columns=["file", "checksum"])
        tables.append(Table("data", "Data", "", files.assign(terms=files["file"].map(_terms))))
    return tables


def _finished_jobs(studies: list[str]) -> pd.DataFrame:
    rows = [
        {"study": study, "rule": rule} | json.loads(record.read_bytes())
        for study in studies
        for rule, folders in FOLDERS_BY_RULE.items()
        for record in sorted(Path(WORK, study).glob(f"{folders}/{DONE}"), key=_newest_last)
    ]
    return pd.DataFrame(rows, columns=["study", "rule", "cpu_seconds", "peak_mb", "checksums"])


def _newest_last(path: Path) -> int:
    return path.stat().st_mtime_ns


def _terms(file: str) -> str:
    return registry()[file].terms if file in registry() else "your own"


def _commit() -> str:
    if not (BUNDLE / ".git").exists():
        return "installed package"
    command = ["git", "-C", str(BUNDLE), "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
