"""From intraday prices to each day's sample of returns."""

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_count
from roadtest._utils.types import Array
from roadtest.datasets.shapes import Samples
from roadtest.datasets.trading_hours import CLOSED, DAY, TradingHours, to_seconds

BREAK_SECONDS = 30 * 60  # So long without a new price is a break, whether or not it was declared.
USUAL_DAYS = 20  # A day is short or not by comparison with so many days, itself the last.


def intraday_returns(prices: pd.Series, minutes: int, hours: TradingHours) -> Samples:
    """Take log returns, in percent, between the last prices at regular ticks of the clock.

    No return spans a break or midnight. A day is dropped if it has under half the median number
    of returns of the last 20 days.

    Parameters
    ----------
    prices : Series
        Prices in any order, indexed by the time on the exchange's clock.
    minutes : int
        The time between ticks, from 1 to 720.
    hours : TradingHours
        Prices outside these hours are dropped.

    Returns
    -------
    Samples
        The returns, each indexed by its day.
    """
    require_count("minutes", minutes, 1, 720)
    positive = prices[prices > 0].sort_index(kind="stable")
    if positive.empty:
        raise ValueError("There is no positive price. Check which column holds the prices.")
    distinct = positive[~positive.index.duplicated(keep="last")]
    seconds = to_seconds(distinct.index)
    log_prices = 100 * np.log(distinct.to_numpy())

    sessions = hours.label_sessions(seconds)
    is_open = sessions != CLOSED
    if not is_open.any():
        raise ValueError("No price falls within the sessions. Check them, and the time zone.")
    is_stale = _is_stale(seconds, log_prices)
    kept = is_open & ~is_stale
    returns = _tick_returns(seconds[kept], log_prices[kept], sessions[kept], step=60 * minutes)

    sizes = returns.groupby(level=0).size()
    usual_size = sizes.rolling(USUAL_DAYS, min_periods=1).median()
    full_days = sizes.index[sizes >= usual_size / 2]
    n_open_days = 1 + np.count_nonzero(np.diff(seconds[is_open] // DAY))
    dropped = {
        "missing prices": len(prices) - len(positive),
        "repeated times": len(positive) - len(distinct),
        "prices outside the sessions": int((~is_open).sum()),
        "stale prices": int((is_stale & is_open).sum()),
        "short days": int(n_open_days) - len(full_days),
    }
    return Samples(values=returns[returns.index.isin(full_days)], dropped=dropped)


def _is_stale(seconds: Array, log_prices: Array) -> Array:
    """Vendors fill halts and lunch with the last price. Mark such repeats, if they last a break."""
    starts_run = np.ones(len(seconds), dtype=bool)
    starts_run[1:] = (np.diff(log_prices) != 0) | (np.diff(seconds // DAY) != 0)
    ends_run = np.append(starts_run[1:], True)
    run_is_long = seconds[ends_run] - seconds[starts_run] >= BREAK_SECONDS
    run = starts_run.cumsum() - 1
    return ~starts_run & run_is_long[run]


def _tick_returns(seconds: Array, log_prices: Array, sessions: Array, step: int) -> pd.Series:
    """The returns over each `step` of the clock that lies within a stretch of unbroken trading."""
    if len(seconds) == 0:
        raise ValueError("No price moves within the sessions. Check them, and the time zone.")
    breaks = (
        (np.diff(seconds) >= max(BREAK_SECONDS, 2 * step))
        | (np.diff(sessions) != 0)
        | (np.diff(seconds // DAY) != 0)
    )
    stretch_starts = seconds[np.append(True, breaks)]
    stretch_ends = seconds[np.append(breaks, True)]
    first_ticks = (stretch_starts + step - 1) // step
    n_returns = (stretch_ends // step - first_ticks).clip(min=0)

    # Number the returns from zero within each stretch.
    earlier_returns = n_returns.cumsum() - n_returns
    place = np.arange(n_returns.sum()) - np.repeat(earlier_returns, n_returns)
    starts = step * (np.repeat(first_ticks, n_returns) + place)

    def last_price(moments: Array) -> Array:
        return log_prices[np.searchsorted(seconds, moments, side="right") - 1]

    days = pd.to_datetime(starts // DAY, unit="D")
    return pd.Series(last_price(starts + step) - last_price(starts), index=days)
