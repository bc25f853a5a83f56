"""The data sets whose preparation by the authors differs from the library's readers."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from roadtest.datasets.regression import read_auto_mpg, read_community, read_star
from roadtest.datasets.shapes import Examples
from roadtest.datasets.simulated import read_sinc

ORIGINS = {"origin_usa": 1, "origin_europe": 2, "origin_japan": 3}  # The UCI file's codes.
FACEBOOK_PREDICTORS = 53


def star(path: str | Path) -> Examples:
    """STAR, from `path`. The authors pick columns by position: the row number, and no lunchk."""
    examples = read_star(path)
    row_numbers = pd.read_csv(path, index_col=0).dropna().index.to_numpy()
    return replace(examples, X=examples.X.drop(columns="lunchk").assign(row=row_numbers))


def community(path: str | Path) -> Examples:
    """Communities and Crime, from `path`, with its one gap filled by the mean of all rows."""
    examples = read_community(path)
    return replace(examples, X=examples.X.fillna(examples.X.mean()))


def auto_mpg(path: str | Path) -> Examples:
    """Auto MPG, from `path`, with a car's origin as one number."""
    examples = read_auto_mpg(path)
    origin = sum(code * examples.X[column] for column, code in ORIGINS.items())
    return replace(examples, X=examples.X.drop(columns=list(ORIGINS)).assign(origin=origin))


def facebook(path: str | Path) -> Examples:
    """Facebook comment volume, variant 1, from `path`. The first line is taken as a header."""
    rows = pd.read_csv(path)
    if rows.shape[1] != FACEBOOK_PREDICTORS + 1:
        raise ValueError(
            f"{path} has {rows.shape[1]} columns, but the Facebook set has "
            f"{FACEBOOK_PREDICTORS + 1}. Check that it is the authors' facebook_v1.csv."
        )
    return Examples(rows.iloc[:, :FACEBOOK_PREDICTORS], rows.iloc[:, FACEBOOK_PREDICTORS])


def sinc(noise: Literal["uniform", "chi2_2"], n: int, seed: int = 0) -> Examples:
    """sin(x)/x plus noise, for x from -2 pi to 2 pi. The training points are the test points too.

    Parameters
    ----------
    noise : {"uniform", "chi2_2"}
        U(-1, 1), or chi-squared with 2 degrees of freedom. With uniform noise the true interval
        is the one that the authors plot at 0.95: from 1 below the curve to 0.9 above it.
    n : int
        The number of points.
    seed : int, default 0
        Seeds the draw.
    """
    drawn = read_sinc(noise=noise, n=n, x_range=(-2 * np.pi, 2 * np.pi), seed=seed)
    twice = np.tile(np.arange(n), 2)
    X = drawn.X.iloc[twice].reset_index(drop=True)
    y = drawn.y.iloc[twice].reset_index(drop=True)
    bounds = None
    if noise == "uniform":
        bounds = np.sinc(X.to_numpy() / np.pi) + np.array([-1.0, 0.9])
    return Examples(X, y, test_rows=n, bounds=bounds)
