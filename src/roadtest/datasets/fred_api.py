"""Single FRED series as they stood on a given date, through fredapi."""

import os
import re
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from http.client import HTTPException
from typing import Literal
from urllib.error import HTTPError
from urllib.request import getproxies
from xml.etree.ElementTree import ParseError

import pandas as pd
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from roadtest.datasets.download import offline
from roadtest.datasets.shapes import Panel
from roadtest.datasets.transfer import ATTEMPTS, LONGEST_WAIT, WORTH_RETRYING

PAUSE = 0.55  # Seconds before each request. FRED allows two a second.
BACKOFF = 6  # Each retry waits so many times longer than the last.


def read_fred_api(
    series: dict[str, int], as_of: date, frequency: Literal["q", "m"] = "q", timeout: float = 30
) -> Panel:
    """Download FRED series as they stood on a given date.

    The environment variable ``FRED_API_KEY`` must hold your key, which is free from FRED.
    Requests are spaced as FRED asks, and one that finds it busy is tried three times.

    Parameters
    ----------
    series : dict of str to int
        The FRED id of each series, and its transformation code: 1 level, 2 difference, 3 second
        difference, 4 log, 5 log difference, 6 second log difference, 7 difference of the growth
        rate.
    as_of : date or str
        The day, such as "2024-05-01". Later revisions and later observations are left out.
    frequency : {"q", "m"}, default "q"
        Quarterly or monthly. FRED averages finer data to it.
    timeout : float, default 30
        The seconds that FRED gets to answer.

    Returns
    -------
    Panel
        The untransformed `levels`, and the `codes`. A value that was never published is missing.

    Raises
    ------
    ValueError
        If FRED does not give a series. The message never holds the key.
    """
    names = ", ".join(series)
    key = os.environ.get("FRED_API_KEY", "").strip()
    if not key.isalnum():
        raise ValueError(f"Set FRED_API_KEY to your key, which is free from FRED, to get {names}.")
    if offline():
        raise ValueError(f"Cannot get {names} from FRED, since ROADTEST_OFFLINE is set.")
    for name, code in series.items():
        if not re.fullmatch(r"\w+", name) or code not in range(1, 8):
            raise ValueError(
                f"{name!r}: {code!r} must be a FRED id and a transformation code from 1 to 7."
            )

    usual_timeout = socket.getdefaulttimeout()
    socket.setdefaulttimeout(timeout)  # fredapi has no timeout of its own.
    try:
        columns = {name: _observations(name, key, str(as_of), frequency) for name in series}
    finally:
        socket.setdefaulttimeout(usual_timeout)
    levels = pd.DataFrame(columns).sort_index()
    unpublished = int(levels.isna().sum().sum())
    return Panel(levels, codes=pd.Series(series), dropped={"unpublished values": unpublished})


@dataclass(frozen=True)
class _Failure:
    cause: str
    worth_retrying: bool = False
    retry_after: float = 0


def _observations(name: str, key: str, as_of: str, frequency: str) -> pd.Series:
    from fredapi import Fred

    # Left to itself, fredapi takes None for the proxy of a scheme whose variable is not set.
    fred = Fred(api_key=key, proxies=getproxies())
    failure = _Failure("no observations")
    for attempt in range(ATTEMPTS):
        time.sleep(max(PAUSE * BACKOFF**attempt, failure.retry_after))
        try:
            values = fred.get_series(
                name, realtime_start=as_of, realtime_end=as_of, frequency=frequency
            )
        except (ValueError, ParseError, OSError, HTTPException) as error:
            failure = _diagnose(error)
        else:
            if len(values):
                return values
            failure = _Failure("no observations")
        if not failure.worth_retrying:
            break
    # Raised out here, so that no chained error carries the address, which holds the key.
    cause = failure.cause.replace(key, "<key>")
    raise ValueError(
        f"FRED did not give {name} as of {as_of} ({cause}). Check the id, the date and the network."
    )


def _diagnose(error: Exception) -> _Failure:
    response = error.__context__  # fredapi hides the HTTP error behind its own.
    if not isinstance(response, HTTPError):
        timed_out = isinstance(getattr(error, "reason", error), TimeoutError)
        return _Failure(f"{type(error).__name__}: {error}", worth_retrying=not timed_out)
    cause = f"HTTP {response.code}: {error}"
    wait = 0.0
    with suppress(InvalidHeader):
        wait = Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    if wait > LONGEST_WAIT:
        return _Failure(f"{cause}; it asks us to wait {wait:.0f} s")
    return _Failure(cause, worth_retrying=response.code in WORTH_RETRYING, retry_after=wait)
