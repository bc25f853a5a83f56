"""Public regression data sets, each read from the layout in which it is published."""

import zipfile
from pathlib import Path

import pandas as pd
from scipy.io import loadmat

from roadtest.datasets.shapes import Examples


def read_benchmark(
    path: str | Path, member: str, target: int = -1, drop: list[int] | None = None
) -> Examples:
    """Read a table of numbers, without a header, from a zip archive.

    This is the layout of the twelve regression sets that the RQR authors publish.

    Parameters
    ----------
    path : str or Path
        The archive.
    member : str
        The table's name in the archive. Commas part the columns of a member named ``*.arff``,
        and white space those of any other.
    target : int, default -1
        The position of the outcome's column, counted from zero. The default is the last column.
    drop : list of int, optional
        The positions of columns to leave out of the predictors, counted from zero.

    Returns
    -------
    Examples
        The outcome, and every other column as a predictor.
    """
    separator = "," if member.endswith(".arff") else r"\s+"
    with zipfile.ZipFile(path) as archive, archive.open(member) as file:
        rows = pd.read_csv(file, header=None, sep=separator).astype(float)
    outcome = rows.pop(rows.columns[target])
    return Examples(X=rows.drop(columns=drop or []), y=outcome)


def read_servo(path: str | Path) -> Examples:
    """Read the servo data, whose outcome is the rise time of a servomechanism.

    Parameters
    ----------
    path : str or Path
        A MAT file with a matrix named ``servo``, whose first column is the outcome.

    Returns
    -------
    Examples
        The outcome, and the other columns as predictors.
    """
    rows = pd.DataFrame(loadmat(path)["servo"])
    return Examples(X=rows.iloc[:, 1:], y=rows[0])


def read_bike(path: str | Path) -> Examples:
    """Read the bike-sharing data, whose outcome is the number of rentals in an hour.

    Parameters
    ----------
    path : str or Path
        The training file of Kaggle's edition.

    Returns
    -------
    Examples
        18 predictors. The season and the weather become indicator columns, and the time becomes
        the hour, the weekday, the month and the year.
    """
    rows = pd.read_csv(path, parse_dates=["datetime"])
    rows = pd.get_dummies(rows, columns=["season", "weather"])
    time = rows["datetime"].dt
    # Casual and registered riders sum to the outcome, so they would give it away.
    predictors = rows.drop(columns=["datetime", "casual", "registered", "count"])
    predictors = predictors.assign(
        hour=time.hour, weekday=time.day_of_week, month=time.month, year=time.year
    )
    return Examples(X=predictors, y=rows["count"])


def read_star(path: str | Path) -> Examples:
    """Read Tennessee's class-size experiment, whose outcome is the sum of a pupil's eight scores.

    Parameters
    ----------
    path : str or Path
        The file ``STAR.csv``, whose first column numbers the rows.

    Returns
    -------
    Examples
        The pupils with no missing value. Each text column is coded 0, 1, ... in alphabetical
        order.
    """
    pupils = pd.read_csv(path, index_col=0)
    complete = pupils.dropna().reset_index(drop=True)
    scores = complete.filter(regex="^(read|math)")
    predictors = complete.drop(columns=scores.columns)
    for name in predictors.select_dtypes(exclude="number").columns:
        predictors[name] = predictors[name].astype("category").cat.codes
    return Examples(
        X=predictors,
        y=scores.sum(axis=1),
        dropped={"incomplete rows": len(pupils) - len(complete)},
    )


def read_community(path: str | Path) -> Examples:
    """Read Communities and Crime, whose outcome is the rate of violent crime.

    Parameters
    ----------
    path : str or Path
        UCI's file ``communities.data``.

    Returns
    -------
    Examples
        The predictors with at most one missing value. That value stays missing, so that each
        model fills it from its own training rows.
    """
    # The first five columns name the community and a fold. They predict nothing.
    rows = pd.read_csv(path, header=None, na_values="?").iloc[:, 5:]
    incomplete = rows.isna().sum() > 1
    return Examples(
        X=rows.loc[:, ~incomplete].iloc[:, :-1],
        y=rows.iloc[:, -1],
        dropped={"incomplete columns": int(incomplete.sum())},
    )


def read_auto_mpg(path: str | Path) -> Examples:
    """Read Auto MPG, whose outcome is a car's miles per gallon.

    Parameters
    ----------
    path : str or Path
        The file ``mpg.csv`` of seaborn's data sets.

    Returns
    -------
    Examples
        The cars with no missing value. The region of origin becomes indicator columns.
    """
    cars = pd.read_csv(path).drop(columns="name")
    complete = pd.get_dummies(cars.dropna(), columns=["origin"])
    return Examples(
        X=complete.drop(columns="mpg"),
        y=complete["mpg"],
        dropped={"incomplete rows": len(cars) - len(complete)},
    )
