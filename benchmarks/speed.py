"""Time models, tests, readers, commands and the workflow beside peers, and update speed.md.

    python benchmarks/speed.py [GROUP ...]

Times are by the clock, so the machine must be idle. README.md lists the groups, and gives the
method. Only the groups that are run change in speed.md.
"""

import argparse
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from datetime import date
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from comparison import FORK, Comparison, Stopwatch, Timing

import roadtest as rt
from roadtest._utils.files import write_text
from roadtest.pipeline.worker import ONE_THREAD

OUTPUT = Path(__file__).resolve().with_suffix(".md")
PREFACE = """# Speed

`python benchmarks/speed.py` writes this file. [The benchmarks' guide](README.md) has the method.
"""
HEADER = """\
| task | size | seconds | peak MB | beside | its seconds | times as fast | goal | check |
|:--|:--|--:|--:|:--|--:|--:|:--|:--|"""
CASE_MODULES = [
    "cases_workflow",
    "cases_models",
    "cases_intervals",
    "cases_distributions",
    "cases_tests",
    "cases_data",
]
# These are imported on first use, which would count against the call that uses them.
LATE_IMPORTS = [
    "arch.bootstrap",
    "equinox",
    "optax",
    "pyarrow.pandas_compat",
    "python_calamine",
    "sklearn.gaussian_process",
]

Group = Callable[[], Iterator[Comparison]]


def load_groups() -> dict[str, Group]:
    """Import all that is to be timed, on one thread, and return the groups by name."""
    os.environ.update(ONE_THREAD)  # Libraries read it as they are imported.
    for name in rt.__all__:
        getattr(rt, name)
    for module in LATE_IMPORTS:
        import_module(module)
    modules = map(import_module, CASE_MODULES)
    return {group.__name__: group for module in modules for group in module.GROUPS}


def rounded(number: float) -> str:
    """Write a `number` with three significant digits, or as a whole number if it is large."""
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def table_row(comparison: Comparison, ours: Timing, theirs: Timing) -> str:
    """Write a `comparison`, with `ours` and `theirs` as its timings, as a row of Markdown."""
    goal = ""
    if comparison.goal is not None:
        as_long = ours.seconds / theirs.seconds
        verdict = "met" if as_long <= comparison.goal else "missed"
        goal = f"{verdict}: {as_long:.2f} times as long, for at most {comparison.goal:.2g}"
    cells = [
        comparison.task,
        comparison.size,
        rounded(ours.seconds),
        f"{ours.peak_mb:.0f}" if comparison.show_memory else "",
        comparison.peer,
        rounded(theirs.seconds),
        rounded(theirs.seconds / ours.seconds),
        goal,
        " against ".join(timing.check for timing in [ours, theirs] if timing.check),
    ]
    return f"| {' | '.join(cells)} |"


def run_group(group: Group, order: list[str]) -> None:
    """Time a `group` in an empty folder, and save its table among the others, in their `order`."""
    started = time.perf_counter()
    stopwatch = Stopwatch()
    rows = []
    print(f"\n{group.__name__}\n{HEADER}", flush=True)
    with TemporaryDirectory() as folder, chdir(folder):
        for comparison in group():
            rows.append(table_row(comparison, *stopwatch.measure(comparison)))
            print(rows[-1], flush=True)

    seconds = time.perf_counter() - started
    about = f"{group.__doc__}\nMeasured on {date.today()}, in {seconds:.0f} seconds."
    save_section(group.__name__, "\n".join([about, "", HEADER, *rows]), order)


def save_section(name: str, text: str, order: list[str]) -> None:
    """Put `text` under the heading `name` in the output file, whose headings follow `order`."""
    saved = OUTPUT.read_text(encoding="utf-8") if OUTPUT.exists() else ""
    _, *parts = re.split(r"^## (\w+)$", saved, flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True)) | {name: text}
    texts = [f"## {title}\n\n{sections[title].strip()}\n" for title in order if title in sections]
    write_text(OUTPUT, "\n".join([PREFACE, *texts]))


def main() -> None:
    """Run the groups that the command names, or all. A group that fails stops no other."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", help="the groups to run; by default, all")
    names = parser.parse_args().groups
    groups = load_groups()
    for name in names:
        if name not in groups:
            parser.error(f"There is no group {name!r}. The groups are {', '.join(groups)}.")

    failed = []
    for name in names or groups:
        # In a process of its own, what one group imports or allocates burdens no other.
        process = FORK.Process(target=run_group, args=(groups[name], list(groups)))
        process.start()
        process.join()
        if process.exitcode:
            failed.append(name)
    if failed:
        sys.exit(f"These groups failed, and their tables are unchanged: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
