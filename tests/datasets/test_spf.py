import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import MIRROR, needs_mirror

import roadtest as rt


def test_columns_become_steps_and_rates_are_growth(tmp_path):
    surveys = {"YEAR": 2000, "QUARTER": [1, 2]}
    sheets = {
        "UNEMP": {"UNEMP1": [4, 5], "UNEMP6": ["#N/A", 7], "UNEMPA": [9, 9]},
        "CPI": {"CPI2": [2, 3]},
        "rgdp": {"drgdp3": [1, 1.5]},
    }
    with pd.ExcelWriter(tmp_path / "spf.xlsx") as book:
        for name, columns in sheets.items():
            pd.DataFrame(surveys | columns).to_excel(book, sheet_name=name, index=False)
    survey = rt.read_spf(tmp_path / "spf.xlsx")
    second = survey.answers[survey.answers["survey"] == "2000-04-01"]
    assert second["variable"].tolist() == ["UNEMP", "UNEMP", "CPI", "RGDP"]
    assert second["step"].tolist() == [-1, 4, 0, 1]
    assert_allclose(second["level"], [5, 7, np.nan, np.nan])
    assert_allclose(second["growth"], [np.nan, np.nan, 3, 1.5])
    assert survey.dropped == {"unanswered cells": 1}


def test_another_workbook_is_refused(tmp_path):
    pd.DataFrame({"sales": [1]}).to_excel(tmp_path / "sales.xlsx")
    with pytest.raises(ValueError, match="no SPF workbook"):
        rt.read_spf(tmp_path / "sales.xlsx")


def gdp(edition, measure):
    (path,) = MIRROR.glob(f"spf/{edition}/*.xlsx")
    rows = rt.read_spf(path).answers.query("variable == 'RGDP'")
    return rows.pivot(index="survey", columns="step", values=measure).loc["1990":"2019"]


@needs_mirror
def test_every_real_survey_reads_and_levels_agree_with_growth():
    median, mean = gdp("2022Q1", "level"), gdp("2023Q3", "level")
    implied = 100 * ((median[2] / median[1]) ** 4 - 1)
    assert_allclose(implied, gdp("2026Q1", "growth")[2], atol=0.01)
    assert_allclose(median[2], mean[2], rtol=0.01)
