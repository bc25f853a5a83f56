"""One-step forecasts of a series of distributions, refitted on all earlier rows at each origin."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import numpy as np
import pandas as pd
from pydantic import Field

from roadtest._utils import calendars
from roadtest._utils.schema import Share
from roadtest._utils.storage import Tables
from roadtest.datasets.shapes import Quantiles, Samples
from roadtest.kinds.fold import Fold
from roadtest.models.distributions.quantiles import to_quantiles
from roadtest.studies.designs.base import Protocol, Shard, own_share, require_shape
from roadtest.studies.entries import Features
from roadtest.studies.sources import Source, dropped_rows, dropped_table


class Expanding(Protocol):
    kinds: ClassVar = ("distribution",)
    design: Literal["expanding"]
    train_fraction: Share = 0.7
    quantiles: int = Field(100, ge=2, le=10_000)
    min_periods: int = Field(30, ge=20)
    forecast_next: bool = False

    def prepare(self, data: dict[str, Source], paths: dict[str, str], shard: Shard) -> Tables:
        panels, dropped = [], []
        # A file of many series is shared out by its reader, and the other files by us.
        many = {name: source for name, source in data.items() if source.takes("shard")}
        for name, source in (
            many | own_share({n: s for n, s in data.items() if n not in many}, shard)
        ).items():
            content = source.read(paths, shard=shard, quantiles=self.quantiles)
            members = content if isinstance(content, dict) else {name: content}
            for series, member in members.items():
                require_shape(series, member, Samples, Quantiles)
                dropped += dropped_rows(series, member.dropped)
                periods = (
                    len(member.rows)
                    if isinstance(member, Quantiles)
                    else member.values.index.nunique()
                )
                if periods >= self.min_periods:
                    rows = self._quantiles(member)
                    panels.append(
                        pd.DataFrame(
                            {"series": series, "time": rows.index, "row": list(rows.to_numpy())}
                        )
                    )
                elif name in many:
                    dropped += dropped_rows(
                        series, {f"series with under {self.min_periods} periods": 1}
                    )
                else:
                    raise ValueError(
                        f"{series} has {periods} periods; min_periods is {self.min_periods}."
                    )
        if not panels:
            raise ValueError(
                f"Shard {shard[0]} has no series of {self.min_periods} periods. Use fewer shards."
            )
        return {"panels": pd.concat(panels, ignore_index=True), "dropped": dropped_table(dropped)}

    def _quantiles(self, content: Samples | Quantiles) -> pd.DataFrame:
        if isinstance(content, Quantiles):
            return content.rows
        values = content.values
        if content.season is not None:  # Remove the seasonal profile of the training periods.
            periods = values.index.unique().sort_values()
            training = values.index < periods[self._start(len(periods))]
            profile = values[training].groupby(content.season[training]).mean()
            values = (
                values
                - profile.reindex(content.season, fill_value=values[training].mean()).to_numpy()
            )
        return to_quantiles(values.index, values, self.quantiles)

    def _start(self, periods: int) -> int:
        return int(round(self.train_fraction * periods, 9))

    def folds(self, prepared: Tables, features: Features, shard: Shard) -> Iterator[Fold]:
        for series, panel in prepared["panels"].groupby("series", sort=False):
            Q, times, start = (
                np.stack(panel["row"]),
                pd.DatetimeIndex(panel["time"]),
                self._start(len(panel)),
            )
            actual = Q[start:]
            if self.forecast_next:
                times = times.append(
                    calendars.complete(pd.DataFrame(index=times), ahead=1).index[-1:]
                )
                actual = np.vstack([actual, np.full(Q.shape[1], np.nan)])
            yield Fold(
                series=series,
                seed=0,
                horizon=1,
                origin=times[start - 1 : -1],
                target=times[start:],
                X_train=Q[:start],
                y_train=None,
                X_test=Q[start:],
                actual=actual,
            )
