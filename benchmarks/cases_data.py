"""speed.py's groups for the readers. Each writes made-up files into the current folder."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import reading
from commands import python
from comparison import Comparison
from london_archive import write_archive
from scipy.io import loadmat, savemat

import roadtest as rt

TEXT_GOAL = 3  # A clean file should take at most so many times as long as in pandas.read_csv.
BAR_DAYS = [250, 2500]
SURVEYS = [230, 2300]
FITTED_DAYS = [5000, 50_000]
HOUSEHOLDS, METER_DAYS = 100, 700
LONDON_IN_PANDAS = """
import pandas, zipfile
archive = zipfile.ZipFile("london.zip")
for name in archive.namelist():
    pandas.read_csv(archive.open(name), na_values="Null", parse_dates=[2])
"""


def minute_prices(days: int) -> pd.Series:
    """A random walk of prices, each minute from 10:00 to 16:00 on so many `days`."""
    midnights = pd.bdate_range("2000", periods=days).to_numpy()
    minutes = np.arange(10 * 60, 16 * 60) * np.timedelta64(1, "m")
    stamps = pd.DatetimeIndex((midnights[:, None] + minutes).ravel(), name="time")
    returns = 0.001 * np.random.default_rng(11).normal(size=len(stamps))
    return pd.Series(100 * np.exp(returns.cumsum()), stamps, name="close")


def text_readers() -> Iterator[Comparison]:
    """Each reader of text, with its checks, beside a plain read that leaves dates as text."""
    path = Path("table.csv")

    def against_pandas(name: str, table: pd.DataFrame, reader: reading.Reader) -> Comparison:
        table.to_csv(path, index=False)
        return Comparison(
            task=name,
            size=f"{len(table):,} x {table.shape[1]}",
            ours=partial(reader, path),
            peer="pandas.read_csv",
            theirs=partial(pd.read_csv, path),
            goal=TEXT_GOAL,
        )

    for name, table, reader in reading.cases():
        yield against_pandas(name, table, reader)
    for days in BAR_DAYS:
        yield against_pandas("bars", minute_prices(days).round(3).reset_index(), rt.read_bars)


def other_readers() -> Iterator[Comparison]:
    """The readers of MATLAB files, workbooks and London's archive, beside loading alone."""
    for days in BAR_DAYS:
        yield _minute_index(days)
    for days in FITTED_DAYS:
        yield _fitted_index(days)
    for rows in SURVEYS:
        yield _survey(rows)

    write_archive("london.zip", households=HOUSEHOLDS, days=METER_DAYS)
    yield Comparison(  # As commands, so that the peak memory is the reader's own.
        task="read_london, with imports",
        size=f"{HOUSEHOLDS * METER_DAYS * 48:,} rows",
        ours=partial(python, "-c", "import roadtest; roadtest.read_london('london.zip')"),
        peer="pandas.read_csv, with dates",
        theirs=partial(python, "-c", LONDON_IN_PANDAS),
    )


def _minute_index(days: int) -> Comparison:
    prices = minute_prices(days)
    parts = ["year", "month", "day", "hour", "minute", "second"]
    times = np.column_stack([getattr(prices.index, part) for part in parts]).astype(np.uint16)
    savemat("index.mat", {"p": prices.to_numpy()[:, None], "T": times}, do_compression=True)
    return Comparison(
        task="read_minute_index",
        size=f"{len(prices):,} bars",
        ours=partial(rt.read_minute_index, "index.mat"),
        peer="loadmat",
        theirs=partial(loadmat, "index.mat"),
    )


def _fitted_index(days: int) -> Comparison:
    dates = pd.date_range("1900", periods=days)
    parameters = np.random.default_rng(11).random((days, 4))
    calendar = np.column_stack([dates.year, dates.month, dates.day])
    savemat("fitted.mat", {"D": calendar, "Xi": parameters})
    return Comparison(
        task="read_fitted_index",
        size=f"{days:,} days",
        ours=partial(rt.read_fitted_index, "fitted.mat"),
        peer="loadmat, which computes no quantiles",
        theirs=partial(loadmat, "fitted.mat"),
    )


def _survey(rows: int) -> Comparison:
    rng = np.random.default_rng(11)
    years, quarters = np.divmod(np.arange(rows), 4)
    dates = {"YEAR": 1700 + years % 500, "QUARTER": 1 + quarters}
    with pd.ExcelWriter("spf.xlsx") as book:
        for name in ["RGDP", "UNEMP", "CPI", "HOUSING"]:
            answers = {f"{name}{step}": rng.random(rows) for step in range(1, 7)}
            pd.DataFrame(dates | answers).to_excel(book, sheet_name=name, index=False)
    return Comparison(
        task="read_spf",
        size=f"4 sheets of {rows:,}",
        ours=partial(rt.read_spf, "spf.xlsx"),
        peer="pandas.read_excel",
        theirs=partial(pd.read_excel, "spf.xlsx", sheet_name=None, engine="calamine"),
    )


GROUPS = [text_readers, other_readers]
