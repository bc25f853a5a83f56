"""Run Python as a command, and learn the peak memory of its largest process."""

import subprocess
import sys

# A child's peak starts at its parent's size, so a small process stands between them.
GO_BETWEEN = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)\n"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class PeakKilobytes(int):
    pass


def python(*arguments):
    command = [sys.executable, "-S", "-c", GO_BETWEEN, sys.executable, *map(str, arguments)]
    return PeakKilobytes(subprocess.run(command, check=True, capture_output=True).stdout)
