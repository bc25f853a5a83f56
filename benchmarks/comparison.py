"""What speed.py measures, and how: two calls, each timed in processes of its own."""

import gc
import multiprocessing
import resource
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection

from commands import PeakMemory

FORK = multiprocessing.get_context("fork")
MOST_ROUNDS = 3
ENOUGH_SECONDS = 1.0  # Once a call has run for so long in all, it gets no further round.
QUICK_SECONDS = 0.1  # Within a round, a call is repeated until it has run for so long.
MOST_REPEATS = 20

# If a call returns text, such as its forecasts' error, the table shows it as a check.
Call = Callable[[], object]


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """One row of the table.

    Attributes
    ----------
    task : str
        What our side does.
    size : str
        The size of its input.
    ours, theirs : callable
        The two sides. Rows of one group that hold the very same object share its timings.
    peer : str
        What the other side is.
    goal : float, optional
        The most that our side should take, as a multiple of the other's time.
    show_memory : bool, default True
        False where our side's peak memory cannot be measured.
    """

    task: str
    size: str
    ours: Call
    peer: str
    theirs: Call
    goal: float | None = None
    show_memory: bool = True


@dataclass(frozen=True, order=True)
class Timing:
    """The `seconds` that a call took by the clock, its `peak_mb` of memory, and its `check`."""

    seconds: float
    peak_mb: float
    check: str


class Stopwatch:
    """Times the comparisons of one group, and remembers each call's rounds."""

    def __init__(self) -> None:
        self._rounds: dict[Call, list[Timing]] = defaultdict(list)

    def measure(self, comparison: Comparison) -> tuple[Timing, Timing]:
        """Let the sides of a `comparison` take turns, and return our best timing and theirs."""
        for _ in range(MOST_ROUNDS):
            for call in [comparison.ours, comparison.theirs]:
                rounds = self._rounds[call]
                spent = sum(timing.seconds for timing in rounds)
                if len(rounds) < MOST_ROUNDS and spent < ENOUGH_SECONDS:
                    rounds.append(_time_in_a_fork(call))
        return min(self._rounds[comparison.ours]), min(self._rounds[comparison.theirs])


def _time_in_a_fork(call: Call) -> Timing:
    """A fork has its parent's imports and data, but nothing that an earlier round compiled."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = FORK.Process(target=_time, args=(call, sender))
    process.start()
    sender.close()
    process.join()
    if process.exitcode:
        raise RuntimeError("A timed call failed. Its error is above.")
    return receiver.recv()


def _time(call: Call, sender: Connection) -> None:
    gc.freeze()  # A search for cycles among the peers' imports would be charged to the call.
    seconds: list[float] = []
    while sum(seconds) < QUICK_SECONDS and len(seconds) < MOST_REPEATS:
        started = time.perf_counter()
        result = call()
        seconds.append(time.perf_counter() - started)

    if isinstance(result, PeakMemory):
        kilobytes = result.kilobytes
    else:
        kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    check = result if isinstance(result, str) else ""
    sender.send(Timing(seconds=min(seconds), peak_mb=kilobytes / 1000, check=check))
