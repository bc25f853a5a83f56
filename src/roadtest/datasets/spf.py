"""Workbooks of the Survey of Professional Forecasters (Federal Reserve Bank of Philadelphia)."""

import re
from pathlib import Path

import pandas as pd

from roadtest.datasets.shapes import Survey

# These sheets hold annualised growth rates, even in a workbook of levels.
RATES = {"CPI", "CORECPI", "PCE", "COREPCE"}
# A column's name ends in 1 for the quarter before the survey, 2 for the survey's own, up to 6.
SURVEY_QUARTER = 2


def read_spf(path: str | Path) -> Survey:
    """Read the quarterly forecasts in a workbook of the Survey of Professional Forecasters.

    Parameters
    ----------
    path : str or Path
        A workbook of mean or median answers, in levels or growth rates, such as
        ``medianLevel.xlsx``. It has a sheet for each variable. Annual forecasts are not read.

    Returns
    -------
    Survey
        Its `answers` have a row for each ``survey`` (the quarter's first day), ``variable`` and
        ``step`` (from -1 to 4, where 0 is the survey's own quarter). The answer is in ``level``,
        or in ``growth`` if it is an annualised growth rate.

    Raises
    ------
    ValueError
        If no sheet has a column of quarterly forecasts.
    """
    parts = []
    unanswered = 0
    for name, sheet in pd.read_excel(path, sheet_name=None, engine="calamine").items():
        variable = name.upper()
        sheet = sheet.rename(columns=lambda column: str(column).upper())
        for column in sheet.columns:
            if re.fullmatch(rf"D?{re.escape(variable)}[1-6]", column):
                answers = _answers(sheet, variable=variable, column=column)
                unanswered += len(sheet) - len(answers)
                parts.append(answers)
    if not parts:
        raise ValueError(f"{path} is no SPF workbook: no sheet has columns like UNEMP1 to UNEMP6.")
    answers = pd.concat(parts, ignore_index=True)
    answers = answers.reindex(columns=["survey", "variable", "step", "level", "growth"])
    return Survey(answers=answers, dropped={"unanswered cells": unanswered})


def _answers(sheet: pd.DataFrame, variable: str, column: str) -> pd.DataFrame:
    """The answers in one column, such as RGDP3 for a level or DRGDP3 for a growth rate."""
    answered = sheet.dropna(subset=["YEAR", "QUARTER", column])
    first_month = 3 * answered["QUARTER"] - 2
    surveys = pd.DataFrame({"year": answered["YEAR"], "month": first_month, "day": 1})
    is_growth = column[:-1] == f"D{variable}" or variable in RATES
    measure = "growth" if is_growth else "level"
    return pd.DataFrame(
        {
            "survey": pd.to_datetime(surveys),
            "variable": variable,
            "step": int(column[-1]) - SURVEY_QUARTER,
            measure: answered[column].astype(float),
        }
    )
