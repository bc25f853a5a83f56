"""A few plain sentences on what a study found, which claim no more than its tests show."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from roadtest.evaluation.multiple import holm
from roadtest.reporting.tables.overall import pool_keys, score_name
from roadtest.reporting.tables.text import number, pvalue
from roadtest.reporting.view import View

SIGNIFICANT = 0.05
MOST_NAMED = 8
MOST_POOLS = 4
DOMINANT_SHARE = 0.5


def ranking(view: View, table: str = "overall") -> Iterator[str]:
    """Say which model of `view` is best in the ranked `table`, and how sure that is."""
    if table not in view.scores:
        return
    for prefix, rows in _pools(view.scores[table], view):
        lines = [*_winner(rows, view), *_against_benchmark(rows, view)]
        lines += [*_across_series_alone(rows, view), *_confidence_set(rows, view)]
        if table == "overall":
            lines += _left_out(rows)
        if lines:
            yield prefix + " ".join(lines)
    if table == "overall":
        yield from _lost_whole(view)


def _lost_whole(view: View) -> Iterator[str]:
    """Name the series and horizons that no overall score covers, and the models that lack them."""
    if "left_out" not in view.scores:
        return
    for what, rows in view.scores["left_out"].groupby("what", sort=False):
        lacking = rows.loc[rows["model"] != "", "model"].drop_duplicates()
        cause = f"not forecast by {_listed(lacking, view)}" if len(lacking) else "no common date"
        names = _listed(rows["name"].drop_duplicates(), view)
        yield f"Left out of the ranking altogether: {what} {names} ({cause})."


def _pools(table: pd.DataFrame, view: View) -> Iterator[tuple[str, pd.DataFrame]]:
    """Yield the first few pools of `table`, each with the words that introduce it."""
    keys = [key for key in pool_keys(table) if table[key].nunique(dropna=False) > 1]
    if not keys:
        yield "", table
        return
    for values, rows in list(table.groupby(keys, sort=False, dropna=False))[:MOST_POOLS]:
        words = [
            f"{key.removeprefix('grid_')} {view.label(value)}"
            for key, value in zip(keys, values, strict=True)
            if pd.notna(value)
        ]
        yield f"For {', '.join(words) or 'the other series'}: ", rows


def _listed(names: pd.Series, view: View, unit: str = "tests") -> str:
    """List the models in `names`, and count in some `unit` any that are repeated."""
    items = []
    for name, count in names.value_counts(sort=False).items():
        items.append(view.label(name) + (f" (in {count} {unit})" if count > 1 else ""))
    if len(items) > MOST_NAMED:
        return f"{', '.join(items[:MOST_NAMED])} and {len(items) - MOST_NAMED} more"
    return ", ".join(items)


def _at_five_percent(raw_pvalues: pd.Series) -> str:
    tests = raw_pvalues.count()
    return f"at 5%, after Holm's adjustment for {tests:,} tests" if tests > 1 else "at 5%"


def _winner(rows: pd.DataFrame, view: View) -> Iterator[str]:
    if len(rows) == 1:
        return
    best, column = rows.iloc[0], rows["ranked_by"].iloc[0]
    scope = f"{best['n']:,} forecasts"
    if best["n_series"] > 1:
        scope += f" of {best['n_series']:,} series"
    if column == "relative_skill":
        scope = "the forecasts that each pair of models shares"
    winners = rows.loc[rows[column] == best[column], "model"]
    text = f"Best by {score_name(column, view)} over {scope}: {_listed(winners, view)}"
    if best["ratio"] < 1 and column != "relative_skill":
        text += f", {100 * (1 - best['ratio']):.1f}% below {view.benchmark}"
    yield f"{text}."


def _against_benchmark(rows: pd.DataFrame, view: View) -> Iterator[str]:
    tested = rows.dropna(subset="dm_pvalue")
    if tested.empty:
        return
    level = _at_five_percent(tested["dm_pvalue"])
    clear = tested[tested["dm_holm"] < SIGNIFICANT]
    better, worse = clear[clear["dm_statistic"] < 0], clear[clear["dm_statistic"] > 0]
    if len(better):
        yield f"Better than {view.benchmark} {level}: {_listed(better['model'], view)}."
    if len(worse):
        yield f"Worse than {view.benchmark} {level}: {_listed(worse['model'], view)}."
    if len(clear):
        return
    only = tested["dm_pvalue"].iloc[0]
    if len(rows) == 2 and only < 1 - view.scoring.level:
        yield (
            f"The evidence is weak (p = {pvalue(only)}): the difference is significant at "
            f"{1 - view.scoring.level:.0%}, but not at 5%."
        )
    else:
        yield (
            f"No difference from {view.benchmark} is significant {level}. That does not show that "
            "the models are equal."
        )


def _across_series_alone(rows: pd.DataFrame, view: View) -> Iterator[str]:
    """Name the gains that hold across series, and that only the few origins leave in doubt."""
    in_doubt = (holm(rows["across_series_pvalue"]) < SIGNIFICANT) & (rows["dm_holm"] >= SIGNIFICANT)
    ahead = rows.loc[in_doubt & (rows["dm_statistic"] < 0), "model"]
    if len(ahead):
        yield (
            f"The lead of {_listed(ahead, view)} would be significant if the series shared no "
            "shocks; more origins would settle that."
        )


def _confidence_set(rows: pd.DataFrame, view: View) -> Iterator[str]:
    # Between two models, the set is the test that has just been reported.
    if rows["mcs_pvalue"].isna().all() or (len(rows) == 2 and rows["dm_pvalue"].notna().any()):
        return
    if rows["mcs_note"].astype(str).str.endswith("description").any():
        yield "With so few dates, the confidence set is description only."
        return
    inside = rows.loc[rows["in_mcs"].isin([True]), "model"]
    confidence = f"with {view.scoring.level:.0%} confidence"
    if len(inside) == len(rows):
        yield f"No model can be ruled out as the best, {confidence}."
    else:
        yield f"Not ruled out as the best, {confidence}: {_listed(inside, view)}."
    beaten = ((rows["dm_holm"] < SIGNIFICANT) & (rows["dm_statistic"] < 0)).any()
    if rows["dm_pvalue"].notna().any() and not beaten and view.scoring.benchmark not in set(inside):
        yield f"So {view.benchmark} is ruled out only by a weaker standard than the 5% test's."


def _left_out(rows: pd.DataFrame) -> Iterator[str]:
    best = rows.iloc[0]
    if best["dropped"] and best["ranked_by"] != "relative_skill":
        yield (
            f"Dropped for every model, for lack of an outcome or of some model's forecast: "
            f"{best['dropped']:,} of {best['dropped'] + best['n']:,} forecasts."
        )
    if best["n_unscaled"]:
        yield (
            f"{best['n_unscaled']:,} series had no scale, or one of zero, and count neither in the "
            "ranking nor in its tests."
        )


def dominant_series(view: View) -> Iterator[str]:
    """Say so if one series of `view` dominates the sum of the unscaled losses."""
    if "worst_series" not in view.scores or not view.same_units:
        return
    column, rows = view.scores["overall"]["ranked_by"].iloc[0], view.scores["by_series"]
    if column == "relative_to_average" and "scales" not in view.scores:
        yield "One series has nearly all the loss, so the ranking weighs the series equally."
    if column in ("mase", "rmsse", "fz0") or column not in rows or (rows[column] < 0).any():
        return
    losses = rows[column] ** 2 if column == "rmse" else rows[column]
    totals = (losses * rows["n"]).groupby(rows["series"]).sum()
    if len(totals) > 2 and totals.max() > DOMINANT_SHARE * totals.sum():
        yield (
            f"One series, {view.label(totals.idxmax())}, has {totals.max() / totals.sum():.0%} of "
            "the loss. Give the series' history to weigh them equally."
        )


def _rejections(
    rows: pd.DataFrame, column: str, view: View, *, found: str, not_found: str
) -> Iterator[str]:
    """Report the tests in `column`, with any that only Holm's adjustment keeps from rejecting."""
    raw = rows[column]
    if raw.isna().all():
        return
    clear = holm(raw) < SIGNIFICANT
    level = _at_five_percent(raw)
    if clear.any():
        text = f"{found} {level}: {_listed(rows.loc[clear, 'model'], view)}."
    else:
        text = f"{not_found} {level}."
    alone = (raw < SIGNIFICANT) & ~rows["model"].isin(rows.loc[clear, "model"])
    if alone.any():
        text += f" Significant only when taken alone: {_listed(rows.loc[alone, 'model'], view)}."
    yield text


def calibration(view: View) -> Iterator[str]:
    """Report the Mincer-Zarnowitz tests of the first sample in `view`."""
    if "mz" not in view.scores:
        return
    rows = view.scores["mz"]
    first = rows["sample"].iloc[0]
    where = f" in the sample {view.label(first)}" if rows["sample"].nunique() > 1 else ""
    yield from _rejections(
        rows[rows["sample"] == first],
        "pvalue",
        view,
        found=f"Biased or wrongly scaled{where} (Mincer-Zarnowitz)",
        not_found=f"No forecast{where} is shown to be biased or wrongly scaled (Mincer-Zarnowitz)",
    )


def coverage(view: View) -> Iterator[str]:
    """Report whether the intervals in `view` cover as often as they should."""
    if "coverage_pvalue" not in view.scores.get("overall", {}):
        return
    for prefix, rows in _pools(view.scores["overall"], view):
        for line in _rejections(
            rows,
            "coverage_pvalue",
            view,
            found="Missed too often or too seldom",
            not_found="No interval's rate of misses is shown to be wrong",
        ):
            yield prefix + line


def crossings(view: View) -> Iterator[str]:
    """Report the forecasts in `view` whose bounds or quantiles were out of order."""
    if "overall" not in view.scores:
        return
    rows = view.scores["overall"]
    counts = (rows["crossing"] * rows["n"]).groupby(rows["model"], sort=False).sum().round()
    items = [f"{view.label(model)} {count:,.0f}" for model, count in counts[counts > 0].items()]
    if items:
        yield f"Crossed forecasts, which were sorted before scoring: {', '.join(items)}."


def quantile_calibration(view: View) -> Iterator[str]:
    """Report whether the quantiles in `view` are breached as often as they should be."""
    if "quantile_levels" not in view.scores:
        return
    for prefix, rows in _pools(view.scores["quantile_levels"], view):
        lines = []
        if rows["level"].nunique() == 1:
            lines.append(_hit_rates(rows, view))
        lines += _rejections(
            rows,
            "coverage_pvalue",
            view,
            found="Breached too often or too seldom",
            not_found="No quantile's rate of breaches is shown to be wrong",
        )
        if "dq_pvalue" in rows:
            lines += _rejections(
                rows,
                "dq_pvalue",
                view,
                found="Breaches that could be foreseen (dynamic quantile test)",
                not_found="The dynamic quantile test finds no pattern in the breaches",
            )
        if (np.abs(rows["share_below"] - rows["level"]) > 0.85).any():
            lines.append(
                "Nearly every outcome is a breach. If a value at risk is given as a positive loss, "
                "change its sign."
            )
        if lines:
            yield prefix + " ".join(lines)


def _hit_rates(rows: pd.DataFrame, view: View) -> str:
    level = rows["level"].iloc[0]
    rates = rows["share_below"] if level <= 0.5 else 1 - rows["share_below"] - rows["share_equal"]
    items = [
        f"{view.label(model)} {rate:.2%}" for model, rate in zip(rows["model"], rates, strict=True)
    ]
    return f"Hit rate, against {min(level, 1 - level):.2%}: {', '.join(items[:MOST_NAMED])}."


def best_over_seeds(view: View, table: str, column: str, words: str) -> Iterator[str]:
    """Say which model has the lowest `column` of a `table` in `view`, which `words` name."""
    rows = view.scores[table].dropna(subset=column)
    if rows["model"].nunique() < 2:
        return
    best = rows.loc[
        rows.groupby(rows.columns.intersection(["sample", "series"]).tolist())[column].idxmin()
    ]
    if len(best) == 1:
        value = number(best[column].iloc[0])
        yield f"Lowest {words}, on average over seeds: {_listed(best['model'], view)} ({value})."
    else:
        winners = _listed(best["model"], view, unit="sets")
        yield f"Lowest {words} on each of {len(best)} data sets: {winners}."


def coverage_over_seeds(view: View) -> Iterator[str]:
    """Give the range of the intervals' coverage in `view`, for each target."""
    for target, rows in list(view.scores["intervals"].groupby("coverage"))[:MOST_POOLS]:
        low, high = rows["picp"].min(), rows["picp"].max()
        span = f"{low:.1%}" if len(rows) == 1 else f"from {low:.1%} to {high:.1%}"
        yield f"Against a target of {100 * target:g}%, the intervals cover {span}."


def cautions(view: View) -> Iterator[str]:
    """Repeat the notes on the tests that the sentences about `view` rest on."""
    notes: list[str] = []
    for name in ["overall", "quantile_levels", "mz"]:
        table = view.scores.get(name, pd.DataFrame())
        for column in table.filter(like="note"):
            notes += [note for note in table[column].dropna().unique() if note]
    # The confidence set's own sentence covers its shortest samples.
    distinct = [note for note in dict.fromkeys(notes) if not note.endswith("description")]
    if distinct:
        yield f"Take care with some of these tests: {'; '.join(distinct[:MOST_POOLS])}."
