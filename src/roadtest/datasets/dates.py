"""Dates as people spell them. One spelling must fit the whole column."""

import calendar
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roadtest._utils.calendars import DAY, WEEK
from roadtest._utils.types import Array
from roadtest.datasets.numerals import BadCell, matches

NOT_A_DATE = "is not a date like the others in its column. Write all like 2024-03-31 or 2024Q1."
MONTH_NAMES = [name.upper() for name in calendar.month_abbr[1:]]
YEARS_AHEAD = 10  # Two-digit years centre no further in the future than this.

_PARTS = {
    "YYYY": r"(?P<year>[12]\d{3})",
    "CCYY": r"(?P<year>(?:1[7-9]|2[01])\d\d)",
    "YY": r"(?:'|FY ?)?(?P<year>[12]\d{3}|\d\d)",
    "MM": r"(?P<month>0[1-9]|1[0-2])",
    "M": r"(?P<month>0?[1-9]|1[0-2])",
    "NAME": rf"(?P<name>{'|'.join(MONTH_NAMES)})[A-Z]*\.?",
    "DD": r"(?P<day>[0-3]\d)",
    "D": r"(?P<day>\d\d?)(?:ST|ND|RD|TH)?",
    "EITHER": r"(?P<first>\d\d?)[-/. ] ?(?P<second>\d\d?)",
    "QUARTER": r"(?P<quarter>[1-4])",
    "WEEK": r"(?P<week>[0-4]?\d|5[0-3])",
    "_": r"[-/.,: ]+",
    "~": r"[-/.,:_ ]*",
    "WEEKDAY": r"(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? )?",
    "CLOCK": r"(?:[ T,]+(?P<hour>[01]?\d|2[0-4]):?(?P<minute>[0-5]\d)"
    r"(?::?(?P<seconds>[0-5]\d(?:\.\d+)?))? ?(?P<half>[AP]M)?"
    r" ?(?P<zone>Z|UTC|GMT)?(?:(?P<sign>[-+])(?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d)?)?)?",
}


def _patterns(*spellings: str) -> list[str]:
    return [
        "^" + "".join(_PARTS.get(part, part) for part in spelling.split()) + "$"
        for spelling in spellings
    ]


SPELLINGS = _patterns(
    "WEEKDAY YYYY _ M _ D CLOCK",
    "WEEKDAY EITHER _ YY CLOCK",
    "WEEKDAY D ~ NAME ~ YY CLOCK",
    "WEEKDAY NAME ~ D _ YY CLOCK",
    "YYYY _ NAME _ D CLOCK",
    "CCYY MM DD CLOCK",
    "CCYY MM",
    "CCYY (?:[-/.:_]|[-/:\\s]?M) M",
    r"CCYY [-/] (?P<next_year>\d\d)",
    "M _ CCYY",
    "NAME ~ YY",
    "YY ~ NAME",
    "YY ~ Q QUARTER",
    "Q QUARTER ~ YY",
    "QUARTER Q ~ YY",
    r"YYYY ~ [HS](?P<semester>[12])",
    "YYYY ~ W WEEK",
    "W WEEK _ YYYY",
)
# Plain numbers fit these too, so they are tried only on a column that is known to hold times.
NUMBER_SPELLINGS = _patterns(
    "(?:FY\\s?)? CCYY",
    "M [-/] YY",
    "MM [.] YY",
    r"(?P<first>\d\d?)(?P<second>\d\d) CCYY",
    "M CCYY",
    "CCYY QUARTER",
    r"CCYY (?P<week>[0-4]\d|5[0-3])",
)
ANY_SPELLING = re.compile(re.sub(r"\?P<\w+>", "?:", "|".join(SPELLINGS)))


@dataclass(frozen=True)
class Times:
    """What the `clock` showed, or whole numbers; and the `offset` from UTC, if it was given."""

    clock: Array
    offset: Array | None = None


def look_like_dates(sample: list[str]) -> bool:
    """Whether most of a `sample` of cells are spelt as only dates are."""
    if not any(ANY_SPELLING.match(cell.upper()) for cell in sample[:3]):
        return False
    return sum(bool(ANY_SPELLING.match(cell.upper())) for cell in sample) > 0.7 * len(sample)


def parse_times(text: pa.Array, day_first: bool | None) -> Times:
    """Parse the column `text`, which has no empty cell. `day_first` settles 01/02/2024."""
    iso = re.fullmatch(r"\d{4}-\d\d-\d\d([ T][\d:]+(?P<fraction>\.\d+)?)?", text[0].as_py())
    if iso:
        with suppress(pa.ArrowInvalid):  # Plain ISO dates need only a cast.
            stamps = text.cast(pa.timestamp("ns" if iso["fraction"] else "us"))
            return Times(stamps.to_numpy().astype("datetime64[us]"))
    coded = text.dictionary_encode()
    codes = coded.indices.to_numpy()
    try:
        parsed = _parse_distinct(coded.dictionary, day_first)
    except BadCell as bad:
        raise BadCell((codes == bad.position).argmax(), bad.problem) from None
    return Times(parsed.clock[codes], None if parsed.offset is None else parsed.offset[codes])


def _parse_distinct(text: pa.Array, day_first: bool | None) -> Times:
    text = pc.utf8_upper(pc.utf8_trim_whitespace(text))
    first = text[0].as_py()
    best = np.zeros(len(text), dtype=bool)
    for pattern in SPELLINGS + NUMBER_SPELLINGS:
        if not re.match(pattern, first):
            continue
        found = pc.extract_regex(text, pattern)
        if found.null_count == 0:
            parts = dict(zip(found.type.names, found.flatten(), strict=True))
            return _with_clock(_days(parts, text, day_first), parts)
        best = max(best, found.is_valid().to_numpy(zero_copy_only=False), key=np.sum)
    numeric = matches(text, r"^-?\d{1,18}([.,]\d+)?$")
    if not numeric.all():
        raise BadCell(max(best, numeric, key=np.sum).argmin(), NOT_A_DATE)
    return Times(_counted(text))


def are_serial_days(numbers: Array) -> bool:
    """Whether `numbers` could be days from 1949 to 2050, as spreadsheets count them."""
    return bool(numbers.min() > 18_000 and numbers.max() < 55_000)


def _counted(text: pa.Array) -> Array:
    """Numbers that stand for times: a spreadsheet's days, Unix time, decimal years, or steps."""
    numbers = pc.replace_substring(text, ",", ".").cast(pa.float64()).to_numpy()
    if are_serial_days(numbers):
        seconds = np.round(86_400 * numbers).astype("timedelta64[s]")
        return np.datetime64("1899-12-30", "us") + seconds
    for per_second in [1, 1000]:  # Unix time, from 1989 to 2096.
        if numbers.min() > 6e8 * per_second and numbers.max() < 4e9 * per_second:
            return np.round(numbers * (1e6 / per_second)).astype("datetime64[us]")
    if (numbers % 1 == 0).all():
        return numbers.astype(np.int64)
    in_years = numbers.min() >= 1700 and numbers.max() < 2200
    if in_years and np.abs(12 * numbers - np.round(12 * numbers)).max() < 0.07:
        return np.round(12 * (numbers - 1970)).astype("datetime64[M]").astype("datetime64[us]")
    distinct, ranks = np.unique(numbers, return_inverse=True)
    steps = np.diff(distinct)
    if not in_years and len(steps) and np.ptp(steps) > 0.1 * steps.min():
        raise BadCell((numbers % 1 != 0).argmax(), NOT_A_DATE)
    return ranks


def _number(part: pa.Array, dtype: str = "int64") -> Array:
    return pc.utf8_lpad(part, 1, "0").cast(dtype).to_numpy()


def _days(parts: dict[str, pa.Array], text: pa.Array, day_first: bool | None) -> Array:
    year = _full_years(_number(parts["year"]))
    month = np.ones_like(year)
    day = _number(parts["day"]) if "day" in parts else np.ones_like(year)
    if "week" in parts:
        fourth = _calendar_days(year, month, 4)  # ISO week 1 holds 4 January.
        monday = np.busday_offset(fourth, 0, roll="backward", weekmask="Mon")
        return monday + (_number(parts["week"]) - 1) * WEEK
    if "first" in parts:
        year, month, day = _in_order(parts, day_first)
    elif "name" in parts:
        month = pc.index_in(parts["name"], pa.array(MONTH_NAMES)).to_numpy() + 1
    elif "quarter" in parts:
        month = 3 * _number(parts["quarter"]) - 2
    elif "semester" in parts:
        month = 6 * _number(parts["semester"]) - 5
    elif "next_year" in parts:
        other = _number(parts["next_year"]) != (year + 1) % 100
        if other.any():
            raise BadCell((other & (_number(parts["next_year"]) > 12)).argmax(), NOT_A_DATE)
    elif "month" in parts:
        month = _number(parts["month"])
    if "day" not in parts and "first" not in parts:
        month = _months_meant(year, month, text)
    days = _calendar_days(year, month, day)
    if np.isnat(days).any():
        raise BadCell(np.isnat(days).argmax(), "is not a day of the calendar. Correct it.")
    return days


def _months_meant(year: Array, month: Array, text: pa.Array) -> Array:
    """Some columns only look like years and months."""
    first = text[0].as_py()
    if re.fullmatch(r"\d{4}[:.]\d\d?", first) and month.max() == 4 and np.ptp(year) > 0:
        return 3 * month - 2  # 2001:04 before 2002:01 is a quarter.
    if re.fullmatch(r"\d{4}\.\d\d?", first) and matches(text, r"\.0\d").any():
        return np.where(matches(text, r"\.1$"), 10, month)  # 2018.10, stored as a number.
    years_run_faster = ((np.diff(year) == 1) & (np.diff(month) == 0)).sum() > 0.8 * len(year)
    if years_run_faster and np.ptp(month) > 0 and not re.search(r"\d{4}", first):
        raise BadCell(0, "seems to be a day without a year. Write it like 2024-03-31.")
    return month


def _full_years(year: Array) -> Array:
    """Two-digit years form one unbroken span, in the latest century that is not far ahead."""
    short = year < 100
    if not short.any():
        return year
    seen = np.unique(year[short])
    start = seen[np.diff(seen, prepend=seen[-1] - 100).argmax()]
    since = (year - start) % 100
    middle = start + since[short].max() // 2
    century = (date.today().year + YEARS_AHEAD - middle) // 100 * 100
    return np.where(short, century + start + since, year)


def _calendar_days(year: Array, month: Array, day: Array | int) -> Array:
    """NaT where there is no such day."""
    months = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1) * DAY
    real = (month >= 1) & (month <= 12) & (days.astype("datetime64[M]") == months)
    return np.where(real, days, np.datetime64("NaT", "D"))


def _in_order(parts: dict[str, pa.Array], day_first: bool | None) -> tuple[Array, Array, Array]:
    """The year, month and day of dates like 01/02/24.

    A day above 12 settles the order. So does a day that stays the same over several years.
    """
    first, second, last = (_number(parts[name]) for name in ["first", "second", "year"])
    year = _full_years(last)
    if day_first is None and last.max() < 100:
        readings = [(year, second, first), (year, first, second)]
        usual = max(_evenness(_calendar_days(*reading)) for reading in readings)
        if _evenness(_calendar_days(_full_years(first), second, last)) > max(0.5, 3 * usual):
            return _full_years(first), second, last
    if day_first is None:
        if first.max() > 12 and second.max() > 12:
            position = max((first > 12).argmax(), (second > 12).argmax())
            raise BadCell(position, "orders day and month unlike an earlier row. Use one order.")
        if first.max() > 12 or second.max() > 12 or (first == second).all():
            day_first = first.max() > 12
        elif np.ptp(year) > 0 and 0 in (np.ptp(first), np.ptp(second)):
            day_first = (np.ptp(first), first[0]) < (np.ptp(second), second[0])
        else:
            problem = "could be day or month first. Set the option day_first."
            raise BadCell((first != second).argmax(), problem)
    return (year, second, first) if day_first else (year, first, second)


def _evenness(days: Array) -> float:
    """Near 1 for days in even steps, near 0 for days in clumps, and 0 if any is no day."""
    steps = np.diff(np.unique(days)).astype(float)
    if np.isnat(days).any():
        return 0.0
    return float(steps.min() / steps.mean()) if len(steps) else 1.0


def _with_clock(days: Array, parts: dict[str, pa.Array]) -> Times:
    clock = days.astype("datetime64[us]")

    def given(name: str) -> Array:
        return pc.binary_length(parts[name]).to_numpy() > 0

    if "hour" not in parts or not given("hour").any():
        return Times(clock)
    hour = _number(parts["hour"])
    if given("half").any():
        hour = np.where(given("half"), hour % 12 + 12 * matches(parts["half"], "PM"), hour)
    seconds = 3600 * hour + 60 * _number(parts["minute"]) + _number(parts["seconds"], "float64")
    clock = clock + np.round(1e6 * seconds).astype("timedelta64[us]")
    zoned = given("zone") | given("sign")
    if not zoned.any():
        return Times(clock)
    if not zoned.all():
        raise BadCell(zoned.argmin(), "has no offset from UTC, unlike other rows. Give all one.")
    minutes = 60 * _number(parts["zone_hours"]) + _number(parts["zone_minutes"])
    signed = np.where(matches(parts["sign"], "-"), -minutes, minutes)
    return Times(clock, offset=signed.astype("timedelta64[m]"))
