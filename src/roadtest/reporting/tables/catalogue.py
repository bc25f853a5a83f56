"""Make a study's tables, and write them to a folder.

To add a table, compute its rows in `roadtest.scoring`, write a maker that yields a `Table` from a
`View`, and list the maker in its kind's `table_makers`. A table with a row for each series and
horizon also goes in `BY_CELL` in `reporting.evaluation`, so that it can be computed on demand.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from roadtest._utils.files import publish_folder
from roadtest.reporting.tables.table import Table
from roadtest.reporting.view import View

Maker = Callable[[View], Iterator[Table]]
CONTENTS = "contents.json"
FINDINGS = "findings.json"


def make_tables(makers: Iterable[Maker], view: View) -> list[Table]:
    """Return the tables that the `makers` make of `view`.

    In print they use its labels. Their data gain the columns that describe each series and model.
    """
    tables = []
    for maker in makers:
        for table in maker(view):
            data = table.data
            for key, described in view.descriptions.items():
                new = described.columns.difference(data.columns, sort=False)
                if key in data and len(new):
                    data = data.join(described[new], on=key)
            layout = table.data if table.layout is None else table.layout
            tables.append(replace(table, data=data, layout=layout, labels=view.printed_names))
    return tables


def write_tables(tables: list[Table], folder: Path, findings: Sequence[str] = ()) -> None:
    """Write `tables` to `folder`, with a list of its contents and any plain `findings`."""
    with publish_folder(folder) as scratch:
        for table in tables:
            table.write(scratch)
        contents = [table.record() for table in tables if table.in_print]
        (scratch / CONTENTS).write_text(json.dumps(contents), encoding="utf-8")
        if findings:
            (scratch / FINDINGS).write_text(json.dumps(list(findings)), encoding="utf-8")
