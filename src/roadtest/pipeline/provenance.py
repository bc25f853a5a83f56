"""What a run was made from, and on what."""

import hashlib
import json
import platform
import subprocess
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from roadtest._utils.files import BUNDLE
from roadtest.datasets.download import registry
from roadtest.reporting.tables.table import Table

NUMERICAL = [
    "numpy",
    "scipy",
    "pandas",
    "scikit-learn",
    "lightgbm",
    "jax",
    "optax",
    "arch",
    "statsmodels",
]


def machine() -> dict[str, str]:
    """Everything that can change the rounding of a result."""
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    cpu = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines)}
    abilities = hashlib.sha256(cpu.get("flags", "").encode()).hexdigest()[:8]
    return {
        "processor": f"{cpu.get('model name') or platform.processor()} ({platform.machine()}, flags {abilities})",
        "python": platform.python_version(),
    } | {name: version(name) for name in NUMERICAL}


def _commit() -> str:
    if not (BUNDLE / ".git").exists():
        return "installed package"
    command = ["git", "-C", str(BUNDLE), "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def _file(name: str) -> dict[str, str]:
    if source := registry().get(name):
        return {"file": name, "checksum": source.checksum, "terms": source.terms}
    with Path(name).open("rb") as file:
        return {
            "file": name,
            "checksum": f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()}",
            "terms": "your own",
        }


def usage(studies: list[str], logs: Path) -> pd.DataFrame:
    """Each job's log ends with what it cost."""
    rows = [
        {"study": study, "rule": rule} | json.loads(last[0])
        for study in studies
        for rule in ["prepare", "forecast", "score", "tables", "figures"]
        for log in sorted((logs / rule / study).rglob("*.log"))
        if (last := log.read_text(errors="replace").splitlines()[-1:])
        and last[0].startswith('{"seconds"')
    ]
    jobs = pd.DataFrame(rows, columns=["study", "rule", "cpu", "peak_mb"]).groupby(
        ["study", "rule"], sort=False
    )
    return jobs.agg(
        jobs=("cpu", "size"), cpu_seconds=("cpu", "sum"), peak_mb=("peak_mb", "max")
    ).reset_index()


def provenance(studies: list[str], files: list[str], logs: Path) -> list[Table]:
    versions = {
        "roadtest": version("roadtest"),
        "commit": _commit(),
        "snakemake": version("snakemake"),
    } | machine()
    tables = [
        Table(
            "versions",
            "Software and hardware",
            "",
            pd.DataFrame(versions.items(), columns=["what", "version"]),
        ),
        Table("usage", "Time and memory by rule", "Each job has one thread.", usage(studies, logs)),
    ]
    return tables + [Table("data", "Data", "", pd.DataFrame(map(_file, files)))] * bool(files)
