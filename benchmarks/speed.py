"""Time each public model, test, reader and command beside a peer or a baseline. Prints docs/performance.md's table.

python benchmarks/speed.py [WORD ...]     # only the groups whose name holds one of the words

Each side runs in a process of its own, on one thread unless its name says otherwise. Times are by the clock, with
JAX's compile included, so the machine must be idle. The sides take turns, and each reports its best.
"""

import gc
import multiprocessing
import os
import resource
import sys
import time

from commands import PeakKilobytes

from roadtest.pipeline.worker import ONE_THREAD

FORK = multiprocessing.get_context("fork")
ROUNDS = 5
ENOUGH_SECONDS = 4  # Once a side has run for so long, it is not run again.


def _child(task, pipe):
    gc.freeze()  # A search for cycles among the peers' imports would be charged to the task.
    seconds = []
    while not seconds or (sum(seconds) < 0.1 and len(seconds) < 20):  # Quick tasks are repeated.
        started = time.perf_counter()
        result = task()
        seconds.append(time.perf_counter() - started)
    peak = (
        result
        if isinstance(result, PeakKilobytes)
        else resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    )
    pipe.send((min(seconds), peak / 1e3, result if isinstance(result, str) else ""))


def run_once(task):
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = FORK.Process(target=_child, args=(task, sender))
    process.start()
    sender.close()
    result = receiver.recv()
    process.join()
    return result


def measure(tasks):
    runs = [[] for _ in tasks]
    for _ in range(ROUNDS):
        for task, done in zip(tasks, runs, strict=True):
            if sum(seconds for seconds, *_ in done) < ENOUGH_SECONDS:
                done.append(run_once(task))
    return map(min, runs)


def print_group(group):
    for name, size, ours, peers in group():
        (seconds, peak, remark), *others = measure([ours, *peers.values()])
        for peer, (theirs, _, their_remark) in zip(peers, others, strict=True):
            check = " v ".join(filter(None, [remark, their_remark]))
            ratio = (
                f"{theirs / seconds:.0f}" if theirs > 100 * seconds else f"{theirs / seconds:.3g}"
            )
            cells = [
                name,
                size,
                f"{seconds:.3g}",
                f"{peak:.0f}",
                peer,
                f"{theirs:.3g}",
                ratio,
                check,
            ]
            print(f"| {' | '.join(cells)} |", flush=True)


def main(words):
    os.environ.update(ONE_THREAD)
    import cases_data
    import cases_models
    import cases_tests

    print("| task | size | seconds | peak MB | beside | its seconds | times as fast | check |")
    print("|:--|:--|--:|--:|:--|--:|--:|:--|", flush=True)
    for group in [*cases_models.GROUPS, *cases_tests.GROUPS, *cases_data.GROUPS]:
        if not words or any(word in group.__name__ for word in words):
            process = FORK.Process(
                target=print_group, args=(group,)
            )  # What one group imports burdens no other.
            process.start()
            process.join()
            if process.exitcode:
                sys.exit(f"The group {group.__name__} failed.")


if __name__ == "__main__":
    main(sys.argv[1:])
