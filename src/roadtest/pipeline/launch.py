"""`roadtest run`: start Snakemake on the bundled workflow, then print what it found."""

import json
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NoReturn

from rich.console import Console
from rich.markdown import Markdown
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from roadtest._utils.files import BUNDLE
from roadtest.pipeline.plan import SUITES_FILE, suites_behind

MOST_ROWS = 24
DRY_RUN = {"-n", "--dry-run", "--dryrun"}
STEPS_DONE = re.compile(r"(\d+) of (\d+) steps")
# What Snakemake says when all is well. That stays in its own log, and any other line is shown.
ROUTINE = re.compile(
    r"$|\[\w{3} \w{3} .*\]$|[\w/-]+ +(\d+|count|-+)$|Job stats|Using |Assuming |Building DAG"
    r"|Provided |Rules claiming|Select jobs|Execute \d+ jobs|Finished job|Elapsed time"
)


def run_workflow(arguments: list[str]) -> NoReturn:
    """Run Snakemake with the user's `arguments`, print the main tables, and exit as it did."""
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(BUNDLE / "Snakefile")]
    is_dry_run = not DRY_RUN.isdisjoint(arguments)
    if not is_dry_run:
        command += ["--quiet", "rules", "host", "reason"]
    # The profile's longer span suits a run of an hour, and would delay the end of a short one.
    command += ["--max-jobs-per-timespan", "100/1s", "--cores", "all", *arguments]
    with NamedTemporaryFile(prefix="roadtest-") as listing:
        snakemake = subprocess.Popen(
            command,
            env=os.environ | {SUITES_FILE: listing.name},
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        )
        # Ctrl-C reaches Snakemake by itself, and it needs time to clean up.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda number, _: snakemake.send_signal(number))
        _follow(snakemake.stderr or [])
        status = snakemake.wait()
        suites = json.loads(listing.read() or "{}")
    # A verification's own last line is its result.
    is_check = any(word == "verify" or word.startswith("verify_") for word in arguments)
    if status == 0 and suites and not is_dry_run and not is_check:
        targets = [
            word
            for word in arguments
            if word.startswith(("results/", "data/raw/")) or suites_behind([word], suites)
        ]
        for suite in suites_behind(targets, suites):
            print_summary(Path("results", suite), suites[suite])
    sys.exit(status)


def _follow(log: Iterable[str]) -> None:
    """Show Snakemake's count of jobs as a bar, and pass on whatever is not routine."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        jobs = bar.add_task("Jobs", total=None)
        for line in map(str.rstrip, log):
            steps = STEPS_DONE.match(line)
            if steps:
                bar.update(jobs, completed=int(steps[1]), total=int(steps[2]))
            elif not ROUTINE.match(line):
                console.print(line)


def print_summary(folder: Path, studies: list[str]) -> None:
    """Print the verdicts in a suite's `folder`, or else the main table of each of its `studies`."""
    report = folder / "report.html"
    if not report.is_file():
        return
    console = Console(width=None if sys.stdout.isatty() else 160, markup=False, highlight=False)
    if (folder / "scorecard.md").is_file():
        console.print(Markdown((folder / "scorecard.md").read_text(encoding="utf-8")))
    else:
        for study in studies:
            _print_main_tables(console, study, folder / "tables" / study / "contents.json")
    console.print(f"\nThe report is {report}", soft_wrap=True)


def _print_main_tables(console: Console, study: str, contents: Path) -> None:
    if not contents.is_file():
        return
    first, *others = json.loads(contents.read_bytes())
    for table in [first, *(table for table in others if table["name"] == "next")]:
        grid = Table(box=None, pad_edge=False)
        for heading, is_numeric in zip(table["header"], table["numeric"], strict=True):
            grid.add_column(
                Text(heading), justify="right" if is_numeric else "left", overflow="fold"
            )
        for row in table["rows"][:MOST_ROWS]:
            grid.add_row(*map(Text, row))
        console.print(f"\n{study}: {table['title']}", style="bold")
        console.print(grid)
        if len(table["rows"]) > MOST_ROWS:
            console.print(f"The report has {len(table['rows']) - MOST_ROWS:,} more rows.")
