"""FRED-QD and FRED-MD files (McCracken and Ng), and their appendix."""

from pathlib import Path
from typing import Unpack

import pandas as pd

from roadtest.datasets.shapes import Panel
from roadtest.datasets.sheet import FileOptions, open_sheet
from roadtest.datasets.tables import dated_rows

GROUPS = [
    "National accounts",
    "Industrial production",
    "Employment",
    "Housing",
    "Inventories, orders and sales",
    "Prices",
    "Earnings and productivity",
    "Interest rates",
    "Money and credit",
    "Household balance sheets",
    "Exchange rates",
    "Other",
    "Stock markets",
    "Non-household balance sheets",
]


def read_fred(path: str | Path, **file_options: Unpack[FileOptions]) -> Panel:
    sheet = open_sheet(path, **file_options)
    date = sheet.find("sasdate") or sheet.cells.columns[0]
    series = list(sheet.cells.columns.drop(date))
    label = sheet.text(date).str.lower().str.rstrip(":")
    if not (label == "transform").any():
        raise ValueError(
            f"{path} has no 'transform' row. For a plain table of series, use the reader `panel`."
        )
    code_row = sheet.keep(label == "transform")
    codes = code_row.matrix(series).iloc[0]
    if not (valid := codes.isin(range(1, 8))).all():
        raise sheet.fault(codes.name, valid.idxmin(), "is not a transformation code from 1 to 7.")
    repeated = label == str(date).lower()
    levels = dated_rows(sheet.keep(~label.isin(["transform", "factors"]) & ~repeated), date, series)
    return Panel(levels, codes.astype(int).rename(None), {"repeated headers": int(repeated.sum())})


def read_fred_appendix(path: str | Path) -> pd.DataFrame:
    """A readable name and a group for each series."""
    rows = pd.read_csv(path, encoding="cp1252", encoding_errors="replace")
    names = rows["DESCRIPTION"].str.replace(r"\s*\([^()]*\).*$", "", regex=True).str.strip()
    groups = rows["Group"].map(dict(enumerate(GROUPS, 1)))
    return pd.DataFrame(
        {"variable": rows["FRED MNEMONIC"].str.strip(), "name": names, "group": groups}
    )
