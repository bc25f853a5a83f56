"""The `roadtest` command. Each subcommand imports what it needs only when it runs."""

import atexit
import gc
import os
import re
import sys
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

from roadtest import __version__
from roadtest._utils.files import BUNDLE
from roadtest.evaluation import PointLoss

app = App(
    name="roadtest",
    help="Replicate three forecasting papers, or referee your own forecasts.",
    version=__version__,
    default_parameter=Parameter(negative_iterable=()),
)
Names = Annotated[list[str] | None, Parameter(consume_multiple=True)]


@app.command
def run(*arguments: Annotated[str, Parameter(allow_leading_hyphen=True)]) -> None:
    """Run the workflow here: this folder's config.yaml if it has one, else the papers'.

    Parameters
    ----------
    arguments
        A suite, such as demo, and any of Snakemake's options.
    """
    snakemake = [
        sys.executable,
        "-m",
        "snakemake",
        "--snakefile",
        str(BUNDLE / "Snakefile"),
        "--cores",
        "all",
    ]
    os.execv(
        sys.executable, [*snakemake, *arguments]
    )  # Snakemake then gets signals itself, and can clean up.


@app.command
def init(folder: Path = Path()) -> None:
    """Write a commented config.yaml, and a sample file for each kind of study."""
    from roadtest.pipeline.starter import write_starter

    print(
        f"Wrote {', '.join(map(str, write_starter(folder)))}.\nNext, in that folder: roadtest run"
    )


@app.command
def evaluate(
    file: Path,
    /,
    *,
    actual: str | None = None,
    horizon: int | None = None,
    benchmark: str | None = None,
    loss: PointLoss = "squared",
    quantile: float = 0.5,
    coverage: float | None = None,
    models: Names = None,
    nested: Names = None,
    time: str | None = None,
    series: str | None = None,
    level: float = 0.9,
    draws: int = 5000,
    seed: int = 0,
    decimal: Literal[",", "."] | None = None,
    day_first: Annotated[bool | None, Parameter(negative="--month-first")] = None,
    sheet: str | None = None,
    encoding: str | None = None,
    out: Path | None = None,
    json: Annotated[bool, Parameter(negative=())] = False,
) -> None:
    """Score and test forecasts: a column a model, long, or statsforecast's cross_validation frame.

    Parameters
    ----------
    file
        CSV, Excel or Parquet.
    actual
        The column of outcomes, unless it has a name like actual or y.
    horizon
        Steps ahead, if the file does not say. 1 unless given.
    benchmark
        The model that the others are tested against. By default the first.
    loss
        For point forecasts. Intervals get the interval score.
    quantile
        The level of the pinball loss.
    coverage
        The level of intervals, if their columns do not say.
    models
        Score only these.
    nested
        Models that nest the benchmark. They also get the Clark-West test.
    time
        The column of dates.
    series
        The column that tells series apart.
    level
        Of the model confidence set.
    draws
        Bootstrap draws, at most 100,000.
    seed
        Of the bootstrap.
    decimal
        The decimal mark, if the file leaves it unclear.
    day_first
        The order of 01/02/2024, if the file leaves it unclear.
    sheet
        The sheet of a workbook.
    encoding
        Of a CSV file that is not UTF-8.
    out
        Write all tables, figures and an HTML report to this folder.
    json
        Print every table as JSON.
    """
    options = {
        name: value for name, value in locals().items() if name not in ("file", "out", "json")
    }
    from roadtest.referee.evaluate import evaluate as evaluate_file

    result = evaluate_file(file, **options)
    if out is not None:
        print(f"Wrote {result.save(out)}", file=sys.stderr)
    print(result.to_json() if json else result)


def main() -> None:
    atexit.register(gc.freeze)  # As in roadtest.pipeline.jobs, for a quick exit.
    try:
        if (
            sys.argv[1:2] == ["run"] and "--help" not in sys.argv
        ):  # The rest is Snakemake's to parse.
            run(*sys.argv[2:])
        app()
    except (ValueError, OSError) as error:
        if os.environ.get("ROADTEST_DEBUG"):
            raise
        sys.exit(f"Error: {_as_flags(str(error))}")


def _as_flags(message: str) -> str:
    """The library says "the option day_first"; here that is --day-first."""
    message = message.replace("the option day_first", "--day-first or --month-first")
    return re.sub(r"the option (\w+)", r"--\1", message)
