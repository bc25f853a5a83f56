"""Rank the models of one pool, and test them on the very score that ranks them."""

import numpy as np
import pandas as pd

from roadtest._utils.storage import Tables
from roadtest._utils.types import Array
from roadtest.scoring.cells import Row
from roadtest.scoring.measures import Arrays, Measures, Pooling
from roadtest.scoring.pools import Part, Pool
from roadtest.scoring.settings import Scoring

WORST_SERIES = 10
DECIDING_SHARE = 0.95  # A series with more of the loss than this must be in other units.


class Ranking:
    """The tables of one `pool`, whose columns `keys` say which it is.

    `measures` are computed from its `rows`. `scoring` and `pooling` say how to test and to weigh.
    """

    def __init__(
        self,
        pool: Pool,
        rows: pd.DataFrame,
        keys: Row,
        measures: Measures,
        scoring: Scoring,
        pooling: Pooling,
    ) -> None:
        self.pool, self.keys, self.measures, self.scoring = pool, keys, measures, scoring
        self.whole = pool.whole()
        self.tested = {name: pool.spread(rows[name]) for name in measures.tested}
        self.cell_sums = pool.sums_of(measures.of_rows) | {"loss": pool.cell_sums(pool.losses)}

        known = pooling.scales if pooling.scales is not None else pd.DataFrame()
        known = known.reindex(index=pool.index.series, columns=["mae", "mse"]).astype(float)
        self.history = {name: known[name].where(known[name] > 0).to_numpy() for name in known}
        self.ranked_by, self.scale = self._choose_scale(pooling)

    def _choose_scale(self, pooling: Pooling) -> tuple[str, Array | None]:
        """Return the ranking's column, and what divides the loss of each of the table's series."""
        whole, measures = self.whole, self.measures
        if len(whole.series) == 1 or not measures.has_units:
            return measures.ranked_by, None
        has_history = not np.isnan(self.history["mae"][whole.series]).all()
        if has_history and measures.history_scale:
            return measures.scaled_ranked_by, self.history[measures.history_scale]
        totals = whole.series_sums(self.pool.cell_sums(np.abs(self.pool.losses))).mean(axis=0)
        means = totals / whole.sizes
        one_decides = means.max() > DECIDING_SHARE * means.sum() and np.count_nonzero(means) > 1
        if pooling.same_units and not has_history and not one_decides:
            return measures.ranked_by, None
        scale = np.full(len(self.pool.index.series), np.nan)
        scale[whole.series] = means
        return "relative_to_average", np.where(scale > 0, scale, np.nan)

    def tables(self) -> Tables:
        """Return the scores overall, by horizon and by series."""
        whole = self.whole
        overall = self.ranked(whole)
        by_horizon = []
        for horizon, part in self.pool.by_horizon():
            is_whole = len(part.cases) == len(whole.cases)
            table = overall.copy() if is_whole else self.ranked(part)
            table.insert(0, "horizon", horizon)
            by_horizon.append(table.drop(columns="dropped"))
        tables = {"overall": overall, "by_horizon": pd.concat(by_horizon, ignore_index=True)}
        tables["by_series"] = self._by_series()
        if len(whole.series) > 1 and len(self.pool.models) > 1:
            tables["worst_series"] = self._worst_series(overall["model"].iloc[0])
        return tables

    def _series_means(self, part: Part) -> Arrays:
        return {name: part.series_sums(sums) / part.sizes for name, sums in self.cell_sums.items()}

    def _scale_free(self, part: Part, means: Arrays) -> Arrays:
        scales = {name: scale[part.series] for name, scale in self.history.items()}
        return self.measures.scaled(means, scales)

    def _series_scores(self, part: Part, mean_losses: Array) -> Array:
        """Return each model's score on each series, scaled if the ranking is."""
        if self.scale is not None:
            mean_losses = mean_losses / self.scale[part.series]
        return np.sqrt(mean_losses) if self.measures.root else mean_losses

    def _ratios(self, scores: Array) -> Array:
        if self.scoring.benchmark not in self.pool.models or not self.measures.has_ratios:
            return np.full(scores.shape, np.nan)
        benchmark = scores[self.pool.models.index(self.scoring.benchmark)]
        return scores / np.where(benchmark > 0, benchmark, np.nan)

    def _tested_losses(self, part: Part, series_scores: Array) -> tuple[Array, Array]:
        """Return losses and weights for each case, whose mean is what the models are ranked by."""
        losses = self.pool.losses.take(part.cases, axis=1)
        if self.scale is None:
            return losses, np.ones(len(part.cases))
        scale = self.scale[part.series]
        counts = ~np.isnan(scale)
        slopes = np.where(counts, 1 / scale, 0)
        if self.measures.root:
            # The tangent of the square root at a series' mean has the root's mean and variance.
            roots = np.where(counts, series_scores, 0)
            for loss, root in zip(losses, roots, strict=True):
                loss *= part.for_each_case(slopes / np.where(root > 0, 2 * root, np.inf))
                loss += part.for_each_case(root / 2)
        else:
            losses *= part.for_each_case(slopes)
        return losses, part.for_each_case(counts / part.sizes)

    def ranked(self, part: Part) -> pd.DataFrame:
        """Return a row for each model on this `part`, best first."""
        means = self._series_means(part)
        n = len(part.cases)
        columns: Row = {"model": self.pool.models, "n": n}
        columns |= self.measures.from_means({name: means[name] @ part.sizes / n for name in means})
        for name, by_series in self._scale_free(part, means).items():
            columns[name] = _mean_where_defined(by_series)

        series_scores = self._series_scores(part, means["loss"])
        if self.scale is None:
            scores, unscaled = columns[self.ranked_by], 0
        else:
            scores = columns[self.ranked_by] = _mean_where_defined(series_scores)
            unscaled = int(np.isnan(self.scale[part.series]).sum())
        columns["ratio"] = self._ratios(scores)
        columns |= self.measures.further_tests(part, self.tested, self.keys)
        scoring = self.scoring
        if unscaled == len(part.series):
            scoring = scoring.model_copy(update={"tests": []})
        columns |= part.compare(*self._tested_losses(part, series_scores), scoring)
        columns |= {
            "ranked_by": self.ranked_by,
            "n_series": len(part.series),
            "n_unscaled": unscaled,
            "dropped": self.pool.dropped,
        }
        return pd.DataFrame(columns).take(np.argsort(scores, kind="stable")).reset_index(drop=True)

    def _by_series(self) -> pd.DataFrame:
        whole, models = self.whole, self.pool.models
        means = self._series_means(whole)
        columns = self.measures.from_means(means) | self._scale_free(whole, means)
        columns["ratio"] = self._ratios(columns[self.measures.ranked_by])
        keys = {
            "series": self.pool.index.series[whole.series].repeat(len(models)),
            "model": pd.Index(models)[np.tile(np.arange(len(models)), len(whole.series))],
            "n": whole.sizes.repeat(len(models)),
        }
        return pd.DataFrame(keys | {name: values.T.ravel() for name, values in columns.items()})

    def _worst_series(self, winner: str) -> pd.DataFrame:
        """Return the series on which the overall winner is furthest behind the best model."""
        whole, models = self.whole, self.pool.models
        scores = self._series_scores(whole, self._series_means(whole)["loss"])
        own = scores[models.index(winner)]
        behind = own - scores.min(axis=0)
        worst = np.argsort(-behind, kind="stable")[:WORST_SERIES]
        worst = worst[behind[worst] > 0]
        return pd.DataFrame(
            {
                "series": self.pool.index.series[whole.series[worst]],
                "model": winner,
                "score": own[worst],
                "best_model": pd.Index(models)[scores[:, worst].argmin(axis=0)],
                "best_score": scores[:, worst].min(axis=0),
            }
        )


def _mean_where_defined(by_series: Array) -> Array:
    defined = ~np.isnan(by_series).any(axis=0)
    if not defined.any():
        return np.full(len(by_series), np.nan)
    return by_series[:, defined].mean(axis=1)
