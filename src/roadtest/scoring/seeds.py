"""Tables with several seeds: one of them, or means with their standard errors."""

import pandas as pd


def first_seed(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["seed"] == rows.groupby("series")["seed"].transform("min")]


def over_seeds(each: pd.DataFrame) -> pd.DataFrame:
    """`each` is indexed by keys that include the seed."""
    groups = each.groupby([name for name in each.index.names if name != "seed"], sort=False)
    means, errors = groups.mean(), groups.sem()
    columns = {"seeds": groups.size()}
    for name in each:
        columns |= {name: means[name], f"{name}_se": errors[name]}
    return pd.DataFrame(columns).reset_index()
