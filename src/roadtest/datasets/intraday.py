"""Readers of intraday prices, which give each day's sample of log returns in percent."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, Unpack

import numpy as np
import pandas as pd
from scipy.io import loadmat
from scipy.special import exprel, ndtri

from roadtest._utils.checks import require_choice, require_count
from roadtest._utils.types import Array
from roadtest.datasets.bar_files import BarLayout, gaps_between, load_prices, require_timezone
from roadtest.datasets.returns import intraday_returns
from roadtest.datasets.shapes import Quantiles, Samples
from roadtest.datasets.sheet import FileOptions, TableSource, require_effect
from roadtest.datasets.trading_hours import TradingHours, calendar_timezone


def read_bars(
    path: TableSource | Sequence[TableSource],
    *more_paths: TableSource,
    price: str = "close",
    time: str | None = None,
    date: str | None = None,
    columns: list[str] | None = None,
    stamped_at: Literal["end", "start"] = "end",
    bar_minutes: float | None = None,
    timezone: str | None = None,
    stamped_in: str | list[str] | None = None,
    calendar: str | None = None,
    sessions: list[str] | None = None,
    early_closes: list[str] | None = None,
    minutes: int = 5,
    **file_options: Unpack[FileOptions],
) -> Samples:
    """Read the intraday bars of one instrument, as a sample of returns for each day.

    Returns are logs in percent, between the last prices at regular ticks of the clock. None spans
    midnight, a break, or 30 minutes without a new price. A day is dropped if it has under half
    the median number of returns of the last 20 days.

    Parameters
    ----------
    path : path, DataFrame, or a list of them
        The bars. Several files may come in any order, and may overlap where they agree.
    *more_paths : path or DataFrame
        Further files.
    price : str, default "close"
        The column of the price at the bar's end.
    time : str, optional
        The column of dates with times, or of times of day. By default it is found by its name or
        its contents.
    date : str, optional
        The column of dates, if `time` has only times of day. By default the one named "date".
    columns : list of str, optional
        For files without a header: the names of the columns, up to the last that is needed.
    stamped_at : {"end", "start"}, default "end"
        Which moment of its bar a time gives.
    bar_minutes : float, optional
        The length of bars that are stamped at their start. By default it is the shortest gap
        between two of them, if most gaps have that length.
    timezone : str, optional
        The exchange's zone, such as "America/New_York", in which days and hours are reckoned. By
        default it is the calendar's. Without either, times are taken as they are written.
    stamped_in : str or list of str, optional
        The zone of times that carry no offset, if it is not the exchange's; or one for each file.
        A broker's clock may be a zone and a fixed shift, such as "America/New_York+07:00".
    calendar : str, optional
        An exchange's name in the package exchange_calendars, such as "XNYS". Prices from its
        holidays, and from outside its hours on each day, are dropped.
    sessions : list of str, optional
        The hours of every day, such as ``["09:30-11:30", "13:00-15:00"]``. Prices outside them
        are dropped.
    early_closes : list of str, optional
        Days that ended early, such as ``["2016-11-25 13:00"]``. Their later prices are dropped.
    minutes : int, default 5
        The length of a return, from 1 to 720, and no shorter than a bar.
    **file_options
        ``decimal``, ``day_first``, ``missing``, ``sheet`` and ``encoding``, for an ambiguous file.

    Returns
    -------
    Samples
        Its `values` are the returns, each indexed by its day. `dropped` counts what was left out.

    Examples
    --------
    New York closed at 13:00 on the day after Thanksgiving, but a broker went on quoting:

    >>> import pandas as pd
    >>> times = pd.date_range("2016-11-25 09:30", "2016-11-25 16:00", freq="30min")
    >>> bars = pd.DataFrame({"time": times, "close": range(100, 114)})
    >>> len(read_bars(bars, calendar="XNYS", minutes=30).values)
    7
    """
    first_paths = path if isinstance(path, list | tuple) else [path]
    sources = [*first_paths, *more_paths]
    if not sources:
        raise ValueError("Give at least one file of bars.")
    require_effect(sources, file_options)
    require_count("minutes", minutes, 1, 720)
    require_choice("stamped_at", stamped_at, ["end", "start"])
    if bar_minutes is not None and (stamped_at != "start" or not bar_minutes > 0):
        raise ValueError("bar_minutes must be above 0, and is only for stamped_at: start.")
    if timezone is not None:
        require_timezone("timezone", timezone)
    if calendar is not None:
        exchange_timezone = calendar_timezone(calendar)
        timezone = timezone or exchange_timezone

    layout = BarLayout(
        price=price,
        time=time,
        date=date,
        columns=columns,
        stamped_at=stamped_at,
        bar_minutes=bar_minutes,
        timezone=timezone,
        file_options=file_options,
    )
    prices = load_prices(sources, _clocks(stamped_in, timezone, len(sources)), layout)
    _require_short_bars(prices.values.index, minutes)
    hours = TradingHours(
        sessions=sessions or (),
        calendar=calendar,
        early_closes=early_closes or (),
        timezone=timezone,
    )
    returns = intraday_returns(prices.values, minutes=minutes, hours=hours)
    return replace(returns, dropped=returns.dropped | prices.dropped)


def _clocks(
    stamped_in: str | list[str] | None, timezone: str | None, n_files: int
) -> Sequence[str | None]:
    if stamped_in is not None and timezone is None:
        raise ValueError("stamped_in needs the exchange's timezone, or its calendar, too.")
    if stamped_in is None or isinstance(stamped_in, str):
        return [stamped_in] * n_files
    if len(stamped_in) != n_files:
        raise ValueError(
            f"stamped_in has {len(stamped_in)} zones for {n_files} files. "
            "Give one for each file, or a single one that is not in a list."
        )
    return stamped_in


def _require_short_bars(times: pd.Index, minutes: int) -> None:
    """Between the ends of longer bars the price would stand still, and give returns of zero."""
    gaps = gaps_between(times)
    usual_minutes = np.median(gaps) / 60 if len(gaps) else 0
    if usual_minutes > 720:
        raise ValueError(
            "These prices are a day or more apart. If the times of day have a column of their "
            "own, name it with the option time, and the dates' with the option date."
        )
    if usual_minutes > minutes:
        raise ValueError(
            f"The bars are {usual_minutes:g} minutes apart, too far for {minutes}-minute returns. "
            f"Set the option minutes to {np.ceil(usual_minutes):g} or a multiple of it."
        )


def read_minute_index(path: str | Path, minutes: int = 5) -> Samples:
    """Read one-minute index prices from a MAT file, as a sample of returns for each day.

    The rules are those of `read_bars`. Hours and breaks are found from the prices themselves.

    Parameters
    ----------
    path : str or Path
        A file ``pricedata_<index>.mat``. Its vector ``p`` has the prices, and its matrix ``T``
        the year, month, day, hour, minute and second of each, on the exchange's clock.
    minutes : int, default 5
        The length of a return, from 1 to 720.

    Returns
    -------
    Samples
        Its `values` are log returns in percent, each indexed by its day. `dropped` counts what
        was left out.
    """
    content = loadmat(path, variable_names=["p", "T"])
    prices = pd.Series(content["p"].ravel().astype(float), index=_join_times(content["T"]))
    return intraday_returns(prices, minutes=minutes, hours=TradingHours())


def read_fitted_index(path: str | Path, quantiles: int = 100) -> Quantiles:
    """Read from a MAT file the g-and-h laws that were fitted to each day's one-minute returns.

    With z the normal quantile, the law's is ``a + b (exp(g z) - 1) / g * exp(h z**2 / 2)``.

    Parameters
    ----------
    path : str or Path
        A file ``data_<index>.mat``. Its matrix ``D`` has each day's year, month and day, and its
        matrix ``Xi`` that day's a, log b, g and h.
    quantiles : int, default 100
        The number of quantiles. Quantile j, counted from zero, is at the probability
        ``(j + 0.5) / quantiles``.

    Returns
    -------
    Quantiles
        Its `rows` have the quantiles of each day whose fit is a valid law. `dropped` counts the
        other days.
    """
    content = loadmat(path, variable_names=["D", "Xi"])
    a, log_b, g, h = np.hsplit(content["Xi"], 4)
    z = ndtri((np.arange(quantiles) + 0.5) / quantiles)
    # exprel(x) is (exp(x) - 1) / x, and stays accurate as g goes to zero.
    values = a + np.exp(log_b) * z * exprel(g * z) * np.exp(h * z**2 / 2)
    is_valid = np.isfinite(values).all(axis=1) & (np.diff(values, axis=1) >= 0).all(axis=1)
    rows = pd.DataFrame(values, index=_join_times(content["D"]))
    return Quantiles(rows[is_valid], dropped={"days without a valid fit": int((~is_valid).sum())})


def _join_times(fields: Array) -> pd.DatetimeIndex:
    names = ["year", "month", "day", "hour", "minute", "second"][: fields.shape[1]]
    # MAT files store these as 16-bit integers, in which pandas' arithmetic would overflow.
    parts = pd.DataFrame(fields.astype(np.int64), columns=names)
    return pd.DatetimeIndex(pd.to_datetime(parts))
