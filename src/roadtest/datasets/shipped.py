"""Real data that our dependencies ship, so that the demo needs no download."""

from typing import Literal

import numpy as np
import pandas as pd

from roadtest.datasets.shapes import Examples, Panel, Samples
from roadtest.datasets.tables import windows

# The transformation of each series, in FRED's codes: 1 is the level, 2 the difference,
# 5 the log difference and 6 the second log difference.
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
    """Read eleven quarterly US series, 1959 to 2009, from statsmodels.

    Returns
    -------
    Panel
        The levels, dated by the quarter's first day, and a transformation code for each series.
    """
    from statsmodels.datasets import macrodata

    rows = macrodata.load_pandas().data
    quarters = pd.date_range("1959-01-01", periods=len(rows), freq="QS")
    levels = rows[list(MACRODATA_CODES)].set_axis(quarters)
    return Panel(levels=levels, codes=pd.Series(MACRODATA_CODES))


def read_daily_returns(index: Literal["sp500", "nasdaq"]) -> Samples:
    """Read a stock index's daily returns, 1999 to 2018, from arch, as one sample a month.

    Parameters
    ----------
    index : {"sp500", "nasdaq"}
        The S&P 500 or the NASDAQ Composite.

    Returns
    -------
    Samples
        Log returns in percent, each indexed by the first day of its month.
    """
    from arch.data import nasdaq, sp500

    data_set = {"sp500": sp500, "nasdaq": nasdaq}[index]
    prices = data_set.load()["Adj Close"]
    returns = 100 * np.log(prices).diff().dropna()
    months = returns.index.to_period("M").start_time
    return Samples(values=returns.set_axis(months))


def read_diabetes() -> Examples:
    """Read the diabetes data from scikit-learn.

    Returns
    -------
    Examples
        Ten measurements of 442 patients, in their own units, and the disease's progress a year on.
    """
    from sklearn.datasets import load_diabetes

    predictors, outcome = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
    return Examples(X=predictors, y=outcome)


def read_elnino(window: int = 12) -> Examples:
    """Read monthly Pacific sea temperatures, 1950 to 2010, from statsmodels.

    Parameters
    ----------
    window : int, default 12
        How many earlier months predict each month. At least 1.

    Returns
    -------
    Examples
        A row a month, in time order, with the `window` months before it as predictors.
    """
    from statsmodels.datasets import elnino

    years_by_months = elnino.load_pandas().data.drop(columns="YEAR")
    temperatures = years_by_months.to_numpy().ravel()
    months = pd.date_range("1950-01-01", periods=len(temperatures), freq="MS")
    return windows(pd.Series(temperatures, index=months), window=window, dropped={})
