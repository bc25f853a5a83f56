"""The process that `warm_start` starts: it imports what each job needs, and forks for the job."""

import gc
import json
import os
import select
import signal
import socket
import sys
import threading
import traceback
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from roadtest.pipeline.worker import run_job, set_up_process


def serve(listener: socket.socket) -> None:
    """Run each job that comes to `listener`, until Snakemake ends and closes our input."""
    set_up_process()
    _share_compiled_networks(folder=Path(listener.getsockname()).parent / "compiled")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system clears away finished jobs.
    # Arrow's allocator has a thread of its own, and is written to survive a fork.
    warnings.filterwarnings("ignore", message=".*multi-threaded, use of fork")
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        connection, _ = listener.accept()
        with connection:
            message, streams, _, _ = socket.recv_fds(connection, 1 << 16, 2)
            if not message:
                continue
            arguments = json.loads(message)
            _import_for(instructions=Path(arguments[1]))
            if os.fork() == 0:
                listener.close()
                _be_the_job(arguments, streams, connection)
            for stream in streams:
                os.close(stream)


def _share_compiled_networks(folder: Path) -> None:
    """The folder is private and goes with the run, so its code always suits this processor."""
    os.environ.setdefault("JAX_COMPILATION_CACHE_DIR", str(folder))
    os.environ.setdefault("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0")


def _import_for(instructions: Path) -> None:
    """Only our own modules: a user's may start threads, which no fork would have."""
    with suppress(Exception):  # The job meets the same error, and reports it in its own log.
        for module in json.loads(instructions.read_bytes())["imports"]:
            import_module(module)
    gc.freeze()  # A fork then never scans, and so never copies, what has been imported.


def _be_the_job(arguments: list[str], streams: list[int], connection: socket.socket) -> NoReturn:
    status = 1
    try:
        for number in [signal.SIGINT, signal.SIGCHLD]:
            signal.signal(number, signal.SIG_DFL)
        for stream, own in zip(streams, [sys.stdout, sys.stderr], strict=True):
            os.dup2(stream, own.fileno())
        threading.Thread(target=_exit_when_closed, args=[connection], daemon=True).start()
        status = run_job(*arguments)
    except BaseException:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
            connection.send(bytes([status]))
        os._exit(status)


def _exit_when_closed(connection: socket.socket) -> None:
    """If Snakemake stops the command that waits for this job, the job stops too."""
    connection.recv(1)
    os._exit(1)


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))
    os._exit(0)  # Nothing is left to save, and unloading the libraries takes a while.
