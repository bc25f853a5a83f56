"""Real data that our dependencies ship, for the demo."""

from typing import Literal

import numpy as np
import pandas as pd

from roadtest.datasets.shapes import Examples, Panel, Samples
from roadtest.datasets.tables import windows

MACRODATA_CODES = {
    "realgdp": 5,
    "realcons": 5,
    "realinv": 5,
    "realgovt": 5,
    "realdpi": 5,
    "cpi": 6,
    "m1": 6,
    "tbilrate": 2,
    "unemp": 2,
    "pop": 5,
    "realint": 1,
}


def read_macrodata() -> Panel:
    """US quarterly series, 1959 to 2009, from statsmodels."""
    from statsmodels.datasets import macrodata

    rows = macrodata.load_pandas().data
    dates = pd.date_range("1959-01-01", periods=len(rows), freq="QS")
    return Panel(rows[list(MACRODATA_CODES)].set_axis(dates), pd.Series(MACRODATA_CODES))


def read_daily_returns(index: Literal["sp500", "nasdaq"]) -> Samples:
    """Each month's daily log returns in percent, 1999 to 2018, from arch."""
    from arch.data import nasdaq, sp500

    prices = {"sp500": sp500, "nasdaq": nasdaq}[index].load()["Adj Close"]
    returns = 100 * np.log(prices).diff().dropna()
    return Samples(returns.set_axis(returns.index.to_period("M").start_time))


def read_diabetes() -> Examples:
    from sklearn.datasets import load_diabetes

    return Examples(*load_diabetes(return_X_y=True, as_frame=True, scaled=False))


def read_elnino(window: int = 12) -> Examples:
    """Monthly Pacific sea temperatures, 1950 to 2010, from statsmodels."""
    from statsmodels.datasets import elnino

    values = elnino.load_pandas().data.drop(columns="YEAR").to_numpy().ravel()
    return windows(
        pd.Series(values, pd.date_range("1950-01-01", periods=len(values), freq="MS")), window, {}
    )
