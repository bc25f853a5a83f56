title: LGB+
about: Goulet Coulombe, arXiv 2605.09740.

suites:
  lgbplus: [macro, macro_cases, macro_monte_carlo, macro_real_time, macro_fragility]

studies:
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
