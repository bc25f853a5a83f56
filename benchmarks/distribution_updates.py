"""Time `update` beside a refit on all rows. Run: python benchmarks/distribution_updates.py"""

import time
from functools import partial
from timeit import repeat

import numpy as np

import roadtest as rt


def seconds(call, number):
    return min(repeat(call, timer=time.process_time, number=number, repeat=3)) / number


def main():
    print("model       rows  refit (ms)  update (ms)  ratio")
    for n_rows in [250, 5000]:
        Q = np.sort(np.random.default_rng(n_rows).normal(size=(n_rows, 100)))
        for model in [rt.WES(), rt.SpeedBlend()]:
            refit = seconds(partial(model.fit, Q), number=2)
            update = seconds(partial(model.update, Q[-1]), number=50)
            name = type(model).__name__
            print(
                f"{name:10}{n_rows:6}{1e3 * refit:12.2f}{1e3 * update:13.2f}{refit / update:7.0f}"
            )


if __name__ == "__main__":
    main()
