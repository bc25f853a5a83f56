# docs/config.md describes every key.
format: 1

# Each paper is a folder, with its studies and its claims. Its name is a target too.
papers: [papers/lgbplus, papers/wes, papers/tube]

# A suite lists studies, or the suites of papers. It is a Snakemake target; the first is the default.
suites:
  paper: [lgbplus, wes, tube]
  paper_full: [lgbplus, wes_full, tube_full]
  demo: [demo_macro, demo_returns, demo_sweep, demo_diabetes, demo_elnino]
  slice: [macro_cases, wes_indices, wes_households, tube_servo]
  all_households: [wes_all_households]

# The demo: the same rules, on data that our dependencies ship.
studies:
  demo_macro:
    kind: point
    title: "Point forecasts: US unemployment and GDP"
    about: statsmodels' macrodata. The models are smaller than the paper's, so that the demo is quick.
    data:
      macrodata: {reader: macrodata}
    protocol:
      design: backtest
      targets:
        unemployment: {series: unemp, transform: difference}
        gdp: {series: realgdp, transform: log_difference}
      horizons: [1, 4]
      periods: {test: {start: 1995Q1}}
      refit_every: 20
    models:
      ar4: {model: OLS, features: own_lags}
      faar: {model: OLS, features: factors}
      ridge: {model: Ridge}
      forest: {model: Forest, params: {n_trees: 100}}
      lightgbm: {model: LightGBM}
      lgbplus: {model: LGBPlus, params: {n_members: 3}, explain: [channels, importance]}
      lgbaplus: {model: LGBAPlus}
    scoring: {nests_benchmark: [faar]}

  demo_returns:
    kind: distribution
    title: "Distributions: each month's daily stock returns"
    about: The S&P 500 and the NASDAQ, 1999 to 2018, from arch.
    data:
      sp500: {reader: daily_returns, index: sp500}
      nasdaq: {reader: daily_returns, index: nasdaq}
    protocol: {design: expanding, quantiles: 20}
    models:
      wes: {model: WES, explain: [estimates, loss_curve]}
      war: {model: WAR}
      atm: {model: ATM}
      odam: {model: ODAM}
      dodrm: {model: DoDRM}
      running_mean: {model: RunningMean}

  demo_sweep:
    kind: interval
    title: "Intervals: moving the tube on skewed noise"
    about: Simulated data. A smaller r moves the interval down, to where the outcomes are dense.
    data:
      chi2: {reader: sinc, noise: chi2_3, n: 1000, x_range: [-4, 4]}
    protocol: {design: splits, seeds: 3, coverage: 0.8}
    models:
      tube: {model: TubeKernel, params: {calibrate: false, validation_fraction: 0, max_centres: 50, warm_up: 0}, grid: {r: [0.1, 0.3, 0.5, 0.7]}}

  demo_diabetes:
    kind: interval
    title: "Intervals: diabetes progression"
    about: scikit-learn's diabetes data, over five random splits.
    data:
      diabetes: {reader: diabetes}
    protocol: {design: splits, seeds: 5, coverage: 0.9}
    models:
      tube_net: {model: TubeNet, params: {steps: 1500}}
      tube_boost: {model: TubeBoost}
      quantile_boost: {model: QuantileBoost}

  demo_elnino:
    kind: interval
    title: "Intervals: Pacific sea temperature, a month ahead"
    about: statsmodels' El Nino series. The last 30% is the test.
    data:
      elnino: {reader: elnino}
    protocol: {design: splits, ordered: true, test_fraction: 0.3, seeds: 1, coverage: 0.9}
    models:
      q_lstm: {model: QuantileLSTM, params: {steps: 600}}
      t_lstm: {model: TubeLSTM, params: {steps: 600}}
