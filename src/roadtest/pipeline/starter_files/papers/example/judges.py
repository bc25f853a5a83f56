"""The functions that measure the example paper's claims in words."""

from roadtest.reporting.claims import Evidence, Finding, above, estimate


def gain_fades(evidence: Evidence, model: str) -> Finding:
    """Test that `model` gains less on the benchmark at three months than at one."""
    near = estimate(evidence.row("tests", horizon=1, model=model), "relative_rmse")
    far = estimate(evidence.row("tests", horizon=3, model=model), "relative_rmse")
    return Finding(
        ours=f"RMSE ratio {near:.2f} at one month, and {far:.2f} at three",
        conditions=[above("the ratio is higher at three months", far, near)],
    )
