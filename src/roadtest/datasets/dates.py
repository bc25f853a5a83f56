"""Dates as people spell them. One spelling must fit the whole column, and nothing is guessed."""

from contextlib import suppress
from typing import Any

import pandas as pd
import pyarrow as pa

_NUMERIC = r"^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d{2})(?:[ T,]+(\d.*))?$"
_OFFSET = r"(:\d\d(?:\.\d+)?) ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?)$"
_TO_ISO = {
    r"^(\d{4})[-/ :]?M(\d{1,2})$": r"\1-\2",
    r"^(\d{1,2})[-/.](\d{4})$": r"\2-\1",
    r"^Q([1-4])[-/ ]?(\d{4})$": r"\2Q\1",
} | {rf"^(\d{{4}})[-/ :]?Q{quarter}$": rf"\1-{3 * quarter - 2:02}" for quarter in range(1, 5)}


class BadDate(ValueError):
    def __init__(self, row: Any, problem: str) -> None:
        self.row, self.problem = row, problem


def parse_times(cells: pd.Series, day_first: bool | None, timezone: str | None = None) -> pd.Series:
    """Clock times without a zone, or whole numbers. A time with an offset moves to `timezone`, if one is given."""
    if isinstance(cells.dtype, pd.PeriodDtype):
        cells = cells.dt.start_time
    if cells.isna().any():
        raise BadDate(cells.isna().idxmax(), "is no date. Fill it in, or remove the row.")
    if pd.api.types.is_datetime64_any_dtype(cells):
        return (
            cells.dt.tz_convert(timezone) if cells.dt.tz and timezone else cells
        ).dt.tz_localize(None)
    text = cells.astype("str")
    with suppress(ValueError):  # A column of plain ISO dates is read in one cast.
        return pd.Series(pa.array(text).cast(pa.timestamp("us")).to_numpy(), cells.index)
    distinct = text.drop_duplicates()
    parsed = _parse(distinct.str.strip().str.upper(), day_first, timezone)
    return pd.Series(parsed.to_numpy()[pd.Index(distinct).get_indexer(text)], cells.index)


def _parse(text: pd.Series, day_first: bool | None, timezone: str | None) -> pd.Series:
    if text.str.fullmatch(r"-?\d+(\.0)?").all():
        text = text.str.removesuffix(".0")
        for digits, spelling in {8: "%Y%m%d", 6: "%Y%m", 4: "%Y"}.items():
            if (text.str.len() == digits).all() and text.str[:4].between("1700", "2100").all():
                dates = pd.to_datetime(text, format=spelling, errors="coerce")
                if dates.notna().all():
                    return dates
        return text.astype("int64")
    if timezone and text.str.replace(_OFFSET, "", regex=True).ne(text).all():
        moments = _checked(pd.to_datetime(text, format="ISO8601", utc=True, errors="coerce"))
        return moments.dt.tz_convert(timezone).dt.tz_localize(None)
    text = text.str.replace(_OFFSET, r"\1", regex=True)
    for pattern, iso in _TO_ISO.items():
        text = text.str.replace(pattern, iso, regex=True)
    if (dates := pd.to_datetime(text, format="ISO8601", errors="coerce")).notna().all():
        return dates
    if (numeric := text.str.match(_NUMERIC)).any():
        text = text.mask(numeric, _to_iso(text[numeric], day_first))
    if text.str.fullmatch(r"\d{4}-?W\d\d").all():
        return _checked(
            pd.to_datetime(text.str.replace("-", "") + "1", format="%GW%V%u", errors="coerce")
        )
    # Jan-20 is how spreadsheets show a month.
    if text.str.fullmatch(r"[A-Z]{3}[- ]\d\d").all():
        return _checked(pd.to_datetime(text.str.replace(" ", "-"), format="%b-%y", errors="coerce"))
    has_year = text.str.contains(r"\d{4}|\d-[A-Z]{3}-\d\d")
    return _checked(pd.to_datetime(text.where(has_year), format="mixed", errors="coerce"))


def _checked(dates: pd.Series) -> pd.Series:
    if dates.isna().any():
        raise BadDate(dates.isna().idxmax(), "is not a date. Write it like 2024-03-31 or 2024Q1.")
    return dates


def _to_iso(text: pd.Series, day_first: bool | None) -> pd.Series:
    """Settle 01/02/2024 by a day above 12, or by the only reading that is monthly or quarterly."""
    parts = text.str.extract(_NUMERIC)
    first, second, year = (parts[i].astype(int) for i in range(3))
    if day_first is None:
        if (first > 12).any() and (second > 12).any():
            row = max((first > 12).idxmax(), (second > 12).idxmax())
            raise BadDate(
                row, "orders day and month unlike an earlier row. Write dates like 2024-03-31."
            )
        if (first > 12).any() or (second > 12).any() or (first == second).all():
            day_first = bool((first > 12).any())
        elif year.nunique() > 1 and 1 in (first.nunique(), second.nunique()):
            day_first = first.nunique() == 1
        else:
            raise BadDate(
                (first != second).idxmax(), "could be day or month first. Set the option day_first."
            )
    short = year < 100
    year = year.mask(short, year + 2000)
    # A two-digit year is the latest that is not far in the future.
    year = year.mask(short & (year > pd.Timestamp.now().year + 10), year - 100)
    month, day = (parts[1], parts[0]) if day_first else (parts[0], parts[1])
    iso = year.astype("str") + "-" + month.str.zfill(2) + "-" + day.str.zfill(2)
    _checked(pd.to_datetime(iso, format="%Y-%m-%d", errors="coerce"))
    return (iso + " " + parts[3].fillna("")).str.strip()
