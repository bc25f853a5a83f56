"""One table, and its spelling in each format. A user's text stays text in all of them."""

import textwrap
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

import pandas as pd

from roadtest.reporting.tables.latex import longtables
from roadtest.reporting.tables.text import (
    heading,
    markdown_text,
    number,
    pvalue,
    sentence,
    spreadsheet_text,
)

MOST_PRINTED_ROWS = 400
LINE_WIDTH = 100
NAME_COLUMNS = ["series", "model", "best_model", "sample", "variant", "field", "variable"]
# Close rivals need a digit more.
RANKING_COLUMNS = ["rmse", "mae", "mase", "rmsse", "wis", "relative_to_average", "scaled_loss"]
# Columns that are left out of print while they hold only this value.
IDLE_VALUES = {"sample": "all", "series": "all", "field": "all", "dropped": 0, "share_equal": 0}
WHY_MISSING = ("undefined", "not available", "too few")  # How such notes start.


class Printed(NamedTuple):
    """A table's `cells` as text, and its `caption` with any footnotes."""

    cells: pd.DataFrame
    caption: str


@dataclass(frozen=True)
class Table:
    """A table of results.

    Attributes
    ----------
    name, title, caption : str
        The name of its files, and the words above and below it.
    data : DataFrame
        Tidy, and at full precision. This goes to the CSV file.
    layout : DataFrame, optional
        What is printed, if not the data. It is tidied for reading, unless it is `final`.
    labels : dict of str
        What to print in place of the names of series, models and samples.
    in_print : bool
        If false, only the CSV file is written.
    """

    name: str
    title: str
    caption: str
    data: pd.DataFrame
    layout: pd.DataFrame | None = None
    labels: dict[str, str] = field(default_factory=dict)
    in_print: bool = True

    @cached_property
    def printed(self) -> Printed:
        """The table as a reader sees it."""
        source = self.data if self.layout is None else self.layout
        rows = source.head(MOST_PRINTED_ROWS)
        caption = [self.caption]
        if len(source) > len(rows):
            caption.append(
                f"These are the first {len(rows)} of {len(source):,} rows; the CSV file has all."
            )
        if source.attrs.get("final"):
            return Printed(rows, " ".join(caption).strip())
        cells = readable(rows, self.labels)
        caption += _mark_notes(cells, rows)
        return Printed(cells.rename(columns=heading), " ".join(caption).strip())

    def numeric(self) -> list[bool]:
        """Tell which printed columns hold numbers, and so are aligned right."""
        columns = (column for _, column in self.printed.cells.items())
        return [bool(column.str.match(r"[-<]?\d|$|n/a|\(").all()) for column in columns]

    def write(self, folder: Path) -> None:
        """Write the table to `folder` as CSV, Markdown and LaTeX."""
        texts = {"csv": csv_text(self.data)}
        if self.in_print:
            texts |= {"md": self.markdown(), "tex": self.latex()}
        for suffix, text in texts.items():
            (folder / f"{self.name}.{suffix}").write_text(text, encoding="utf-8", newline="\n")

    def record(self) -> dict[str, Any]:
        """Return what the HTML report needs."""
        return {
            "name": self.name,
            "title": self.title,
            "caption": self.printed.caption,
            "header": list(self.printed.cells),
            "rows": self.printed.cells.to_numpy().tolist(),
            "numeric": self.numeric(),
        }

    def text(self) -> str:
        """Return the table for a terminal."""
        cells, caption = self.printed
        parts = [self.title, cells.to_string(index=False), textwrap.fill(caption, LINE_WIDTH)]
        return "\n\n".join(part for part in parts if part)

    def markdown(self) -> str:
        """Return the table in Markdown."""
        cells, caption = self.printed
        rule = "|".join("--:" if numeric else ":--" for numeric in self.numeric())
        lines = [f"**{markdown_text(self.title)}**", "", _markdown_row(cells.columns), f"|{rule}|"]
        lines += [_markdown_row(row) for row in cells.to_numpy()]
        return "\n".join([*lines, "", markdown_text(caption), ""])

    def latex(self) -> str:
        """Return the table in LaTeX."""
        return longtables(self.title, self.printed.cells, self.printed.caption, self.numeric())


def _markdown_row(cells: Any) -> str:
    return f"| {' | '.join(map(markdown_text, cells))} |"


def final(layout: pd.DataFrame) -> pd.DataFrame:
    """Mark a `layout` whose cells and headings are already as they should be printed."""
    layout = layout.fillna("").astype(str)
    layout.attrs["final"] = True
    return layout


def readable(rows: pd.DataFrame, labels: dict[str, str]) -> pd.DataFrame:
    """Turn `rows` into text, with `labels` for names, and standard errors beside their estimates.

    Notes and idle columns are left out.
    """
    cells: dict[str, list[str]] = {}
    for name, column in rows.items():
        if name.endswith("note") or name.removesuffix("_se") in cells or is_idle(column):
            continue
        if name in NAME_COLUMNS:
            cells[name] = [labels.get(value, number(value)) for value in column]
        elif name.endswith(("pvalue", "holm")):
            cells[name] = [pvalue(value) for value in column]
        else:
            digits = 4 if name in RANKING_COLUMNS else 3
            cells[name] = [number(value, digits) for value in column]
        for place, error in enumerate(rows.get(f"{name}_se", [])):
            if pd.notna(error):
                cells[name][place] += f" ({number(error, digits=2)})"
    return pd.DataFrame(cells, index=rows.index, dtype=object)


def is_idle(column: pd.Series) -> bool:
    """Tell whether `column` says nothing, being empty or the same default in every row."""
    if column.name in IDLE_VALUES:
        return bool((column == IDLE_VALUES[column.name]).all())
    return bool(column.isna().all())


def _mark_notes(cells: pd.DataFrame, rows: pd.DataFrame) -> list[str]:
    """Mark the p-values in `cells` that have a note in `rows`, and return the footnotes.

    A note that holds for a whole column is no news about any one row, so it gets no mark.
    """
    marks: dict[str, str] = {}
    general: dict[str, list[str]] = {}
    for name in [name for name in cells if name.endswith("pvalue")]:
        notes = rows.get(name.replace("pvalue", "note"), rows.get("note"))
        if notes is None:
            continue
        notes = notes.fillna("").astype(str)
        notes = notes[rows[name].notna() | notes.str.startswith(WHY_MISSING)]
        if notes.nunique() == 1 and notes.iloc[0]:
            general.setdefault(notes.iloc[0], []).append(heading(name))
            continue
        for row, note in notes[notes != ""].items():
            mark = marks.setdefault(note, f"({ascii_lowercase[len(marks) % 26]})")
            cells.loc[row, name] = f"{cells.loc[row, name]} {mark}".strip()
    footnotes = [f"For {', '.join(names)}: {note}." for note, names in general.items()]
    return footnotes + [f"{mark} {sentence(note)}" for note, mark in marks.items()]


def csv_text(data: pd.DataFrame) -> str:
    """Return `data` as CSV that is safe to open in a spreadsheet."""
    data = data.copy()
    for name in data.select_dtypes(["string", "object", "category"]):
        data[name] = data[name].map(spreadsheet_text)
    return data.to_csv(index=False, float_format="%.6g", lineterminator="\n")
