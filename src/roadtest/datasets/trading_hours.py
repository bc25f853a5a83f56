"""When an exchange is open: by named hours, by its calendar, and by named early closes.

Times here are whole seconds since 1970 on the exchange's own clock.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roadtest._utils.checks import require_choice
from roadtest._utils.types import Array

DAY = 24 * 3600
CLOSED = -1
_CLOCK = r"\s*([01]?\d|2[0-4]):([0-5]\d)\s*"


@dataclass(frozen=True)
class TradingHours:
    """The exchange is open at a time if every rule that is given says so. Both ends count.

    Parameters
    ----------
    sessions : sequence of str
        The hours of every day, such as "09:30-11:30".
    calendar : str, optional
        The name of a calendar in `exchange_calendars`.
    early_closes : sequence of str
        Days and times, such as "2016-11-25 13:00".
    timezone : str, optional
        The zone of the clock. By default it is the calendar's.
    """

    sessions: Sequence[str] = ()
    calendar: str | None = None
    early_closes: Sequence[str] = ()
    timezone: str | None = None

    def label_sessions(self, seconds: Array) -> Array:
        """Label each of the rising `seconds` as CLOSED, or by a number that each break changes."""
        labels = np.zeros(len(seconds), dtype=np.int64)
        if self.sessions:
            labels = _named_session(seconds, self.sessions)
        if self.calendar is not None:
            scheduled = _calendar_session(seconds, self.calendar, self.timezone)
            is_open = (labels != CLOSED) & (scheduled != CLOSED)
            labels = np.where(is_open, labels + len(self.sessions) * scheduled + scheduled, CLOSED)
        for text in self.early_closes:
            close = _early_close(text)
            midnight = (close // DAY + 1) * DAY
            first, last = np.searchsorted(seconds, [close + 1, midnight])
            labels[first:last] = CLOSED
        return labels


def calendar_timezone(calendar: str) -> str:
    """The time zone of the exchange that `calendar` names, such as "XNYS"."""
    import exchange_calendars

    require_choice("calendar", calendar, exchange_calendars.get_calendar_names())
    return str(exchange_calendars.get_calendar(calendar).tz)


def to_seconds(times: pd.Series | pd.Index) -> Array:
    """Whole seconds since 1970 of `times`, which have no zone."""
    return times.to_numpy().astype("datetime64[s]").view(np.int64)


def _named_session(seconds: Array, sessions: Sequence[str]) -> Array:
    time_of_day = seconds % DAY
    labels = np.full(len(seconds), CLOSED)
    for number, text in enumerate(sessions):
        opens, closes = _session_bounds(text)
        labels[(time_of_day >= opens) & (time_of_day <= closes)] = number
    return labels


def _session_bounds(text: str) -> tuple[int, int]:
    match = re.fullmatch(f"{_CLOCK}-{_CLOCK}", text)
    if match:
        opens = 3600 * int(match[1]) + 60 * int(match[2])
        closes = 3600 * int(match[3]) + 60 * int(match[4])
        if opens < closes:
            return opens, closes
    raise ValueError(f'The session {text!r} must be written like "09:30-11:30", within one day.')


def _early_close(text: str) -> int:
    close = pd.to_datetime(text, format="%Y-%m-%d %H:%M", errors="coerce")
    if pd.isna(close):
        raise ValueError(f'The early close {text!r} must be written like "2016-11-25 13:00".')
    return int(close.timestamp())


def _calendar_session(seconds: Array, calendar: str, timezone: str | None) -> Array:
    import exchange_calendars
    from exchange_calendars.errors import CalendarError

    first_day = seconds[0] // DAY
    last_day = max(seconds[-1] // DAY, first_day + 1)  # A calendar cannot be one day long.
    start, end = pd.to_datetime([first_day, last_day], unit="D")
    try:
        exchange = exchange_calendars.get_calendar(calendar, start=start, end=end)
    except (CalendarError, ValueError) as error:
        raise ValueError(
            f"The calendar {calendar} does not cover these prices: {error} "
            "Give sessions and early_closes in its place."
        ) from None

    def in_order(*columns: str) -> Array:
        moments = pd.to_datetime(exchange.schedule[list(columns)].melt()["value"], utc=True)
        clock = moments.dropna().dt.tz_convert(timezone or exchange.tz).dt.tz_localize(None)
        return np.sort(to_seconds(clock))

    # A day with a lunch break has two sessions.
    opens = in_order("open", "break_end")
    closes = in_order("break_start", "close")
    latest = np.searchsorted(opens, seconds, side="right") - 1
    return np.where((latest >= 0) & (seconds <= closes[latest]), latest, CLOSED)
