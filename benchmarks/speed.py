"""Time each public model, test, reader and command beside a peer or a baseline. Prints docs/performance.md's table.

python benchmarks/speed.py [WORD ...]     # only the groups whose name holds one of the words

Each side runs in a process of its own, on one thread unless its name says otherwise. Times are by the clock, with
JAX's compile included, so the machine must be idle.
"""

import multiprocessing
import os
import resource
import sys
import time

from roadtest.jobs import ONE_THREAD


def _child(task, pipe):
    seconds = []
    while not seconds or (sum(seconds) < 0.3 and len(seconds) < 20):  # Quick tasks are repeated.
        started = time.perf_counter()
        remark = task()
        seconds.append(time.perf_counter() - started)
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    pipe.send((min(seconds), peak / 1e3, remark if isinstance(remark, str) else ""))


def measure(task):
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=_child, args=(task, sender))
    process.start()
    sender.close()
    result = receiver.recv()
    process.join()
    return result


def main(words):
    os.environ.update(dict.fromkeys(ONE_THREAD, "1"))
    import cases_data
    import cases_models
    import cases_tests

    print("| task | size | seconds | peak MB | beside | its seconds | times as fast | check |")
    print("|:--|:--|--:|--:|:--|--:|--:|:--|")
    for group in [*cases_models.GROUPS, *cases_tests.GROUPS, *cases_data.GROUPS]:
        if words and not any(word in group.__name__ for word in words):
            continue
        for name, size, ours, peers in group():
            seconds, peak, remark = measure(ours)
            for peer, task in peers.items():
                theirs, _, their_remark = measure(task)
                check = " v ".join(filter(None, [remark, their_remark]))
                ratio = f"{theirs / seconds:.2f}" if theirs < 10 * seconds else f"{theirs / seconds:.0f}"
                print(
                    f"| {name} | {size} | {seconds:.3g} | {peak:.0f} | {peer} | {theirs:.3g} | {ratio} | {check} |",
                    flush=True,
                )


if __name__ == "__main__":
    main(sys.argv[1:])
