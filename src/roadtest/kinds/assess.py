"""Score forecast tables that were made elsewhere."""

from collections.abc import Sequence

import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.kinds import KINDS
from roadtest.kinds.base import Kind
from roadtest.reporting.evaluation import Evaluation
from roadtest.reporting.view import View
from roadtest.scoring import excerpts
from roadtest.scoring.case_index import encode
from roadtest.scoring.cells import count_cells
from roadtest.scoring.interval import apart_by_coverage
from roadtest.scoring.point_losses import Loss
from roadtest.scoring.quantile import unshared_levels
from roadtest.scoring.samples import with_plain_keys
from roadtest.scoring.scales import naive_scales
from roadtest.scoring.settings import MOST_CELLS_UNASKED, Scoring


def assess(
    forecasts: dict[str, pd.DataFrame],
    scoring: Scoring,
    *,
    history: pd.DataFrame | None = None,
    season: int = 1,
    loss: Loss | None = None,
    roles: pd.DataFrame | None = None,
    opening: Sequence[str] = (),
    remarks: Sequence[str] = (),
    by_cell: bool | None = None,
    source: str = "The table",
) -> Evaluation:
    """Score and test forecasts in time order.

    Parameters
    ----------
    forecasts : dict of DataFrame
        A forecast table for each kind of forecast, by the kind's name.
    scoring : Scoring
        The benchmark, the loss and the tests. A kind that lacks the benchmark takes its own first
        model.
    history : DataFrame, optional
        The columns `series`, `target` and `actual`. What was known at a series' first origin
        scales its errors.
    season : int, default 1
        The lag of the naive forecast that sets that scale.
    loss : callable, optional
        A function of outcomes and point forecasts, in place of the loss in `scoring`.
    roles : DataFrame, optional
        What each column of the input was taken to be.
    opening, remarks : sequence of str
        Lines to print first and last.
    by_cell : bool, optional
        Whether to test each series and horizon at once, and not only when such a table is asked
        for. By default that is done for up to 24 of them.
    source : str
        What to call the input in an error.

    Returns
    -------
    Evaluation
    """
    views, remarks = {}, list(remarks)
    if by_cell is None:
        by_cell = max(map(count_cells, forecasts.values())) <= MOST_CELLS_UNASKED
    for name, table in forecasts.items():
        kind = KINDS[name]
        models = encode(table["model"])[1]
        benchmark = scoring.benchmark if scoring.benchmark in models else models[0]
        own = scoring.model_copy(update={"benchmark": benchmark, "by_cell": by_cell})
        if name == "point":
            own = own.with_own_loss(loss)

        scores: Tables = {"losses": kind.losses(table, own), "drawn": _drawn(table)}
        if history is not None:
            scales = naive_scales(history, table, season)
            scores["scales"] = scales.rename_axis("series").reset_index()
        view = kind.pool(View(kind=kind, scores=scores, scoring=own, same_units=True))
        if by_cell:
            view = kind.with_cells(view, own.tests)
        _require_common_dates(kind, view, source)
        views[name] = view

    if "quantile" in forecasts:
        levels = ", ".join(f"{level:g}" for level in unshared_levels(forecasts["quantile"]))
        if levels:
            remarks.append(f"Levels that only some models give were not scored: {levels}.")
    return Evaluation(
        views, remarks=remarks, opening=opening, roles=pd.DataFrame() if roles is None else roles
    )


def _drawn(table: pd.DataFrame) -> pd.DataFrame:
    rows = with_plain_keys(excerpts.drawn(table))
    return apart_by_coverage(rows) if "coverage" in rows else rows


def _require_common_dates(kind: Kind, view: View, source: str) -> None:
    if "overall" in view.scores:
        return
    losses = view.scores["losses"]
    counts = losses["loss"].notna().groupby(losses["model"], observed=True, sort=False).sum()
    raise ValueError(
        f"{source} has no date with an outcome and every model's {kind.name} forecast: "
        f"{counts.idxmin()!r} has {counts.min()}. Correct it, or list the others with the option "
        "models."
    )
