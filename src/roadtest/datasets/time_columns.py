"""Which columns of a table hold its times."""

from typing import Any

import pandas as pd

from roadtest.datasets.sheet import Sheet, plain_name
from roadtest.datasets.totals import without_totals

TIME_NAMES = ["date", "time", "ds", "period", "datetime", "timestamp"]
TIME_NAMES += ["quarter", "qtr", "month", "year", "week", "day"]
# Each part of a year, and the mark that joins it to the year, as in 2024Q1.
PARTS_OF_A_YEAR = {"month": "-", "quarter": "Q", "qtr": "Q", "week": "W"}


def time_column(sheet: Sheet, name: str | None) -> Any:
    """The column of a `sheet` with this `name`; if that is None, the one that holds its dates."""
    if name is not None:
        return sheet.column(name)
    named = sheet.find_all(TIME_NAMES)
    for column in named + sheet.columns:
        if sheet.holds_dates(column):
            return column
    return (named or sheet.columns)[0]


def with_times(sheet: Sheet, name: str | None) -> tuple[Sheet, list[Any]]:
    """Give a `sheet` one column of times, joining a year and its parts if need be.

    Returns the sheet and that column, followed by any that it was made of. `name` is the user's.
    """
    column, parts = time_column(sheet, name), year_and_parts(sheet)
    if name is not None or sheet.holds_dates(column) or sheet.find("date", "ds") or not parts:
        return sheet, [column]
    sheet, column = with_joined_times(without_totals(sheet, parts[0], []), parts)
    return sheet, [column, *parts]


def year_and_parts(sheet: Sheet) -> list[str]:
    """The columns of a `sheet` that spell a date together, such as year, month and day."""
    if sheet.find("year") is None:
        return []
    if sheet.find("month"):
        return sheet.find_all(["year", "month", "day"])
    return sheet.find_all(["year", *PARTS_OF_A_YEAR])[:2]


def with_joined_times(sheet: Sheet, columns: list[str]) -> tuple[Sheet, str]:
    """Add to a `sheet` the times that these `columns` spell together, and name the new column.

    The first is a year or a date. The rest are parts of the year, or a time of day.
    """
    name = columns[0]
    for column in columns[1:]:
        if plain_name(column).startswith(("time", "hour")):
            days = sheet.times(name).astype(str).str[:10]
            text = days + " " + sheet.text(column).str.replace(r"^(\d+)$", r"\1:00", regex=True)
        else:
            mark = PARTS_OF_A_YEAR.get(plain_name(column), "-")
            text = sheet.text(name) + mark + sheet.text(column).str.lstrip("QqWw")
        name = f"{name} and {column}"
        sheet = sheet.with_column(name, text)
    return sheet, name


def calendar_times(sheet: Sheet, column: Any, timezone: str | None = None) -> pd.Series:
    """A `column` of a `sheet` that must hold dates. Times with an offset move to `timezone`."""
    times = sheet.times(column, timezone)
    if times.dtype.kind != "M":
        problem = "is a number, not a date. Write it like 2024-03-31 or 2024Q1."
        raise sheet.fault(sheet.rows[0], column, problem)
    return times
