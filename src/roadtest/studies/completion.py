"""The steps after fitting: what is made from the forecast table alone, and its scores."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest.scoring.settings import MOST_CELLS_UNASKED, Scoring
from roadtest.studies.adaptive_intervals import error_bounds
from roadtest.studies.designs.backtest import Backtest
from roadtest.studies.next_forecasts import OWN_UNITS, next_table
from roadtest.studies.past_errors import count_known, each_run
from roadtest.studies.study import Study

if TYPE_CHECKING:
    from roadtest.kinds import Kind


def completed(study: Study, written: Tables, prepared: Tables) -> Tables:
    """Add a study's combinations, its intervals around points, and its next forecasts.

    Parameters
    ----------
    study : Study
        The study.
    written : dict of DataFrame
        What all its models wrote for one shard.
    prepared : dict of DataFrame
        That shard's prepared data. Only ``series``, ``recent`` and ``scales`` are used.

    Returns
    -------
    dict of DataFrame
        What is scored. A backtest's has ``recent`` and ``scales`` too, and may have ``next``.
    """
    protocol, tables = study.protocol, dict(written)
    if not study.combinations and not isinstance(protocol, Backtest):
        return tables
    table = tables["forecasts"].assign(scored=True)
    if "unscored" in tables:
        table = pd.concat([table, tables.pop("unscored").assign(scored=False)], ignore_index=True)

    delays = {}
    if isinstance(protocol, Backtest):
        delays = prepared["series"].set_index("series")["delay"].to_dict()
    if study.combinations:
        table = _with_combinations(table, study, delays)
    if isinstance(protocol, Backtest):
        if study.kind == "point" and protocol.coverage is not None:
            table = _with_intervals(table, protocol.coverage, delays)
        if protocol.forecast_next:
            tables["next"] = _next(table, protocol, prepared)
        tables |= {"recent": prepared["recent"], "scales": prepared["scales"]}
    tables["forecasts"] = table[table.pop("scored")].reset_index(drop=True)
    return tables


def scores_of(study: Study, kind: Kind, written: Tables, prepared: Tables) -> Tables:
    """Score what a `study` of this `kind` has `written` for a shard with these `prepared` data."""
    scores = kind.score(written, scoring_of(study, prepared), study.protocol.in_time_order())
    return scores | {name: prepared[name] for name in ["dropped", "long_table"] if name in prepared}


def scoring_of(study: Study, tables: Tables) -> Scoring:
    """Return the scoring of a `study`, given its prepared or its scored `tables`.

    Tests on each of a long table's many series are slow, so they wait to be asked for.
    """
    scoring = study.full_scoring
    if scoring.by_cell != "auto":
        return scoring
    cells = tables["long_table"]["cells"].max() if "long_table" in tables else 0
    return scoring.model_copy(update={"by_cell": bool(cells <= MOST_CELLS_UNASKED)})


def _with_combinations(table: pd.DataFrame, study: Study, delays: dict[str, int]) -> pd.DataFrame:
    rows_of = dict(iter(table.groupby("model", sort=False)))
    model_details = {key for details in study.grid_columns.models.values() for key in details}
    combined = []
    for name, combination in study.combinations.items():
        members = [rows_of[model] for model in study.members(combination)]
        rows = members[0].drop(columns=list(model_details), errors="ignore")
        forecasts = combination.forecasts(members, delays)
        combined.append(rows.assign(model=name, model_entry=name, forecast=forecasts))
    return pd.concat([table, *combined], ignore_index=True)


def _with_intervals(table: pd.DataFrame, coverage: float, delays: dict[str, int]) -> pd.DataFrame:
    forecasts = table["forecast"].to_numpy()
    errors = table["actual"].to_numpy() - forecasts
    origins, targets = table["origin"].to_numpy(), table["target"].to_numpy()
    bounds = np.empty((len(table), 2))
    for series, rows in each_run(table):
        past = rows[~np.isnan(errors[rows])]
        n_known = count_known(targets[past], origins[rows], delays[series])
        bounds[rows] = forecasts[rows, None] + error_bounds(errors[rows], n_known, coverage)

    table = table.copy()
    added = {"lower": bounds[:, 0], "upper": bounds[:, 1], "crossed": False, "coverage": coverage}
    for place, (name, values) in enumerate(added.items(), table.columns.get_loc("forecast") + 1):
        table.insert(place, name, values)
    return table


def _next(table: pd.DataFrame, protocol: Backtest, prepared: Tables) -> pd.DataFrame:
    facts = prepared["series"].set_index("series")
    # A model with a coverage of its own is scored as "<series> at <coverage>".
    base = {
        name: name if name in facts.index else name.rpartition(" at ")[0]
        for name in table["series"].unique()
    }
    facts = facts.loc[list(base.values())].set_axis(list(base))
    last = prepared["recent"].groupby("series", sort=False).last()
    last = last.loc[list(base.values())].set_axis(list(base))
    targets = {name: protocol.targets[entry] for name, entry in facts["entry"].items()}
    rows = next_table(table, last, targets)

    # The changes of a late target start from a level that its origin does not know yet.
    adrift = [name for name, delay in facts["delay"].items() if delay and targets[name].is_change]
    own_units = rows.columns.intersection(list(OWN_UNITS.values()))
    rows.loc[rows["series"].isin(adrift), own_units] = np.nan
    return rows
