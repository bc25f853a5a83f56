"""Single FRED series as they stood on a given date, through fredapi."""

import os
import re
import socket
import time
from datetime import date
from http.client import HTTPException
from typing import Literal
from xml.etree.ElementTree import ParseError

import pandas as pd

from roadtest.datasets.download import ROUNDS, WORTH_RETRYING, offline
from roadtest.datasets.shapes import Panel

PAUSE = 0.55  # FRED allows two requests a second.


def read_fred_api(
    series: dict[str, int], as_of: date, frequency: Literal["q", "m"] = "q", timeout: float = 30
) -> Panel:
    """`series` maps FRED ids to transformation codes. FRED averages finer data to the `frequency`."""
    key = os.environ.get("FRED_API_KEY", "").strip()
    if not key.isalnum():
        raise ValueError(
            f"Set FRED_API_KEY to your key, which is free from FRED, to get {', '.join(series)}."
        )
    if offline():
        raise ValueError(
            f"Cannot get {', '.join(series)} from FRED, since ROADTEST_OFFLINE is set."
        )
    for name, code in series.items():
        if not re.fullmatch(r"\w+", name) or code not in range(1, 8):
            raise ValueError(
                f"{name!r}: {code!r} must be a FRED id and a transformation code from 1 to 7."
            )
    before = socket.getdefaulttimeout()
    socket.setdefaulttimeout(timeout)  # fredapi has no timeout of its own.
    try:
        levels = pd.DataFrame(
            {name: _observations(name, key, str(as_of), frequency) for name in series}
        )
    finally:
        socket.setdefaulttimeout(before)
    return Panel(
        levels.sort_index(),
        pd.Series(series),
        {"unpublished values": int(levels.isna().sum().sum())},
    )


def _observations(name: str, key: str, as_of: str, frequency: str) -> pd.Series:
    from fredapi import Fred

    for attempt in range(ROUNDS):
        time.sleep(PAUSE * 6**attempt)
        try:
            values = Fred(key).get_series(
                name, realtime_start=as_of, realtime_end=as_of, frequency=frequency
            )
        except (ValueError, ParseError, OSError, HTTPException) as error:
            status = getattr(
                error.__context__, "code", None
            )  # fredapi hides the HTTP error behind its own.
            cause = f"HTTP {status}: {error}" if status else f"{type(error).__name__}: {error}"
            if status and status not in WORTH_RETRYING:
                break
        else:
            if len(values):
                return values
            cause = "no observations"
            break
    # Raised out here, so that no chained error carries the address, which holds the key.
    raise ValueError(
        f"FRED did not give {name} as of {as_of} ({cause.replace(key, '<key>')}). Check the id and date."
    )
