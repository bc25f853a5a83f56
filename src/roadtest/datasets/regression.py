"""The public regression sets of the Tube paper, each in its own layout."""

import zipfile
from pathlib import Path

import pandas as pd
from scipy.io import loadmat

from roadtest.datasets.shapes import Examples


def read_benchmark(
    path: str | Path, member: str, target: int = -1, drop: list[int] | None = None
) -> Examples:
    """One of the twelve sets in the RQR authors' archive. Columns are counted from zero."""
    with zipfile.ZipFile(path) as archive, archive.open(member) as file:
        rows = pd.read_csv(
            file, header=None, sep="," if member.endswith(".arff") else r"\s+"
        ).astype(float)
    y = rows.pop(rows.columns[target])
    return Examples(rows.drop(columns=drop or []), y)


def read_servo(path: str | Path) -> Examples:
    rows = pd.DataFrame(loadmat(path)["servo"])
    return Examples(rows.iloc[:, 1:], rows[0])


def read_bike(path: str | Path) -> Examples:
    rows = pd.get_dummies(
        pd.read_csv(path, parse_dates=["datetime"]), columns=["season", "weather"]
    )
    clock = {
        part: getattr(rows["datetime"].dt, part) for part in ["hour", "weekday", "month", "year"]
    }
    # Casual and registered riders sum to the target.
    return Examples(
        rows.drop(columns=["datetime", "casual", "registered", "count"]).assign(**clock),
        rows["count"],
    )


def read_star(path: str | Path) -> Examples:
    """Tennessee's class-size experiment. The outcome is the sum of a pupil's eight scores."""
    everyone = pd.read_csv(path, index_col=0)
    rows = everyone.dropna().reset_index(drop=True)
    scores = rows.filter(regex="^(read|math)")
    X = rows.drop(columns=scores.columns)
    X = X.assign(
        **{name: X[name].astype("category").cat.codes for name in X.select_dtypes(exclude="number")}
    )
    return Examples(X, scores.sum(axis=1), {"incomplete rows": len(everyone) - len(rows)})


def read_community(path: str | Path) -> Examples:
    """Communities and Crime. A column with one gap stays: models fill it from their training rows."""
    rows = pd.read_csv(path, header=None, na_values="?").iloc[:, 5:]
    sparse = rows.isna().sum() > 1
    return Examples(
        rows.loc[:, ~sparse].iloc[:, :-1],
        rows.iloc[:, -1],
        {"incomplete columns": int(sparse.sum())},
    )


def read_auto_mpg(path: str | Path) -> Examples:
    cars = pd.read_csv(path).drop(columns="name")
    rows = pd.get_dummies(cars.dropna(), columns=["origin"])
    return Examples(
        rows.drop(columns="mpg"), rows["mpg"], {"incomplete rows": len(cars) - len(rows)}
    )
