# Your own studies. `roadtest run` writes results/mine/report.html. The sample files are made up:
# point `file` at your own CSV, Excel or Parquet, and delete the studies that you do not need.
format: 1

suites:
  mine: [monthly, daily_load, houses]

studies:
  # Point forecasts of one or more columns of a dated table.
  monthly:
    kind: point  # With `interval` and interval models, the same protocol gives prediction intervals.
    title: Monthly sales
    data:
      table: {reader: panel, file: sample_monthly.csv}  # For a FRED-MD or FRED-QD file: reader: fred
    protocol:
      design: backtest
      targets:
        sales growth: {series: sales, transform: log_difference}  # Or level, difference, log.
      codes: {sales: 5, rate: 2}  # Make predictors stationary: 2 difference, 5 log difference. Default: 1, as is.
      horizons: [1, 3]
      periods:
        test: {start: 2019-01}  # Without `periods`, the last 30% of dates.
      refit_every: 12
      window: null  # A number of rows makes the window roll.
      forecast_next: true
    models:  # The first is the benchmark.
      ar: {model: OLS, features: own_lags}
      lgbplus: {model: LGBPlus, params: {n_members: 5}, explain: [channels, importance]}
      elastic_net: {model: sklearn.linear_model.ElasticNet, params: {alpha: 0.001}}  # Any scikit-learn regressor.

  # Forecasts of a whole distribution: here, of each day's 24 readings.
  daily_load:
    kind: distribution
    title: Each day's distribution of load
    data:
      load: {reader: samples, file: sample_readings.csv, time: time, value: load, period: D}  # Or h, W, M, Q, Y.
    protocol: {design: expanding, quantiles: 24, train_fraction: 0.7, forecast_next: true}
    models:
      wes: {model: WES, explain: [estimates, loss_curve]}
      speed_blend: {model: SpeedBlend}
      running_mean: {model: RunningMean}

  # Prediction intervals for rows with no time order.
  houses:
    kind: interval
    title: House prices
    data:
      houses: {reader: examples, file: sample_houses.csv, target: price}  # Also: ignore: [...], categories: [...]
    protocol: {design: splits, seeds: 3, coverage: 0.9}
    models:
      tube_boost: {model: TubeBoost}
      tube_net: {model: TubeNet, params: {r: auto, steps: 2000}}
      quantile_boost: {model: QuantileBoost}
