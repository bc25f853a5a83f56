"""One-step forecasts of a series of distributions, refitted on all earlier rows at each origin."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import numpy as np
import pandas as pd
from pydantic import Field

from roadtest._utils import calendars
from roadtest._utils.schema import Share
from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.datasets.shapes import Quantiles, Samples
from roadtest.kinds.fold import Fold
from roadtest.models.distributions.quantiles import to_quantiles
from roadtest.studies.designs.base import Protocol, Shard, own_share, require_shape
from roadtest.studies.entries import Features
from roadtest.studies.sources import Source, dropped_rows, dropped_table


class Expanding(Protocol):
    """`design: expanding`.

    Attributes
    ----------
    train_fraction : float, default 0.7
        The share of the periods that come before the first forecast.
    quantiles : int, default 100
        How many quantiles describe a sample, at the midpoints (j - 1/2) / m.
    min_periods : int, default 30
        A shorter series is an error. In a file of many series, it is dropped and counted.
    holes : {"skip", "join"}, default "skip"
        After missing periods, the first forecast reaches more than a step ahead. "skip" leaves it
        out and counts it; "join" takes the periods that are there as consecutive.
    forecast_next : bool, default False
        Whether to forecast past the last period too.
    """

    kinds: ClassVar = ("distribution",)
    design: Literal["expanding"]
    train_fraction: Share = 0.7
    quantiles: int = Field(100, ge=2, le=10_000)
    min_periods: int = Field(30, ge=20)
    holes: Literal["skip", "join"] = "skip"
    forecast_next: bool = False

    def prepare(self, data: dict[str, Source], paths: dict[str, str], shard: Shard) -> Tables:
        """Read the `shard`'s part of the `data` from `paths`, as a row of quantiles a period."""
        # A file of many series is shared out by its reader, and the other files here.
        of_many = {name: source for name, source in data.items() if source.takes("shard")}
        of_one = {name: source for name, source in data.items() if name not in of_many}
        panels, dropped = [], []
        for name, source in (of_many | own_share(of_one, shard)).items():
            content = source.read(paths, shard=shard, quantiles=self.quantiles)
            members = content if isinstance(content, dict) else {name: content}
            for series, member in members.items():
                require_shape(series, member, Samples, Quantiles)
                counts = dict(member.dropped)
                n_periods = _n_periods(member)
                if n_periods >= self.min_periods:
                    rows = self._quantiles(member)
                    counts["forecasts across a hole"] = self._count_skipped(series, rows.index)
                    columns = {"series": series, "time": rows.index, "row": list(rows.to_numpy())}
                    panels.append(pd.DataFrame(columns))
                elif name in of_many:
                    counts[f"series with under {self.min_periods} periods"] = 1
                else:
                    raise ValueError(
                        f"{series} has {n_periods} periods; min_periods is {self.min_periods}."
                    )
                dropped += dropped_rows(series, counts)
        if not panels:
            raise ValueError(
                f"Shard {shard[0]} has no series of {self.min_periods} periods. Use fewer shards."
            )
        return {"panels": pd.concat(panels, ignore_index=True), "dropped": dropped_table(dropped)}

    def _quantiles(self, content: Samples | Quantiles) -> pd.DataFrame:
        if isinstance(content, Quantiles):
            return content.rows
        values = content.values
        if content.season is not None:
            values = values - self._seasonal_profile(values, content.season)
        return to_quantiles(values.index, values, self.quantiles)

    def _seasonal_profile(self, values: pd.Series, season: Array) -> Array:
        """For each value, the mean of its season in the training periods."""
        periods = values.index.unique().sort_values()
        is_training = values.index < periods[self._n_training(len(periods))]
        training = values[is_training]
        means = training.groupby(season[is_training]).mean()
        return means.reindex(season, fill_value=training.mean()).to_numpy()

    def _n_training(self, n_periods: int) -> int:
        return int(round(self.train_fraction * n_periods, 9))

    def _is_one_step(self, times: pd.Index) -> Array:
        """For each test period, whether it comes straight after the one before."""
        start = self._n_training(len(times))
        if self.holes == "join":
            return np.ones(len(times) - start, dtype=bool)
        return np.diff(calendars.places(times))[start - 1 :] == 1

    def _count_skipped(self, series: str, times: pd.Index) -> int:
        if self._n_training(len(times)) < 2:
            raise ValueError(f"{series} has under 2 training periods. Raise train_fraction.")
        is_one_step = self._is_one_step(times)
        if not is_one_step.any():
            raise ValueError(f"No two test periods of {series} are adjacent. Set `holes: join`.")
        return int((~is_one_step).sum())

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        """Yield a fold for each `prepared` series. `features` and `shard` play no part."""
        for series, panel in prepared["panels"].groupby("series", sort=False):
            rows, times = np.stack(panel["row"]), pd.DatetimeIndex(panel["time"])
            start = self._n_training(len(rows))
            actual, kept = rows[start:], self._is_one_step(times)
            if self.forecast_next:
                times = times.append(calendars.following(times, 1))
                actual = np.vstack([actual, np.full(rows.shape[1], np.nan)])
                kept = np.append(kept, True)
            yield Fold(
                series=series,
                seed=0,
                horizon=1,
                origin=times[start - 1 : -1],
                target=times[start:],
                X_train=rows[:start],
                y_train=None,
                X_test=rows[start:],
                actual=actual,
                kept=None if kept.all() else kept,
            )


def _n_periods(content: Samples | Quantiles) -> int:
    if isinstance(content, Quantiles):
        return len(content.rows)
    return content.values.index.nunique()
