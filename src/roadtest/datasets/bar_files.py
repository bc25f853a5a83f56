"""One vendor's files of intraday bars, as prices on the exchange's clock."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import numpy as np
import pandas as pd

from roadtest._utils.types import Array
from roadtest.datasets.sheet import FileOptions, Sheet, TableSource, open_sheet, options_for
from roadtest.datasets.time_columns import calendar_times, time_column

CLOCK_CHANGE = "prices in an hour that the clock skipped or repeated"
_TIME_OF_DAY = r"\d\d?:\d\d.*|\d{1,6}"


@dataclass(frozen=True)
class BarLayout:
    """How the files are laid out. `read_bars` describes each attribute, under the same name."""

    price: str
    time: str | None
    date: str | None
    columns: Sequence[str] | None
    stamped_at: str
    bar_minutes: float | None
    timezone: str | None
    file_options: FileOptions


@dataclass(frozen=True)
class Prices:
    """Prices by the time of their bar's end, on the exchange's clock, and what was `dropped`."""

    values: pd.Series
    dropped: dict[str, int]


def load_prices(
    sources: Sequence[TableSource], clocks: Sequence[str | None], layout: BarLayout
) -> Prices:
    """Join the `sources`, each stamped on the matching one of `clocks`, and laid out as `layout`.

    A clock of None is the exchange's own.
    """
    dropped: Counter[str] = Counter()
    names = []
    parts = []
    for source, clock in zip(sources, clocks, strict=True):
        sheet = _open(source, layout)
        price = _price_column(sheet, layout)
        sheet, time = _with_stamps(sheet, layout)
        ends = _exchange_times(sheet, time, clock, layout.timezone)
        if layout.stamped_at == "start":
            ends = ends + _bar_length(ends, layout.bar_minutes, sheet.name)
        parts.append(pd.DataFrame({"end": ends, "price": sheet.numbers(price)}))
        names.append(sheet.name)
        dropped.update(sheet.dropped)

    bars = pd.concat(parts, keys=range(len(parts)), names=["file", "row"])
    n_bars = len(bars)
    bars = bars.dropna(subset="end")
    if not pd.Index(bars["end"]).is_unique:
        if layout.timezone is not None:
            bars = bars[_localize(bars["end"], layout.timezone).notna()]
        _require_one_price(bars, names)
    dropped[CLOCK_CHANGE] = n_bars - len(bars)
    values = pd.Series(bars["price"].to_numpy(), index=pd.DatetimeIndex(bars["end"]))
    return Prices(values=values, dropped=dict(+dropped))


def gaps_between(times: pd.Series | pd.Index) -> Array:
    """The seconds between each of the distinct `times` and the next."""
    gaps = np.diff(np.sort(times.dropna().to_numpy(), kind="stable")) / np.timedelta64(1, "s")
    return gaps[gaps > 0]


def require_timezone(option: str, name: str) -> None:
    """Refuse a `name`, given for `option`, that is no time zone."""
    try:
        ZoneInfo(name)
    except ZoneInfoNotFoundError, ValueError, OSError:
        raise ValueError(
            f"{option}: {name!r} is not a time zone. Write it like America/New_York or UTC."
        ) from None


def _open(source: TableSource, layout: BarLayout) -> Sheet:
    options = options_for(source, layout.file_options)
    if layout.columns is None:
        return open_sheet(source, **options)
    sheet = open_sheet(source, header=False, **options)
    names = list(layout.columns)
    if len(names) > len(sheet.columns) or len(set(names)) < len(names):
        raise ValueError(
            f"{sheet.name} has {len(sheet.columns)} columns, and the option columns is {names}. "
            "Give a different name for each, from the first up to the last that is needed."
        )
    return replace(sheet, columns=names + sheet.columns[len(names) :])


def _price_column(sheet: Sheet, layout: BarLayout) -> str:
    n_numeric_names = sum(bool(re.match(r"\d", str(name))) for name in sheet.columns)
    if sheet.find(layout.price) is None and layout.columns is None and n_numeric_names > 1:
        raise ValueError(
            f"{sheet.name} seems to have no header. Name its columns with the option columns, "
            "such as [time, open, high, low, close]."
        )
    return sheet.column(layout.price)


def _with_stamps(sheet: Sheet, layout: BarLayout) -> tuple[Sheet, str]:
    """The sheet, and its column of dates with times, which is added if the two are apart."""
    date = sheet.find("date") if layout.date is None else sheet.column(layout.date)
    time = sheet.find("time") if layout.time is None else sheet.column(layout.time)
    is_time_of_day = time is not None and any(
        re.fullmatch(_TIME_OF_DAY, cell) for cell in sheet.sample(time)[:1]
    )
    if date is None or date == time or not is_time_of_day:
        if layout.date is not None:
            raise ValueError(
                f"{sheet.name}: the option date needs a column of times of day, such as 09:30. "
                "Name that with the option time, or leave out date."
            )
        return sheet, time_column(sheet, layout.time)

    days = sheet.text(date)
    days = days.str.replace(r"[ T]00:00:00(\.0*)?$", "", regex=True)  # A date stored as midnight.
    clocks = sheet.text(time)
    if sheet.sample(time)[0].isdigit():  # 930 is 09:30, and 93000 is 09:30:00.
        width = 6 if clocks.str.len().max() > 4 else 4
        clocks = clocks.str.zfill(width).mask(clocks == "")
    joined = f"{date} {time}"
    stamps = (days + " " + clocks).mask((days == "") | (clocks == ""))
    return sheet.with_column(joined, stamps), joined


def _exchange_times(sheet: Sheet, time: str, clock: str | None, timezone: str | None) -> pd.Series:
    """The stamps on the exchange's clock. NaT where the file's clock was skipping or repeating."""
    times = calendar_times(sheet, time, timezone)
    if clock is None or timezone is None or sheet.has_offsets(time):
        return times
    zone, shift = _zone_and_shift(clock)
    return _localize(times - shift, zone).dt.tz_convert(timezone).dt.tz_localize(None)


def _zone_and_shift(clock: str) -> tuple[str, pd.Timedelta]:
    """The clock Europe/Berlin-06:00 always shows six hours less than that of Berlin."""
    zone, shift = clock, pd.Timedelta(0)
    match = re.fullmatch(r"(.+?)\s*([-+])(\d\d?):(\d\d)", clock)
    if match:
        zone = match[1]
        shift = pd.Timedelta(hours=int(match[3]), minutes=int(match[4]))
        if match[2] == "-":
            shift = -shift
    require_timezone("stamped_in", zone)
    return zone, shift


def _localize(times: pd.Series, zone: str) -> pd.Series:
    return times.dt.tz_localize(zone, ambiguous="NaT", nonexistent="NaT")


def _bar_length(starts: pd.Series, bar_minutes: float | None, name: str) -> pd.Timedelta:
    if bar_minutes is not None:
        return pd.Timedelta(minutes=bar_minutes)
    gaps = gaps_between(starts)
    if len(gaps) == 0 or np.mean(gaps == gaps.min()) <= 0.5:
        raise ValueError(f"{name}: the bars are unevenly spaced. Set the option bar_minutes.")
    return pd.Timedelta(seconds=gaps.min())


def _require_one_price(bars: pd.DataFrame, names: list[str]) -> None:
    """Files may overlap, but must agree. `bars` is indexed by the file's number and the row."""
    distinct = bars[bars["end"].duplicated(keep=False)].dropna().drop_duplicates()
    conflicts = distinct[distinct["end"].duplicated()]
    if conflicts.empty:
        return
    end = conflicts["end"].iloc[0]
    (first_file, first_row), (file, row) = distinct.index[distinct["end"] == end][:2]
    earlier = f"row {first_row}"
    if first_file != file:
        earlier += f" of {names[first_file]}"
    raise ValueError(
        f"{names[file]}, row {row}: the time {end} repeats {earlier}, with another price. "
        "Keep one price a time, and one instrument a series."
    )
