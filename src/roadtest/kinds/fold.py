"""The unit of work that a design hands to a model."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from roadtest._utils.types import Array

Columns = dict[str, Any]  # Columns of a table, by name. A single value stands for every row.


@dataclass(frozen=True, kw_only=True)
class Predictors:
    """Where the predictors of a backtest's fold came from, for the explanations.

    Attributes
    ----------
    series : list of str
        The series behind each column.
    own_series : str
        The series that is being forecast.
    descriptions : DataFrame or None
        A readable name and a group for each series, if the study has them.
    donors : ndarray or None
        The predictors at every origin of the period, if values are to be permuted among them.
    training_dates : ndarray
        The date of each training outcome.
    """

    series: list[str]
    own_series: str
    descriptions: pd.DataFrame | None
    donors: Array | None
    training_dates: Array


@dataclass(frozen=True, kw_only=True)
class History:
    """What a model of a series' own history is shown, in place of predictors.

    Attributes
    ----------
    training : ndarray
        The series that the model is fitted on.
    at_origins : list of ndarray
        The series up to each origin.
    weights : ndarray
        The weight of each following period in the outcome.
    """

    training: Array
    at_origins: list[Array]
    weights: Array


@dataclass(frozen=True, kw_only=True)
class Fold:
    """One fit, and the rows that it forecasts.

    Attributes
    ----------
    series : str
        The name under which the forecasts are scored.
    seed : int
        The seed of the split, the simulation or the model.
    horizon : int
        How many periods lie between an origin and its target; 0 for rows with no time order.
    origin, target : array-like
        For each forecast, when it is made and what it is about: dates, or row numbers.
    X_train, y_train : ndarray
        The training predictors and outcomes. A distribution model has only `X_train`.
    X_test : ndarray
        The predictors of the rows to forecast.
    actual : ndarray
        Their outcomes, with NaN where none is known yet.
    entry : str or None
        The config's data entry or target behind the series, if its name is not `series`.
    variant : str or None
        The backtest's variant, if it has any.
    period : str or None
        Which of the protocol's periods the fold belongs to.
    settings : dict
        Settings for any model that takes them, such as ``random_state``.
    columns : dict
        Further columns of the forecast table.
    calibration : tuple of ndarray, or None
        Predictors and outcomes that are kept apart to calibrate an interval.
    predictors : Predictors or None
        In a backtest, where the predictors came from.
    history : History or None
        For a model of the series' own history, that history. There are then no predictors.
    column_names : list of str, or None
        The names of the predictors.
    scored : bool
        False if the forecasts only serve others, as the errors behind the first intervals do.
    kept : ndarray of bool, or None
        Which of the forecasts enter the table, if not all.
    true_theta : float or None
        In a simulation of smoothing, the value that made the path.
    """

    series: str
    seed: int
    horizon: int
    origin: Any
    target: Any
    X_train: Any
    y_train: Any
    X_test: Any
    actual: Any
    entry: str | None = None
    variant: str | None = None
    period: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    columns: Columns = field(default_factory=dict)
    calibration: tuple[Array, Array] | None = None
    predictors: Predictors | None = None
    history: History | None = None
    column_names: list[str] | None = None
    scored: bool = True
    kept: Array | None = None
    true_theta: float | None = None
