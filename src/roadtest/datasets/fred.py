"""FRED-QD and FRED-MD files (McCracken and Ng), and their appendix."""

from typing import Unpack

import numpy as np
import pandas as pd

from roadtest.datasets.shapes import Panel
from roadtest.datasets.sheet import FileOptions, TableSource, open_sheet
from roadtest.datasets.tables import dated_rows
from roadtest.datasets.totals import without_totals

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


def read_fred(path: TableSource, **file_options: Unpack[FileOptions]) -> Panel:
    """Read one vintage of FRED-QD or FRED-MD.

    Parameters
    ----------
    path : path or DataFrame
        The file as it is published: a column of dates, a column for each series, and a row
        named ``transform`` with the transformation codes.
    **file_options
        ``decimal``, ``day_first``, ``missing``, ``sheet`` and ``encoding``, for a file that was
        saved again in another form.

    Returns
    -------
    Panel
        `levels` has a row for each date and a column for each series, untransformed. `codes`
        has each series' transformation code, from 1 to 7.

    Examples
    --------
    >>> import pandas as pd
    >>> import roadtest as rt
    >>> vintage = pd.DataFrame(
    ...     {"sasdate": ["transform", "12/1/1959", "3/1/1960"], "GDPC1": [5, 3439.8, 3517.2]}
    ... )
    >>> rt.read_fred(vintage).codes.to_dict()
    {'GDPC1': 5}
    """
    # FRED leaves a missing value empty, so a number such as 99.9 is never a code for one.
    file_options.setdefault("missing", [])
    sheet = open_sheet(path, **file_options)
    date = sheet.find("sasdate") or sheet.columns[0]
    series = [column for column in sheet.columns if column not in (date, "")]
    labels = np.array([label.lower().rstrip(":") for label in sheet.text(date).tolist()])
    if "transform" not in labels:
        raise ValueError(
            f"{sheet.name} has no 'transform' row. For a plain table, use the reader `panel`."
        )
    code_row = sheet.keep(labels == "transform")
    codes = code_row.matrix(series).iloc[0]
    valid = codes.isin(range(1, 8))
    if not valid.all():
        raise sheet.fault(codes.name, valid.idxmin(), "is not a transformation code from 1 to 7.")
    dated = sheet.keep((labels != "transform") & (labels != "factors"))
    dated = without_totals(dated, date, series)
    dropped = {"repeated headers": 0} | dated.dropped
    return Panel(dated_rows(dated, date, series), codes.astype(int).rename(None), dropped)


def read_fred_appendix(path: TableSource) -> pd.DataFrame:
    """Read the appendix of FRED-QD, which names and groups its series.

    Parameters
    ----------
    path : path or DataFrame
        The appendix as it is published.

    Returns
    -------
    DataFrame
        A row for each series: `variable`, a readable `name`, and its `group`.
    """
    if isinstance(path, pd.DataFrame):
        rows = path
    else:
        rows = pd.read_csv(path, encoding="cp1252", encoding_errors="replace")
    names = rows["DESCRIPTION"].str.replace(r"\s*\([^()]*\).*$", "", regex=True).str.strip()
    groups = rows["Group"].map(dict(enumerate(GROUPS, 1)))
    return pd.DataFrame(
        {"variable": rows["FRED MNEMONIC"].str.strip(), "name": names, "group": groups}
    )
