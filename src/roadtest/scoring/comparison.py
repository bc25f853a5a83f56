"""Compare models on their losses. Points, distributions and intervals all come through here."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.evaluation.accuracy import clark_west, diebold_mariano
from roadtest.evaluation.conditional import fluctuation_test, giacomini_white
from roadtest.evaluation.confidence_set import model_confidence_set
from roadtest.evaluation.multiple import superior_ability
from roadtest.scoring.cells import Cell
from roadtest.scoring.settings import Scoring

Row = dict[str, Any]
FEWEST_DATES = 6


def testable(cell: Cell) -> bool:
    return cell.n >= max(FEWEST_DATES, 2 * cell.horizon + 2)


def compare(cells: Iterable[Cell], scoring: Scoring) -> Tables:
    rows: dict[str, list[Row]] = defaultdict(list)
    for cell in cells:
        losses = cell.values["loss"]
        rows["accuracy"] += _accuracy(cell, scoring)
        if not testable(cell) or losses.shape[1] < 2:
            continue
        if "mcs" in scoring.tests:
            rows["mcs"] += _confidence_sets(cell, scoring)
        if scoring.benchmark in losses and "conditional" in scoring.tests:
            rows["conditional"] += _conditional(cell, scoring)
        if scoring.benchmark in losses and "spa" in scoring.tests:
            found = superior_ability(
                losses, scoring.benchmark, draws=min(scoring.draws, 1000), seed=scoring.seed
            )
            result = {"spa_pvalue": found.pvalue, "reality_check_pvalue": found.reality_check}
            rows["spa"].append(
                cell.keys
                | result
                | {"stepm_superior": ", ".join(found.superior), "note": found.note}
            )
    return {name: pd.DataFrame(found) for name, found in rows.items() if found}


def _accuracy(cell: Cell, scoring: Scoring) -> Iterable[Row]:
    losses = cell.values["loss"]
    means, sample = (
        losses.mean(),
        {"n": cell.n, "dropped": cell.dropped, "first": cell.first, "last": cell.last},
    )
    benchmark = means.get(scoring.benchmark, np.nan)
    for model in losses:
        row = cell.keys | {"model": model} | sample
        row |= {
            "loss": means[model],
            "relative_loss": means[model] / benchmark if benchmark > 0 else np.nan,
        }
        row |= {
            "dm_statistic": np.nan,
            "dm_pvalue": np.nan,
            "note": "" if testable(cell) else "too few dates to test",
        }
        if (
            "dm" in scoring.tests
            and testable(cell)
            and scoring.benchmark in losses
            and model != scoring.benchmark
        ):
            test = diebold_mariano(losses[model], losses[scoring.benchmark], cell.horizon)
            row |= {"dm_statistic": test.statistic, "dm_pvalue": test.pvalue, "note": test.note}
        yield row
    for model in cell.unavailable:
        yield cell.keys | {"model": model} | sample | {"note": "not available"}


def _confidence_sets(cell: Cell, scoring: Scoring) -> Iterable[Row]:
    losses = cell.values["loss"]
    for field, names in (scoring.fields or {"all": list(losses)}).items():
        if len(members := [name for name in names if name in losses]) < 2:
            continue
        found = model_confidence_set(
            losses[members], scoring.level, draws=scoring.draws, seed=scoring.seed
        )
        for model, pvalue in found.pvalues.items():
            result = {"mcs_pvalue": pvalue, "in_mcs": model in found.included, "block": found.block}
            yield cell.keys | {"field": field, "model": model} | result | {"note": found.note}


def _conditional(cell: Cell, scoring: Scoring) -> Iterable[Row]:
    losses, horizon = cell.values["loss"], cell.horizon
    for model in losses.columns.drop(scoring.benchmark):
        pair = losses[model], losses[scoring.benchmark], horizon
        predictable, unstable = giacomini_white(*pair), fluctuation_test(*pair, seed=scoring.seed)
        row = cell.keys | {
            "model": model,
            "gw_pvalue": predictable.pvalue,
            "fluctuation_pvalue": unstable.pvalue,
        }
        row |= {
            "most_unequal_until": losses.dropna().index[unstable.peak],
            "clark_west_pvalue": np.nan,
        }
        if model in scoring.nests_benchmark and "forecast" in cell.values:
            forecasts, actual = cell.values["forecast"], cell.values["actual"][model]
            row["clark_west_pvalue"] = clark_west(
                actual, forecasts[scoring.benchmark], forecasts[model], horizon
            ).pvalue
        yield row | {"note": predictable.note or unstable.note}
