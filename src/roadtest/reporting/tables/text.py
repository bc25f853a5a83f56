"""Numbers and headings as they are printed."""

import re
from typing import Any

import numpy as np
import pandas as pd

HEADINGS = {
    "christoffersen_pvalue": "Christoffersen p",
    "clark_west_pvalue": "Clark-West p",
    "cov": "covariance",
    "coverage_holm": "coverage Holm p",
    "crossing": "crossed",
    "distance": "mean W2",
    "dm_holm": "Holm p",
    "dm_statistic": "DM",
    "holm": "Holm p",
    "horizon": "h",
    "kupiec_holm": "Kupiec Holm p",
    "kupiec_pvalue": "Kupiec p",
    "mz_holm": "MZ Holm p",
    "pvalue": "joint p",
    "recalibrated_rmse": "recalibrated RMSE ratio",
    "relative_to_average": "scaled score",
    "relative_loss": "loss ratio",
    "relative_rmse": "RMSE ratio",
    "smape": "sMAPE",
    "stepm_superior": "better by StepM",
}
ABBREVIATIONS = {
    *("cpu", "dm", "dq", "fz0", "gw", "mae", "mase", "mb", "mcs", "mpiw", "mz", "picp", "r2"),
    *("rmse", "rmsse", "smse", "spa", "wape", "wis"),
}
FORMULA = re.compile(r" *[=+\-@\t\r]")
PLAIN_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?([eE][+-]?\d+)?")
MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])")


def number(value: Any, digits: int = 3) -> str:
    """Write any cell's `value` as text, and a real number to that many significant `digits`."""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if pd.isna(value):
        return ""
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    if not isinstance(value, float) or np.isinf(value):
        return str(value)
    if value != 0 and not 1e-3 <= abs(value) < 1e7:
        return f"{value:.{digits - 1}e}"
    if value == round(value) or abs(value) >= 10 ** (digits - 1):
        return f"{value:.0f}"
    return f"{value:#.{digits}g}".rstrip(".")


def pvalue(value: float) -> str:
    """Write a p-`value` to three decimals."""
    if pd.isna(value):
        return ""
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def heading(name: str) -> str:
    """Return the printed heading of the column of this `name`."""
    words = HEADINGS.get(name, name).replace("pvalue", "p").split("_")
    return " ".join(word.upper() if word in ABBREVIATIONS else word for word in words)


def sentence(note: str) -> str:
    """Give a `note` a capital and a full stop."""
    return f"{note[0].upper()}{note[1:]}."


def spreadsheet_text(cell: Any) -> Any:
    """Put an apostrophe before a `cell` that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and FORMULA.match(cell) and not PLAIN_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def markdown_text(text: str) -> str:
    """Escape `text`, so that Markdown shows it as it is, on one line."""
    return MARKDOWN_SIGNS.sub(r"\\\g<0>", " ".join(text.splitlines()))
