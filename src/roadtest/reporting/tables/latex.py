"""A table in LaTeX, fitted to the width of the page."""

import textwrap

import numpy as np
import pandas as pd

# In digits of \scriptsize, which are 4 pt wide. The page is 16 cm.
PAGE_WIDTH, WIDEST_COLUMN = 113, 40
WRAPPED = f"p{{{4 * (WIDEST_COLUMN - 1)}pt}}"
MOST_KEYS = 5
_ESCAPES = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "\n": " ",
    "\r": " ",
    "†": r"\dag{}",
} | {sign: "\\" + sign for sign in "&%$#_{}"}


def longtables(title: str, cells: pd.DataFrame, caption: str, numeric: list[bool]) -> str:
    widths = [_width(name, column) for name, column in cells.items()]
    align = ["r" if is_number else "l" for is_number in numeric]
    if sum(widths) > PAGE_WIDTH:
        align = [
            WRAPPED if width > WIDEST_COLUMN else side
            for width, side in zip(widths, align, strict=True)
        ]
        widths = [min(width, WIDEST_COLUMN) for width in widths]
    roomy = sum(widths) + 2 * len(widths) < 0.85 * PAGE_WIDTH
    size = r"\small" if roomy else r"\scriptsize\setlength{\tabcolsep}{2pt}"
    lines = [r"% Needs \usepackage{booktabs,longtable}, and a text width of 16 cm.", rf"{{{size}"]
    for place, part in enumerate(_parts(cells, widths)):
        header = " & ".join(_stacked(cells.columns[column], numeric[column]) for column in part)
        rows = (" & ".join(map(_escaped, row)) + r" \\" for row in cells.iloc[:, part].to_numpy())
        heading = (
            rf"[]{{{_escaped(title)}, further columns}}" if place else f"{{{_escaped(title)}}}"
        )
        if place:
            lines.append(r"\addtocounter{table}{-1}")  # The parts share one number.
        lines += [
            rf"\begin{{longtable}}{{{''.join(align[column] for column in part)}}}",
            rf"\caption{heading} \\",
            r"\toprule",
            rf"{header} \\",
            r"\midrule",
            r"\endhead",
            *rows,
            r"\bottomrule",
            r"\end{longtable}",
        ]
    return "\n".join([*lines, rf"\noindent {_escaped(caption)}\par}}", ""])


def _width(name: str, column: pd.Series) -> float:
    """In digits, beside which some signs are narrow and capitals are wide. One more is for the gap."""
    return 1 + max(
        sum(
            0.7 if sign in " .,-()|_fijlrt" else 1.45 if sign.isupper() or sign == "<" else 1
            for sign in text
        )
        for text in ["", *_heading_lines(name), *column]
    )


def _parts(cells: pd.DataFrame, widths: list[float]) -> list[list[int]]:
    """Deal the columns into tables that fit the page. Each repeats the first columns, which tell the rows apart."""
    keys = next(
        (n for n in range(1, MOST_KEYS) if not cells.iloc[:, :n].duplicated().any()), MOST_KEYS
    )
    first, rest = np.split(np.arange(len(widths)), [keys])
    for count in range(1, max(len(rest), 1) + 1):
        parts = [[*first, *others] for others in np.array_split(rest, count)]
        if all(sum(widths[column] for column in part) <= PAGE_WIDTH for part in parts):
            break
    return parts


def _heading_lines(name: str) -> list[str]:
    return textwrap.wrap(name, 8, break_long_words=False, break_on_hyphens=False)


def _stacked(name: str, numeric: bool) -> str:
    lines = r" \\ ".join(map(_escaped, _heading_lines(name)))
    if len(_heading_lines(name)) < 2:
        return lines
    return rf"\begin{{tabular}}[b]{{@{{}}{'r' if numeric else 'l'}@{{}}}}{lines}\end{{tabular}}"


def _escaped(text: str) -> str:
    return text.translate(str.maketrans(_ESCAPES))
