"""Judges of the WES paper's claims."""

import math
from collections import Counter

import pandas as pd

from roadtest.evaluation.confidence_set import DESCRIPTIVE_BELOW
from roadtest.reporting.claims import (
    Condition,
    Estimate,
    Evidence,
    Finding,
    Outcome,
    above,
    all_of,
    at_least,
    below,
    estimate,
    within,
)

OTHER_SERIES = "The series are ours: what we have of the paper does not name its own."
PAPERS_INDICES = 10
SIGNIFICANT = 0.05
MCS_SIZE = 0.10
MCS_MARGIN = 0.007  # Of a p-value near 0.10, over the seeds of 5,000 bootstrap draws.


def _by_series(evidence: Evidence, table: str) -> dict[str, pd.DataFrame]:
    return {
        evidence.label(series): rows.set_index("model")
        for series, rows in evidence.table(table).groupby("series", sort=False)
    }


def lowest_error(evidence: Evidence, table: str) -> Finding:
    """Count the series on which WES has the lowest mean error of the models in `table`."""
    conditions = []
    winners: Counter[str] = Counter()
    for series, rows in _by_series(evidence, table).items():
        conditions.append(below(series, rows.loc["wes", "loss"], rows["loss"].drop("wes").min()))
        winners[evidence.label(rows["loss"].idxmin())] += 1
    lowest = ", ".join(f"{model} on {count}" for model, count in winners.most_common())
    return Finding(conditions=conditions, note=f"Lowest: {lowest}. {OTHER_SERIES}")


def _in_set(series: str, row: pd.Series) -> Condition:
    if row["n"] < DESCRIPTIVE_BELOW:
        return Condition(series, Outcome.TOO_CLOSE)
    return at_least(series, Estimate(row["mcs_pvalue"], MCS_MARGIN), MCS_SIZE)


def in_confidence_set(evidence: Evidence, table: str, model: str) -> Finding:
    """Count the series on which `model` is in the 90% confidence set of the models in `table`."""
    conditions = [
        _in_set(series, rows.loc[model]) for series, rows in _by_series(evidence, table).items()
    ]
    return Finding(conditions=conditions, note=OTHER_SERIES)


def alone_in_confidence_set(evidence: Evidence, table: str) -> Finding:
    """Count the series on which no other model in `table` is in the 90% confidence set."""
    conditions = []
    for series, rows in _by_series(evidence, table).items():
        rivals_out = [~_in_set(series, row) for _, row in rows.drop("wes").iterrows()]
        conditions.append(all_of(series, [_in_set(series, rows.loc["wes"]), *rivals_out]))
    return Finding(conditions=conditions, note=OTHER_SERIES)


def wins_most_tests(evidence: Evidence, table: str) -> Finding:
    """Test that WES wins over half of the DM tests against the other models in `table`."""
    rivals = evidence.table(table).query("model != 'wes'")
    wins = ((rivals["dm_statistic"] > 0) & (rivals["dm_pvalue"] < SIGNIFICANT)).sum()
    indices = rivals["series"].nunique()
    lacking = max(PAPERS_INDICES - indices, 0) * rivals["model"].nunique()
    # The tests on indices that we lack could go either way.
    possible_wins = Estimate(wins + lacking / 2, margin=lacking / 2)
    text = f"WES wins most tests on {max(indices, PAPERS_INDICES)} indices"
    return Finding(
        ours=f"{wins} of {len(rivals)} tests at 5%, on {indices} indices",
        conditions=[above(text, possible_wins, (len(rivals) + lacking) / 2)],
        note=f"A test on an index that we lack could go either way. {OTHER_SERIES}",
    )


def _design(row: pd.Series) -> str:
    return f"{row['noise']} noise, theta = {row['true_theta']:g}, T = {row['length']}"


def _with_error(value: float, standard_error: float) -> Estimate:
    """For a mean of hundreds of runs, which is near enough to normal."""
    return Estimate(value, margin=1.645 * standard_error)


def unbiased(evidence: Evidence) -> Finding:
    """Test that, in each design, the bias of theta is under half of its standard deviation."""
    rows = evidence.table("estimator")
    conditions = [
        within(
            _design(row), _with_error(row["mean"], row["mean_se"]), row["true_theta"], row["sd"] / 2
        )
        for _, row in rows.iterrows()
    ]
    largest = (rows["mean"] - rows["true_theta"]).abs().max()
    return Finding(
        ours=f"the largest bias is {largest:.3f}",
        conditions=conditions,
        note="In each design the bias must be under half of the standard deviation.",
    )


def consistent(evidence: Evidence) -> Finding:
    """Test that, for each noise and theta, the spread of the estimate falls at each longer T."""
    rows = evidence.table("estimator").sort_values("length")
    conditions = []
    for _, design in rows.groupby(["noise", "true_theta"]):
        previous = None
        for _, row in design.iterrows():
            # The standard error of a standard deviation is that of the mean, over root 2.
            spread = _with_error(row["sd"], row["mean_se"] / math.sqrt(2))
            if previous:
                conditions.append(below(_design(row), spread, previous))
            previous = spread
    spreads = rows.groupby("length")["sd"].mean()
    return Finding(
        ours="mean s.d. " + ", ".join(f"{sd:.3f} at T = {T}" for T, sd in spreads.items()),
        conditions=conditions,
        note="In each design the spread must be below that at the last shorter T.",
    )


def constant_mean(evidence: Evidence) -> Finding:
    """Test that the mean over runs stays at the starting law, while single runs wander."""
    conditions = []
    drifts = []
    for _, row in evidence.table("frechet_mean").iterrows():
        spread = row["standard_error"] * math.sqrt(row["runs"])
        drift = _with_error(row["distance_from_start"], row["standard_error"]) / spread
        drifts.append(drift.value)
        conditions.append(below(_design(row), drift, 0.25))
    return Finding(
        ours=f"the mean moves by at most {max(drifts):.2f} of a single run's spread",
        conditions=conditions,
        note="In each design it must move by under a quarter.",
    )


def autocovariance(evidence: Evidence) -> Finding:
    """Test that residuals are uncorrelated at the true theta, and decay steadily at half of it."""
    rows = evidence.table("autocovariance")
    conditions = []
    misses = []
    for _, design in rows[rows["length"] == rows["length"].max()].groupby("series", sort=False):
        lags = design.set_index("lag")
        text = _design(lags.loc[0])
        correlations = [
            estimate(row, "true") / lags.loc[0, "true"] for _, row in lags.drop(0).iterrows()
        ]
        uncorrelated = [within(text, correlation, 0, 0.02) for correlation in correlations]
        conditions.append(all_of(f"no correlation at the true theta ({text})", uncorrelated))
        rate = (estimate(lags.loc[5], "half") / estimate(lags.loc[1], "half")) ** (1 / 4)
        expected = 1 - lags.loc[0, "true_theta"] / 2
        misses.append(abs(rate.value - expected))
        conditions.append(within(f"the rate of decay ({text})", rate, expected, 0.05))
    return Finding(
        ours=f"the rate of decay is within {max(misses):.3f} of the theory's",
        conditions=conditions,
        note=(
            "What we have of the paper does not define its residual. At the longest T, "
            "autocorrelations must be within 0.02 of zero under the true theta. Under half of it, "
            "each lag must multiply them by 1 - theta / 2, within 0.05."
        ),
    )
