"""Scores of forecasts that give several quantiles. The table has a row for each level.

Each row's loss is twice its pinball loss. Rows of one forecast are averaged like those of several
seeds, which gives the weighted interval score.
"""

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.evaluation.losses import pinball
from roadtest.scoring import risk
from roadtest.scoring.cells import KEYS, cells
from roadtest.scoring.comparison import compare
from roadtest.scoring.measures import Arrays, Measures, Pooling
from roadtest.scoring.overall import overall_tables
from roadtest.scoring.seeds import means_by, over_seeds
from roadtest.scoring.settings import Scoring

PARTS = ["dispersion", "overprediction", "underprediction"]
LEVEL_DIGITS = 10  # So that 1 - 0.9 and 0.1 are one level.


def shared_levels(rows: pd.DataFrame) -> Array:
    """Return the levels that every model in `rows` gives, from the lowest."""
    given = rows.loc[rows["forecast"].notna(), ["model", "quantile_level"]].drop_duplicates()
    given = given.round({"quantile_level": LEVEL_DIGITS}).drop_duplicates()
    counts = given["quantile_level"].value_counts()
    return np.sort(counts.index[counts == given["model"].nunique()].to_numpy(float))


def unshared_levels(rows: pd.DataFrame) -> Array:
    """Return the levels that only some of the models in `rows` give."""
    given = rows.loc[rows["forecast"].notna(), "quantile_level"].unique().round(LEVEL_DIGITS)
    return np.setdiff1d(given, shared_levels(rows))


def with_losses(rows: pd.DataFrame) -> pd.DataFrame:
    """Add to `rows` the `loss` and its parts, after sorting any quantiles that are `crossed`.

    Only the levels that all models give are kept. A forecast that lacks one of them has no loss.
    """
    levels = shared_levels(rows)
    if not len(levels):
        raise ValueError(
            "The models have no quantile level in common, so they cannot be compared. "
            "Score each level's models on their own."
        )
    rows = rows.round({"quantile_level": LEVEL_DIGITS})
    rows = rows[rows["quantile_level"].isin(levels)]
    keys = [*KEYS, "model", "seed", "target"]
    forecast = rows.groupby(keys, sort=False, observed=True).ngroup().to_numpy()
    level = np.searchsorted(levels, rows["quantile_level"])

    quantiles = np.full((forecast.max() + 1, len(levels)), np.nan)
    quantiles[forecast, level] = rows["forecast"]
    quantiles[np.isnan(quantiles).any(axis=1)] = np.nan
    crossed = np.diff(quantiles, axis=1).min(axis=1, initial=0) < 0
    quantiles.sort(axis=1)

    actual, values = rows["actual"].to_numpy(float), quantiles[forecast, level]
    loss = 2 * pinball(actual, values, levels[level])
    # The dispersion is the loss that would remain if the outcome fell on the median.
    medians = _medians(quantiles, levels)[forecast]
    dispersion = 2 * pinball(medians, values, levels[level])
    return rows.assign(
        forecast=values,
        crossed=crossed[forecast],
        loss=loss,
        dispersion=dispersion,
        overprediction=(loss - dispersion) * (actual < medians),
        underprediction=(loss - dispersion) * (actual > medians),
    )


def _medians(quantiles: Array, levels: Array) -> Array:
    """Return each forecast's median, or NaN unless the levels pair off around it."""
    if not np.allclose(levels, 1 - levels[::-1]):
        return np.full(len(quantiles), np.nan)
    return np.median(quantiles, axis=1)


class QuantileMeasures(Measures):
    """The weighted interval score with its parts, and the share of forecasts that cross."""

    ranked_by = "wis"
    history_scale = "mae"
    allows_skipping = True

    def of_rows(self, rows: pd.DataFrame) -> Arrays:
        """Return the parts of the score in `rows`, and whether they crossed."""
        return {name: rows[name].to_numpy(float) for name in [*PARTS, "crossed"]}

    def from_means(self, means: Arrays) -> Arrays:
        """Name the `means`."""
        parts = {name: means[name] for name in PARTS}
        return {"wis": means["loss"]} | parts | {"crossing": means["crossed"]}


def score_overall(rows: pd.DataFrame, scoring: Scoring, pooling: Pooling) -> Tables:
    """Score all the series of `rows` together, under `scoring` and `pooling`."""
    tables = overall_tables(rows, QuantileMeasures(), scoring, pooling)
    return tables | risk.score_overall(rows, scoring, pooling)


def score_cells(rows: pd.DataFrame, scoring: Scoring) -> Tables:
    """Score and test each cell of `rows`, which come from `with_losses`, as `scoring` says."""
    return compare(cells(rows, ["loss"], scoring), scoring) | risk.score_cells(rows, scoring)


def score_over_seeds(rows: pd.DataFrame) -> Tables:
    """Score `rows` that have no time order, with standard errors over their seeds."""
    scores = rows[["loss", *PARTS, "crossed"]].astype(float)
    scores = scores.rename(columns={"loss": "wis", "crossed": "crossing"})
    by_level = pd.DataFrame(
        {"pinball": rows["loss"] / 2, "share_below": rows["actual"] < rows["forecast"]}
    )
    levels = over_seeds(means_by(by_level, rows, ["series", "model", "quantile_level", "seed"]))
    return {
        "quantiles": over_seeds(means_by(scores, rows, ["series", "model", "seed"])),
        "quantile_levels": levels.rename(columns={"quantile_level": "level"}),
    }
