"""What people and their tools call the columns of a table of forecasts. This file is only data.

Names are written as `plain_name` gives them: in lower case, with an underscore between words.
"""

from dataclasses import dataclass, field


def _words(text: str) -> list[str]:
    return text.split()


# The usual names for each role, the likeliest first. The output of statsforecast, mlforecast,
# neuralforecast and R's forecast needs no more than these and the patterns in `column_names`.
NAMES = {
    "actual": _words(
        "actual y actuals observed outcome realized realised truth y_true true true_value "
        "actual_value observed_value observation outturn ground_truth y_test y_actual return "
        "returns pnl"
    ),
    "time": _words(
        "target_end_date target_date target_time target_period valid_time valid_date "
        "delivery_date date time ds target period datetime timestamp quarter qtr month year week "
        "day"
    ),
    "origin": _words(
        "origin cutoff cutoff_date cut_off origin_date origin_time forecast_origin reference_date "
        "forecast_date forecast_time vintage_date vintage issue_date issue_time issued issued_at "
        "init_time run_date run_time as_of as_of_date asof made made_on made_at created "
        "created_at survey_date snapshot_date prediction_date train_end"
    ),
    "horizon": _words("horizon forecast_horizon fh lead_time steps_ahead"),
    "series": _words(
        "series unique_id series_id series_name item_id id variable location region country "
        "store store_id shop shop_id item sku product product_id ticker symbol asset station "
        "site"
    ),
    "model": _words("model model_id model_name method forecaster algorithm team"),
    "seed": ["seed"],
    "fold": _words("fold split window cv_fold"),
    "forecast": _words(
        "forecast prediction predicted yhat y_hat y_pred pred point_forecast forecast_value "
        "predicted_value fcst point value"
    ),
    "coverage": _words("coverage interval_range confidence confidence_level level"),
    "quantile_level": _words("quantile_level quantile tau q percentile probability level"),
    "vintage": _words("vintage_date vintage as_of realtime_start release_date issue_date issue"),
}
GAINS = ["return", "returns", "pnl"]  # Outcomes of these names are never losses.
# Either of these names the series alone, and whatever it holds.
SERIES_NAMES = ["series", "unique_id"]
# Columns that keep the books, and are never a forecast.
BOOKKEEPING = _words(
    "unnamed:_0 index level_0 row row_id row_number obs # no nr t n id fold split window cv_fold "
    "iteration run trial weekday day_of_week dow hour note notes comment comments remarks "
    "unit units"
)
# Names that end so describe a forecast: its error, or its spread.
DESCRIBES = _words(
    "error errors err residual residuals resid ae se ape mape smape std sd stdev stderr width "
    "flag id version number"
)
# Words in the name of a predictor, or of a remark on a forecast. A model's may have them too.
OTHER_WORDS = set(
    _words(
        "price prices unit promo promotion discount holiday temperature temp rain humidity cost "
        "stock inventory spend traffic visitors population volume variance feature weight weights "
        "mae mse rmse bias diff difference abs pct accuracy runtime size round"
    )
)
# A name that is made of these alone is a forecast's, whatever its column holds.
FORECAST_WORDS = set(
    _words(
        "forecast forecasts fcst fc pred predicted prediction yhat hat model benchmark baseline "
        "naive seasonal mean median average avg hist historic historical constant zero rw drift ar "
        "arima ets theta garch har last lag lagged prev previous oracle perfect auto train const "
        "flat rolling moving"
    )
)
OUTCOME_WORDS = set(_words("actual actuals observed outcome realized realised revised outturn"))


@dataclass(frozen=True)
class Layout:
    """The table that some tool writes.

    Attributes
    ----------
    name : str
        The tool.
    signature : list of str
        A table that has all of these columns has this layout.
    roles : dict
        The roles of columns, where `NAMES` would miss or mistake them.
    others : str, optional
        The role of each column that is left over.
    text_names_series : bool
        Whether each further column of text helps to name the series.
    vintage : str
        The release of the outcomes that the tool's users score against.
    """

    name: str
    signature: list[str]
    roles: dict[str, str] = field(default_factory=dict)
    others: str | None = None
    text_names_series: bool = False
    vintage: str = "latest"


# A table has the first of these layouts that it fits.
LAYOUTS = [
    Layout(
        "roadtest",
        signature=["series", "model", "seed", "horizon", "origin", "target"],
        roles={"target": "time", "series": "series", "lower": "lower", "upper": "upper"},
        others="unused",
    ),
    Layout(
        "hubverse",
        signature=["output_type", "output_type_id", "value"],
        roles={
            "output_type": "output_type",
            "output_type_id": "quantile_level",
            "target": "series",
        },
        others="series",
    ),
    Layout(
        "scoringutils",
        signature=["observed", "predicted", "model"],
        roles={"location_name": "unused", "sample_id": "sample"},
        text_names_series=True,
    ),
    Layout(
        "Bank of England",
        signature=["date", "vintage_date", "variable", "source", "forecast_horizon", "value"],
        roles={"source": "model", "unique_id": "unused"},
        others="series",
        vintage="first",  # Its levels are rebased over the years.
    ),
    Layout(
        "Prophet",
        signature=["ds", "yhat", "trend"],
        roles={"yhat": "forecast", "yhat_lower": "lower", "yhat_upper": "upper"},
        others="unused",
    ),
    Layout("skforecast", signature=["fold", "pred"], roles={"fold": "fold", "level": "series"}),
    Layout("skforecast", signature=["level", "pred"], roles={"level": "series"}),
]
NO_LAYOUT = Layout("", signature=[])

# A hub keeps a folder for each model in the first, and its outcomes in one of the others.
HUB_FORECASTS = "model-output"
HUB_OUTCOMES = ["target-data/time-series.csv", "target-data/time-series.parquet"]
