"""The papers' claims, as recorded in data/published.csv."""

import pandas as pd

from roadtest._utils.files import BUNDLE


def published() -> pd.DataFrame:
    return pd.read_csv(BUNDLE / "data" / "published.csv", index_col="claim")
