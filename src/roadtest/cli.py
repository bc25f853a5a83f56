"""The `roadtest` command. Each subcommand imports what it needs only when it runs."""

import atexit
import gc
import os
import re
import sys
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Group, Parameter

from roadtest import __version__
from roadtest.evaluation import PointLoss

app = App(
    name="roadtest",
    help="Replicate three forecasting papers, or referee your own forecasts.",
    version=__version__,
    default_parameter=Parameter(negative_iterable=()),
)
Names = Annotated[list[str] | None, Parameter(consume_multiple=True)]
COLUMNS = Parameter(group=Group("Which column is which", sort_key=1))
TABLES = Parameter(group=Group("Further tables", sort_key=2))
SCORING = Parameter(group=Group("Scores and tests", sort_key=3))
FILES = Parameter(group=Group("For an ambiguous file", sort_key=4))
OUTPUT = Parameter(group=Group("Output", sort_key=5))
ColumnName = Annotated[str | None, COLUMNS]


@app.command
def run(*arguments: Annotated[str, Parameter(allow_leading_hyphen=True)]) -> None:
    """Run the studies in this folder's config.yaml; or, if it has none, those of the papers.

    Parameters
    ----------
    arguments
        A suite, such as demo, and any of Snakemake's options.
    """
    from roadtest.pipeline.launch import run_workflow

    run_workflow(list(arguments))


@app.command
def init(folder: Path = Path()) -> None:
    """Write a commented config.yaml, and a sample file for each kind of study.

    Parameters
    ----------
    folder
        Where to write them.
    """
    from roadtest.pipeline.starter import write_starter

    written = ", ".join(map(str, write_starter(folder)))
    print(f"Wrote {written}.\nNext, in that folder: roadtest run")


@app.command
def evaluate(
    *files: Annotated[Path, Parameter(allow_leading_hyphen=True, required=True)],
    outcomes: Annotated[Path | None, TABLES] = None,
    vintage: Annotated[Literal["first", "latest"] | None, TABLES] = None,
    history: Annotated[Path | None, TABLES] = None,
    season: Annotated[int | None, TABLES] = None,
    actual: ColumnName = None,
    time: ColumnName = None,
    origin: ColumnName = None,
    horizon: ColumnName = None,
    series: Annotated[Names, COLUMNS] = None,
    models: Annotated[Names, COLUMNS] = None,
    model_column: ColumnName = None,
    forecast_column: ColumnName = None,
    lower: ColumnName = None,
    upper: ColumnName = None,
    ignore: Annotated[Names, COLUMNS] = None,
    roles: Annotated[Names, COLUMNS] = None,
    benchmark: Annotated[str | None, SCORING] = None,
    nested: Annotated[Names, SCORING] = None,
    loss: Annotated[PointLoss | None, SCORING] = None,
    quantile: Annotated[float | None, SCORING] = None,
    coverage: Annotated[float | None, SCORING] = None,
    by_cell: Annotated[bool | None, SCORING] = None,
    level: Annotated[float, SCORING] = 0.9,
    draws: Annotated[int, SCORING] = 5000,
    seed: Annotated[int, SCORING] = 0,
    decimal: Annotated[Literal[",", "."] | None, FILES] = None,
    day_first: Annotated[bool | None, FILES, Parameter(negative="--month-first")] = None,
    missing: Annotated[Names, FILES] = None,
    sheet: Annotated[str | None, FILES] = None,
    encoding: Annotated[str | None, FILES] = None,
    out: Annotated[Path | None, OUTPUT] = None,
    json: Annotated[bool, OUTPUT, Parameter(negative=())] = False,
) -> None:
    """Score forecasts that you already have, and test which are best.

    The table may have a column for each model, or be long, or be as your forecasting library
    wrote it. The output opens with the role that each column was given.

    Parameters
    ----------
    files
        CSV (perhaps compressed), Excel or Parquet files; a folder of them; a hub's folder; or -
        for standard input.
    outcomes
        The outcomes, if they are in a file of their own.
    vintage
        Which release to score against, if the outcomes have vintages. By default the latest, but
        the first for the Bank of England's files.
    history
        The series before they were forecast. It scales MASE and RMSSE.
    season
        The lag of the naive forecast that gives that scale, such as 12. By default 1.
    actual
        The column of outcomes, unless it has a name like actual or y.
    time
        The column with the date that is forecast.
    origin
        The column with the date on which, or the fold in which, each forecast was made.
    horizon
        The number of steps ahead (0 is a nowcast), or the column that holds it. By default it is
        counted from the origin, or else is 1.
    series
        The columns that tell the series apart.
    models
        Score only these models. In a wide table, these columns are forecasts whatever they hold.
    model_column
        In a long table, the column with the models' names.
    forecast_column
        In a long table, the column with the forecasts.
    lower
        The column with an interval's lower bound.
    upper
        The column with an interval's upper bound.
    ignore
        Columns to leave out.
    roles
        The role of any other column, as COLUMN=ROLE: coverage, quantile_level, value_at_risk,
        expected_shortfall, seed, fold or output_type.
    benchmark
        The model that the others are tested against. By default the first.
    nested
        Models that nest the benchmark. They also get the Clark-West test.
    loss
        The loss of point forecasts. By default squared, or pinball with --quantile.
    quantile
        The forecasts are of this quantile, such as 0.01 for a 1% value at risk.
    coverage
        The level of the intervals, such as 0.9, if their columns do not say.
    by_cell
        Test each series at each horizon as well. By default, only if there are few.
    level
        The confidence level of the model confidence set.
    draws
        The number of bootstrap draws, from 100 to 100,000.
    seed
        The seed of the bootstrap.
    decimal
        The decimal mark, if the file leaves it unclear.
    day_first
        Whether 01/02/2024 is in February or January, if the file leaves it unclear.
    missing
        Codes for a missing value, such as -999; or none, if such a number is real.
    sheet
        The sheet of a workbook.
    encoding
        The encoding of a text file that is not UTF-8, such as cp1252.
    out
        Write all tables, figures and an HTML report to this folder.
    json
        Print every table as JSON.
    """
    options = dict(locals())
    for own in ["files", "out", "json"]:
        del options[own]
    if horizon is not None and re.fullmatch(r"-?\d+", horizon):
        options["horizon"] = int(horizon)
    options["roles"] = dict(map(_column_and_role, roles or []))
    for file in files:
        if re.match(r"-.", str(file)) and not file.exists():
            raise ValueError(f"There is no option {file}. See roadtest evaluate --help.")

    from roadtest.referee.evaluate import evaluate as evaluate_files

    result = evaluate_files(files[0] if len(files) == 1 else files, **options)
    if out is not None:
        print(f"Wrote {result.save(out)}", file=sys.stderr)
    print(result.to_json() if json else result, flush=True)


def _column_and_role(text: str) -> tuple[str, str]:
    column, equals, role = text.rpartition("=")
    if not equals:
        raise ValueError(f"Write {text!r} as COLUMN=ROLE for the option roles.")
    return column, role


def main() -> None:
    """Run the command. Bad input gives one line, or a traceback if ROADTEST_DEBUG is set."""
    atexit.register(gc.freeze)  # The last collection of garbage would only slow the exit.
    try:
        if sys.argv[1:2] == ["run"] and "--help" not in sys.argv:
            run(*sys.argv[2:])  # These arguments are Snakemake's to parse.
        app()
    except BrokenPipeError:  # The output went to a program, such as head, that has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError) as error:
        if os.environ.get("ROADTEST_DEBUG"):
            raise
        sys.exit(f"Error: {_as_flags(str(error))}")


def _as_flags(message: str) -> str:
    """The library says "the option model_column"; here that is --model-column."""
    message = message.replace("the option day_first", "--day-first or --month-first")
    return re.sub(r"the option (\w+)", lambda match: "--" + match[1].replace("_", "-"), message)
