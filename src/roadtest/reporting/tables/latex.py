"""A table in LaTeX, fitted to the width of the page, which pandas' own writer does not do."""

import textwrap

import numpy as np
import pandas as pd

# Widths are in digits of \scriptsize, which are 4 pt wide. The page is 16 cm.
PAGE_WIDTH = 113
WIDEST_COLUMN = 40
WRAPPED = f"p{{{4 * (WIDEST_COLUMN - 1)}pt}}"
MOST_KEYS = 5
HEADING_WIDTH = 8
ESCAPES = str.maketrans(
    {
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
        "‡": r"\ddag{}",
    }
    | {sign: "\\" + sign for sign in "&%$#_{}"}
)


def longtables(title: str, cells: pd.DataFrame, caption: str, numeric: list[bool]) -> str:
    """Typeset `cells` between a `title` and a `caption`, with the `numeric` columns on the right.

    A table that is too wide is split into parts, each of which repeats the first columns.
    """
    widths = [_column_width(name, column) for name, column in cells.items()]
    alignments = ["r" if is_number else "l" for is_number in numeric]
    if sum(widths) > PAGE_WIDTH:
        for column, width in enumerate(widths):
            if width > WIDEST_COLUMN:
                alignments[column], widths[column] = WRAPPED, WIDEST_COLUMN
    roomy = sum(widths) + 2 * len(widths) < 0.85 * PAGE_WIDTH
    size = r"\small" if roomy else r"\scriptsize\setlength{\tabcolsep}{2pt}"

    lines = [r"% Needs \usepackage{booktabs,longtable}, and a text width of 16 cm.", "{" + size]
    for number, part in enumerate(_parts(cells, widths)):
        top = f"{{{_escaped(title)}}}"
        if number > 0:
            lines.append(r"\addtocounter{table}{-1}")  # The parts share one number.
            top = f"[]{{{_escaped(title)}, further columns}}"
        header = " & ".join(_stacked(cells.columns[column], numeric[column]) for column in part)
        lines += [
            rf"\begin{{longtable}}{{{''.join(alignments[column] for column in part)}}}",
            rf"\caption{top} \\",
            r"\toprule",
            rf"{header} \\",
            r"\midrule",
            r"\endhead",
        ]
        lines += [" & ".join(map(_escaped, row)) + r" \\" for row in cells.iloc[:, part].to_numpy()]
        lines += [r"\bottomrule", r"\end{longtable}"]
    return "\n".join([*lines, rf"\noindent {_escaped(caption)}\par}}", ""])


def _sign_width(sign: str) -> float:
    if sign in " .,-()|_fijlrt":
        return 0.7
    if sign.isupper() or sign == "<":
        return 1.45
    return 1


def _column_width(name: str, column: pd.Series) -> float:
    """Return the width of the longest text, and one more digit for the gap."""
    texts = {"", *_heading_lines(name), *column}
    return 1 + max(sum(map(_sign_width, text)) for text in texts)


def _parts(cells: pd.DataFrame, widths: list[float]) -> list[list[int]]:
    """Deal the columns into parts that fit the page. Each starts with those that name the rows."""
    keys = 1
    while keys < MOST_KEYS and cells.iloc[:, :keys].duplicated().any():
        keys += 1
    first, rest = np.split(np.arange(len(widths)), [keys])
    for count in range(1, max(len(rest), 1) + 1):
        parts = [[*first, *others] for others in np.array_split(rest, count)]
        if all(sum(widths[column] for column in part) <= PAGE_WIDTH for part in parts):
            break
    return parts


def _heading_lines(name: str) -> list[str]:
    return textwrap.wrap(name, HEADING_WIDTH, break_long_words=False, break_on_hyphens=False)


def _stacked(name: str, numeric: bool) -> str:
    lines = _heading_lines(name)
    text = r" \\ ".join(map(_escaped, lines))
    if len(lines) < 2:
        return text
    side = "r" if numeric else "l"
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{text}\end{{tabular}}"


def _escaped(text: str) -> str:
    return text.translate(ESCAPES)
