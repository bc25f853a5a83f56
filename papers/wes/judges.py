"""The WES paper's claims."""

import numpy as np
import pandas as pd

from roadtest.evaluation.confidence_set import DESCRIPTIVE_BELOW
from roadtest.reporting.claims import rules
from roadtest.reporting.claims.evidence import Evidence
from roadtest.reporting.claims.rules import Finding

OTHER_SERIES = "The series are ours; the paper does not name its own."


def _holds(rows: pd.DataFrame, what: str) -> pd.Series:
    if what == "lowest":
        return rows["loss"].unstack().idxmin(axis=1) == "wes"
    inside = rows.loc[rows["n"] >= DESCRIPTIVE_BELOW, "in_mcs"].unstack()
    return {
        "alone_in_mcs": inside["wes"] & (inside.sum(axis=1) == 1),
        "in_mcs": inside["wes"],
        "war_in_mcs": inside["war"],
    }[what]


def series_count(evidence: Evidence, paper: float, data: str, what: str) -> Finding:
    holds, note = (
        _holds(evidence.table(f"wes_{data}", "tests", "series", "model"), what),
        OTHER_SERIES,
    )
    if what == "lowest":
        stronger = _holds(evidence.table(f"wes_{data}", "tests_rivals", "series", "model"), what)
        note += f" With stronger rivals added: {stronger.sum()}."
    if data == "indices":
        note += (
            " On the ten fitted series: "
            f"{_holds(evidence.table('wes_fitted', 'tests', 'series', 'model'), what).sum()}."
        )
    return rules.count(holds, paper, 10, note)


def wins_most_tests(evidence: Evidence, _: float) -> Finding:
    rivals = evidence.table("wes_indices", "tests").query("model != 'wes'")
    wins = (rivals["dm_statistic"] > 0) & (rivals["dm_pvalue"] < 0.05)
    note = (
        f"WES wins over half of the DM tests at 5%: {wins.sum()} of {len(wins)}, on {rivals['series'].nunique()} "
        f"indices. {OTHER_SERIES}"
    )
    return rules.conditions([wins.mean() > 0.5], note)


def unbiased(evidence: Evidence, _: float) -> Finding:
    rows = evidence.table("wes_simulation", "estimator")
    bias = (rows["mean"] - rows["true_theta"]).abs()
    return rules.conditions(
        bias < rows["sd"] / 2,
        f"In each design the bias is under half the spread; the largest is {bias.max():.3f}.",
    )


def consistent(evidence: Evidence, _: float) -> Finding:
    spread = evidence.table("wes_simulation", "estimator", "noise", "true_theta", "length")[
        "sd"
    ].unstack()
    return rules.conditions(
        (np.diff(spread) < 0).all(axis=1),
        "For each noise and theta, the spread falls at each longer T.",
    )


def constant_mean(evidence: Evidence, _: float) -> Finding:
    rows = evidence.table("wes_simulation", "frechet_mean")
    note = "In each design the mean over runs is within three standard errors of the starting law."
    return rules.conditions(rows["distance_from_start"] <= 3 * rows["standard_error"], note)


def autocovariance(evidence: Evidence, _: float) -> Finding:
    rows = evidence.table("wes_simulation", "autocovariance")
    rows = rows.join(
        rows["series"].str.extract(r"theta=(?P<theta>\S+) T=(?P<length>\d+)").astype(float)
    )
    holds = []
    for _series, lags in rows[rows["length"] == rows["length"].max()].groupby("series"):
        true, half, theta = lags["true"].to_numpy(), lags["half"].to_numpy(), lags["theta"].iloc[0]
        holds += [
            np.abs(true[1:]).max() < 0.02 * true[0],
            abs((half[5] / half[1]) ** 0.25 - (1 - theta / 2)) < 0.05,
        ]
    note = (
        "The paper's residual is not defined in what we have. At the longest T: under the true theta, autocorrelations "
        "are below 0.02; under half of it, they fall by 1 - theta / 2 a lag, within 0.05."
    )
    return rules.conditions(holds, note)
