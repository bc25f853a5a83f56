"""Means over seeds, with their standard errors."""

import pandas as pd


def over_seeds(each: pd.DataFrame) -> pd.DataFrame:
    """`each` is indexed by keys that include the seed."""
    groups = each.groupby([name for name in each.index.names if name != "seed"], sort=False)
    means, errors = groups.mean(), groups.sem()
    columns = {"seeds": groups.size()}
    for name in each:
        columns |= {name: means[name], f"{name}_se": errors[name]}
    return pd.DataFrame(columns).reset_index()
