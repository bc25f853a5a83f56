"""Tables with several seeds: one of them, or means with their standard errors."""

import pandas as pd


def first_seed(rows: pd.DataFrame) -> pd.DataFrame:
    """Return those `rows` that come from each series' lowest seed."""
    lowest = rows.groupby("series", observed=True)["seed"].transform("min")
    return rows[rows["seed"] == lowest]


def over_seeds(each_seed: pd.DataFrame) -> pd.DataFrame:
    """Average `each_seed`, which is indexed by keys that include the seed, with standard errors."""
    keys = [name for name in each_seed.index.names if name != "seed"]
    groups = each_seed.groupby(keys, sort=False, observed=True)
    means, errors = groups.mean(), groups.sem()
    columns = {"seeds": groups.size()}
    for name in each_seed:
        columns[name] = means[name]
        columns[f"{name}_se"] = errors[name]
    return pd.DataFrame(columns).reset_index()


def means_by(values: pd.DataFrame, rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Average `values` within the groups that the `keys` of the matching `rows` form."""
    return values.groupby([rows[key] for key in keys], sort=False, observed=True).mean()
