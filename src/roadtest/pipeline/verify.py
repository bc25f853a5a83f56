"""Compare a run's tables and verdicts with the committed ones, and refresh the committed ones."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from roadtest._utils.files import BUNDLE, publish_folder
from roadtest._utils.imports import import_object
from roadtest.pipeline.provenance import machine
from roadtest.pipeline.tolerances import Comparison, Tolerance, compare_table
from roadtest.reporting.claims.changes import read_scorecard, verdict_pairs
from roadtest.reporting.claims.evidence import read_table
from roadtest.studies.study import Study

MACHINE = "machine.json"
SCORECARD = "scorecard.csv"


def verify(run: Path, studies: Mapping[str, Any], reference: Path | None = None) -> str:
    """Check that a run agrees with the reference.

    Parameters
    ----------
    run : pathlib.Path
        A suite's results, such as ``results/paper``.
    studies : mapping
        The config of each of its studies, by name.
    reference : pathlib.Path, optional
        By default, the folder ``reference`` beside `run` or, without one, the package's own.

    Returns
    -------
    str
        What was compared, and how.

    Raises
    ------
    ValueError
        With a line for each cell or verdict that differs.
    """
    if reference is None:
        beside = run.parent / "reference"
        reference = beside if beside.is_dir() else BUNDLE / "results" / "reference"
    recorded = reference / MACHINE
    same_machine = recorded.is_file() and json.loads(recorded.read_bytes()) == machine()

    cells = Comparison()
    for name, study in studies.items():
        tolerance = _tolerance(study, same_machine)
        _compare_study(cells, reference / name, run / "tables" / name, tolerance)
    verdicts, excused = _compare_verdicts(reference, run, studies, may_tip=cells.skipped > 0)

    if same_machine:
        which = "the reference's own processor and libraries"
    else:
        which = "another processor or other libraries"
    summary = (
        f"Compared {cells.compared:,} cells and {verdicts.compared:,} verdicts, "
        f"with the tolerances for {which}."
    )
    if cells.skipped:
        summary += f" {cells.skipped:,} cells that turn on a network's seed were not compared."
    moved = cells.moved + verdicts.moved
    if moved or not cells.compared:
        raise ValueError("\n".join([*moved, *excused, f"{summary} {len(moved):,} differ."]))
    ending = "All agree, but for the verdicts above." if excused else "All agree."
    return "\n".join([*excused, f"{summary} {ending}"])


def _tolerance(config: Mapping[str, Any], same_machine: bool) -> Tolerance:
    if same_machine:
        return Tolerance(same_machine=True)
    study = Study(**config)
    networks = {
        label
        for label, entry in study.entries_by_label.items()
        if any(_is_network(path) for path in entry.class_paths)
    }
    for name, combination in study.combinations.items():
        if networks.intersection(study.members(combination)):
            networks.add(name)
    return Tolerance(False, frozenset(networks), study.full_scoring.benchmark or "")


def _is_network(class_path: str) -> bool:
    return getattr(import_object(class_path), "sensitive_to_rounding", False)


def _table_names(folder: Path) -> set[str]:
    return {path.stem for path in folder.glob("*.csv")} - {"timings"}


def _compare_study(total: Comparison, expected: Path, found: Path, tolerance: Tolerance) -> None:
    """Add the comparison of two folders of tables to `total`."""
    expected_names, found_names = _table_names(expected), _table_names(found)
    if not expected_names and not found_names:
        total.moved.append(f"{found.name}: neither the run nor the reference has its tables")
    for name in sorted(expected_names | found_names):
        place = f"{found.name}/{name}.csv"
        if name not in found_names:
            total.moved.append(f"{place}: the run lacks this table")
        elif name not in expected_names:
            total.moved.append(f"{place}: the reference lacks this table")
        else:
            table = compare_table(
                name,
                expected=read_table(expected / f"{name}.csv"),
                found=read_table(found / f"{name}.csv"),
                tolerance=tolerance,
            )
            total.compared += table.compared
            total.skipped += table.skipped
            total.moved += [f"{place}: {line}" for line in table.moved]


def _compare_verdicts(
    reference: Path, run: Path, studies: Mapping[str, Any], may_tip: bool
) -> tuple[Comparison, list[str]]:
    """Also return a line for each verdict that differs for a reason that is no fault."""
    if not (run / SCORECARD).is_file():
        return Comparison(), []
    if not (reference / SCORECARD).is_file():
        return Comparison(moved=[f"{SCORECARD}: the reference lacks it"]), []
    expected, found = read_scorecard(reference / SCORECARD), read_scorecard(run / SCORECARD)
    comparison = Comparison()
    for claim in found.index.difference(expected.index):
        comparison.moved.append(f"{SCORECARD}: the claim {claim} is new")
    for claim in expected.index.difference(found.index):
        # The suite of one paper has none of the other papers' claims.
        if Path(expected.loc[claim, "table"]).parent.name in studies:
            comparison.moved.append(f"{SCORECARD}: the claim {claim} is missing")

    excused = []
    for pair in verdict_pairs(expected, found):
        comparison.compared += 1
        if pair.before == pair.after:
            continue
        if pair.timed and not pair.same_figures and (pair.tips or pair.swings):
            excused.append(f"{pair}. It rests on times, which no rerun repeats.")
        elif may_tip and not pair.same_figures and pair.tips:
            excused.append(f"{pair}. A network's figures moved.")
        else:
            comparison.moved.append(f"{SCORECARD}: {pair}")
    return comparison, excused


def refresh(run: Path, studies: Mapping[str, Any], reference: Path) -> None:
    """Make a run the reference.

    Parameters
    ----------
    run : pathlib.Path
        A suite's results, such as ``results/paper``.
    studies : mapping
        Its studies, by name.
    reference : pathlib.Path
        The folder that gets their tables as CSV and Markdown, the scorecard, the papers' tables,
        and a record of this machine.
    """
    folders = {name: run / "tables" / name for name in studies}
    for tables in run.glob("papers/*/tables"):
        folders[f"papers/{tables.parent.name}"] = tables
    with publish_folder(reference, overwrite=True) as scratch:
        for name, tables in folders.items():
            (scratch / name).mkdir(parents=True)
            for path in [*tables.glob("*.csv"), *tables.glob("*.md")]:
                shutil.copy(path, scratch / name)
        for path in run.glob("scorecard.*"):
            shutil.copy(path, scratch)
        (scratch / MACHINE).write_text(json.dumps(machine(), indent=2) + "\n", encoding="utf-8")
