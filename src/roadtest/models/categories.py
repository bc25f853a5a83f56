"""Categorical columns of a DataFrame, as one indicator for each category."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from roadtest._utils.types import Array, ArrayLike

MAX_CATEGORIES = 1_000  # In one column.


@dataclass(frozen=True)
class Indicators:
    """Replaces each column of dtype `category` by indicators of the categories seen in training.

    A missing or new category has missing indicators, which scaling fills with the training shares.

    Attributes
    ----------
    categories : dict
        The categories of each categorical column, by the column's position.
    """

    categories: dict[int, pd.Index]

    @classmethod
    def of(cls, X: ArrayLike) -> Indicators:
        """Find the categories in the training rows `X`."""
        categories: dict[int, pd.Index] = {}
        if not isinstance(X, pd.DataFrame):
            return cls(categories)
        for position, dtype in enumerate(X.dtypes):
            if not isinstance(dtype, pd.CategoricalDtype):
                continue
            seen = X.iloc[:, position].cat.remove_unused_categories().cat.categories
            if len(seen) > MAX_CATEGORIES:
                raise ValueError(
                    f"The column {X.columns[position]!r} has {len(seen):,} categories, and the "
                    f"limit is {MAX_CATEGORIES:,}. Merge the rare ones, or drop the column."
                )
            categories[position] = seen
        return cls(categories)

    def apply(self, X: ArrayLike) -> ArrayLike:
        """Return `X` with indicators in place of its categorical columns."""
        if isinstance(X, pd.DataFrame):
            self._refuse_other_text(X)
        if not self.categories:
            return X
        blocks = []
        for position, (_, column) in enumerate(pd.DataFrame(X).items()):
            if position in self.categories:
                blocks.append(_indicators(column, self.categories[position]))
            else:
                blocks.append(column.to_numpy(dtype=float, na_value=np.nan))
        return np.column_stack(blocks)

    def source_columns(self, n_columns: int) -> Array:
        """For each column that `apply` returns, which of the `n_columns` it was made from."""
        widths = np.ones(n_columns, dtype=int)
        for position, categories in self.categories.items():
            widths[position] = len(categories)
        return np.repeat(np.arange(n_columns), widths)

    def _refuse_other_text(self, X: pd.DataFrame) -> None:
        """Text may be labels or badly read numbers, and only the user knows which."""
        for position, dtype in enumerate(X.dtypes):
            if dtype.kind != "O" or position in self.categories:
                continue
            try:
                X.iloc[:, position].astype(float)
            except (ValueError, TypeError) as error:
                raise ValueError(
                    f"The column {X.columns[position]!r} is not numeric ({error}). If it holds "
                    'labels, convert it with .astype("category") before fitting.'
                ) from None


def _indicators(column: pd.Series, categories: pd.Index) -> Array:
    codes = categories.get_indexer(column.astype(object))
    indicators = np.equal.outer(codes, np.arange(len(categories))).astype(float)
    indicators[codes < 0] = np.nan
    return indicators
