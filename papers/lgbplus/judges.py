"""The LGB+ paper's claims."""

import numpy as np
import pandas as pd

from roadtest.reporting.claims import rules
from roadtest.reporting.claims.evidence import Evidence
from roadtest.reporting.claims.rules import Finding

VARIANTS = ["lgbplus", "lgbaplus"]
CELL = ["sample", "horizon", "series", "model"]
FINANCIAL = ["Interest rates", "Money and credit", "Stock markets", "Exchange rates"]


def _monte_carlo(evidence: Evidence) -> pd.DataFrame:
    rows = evidence.table("macro_monte_carlo", "fit")
    design = rows["series"].str.extract(r"process=(?P<process>\w+) n=(?P<n>\d+) snr=(?P<snr>.+)")
    return (
        rows.join(design.astype({"n": int, "snr": float}))
        .set_index(["process", "n", "snr", "model"])
        .sort_index()
    )


def near_ols(evidence: Evidence, _: float) -> Finding:
    r2 = _monte_carlo(evidence)["r2"].unstack().loc["linear"]
    gaps = r2[VARIANTS].rsub(r2["ols"], axis=0).stack()
    note = f"Each variant is within 0.05 of OLS, the paper's own gap, in each design; the widest gap is {gaps.max():.3f}."
    return rules.conditions(gaps <= 0.05, note)


def beats_trees(evidence: Evidence, _: float) -> Finding:
    r2 = (
        _monte_carlo(evidence)["r2"]
        .unstack()
        .xs((250, 0.5), level=["n", "snr"])
        .loc[["product_log", "mixture", "friedman"]]
    )
    wins = r2[VARIANTS].gt(r2[["forest", "lightgbm"]].max(axis=1), axis=0).stack()
    return rules.conditions(
        wins,
        "Each variant beats the forest and LightGBM on product_log, mixture and friedman, at n = 250 and ratio 0.5.",
    )


def linear_harmless(evidence: Evidence, _: float) -> Finding:
    r2 = _monte_carlo(evidence)["r2"].unstack()
    useless = r2[r2["ols"] < 0.02]
    holds = useless[VARIANTS].ge(useless["lightgbm"] - rules.R2, axis=0).stack()
    return rules.conditions(
        holds, f"Where OLS has R2 under 0.02, each variant is at most {rules.R2} behind LightGBM."
    )


def linear_drives_gains(evidence: Evidence, _: float) -> Finding:
    rmse = (
        evidence.table("macro", "channels", *CELL).loc["pre", 1].loc[["unemployment", "production"]]
    )
    note = (
        "For each series and variant, losing the linear channel costs more than losing the trees."
    )
    return rules.conditions(rmse["without_linear"] > rmse["without_tree"], note)


def linear_hurts_post(evidence: Evidence, _: float) -> Finding:
    rmse = evidence.table("macro", "channels", *CELL).loc["post", 1, "production"]
    return rules.conditions(
        rmse["without_linear"] < rmse["both"],
        "For each variant, the RMSE at h = 1 falls without the linear channel.",
    )


def _importance(evidence: Evidence, sample: str, series: str) -> list[pd.DataFrame]:
    rows = evidence.table("macro", "importance_by_series", *CELL)
    return [rows.loc[sample, 1, series, model].set_index("variable") for model in VARIANTS]


def _leaders(names: list[str]) -> str:
    return "; ".join(f"{model}: {name}" for model, name in zip(VARIANTS, names, strict=True))


def leads_linear_channel(evidence: Evidence, _: float, which: str) -> Finding:
    series, prefix = {"claims": ("unemployment", "CLAIMS"), "permits": ("housing", "PERMIT")}[which]
    leaders = [rows["linear"].idxmax() for rows in _importance(evidence, "pre", series)]
    note = f"For each variant, the largest linear importance before COVID at h = 1 ({_leaders(leaders)})."
    return rules.conditions((name.startswith(prefix) for name in leaders), note)


def false_recession(evidence: Evidence, _: float) -> Finding:
    worst = [
        rows["linear"].nsmallest(3).index for rows in _importance(evidence, "post", "production")
    ]
    note = (
        "For each variant, IPNMAT is among the three most harmful linear terms "
        f"({_leaders([', '.join(w) for w in worst])})."
    )
    return rules.conditions(("IPNMAT" in names for names in worst), note)


def housing_post_drivers(evidence: Evidence, _: float) -> Finding:
    tops = [rows.nlargest(5, "total") for rows in _importance(evidence, "post", "housing")]
    holds = [top.index.isin(["ISRATIOx"]).any() for top in tops] + [
        (top["group"] == "Interest rates").any() for top in tops
    ]
    leaders = _leaders([", ".join(top.index) for top in tops])
    return rules.conditions(
        holds,
        f"For each variant, the top five hold the inventory ratio, and an interest rate ({leaders}).",
    )


def own_lags_channels(evidence: Evidence, _: float) -> Finding:
    holds = []
    for series, low, high in [("unemployment", 0.2, 0.8), ("production", 0.8, 1)]:
        for rows in _importance(evidence, "pre", series):
            linear, tree = rows.loc[rows["own"], ["linear", "tree"]].sum().clip(lower=0)
            holds.append(linear + tree > 0 and low <= linear / (linear + tree) <= high)
    note = (
        "For each variant, the linear share of own lags' importance is 20% to 80% for unemployment, and over 80% for "
        "production."
    )
    return rules.conditions(holds, note)


def _before_covid(evidence: Evidence) -> pd.DataFrame:
    rows = evidence.table("macro", "importance_by_series").query("sample == 'pre'")
    return rows.assign(**rows[["linear", "tree", "total"]].clip(lower=0))


def _mean_share(rows: pd.DataFrame, part: pd.Series, whole: pd.Series) -> pd.DataFrame:
    """Variants by horizons, averaged over the six series."""
    keys = [rows["model"], rows["horizon"], rows["series"]]
    return (
        (part.groupby(keys).sum() / whole.groupby(keys).sum())
        .groupby(["model", "horizon"])
        .mean()
        .unstack()
    )


def _from_to(shares: pd.DataFrame) -> str:
    return _leaders(
        [f"{shares.loc[model, 1]:.0%} to {shares.loc[model, 4]:.0%}" for model in VARIANTS]
    )


def trees_grow(evidence: Evidence, _: float) -> Finding:
    rows = _before_covid(evidence)
    trees = _mean_share(rows, rows["tree"], rows["tree"] + rows["linear"])
    return rules.conditions(
        trees[4] > trees[1],
        f"The trees' share of positive importance rises from h = 1 to 4 ({_from_to(trees)}).",
    )


def financial_at_long_horizons(evidence: Evidence, _: float) -> Finding:
    rows = _before_covid(evidence)
    own = _mean_share(rows, rows["total"] * rows["own"], rows["total"])
    financial = _mean_share(rows, rows["total"] * rows["group"].isin(FINANCIAL), rows["total"])
    note = f"From h = 1 to 4, own lags' share falls ({_from_to(own)}) and financial series' rises ({_from_to(financial)})."
    return rules.conditions([*(own[4] < own[1]), *(financial[4] > financial[1])], note)


def alternating_cheaper(evidence: Evidence, _: float) -> Finding:
    ratios = evidence.table("macro", "tests", *CELL)["relative_rmse"].unstack()
    seconds = evidence.table("macro", "timings").groupby("model")["total_seconds"].sum()
    spread = evidence.table("macro_fragility", "specifications").query("sample == 'pre'")
    spread = spread[
        ~spread["variant"].str.startswith("seed")
    ]  # LGBA+ has no seed, so these repeat its baseline.
    spread = spread.groupby(["model", "series"])["relative_rmse"].std().groupby("model").mean()
    gap = np.median(ratios["lgbaplus"] - ratios["lgbplus"])
    note = (
        f"LGBA+ takes less time; its s.d. over specifications ({spread['lgbaplus']:.3f}) is below LGB+'s "
        f"({spread['lgbplus']:.3f}); and the median gap in their RMSE ratios ({gap:+.3f}) is within 0.05."
    )
    return rules.conditions(
        [
            seconds["lgbaplus"] < seconds["lgbplus"],
            spread["lgbaplus"] < spread["lgbplus"],
            abs(gap) <= 0.05,
        ],
        note,
    )
