"""Forecasting models, and the tests that judge them.

Every name below is at the top of the package, and has a help page of its own, such as
``help(roadtest.evaluate)``. Bad input raises ValueError.

Whole jobs
    evaluate: score and test forecasts that you already have.
    backtest: forecast a series from a moving origin, and compare the models.
    run_study: run any study that a config can describe.

Point models: ``fit(X, y)``, then ``predict(X)``
    LGBPlus, LGBAPlus, OLS, Ridge, KernelRidge, Forest, LightGBM, NeuralNet, Given.
    plot_channels, plot_importance and plot_history_weights draw what explains the first two.

Models of a series' own history, for `backtest`
    Naive, SeasonalNaive, Drift, RollingMean, ETS, ARIMA. Yours can subclass HistoryModel.

Interval models: ``fit(X, y)``, then ``predict_interval(X)``
    Conformal, around any regressor. TubeBoost, TubeNet, TubeLSTM and TubeKernel, on tube_loss.
    QuantileBoost, QuantileNet, QuantileLSTM, QuantileKernel, SQR, RQR, QD, GaussianNet, MixtureNet.

Quantile models: ``fit(X, y)``, then ``predict_quantiles(X)``
    MultiQuantileBoost, MultiQuantileNet.

Distribution models: ``fit(Q)``, then ``forecast()``; or ``backtest(Q, start)``
    WES, SpeedBlend, WAR, ATM, ODAM, DoDRM, RunningMean, RandomWalk. to_quantiles makes Q, and
    yours can subclass DistributionModel.

Tests
    Of accuracy: diebold_mariano, clark_west, giacomini_white, fluctuation_test.
    Of many models: model_confidence_set, superior_ability, holm.
    Of calibration: mincer_zarnowitz, efficiency_test, recalibrate.
    Of coverage: kupiec, christoffersen, dynamic_quantile.

Readers
    read_fred, read_fred_api, read_spf, read_bars, read_minute_index, read_fitted_index,
    read_london.
"""

import lazy_loader

__version__ = "0.3.0"

# The names are listed in __init__.pyi, and each is imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
