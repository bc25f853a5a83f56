"""One table, and its spelling in each format. A user's text stays text in all of them."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd

from roadtest.reporting.tables.latex import longtables

MOST_PRINTED_ROWS = 400
HEADINGS = {
    "kupiec_pvalue": "Kupiec p",
    "christoffersen_pvalue": "Christoffersen p",
    "clark_west_pvalue": "Clark-West p",
    "horizon": "h",
    "pvalue": "joint p",
    "relative_rmse": "RMSE ratio",
    "relative_loss": "loss ratio",
    "dm_statistic": "DM",
    "r2": "R2",
    "dm_holm": "Holm p",
    "holm": "Holm p",
    "in_mcs": "in MCS",
    "n": "n",
    "stepm_superior": "better by StepM",
    "distance": "mean W2",
    "recalibrated_rmse": "recalibrated RMSE ratio",
    "cov": "covariance",
}
CAPITALS = {"dm", "mcs", "gw", "spa", "rmse", "picp", "mpiw", "smse", "mz", "cpu", "mb"}


@dataclass(frozen=True)
class Table:
    """`data` is tidy and goes to CSV. What is printed is `layout`, or else the data, tidied for reading."""

    name: str
    title: str
    caption: str
    data: pd.DataFrame
    layout: pd.DataFrame | None = None

    @cached_property
    def printed(self) -> tuple[pd.DataFrame, str]:
        """Cells of text, and the caption with its footnotes."""
        source = self.data if self.layout is None else self.layout
        frame, caption = source.head(MOST_PRINTED_ROWS), self.caption
        if len(source) > len(frame):
            caption += (
                f" These are the first {len(frame)} of {len(source):,} rows; the CSV file has all."
            )
        if self.layout is not None and self.layout.attrs.get("final"):
            return frame, caption
        cells = readable(frame)
        marks: dict[str, str] = {}
        for name in [name for name in frame if name.endswith("pvalue")]:
            notes = frame.get(name.replace("pvalue", "note"), frame.get("note"))
            if notes is None or name not in cells:
                continue
            # A missing p-value is marked only if its note says why it is missing.
            notes = notes.fillna("").where(
                frame[name].notna() | notes.str.match("undefined|not avail|too few"), ""
            )
            for note in notes[notes != ""]:
                marks.setdefault(note, f"({ascii_lowercase[len(marks) % 26]})")
            cells[name] = (cells[name] + " " + notes.map(marks).astype(str).fillna("")).str.strip()
        caption += "".join(f" {mark} {note[0].upper()}{note[1:]}." for note, mark in marks.items())
        return cells.rename(columns=heading), caption

    def write(self, folder: Path) -> None:
        (folder / f"{self.name}.csv").write_text(
            csv_text(self.data), encoding="utf-8", newline="\n"
        )
        (folder / f"{self.name}.md").write_text(self.markdown(), encoding="utf-8", newline="\n")
        (folder / f"{self.name}.tex").write_text(self.latex(), encoding="utf-8", newline="\n")

    def record(self) -> dict[str, Any]:
        """What the HTML report needs."""
        cells, caption = self.printed
        content = {
            "header": list(cells),
            "rows": cells.to_numpy().tolist(),
            "numeric": self.numeric(),
        }
        return {"name": self.name, "title": self.title, "caption": caption} | content

    def numeric(self) -> list[bool]:
        return [
            bool(column.str.match(r"[-<]?\d|$|n/a|\(").all())
            for _, column in self.printed[0].items()
        ]

    def markdown(self) -> str:
        cells, caption = self.printed
        rule = "|".join("--:" if numeric else ":--" for numeric in self.numeric())
        header, *rows = (
            f"| {' | '.join(map(_markdown, row))} |" for row in [list(cells), *cells.to_numpy()]
        )
        return "\n".join(
            [
                f"**{_markdown(self.title)}**",
                "",
                header,
                f"|{rule}|",
                *rows,
                "",
                _markdown(caption),
                "",
            ]
        )

    def latex(self) -> str:
        return longtables(self.title, *self.printed, self.numeric())


def final(layout: pd.DataFrame) -> pd.DataFrame:
    """Mark a layout whose cells and headings are already as they should be printed."""
    layout = layout.fillna("").astype(str)
    layout.attrs["final"] = True
    return layout


def readable(frame: pd.DataFrame) -> pd.DataFrame:
    """Standard errors join their estimates, and a key that never varies and says nothing is left out."""
    cells = {}
    for name, column in frame.items():
        if name.endswith("note") or name.removesuffix("_se") in cells or is_idle(column):
            continue
        cells[name] = column.map(pvalue if name.endswith(("pvalue", "holm")) else number)
        if f"{name}_se" in frame:
            cells[name] += frame[f"{name}_se"].map(
                lambda error: "" if pd.isna(error) else f" ({number(error, 2)})"
            )
    return pd.DataFrame(cells).astype(str)


def is_idle(column: pd.Series) -> bool:
    if column.name in ("sample", "series", "field"):
        return bool((column == "all").all())
    return (
        bool((column == 0).all())
        if column.name in ("horizon", "dropped")
        else bool(column.isna().all())
    )


def number(value: Any, digits: int = 3) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if pd.isna(value):
        return ""
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    if not isinstance(value, float):
        return str(value)
    if value == round(value) or 10 ** (digits - 1) <= abs(value):
        return f"{value:.0f}" if abs(value) < 1e7 else f"{value:.{digits - 1}e}"
    return f"{value:#.{digits}g}".rstrip(".") if abs(value) >= 1e-3 else f"{value:.{digits - 1}e}"


def pvalue(value: float) -> str:
    return "" if pd.isna(value) else "<0.001" if value < 0.001 else f"{value:.3f}"


def heading(name: str) -> str:
    words = HEADINGS.get(name, name).replace("pvalue", "p").split("_")
    return " ".join(word.upper() if word in CAPITALS else word for word in words)


def csv_text(data: pd.DataFrame) -> str:
    """A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first."""
    data = data.copy()
    for name in data.select_dtypes(["string", "object"]):
        data[name] = data[name].map(
            lambda cell: f"'{cell}" if str(cell).lstrip(" ")[:1] in tuple("=+-@\t\r") else cell
        )
    return data.to_csv(index=False, float_format="%.6g", lineterminator="\n")


def _markdown(text: str) -> str:
    return re.sub(
        r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.splitlines())
    )
