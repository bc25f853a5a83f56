"""Compare one table with its reference, as tightly as each row's model allows.

Trees, linear models and distribution models give the same figures on any processor. A model that
is trained by gradient steps does not: other rounding steers it, as another seed would. Such a
model says so by the class attribute ``sensitive_to_rounding``, and is called a network here.
"""

import math
import re
from dataclasses import dataclass, field

import pandas as pd

from roadtest.reporting.claims.estimates import margin_of

KEYS = [
    *["sample", "series", "horizon", "model", "variant", "calibration", "moment", "variable"],
    *["lag", "noise", "true_theta", "length", "target", "window", "setting", "data", "cause"],
    *["level", "quantile_level", "past"],
]
COUNTS = {"n", "dropped", "seeds", "runs", "count", "coverage", "expected", "first", "last"}
LABELS = re.compile(r".*_entry|grid_.*")
PVALUES = re.compile(r".*(pvalue|holm)")
# Columns that depend on the other models of the table, on all of the study's, or on the benchmark.
OF_THE_FIELD = re.compile(r".*(mcs|rank|block).*")
OF_THE_STUDY = re.compile(r".*holm")
OF_THE_BENCHMARK = re.compile(r"(relative|dm|gw|fluctuation|clark_west|most_unequal)_.*|ratio|note")
IF_BOUNDS_CROSS = {"picp_unsorted", "picp_unsorted_se", "mpiw_unsorted", "mpiw_unsorted_se"}

SAME_MACHINE = 2e-5  # The files keep six digits.
OTHER_MACHINE = 1e-3
OTHER_MACHINE_PVALUE = 0.005
NEAR_ZERO = 1e-6  # Of the largest figure of a series, since a tiny difference has few good digits.
STANDARD_ERRORS = 4  # Of the difference between two runs. A table has hundreds of cells.
# A network's scores, and the share by which each may move where one seed cannot measure its noise.
# The interval score is not among them, since a few far misses can move it by half.
ONE_SEED = {"rmse": 0.15, "relative_rmse": 0.15, "r2": 0.15, "picp": 0.15, "mpiw": 0.25}
SCORE_TABLES = re.compile(r"(accuracy|tests|fit|intervals|overall|by_horizon|by_series).*")


@dataclass(frozen=True)
class Tolerance:
    """What decides how far a study's figures may move.

    Attributes
    ----------
    same_machine : bool
        Whether the run had the reference's processor and libraries. Then every cell must agree.
    networks : frozenset of str
        The study's models that are sensitive to rounding.
    benchmark : str
        The model to which the others are compared.
    """

    same_machine: bool
    networks: frozenset[str] = frozenset()
    benchmark: str = ""


@dataclass
class Comparison:
    """How many cells were `compared` and `skipped`, and a line on each that `moved`."""

    compared: int = 0
    skipped: int = 0
    moved: list[str] = field(default_factory=list)


def compare_table(
    name: str, expected: pd.DataFrame, found: pd.DataFrame, tolerance: Tolerance
) -> Comparison:
    """Compare the table `name` as `found` in a run with the one `expected`, within `tolerance`."""
    networks = frozenset() if tolerance.same_machine else tolerance.networks
    if networks and name.endswith("worst_series"):  # Even its rows turn on which model won.
        return Comparison(skipped=expected.size)
    lone_columns = set(expected) ^ set(found)
    if lone_columns - (IF_BOUNDS_CROSS if networks else set()):
        return Comparison(moved=[f"the columns differ: {', '.join(sorted(lone_columns))}"])

    keys = [key for key in KEYS if key in expected]
    expected, found = _indexed(expected, keys), _indexed(found, keys)
    comparison = Comparison()
    for rows, others, fate in [(expected, found, "is missing"), (found, expected, "is new")]:
        for row in rows.index[~rows.index.isin(others.index)]:
            comparison.moved.append(f"the row {_place(keys, row)} {fate}")
    expected = expected[expected.index.isin(found.index)]
    found = found.reindex(expected.index)

    for column in expected.columns.difference([*keys, *lone_columns], sort=False):
        allowed = _allowed(name, expected, column, tolerance, networks)
        old, new = expected[column], found[column]
        agrees = (old == new) | (old.isna() & new.isna())
        if old.dtype.kind in "fi" and new.dtype.kind in "fi":
            agrees |= (old - new).abs() <= allowed
        compared = allowed < math.inf
        comparison.compared += int(compared.sum())
        comparison.skipped += int((~compared).sum())
        for row in expected.index[compared & ~agrees]:
            comparison.moved.append(
                f"{column} at {_place(keys, row)} was {old[row]}, and is {new[row]}"
            )
    return comparison


def _indexed(table: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Index the rows by their keys as text, and by their order where the keys do not differ."""
    labels = table[keys].astype(object).where(table[keys].notna(), "").astype(str)
    labels["any"] = ""  # A table may have no key.
    labels["order"] = labels.groupby(list(labels)).cumcount()
    return table.set_axis(pd.MultiIndex.from_frame(labels.add_prefix("by_")))


def _place(keys: list[str], row: tuple[str, ...]) -> str:
    return ", ".join(f"{key}={value}" for key, value in zip(keys, row, strict=False) if value)


def _allowed(
    name: str, table: pd.DataFrame, column: str, tolerance: Tolerance, networks: frozenset[str]
) -> pd.Series:
    """How far each cell of a column may move. It is infinite for one that is not compared."""
    if column in COUNTS or LABELS.fullmatch(column):
        return pd.Series(0.0, table.index)
    allowed = _rounding(table, column, tolerance.same_machine)
    if not networks:
        return allowed
    if "model" not in table:  # Such a table tests all of the models at once.
        return allowed + math.inf

    is_network = table["model"].isin(networks)
    if (
        OF_THE_STUDY.fullmatch(column)
        or (OF_THE_FIELD.fullmatch(column) and is_network.any())
        or (OF_THE_BENCHMARK.fullmatch(column) and tolerance.benchmark in networks)
    ):
        return allowed + math.inf
    if column in ONE_SEED and SCORE_TABLES.fullmatch(name):
        return allowed.mask(is_network, allowed + _seed_noise(table[is_network], column))
    return allowed.mask(is_network, math.inf)


def _rounding(table: pd.DataFrame, column: str, same_machine: bool) -> pd.Series:
    if table[column].dtype.kind not in "fi":
        return pd.Series(0.0, table.index)
    sizes = table[column].abs().replace(math.inf, 0).fillna(0).astype(float)
    largest = sizes.groupby(table["series"]).transform("max") if "series" in table else sizes.max()
    if same_machine:
        return SAME_MACHINE * sizes + NEAR_ZERO**2 * largest
    on_pvalue = OTHER_MACHINE_PVALUE if PVALUES.fullmatch(column) else 0
    return OTHER_MACHINE * sizes + NEAR_ZERO * largest + on_pvalue


def _seed_noise(networks: pd.DataFrame, column: str) -> pd.Series:
    """From the reference alone, so that a noisy run cannot excuse itself."""
    sizes = networks[column].abs().fillna(0)
    if f"{column}_se" not in networks:
        return ONE_SEED[column] * sizes
    errors = networks[f"{column}_se"]
    # A few seeds can agree by chance, so no row is held to less than the table's usual noise.
    errors = errors.clip(lower=(errors / sizes).median() * sizes)
    # Student's t widens the allowance where the noise itself was measured on few seeds.
    errors *= networks["seeds"].map(lambda seeds: margin_of(1, max(seeds, 2)) / margin_of(1))
    return (STANDARD_ERRORS * math.sqrt(2) * errors).fillna(ONE_SEED[column] * sizes)
