"""A few plain sentences on a comparison, which claim no more than the tests show."""

import pandas as pd

from roadtest.evaluation.confidence_set import DESCRIPTIVE_BELOW
from roadtest.evaluation.multiple import holm
from roadtest.reporting.view import View

SIGNIFICANT = 0.05


def _listed(names: pd.Series, cells: int) -> str:
    counts = names.value_counts(sort=False)
    items = [f"{name} (in {count})" if cells > 1 else str(name) for name, count in counts.items()]
    return ", ".join(items[:8]) + (f" and {len(items) - 8} more" if items[8:] else "")


def reading(view: View) -> list[str]:
    rows, benchmark = view.scores["accuracy"].dropna(subset="loss"), view.scoring.benchmark
    by_cell = rows.groupby(["series", "horizon"])
    cells, lines = by_cell.ngroups, []
    scope = (
        f"{cells} pairs of series and horizon"
        if cells > 1
        else f"{rows['n'].iloc[0]} dates at horizon {rows['horizon'].iloc[0]}"
    )
    lowest = rows.loc[rows["loss"] == by_cell["loss"].transform("min"), "model"]
    if rows["model"].nunique() > 1:
        lines.append(f"Lowest mean {view.loss_name} over {scope}: {_listed(lowest, cells)}.")
    if dropped := by_cell["dropped"].first().sum():
        lines.append(
            f"{dropped} date(s) lacked an outcome or a forecast, and were dropped for every model."
        )
    if rows["dm_pvalue"].notna().any():
        clear = rows[rows["dm_holm"] < SIGNIFICANT]
        for word, part in {
            "Better": clear[clear["dm_statistic"] < 0],
            "Worse": clear[clear["dm_statistic"] > 0],
        }.items():
            lines += [
                f"{word} than {benchmark} at 5%, allowing for the number of tests: {_listed(part['model'], cells)}."
            ] * (len(part) > 0)
        if clear.empty:
            lines.append(
                f"No difference from {benchmark} is significant at 5%, allowing for the number of tests. That does "
                "not show that they are equal."
            )
    if "mcs" in view.scores:
        sets, level = view.scores["mcs"], f"{view.scoring.level:.0%}"
        if rows["n"].min() < DESCRIPTIVE_BELOW:
            lines.append(
                f"With under {DESCRIPTIVE_BELOW} dates, the confidence set is description only."
            )
        else:
            lines.append(
                f"Not ruled out as the best, with {level} confidence: "
                f"{_listed(sets.loc[sets['in_mcs'], 'model'], cells)}."
            )
    if (regressions := view.scores.get("mz")) is not None and regressions["holm"].notna().any():
        off = regressions.loc[regressions["holm"] < SIGNIFICANT, "model"]
        lines.append(
            f"Biased or wrongly scaled at 5% (Mincer-Zarnowitz): {_listed(off, cells)}."
            if len(off)
            else "No forecast is shown to be biased or wrongly scaled, which does not show that any is calibrated."
        )
    if (coverage := view.scores.get("coverage")) is not None:
        off = coverage.loc[holm(coverage["kupiec_pvalue"]) < SIGNIFICANT, "model"]
        lines.append(
            f"Missed too often or too seldom at 5% (Kupiec): {_listed(off, cells)}."
            if len(off)
            else "No interval's rate of misses is shown to be wrong."
        )
    cautions = pd.concat(
        table["note"]
        for name, table in view.scores.items()
        if name in ("accuracy", "mcs", "mz", "coverage")
    )
    if len(said := cautions[cautions.fillna("") != ""].unique()):
        lines.append(f"Take care with some of these tests: {'; '.join(said[:4])}.")
    return lines
