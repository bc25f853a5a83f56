"""speed.py's groups for the workflow and the command line. Each command is a fresh process."""

import compileall
import os
import shutil
from collections.abc import Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from cases_tests import forecasts
from commands import python, roadtest
from comparison import Comparison

from roadtest._utils.files import PACKAGE

ONE_PROCESS = Path(__file__).resolve().with_name("one_process.py")
BARE_SNAKEFILE = 'rule all:\n    input: "Snakefile"\n'
TARGETS = {"starter": "mine", "demo": "demo"}


def use_cores(cores: int) -> None:
    """Keep this process, and all that it starts, to so many `cores`."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])


def run_from_nothing(example: str, cores: int) -> None:
    """Run the `example` on so many `cores`, in a new folder: no fit and no plan is stored there."""
    use_cores(cores)
    shutil.rmtree(example, ignore_errors=True)
    Path(example).mkdir()
    if example == "starter":
        roadtest("init", example)
    run_again(example, cores)


def run_again(example: str, cores: int) -> None:
    """Run the `example` on so many `cores`, in its folder as it stands."""
    use_cores(cores)
    with chdir(example):
        roadtest("run", TARGETS[example], "--cores", cores)


def bare_snakemake(cores: int) -> None:
    """Start Snakemake on so many `cores`, with one rule and nothing to do."""
    use_cores(cores)
    with chdir("bare"):
        python("-m", "snakemake", "--cores", cores)


def without_the_workflow(example: str) -> None:
    """Do the work of the `example` in one process, and add a bare Snakemake's start."""
    with chdir(mkdtemp(dir=".")):
        python(ONE_PROCESS, example)
    bare_snakemake(cores=2)


def workflow_comparisons(example: str) -> Iterator[Comparison]:
    """Compare the `example`, which is the starter or the demo, with the least it could cost."""
    Path("bare").mkdir()
    Path("bare", "Snakefile").write_text(BARE_SNAKEFILE)
    # pip compiles a package as it installs it, but nothing has yet compiled a clone.
    compileall.compile_dir(PACKAGE, quiet=1)
    # One run of the baseline serves both rows. It may use both cores, which can only favour it.
    baseline = partial(without_the_workflow, example)
    for cores, size in [(2, "2 cores"), (1, "1 core")]:
        yield Comparison(
            task=f"the {example}, from nothing",
            size=size,
            ours=partial(run_from_nothing, example, cores),
            peer="one process, plus a bare Snakemake",
            theirs=baseline,
            goal=1.5,
            show_memory=False,  # Jobs are forks of a warm process, which does not wait for them.
        )
        yield Comparison(
            task=f"the {example}, with nothing to do",
            size=size,
            ours=partial(run_again, example, cores),
            peer="a bare Snakemake",
            theirs=partial(bare_snakemake, cores),
            goal=2,
            show_memory=False,
        )


def starter() -> Iterator[Comparison]:
    """`roadtest init` and `roadtest run`, in an empty folder."""
    return workflow_comparisons("starter")


def demo() -> Iterator[Comparison]:
    """`roadtest run demo`, in an empty folder."""
    return workflow_comparisons("demo")


def commands() -> Iterator[Comparison]:
    """The other commands, beside the imports that they cannot avoid."""
    import_pandas = partial(python, "-c", "import pandas")
    quick_commands = {
        "roadtest --help": partial(roadtest, "--help"),
        "roadtest init": lambda: roadtest("init", mkdtemp(dir=".")),
    }
    for task, call in quick_commands.items():
        yield Comparison(task=task, size="", ours=call, peer="import pandas", theirs=import_pandas)

    forecasts(rows=1000, series=1).to_csv("forecasts.csv", index=False)
    yield Comparison(
        task="roadtest evaluate",
        size="1,000 x 4",
        ours=partial(roadtest, "evaluate", "forecasts.csv"),
        peer="import pandas, scipy.stats",
        theirs=partial(python, "-c", "import pandas, scipy.stats"),
    )


GROUPS = [starter, demo, commands]
