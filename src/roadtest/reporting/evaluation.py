"""What `evaluate` returns: it prints as a summary, and saves as tables, figures and a page."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from roadtest.reporting.reading import reading
from roadtest.reporting.tables.catalogue import all_tables, write_tables
from roadtest.reporting.tables.table import Table
from roadtest.reporting.view import View

TITLES = {"point": "Point forecasts", "interval": "Intervals"}
PAGE_TITLE = "roadtest: a referee's report"
SUMMARY_ROWS = 40
SUMMARY_COLUMNS = [
    "series",
    "horizon",
    "model",
    "n",
    "picp",
    "mpiw",
    "rmse",
    "relative_rmse",
    "loss",
    "relative_loss",
    "dm_pvalue",
    "dm_holm",
    "mcs_pvalue",
    "in_mcs",
    "mz_pvalue",
    "kupiec_pvalue",
]
# What the summary takes from other tables, and under which name.
SUMMARY_EXTRAS = {
    "mcs": {"mcs_pvalue": "mcs_pvalue", "in_mcs": "in_mcs", "note": "mcs_note"},
    "mz": {"pvalue": "mz_pvalue", "note": "mz_note"},
    "intervals": {"picp": "picp", "mpiw": "mpiw"},
    "coverage": {"kupiec_pvalue": "kupiec_pvalue", "note": "kupiec_note"},
}


@dataclass(frozen=True, repr=False)
class Evaluation:
    """Prints as a summary. `tables` has everything, and `reading` the plain words."""

    views: dict[str, View]
    remarks: list[str]

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """By name. Where there are both kinds of forecast, the intervals' names start with `interval_`."""
        return {
            f"interval_{table.name}"
            if place and table.name != "intervals"
            else table.name: table.data
            for place, view in enumerate(self.views.values())
            for table in all_tables(view)
        }

    @property
    def reading(self) -> list[str]:
        return [line for view in self.views.values() for line in reading(view)] + self.remarks

    def _summary(self, view: View) -> Table:
        rows, keys = view.scores["accuracy"], ["series", "horizon", "model"]
        for name, columns in SUMMARY_EXTRAS.items():
            if name in view.scores:
                rows = rows.merge(
                    view.scores[name][[*keys, *columns]].rename(columns=columns), "left", keys
                )
        rows = rows[[*rows.filter(SUMMARY_COLUMNS), *rows.filter(like="note")]]
        rows = rows.drop(columns=["loss", "relative_loss"] if "rmse" in rows else [])
        more = (
            f"The first {SUMMARY_ROWS} of {len(rows):,} rows." if len(rows) > SUMMARY_ROWS else ""
        )
        return Table(
            "summary",
            f"{TITLES[view.kind]}: {view.loss_name}, against {view.scoring.benchmark}",
            more,
            rows.head(SUMMARY_ROWS),
        )

    def __repr__(self) -> str:
        parts = []
        for view in self.views.values():
            cells, caption = (summary := self._summary(view)).printed
            parts += [
                summary.title,
                cells.to_string(index=False),
                caption.strip(),
                "\n".join(reading(view)),
            ]
        return "\n\n".join(filter(None, [*parts, *self.remarks]))

    def _repr_html_(self) -> str:
        from roadtest.reporting.page import render

        return render(
            fragment=True,
            reading=self.reading,
            tables=[self._summary(view).record() for view in self.views.values()],
        )

    def to_json(self) -> str:
        """The reading, and each table as a list of rows. Missing values are null."""
        tables = {
            name: table.astype(object).where(table.notna(), None).to_dict("records")
            for name, table in self.tables.items()
        }
        return json.dumps({"reading": self.reading, "tables": tables}, default=str)

    def save(self, folder: str | Path) -> Path:
        """Write `tables/`, `figures/` and `report.html`, replacing only what an earlier `save` wrote."""
        from roadtest.reporting.figures.catalogue import write_figures
        from roadtest.reporting.page import section, write_page

        folder, sections = Path(folder), []
        _refuse_to_overwrite(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as scratch:
            for kind, view in self.views.items():
                write_tables(all_tables(view), tables := Path(scratch, "tables", kind))
                write_figures(view, figures := Path(scratch, "figures", kind))
                sections.append(section(kind, TITLES[kind], "", tables, figures))
            write_page(
                Path(scratch, "report.html"),
                title=PAGE_TITLE,
                reading=self.reading,
                sections=sections,
            )
            for name in ["tables", "figures", "report.html"]:
                if (folder / name).exists():
                    (folder / name).replace(Path(scratch, f"old {name}"))
                Path(scratch, name).replace(folder / name)
        return folder / "report.html"


def _refuse_to_overwrite(folder: Path) -> None:
    for path in [
        *folder.glob("tables/**/*"),
        *folder.glob("figures/**/*"),
        *folder.glob("report.html"),
    ]:
        if path.is_dir():
            continue
        if path.parent == folder:
            ours = b"<title>roadtest: a referee" in path.read_bytes()[:1000]
        else:
            contents = path.with_name("contents.json")
            listed = (
                json.loads(contents.read_bytes())
                if contents.is_file() and path.parent.name in TITLES
                else None
            )
            ours = listed is not None and path.stem in [
                "contents",
                *(entry["name"] for entry in listed),
            ]
        if not ours:
            raise ValueError(
                f"{path} was not written by `evaluate`, and would be lost. Choose another folder."
            )
