"""Do the work of the starter or the demo without the workflow, in the current folder.

    python benchmarks/one_process.py starter|demo

speed.py times this script, imports and all, as the workflow's baseline.
"""

import sys
from pathlib import Path

import yaml

import roadtest as rt
from roadtest._utils.files import BUNDLE
from roadtest.pipeline.starter import write_starter


def run_suite(config_file: Path, suite: str) -> None:
    """Run each study of a `suite` in `config_file`, and save its tables, figures and report."""
    config = yaml.safe_load(config_file.read_text(encoding="utf-8"))
    for name in config["suites"][suite]:
        rt.run_study(config["studies"][name]).save(Path("results", name))


if __name__ == "__main__":
    if sys.argv[1:] == ["starter"]:
        write_starter(Path())
        run_suite(Path("config.yaml"), "mine")
    elif sys.argv[1:] == ["demo"]:
        run_suite(BUNDLE / "config.yaml", "demo")
    else:
        sys.exit(__doc__)
