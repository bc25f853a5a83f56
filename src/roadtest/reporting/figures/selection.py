"""What a figure has room for: which samples, series and models it shows, and in which colours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from roadtest._utils.files import slug
from roadtest.reporting.figures.style import COLOURS, GREY
from roadtest.reporting.tables.overall import pool_keys
from roadtest.reporting.view import View
from roadtest.scoring.cells import FEWEST_DATES
from roadtest.scoring.samples import WHOLE, with_plain_keys

MOST_PANELS = 12
PANELS_OF_MANY = 6  # Where not all series fit, a few examples serve as well as twelve.


@dataclass(frozen=True)
class Excerpt:
    """The rows of a table that one figure shows: one sample's, with one forecast of each date.

    Attributes
    ----------
    sample : str
        The sample's name.
    suffix : str
        What tells its files from those of other samples.
    words : str
        The same for its titles, like "pre-COVID, h = 1".
    rows : DataFrame
        The rows.
    """

    sample: str
    suffix: str
    words: str
    rows: pd.DataFrame


def scored_forecasts(view: View) -> pd.DataFrame:
    """Return the forecasts that `view` kept for drawing, at the horizons that were ranked.

    Files may hold other horizons, such as backcasts that only repeat the outcome.
    """
    drawn = view.scores["drawn"]
    if "by_horizon" not in view.scores:
        return drawn
    return drawn[drawn["horizon"].isin(view.scores["by_horizon"]["horizon"])]


def at_shortest_horizon(table: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of `table` at each series' shortest horizon."""
    shortest = table.groupby("series", observed=True)["horizon"].transform("min")
    return with_plain_keys(table[table["horizon"] == shortest])


def horizon_words(rows: pd.DataFrame) -> str:
    """Name the horizon of `rows`, which come from `at_shortest_horizon`."""
    horizons = rows["horizon"].unique()
    return f"h = {horizons[0]}" if len(horizons) == 1 else "each series' shortest horizon"


def is_long(rows: pd.DataFrame) -> bool:
    """Tell whether some series of `rows` has enough target dates to draw a path."""
    return bool(rows.groupby("series")["target"].nunique().max() >= FEWEST_DATES)


def along_time(table: pd.DataFrame) -> Excerpt:
    """Return one forecast of each date in `table`, for each series and model.

    That is the forecast at the shortest horizon. With only a few origins, that would leave only a
    few dates, so each date then gets the latest forecast that was made of it.
    """
    rows = at_shortest_horizon(table)
    if is_long(rows) or len(rows) == len(table):
        return Excerpt(sample=WHOLE, suffix="", words=horizon_words(rows), rows=rows)
    shortest = table.groupby(["series", "target"], observed=True)["horizon"].transform("min")
    rows = with_plain_keys(table[table["horizon"] == shortest])
    return Excerpt(sample=WHOLE, suffix="", words="the latest forecast of each date", rows=rows)


def of_best_model(view: View, table: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of `table` that come from the best model of `view` that has any."""
    for model in ranked_models(view):
        rows = table[table["model"] == model]
        if len(rows):
            return rows
    return table.iloc[:0]


def excerpts(view: View, table: pd.DataFrame) -> Iterator[Excerpt]:
    """Cut `table` by the samples of `view`, but for those that repeat one with revised outcomes."""
    for name, rows in at_shortest_horizon(table).groupby("sample", sort=False):
        name = str(name)
        sample = view.scoring.samples.get(name)
        if sample is not None and sample.outcome != "actual":
            continue
        if name == WHOLE:
            yield Excerpt(sample=name, suffix="", words=horizon_words(rows), rows=rows)
        else:
            words = f"{view.label(name)}, {horizon_words(rows)}"
            yield Excerpt(sample=name, suffix=f"_{slug(name)}", words=words, rows=rows)


def first_series(view: View, table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Return the rows of `table` for each series of `view` that gets a panel."""
    names = table["series"].unique()
    is_many = max(len(names), count_series(view)) > MOST_PANELS
    shown = names[:PANELS_OF_MANY] if is_many else names
    return {name: table[table["series"] == name] for name in shown}


def count_series(view: View) -> int:
    """Count the series that were scored in `view`."""
    if "by_series" in view.scores:
        return view.scores["by_series"]["series"].nunique()
    return len(view.descriptions["series"])


def series_note(view: View, shown: int) -> str:
    """Return a sentence for a caption, if only so many series of `view` are `shown`."""
    count = count_series(view)
    return f" Of the {count:,} series, {shown} are shown." if shown < count else ""


def best_model_note(view: View, model: str, shown: int, periods: int) -> str:
    """Return a caption for the last `periods` of the best `model` in `view`, on `shown` series."""
    which = f"The forecasts of {model}"
    if rivals(view):
        which += f", which has the best {view.loss_name}"
    return f"{which}. At most the last {periods} periods are drawn.{series_note(view, shown)}"


def series_title(view: View, series: str) -> str:
    """Return the title of the panel of a `series` of `view`. A table of one series has none."""
    return "" if series == WHOLE else view.with_units(series)


def pools(view: View, table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Cut an overall `table` of `view` into the pools that were ranked apart, by their titles."""
    keys = [key for key in pool_keys(table) if table[key].nunique(dropna=False) > 1]
    if not keys:
        return {"": table}
    found = {}
    for values, rows in table.groupby(keys, sort=False, dropna=False):
        words = [
            setting_words(view, key, value)
            for key, value in zip(keys, values, strict=True)
            if pd.notna(value)
        ]
        found[", ".join(words) or "the other series"] = rows
    return found


def setting_words(view: View, column: str, value: Any) -> str:
    """Put one `value` of a `column` that describes rows into the words of `view`."""
    if column in ("sample", "variant"):
        return view.label(value)
    if column == "coverage":
        return f"{100 * value:g}% intervals"
    return f"{setting_name(view, column)} = {value_words(view, value)}"


def setting_name(view: View, column: str) -> str:
    """Return what `view` prints for the setting that a `column` holds."""
    return view.label(column.removeprefix("grid_"))


def value_words(view: View, value: Any) -> str:
    """Return what `view` prints for the `value` of a setting."""
    return f"{value:g}" if isinstance(value, float) else view.label(value)


def grid_points(view: View, key: str) -> pd.DataFrame:
    """Return the grid point of each "series" or "model" of `view`, as `key` says, by its name."""
    return view.descriptions[key].filter(regex="^grid_").dropna(axis=1, how="all")


def ranked_models(view: View, sample: str | None = None) -> list[str]:
    """List the models of `view`, best first, in one `sample` or on average over all its pools.

    Optional models come last, since they may have been ranked only in the easy samples.
    """
    if "overall" not in view.scores:  # There was no date that all the models share.
        return list(view.scores["drawn"]["model"].unique())
    rows = view.scores["overall"]
    if "sample" in rows and (rows["sample"] == sample).any():
        rows = rows[rows["sample"] == sample]
    ranks = pd.concat(
        pd.Series(range(len(pool)), index=pool["model"]) for pool in pools(view, rows).values()
    )
    models = ranks.groupby(level=0, sort=False).mean().sort_values(kind="stable").index
    return sorted(models, key=lambda model: model in view.scoring.optional)


def rivals(view: View, sample: str | None = None) -> list[str]:
    """List the models of `view` but its benchmark, best first in `sample` or on average."""
    return [model for model in ranked_models(view, sample) if model != view.scoring.benchmark]


def model_colours(view: View, models: Sequence[str]) -> dict[str, str]:
    """Give each of these `models` the colour that it has in all the figures of `view`.

    The benchmark is grey. A model beyond the last colour borrows one that is free.
    """
    usual = dict(zip(rivals(view), COLOURS, strict=False))
    usual[str(view.scoring.benchmark)] = GREY
    taken = [usual[model] for model in models if model in usual]
    free = [colour for colour in COLOURS if colour not in taken]
    return {model: usual[model] if model in usual else free.pop() for model in models}
