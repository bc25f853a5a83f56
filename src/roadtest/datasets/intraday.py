"""Intraday prices, as each day's sample of log returns in percent."""

from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd
from scipy.io import loadmat
from scipy.special import exprel, ndtri

from roadtest._utils.checks import require_count
from roadtest.datasets.shapes import Quantiles, Samples
from roadtest.datasets.sheet import FileOptions, open_sheet
from roadtest.datasets.tables import calendar_times, time_column

BREAK_SECONDS = 30 * 60  # So long without a new price is a break, whether or not it was declared.
USUAL_DAYS = 20
DAY = 24 * 3600


def read_minute_index(path: str | Path, minutes: int = 5) -> Samples:
    """A `pricedata_<index>.mat` file of one-minute prices. Hours and breaks are taken from the prices."""
    content = loadmat(path, variable_names=["p", "T"])
    return daily_returns(
        pd.Series(content["p"].ravel().astype(float), _stamps(content["T"])), minutes
    )


def read_bars(
    path: str | Path,
    price: str = "close",
    time: str | None = None,
    timezone: str | None = None,
    stamped_in: str | None = None,
    sessions: list[str] | None = None,
    minutes: int = 5,
    **file_options: Unpack[FileOptions],
) -> Samples:
    """Bars stamped at their end. `sessions`, such as "09:30-11:30", and days are in the exchange's `timezone`.

    Stamps without an offset are in that zone too, unless `stamped_in` names another.
    """
    sheet = open_sheet(path, **file_options)
    time, price = time_column(sheet, time), sheet.column(price)
    stamps, prices = calendar_times(sheet, time, stamped_in or timezone), sheet.numbers(price)
    distinct = pd.DataFrame({"stamp": stamps, "price": prices}).dropna().drop_duplicates()
    sheet.require_unique(
        distinct[["stamp"]], time, "Keep one price a time, and one instrument a file."
    )
    if stamped_in:
        if timezone is None:
            raise ValueError("stamped_in needs timezone, the exchange's zone, too.")
        stamps = stamps.dt.tz_localize(stamped_in).dt.tz_convert(timezone).dt.tz_localize(None)
    return daily_returns(prices.set_axis(pd.DatetimeIndex(stamps)), minutes, sessions)


def read_fitted_index(path: str | Path, quantiles: int = 100) -> Quantiles:
    """A `data_<index>.mat` file of g-and-h laws, each fitted to a day's one-minute returns."""
    content = loadmat(path, variable_names=["D", "Xi"])
    (a, log_b, g, h), z = (
        content["Xi"].T[:, :, None],
        ndtri((np.arange(quantiles) + 0.5) / quantiles),
    )
    rows = pd.DataFrame(
        a + np.exp(log_b) * z * exprel(g * z) * np.exp(h * z**2 / 2), _stamps(content["D"])
    )
    valid = np.isfinite(rows).all(axis=1) & (np.diff(rows, axis=1) >= 0).all(axis=1)
    return Quantiles(rows[valid], {"days without a valid fit": int((~valid).sum())})


def _stamps(fields: Any) -> pd.DatetimeIndex:
    names = ["year", "month", "day", "hour", "minute", "second"][: fields.shape[1]]
    return pd.DatetimeIndex(pd.to_datetime(pd.DataFrame(fields.astype(np.int64), columns=names)))


def daily_returns(prices: pd.Series, minutes: int, sessions: list[str] | None = None) -> Samples:
    """Sample the last price at each tick of the clock. No return spans a break or a night.

    A day is dropped if it has under half the median number of returns of the last 20 days.
    """
    require_count("minutes", minutes, 1, 720)
    valid = prices[prices > 0].sort_index(kind="stable")
    single = valid[~valid.index.duplicated(keep="last")]
    seconds, logs = single.index.as_unit("s").asi8, 100 * np.log(single.to_numpy())
    session = np.full(len(seconds), -1 if sessions else 0)
    for number, (opens, closes) in enumerate(map(_session_seconds, sessions or [])):
        session[(seconds % DAY >= opens) & (seconds % DAY <= closes)] = number
    if not (session >= 0).any():
        raise ValueError(
            "No positive price falls within the sessions. Check them, and the time zone."
        )
    # Vendors fill halts and lunch with the last price.
    moved = (np.diff(logs, prepend=np.nan) != 0) | (np.diff(seconds // DAY, prepend=0) != 0)
    run_start, run = seconds[moved], moved.cumsum() - 1
    run_end = seconds[np.append(moved[1:], True)]
    stale = ~moved & (run_end - run_start >= BREAK_SECONDS)[run]
    dropped = {
        "missing prices": len(prices) - len(valid),
        "repeated times": len(valid) - len(single),
        "prices outside the sessions": int((session < 0).sum()),
        "stale prices": int((stale & (session >= 0)).sum()),
    }
    seconds, logs, session = (
        values[~stale & (session >= 0)] for values in (seconds, logs, session)
    )

    step = 60 * minutes
    ends = (
        (np.diff(seconds) >= max(BREAK_SECONDS, 2 * step))
        | (np.diff(session) != 0)
        | (np.diff(seconds // DAY) != 0)
    )
    first, last = -(-seconds[np.append(True, ends)] // step), seconds[np.append(ends, True)] // step
    counts = (last - first).clip(0)
    ticks = step * (np.repeat(first - counts.cumsum() + counts, counts) + np.arange(counts.sum()))
    before, after = (
        logs[np.searchsorted(seconds, at, side="right") - 1] for at in (ticks, ticks + step)
    )
    returns = pd.Series(after - before, pd.to_datetime(ticks // DAY, unit="D"))
    sizes = returns.groupby(level=0).size()
    full = sizes.index[sizes >= sizes.rolling(USUAL_DAYS, min_periods=1).median() / 2]
    dropped["short days"] = valid.index.normalize().nunique() - len(full)
    return Samples(returns[returns.index.isin(full)], dropped)


def _session_seconds(text: str) -> tuple[float, float]:
    try:
        opens, closes = (
            pd.Timedelta(f"{clock.strip()}:00").total_seconds() for clock in text.split("-")
        )
    except ValueError:
        opens = closes = 0
    if opens >= closes:
        raise ValueError(
            f'The session {text!r} must be written like "09:30-11:30", within one day.'
        )
    return opens, closes
