"""A backtest's data: panels of series, each on a complete calendar."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from roadtest._utils import calendars
from roadtest._utils.checks import require_choice, suggestion
from roadtest._utils.storage import Tables
from roadtest.datasets.shapes import Panel, Survey
from roadtest.studies.designs.base import require_shape
from roadtest.studies.sources import Source, dropped_rows

FEWEST_TRAINING_ROWS = 12
WIDE = ""  # The only member of a table that is not long.


@dataclass
class BacktestData:
    """What a backtest's readers gave.

    Attributes
    ----------
    panels : dict of dict of Panel
        For each data entry, its panels by member. A long table has a member for each series.
    surveys : DataFrame or None
        The answers of all the surveys.
    descriptions : DataFrame or None
        A readable name and a group for each series.
    dropped : list of dict
        Rows for the table ``dropped``.
    """

    panels: dict[str, dict[str, Panel]] = field(default_factory=dict)
    surveys: pd.DataFrame | None = None
    descriptions: pd.DataFrame | None = None
    dropped: list[dict[str, Any]] = field(default_factory=list)

    @classmethod
    def read(cls, sources: dict[str, Source], paths: dict[str, str]) -> BacktestData:
        """Read each of the `sources`, whose files are at `paths`."""
        data = cls()
        for name, source in sources.items():
            content = source.read(paths)
            if isinstance(content, pd.DataFrame):
                data.descriptions = content
            elif isinstance(content, Survey):
                data.surveys = pd.concat([data.surveys, content.answers], ignore_index=True)
                data.dropped += dropped_rows(name, content.dropped)
            else:
                require_shape(name, content, Panel, Survey)
                data.dropped += dropped_rows(name, content.dropped)
                for member, panel in (content.by_series or {WIDE: content}).items():
                    data._add_panel(name, str(member), panel)
        if not data.panels:
            raise ValueError(
                "A backtest needs a panel of series. Add data with the reader `panel` or `fred`."
            )
        return data

    def _add_panel(self, name: str, member: str, panel: Panel) -> None:
        label = member or name
        levels = panel.levels[~np.isnan(panel.levels.to_numpy(float)).all(axis=1)]
        if len(levels) <= FEWEST_TRAINING_ROWS:
            raise ValueError(f"{label} has {len(levels)} dates, too few to train on and to test.")
        complete = calendars.complete(levels)
        missing = {"dates missing from the calendar": len(complete) - len(levels)}
        self.dropped += dropped_rows(label, missing)
        self.panels.setdefault(name, {})[member] = Panel(complete, panel.codes[levels.columns])

    def to_tables(self) -> Tables:
        """Return the data as tables that can be stored. A long table's members are stacked."""
        tables, contents = {}, []
        for number, (name, members) in enumerate(self.panels.items()):
            tables[f"levels{number}"] = pd.concat([panel.levels for panel in members.values()])
            contents.append(
                {
                    "name": name,
                    "codes": next(iter(members.values())).codes.to_numpy(),
                    "members": list(members),
                    "lengths": [len(panel.levels) for panel in members.values()],
                }
            )
        tables["panels"] = pd.DataFrame(contents)
        if self.surveys is not None:
            tables["surveys"] = self.surveys
        if self.descriptions is not None:
            tables["descriptions"] = self.descriptions
        return tables

    @classmethod
    def from_tables(cls, tables: Tables) -> BacktestData:
        """Rebuild the data from the `tables` that `to_tables` made."""
        data = cls(surveys=tables.get("surveys"), descriptions=tables.get("descriptions"))
        for number, entry in enumerate(tables["panels"].itertuples()):
            levels = tables[f"levels{number}"]
            codes, stops = pd.Series(entry.codes, levels.columns), np.cumsum(entry.lengths)
            data.panels[entry.name] = {
                member: Panel(levels.iloc[stop - length : stop], codes)
                for member, length, stop in zip(entry.members, entry.lengths, stops, strict=True)
            }
        return data

    @property
    def series(self) -> list[str]:
        """The name of every column of every entry."""
        names = [name for members in self.panels.values() for name in _columns(members)]
        return list(dict.fromkeys(names))

    def locate(self, series: str) -> tuple[list[str], str]:
        """Return the members that the name `series` stands for, and its column in each.

        It is a column of some entry, or else one series of a long table.
        """
        for members in self.panels.values():
            if series.casefold() in (column.casefold() for column in _columns(members)):
                return list(members), series
        for members in self.panels.values():
            if series in members:
                return [series], _columns(members)[0]
        raise ValueError(f"Unknown series {series!r}. {suggestion(series, self.series)}")

    def chosen(self, names: list[str] | None) -> list[dict[str, Panel]]:
        """Return the members of the entries `names`, or of all."""
        for name in names or []:
            require_choice("panel", name, self.panels)
        return [self.panels[name] for name in names or self.panels]


def _columns(members: dict[str, Panel]) -> list[str]:
    return list(next(iter(members.values())).levels.columns)


def panels_of(entries: list[dict[str, Panel]], member: str, with_others: bool) -> list[Panel]:
    """Return what each of the `entries` offers to `member`: its own panel first.

    The other members of a long table come only `with_others`, with their names in their columns'.
    """
    own = [members[member] for members in entries if member != WIDE and member in members]
    shared = [members[WIDE] for members in entries if WIDE in members]
    others = []
    for members in entries:
        if WIDE in members:
            continue
        if member == WIDE and not with_others:
            raise ValueError(
                "The target is in no long table, so the long table would not be used. "
                "Set `other_series: true` to make its series predictors."
            )
        if with_others:
            others += [_named(panel, name) for name, panel in members.items() if name != member]
    return own + shared + others


def _named(panel: Panel, member: str) -> Panel:
    return _with_columns(panel, [f"{member} {column}" for column in panel.levels])


def _with_columns(panel: Panel, columns: list[str]) -> Panel:
    return Panel(panel.levels.set_axis(columns, axis=1), panel.codes.set_axis(columns))


def joined(panels: list[Panel]) -> Panel:
    """Put the `panels` side by side, from the first date of the first to its last."""
    if len(panels) == 1:
        return panels[0]
    steps = [np.median(np.diff(panel.levels.index)) for panel in panels]
    if max(steps) > 1.2 * min(steps):
        raise ValueError("The study's panels differ in frequency. Bring them to one.")
    first, last = panels[0].levels.index[[0, -1]]
    levels = pd.concat([panel.levels for panel in panels], axis=1, sort=True).loc[first:last]
    if levels.columns.has_duplicates:
        repeated = levels.columns[levels.columns.duplicated()][0]
        raise ValueError(f"Two panels hold {repeated}. Name one in `panels`.")
    return Panel(levels, pd.concat([panel.codes for panel in panels]))


def respelt(panel: Panel, names: list[str]) -> Panel:
    """Return `panel` with its columns in the letter case of the config's `names`."""
    spelling = {name.casefold(): name for name in names if name not in panel.levels}
    if not spelling:
        return panel
    return _with_columns(panel, [spelling.get(name.casefold(), name) for name in panel.levels])
