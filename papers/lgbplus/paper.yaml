title: LGB+
about: Goulet Coulombe, arXiv 2605.09740.

suites:
  lgbplus: [
    macro, macro_cases, macro_monte_carlo, macro_real_time, macro_fragility, macro_seeds,
    macro_monte_carlo_seeds,
  ]

labels:
  ar4: AR(4)
  faar: factor AR
  ols: OLS
  ridge: ridge
  kernel_ridge: kernel ridge
  forest: random forest
  lightgbm: LightGBM
  net: neural net
  lgbplus: LGB+
  lgbaplus: LGBA+
  lgbaplus_calibrated: LGBA+, calibrated
  spf: SPF
  spf_later: SPF, next survey
  gdp: GDP
  unemployment: unemployment
  production: industrial production
  inflation: CPI inflation
  housing: housing starts
  spread: term spread
  product_log: product-log
  friedman: Friedman 1
  trig_log: trig-log
  soft_radial: soft radial
  step_and_u: step and U
  rotated_sine: rotated sine
  pre: pre-COVID
  post: post-COVID
  CLAIMSx: initial claims
  PERMIT: building permits
  IPNMAT: nondurable materials output
  ISRATIOx: inventories to sales

# Every setting of every model is written out, so that a change of the library's defaults moves no
# result. Only `random_state` is not: a model takes the protocol's seed.
studies:
  macro:
    kind: point
    title: "LGB+: six US series from FRED-QD"
    about: >-
      Direct forecasts of a single quarter, 1, 2 and 4 quarters ahead, before and after COVID. Each
      model is refitted every 8 quarters on an expanding window.


      The paper's full text was not available. We inferred the vintage, the transforms of inflation
      and the spread, the survey's alignment, and that 2020 is left out of training: only then does
      the AR(4) have the error that the paper's figure for the survey implies. We chose which 42
      series to lag, and to fill a missing predictor with its training mean. SPF is the survey taken
      in the last observed quarter. The next survey knows six weeks more than the models.


      LGBA+ follows the author's R code, and both boosters are calibrated as the paper describes.
      LightGBM is cross-validated on five blocks of consecutive quarters, over four settings that
      we fixed beforehand. Ridge and kernel ridge are tuned on forward folds, and the net stops
      early on the last fifth of its rows.
    data:
      fred: &fred {reader: fred, file: fred-qd/2025-04.csv}
      names: {reader: fred_appendix, file: fred-qd/appendix.csv}
      spf_levels: {reader: spf, file: spf/2022Q1/medianLevel.xlsx}
      spf_growth: {reader: spf, file: spf/2026Q1/medianGrowth.xlsx}
    protocol: &macro_protocol
      design: backtest
      targets: &targets
        gdp: &gdp {series: GDPC1, transform: log_difference, survey: RGDP, periods: &from_2022 {post: {start: 2022Q1, end: 2025Q1}}}
        unemployment: &unemployment {series: UNRATE, transform: difference, survey: UNEMP, periods: *from_2022}
        production: &production {series: INDPRO, transform: log_difference, survey: INDPROD, periods: *from_2022}
        inflation: {series: CPIAUCSL, transform: log_difference, survey: CPI}
        housing: &housing {series: HOUST, transform: log_difference, survey: HOUSING}
        spread: &spread {series: GS10, minus: TB3MS, transform: difference, survey: SPR_TBOND_TBILL}
      horizons: [1, 2, 4]
      periods:
        pre: {start: 2007Q2, end: 2019Q4}
        post: {start: 2021Q1, end: 2025Q1}
      first_origin: 1961Q2
      window: null  # Expanding. A number of rows makes it roll.
      refit_every: 8
      leave_out: &covid {start: 2020Q1, end: 2020Q4}  # Of training. Inferred.
      lags: 4
      moving_averages: [2, 4, 8]
      factors: 4
      missing: mean
      seed: 0
      # The series that are empty in the last row of the 2025-04 vintage.
      late: [
        FGRECPTx, OUTNFB, OUTBS, OUTMS, HOABS, HOAMS, HOANBS, INVCQRMTSPL, IPDBS, COMPRMS, COMPRNFB, RCPHBS,
        OPHMFG, OPHNFB, OPHPBS, ULCBS, ULCMFG, ULCNFB, UNLPNBS, TABSHNOx, TLBSHNOx, LIABPIx, TNWBSHNOx, NWPIx,
        TARESAx, HNOREMQ027Sx, TFAABSHNOx, USSTHPI, GFDEGDQ188S, GFDEBTNx, TLBSNNCBx, TLBSNNCBBDIx, TTAABSNNCBx,
        TNWMVBSNNCBx, TNWMVBSNNCBBDIx, TLBSNNBx, TLBSNNBBDIx, TABSNNBx, TNWBSNNBx, TNWBSNNBBDIx, CNCFx,
        S&P div yield,
      ]
    models:
      ar4: &ar4 {model: OLS, features: own_lags}
      faar: {model: OLS, features: factors}
      ridge: {model: Ridge, params: {n_folds: 5}}
      kernel_ridge:
        model: KernelRidge
        params:
          kernels: [gaussian, laplacian]
          widths: [0.0625, 0.25, 1, 4, 16, 64, 256]
          penalties: [
            0.00001, 0.00003, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100,
            300, 1000,
          ]
          n_folds: 5
      forest:
        model: Forest
        params: &forest
          n_trees: 500
          subsample: 0.75
          node_size: 5
          feature_fraction: 0.3333333333333333
      lightgbm: &cross_validated_lightgbm
        model: LightGBM
        params:
          # Each pair of a rate, a depth and a sampling share is tried once.
          candidates:
            - {learning_rate: 0.05, max_depth: 2, subsample: 0.5, feature_fraction: 0.5}
            - {learning_rate: 0.1, max_depth: 2, subsample: 0.8, feature_fraction: 0.8}
            - {learning_rate: 0.05, max_depth: 4, subsample: 0.8, feature_fraction: 0.8}
            - {learning_rate: 0.1, max_depth: 4, subsample: 0.5, feature_fraction: 0.5}
          n_folds: 5
          max_trees: 500
          patience: 20
          num_leaves: 31
          min_child_samples: 20
      net:
        model: NeuralNet
        params:
          hidden: [400, 400, 400]
          dropout: 0.2
          epochs: 100
          batch_size: 64
          learning_rate: 0.001
          validation_fraction: 0.2
      lgbplus:
        model: LGBPlus
        params: &lgbplus
          <<: &none_of_our_additions
            own_lags: null
            follow_level: false
            outlier_limit: null
            half_life: null
            volatility_neighbours: null
            max_tree_predictors: null
          n_members: 10
          n_steps: 200
          learning_rate: 0.05
          subsample: 0.7
          linear_fraction: 0.5
          judge: oob
          patience: 50
          num_leaves: 5
          min_child_samples: 20
          reg_lambda: 0.1
          calibrate: origin
        explain: [channels, importance]
      lgbaplus:
        model: LGBAPlus
        params: &lgbaplus
          <<: *none_of_our_additions
          n_members: 1
          n_cycles: 25
          trees_per_cycle: 10
          block_rate: 1.0  # As in the author's R code. His Python code leaves LightGBM's 0.1.
          tree_rate: 0.02
          linear_rate: 0.1
          num_leaves: 5
          min_child_samples: 15
          reg_lambda: 0.0
          calibrate: origin
        explain: [channels, importance]
      spf: {model: Given, features: survey}
      spf_later: {model: Given, features: later_survey}
    scoring:
      nests_benchmark: [faar]
      # The later survey is no rival on equal terms, and would push the others out of the confidence set.
      fields:
        same information: [ar4, faar, ridge, kernel_ridge, forest, lightgbm, net, lgbplus, lgbaplus, spf]
        later: [ar4, lgbplus, lgbaplus, spf, spf_later]
    shards: 6

  macro_cases:
    kind: point
    title: "LGB+: weights on history in the paper's three cases"
    about: >-
      Each model is fitted up to the quarter before the case, under the main study's protocol. It
      also forecasts the quarters just after the case, so that the turnover of its weights can be
      measured. The samples are too short for tests.
    data: {fred: *fred}
    protocol:
      <<: *macro_protocol
      targets:
        unemployment: {<<: *unemployment, periods: {case: {start: 2009Q2, end: 2010Q1}}}
        spread: {<<: *spread, periods: {case: {start: 2024Q4, end: 2025Q1}}}
        housing: {<<: *housing, periods: {case: {start: 2022Q3, end: 2023Q2}}}
      horizons: [1]
      periods: {}
    models:
      ar4: *ar4
      lgbaplus: {model: LGBAPlus, params: *lgbaplus, explain: [history]}
      lgbplus: {model: LGBPlus, params: *lgbplus, explain: [history]}

  macro_monte_carlo:
    kind: point
    title: "LGB+: Monte Carlo"
    about: >-
      Eight functions of six uniform predictors, with 10 draws of each design and 1,000 test points.
      The forest has 200 trees, to save time.


      LGB+ and LGBA+ are not calibrated here, as in the author's published code. We inferred this
      from two of the paper's figures for LGBA+, which therefore cannot confirm it. The table of
      calibrations scores the same fits with calibration too.
    data:
      mc:
        reader: process
        grid:
          process: [linear, product_log, mixture, friedman, trig_log, soft_radial, step_and_u, rotated_sine]
          n: [250, 500, 1000]
          snr: [0.5, 1, 2]
    protocol: {design: splits, seeds: 10}
    models:
      ols: {model: OLS}
      forest: &smaller_forest {model: Forest, params: {<<: *forest, n_trees: 200}}
      lightgbm: *cross_validated_lightgbm
      lgbplus:
        model: LGBPlus
        params: &uncalibrated_lgbplus {<<: *lgbplus, calibrate: false}
        explain: [steps, calibrations]
      lgbaplus:
        model: LGBAPlus
        params: &uncalibrated_lgbaplus {<<: *lgbaplus, calibrate: false}
        explain: [calibrations]
      lgbaplus_calibrated: {model: LGBAPlus, params: *lgbaplus}
    shards: 2

  macro_real_time:
    kind: point
    title: "Beyond LGB+: real-time data"
    about: >-
      This study is ours, not the paper's. Each forecast is refitted on the vintage that was public
      in the middle of the next quarter, with that vintage's own series and ragged edge. 2020 stays
      in training. It is nearly all of the squared error, so each score is also given without it.
      To save time, LGB+ has 3 members, and LightGBM stops on the last fifth of its rows.
    data:
      "2018-05": {reader: fred, file: fred-qd/2018-05.csv}
      "2018-08": {reader: fred, file: fred-qd/2018-08.csv}
      "2018-11": {reader: fred, file: fred-qd/2018-11.csv}
      "2019-02": {reader: fred, file: fred-qd/2019-02.csv}
      "2019-05": {reader: fred, file: fred-qd/2019-05.csv}
      "2019-08": {reader: fred, file: fred-qd/2019-08.csv}
      "2019-11": {reader: fred, file: fred-qd/2019-11.csv}
      "2020-02": {reader: fred, file: fred-qd/2020-02.csv}
      "2020-05": {reader: fred, file: fred-qd/2020-05.csv}
      "2020-08": {reader: fred, file: fred-qd/2020-08.csv}
      "2020-11": {reader: fred, file: fred-qd/2020-11.csv}
      "2021-02": {reader: fred, file: fred-qd/2021-02.csv}
      "2021-05": {reader: fred, file: fred-qd/2021-05.csv}
      "2021-08": {reader: fred, file: fred-qd/2021-08.csv}
      "2021-11": {reader: fred, file: fred-qd/2021-11.csv}
      "2022-02": {reader: fred, file: fred-qd/2022-02.csv}
      "2022-05": {reader: fred, file: fred-qd/2022-05.csv}
      "2022-08": {reader: fred, file: fred-qd/2022-08.csv}
      "2022-11": {reader: fred, file: fred-qd/2022-11.csv}
      "2023-02": {reader: fred, file: fred-qd/2023-02.csv}
      "2023-05": {reader: fred, file: fred-qd/2023-05.csv}
      "2023-08": {reader: fred, file: fred-qd/2023-08.csv}
      "2023-11": {reader: fred, file: fred-qd/2023-11.csv}
      "2024-02": {reader: fred, file: fred-qd/2024-02.csv}
      "2024-05": {reader: fred, file: fred-qd/2024-05.csv}
      "2024-08": {reader: fred, file: fred-qd/2024-08.csv}
      "2024-11": {reader: fred, file: fred-qd/2024-11.csv}
      "2025-02": {reader: fred, file: fred-qd/2025-02.csv}
      "2025-05": {reader: fred, file: fred-qd/2025-05.csv}
      "2025-08": {reader: fred, file: fred-qd/2025-08.csv}
      "2025-11": {reader: fred, file: fred-qd/2025-11.csv}
      "2026-02": {reader: fred, file: fred-qd/2026-02.csv}
    protocol:
      design: backtest
      real_time: true
      horizons: [1]
      first_origin: 1961Q2
      window: null
      late: edge
      lags: 4
      moving_averages: [2, 4, 8]
      factors: 4
      missing: mean
      seed: 0
      targets:
        <<: *targets
        gdp: {<<: *gdp, periods: {}}
        unemployment: {<<: *unemployment, periods: {}}
        production: {<<: *production, periods: {}}
    models:
      ar4: *ar4
      lightgbm:
        model: LightGBM
        params:
          candidates: null
          n_folds: null
          validation_fraction: 0.2
          max_trees: 1000
          patience: 50
          learning_rate: 0.05
          num_leaves: 31
          max_depth: null
          min_child_samples: 20
          subsample: 1.0
          feature_fraction: 1.0
      lgbplus: {model: LGBPlus, params: &three_members {<<: *lgbplus, n_members: 3}}
      lgbaplus: {model: LGBAPlus, params: *lgbaplus}
    scoring:
      samples:
        first release: {}
        first release without 2020: {without: *covid}
        revised: {outcome: revised}
        revised without 2020: {outcome: revised, without: *covid}
    shards: 3

  macro_fragility:
    kind: point
    title: "Beyond LGB+: how far the headline cells move"
    about: >-
      This study is ours, not the paper's. It forecasts unemployment and production one quarter
      ahead, with one thing changed at a time, each under three calibrations. The baseline leaves
      2020 out of training, which we inferred; two variants show the other choices. LGB+ has 3
      members, to save time, which adds a little seed noise. LGBA+ has no seed.
    data:
      "2025-04": *fred
      "2020-02": {reader: fred, file: fred-qd/2020-02.csv}
      "2026-02": {reader: fred, file: fred-qd/2026-02.csv}
    protocol:
      <<: *macro_protocol
      targets: {unemployment: *unemployment, production: *production}
      horizons: [1]
      panels: ["2025-04"]
      leave_out: null  # Each variant that reaches past 2019 makes its own choice.
      variants:
        baseline: {leave_out: *covid}
        seed 1: {seed: 1, periods: [pre]}
        seed 2: {seed: 2, periods: [pre]}
        vintage 2020-02: {panels: ["2020-02"], periods: [pre]}
        vintage 2026-02: {panels: ["2026-02"], periods: [pre]}
        lags only: {features: lags, periods: [pre]}
        factors only: {features: factors, periods: [pre]}
        2020 in training: {periods: [post]}
        2020-21 not in training: {leave_out: {start: 2020Q1, end: 2021Q4}, periods: [post]}
    models:
      ar4: *ar4
      lgbplus: {model: LGBPlus, params: *three_members, explain: [calibrations]}
      lgbaplus: {model: LGBAPlus, params: *lgbaplus, explain: [calibrations]}
    scoring:
      samples:
        pre without 2008-09: {end: 2019Q4, without: {start: 2008Q1, end: 2009Q4}}
      tests: [dm]
    shards: 2

  macro_seeds:
    kind: point
    title: "LGB+: the headline cells under five seeds"
    about: >-
      The main study's forecasts of unemployment and production one quarter ahead, with nothing
      changed but the seed. Seed 0 is the main study's. The spread between the seeds shows how far
      chance alone moves a headline figure. LGBA+ has no seed, so its rows repeat.
    data: {fred: *fred}
    protocol:
      <<: *macro_protocol
      targets: {unemployment: *unemployment, production: *production}
      horizons: [1]
      variants:
        seed 0: {seed: 0}
        seed 1: {seed: 1}
        seed 2: {seed: 2}
        seed 3: {seed: 3}
        seed 4: {seed: 4}
    models:
      ar4: *ar4
      lgbplus: {model: LGBPlus, params: *lgbplus, explain: [channels]}
      lgbaplus: {model: LGBAPlus, params: *lgbaplus, explain: [channels]}
    scoring:
      tests: [dm]
    shards: 2

  macro_monte_carlo_seeds:
    kind: point
    title: "LGB+: the Monte Carlo's headline cells, with more draws"
    about: >-
      The three mixed functions, at the smallest sample and the weakest signal, with 100 draws in
      place of 10. The boosters' lead over pure trees is too small there to judge on 10.
    data:
      mc:
        reader: process
        grid: {process: [product_log, mixture, friedman], n: [250], snr: [0.5]}
    protocol: {design: splits, seeds: 100}
    models:
      forest: *smaller_forest
      lightgbm: *cross_validated_lightgbm
      lgbplus: {model: LGBPlus, params: *uncalibrated_lgbplus}
      lgbaplus: {model: LGBAPlus, params: *uncalibrated_lgbaplus}
