"""Start jobs from a process that has already imported their libraries.

Importing pandas, scikit-learn and JAX takes seconds, which is most of a small job. So on Linux a
local run keeps one warm process, and each job is a fork of it. The command that Snakemake starts
only hands over its arguments and its output streams, and waits for the exit status.
"""

import atexit
import json
import os
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ADDRESS = "ROADTEST_WARM_PROCESS"  # In the environment: the socket, in a folder of the user's own.
LONGEST_ADDRESS = 100  # Bytes, which is all that the system allows a socket's path.


def start() -> None:
    """Start the warm process for the jobs of this Snakemake run. It ends when the run does."""
    folder = TemporaryDirectory(prefix="roadtest-")
    atexit.register(folder.cleanup)
    address = str(Path(folder.name, "jobs"))
    # Forking after these imports is not safe on macOS.
    if sys.platform != "linux" or len(os.fsencode(address)) > LONGEST_ADDRESS:
        return
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen(socket.SOMAXCONN)
        command = [sys.executable, "-m", "roadtest.pipeline.warm_process", str(listener.fileno())]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()])
    atexit.register(process.communicate)
    os.environ[ADDRESS] = address


def hand_over(arguments: list[str]) -> int:
    """Have the warm process run the job with these `arguments`, and return its exit status."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(os.environ[ADDRESS])
        streams = [sys.stdout.fileno(), sys.stderr.fileno()]
        socket.send_fds(connection, [json.dumps(arguments).encode()], streams)
        status = connection.recv(1)
    if not status:
        print("Error: the job was killed, perhaps for want of memory.", file=sys.stderr)
        return 1
    return status[0]
