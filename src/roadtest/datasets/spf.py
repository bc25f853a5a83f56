"""Workbooks of the Survey of Professional Forecasters (Federal Reserve Bank of Philadelphia)."""

import re
from pathlib import Path

import pandas as pd

from roadtest.datasets.shapes import Survey

# These sheets of the level workbooks hold annualised growth rates.
RATES = {"CPI", "CORECPI", "PCE", "COREPCE"}


def read_spf(path: str | Path) -> Survey:
    """Read the quarterly forecasts of a level or a growth workbook."""
    parts, missing = [], 0
    for variable, sheet in pd.read_excel(path, sheet_name=None, engine="calamine").items():
        variable, sheet = variable.upper(), sheet.rename(columns=lambda name: str(name).upper())
        for column in sheet:
            if match := re.fullmatch(rf"(D?){re.escape(variable)}([1-6])", column):
                answered = sheet.dropna(subset=["YEAR", "QUARTER", column])
                missing += len(sheet) - len(answered)
                survey = {"year": answered["YEAR"], "month": 3 * answered["QUARTER"] - 2, "day": 1}
                measure = "growth" if match[1] or variable in RATES else "level"
                keys = {
                    "survey": pd.to_datetime(pd.DataFrame(survey)),
                    "variable": variable,
                    "step": int(match[2]) - 2,
                }
                parts.append(pd.DataFrame(keys | {measure: answered[column].astype(float)}))
    if not parts:
        raise ValueError(f"{path} is no SPF workbook: no sheet has columns like UNEMP1 to UNEMP6.")
    answers = pd.concat(parts, ignore_index=True).reindex(
        columns=["survey", "variable", "step", "level", "growth"]
    )
    return Survey(answers, {"unanswered cells": missing})
