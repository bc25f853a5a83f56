"""Every table that a study's scores allow, in the order in which a reader wants them."""

import json
from pathlib import Path

from roadtest._utils.files import publish_folder
from roadtest.reporting.tables import comparisons, summaries
from roadtest.reporting.tables.table import Table
from roadtest.reporting.view import View

MAKERS = [
    summaries.specifications,
    summaries.over_seeds,
    comparisons.accuracy,
    summaries.next_period,
    comparisons.calibration,
    comparisons.further_tests,
    summaries.estimates,
    summaries.importance,
    summaries.history,
    summaries.plain,
]
CONTENTS = "contents.json"


def all_tables(view: View) -> list[Table]:
    tables = [table for maker in MAKERS for table in maker(view)]
    return sorted(tables, key=lambda table: table.name != "intervals")


def write_tables(tables: list[Table], folder: Path) -> None:
    with publish_folder(folder) as scratch:
        for table in tables:
            table.write(scratch)
        (scratch / CONTENTS).write_text(
            json.dumps([table.record() for table in tables]), encoding="utf-8"
        )
