"""Judges of the Tube paper's claims. They read the paper's training, not our warm start."""

import math
from typing import Literal

import pandas as pd

from roadtest.reporting.claims import (
    Estimate,
    Evidence,
    Finding,
    above,
    all_of,
    any_of,
    at_least,
    at_most,
    beats,
    below,
    estimate,
    is_comparable,
    is_valid,
    time_ratio,
    within,
)
from roadtest.reporting.claims.intervals import COVERAGE_SLACK

PAPERS_SERIES = ["electric", "sunspots", "swh", "temperature", "births", "beer"]
SAME_WIDTH = 0.10  # As for a published width.
CONVERGED = 0.01


def _by_series(evidence: Evidence, table: str = "intervals") -> dict[str, pd.DataFrame]:
    return {
        series: rows.set_index("model")
        for series, rows in evidence.table(table).groupby("series", sort=False)
    }


def _width(interval: pd.Series) -> Estimate:
    return estimate(interval, "mpiw")


def _described(interval: pd.Series) -> str:
    return f"{interval['mpiw']:.2f} at coverage {interval['picp']:.3f}"


def _time_ratio(timings: pd.DataFrame, model: str, rival: str) -> Estimate:
    return time_ratio(timings.loc[model, "median_seconds"], timings.loc[rival, "median_seconds"])


def _geometric_mean(ratios: list[Estimate]) -> Estimate:
    return math.prod(ratios, start=Estimate(1)) ** (1 / len(ratios))


def coverage_converges(evidence: Evidence) -> Finding:
    """Test that the gap to the target coverage shrinks with the sample, and ends small."""
    rows = evidence.table("intervals").sort_values("grid_n")
    first, last = rows.iloc[0], rows.iloc[-1]
    first_gap = abs(estimate(first, "picp") - first["coverage"])
    last_gap = abs(estimate(last, "picp") - last["coverage"])
    return Finding(
        ours=(
            f"{first['picp']:.3f} at n = {first['grid_n']:g} and {last['picp']:.3f} at "
            f"n = {last['grid_n']:g}, for a target of {last['coverage']:g}"
        ),
        conditions=[
            below("the gap to the target shrinks", last_gap, first_gap),
            below(f"the gap ends under {CONVERGED}", last_gap, CONVERGED),
        ],
    )


def tuned_r_is_narrower(evidence: Evidence) -> Finding:
    """Test that a tuned r is valid, and narrower than r = 0.5 and than quantile regression."""
    tuned = evidence.row("intervals", model="tube_tuned")
    half = evidence.row("intervals", model="tube_half")
    quantile = evidence.row("intervals", model="quantile")
    return Finding(
        ours=(
            f"width {_described(tuned)}, against {half['mpiw']:.2f} for r = 0.5 and "
            f"{quantile['mpiw']:.2f} for quantile regression"
        ),
        conditions=[
            is_valid("the tuned interval is valid", tuned),
            below("it is narrower than r = 0.5", _width(tuned), _width(half)),
            below("it is narrower than quantile regression", _width(tuned), _width(quantile)),
        ],
    )


def kernel_is_faster(evidence: Evidence) -> Finding:
    """Test that one Tube machine trains faster than two quantile machines, with each kernel."""
    linear = evidence.table("timings", study="tube_symmetric").set_index("model")
    gaussian = evidence.table("timings", study="tube_skewed").set_index("model")
    ratios = {
        "linear kernel": _time_ratio(linear, "tube r=0.5", "quantile"),
        "Gaussian kernel": _time_ratio(gaussian, "tube_half", "quantile"),
    }
    return Finding(
        ours=" and ".join(f"{ratio:.2f} of the time ({name})" for name, ratio in ratios.items()),
        conditions=[below(f"faster with the {name}", ratio, 1) for name, ratio in ratios.items()],
        note="Both use our solver, with the same steps. The authors give no code for the rival.",
    )


def delta_narrows(evidence: Evidence, plain: str, narrowed: str) -> Finding:
    """Test that the model `narrowed` is narrower than the model `plain`, and is valid."""
    before = evidence.row("intervals", model=plain)
    after = evidence.row("intervals", model=narrowed)
    return Finding(
        ours=f"width goes from {_described(before)} to {_described(after)}",
        conditions=[
            below("delta narrows the interval", _width(after), _width(before)),
            is_valid("the narrowed interval is valid", after),
        ],
        note=f"On the servo data, for a target of {after['coverage']:g}.",
    )


def closer_than_qd(evidence: Evidence) -> Finding:
    """Test that Tube's bounds are closer to the true ones than QD's, at each softening."""
    tube = estimate(evidence.row("intervals", model="tube"), "smse")
    rivals = evidence.table("intervals", model_entry="qd")
    errors = sorted({f"{error:.2g}" for error in rivals["smse"].agg(["min", "max"])}, key=float)
    return Finding(
        ours=f"squared error of the bounds {tube:.2g}, against {' to '.join(errors)}",
        conditions=[
            below(f"closer than {evidence.label(rival['model'])}", tube, estimate(rival, "smse"))
            for _, rival in rivals.iterrows()
        ],
    )


def qd_is_sensitive(evidence: Evidence) -> Finding:
    """Test that QD's width moves by over a tenth with its softening."""
    rows = evidence.table("intervals", model_entry="qd").sort_values("mpiw")
    narrowest, widest = _width(rows.iloc[0]), _width(rows.iloc[-1])
    text = f"the width moves by over {SAME_WIDTH:.0%}"
    return Finding(
        ours=f"widths from {narrowest:.2f} to {widest:.2f}",
        conditions=[above(text, widest / narrowest, 1 + SAME_WIDTH)],
    )


def holds_with_outliers(evidence: Evidence) -> Finding:
    """Test that outliers leave Tube as it was, while RQR's bounds cross and cover too little."""
    clean = _width(evidence.row("intervals", model="tube", grid_outliers=0))
    spoilt = evidence.table("intervals").query("grid_outliers > 0")
    tube = [row for _, row in spoilt[spoilt["model"] == "tube"].iterrows()]
    rqr = [row for _, row in spoilt[spoilt["model"] == "rqr"].iterrows()]
    growth = [_width(row) / clean for row in tube]
    return Finding(
        ours=(
            f"Tube grows up to {max(ratio.value for ratio in growth):.1f} times as wide; RQR "
            f"covers at least {min(row['picp'] for row in rqr):.3f}, and up to "
            f"{max(row['crossing'] for row in rqr):.0%} of its bounds cross"
        ),
        conditions=[
            all_of("Tube stays valid", [is_valid("", row) for row in tube]),
            all_of("Tube keeps its width", [within("", ratio, 1, SAME_WIDTH) for ratio in growth]),
            any_of("RQR loses validity", [~is_valid("", row) for row in rqr]),
            any_of("RQR crosses", [above("", estimate(row, "crossing"), 0.01) for row in rqr]),
        ],
    )


def benchmark_wins(evidence: Evidence) -> Finding:
    """Count the data sets on which Tube is better than, or comparable to, all four rivals."""
    conditions = []
    for series, rows in _by_series(evidence).items():
        against_each = [
            is_comparable(rival, rows.loc["tube"], rows.loc[rival])
            for rival in ["rqr", "qrnn", "sqr", "qd"]
        ]
        conditions.append(all_of(evidence.label(series), against_each))
    return Finding(conditions=conditions, note="That these are the paper's sets is inferred.")


def lstm_wins(evidence: Evidence) -> Finding:
    """Count the paper's series on which T-LSTM beats Q-LSTM."""
    conditions = [
        beats(evidence.label(series), rows.loc["t_lstm"], rows.loc["q_lstm"])
        for series, rows in _by_series(evidence).items()
        if series in PAPERS_SERIES
    ]
    return Finding(conditions=conditions)


def lstm_time_saved(evidence: Evidence, which: Literal["least", "most"], rival: str) -> Finding:
    """Measure the share of the time of `rival` that T-LSTM saves, on the series `which` names."""
    savings = [
        1 - _time_ratio(timings, "t_lstm", rival)
        for series, timings in _by_series(evidence, "timings").items()
        if series in PAPERS_SERIES
    ]
    savings.sort(key=lambda saving: saving.value)
    return Finding(
        estimate={"least": savings[0], "most": savings[-1]}[which],
        note=f"Against {evidence.label(rival)}, over {len(savings)} series.",
    )


def conformal_comparable(evidence: Evidence, timed_against: str) -> Finding:
    """Test that TCR is valid, about as narrow as CQR, and faster than the model `timed_against`.

    Each figure is a mean over the data sets, since even in the authors' own outputs TCR is wider
    on half of them.
    """
    sets = list(_by_series(evidence).values())
    widths = [_width(rows.loc["tcr"]) / _width(rows.loc["cqr"]) for rows in sets]
    width = _geometric_mean(widths)
    coverage = sum((estimate(rows.loc["tcr"], "picp") for rows in sets), Estimate(0)) / len(sets)
    target = sets[0].loc["tcr", "coverage"]
    timings = _by_series(evidence, "timings").values()
    times = [_time_ratio(rows, "tcr", timed_against) for rows in timings]
    # The sets were timed on one machine, so the noise does not average out.
    time = time_ratio(_geometric_mean(times).value, 1)
    ratios = [ratio.value for ratio in widths]
    return Finding(
        ours=(
            f"coverage {coverage:.3f}, {width:.2f} times the width ({min(ratios):.2f} to "
            f"{max(ratios):.2f} over {len(sets)} sets), {time:.2f} times the time"
        ),
        conditions=[
            at_least("TCR is valid", coverage, target - COVERAGE_SLACK),
            at_most(f"it is at most {SAME_WIDTH:.0%} wider", width, 1 + SAME_WIDTH),
            below(f"it is faster than {evidence.label(timed_against)}", time, 1),
        ],
        note="Widths and times are geometric means over the sets.",
    )


def text_similarity(evidence: Evidence) -> Finding:
    """Test that the Tube ensemble beats each rival at each level of coverage."""
    figures = []
    conditions = []
    for level, rows in evidence.table("intervals").groupby("coverage"):
        rows = rows.set_index("model")
        tube, rivals = rows.loc["tube"], rows.loc[["qrgb", "qrnn", "hts", "mdn"]]
        figures.append(
            f"{tube['mpiw']:.2f} against {rivals['mpiw'].min():.2f} to {rivals['mpiw'].max():.2f} "
            f"at {level:g}"
        )
        for name, rival in rivals.iterrows():
            conditions.append(beats(f"beats {evidence.label(name)} at {level:g}", tube, rival))
    return Finding(ours=f"width {'; '.join(figures)}", conditions=conditions)
