"""Set up .venv from the pinned requirements, then run the tests or a Snakemake target.

python3 start.py demo | test | paper | verify [further arguments]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / "bin" / "python")


def set_up():
    pins = ROOT / "envs" / "requirements.txt"
    wanted = hashlib.sha256(
        pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    ).hexdigest()
    stamp = VENV / "installed"
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=True)
    if subprocess.call(
        [PYTHON, "-m", "pip", "install", "--quiet", "--no-deps", "-r", str(pins), "-e", str(ROOT)]
    ):
        sys.exit("The install failed. Mend what pip reports above, and run the same command again.")
    stamp.write_text(wanted)


def main(target, *arguments):
    os.chdir(ROOT)
    set_up()
    command = ["pytest", "-n", "2"] if target == "test" else ["snakemake", "--cores", "all", target]
    os.execv(PYTHON, [PYTHON, "-m", *command, *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before anything has checked the version.
        sys.exit("roadtest needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
