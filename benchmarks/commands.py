"""Run Python as a command, and learn the peak memory of its largest process."""

import subprocess
import sys
from dataclasses import dataclass

# A child's peak starts at its parent's size, so a small process stands between them.
GO_BETWEEN = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class PeakMemory:
    """The most `kilobytes` that any one process of a command held."""

    kilobytes: int


def python(*arguments: object) -> PeakMemory:
    """Run a fresh interpreter with these `arguments`. Its output is shown only if it fails."""
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(
        [sys.executable, "-S", "-c", GO_BETWEEN, *command], capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stderr}")
    return PeakMemory(kilobytes=int(done.stdout))


def roadtest(*arguments: object) -> PeakMemory:
    """Run the `roadtest` command with these `arguments`."""
    return python("-m", "roadtest", *arguments)
