"""A referee's report on any forecasts, by the same scoring as the workflow's."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, Unpack, get_args

import pandas as pd

from roadtest._utils.checks import require_choice, require_count, require_share
from roadtest.datasets.sheet import FileOptions, TableSource
from roadtest.evaluation import PointLoss
from roadtest.evaluation.bootstrap import MAX_DRAWS, MAX_MEANS
from roadtest.kinds.assess import assess
from roadtest.referee.reading import Forecasts, load_forecasts
from roadtest.referee.roles import Choices
from roadtest.reporting.evaluation import Evaluation
from roadtest.scoring.settings import Scoring


def evaluate(
    data: TableSource | Sequence[TableSource] | Mapping[str, TableSource],
    actual: str | None = None,
    *,
    outcomes: TableSource | pd.Series | None = None,
    vintage: Literal["first", "latest"] | None = None,
    history: TableSource | pd.Series | None = None,
    season: int | None = None,
    time: str | None = None,
    origin: str | None = None,
    horizon: int | str | None = None,
    series: str | Sequence[str] | None = None,
    models: Sequence[str] | None = None,
    model_column: str | None = None,
    forecast_column: str | None = None,
    lower: str | None = None,
    upper: str | None = None,
    ignore: Sequence[str] | None = None,
    roles: Mapping[str, str] | None = None,
    benchmark: str | None = None,
    nested: Sequence[str] | None = None,
    loss: PointLoss | Callable[[Any, Any], Any] | None = None,
    quantile: float | None = None,
    coverage: float | None = None,
    by_cell: bool | None = None,
    level: float = 0.9,
    draws: int = 5000,
    seed: int = 0,
    **file_options: Unpack[FileOptions],
) -> Evaluation:
    """Score forecasts that you already have, and test which are best.

    Points, intervals, quantiles and values at risk may come as a column for each model, as a
    long table, or as statsforecast, mlforecast, neuralforecast, skforecast, Prophet, R's forecast,
    scoringutils, a hubverse hub or the Bank of England write them. Each column's role is found
    from its name and contents, and the output opens by listing them. Where a wrong guess would
    change the answer, a ValueError names the option that settles it.

    Parameters
    ----------
    data : DataFrame, path, list or dict
        The forecasts: a pandas or polars frame; a CSV (perhaps compressed), Excel or Parquet
        file; "-" for standard input; a list or a folder of tables; a dict from each model's name
        to its table; or a hub's folder.
    actual : str, optional
        The column of outcomes, unless it has a name like ``actual`` or ``y``.
    outcomes : DataFrame, Series or path, optional
        The outcomes, if they are in a table of their own: long, or with a column for each series.
        They are matched by date, and by the series' names as text.
    vintage : {"first", "latest"}, optional
        Which release to score against, if the outcomes have vintages. By default the latest,
        but the first for the Bank of England's files.
    history : DataFrame, Series or path, optional
        The series before they were forecast, laid out as `outcomes`. It scales MASE and RMSSE.
    season : int, at least 1, optional
        The lag of the naive forecast that gives that scale, such as 12. By default 1.
    time : str, optional
        The column with the date that is forecast. Without one, rows are taken to be in order.
    origin : str, optional
        The column with the date on which, or the fold in which, each forecast was made.
    horizon : int or str, optional
        The number of steps ahead (0 is a nowcast), or the column that holds it. By default it is
        counted on the calendar from the origin, or else is 1.
    series : str or list of str, optional
        The columns that tell the series apart.
    models : list of str, optional
        Score only these models. In a wide table, these columns are forecasts whatever they hold.
    model_column, forecast_column : str, optional
        In a long table, the columns with the models' names and with their forecasts.
    lower, upper : str, optional
        The columns with the bounds of an interval.
    ignore : list of str, optional
        Columns to leave out.
    roles : dict, optional
        The role of any other column, such as ``{"tau": "quantile_level"}``. Beside those above,
        the roles are "coverage", "quantile_level", "value_at_risk", "expected_shortfall",
        "seed", "fold" and "output_type".
    benchmark : str, optional
        The model that the others are tested against. By default the first.
    nested : list of str, optional
        Models that nest the benchmark. They also get the Clark-West test.
    loss : {"squared", "absolute", "qlike", "pinball"} or callable, optional
        The loss of point forecasts, or a function of arrays of outcomes and forecasts that gives
        one for each. By default squared, or pinball if `quantile` is set.
    quantile : float between 0 and 1, optional
        The forecasts are of this quantile, such as 0.01 for a 1% value at risk. If the table
        states several levels, only this one is scored.
    coverage : float between 0 and 1, optional
        The level of the intervals. If the table states several, only this one is scored.
    by_cell : bool, optional
        Whether to test each series at each horizon as well. By default, only if there are few.
    level : float between 0 and 1, default 0.9
        The confidence level of the model confidence set.
    draws : int from 100 to 100,000, default 5000
        The number of bootstrap draws.
    seed : int, default 0
        The seed of the bootstrap.
    **file_options
        For a file that is ambiguous: ``decimal`` ("," or "."), ``day_first`` (bool), ``missing``
        (a list of codes such as -999), ``sheet`` and ``encoding``.

    Returns
    -------
    Evaluation
        It prints as a summary. `tables` holds every table as a DataFrame, `roles` what each
        column was taken to be, and `save(folder)` writes tables, figures and an HTML report.

    Examples
    --------
    >>> import pandas as pd
    >>> import roadtest as rt
    >>> frame = pd.DataFrame(
    ...     {
    ...         "date": pd.date_range("2024-01-01", periods=8, freq="MS"),
    ...         "actual": [12, 15, 11, 18, 14, 19, 13, 17],
    ...         "naive": [10, 12, 15, 11, 18, 14, 19, 13],
    ...         "mine": [13, 14, 12, 16, 15, 18, 14, 18],
    ...     }
    ... )
    >>> result = rt.evaluate(frame)
    >>> result.roles["role"].tolist()
    ['time', 'actual', 'forecast', 'forecast']
    >>> result.tables["overall"]["model"].tolist()
    ['mine', 'naive']
    """
    require_count("draws", draws, 100, MAX_DRAWS)
    require_count("seed", seed, 0)
    for name, share in {"level": level, "quantile": quantile, "coverage": coverage}.items():
        if share is not None:
            require_share(name, share)
    require_choice("vintage", vintage, ["first", "latest", None])
    if horizon is not None and not isinstance(horizon, str):
        require_count("horizon", horizon, 0)
    if season is not None:
        require_count("season", season)
        if history is None:
            raise ValueError("A season only scales errors by the past. Set the option history too.")
    loss_name = _loss_name(loss, quantile)

    columns_by_role = {
        "actual": actual,
        "time": time,
        "origin": origin,
        "horizon": horizon if isinstance(horizon, str) else None,
        "series": series,
        "model": model_column,
        "forecast": forecast_column,
        "lower": lower,
        "upper": upper,
        "unused": ignore,
    }
    choices = Choices(
        roles=_roles_by_column(columns_by_role, roles or {}),
        models=_as_list(models) or None,
        horizon=None if isinstance(horizon, str) else horizon,
        coverage=coverage,
        quantile=quantile,
    )
    found = load_forecasts(
        data,
        choices,
        outcome_table=outcomes,
        history_table=history,
        vintage=vintage,
        file_options=file_options,
    )
    for_points = {"loss": loss, "quantile": quantile, "nested": nested, "history": history}
    if loss == "pinball" and "quantile" in found.tables:
        del for_points["loss"]
    _require_points(found, for_points)
    _require_models(found, benchmark, _as_list(nested), draws)

    scoring = Scoring(
        benchmark=benchmark,
        loss=loss_name,
        quantile=quantile or 0.5,
        nests_benchmark=_as_list(nested),
        level=level,
        draws=draws,
        seed=seed,
    )
    return assess(
        found.tables,
        scoring,
        history=found.history,
        season=season or 1,
        loss=loss if callable(loss) else None,
        roles=found.roles,
        opening=found.opening,
        by_cell=by_cell,
        source=found.name,
    )


def _as_list(names: str | Sequence[str] | None) -> list[str]:
    if names is None:
        return []
    return [names] if isinstance(names, str) else [str(name) for name in names]


def _roles_by_column(columns_by_role: dict[str, Any], others: Mapping[str, str]) -> dict[str, str]:
    roles = dict(others)
    for role, columns in columns_by_role.items():
        for column in _as_list(columns):
            if roles.setdefault(column, role) != role:
                raise ValueError(
                    f"{column!r} cannot be both {roles[column]} and {role}. Choose one."
                )
    return roles


def _loss_name(loss: Any, quantile: float | None) -> PointLoss:
    if loss is not None and not callable(loss):
        require_choice("loss", loss, get_args(PointLoss))
    if quantile is None:
        return "squared" if loss is None or callable(loss) else loss
    if loss not in (None, "pinball"):
        raise ValueError("A quantile is scored by the pinball loss. Leave out the option loss.")
    return "pinball"


def _require_points(found: Forecasts, options: dict[str, Any]) -> None:
    for option, value in options.items():
        if value is not None and "point" not in found.tables:
            raise ValueError(f"{found.name} has no point forecasts. Leave out the option {option}.")


def _require_models(found: Forecasts, benchmark: str | None, nested: list[str], draws: int) -> None:
    by_kind = {kind: list(table["model"].cat.categories) for kind, table in found.tables.items()}
    everyone = list(dict.fromkeys(name for names in by_kind.values() for name in names))
    if benchmark is not None:
        require_choice("model", benchmark, everyone)
    for name in nested:
        require_choice("model", name, by_kind["point"])
        if name == (benchmark or by_kind["point"][0]):
            raise ValueError(f"{name!r} is the benchmark. Leave it out of the option nested.")
    require_count(f"With {len(everyone)} models, draws", draws, 100, MAX_MEANS // len(everyone))
