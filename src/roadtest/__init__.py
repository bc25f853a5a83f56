"""Forecasting models, and the tests that judge them. Each name is imported on first use."""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

_NAMES = {
    "models.boosting.competition": ["LGBPlus"],
    "models.boosting.alternating": ["LGBAPlus"],
    "models.benchmarks": ["OLS", "Given", "Ridge", "KernelRidge", "Forest"],
    "models.lightgbm": ["LightGBM"],
    "models.networks.regressor": ["NeuralNet"],
    "models.distributions.wes": ["WES"],
    "models.distributions.war": ["WAR"],
    "models.distributions.atm": ["ATM"],
    "models.distributions.odam": ["ODAM"],
    "models.distributions.dodrm": ["DoDRM"],
    "models.distributions.blend": ["SpeedBlend"],
    "models.distributions.naive": ["RunningMean", "RandomWalk"],
    "models.distributions.quantiles": ["to_quantiles"],
    "models.intervals.loss": ["tube_loss"],
    "models.intervals.tube": ["TubeNet", "TubeLSTM", "TubeKernel"],
    "models.intervals.boost": ["TubeBoost"],
    "models.intervals.quantile_boost": ["QuantileBoost"],
    "models.intervals.rivals": [
        "QuantileNet", "QuantileLSTM", "QuantileKernel", "SQR", "RQR", "QD", "GaussianNet", "MixtureNet",
    ],
    "models.intervals.conformal": ["Conformal"],
    "evaluation.accuracy": ["diebold_mariano", "clark_west", "giacomini_white", "fluctuation_test"],
    "evaluation.calibration": ["mincer_zarnowitz", "efficiency_test", "recalibrate"],
    "evaluation.confidence_set": ["model_confidence_set"],
    "evaluation.coverage": ["kupiec", "christoffersen"],
    "evaluation.multiple": ["superior_ability", "holm"],
    "datasets.fred": ["read_fred"],
    "datasets.fred_api": ["read_fred_api"],
    "datasets.spf": ["read_spf"],
    "datasets.intraday": ["read_bars", "read_minute_index", "read_fitted_index"],
    "datasets.london": ["read_london"],
    "reporting.figures.explanations": ["plot_channels", "plot_importance", "plot_history_weights"],
    "referee": ["evaluate"],
}  # fmt: skip
HOMES = {name: f"{__name__}.{module}" for module, names in _NAMES.items() for name in names}
__all__ = list(HOMES)


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
