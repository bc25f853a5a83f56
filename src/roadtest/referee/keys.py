"""Which series, model, date and horizon each row is about, over all the tables together."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from roadtest._utils.types import Array
from roadtest.referee.horizons import steps_between
from roadtest.referee.roles import Choices
from roadtest.referee.rows import Rows

ASSUMED = "assumed, since nothing states it"
IDENTITY = ["series", "model", "seed", "coverage", "quantile_level", "horizon", "target"]


@dataclass(frozen=True)
class Tables:
    """Several tables' `parts`, and all their `keys` end to end. `series` has each series' keys."""

    parts: list[Rows]
    keys: pd.DataFrame
    series: pd.DataFrame

    @property
    def starts(self) -> Array:
        """Where each part starts among the keys, and where the last ends."""
        return np.cumsum([0, *(len(part.keys) for part in self.parts)])

    def place(self, position: int) -> tuple[Rows, int]:
        """The part, and the row number in it, of the keys at this `position`."""
        number = int(np.searchsorted(self.starts, position, side="right")) - 1
        return self.parts[number], self.parts[number].sheet.rows[position - self.starts[number]]

    def fault(self, position: int, role: str, problem: str) -> ValueError:
        """The error for a `problem` with the keys at this `position`, in the column of a `role`."""
        part, row = self.place(position)
        return part.sheet.fault(row, part.roles.one(role) or part.sheet.columns[0], problem)


def joined(parts: list[Rows]) -> Tables:
    """Lay the keys of all `parts` end to end, and name their series."""
    first = parts[0]
    for part in parts[1:]:
        for role in ["time", "origin", "horizon", "series"]:
            if len(part.roles.all(role)) != len(first.roles.all(role)):
                raise ValueError(
                    f"{part.sheet.name} and {first.sheet.name} differ in their columns for the "
                    f"{role}. Give all the tables the same ones."
                )
        if part.keys.filter(["target"]).dtypes.ne(first.keys.filter(["target"]).dtypes).any():
            raise ValueError(f"{part.sheet.name} and {first.sheet.name} must both have dates.")
    keys = pd.concat([part.keys.drop(columns="model", errors="ignore") for part in parts])
    keys = keys.reset_index(drop=True)
    if any("model" in part.keys for part in parts):
        keys["model"] = union_categoricals([_models(part) for part in parts])

    labels = {}
    for place, key in enumerate(first.labels):
        own = [part.labels.get(key, part.labels.iloc[:, place]) for part in parts]
        labels[key] = union_categoricals(own)
    codes = row_ids(pd.DataFrame(labels, keys.index), list(labels))
    firsts = np.flatnonzero(~pd.Index(codes).duplicated())
    series = pd.DataFrame({key: column[firsts].astype(str) for key, column in labels.items()})
    if labels:
        telling = series.loc[:, series.nunique() > 1] if len(series) > 1 else series
        series.index = [" / ".join(row) for row in telling.to_numpy()]
    else:
        series = pd.DataFrame(index=["all"])
    keys["series"] = pd.Categorical.from_codes(codes, series.index)
    return Tables(parts, keys, series)


def _models(part: Rows) -> pd.Categorical:
    if "model" in part.keys:
        return part.keys["model"].array
    return pd.Categorical.from_codes(np.zeros(len(part.keys), dtype=int), [""])


def add_horizons(tables: Tables, choices: Choices) -> str:
    """Give the keys of `tables` a horizon, by the user's `choices` if need be. Say how."""
    keys, roles, given = tables.keys, tables.parts[0].roles, choices.horizon
    if "horizon" in keys:
        if given is not None and (keys["horizon"] != given).any():
            raise ValueError(
                f"{roles.sheet.name} states its horizons. Leave out the option horizon."
            )
        return f"from the column {roles.one('horizon')}"

    fold = roles.one("fold") or roles.one("origin")
    if "origin" not in keys and fold is not None and "target" in keys:
        steps = _steps_into_folds(tables)
        overlap = keys.filter([*IDENTITY]).assign(table=_table_numbers(tables)).duplicated().any()
        if overlap or roles.one("origin"):
            keys["horizon"] = steps
            if given is not None:
                raise ValueError("The folds give the horizons. Leave out the option horizon.")
            return f"counted from the start of each {fold}"
        if given is None:
            keys["horizon"] = steps.max()
            return f"the longest in a {fold}; make {fold} the origin to score each step apart"

    if "origin" in keys and "target" in keys:
        origin, target = keys["origin"].to_numpy(), keys["target"].to_numpy()
        steps = steps_between(origin, target, keys["series"].cat.codes.to_numpy())
        if steps.min() < 0:
            problem = "is after the date that it forecasts. Correct it, or set the option origin."
            raise tables.fault(int(steps.argmin()), "origin", problem)
        if given is None or (steps == given).all():
            keys["horizon"] = steps
            return f"counted on the calendar from {roles.one('origin')}"
        if (
            keys.duplicated(["series", "origin"]).sum()
            > keys.duplicated(["series", "origin", "target"]).sum()
        ):
            raise ValueError(
                f"{roles.sheet.name} has several horizons. Leave out the option horizon."
            )
    keys["horizon"] = 1 if given is None else given
    return ASSUMED if given is None else "as given"


def start_after(history: pd.DataFrame, tables: Tables) -> bool:
    """Set the horizons of `tables` if they are one run of forecasts from the end of `history`.

    That is what statsforecast's `forecast` gives for many series. Returns whether it is so.
    """
    keys, sheet = tables.keys, tables.parts[0].sheet
    if len(tables.series) < 2 or not (sheet.find("unique_id") and sheet.find("ds")):
        return False
    series = keys["series"].cat.codes.to_numpy()
    origin = history.groupby("series", observed=False)["target"].max().iloc[series]
    if origin.isna().any():
        return False
    steps = steps_between(origin.to_numpy(), keys["target"].to_numpy(), series)
    if (pd.Series(steps).groupby(series).min() != 1).any():
        return False
    keys["origin"], keys["horizon"] = origin.to_numpy(), steps
    return True


def _table_numbers(tables: Tables) -> Array:
    return np.repeat(np.arange(len(tables.parts)), np.diff(tables.starts))


def _steps_into_folds(tables: Tables) -> Array:
    """Each fold is forecast from one origin, just before its first date."""
    folds = [
        part.sheet.text(part.roles.one("fold") or part.roles.one("origin")) for part in tables.parts
    ]
    groups = [_table_numbers(tables), np.concatenate(folds)]
    target, series = tables.keys["target"], tables.keys["series"].cat.codes.to_numpy()
    first = target.groupby([*groups, series]).transform("min")
    return steps_between(first.to_numpy(), target.to_numpy(), series) + 1


def add_row_order(tables: Tables) -> None:
    """Where the keys of `tables` have no target, the origin stands in, or else the row order."""
    keys = tables.keys
    if "target" in keys:
        return
    if "origin" in keys:
        keys["target"] = keys.pop("origin")
        return
    groups = [_table_numbers(tables), *(keys[name] for name in IDENTITY if name in keys)]
    keys["target"] = keys.groupby(groups, observed=True, dropna=False).cumcount()


def row_ids(keys: pd.DataFrame, columns: list[str]) -> Array:
    """A whole number for each row of `keys`, equal where these `columns` are."""
    ids = np.zeros(len(keys), dtype=np.int64)
    for name in columns:
        if name in keys:
            codes, distinct = pd.factorize(keys[name], use_na_sentinel=False)
            if len(distinct) > 1:
                ids, _ = pd.factorize(ids * len(distinct) + codes)
    return ids


def require_unique(tables: Tables, ids: Array, positions: Array) -> None:
    """Stop if the `ids` repeat at these `positions` in the keys of `tables`."""
    repeats = pd.Index(ids[positions]).duplicated()
    if not repeats.any():
        return
    later = positions[repeats.argmax()]
    part, row = tables.place(positions[(ids[positions] == ids[later]).argmax()])
    where = "" if part is tables.place(later)[0] else f" of {part.sheet.name}"
    mend = (
        "Keep one; or name the column that tells them apart with the option series, the option "
        "model_column, the option origin or the option horizon."
    )
    raise tables.fault(later, "time", f"repeats row {row}{where}. {mend}")


def share_outcomes(tables: Tables) -> None:
    """All models in `tables` have the same outcome for a date, even if only one row gives it."""
    keys = tables.keys
    actual = keys["actual"]
    outcome = actual.groupby(row_ids(keys, ["series", "target", "horizon"])).transform("first")
    differs = actual.notna() & ~np.isclose(actual, outcome, rtol=1e-9, atol=0)
    if differs.any():
        problem = "is not the outcome that another row gives for that date. Use one."
        raise tables.fault(differs.idxmax(), "actual", problem)
    keys["actual"] = outcome
