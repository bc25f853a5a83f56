"""Score any forecast table."""

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.evaluation.multiple import holm
from roadtest.scoring import distribution, interval, point
from roadtest.scoring.explained import summarise
from roadtest.scoring.seeds import first_seed
from roadtest.scoring.settings import Scoring

SCORERS = {"point": point, "distribution": distribution, "interval": interval}
DRAWN_SERIES = 12


def score(kind: str, written: Tables, scoring: Scoring, in_time_order: bool) -> Tables:
    """Beside the scores, `drawn` holds the forecasts that figures show, and `next` those still without an outcome."""
    forecasts, scorer = written["forecasts"], SCORERS[kind]
    tables = (scorer.score_in_time if in_time_order else scorer.score_over_seeds)(
        forecasts, scoring
    )
    return tables | summarise(written, scoring) | excerpts(forecasts)


def excerpts(forecasts: pd.DataFrame) -> Tables:
    rows = first_seed(forecasts)
    actual = rows["actual"]
    pending = (actual.map(lambda row: row[0]) if actual.dtype == object else actual).isna()
    latest = rows["target"].where(~pending).groupby(rows["series"]).transform("max")
    shown = rows["series"].isin(rows["series"].unique()[:DRAWN_SERIES])
    future = rows[pending & np.asarray(rows["target"] > latest)]
    return {"drawn": rows[shown & ~pending]} | ({"next": future} if len(future) else {})


def adjust_for_search(tables: Tables) -> Tables:
    """Add Holm's p-values over the whole of each sample: every series, horizon and model."""
    adjusted = dict(tables)
    for name, column, new in [("accuracy", "dm_pvalue", "dm_holm"), ("mz", "pvalue", "holm")]:
        if name in tables:
            table = adjusted[name] = tables[name].copy()
            table.insert(
                table.columns.get_loc(column) + 1,
                new,
                table.groupby("sample")[column].transform(holm),
            )
    return adjusted
