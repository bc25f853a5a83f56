"""Compare a run's tables with the committed ones, cell by cell; and refresh the committed ones."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from roadtest._utils.files import BUNDLE, replace_on_success
from roadtest.pipeline.provenance import machine

KEYS = [
    "sample",
    "series",
    "horizon",
    "model",
    "variant",
    "calibration",
    "moment",
    "variable",
    "lag",
    "noise",
    "true_theta",
    "length",
    "target",
    "setting",
    "data",
    "cause",
]
COUNTS = {"n", "dropped", "seeds", "runs", "count", "coverage", "expected", "first", "last"}
# Between processors, rounding can flip a tree's split or steer a network. These scores must still agree.
POINT_SCORES = frozenset(
    {"rmse", "relative_rmse", "loss", "relative_loss", "r2", "both", "tree_share"}
)
# Not the interval score, which is also these studies' `loss`: a few far misses under one seed can move it by half.
INTERVAL_SCORES = frozenset({"picp", "mpiw"})
UNSTEADY_TABLES = {"mz"}


@dataclass(frozen=True)
class Tolerance:
    relative: float
    standard_errors: float = 0.0
    on_pvalues: float = 0.0
    only: frozenset[str] | None = None  # Counts are always compared.


SAME_MACHINE = Tolerance(2e-5)  # The files keep six digits.
OTHER_MACHINE = Tolerance(1e-3, on_pvalues=0.005)
OTHER_MACHINE_POINTS = Tolerance(0.15, standard_errors=3, only=POINT_SCORES)
OTHER_MACHINE_INTERVALS = Tolerance(0.15, standard_errors=3, only=INTERVAL_SCORES)


def _tables(folder: Path) -> set[str]:
    return {path.name for path in folder.glob("*.csv")} - {"timings.csv"}


def compare_table(
    expected: pd.DataFrame, found: pd.DataFrame, tolerance: Tolerance
) -> tuple[int, list[str]]:
    """The number of cells compared, and a line for each that moved."""
    keys = [key for key in KEYS if key in expected]
    columns, found_columns = (
        [
            name
            for name in table
            if name not in keys and (not tolerance.only or name in tolerance.only | COUNTS)
        ]
        for table in (expected, found)
    )
    if columns != found_columns or not set(keys) <= set(found):
        return 0, [f"the columns differ: {sorted(set(expected) ^ set(found)) or 'in order'}"]
    if not columns:
        return 0, []
    both = expected.merge(found, "outer", keys, suffixes=("", " now"), indicator=True)

    def place(row: int) -> str:
        return ", ".join(f"{key}={both[key][row]}" for key in keys)

    lone = both["_merge"].map({"left_only": "is missing", "right_only": "is new"}).dropna()
    moved = [f"the row {place(row)} {what}" for row, what in lone.items()]
    both = both[both["_merge"] == "both"]
    for name in columns:
        old, new = both[name], both[f"{name} now"]
        same = (old == new) | (old.isna() & new.isna())
        if old.dtype.kind == "f" and new.dtype.kind in "fi" and name not in COUNTS:
            allowed = tolerance.relative * old.abs() + 1e-9 * old.abs().max()
            allowed += tolerance.standard_errors * np.nan_to_num(both.get(f"{name}_se", 0))
            same |= (old - new).abs() <= allowed + tolerance.on_pvalues * name.endswith(
                ("pvalue", "holm")
            )
        moved += [
            f"{name} at {place(row)} was {old[row]}, and is {new[row]}" for row in both.index[~same]
        ]
    return len(both) * len(columns), moved


def verify(run: Path, trained: dict[str, bool], reference: Path | None = None) -> str:
    """`trained` names the studies, and says which of them train trees or networks."""
    reference = reference or next(
        path
        for path in [run.parent / "reference", BUNDLE / "results" / "reference"]
        if path.is_dir()
    )
    recorded = reference / "machine.json"
    same_machine = recorded.is_file() and json.loads(recorded.read_bytes()) == machine()
    cells, tables, moved = 0, 0, []
    for study, is_trained in trained.items():
        expected, found = _tables(reference / study), _tables(run / "tables" / study)
        if_trained = (
            OTHER_MACHINE_INTERVALS if "intervals.csv" in expected else OTHER_MACHINE_POINTS
        )
        tolerance = SAME_MACHINE if same_machine else if_trained if is_trained else OTHER_MACHINE
        moved += [f"{study}/{name}: the run lacks this table" for name in sorted(expected - found)]
        moved += [
            f"{study}/{name}: the reference lacks this table" for name in sorted(found - expected)
        ]
        for name in sorted(expected & found):
            if tolerance.only and Path(name).stem in UNSTEADY_TABLES:
                continue
            count, lines = compare_table(
                pd.read_csv(reference / study / name),
                pd.read_csv(run / "tables" / study / name),
                tolerance,
            )
            cells, tables, moved = (
                cells + count,
                tables + (count > 0),
                moved + [f"{study}/{name}: {line}" for line in lines],
            )
    which = (
        "the reference's own processor and libraries"
        if same_machine
        else "another processor or other libraries"
    )
    summary = f"Compared {cells:,} cells in {tables} tables, with the tolerances for {which}."
    if moved or not cells:
        raise ValueError("\n".join([*moved, f"{summary} {len(moved):,} differ."]))
    return f"{summary} All agree."


def refresh(run: Path, studies: list[str], reference: Path) -> None:
    with replace_on_success(reference) as scratch:
        for study in studies:
            shutil.copytree(
                run / "tables" / study,
                scratch / study,
                ignore=shutil.ignore_patterns("*.tex", "*.json"),
            )
        if (run / "scorecard.csv").is_file():
            shutil.copy(run / "scorecard.csv", scratch)
        (scratch / "machine.json").write_text(
            json.dumps(machine(), indent=2) + "\n", encoding="utf-8"
        )
