"""Every table that a study's scores allow, in the order in which a reader wants them."""

import json
from pathlib import Path

from roadtest._utils.files import replace_on_success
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


def write_tables(view: View, folder: Path) -> None:
    tables = all_tables(view)
    with replace_on_success(folder) as scratch:
        scratch.mkdir()
        for table in tables:
            table.write(scratch)
        (scratch / CONTENTS).write_text(
            json.dumps([table.record() for table in tables]), encoding="utf-8"
        )
