"""Compare models on their losses, cell by cell. Every kind of forecast comes through here."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.evaluation.accuracy import clark_west, compare_pairs
from roadtest.evaluation.conditional import fluctuation_test, giacomini_white
from roadtest.evaluation.confidence_set import model_confidence_set
from roadtest.evaluation.multiple import holm, superior_ability
from roadtest.scoring.cells import TOO_FEW, Cell, Row, batches, with_progress
from roadtest.scoring.settings import Scoring

MOST_SPA_DRAWS = 1000
# Each table whose p-values get Holm's adjustment: the raw column, and the new one.
SEARCHES = {
    "accuracy": ("dm_pvalue", "dm_holm"),
    "mz": ("pvalue", "holm"),
    "coverage": ("kupiec_pvalue", "kupiec_holm"),
}


def compare(cells: list[Cell], scoring: Scoring) -> Tables:
    """Return the mean loss in each of the `cells`, and the tests that `scoring` asks for."""
    tables = {"accuracy": _accuracy(cells, scoring)}
    contested = [cell for cell in cells if cell.testable and len(cell.models) > 1]
    with_benchmark = [cell for cell in contested if scoring.benchmark in cell.models]
    tests: list[tuple[str, str, Callable[[Cell, Scoring], Iterator[Row]], list[Cell]]] = [
        ("mcs", "Confidence sets", _confidence_sets, contested),
        ("conditional", "Conditional tests", _conditional_tests, with_benchmark),
        ("spa", "Tests of superior ability", _superior_ability, with_benchmark),
    ]
    for name, description, test, tested in tests:
        if name not in scoring.tests:
            continue
        rows = []
        for cell in with_progress(tested, description):
            rows += [cell.keys | row for row in test(cell, scoring)]
        if rows:
            tables[name] = pd.DataFrame(rows)
    return tables


def adjust_for_search(tables: Tables) -> Tables:
    """Add to `tables` Holm's p-values over each whole sample: every series, horizon and model."""
    adjusted = dict(tables)
    for name, (raw, new) in SEARCHES.items():
        if name in tables:
            table = tables[name].copy()
            pvalues = table.groupby("sample")[raw].transform(holm)
            table.insert(table.columns.get_loc(raw) + 1, new, pvalues)
            adjusted[name] = table
    return adjusted


def _accuracy(cells: list[Cell], scoring: Scoring) -> pd.DataFrame:
    tests = _diebold_mariano(cells, scoring.benchmark) if "dm" in scoring.tests else {}
    rows = []
    for position, cell in enumerate(cells):
        sample = {"n": cell.n, "dropped": cell.dropped} | cell.span
        totals = np.nansum(cell.values["loss"], axis=1)
        means = dict(zip(cell.models, totals / (cell.n or np.nan), strict=True))
        benchmark_loss = means.get(scoring.benchmark or "", np.nan)
        for model, loss in means.items():
            row = cell.keys | {"model": model} | sample
            row["loss"] = loss
            row["relative_loss"] = loss / benchmark_loss if benchmark_loss > 0 else np.nan
            row["note"] = "" if cell.testable else TOO_FEW
            rows.append(row | tests.get((position, model), {}))
        for model in cell.unavailable:
            rows.append(cell.keys | {"model": model} | sample | {"note": "not available"})
    columns = ["sample", "series", "horizon", "model", "n", "dropped", "first", "last"]
    numbers = ["loss", "relative_loss", "dm_statistic", "dm_pvalue"]
    table = pd.DataFrame(rows, columns=[*columns, *numbers, "note"])
    return table.astype(dict.fromkeys(numbers, float))


def _diebold_mariano(cells: list[Cell], benchmark: str | None) -> dict[tuple[int, str], Row]:
    """Test every model against the benchmark. The results are keyed by cell and model."""
    positions = [
        position
        for position, cell in enumerate(cells)
        if cell.testable and benchmark in cell.models
    ]
    tested = [cells[position] for position in positions]
    results = {}
    for batch in batches(tested, "loss"):
        keys, losses, benchmark_losses = [], [], []
        for member in batch:
            cell = tested[member]
            keys += [(positions[member], model) for model in cell.models]
            losses.append(cell.values["loss"])
            benchmark_losses += [cell.of("loss", str(benchmark))] * len(cell.models)
        tests = compare_pairs(np.vstack(losses), np.array(benchmark_losses), tested[batch[0]].steps)
        for key, statistic, pvalue, note in zip(
            keys, tests.statistic, tests.pvalue, tests.notes, strict=True
        ):
            if key[1] != benchmark:
                results[key] = {"dm_statistic": statistic, "dm_pvalue": pvalue, "note": note}
    return results


def _confidence_sets(cell: Cell, scoring: Scoring) -> Iterator[Row]:
    for field, names in (scoring.fields or {"all": cell.models}).items():
        members = [name for name in names if name in cell.models]
        if len(members) < 2:
            continue
        losses = pd.DataFrame(np.array([cell.of("loss", name) for name in members]).T)
        found = model_confidence_set(
            losses, scoring.level, draws=scoring.draws, seed=scoring.seed, horizon=cell.steps
        )
        for position, pvalue in enumerate(found.pvalues):
            yield {
                "field": field,
                "model": members[position],
                "mcs_pvalue": pvalue,
                "in_mcs": position in found.included,
                "block": found.block or np.nan,
                "note": found.note,
            }


def _conditional_tests(cell: Cell, scoring: Scoring) -> Iterator[Row]:
    benchmark = str(scoring.benchmark)
    for model in cell.models:
        if model == benchmark:
            continue
        pair = cell.of("loss", model), cell.of("loss", benchmark)
        predictable = giacomini_white(*pair, horizon=cell.steps)
        unstable = fluctuation_test(*pair, horizon=cell.steps, seed=scoring.seed)
        nested_pvalue = np.nan
        if model in scoring.nests_benchmark and "forecast" in cell.values:
            nested_pvalue = clark_west(
                actual=cell.of("actual", model),
                small=cell.of("forecast", benchmark),
                large=cell.of("forecast", model),
                horizon=cell.steps,
            ).pvalue
        yield {
            "model": model,
            "gw_pvalue": predictable.pvalue,
            "fluctuation_pvalue": unstable.pvalue,
            "most_unequal_until": cell.dates[unstable.peak],
            "clark_west_pvalue": nested_pvalue,
            "note": predictable.note or unstable.note,
        }


def _superior_ability(cell: Cell, scoring: Scoring) -> Iterator[Row]:
    found = superior_ability(
        pd.DataFrame(cell.values["loss"].T, columns=cell.models),
        scoring.benchmark,
        draws=min(scoring.draws, MOST_SPA_DRAWS),
        seed=scoring.seed,
    )
    yield {
        "spa_pvalue": found.pvalue,
        "reality_check_pvalue": found.reality_check,
        "stepm_superior": ", ".join(found.superior),
        "note": found.note,
    }
