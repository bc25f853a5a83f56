"""Judges of the LGB+ paper's claims on accuracy: the macro study and the Monte Carlo."""

from typing import Any

from roadtest.reporting.claims import (
    Condition,
    Estimate,
    Evidence,
    Finding,
    Outcome,
    above,
    at_least,
    at_most,
    below,
    estimate,
    time_ratio,
    within,
)

VARIANTS = ["lgbplus", "lgbaplus"]
TREES = ["forest", "lightgbm"]
RIVALS = ["ar4", "faar", "ridge", "kernel_ridge", "forest", "lightgbm", "net"]
MIXED_PROCESSES = ["product_log", "mixture", "friedman"]
# Of an RMSE ratio from one run, as in claims.yaml. The other models have no seed.
SEED_SD = {"lgbplus": 0.02, "forest": 0.02, "lightgbm": 0.02, "net": 0.04}
SIGNIFICANT = 0.05
SLIGHT_GAP = 0.05  # In R2. It is the paper's own gap between OLS and LGB+.
NO_HARM = 0.03  # In R2.
USELESS = 0.02  # The R2 of OLS, below which a linear channel has nothing to find.
SIMILAR_RATIOS = 0.05


def gain_is_real(evidence: Evidence, series: str, model: str) -> Finding:
    """Test that `model` beats every rival on `series`, and AR(4) by more than sampling error."""
    rows = evidence.table("tests", sample="pre", horizon=1, series=series).set_index("model")
    ratios = {
        name: estimate(rows.loc[name], "relative_rmse", SEED_SD.get(name))
        for name in [model, *RIVALS]
    }
    conditions = [
        below(f"ahead of {evidence.label(rival)}", ratios[model], ratios[rival]) for rival in RIVALS
    ]
    pvalue = rows.loc[model, "dm_pvalue"]
    # A gain that the test cannot tell from chance is left open. It is not refuted.
    outcome = Outcome.HOLDS if pvalue < SIGNIFICANT else Outcome.TOO_CLOSE
    if ratios[model].value < 1:
        text = f"the gain on AR(4) is more than chance (DM p = {pvalue:.2f})"
        conditions.append(Condition(text, outcome))
    best = min(RIVALS, key=lambda rival: ratios[rival].value)
    return Finding(
        ours=f"{ratios[model]:.2f}; the best rival, {evidence.label(best)}, has {ratios[best]:.2f}",
        conditions=conditions,
    )


def _r_squared(evidence: Evidence, **where: Any) -> dict[str, dict[str, Estimate]]:
    """R2 by design, in words, and by model."""
    designs = {}
    keys = ["grid_process", "grid_n", "grid_snr"]
    for (process, n, ratio), rows in evidence.table("fit", **where).groupby(keys):
        design = f"{evidence.label(process)}, n = {n:g}, signal-to-noise {ratio:g}"
        designs[design] = {row["model"]: estimate(row, "r2") for _, row in rows.iterrows()}
    return designs


def _span(figures: list[Estimate], specification: str) -> str:
    values = [figure.value for figure in figures]
    return f"{min(values):{specification}} to {max(values):{specification}}"


def near_ols(evidence: Evidence) -> Finding:
    """Test that, on the linear process, each variant is at most slightly behind OLS."""
    gaps = {
        f"{evidence.label(model)} ({design})": r2["ols"] - r2[model]
        for design, r2 in _r_squared(evidence, grid_process="linear").items()
        for model in VARIANTS
    }
    return Finding(
        ours=f"R2 is {_span(list(gaps.values()), '.3f')} behind OLS",
        conditions=[at_most(text, gap, SLIGHT_GAP) for text, gap in gaps.items()],
        note=f"Each gap must be at most {SLIGHT_GAP}, which is the paper's own.",
    )


def beats_trees(evidence: Evidence) -> Finding:
    """Test that each variant beats pure trees on mixed processes, with few rows and weak signal."""
    leads = {}
    for process in MIXED_PROCESSES:
        (r2,) = _r_squared(evidence, grid_process=process, grid_n=250, grid_snr=0.5).values()
        for model in VARIANTS:
            for tree in TREES:
                text = f"{evidence.label(model)} beats {evidence.label(tree)}"
                leads[f"{text} on {evidence.label(process)}"] = r2[model] - r2[tree]
    return Finding(
        ours=f"a lead in R2 of {_span(list(leads.values()), '+.3f')}",
        conditions=[above(text, lead, 0) for text, lead in leads.items()],
        note="At n = 250 and a signal-to-noise ratio of 0.5.",
    )


def linear_harmless(evidence: Evidence) -> Finding:
    """Test that, where a line explains nothing, each variant keeps up with LightGBM."""
    leads = {
        f"{evidence.label(model)} ({design})": r2[model] - r2["lightgbm"]
        for design, r2 in _r_squared(evidence).items()
        if r2["ols"].value < USELESS
        for model in VARIANTS
    }
    return Finding(
        ours=f"R2 less LightGBM's is {_span(list(leads.values()), '+.3f')}",
        conditions=[at_least(text, lead, -NO_HARM) for text, lead in leads.items()],
        note=f"Where the R2 of OLS is under {USELESS}, each may be at most {NO_HARM} behind.",
    )


def _spread_over_specifications(evidence: Evidence, model: str) -> Estimate:
    rows = evidence.table("specifications", study="macro_fragility", sample="pre", model=model)
    # LGBA+ has no seed, so these variants would repeat its baseline and flatter it.
    rows = rows[~rows["variant"].str.startswith("seed")]
    spread = rows.groupby("series")["relative_rmse"].std().mean()
    # Seeds add their variance to that of the specifications, so this much may be theirs.
    without_seeds = max(spread**2 - SEED_SD.get(model, 0) ** 2, 0) ** 0.5
    return Estimate(spread, margin=spread - without_seeds)


def alternating_cheaper(evidence: Evidence) -> Finding:
    """Test that LGBA+ takes less time than LGB+, varies less, and is about as accurate."""
    tests = evidence.table("tests", model=VARIANTS)
    ratios = tests.pivot(
        index=["sample", "horizon", "series"], columns="model", values="relative_rmse"
    )
    gap = (ratios["lgbaplus"] - ratios["lgbplus"]).median()
    seconds = evidence.table("timings", model=VARIANTS).groupby("model")["total_seconds"].sum()
    time = time_ratio(seconds["lgbaplus"], seconds["lgbplus"])
    spread = {model: _spread_over_specifications(evidence, model) for model in VARIANTS}
    return Finding(
        ours=(
            f"{time:.2f} of the time; s.d. over specifications {spread['lgbaplus']:.3f} against "
            f"{spread['lgbplus']:.3f}; median gap in RMSE ratio {gap:+.3f}"
        ),
        conditions=[
            below("LGBA+ takes less time", time, 1),
            below("LGBA+ varies less", spread["lgbaplus"], spread["lgbplus"]),
            within(f"the median gap is within {SIMILAR_RATIOS}", gap, 0, SIMILAR_RATIOS),
        ],
    )
