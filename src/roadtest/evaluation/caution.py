"""When a p-value cannot be taken at face value. The thresholds come from benchmarks/size_and_power.py."""

SHORT_SAMPLE = 50


def size_caution(n: int, *, too_dependent: bool) -> str:
    """Warn where simulation finds a nominal 5% test outside 3% to 8%."""
    if n < SHORT_SAMPLE:
        return f"only {n} dates: the p-value is rough"
    return "dependent data: the test may reject too often" if too_dependent else ""
