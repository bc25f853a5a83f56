# A suite is a list of studies and a Snakemake target; the first is the default. See docs/config.md.
format: 1

suites:
  paper: [
    macro, macro_cases, macro_monte_carlo, macro_real_time, macro_fragility,
    wes_indices, wes_fitted, wes_households, wes_simulation,
    tube_symmetric, tube_skewed, tube_servo, tube_growth, tube_qd, tube_shift, tube_outliers,
    tube_benchmark, tube_defaults, tube_lstm, tube_conformal, tube_text, tube_macro,
  ]
  paper_full: [
    macro, macro_cases, macro_monte_carlo, macro_real_time, macro_fragility,
    wes_indices_full, wes_fitted, wes_households, wes_simulation,
    tube_symmetric, tube_skewed, tube_servo, tube_growth, tube_qd_full, tube_shift, tube_outliers,
    tube_benchmark_full, tube_defaults, tube_lstm_full, tube_conformal_full, tube_text, tube_macro,
  ]
  demo: [demo_macro, demo_returns, demo_sweep, demo_diabetes, demo_elnino]
  slice: [macro_cases, wes_indices, wes_households, tube_servo]
  all_households: [wes_all_households]

scorecard: [paper, paper_full]

studies:
  # ---- LGB+ (Goulet Coulombe, arXiv 2605.09740) ----

  macro:
    kind: point
    title: "LGB+: six US series from FRED-QD"
    about: >-
      Direct forecasts of one quarter, 1, 2 and 4 quarters ahead, before and after COVID, refitted every 8 quarters
      on an expanding window.

      The paper's text was not available. We inferred the vintage, the inflation and spread transforms and the survey
      alignment, and chose the 42 series to lag and the filling of gaps. The spf column is the survey taken in the last
      observed quarter; spf_later is the next, which knows six weeks more than the models. Cross-validation respects time.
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
      faar: &faar {model: OLS, features: factors}
      ridge: {model: Ridge}
      kernel_ridge: {model: KernelRidge}
      forest: {model: Forest}
      lightgbm: {model: LightGBM}
      net: {model: NeuralNet}
      lgbplus: {model: LGBPlus, params: {calibrate: origin}, explain: [channels, importance]}
      lgbaplus: {model: LGBAPlus, params: {calibrate: origin}, explain: [channels, importance]}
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
      Each model is fitted up to the quarter before the case, and also forecasts the quarters just after it, so that
      turnover can be measured. The samples are too short for tests.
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
      lgbaplus: {model: LGBAPlus, params: {calibrate: origin}, explain: [history]}
      lgbplus: {model: LGBPlus, params: {calibrate: origin}, explain: [history]}

  macro_monte_carlo:
    kind: point
    title: "LGB+: Monte Carlo"
    about: Eight functions of six uniform predictors, with 10 draws of each design and 1,000 test points. The forest has 200 trees, to save time.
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
      forest: {model: Forest, params: {n_trees: 200}}
      lightgbm: {model: LightGBM}
      lgbplus: {model: LGBPlus, params: {calibrate: origin}, explain: [steps]}
      lgbaplus: {model: LGBAPlus, params: {calibrate: origin}}
    shards: 2

  macro_real_time:
    kind: point
    title: "Beyond LGB+: real-time data"
    about: >-
      Ours, not the paper's. Each forecast is refitted on the vintage that was public in the middle of the next
      quarter, with that vintage's own series and ragged edge. LGB+ has 3 members, to save time. 2020 is nearly all of
      the squared error, so each score is also given without it.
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
      first_origin: 1961Q2
      targets:
        <<: *targets
        gdp: {<<: *gdp, periods: {}}
        unemployment: {<<: *unemployment, periods: {}}
        production: {<<: *production, periods: {}}
    models:
      ar4: *ar4
      lightgbm: {model: LightGBM}
      lgbplus: {model: LGBPlus, params: {calibrate: origin, n_members: 3}}
      lgbaplus: {model: LGBAPlus, params: {calibrate: origin}}
    scoring:
      samples:
        first release: {}
        first release without 2020: {without: &covid {start: 2020Q1, end: 2020Q4}}
        revised: {outcome: revised}
        revised without 2020: {outcome: revised, without: *covid}
    shards: 3

  macro_fragility:
    kind: point
    title: "Beyond LGB+: how far the headline cells move"
    about: >-
      Ours, not the paper's. Unemployment and production at h = 1, with one thing changed at a time, each under three
      calibrations. The list was fixed before it was run. LGB+ has 3 members, to save time, which adds a little seed
      noise. LGBA+ has no seed.
    data:
      "2025-04": *fred
      "2020-02": {reader: fred, file: fred-qd/2020-02.csv}
      "2026-02": {reader: fred, file: fred-qd/2026-02.csv}
    protocol:
      <<: *macro_protocol
      targets: {unemployment: *unemployment, production: *production}
      horizons: [1]
      panels: ["2025-04"]
      variants:
        baseline: {}
        seed 1: {seed: 1, periods: [pre]}
        seed 2: {seed: 2, periods: [pre]}
        vintage 2020-02: {panels: ["2020-02"], periods: [pre]}
        vintage 2026-02: {panels: ["2026-02"], periods: [pre]}
        lags only: {features: lags, periods: [pre]}
        factors only: {features: factors, periods: [pre]}
        2020-21 not in training: {leave_out: {start: 2020Q1, end: 2021Q4}, periods: [post]}
    models:
      ar4: *ar4
      lgbplus: {model: LGBPlus, params: {calibrate: origin, n_members: 3}, explain: [calibrations]}
      lgbaplus: {model: LGBAPlus, params: {calibrate: origin}, explain: [calibrations]}
    scoring:
      samples:
        pre without 2008-09: {end: 2019Q4, without: {start: 2008Q1, end: 2009Q4}}
      tests: [dm]
    shards: 2

  # ---- Wasserstein exponential smoothing (Matsubara, Jiang, Tran and Chen, arXiv 2606.05560) ----

  wes_indices: &wes
    kind: distribution
    title: "WES: daily distributions of 5-minute index returns"
    about: >-
      Log returns in percent. The first 70% of days train, and each model is refitted at every later day. The first
      tables have the paper's five models; the next add stronger rivals; the last adds our own smoother.

      The paper's indices, split and benchmark settings were not available, so we follow the same authors' later code.
      Only two indices can be had as prices. ODAM is our own reading of the literature.
    data:
      aord: {reader: minute_index, file: indices/pricedata_aord.mat}
      shanghai: {reader: bars, file: bars/000001.XSHG_1min.zip, time: dt, sessions: [09:30-11:30, 13:00-15:00]}
    protocol: {design: expanding}
    models:
      wes: {model: WES, explain: [estimates, loss_curve]}
      war: {model: WAR, params: {order: 1}}
      atm: {model: ATM, params: {maps: mean}, explain: [estimates]}
      odam: {model: ODAM, explain: [estimates]}
      dodrm: {model: DoDRM}
      war_tuned: {model: WAR, params: {order: auto}, explain: [estimates]}
      atm_difference: {model: ATM, params: {maps: difference}, explain: [estimates]}
      running_mean: {model: RunningMean}
      random_walk: {model: RandomWalk}
      speed_blend: {model: SpeedBlend}
    scoring: &wes_scoring
      fields:
        paper: [wes, war, atm, odam, dodrm]
        rivals: [wes, war, atm, odam, dodrm, war_tuned, atm_difference, running_mean, random_walk]
        ours: [wes, war_tuned, speed_blend]
      tests: [dm, mcs, mz, spa]

  wes_indices_full:
    <<: *wes
    about: As wes_indices, on the one-minute prices of all ten indices.
    data:
      aord: {reader: minute_index, file: indices/pricedata_aord.mat}
      cac: {reader: minute_index, file: indices/pricedata_cac.mat}
      dax: {reader: minute_index, file: indices/pricedata_dax.mat}
      djia: {reader: minute_index, file: indices/pricedata_djia.mat}
      ftse: {reader: minute_index, file: indices/pricedata_ftse.mat}
      hsi: {reader: minute_index, file: indices/pricedata_hsi.mat}
      nasdaq: {reader: minute_index, file: indices/pricedata_nasdaq.mat}
      nikkei: {reader: minute_index, file: indices/pricedata_nikkei.mat}
      spx: {reader: minute_index, file: indices/pricedata_spx.mat}
      ssec: {reader: minute_index, file: indices/pricedata_ssec.mat}

  wes_fitted:
    <<: *wes
    title: "WES: fitted distributions of ten indices"
    about: >-
      Fitted, not empirical: each row holds the quantiles of a g-and-h law that was fitted to a day's one-minute
      returns. This is not the paper's data. Our smoother was designed on the first five.
    data:
      aord: {reader: fitted_index, file: indices-fitted/data_aord.mat}
      cac: {reader: fitted_index, file: indices-fitted/data_cac.mat}
      dax: {reader: fitted_index, file: indices-fitted/data_dax.mat}
      djia: {reader: fitted_index, file: indices-fitted/data_djia.mat}
      ftse: {reader: fitted_index, file: indices-fitted/data_ftse.mat}
      hsi: {reader: fitted_index, file: indices-fitted/data_hsi.mat}
      nasdaq: {reader: fitted_index, file: indices-fitted/data_nasdaq.mat}
      nikkei: {reader: fitted_index, file: indices-fitted/data_nikkei.mat}
      spx: {reader: fitted_index, file: indices-fitted/data_spx.mat}
      ssec: {reader: fitted_index, file: indices-fitted/data_ssec.mat}

  wes_households: &households
    <<: *wes
    title: "WES: daily distributions of London households' demand"
    about: >-
      Half-hourly kWh less the mean for that half-hour of the week, fitted on the training days. That definition is
      ours, and these ten households, all from one affluent group, are unlikely to be the paper's. Our smoother was
      designed on the first five.
    data:
      MAC000897: {reader: london, file: london/MAC000897.csv}
      MAC001448: {reader: london, file: london/MAC001448.csv}
      MAC001966: {reader: london, file: london/MAC001966.csv}
      MAC002327: {reader: london, file: london/MAC002327.csv}
      MAC002528: {reader: london, file: london/MAC002528.csv}
      MAC003173: {reader: london, file: london/MAC003173.csv}
      MAC003225: {reader: london, file: london/MAC003225.csv}
      MAC003355: {reader: london, file: london/MAC003355.csv}
      MAC003403: {reader: london, file: london/MAC003403.csv}
      MAC003441: {reader: london, file: london/MAC003441.csv}
    protocol: {design: expanding, quantiles: 48}

  wes_all_households:
    <<: *households
    title: "WES: all Low Carbon London households"
    about: As wes_households, for each of the 5,566 households that has 100 complete days.
    data:
      london: {reader: london, file: london/Partitioned LCL Data.zip}  # Add `households: [...]` to name some.
    protocol: {design: expanding, quantiles: 48, min_periods: 100}
    scoring: {<<: *wes_scoring, tests: [dm, mcs], draws: 1000}
    shards: 16

  wes_simulation:
    kind: distribution
    title: "WES: the estimator in simulation"
    about: The paper's shift and sine noise, with its package's defaults. The values of theta and T, and 500 runs, are our choice.
    protocol: {design: paths, thetas: [0.2, 0.5, 0.8], lengths: [100, 400, 1600], runs: 500}
    models:
      wes: {model: WES, explain: [estimates, autocovariance]}

  # ---- The Tube loss (arXiv 2412.06853) ----
  # `warm_up: 0` is the paper's training. Models named *_warm, and TubeBoost, are ours.

  tube_symmetric:
    kind: interval
    title: "Tube: linear kernel, symmetric noise"
    about: >-
      The authors' data set A, over a sweep of r, against two quantile machines. Nothing is calibrated. Unlike the
      authors' solver, ours does not start from the test outcomes.
    data:
      normal: {reader: sinc, noise: normal, n: 500, x_range: [0, 1]}
    protocol: {design: splits, seeds: 10, coverage: 0.8}
    models:
      tube:
        model: TubeKernel
        params: {<<: &as_trained {calibrate: false, validation_fraction: 0}, kernel: linear, warm_up: 0}
        grid: &r_sweep {r: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]}
      quantile: {model: QuantileKernel, params: {<<: *as_trained, kernel: linear, separate: true}}

  tube_skewed:
    kind: interval
    title: "Tube: Gaussian kernel, skewed noise"
    about: >-
      The authors' data set B. The sweep of r is for description. The claim is judged on tube_tuned, whose r is chosen
      on a fifth of the training rows, against tube_half and quantile, which hold out the same rows.
    data:
      chi2: {reader: sinc, noise: chi2_3, n: 500, x_range: [-4, 4]}
    protocol: {design: splits, seeds: 10, coverage: 0.6}
    models:
      tube: {model: TubeKernel, params: {<<: *as_trained, bandwidth: 0.22, warm_up: 0}, grid: *r_sweep}
      tube_tuned: {model: TubeKernel, params: {calibrate: false, bandwidth: 0.22, warm_up: 0, r: auto}}
      tube_half: {model: TubeKernel, params: {calibrate: false, bandwidth: 0.22, warm_up: 0}}
      quantile: {model: QuantileKernel, params: {calibrate: false, bandwidth: 0.22, separate: true}}

  tube_servo:
    kind: interval
    title: "Tube: recalibration by delta on servo"
    about: >-
      Each delta, and delta chosen by the paper's rule. The authors' bandwidth makes the kernel matrix the identity, so
      that their intervals ignore the inputs; we use the default.
    data:
      servo: {reader: servo, file: tabular/servo.mat}
    protocol: {design: splits, seeds: 20, coverage: 0.8}
    models:
      tube: {model: TubeKernel, params: {calibrate: false, warm_up: 0}, grid: {delta: [0, 0.02, 0.05, 0.1, 0.15]}}
      tube_auto: {model: TubeKernel, params: {calibrate: false, warm_up: 0, delta: auto}}

  tube_growth:
    kind: interval
    title: "Tube: coverage as the sample grows"
    about: A Gaussian kernel machine on skewed noise. Nothing is calibrated.
    data:
      chi2: {reader: sinc, noise: chi2_3, x_range: [-4, 4], n_test: 4000, grid: {n: [50, 200, 800, 3200]}}
    protocol: {design: splits, seeds: 10, coverage: 0.8}
    models:
      tube: {model: TubeKernel, params: {<<: *as_trained, bandwidth: 0.22, max_centres: 200, warm_up: 0}}

  tube_qd: &qd
    kind: interval
    title: "Tube: a network against QD"
    about: >-
      Uniform noise, with QD over its softening parameter. Scores are on test points, where the authors' are on
      training points. Any interval of width 1.9 within the noise is optimal, so SMSE rests on taking the central one as
      true. 6,000 steps, against the authors' 36,000.
    data:
      uniform: &uniform {reader: sinc, noise: uniform, n: 3000, x_range: [-6.2832, 6.2832]}
    protocol: {design: splits, seeds: 10, coverage: 0.95}
    models:
      tube: {model: TubeNet, params: {<<: &small_net {<<: *as_trained, hidden: [100], batch_size: 100}, warm_up: 0}}
      qd: {model: QD, params: *small_net, grid: &softening {softening: [2, 10, 50, 160, 1000]}}

  tube_qd_full:
    <<: *qd
    about: As tube_qd, with the authors' 1,200 epochs.
    models:
      tube: {model: TubeNet, params: {<<: *small_net, steps: 36000, warm_up: 0}}
      qd: {model: QD, params: {<<: *small_net, steps: 36000}, grid: *softening}

  tube_shift:
    kind: interval
    title: "Tube: moving a network's interval with r"
    about: The authors' demonstration on skewed noise. Their code splits at r (U + L), which is the definition only at r = 0.5.
    data:
      chi2: {reader: sinc, noise: chi2_2, n: 1000, x_range: [-6.2832, 6.2832]}
    protocol: {design: splits, seeds: 10, coverage: 0.8}
    models:
      tube:
        model: TubeNet
        params: {<<: *as_trained, hidden: [200], batch_size: 40, steps: 10000, warm_up: 0}
        grid: {r: [0.1, 0.3, 0.5]}

  tube_outliers:
    kind: interval
    title: "Tube: a network against RQR, with outliers"
    about: >-
      The paper's recipe was not available. In ours, a share of the training outcomes rise by 10 to 50 standard
      deviations, and the test points are clean.
    data:
      uniform: {<<: *uniform, grid: {outliers: [0, 0.01, 0.02, 0.05]}}
    protocol: {design: splits, seeds: 10, coverage: 0.95}
    models:
      tube: {model: TubeNet, params: {<<: *small_net, warm_up: 0}}
      rqr: {model: RQR, params: *small_net}

  tube_benchmark: &benchmark
    kind: interval
    title: "Tube: twelve regression data sets"
    about: >-
      64% of rows train, 16% validate and 20% test. Every network is 2 x 64, runs 2,500 steps, picks among four
      settings on the validation rows, and is calibrated on them, so that widths compare at like coverage. Widths are
      in each target's own units. The baselines are written from their formulas.

      The authors use 10 seeds, 400 full-batch epochs and a grid of 168 settings; we use 3 seeds and 4 settings. For
      cpu_act we predict the usual target, not free swap space. That these are the paper's twelve sets is an inference.
    data: &twelve
      boston: {reader: benchmark, file: tabular/datasets.zip, member: boston.txt}
      concrete: {reader: benchmark, file: tabular/datasets.zip, member: concrete.txt}
      cpu_act: {reader: benchmark, file: tabular/datasets.zip, member: cpu_act.arff}
      energy: {reader: benchmark, file: tabular/datasets.zip, member: energy.txt}
      kin8nm: {reader: benchmark, file: tabular/datasets.zip, member: kin8nm.txt}
      miami: {reader: benchmark, file: tabular/datasets.zip, member: miami.arff, target: 3, drop: [2]}
      naval: {reader: benchmark, file: tabular/datasets.zip, member: naval.txt}
      power: {reader: benchmark, file: tabular/datasets.zip, member: power.txt}
      protein: {reader: benchmark, file: tabular/datasets.zip, member: protein.txt}
      sulfur: {reader: benchmark, file: tabular/datasets.zip, member: sulfur.arff, target: 5, drop: [6]}
      wine: {reader: benchmark, file: tabular/datasets.zip, member: wine.txt}
      yacht: {reader: benchmark, file: tabular/datasets.zip, member: yacht.txt}
    protocol: {design: splits, seeds: 3, coverage: 0.9}
    models:
      tube: {model: TubeNet, params: {steps: &steps 2500, warm_up: 0, tune: &tube_four {r: [0.5, 0.3], delta: [0.01, 0.05]}}}
      qrnn: {model: QuantileNet, params: {steps: *steps, separate: true, tune: &four {learning_rate: &rates [0.01, 0.003], weight_decay: [0.05, 0.5]}}}
      qrnn_joint: {model: QuantileNet, params: {steps: *steps, tune: *four}}
      sqr: {model: SQR, params: {steps: *steps, tune: *four}}
      rqr: {model: RQR, params: {steps: *steps, tune: *four}}
      rqr_w: {model: RQR, params: {steps: *steps, tune: {learning_rate: *rates, width_penalty: [0.01, 0.04]}}}
      qd: {model: QD, params: {steps: *steps, tune: {learning_rate: *rates, softening: [20, 160]}}}
      tube_warm: {model: TubeNet, params: {steps: *steps, tune: *four}}

  tube_benchmark_full:
    <<: *benchmark
    about: As tube_benchmark, with the authors' 10 seeds, 400 epochs, batches of 10,000, and 7 rates by 3 dropouts by 8 other settings.
    protocol: {design: splits, seeds: 10, coverage: 0.9}
    models:
      tube:
        model: TubeNet
        params:
          <<: &full_batch {steps: 400, batch_size: 10000}
          warm_up: 0
          tune:
            <<: &authors_grid {learning_rate: [0.1, 0.05, 0.01, 0.005, 0.001, 0.0005, 0.0001], dropout: [0.1, 0.2, 0.3]}
            r: [0.1, 0.3, 0.5, 0.7]
            delta: [0.01, 0.05]
      qrnn: {model: QuantileNet, params: {<<: *full_batch, separate: true, tune: &wide_grid {<<: *authors_grid, weight_decay: [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]}}}
      qrnn_joint: {model: QuantileNet, params: {<<: *full_batch, tune: *wide_grid}}
      sqr: {model: SQR, params: {<<: *full_batch, tune: *wide_grid}}
      rqr: {model: RQR, params: {<<: *full_batch, tune: *wide_grid}}
      rqr_w: {model: RQR, params: {<<: *full_batch, tune: {<<: *authors_grid, width_penalty: [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05]}}}
      qd: {model: QD, params: {<<: *full_batch, tune: {<<: *authors_grid, penalty: [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3]}}}
      tube_warm: {model: TubeNet, params: {<<: *full_batch, tune: *wide_grid}}

  tube_defaults:
    kind: interval
    title: "Beyond Tube: our models at their defaults"
    about: The twelve sets again, with nothing tuned. The defaults were fixed on other data.
    data: *twelve
    protocol: {design: splits, seeds: 5, coverage: 0.9}
    models:
      tube_net: {model: TubeNet}
      tube_boost: {model: TubeBoost}
      quantile_boost: {model: QuantileBoost}

  tube_lstm: &lstm
    kind: interval
    title: "Tube: T-LSTM against Q-LSTM"
    about: >-
      One step ahead; the last 30% of each series is the test. Every LSTM has 32 units, runs 600 steps, picks between
      two settings on the last fifth of the training windows, and is calibrated there. q_lstm is two networks, as in the
      paper; q_lstm_joint is one with two outputs. Tests are on the interval score, averaged over 3 seeds.

      The authors use up to 256 units, 300 epochs and unscaled values, with settings that differ by method and series.
      Their notebooks swap the loss's two inner cases; we follow the definition.
    data:
      electric: {reader: series, file: series/Electric_Production.csv, value: IPG2211A2N, window: 12}
      sunspots: {reader: series, file: series/Sunspots.csv, value: Monthly Mean Total Sunspot Number, window: 16}
      swh: {reader: series, file: series/swh.txt, value: WVHT, window: 16, missing: ["99"]}
      temperature:
        reader: series
        file: series/daily-minimum-temperatures-in-me.csv
        value: Daily minimum temperatures in Melbourne, Australia, 1981-1990
        window: 16
        missing: ["?0.2", "?0.8"]
      births: {reader: series, file: series/Daily-total-female-births.csv, value: births, window: 12}
      beer: {reader: series, file: series/Beer_Production_Monthly.csv, value: Monthly beer production, window: 12}
      wind: {reader: series, file: series/Jaisalmer.csv, value: 120m, window: 24, on_the_hour: true}
    protocol: {design: splits, ordered: true, test_fraction: 0.3, seeds: 3, coverage: 0.95}
    models:
      q_lstm: {model: QuantileLSTM, params: {steps: 600, separate: true, tune: &two_rates {learning_rate: *rates}}}
      t_lstm: {model: TubeLSTM, params: {steps: 600, warm_up: 0, tune: &two_deltas {delta: [0.005, 0.03]}}}
      q_lstm_joint: {model: QuantileLSTM, params: {steps: 600, tune: *two_rates}}
      t_lstm_warm: {model: TubeLSTM, params: {steps: 600, tune: *two_rates}}

  tube_lstm_full:
    <<: *lstm
    about: As tube_lstm, with the authors' largest network and about 300 epochs of their sunspot series, for every method and series.
    models:
      q_lstm: {model: QuantileLSTM, params: {<<: &large_lstm {hidden: [256, 128], steps: 10000, learning_rate: 0.001}, separate: true, tune: &slow_rates {learning_rate: [0.001, 0.003]}}}
      t_lstm: {model: TubeLSTM, params: {<<: *large_lstm, warm_up: 0, tune: *two_deltas}}
      q_lstm_joint: {model: QuantileLSTM, params: {<<: *large_lstm, tune: *slow_rates}}
      t_lstm_warm: {model: TubeLSTM, params: {<<: *large_lstm, tune: *slow_rates}}

  tube_conformal: &conformal
    kind: interval
    title: "Tube: TCR against CQR"
    about: >-
      60% of rows train, 20% calibrate and 20% test. Every network has one layer of 100 units, runs 3,000 steps and picks
      between two settings on a fifth of the training rows. cqr is two networks, as in the paper; cqr_joint is one.

      We use 5 seeds; the authors use 10, with 400 epochs and up to 1,024 units. Unlike theirs, our scaling sees only training rows, the
      conformal rank is ceil((n + 1) t), and star's inputs leave out the row number. The Facebook set was not available.
    data:
      auto_mpg: {reader: auto_mpg, file: tabular/mpg.csv}
      bike: {reader: bike, file: tabular/bike_train.csv}
      boston: {reader: benchmark, file: tabular/datasets.zip, member: boston.txt}
      community: {reader: community, file: tabular/communities.data}
      concrete: {reader: benchmark, file: tabular/datasets.zip, member: concrete.txt}
      naval: {reader: benchmark, file: tabular/datasets.zip, member: naval.txt}
      star: {reader: star, file: tabular/STAR.csv}
      yacht: {reader: benchmark, file: tabular/datasets.zip, member: yacht.txt}
    protocol: {design: splits, seeds: 5, calibration_fraction: 0.2, coverage: 0.9}
    models:
      cqr: {model: QuantileNet, params: {<<: &one_layer {hidden: [100], steps: 3000, calibrate: false}, separate: true, tune: *two_rates}}
      tcr: {model: TubeNet, params: {<<: *one_layer, warm_up: 0, tune: &large_deltas {delta: [0.02, 0.1]}}}
      cqr_joint: {model: QuantileNet, params: {<<: *one_layer, tune: *two_rates}}
      tcr_warm: {model: TubeNet, params: {<<: *one_layer, tune: *two_rates}}

  tube_conformal_full:
    <<: *conformal
    about: As tube_conformal, with the authors' largest network and about 400 epochs of their bike set, for every method and set.
    protocol: {design: splits, seeds: 10, calibration_fraction: 0.2, coverage: 0.9}
    models:
      cqr: {model: QuantileNet, params: {<<: &wide_layer {hidden: [1024], steps: 26000, batch_size: 100, calibrate: false}, separate: true, tune: *two_rates}}
      tcr: {model: TubeNet, params: {<<: *wide_layer, warm_up: 0, tune: *large_deltas}}
      cqr_joint: {model: QuantileNet, params: {<<: *wide_layer, tune: *two_rates}}
      tcr_warm: {model: TubeNet, params: {<<: *wide_layer, tune: *two_rates}}

  tube_text:
    kind: interval
    title: "Tube: intervals for text similarity"
    about: >-
      The paper names no data set or settings; these are ours. The STS benchmark, with frozen all-MiniLM-L6-v2
      embeddings. Every method is an untuned ensemble of five, stopped and calibrated on the dev part.
    data:
      sts: {reader: sts, file: [sts/stsb-en-train.csv, sts/stsb-en-dev.csv, sts/stsb-en-test.csv]}
    protocol: {design: splits, seeds: 2, coverage: [0.9, 0.95]}
    models:
      # The last 1,500 of the 7,249 rows before the test part are the dev part.
      tube: {model: TubeNet, params: {<<: &text_net {n_members: 5, validation_fraction: 0.20693, steps: 1000, learning_rate: 0.003}, warm_up: 0, tune: {delta: [0.01]}}}
      qrgb: {model: QuantileBoost, params: {n_members: 5, validation_fraction: 0.20693, num_leaves: 8}}
      qrnn: {model: QuantileNet, params: *text_net}
      hts: {model: GaussianNet, params: *text_net}
      mdn: {model: MixtureNet, params: *text_net}

  tube_macro:
    kind: interval
    title: "Beyond Tube: intervals for the six macro series"
    about: >-
      Ours, not the paper's. 80% intervals one quarter ahead, on a rolling window of 160 quarters whose last fifth
      calibrates. ar4 is linear quantile regression on four own lags; the others see the LGB+ study's predictors.
    data: {fred: *fred}
    protocol: {<<: *macro_protocol, horizons: [1], window: 160, coverage: 0.8}
    models:
      ar4: {model: QuantileKernel, params: {kernel: linear}, features: own_lags}
      tube_net: {model: TubeNet, params: &macro_net {steps: 500, learning_rate: 0.001}}
      quantile_net: {model: QuantileNet, params: *macro_net}
      tube_boost: {model: TubeBoost, params: {num_leaves: 5}}
      quantile_boost: {model: QuantileBoost, params: {num_leaves: 5}}

  # ---- The demo: the same rules, on data that our dependencies ship ----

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
      ar4: *ar4
      faar: *faar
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
      tube: {model: TubeKernel, params: {<<: *as_trained, max_centres: 50, warm_up: 0}, grid: {r: [0.1, 0.3, 0.5, 0.7]}}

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
