"""Judges of the LGB+ paper's claims on why it forecasts as it does: channels and importance."""

import pandas as pd

from papers.lgbplus.judges import VARIANTS
from roadtest.reporting.claims import (
    Condition,
    Estimate,
    Evidence,
    Finding,
    above,
    all_of,
    at_least,
    at_most,
    below,
    mean_of_runs,
)

FINANCIAL = ["Interest rates", "Money and credit", "Stock markets", "Exchange rates"]
# One run cannot measure its own noise, so these margins are assumed.
RMSE_MARGIN = 0.05  # Of a ratio of two of LGB+'s RMSEs. LGBA+ has no seed.
IMPORTANCE_MARGIN = 0.25  # Of one series' importance, relative to its size.
SHARE_MARGIN = 0.03  # Of a share of all importance.
LEAST_CHANGE = 0.05  # In a share, to count as a rise or a fall.


def _rmse_ratio(evidence: Evidence, first: str, second: str, **where: str) -> Estimate:
    """One column of the table of channels over another, at h = 1, over the study's seeds."""
    rows = evidence.table("channels", horizon=1, **where)
    ratios = rows[first] / rows[second]
    if len(ratios) > 1:
        return mean_of_runs(ratios)
    return Estimate(ratios.item(), RMSE_MARGIN if where["model"] == "lgbplus" else 0)


def _listed(figures: dict[str, Estimate], specification: str) -> str:
    return ", ".join(f"{figure:{specification}} ({name})" for name, figure in figures.items())


def linear_drives_gains(evidence: Evidence) -> Finding:
    """Test that, before COVID, losing the linear channel costs more than losing the trees."""
    ratios = {
        f"{evidence.label(model)} on {evidence.label(series)}": _rmse_ratio(
            evidence,
            "without_linear",
            "without_tree",
            sample="pre",
            series_entry=series,
            model=model,
        )
        for series in ["unemployment", "production"]
        for model in VARIANTS
    }
    values = [ratio.value for ratio in ratios.values()]
    return Finding(
        ours=f"RMSE without lines over RMSE without trees: {min(values):.2f} to {max(values):.2f}",
        conditions=[above(text, ratio, 1) for text, ratio in ratios.items()],
        note=f"Each ratio must be above 1: {_listed(ratios, '.2f')}.",
    )


def linear_hurts_post(evidence: Evidence) -> Finding:
    """Test that, after COVID, production's RMSE falls when the linear channel is left out."""
    ratios = {
        evidence.label(model): _rmse_ratio(
            evidence,
            "without_linear",
            "both",
            sample="post",
            series_entry="production",
            model=model,
        )
        for model in VARIANTS
    }
    return Finding(
        ours=f"RMSE without lines over RMSE with them: {_listed(ratios, '.2f')}",
        conditions=[below(text, ratio, 1) for text, ratio in ratios.items()],
        note="Each ratio must be below 1.",
    )


def _importance(evidence: Evidence, sample: str, series: str, model: str) -> pd.DataFrame:
    rows = evidence.table(
        "importance_by_series", sample=sample, horizon=1, series=series, model=model
    )
    return rows.set_index("variable")


def _ranks(text: str, sizes: pd.Series, names: list[str], top: int) -> tuple[int, Condition]:
    """The best rank of any of `names`, and whether it is in the `top` by more than the noise."""
    best = sizes.reindex(names, fill_value=0).max()  # The table omits a series that was not used.
    others = sizes[~sizes.index.isin(names)]
    cut = others.nlargest(top).iloc[-1]
    rank = 1 + int((others >= best).sum())
    return rank, above(text, Estimate(best, IMPORTANCE_MARGIN * abs(best)), max(cut, 0))


def among_linear_leaders(
    evidence: Evidence, sample: str, series: str, variables: list[str], top: int, harm: bool = False
) -> Finding:
    """Test that one of `variables` is in the `top` of the linear channel for `series` in `sample`.

    They are ranked by how much they help or, with `harm`, by how much they raise the error.
    """
    evidence.table("importance_by_series", variable=variables)  # A mistyped name stops the run.
    place = f"in the top {top}" if top > 1 else "first"
    ranks = []
    conditions = []
    for model in VARIANTS:
        linear = _importance(evidence, sample, series, model)["linear"]
        text = f"{place} for {evidence.label(model)}"
        rank, condition = _ranks(text, -linear if harm else linear, variables, top)
        ranks.append(f"{rank} ({evidence.label(model)})")
        conditions.append(condition)
    return Finding(
        ours=f"rank {' and '.join(ranks)}",
        conditions=conditions,
        note=f"By linear {'harm' if harm else 'importance'} at h = 1.",
    )


def housing_post_drivers(evidence: Evidence) -> Finding:
    """Test that housing's five chief series after COVID hold the inventory ratio and a rate."""
    ranks = []
    conditions = []
    for model in VARIANTS:
        rows = _importance(evidence, "post", "housing", model)
        drivers = {
            "the inventory ratio": ["ISRATIOx"],
            "an interest rate": list(rows.index[rows["group"] == "Interest rates"]),
        }
        for driver, names in drivers.items():
            text = f"{driver} is in the top 5 for {evidence.label(model)}"
            rank, condition = _ranks(text, rows["total"], names, top=5)
            ranks.append(f"{driver} ranks {rank} ({evidence.label(model)})")
            conditions.append(condition)
    return Finding(ours=", ".join(ranks), conditions=conditions)


def own_lags_channels(evidence: Evidence) -> Finding:
    """Test that own lags use both channels for unemployment, and mostly lines for production."""
    shares = []
    conditions = []
    for series in ["unemployment", "production"]:
        for model in VARIANTS:
            rows = _importance(evidence, "pre", series, model)
            linear, tree = rows.loc[rows["own"], ["linear", "tree"]].sum().clip(lower=0)
            text = f"{evidence.label(model)}, {evidence.label(series)}"
            if linear + tree == 0:
                shares.append(f"no importance ({text})")
                conditions.append(above(text, linear + tree, 0))
                continue
            share = linear / (linear + tree)
            # By the delta method, if each of the two importances has its margin.
            margin = 2**0.5 * IMPORTANCE_MARGIN * share * (1 - share)
            found = Estimate(share, margin)
            if series == "unemployment":
                limits = [at_least(text, found, 0.2), at_most(text, found, 0.8)]
            else:
                limits = [at_least(text, found, 0.8)]
            shares.append(f"{share:.0%} ({text})")
            conditions.append(all_of(text, limits))
    return Finding(
        ours=f"the linear share of own lags' importance: {', '.join(shares)}",
        conditions=conditions,
        note="It must be 20% to 80% for unemployment, and at least 80% for production.",
    )


def _positive_importance(evidence: Evidence, model: str) -> pd.DataFrame:
    rows = evidence.table("importance_by_series", sample="pre", model=model)
    return rows.assign(**rows[["linear", "tree", "total"]].clip(lower=0))


def _change(rows: pd.DataFrame, part: pd.Series, whole: pd.Series) -> tuple[Estimate, str]:
    """How a share, averaged over the series, changes from h = 1 to 4."""
    cells = [rows["horizon"], rows["series"]]
    shares = (part.groupby(cells).sum() / whole.groupby(cells).sum()).groupby("horizon").mean()
    return Estimate(shares[4] - shares[1], SHARE_MARGIN), f"{shares[1]:.0%} to {shares[4]:.0%}"


def trees_grow(evidence: Evidence) -> Finding:
    """Test that the trees' share of importance rises with the horizon."""
    figures = []
    conditions = []
    for model in VARIANTS:
        rows = _positive_importance(evidence, model)
        rise, from_to = _change(rows, rows["tree"], rows["tree"] + rows["linear"])
        figures.append(f"{from_to} ({evidence.label(model)})")
        conditions.append(at_least(f"a rise for {evidence.label(model)}", rise, LEAST_CHANGE))
    return Finding(
        ours=f"from h = 1 to 4, the trees' share goes from {' and '.join(figures)}",
        conditions=conditions,
        note=f"A rise must be at least {100 * LEAST_CHANGE:.0f} points.",
    )


def financial_at_long_horizons(evidence: Evidence) -> Finding:
    """Test that, with the horizon, own lags lose importance and financial series gain it."""
    figures = []
    conditions = []
    for model in VARIANTS:
        name = evidence.label(model)
        rows = _positive_importance(evidence, model)
        total = rows["total"]
        own, own_from_to = _change(rows, total.where(rows["own"], 0), total)
        financial, from_to = _change(rows, total.where(rows["group"].isin(FINANCIAL), 0), total)
        figures.append(f"own lags {own_from_to}, financial series {from_to} ({name})")
        conditions.append(at_most(f"own lags fall for {name}", own, -LEAST_CHANGE))
        conditions.append(at_least(f"financial series rise for {name}", financial, LEAST_CHANGE))
    return Finding(
        ours=f"shares from h = 1 to 4: {'; '.join(figures)}",
        conditions=conditions,
        note=f"A rise or a fall must be at least {100 * LEAST_CHANGE:.0f} points.",
    )
