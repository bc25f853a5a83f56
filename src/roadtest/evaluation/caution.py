"""When a p-value cannot be taken at face value.

The thresholds come from benchmarks/size_and_power.py.
"""

SHORT_SAMPLE = 50
IDENTICAL = "identical losses"
CONSTANT = "undefined: the loss difference does not vary"


def size_caution(n: int, *, too_dependent: bool) -> str:
    """Return a caution where simulation finds that a 5% test rejects outside 3% to 8%.

    That happens when the number of dates `n` is small, or the data are `too_dependent`.
    """
    if n < SHORT_SAMPLE:
        return f"only {n} dates: the p-value is rough"
    if too_dependent:
        return "dependent data: the test may reject too often"
    return ""
