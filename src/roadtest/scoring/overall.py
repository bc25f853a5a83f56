"""The overall answer: the score of each model over all the series that can be pooled."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.evaluation.multiple import holm
from roadtest.scoring.cells import Row
from roadtest.scoring.contest import Contest
from roadtest.scoring.measures import Measures, Pooling
from roadtest.scoring.pools import Pool
from roadtest.scoring.ranking import Ranking
from roadtest.scoring.samples import split
from roadtest.scoring.settings import Scoring


def contests(
    rows: pd.DataFrame, scoring: Scoring, pooling: Pooling, apart: list[str]
) -> Iterator[tuple[Row, Contest]]:
    """Yield the keys and the contest of each pool in `rows`, under `scoring` and `pooling`.

    Samples are never pooled, nor are rows that differ in one of the columns `apart`.
    """
    parts: list[tuple[Row, pd.DataFrame]] = [({}, rows)]
    if len(pooling.groups.columns):
        parts = []
        for _, group in pooling.groups.groupby(list(pooling.groups), sort=False, dropna=False):
            parts.append((group.iloc[0].to_dict(), rows[rows["series"].isin(group.index)]))
    for column in ["sample", *apart]:
        parts = [
            (keys | {column: value}, smaller)
            for keys, part in parts
            for value, smaller in split(part, column)
        ]
    for keys, part in parts:
        if not scoring.samples:
            del keys["sample"]
        contest = Contest.of(part, scoring)
        if len(contest.entrants):
            yield keys, contest


def overall_tables(
    rows: pd.DataFrame,
    measures: Measures,
    scoring: Scoring,
    pooling: Pooling,
    apart: list[str] | None = None,
) -> Tables:
    """Pool the losses in `rows`, and return these `measures` overall, by horizon and by series.

    `scoring`, `pooling` and `apart` are as in `contests`.
    """
    parts = defaultdict(list)
    for keys, contest in contests(rows, scoring, pooling, apart or []):
        for name, table in _contest_tables(contest, keys, measures, scoring, pooling).items():
            parts[name].append(pd.concat([pd.DataFrame(keys, table.index), table], axis=1))
    return {name: pd.concat(found, ignore_index=True) for name, found in parts.items()}


def _contest_tables(
    contest: Contest, keys: Row, measures: Measures, scoring: Scoring, pooling: Pooling
) -> Tables:
    pool = contest.pool(contest.entrants)
    tables = {}
    if len(pool.cases):
        tables = Ranking(pool, contest.rows, keys, measures, scoring, pooling).tables()
    if len(pool.cases) and pool.dropped:
        tables["left_out"] = contest.left_out(pool)
    if not measures.allows_skipping:
        return tables

    skill = pd.Series(contest.relative_skill(), index=pool.models)
    skill /= skill.get(scoring.benchmark, 1.0)
    mostly_skipped = not contest.mostly_shared(pool)
    if mostly_skipped and len(pool.models) > 2 and scoring.benchmark in pool.models:
        pairs = [
            Ranking(pair, contest.rows, keys, measures, scoring, pooling)
            for pair in _pairs(contest, pool.models.index(scoring.benchmark))
        ]
        tables = _ranked_by_skill(pairs, tables.get("overall"), skill)
    if tables:
        overall = tables["overall"]
        place = overall.columns.get_loc("ratio") + 1
        overall.insert(place, "relative_skill", overall["model"].map(skill))
    return tables


def _pairs(contest: Contest, benchmark: int) -> Iterator[Pool]:
    """Yield each model's pool with the benchmark alone. The model comes first."""
    benchmark = contest.entrants[benchmark]
    for member in contest.entrants:
        pool = contest.pool([member] if member == benchmark else [member, benchmark])
        if len(pool.cases):
            yield pool


def _ranked_by_skill(pairs: list[Ranking], common: pd.DataFrame | None, skill: pd.Series) -> Tables:
    """Score each model on the cases that it shares with the benchmark."""
    rows = []
    for pair in pairs:
        table = pair.ranked(pair.whole)
        rows.append(table[table["model"] == pair.pool.models[0]])
    overall = pd.concat(rows).set_index("model")
    # A confidence set needs cases that all the models share.
    for column in ["mcs_pvalue", "in_mcs", "mcs_note"]:
        overall[column] = np.nan if common is None else common.set_index("model")[column]
    overall = overall.assign(dm_holm=holm(overall["dm_pvalue"]), ranked_by="relative_skill")
    order = skill[overall.index].sort_values(kind="stable").index
    return {"overall": overall.loc[order].rename_axis("model").reset_index()}
