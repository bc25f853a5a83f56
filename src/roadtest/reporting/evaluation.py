"""What `evaluate` returns: it prints as a summary, and saves as tables, figures and a page."""

import json
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from roadtest._utils.checks import suggestion
from roadtest._utils.files import publish_folder
from roadtest.reporting.tables.catalogue import write_tables
from roadtest.reporting.tables.table import LINE_WIDTH, Table
from roadtest.reporting.view import View
from roadtest.scoring.settings import Test

PAGE_TITLE = "roadtest: a referee's report"
SUMMARY_ROWS = 40
# The tables that hold a row for each series and horizon, and the tests that each one needs.
BY_CELL: dict[str, list[Test]] = {
    "accuracy": [],
    "tests": ["dm", "mcs"],
    "mz": ["mz"],
    "conditional": ["conditional"],
    "spa": ["spa"],
    "intervals": [],
    "coverage": ["coverage"],
    "risk": ["coverage"],
    "exceedance": [],
}


class TablesOnDemand(dict[str, pd.DataFrame]):
    """The `ready` tables by name. One that is asked for and is not there is left to `compute`."""

    def __init__(
        self, ready: dict[str, pd.DataFrame], compute: Callable[[str], pd.DataFrame | None]
    ) -> None:
        super().__init__(ready)
        self._compute = compute

    def __missing__(self, name: str) -> pd.DataFrame:
        table = self._compute(name)
        if table is None:
            raise KeyError(f"There is no table {name!r}. {suggestion(name, self)}")
        self[name] = table
        return table


@dataclass(frozen=True, repr=False)
class Evaluation:
    """The scores and tests of some forecasts. Printing it gives a summary.

    Attributes
    ----------
    tables : dict of DataFrame
        Every table, by name. ``tables["overall"]`` ranks the point forecasts, and
        ``"interval_overall"`` and ``"quantile_overall"`` the other kinds. With many series, a
        table of tests by series and horizon, such as ``"tests"`` or ``"mz"``, is computed when it
        is first asked for.
    reading : list of str
        What was found, in plain sentences.
    roles : DataFrame
        What each column of the input was taken to be.
    views : dict of View
        The scores of each kind of forecast.
    opening, remarks : list of str
        Lines that are printed first and last.

    Notes
    -----
    The main tables are these. docs/tests.md explains each method.

    - ``overall``, ``by_horizon``, ``by_series``: each model's scores over all series, at each
      horizon and on each series. ``worst_series`` shows where the winner loses most.
    - ``accuracy``, ``tests``: the mean loss for each series and horizon, and the same with its
      tests.
    - ``mz``: Mincer-Zarnowitz regressions, which test for bias and a wrong scale.
    - ``conditional``: whether a model beat the benchmark at some times, if not on average.
    - ``spa``: whether any model beats the benchmark, allowing for the search over all of them.
    - ``intervals``, ``coverage``: how often intervals cover, their width, and tests of the misses.
    - ``quantile_levels``, ``risk``, ``shortfall``: the calibration of each quantile, backtests of
      a value at risk, and the ranking of expected shortfalls.

    The main columns are these.

    - ``bias`` is the mean of forecast less outcome, and ``wape`` the sum of absolute errors over
      that of absolute outcomes. ``smape`` is utilsforecast's: it runs from 0 to 1, and is half the
      common one. ``mase`` and ``rmsse`` divide by the naive forecast's error on the history.
    - ``ranked_by`` names the score that is ranked and tested, and ``ratio`` is that score over the
      benchmark's.
    - ``dm_pvalue`` is the Diebold-Mariano test against the benchmark. A column that ends in
      ``holm`` adjusts a p-value for the number of tests.
    - ``in_mcs`` says whether the model confidence set holds the model, which may then be the best.
    - ``picp`` is the share of outcomes that intervals cover, ``mpiw`` their mean width, and
      ``wis`` the weighted interval score of quantiles.
    """

    views: dict[str, View]
    remarks: Sequence[str] = ()
    opening: Sequence[str] = ()
    roles: pd.DataFrame = field(default_factory=pd.DataFrame)

    @cached_property
    def _parts(self) -> list[View]:
        """Each view, followed by that of any intervals around its point forecasts."""
        parts = []
        for view in self.views.values():
            parts.append(replace(view, intervals=None))
            if view.intervals is not None:
                parts.append(view.intervals)
        return parts

    def _named(self, view: View, *, first: bool) -> dict[str, pd.DataFrame]:
        tables = view.kind.tables(view)
        if not first:
            tables = view.kind.set_apart(tables)
        return {table.name: table.data for table in tables}

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table, by name. Those of a second kind of forecast start with its name."""
        ready: dict[str, pd.DataFrame] = {}
        for place, view in enumerate(self._parts):
            ready |= self._named(view, first=place == 0)
        return TablesOnDemand(ready, self._on_demand)

    def _on_demand(self, name: str) -> pd.DataFrame | None:
        in_full = self._parts[0].kind.prefix + name
        if in_full in self.tables:  # "overall" is the first kind's, whichever that is.
            return self.tables[in_full]
        for place, view in enumerate(self._parts):
            own_name = name.removeprefix(view.kind.prefix)
            is_own = place == 0 or name.startswith(view.kind.name)
            if is_own and own_name in BY_CELL and not view.scoring.by_cell:
                tests = [test for test in BY_CELL[own_name] if test in view.scoring.tests]
                by_cell = view.kind.with_cells(view, tests)
                found = self._named(by_cell, first=place == 0)
                if name in found:
                    return found[name]
        return None

    @cached_property
    def reading(self) -> list[str]:
        """What was found, in plain sentences."""
        findings = [line for view in self.views.values() for line in view.kind.findings(view)]
        return [*findings, *self.remarks]

    def __repr__(self) -> str:
        blocks = ["\n".join(self.opening)]
        for view in self._parts:
            first, *others = self._summary(view)
            findings = [textwrap.fill(line, LINE_WIDTH) for line in view.kind.findings(view)]
            blocks += [first.text(), "\n".join(findings), *(table.text() for table in others)]
        blocks += self.remarks
        if not all(view.scoring.by_cell for view in self._parts):
            blocks.append("For tests on each series and horizon, set the option by_cell.")
        return "\n\n".join(block for block in blocks if block)

    def _summary(self, view: View) -> list[Table]:
        tables = []
        for table in view.kind.summary(view):
            rows = table.data if table.layout is None else table.layout
            if table.name.endswith("overall"):  # The findings under it repeat its cautions.
                rows = rows.drop(columns=rows.filter(regex="note$").columns)
                table = replace(table, layout=rows)
            if len(rows) > SUMMARY_ROWS:
                caption = f"{table.caption} The first {SUMMARY_ROWS} of {len(rows):,} rows."
                table = replace(table, caption=caption, layout=rows.head(SUMMARY_ROWS))
            tables.append(table)
        return tables

    def _repr_html_(self) -> str:
        from roadtest.reporting.page import render

        tables = [table.record() for view in self._parts for table in self._summary(view)]
        return render(fragment=True, reading=[*self.opening, *self.reading], tables=tables)

    def to_json(self) -> str:
        """Return the results as JSON.

        Returns
        -------
        str
            An object with the `opening` lines, the `roles`, the `reading`, and `tables`, in which
            each table is a list of rows. Missing values are null.
        """
        content = {
            "opening": list(self.opening),
            "roles": _records(self.roles),
            "reading": self.reading,
            "tables": {name: _records(table) for name, table in self.tables.items()},
        }
        return json.dumps(content, default=str)

    def save(self, folder: str | Path) -> Path:
        """Write the tables, the figures and an HTML report.

        Parameters
        ----------
        folder : str or Path
            Where ``tables/``, ``figures/`` and ``report.html`` go. Only files that an earlier
            call wrote there are replaced or removed.

        Returns
        -------
        Path
            The report.
        """
        from roadtest.reporting.figures.catalogue import write_figures
        from roadtest.reporting.page import section, write_page

        sections = []
        with publish_folder(Path(folder)) as scratch:
            for name, view in self.views.items():
                tables, figures = scratch / "tables" / name, scratch / "figures" / name
                write_tables(view.kind.tables(view), tables)
                write_figures(view.kind.figures(view), figures)
                sections.append(section(name, view.kind.title, "", tables, figures))
            reading = [*self.opening, *self.reading]
            write_page(
                scratch / "report.html", title=PAGE_TITLE, reading=reading, sections=sections
            )
        return Path(folder, "report.html")


def _records(table: pd.DataFrame) -> list[dict]:
    present = table.notna() & ~table.isin([float("inf"), float("-inf")])
    return table.astype(object).where(present, None).to_dict("records")
