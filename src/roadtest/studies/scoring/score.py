"""Score any forecast table."""

import numpy as np
import pandas as pd

from roadtest.evaluation.multiple import holm
from roadtest.studies.scoring import distribution, interval, point
from roadtest.studies.scoring.explained import summarise
from roadtest.studies.scoring.settings import Scoring
from roadtest.studies.storage import Tables

SCORERS = {"point": point, "distribution": distribution, "interval": interval}
DRAWN_SERIES = 12


def score(kind: str, written: Tables, scoring: Scoring, in_time_order: bool) -> Tables:
    """Beside the scores, `drawn` holds the forecasts that figures show, and `next` those still without an outcome."""
    forecasts, scorer = written["forecasts"], SCORERS[kind]
    tables = (scorer.score_in_time if in_time_order else scorer.score_over_seeds)(forecasts, scoring)
    return tables | summarise(written, scoring) | excerpts(forecasts)


def excerpts(forecasts: pd.DataFrame) -> Tables:
    first_seed = forecasts[forecasts["seed"] == forecasts["seed"].min()]
    actual = first_seed["actual"]
    pending = (actual.map(lambda row: row[0]) if actual.dtype == object else actual).isna()
    latest = first_seed["target"].where(~pending).groupby(first_seed["series"]).transform("max")
    shown = first_seed["series"].isin(first_seed["series"].unique()[:DRAWN_SERIES])
    future = first_seed[pending & np.asarray(first_seed["target"] > latest)]
    return {"drawn": first_seed[shown & ~pending]} | ({"next": future} if len(future) else {})


def adjust_for_search(tables: Tables) -> Tables:
    """Add Holm's p-values over the whole of each sample: every series, horizon and model."""
    adjusted = dict(tables)
    for name, column, new in [("accuracy", "dm_pvalue", "dm_holm"), ("mz", "pvalue", "holm")]:
        if name in tables:
            table = adjusted[name] = tables[name].copy()
            table.insert(table.columns.get_loc(column) + 1, new, table.groupby("sample")[column].transform(holm))
    return adjusted
