"""A paper's tables in its own layout, with the published figures beside ours."""

import pandas as pd

from roadtest._utils.checks import require_choice
from roadtest.reporting.claims.claim import CLAIMS_FILE, PaperClaims
from roadtest.reporting.claims.evidence import Evidence, MissingStudyError, SuiteTables
from roadtest.reporting.claims.schema import JournalTable
from roadtest.reporting.tables.table import Table, final
from roadtest.reporting.tables.text import heading, number


def journal_tables(paper: PaperClaims, tables: SuiteTables) -> list[Table]:
    """Lay out each table of `paper` whose study is among the suite's `tables`."""
    laid_out = []
    for name, layout in paper.tables.items():
        try:
            laid_out.append(_table(name, layout, paper, tables))
        except MissingStudyError:
            continue
        except ValueError as error:
            raise ValueError(f"{paper.folder / CLAIMS_FILE}, tables.{name}: {error}") from error
    return laid_out


def _table(name: str, layout: JournalTable, paper: PaperClaims, tables: SuiteTables) -> Table:
    evidence = Evidence(tables, paper, layout.study, layout.also)
    scores = evidence.table(layout.table, **layout.where)
    keys = [*layout.rows, *layout.columns]
    for column in filter(None, [*keys, *layout.values, layout.star]):
        require_choice("column", column, scores.columns)
    if scores.duplicated(keys).any():
        raise ValueError(f"Several rows share their {' and '.join(keys)}. Pick one with `where`.")

    # Gather the rows of each series, in the order in which the series first appear.
    scores = pd.concat(rows for _, rows in scores.groupby(layout.rows[0], sort=False))
    tidy = []
    printed: dict[tuple[str, ...], dict[str, str]] = {}
    for _, row in scores.iterrows():
        side = tuple(evidence.label(number(row[key])) for key in layout.rows)
        top = ", ".join(_column_name(evidence, key, row[key]) for key in layout.columns)
        for value in layout.values:
            published = _published(paper, layout, row, value)
            tidy.append(
                dict(row[keys]) | {"figure": value, "ours": row[value], "published": published}
            )
            column = f"{top}: {heading(value)}" if len(layout.values) > 1 else top
            printed.setdefault(side, {})[column] = _cell(layout, row, value, published)

    side_names = [heading(key.removeprefix("grid_")) for key in layout.rows]
    sides = pd.DataFrame(list(printed), columns=side_names)
    cells = pd.concat([sides, pd.DataFrame(list(printed.values()))], axis=1)
    data = pd.DataFrame(tidy).astype({"published": float})
    caption = layout.caption
    if data["published"].notna().any():
        caption += " Published figures are in square brackets, where we know them."
    return Table(name, layout.title, caption.strip(), data, final(cells))


def _column_name(evidence: Evidence, key: str, value: object) -> str:
    if isinstance(value, str):
        return evidence.label(value)
    return f"{heading(key.removeprefix('grid_'))} {number(value)}"


def _published(
    paper: PaperClaims, layout: JournalTable, row: pd.Series, column: str
) -> float | None:
    """The figure of the claim, if any, that is tested on this cell."""
    for claim in paper.claims.values():
        for check in [*claim.test, *claim.fair_test]:
            if (
                check.study in [layout.study, *layout.also]
                and (check.table, check.column) == (layout.table, column)
                and all(row.get(key) == value for key, value in check.row.items())
            ):
                return claim.published
    return None


def _cell(layout: JournalTable, row: pd.Series, column: str, published: float | None) -> str:
    figure = float(row[column])
    if pd.isna(figure):
        text = "n/a"
    elif layout.decimals is None:
        text = number(figure)
    else:
        text = f"{figure:.{layout.decimals}f}"
    if layout.star and row[layout.star] == 1:  # An empty cell is not true.
        text += "*"
    if published is None:
        return text
    if layout.decimals is None:
        return f"{text} [{number(published)}]"
    return f"{text} [{published:.{layout.decimals}f}]"
