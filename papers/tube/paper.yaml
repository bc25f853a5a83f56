title: Tube loss
about: arXiv 2412.06853.

suites:
  tube: [
    tube_symmetric, tube_skewed, tube_servo, tube_growth, tube_qd, tube_shift, tube_outliers,
    tube_benchmark, tube_defaults, tube_lstm, tube_conformal, tube_text, tube_macro,
  ]
  tube_full: [
    tube_symmetric, tube_skewed, tube_servo, tube_growth, tube_qd_full, tube_shift, tube_outliers,
    tube_benchmark_full, tube_defaults, tube_lstm_full, tube_conformal_full, tube_text, tube_macro,
  ]

studies:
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
    data:
      fred: {reader: fred, file: fred-qd/2025-04.csv}
    protocol:
      design: backtest
      targets:
        gdp: {series: GDPC1, transform: log_difference, periods: &from_2022 {post: {start: 2022Q1, end: 2025Q1}}}
        unemployment: {series: UNRATE, transform: difference, periods: *from_2022}
        production: {series: INDPRO, transform: log_difference, periods: *from_2022}
        inflation: {series: CPIAUCSL, transform: log_difference}
        housing: {series: HOUST, transform: log_difference}
        spread: {series: GS10, minus: TB3MS, transform: difference}
      periods:
        pre: {start: 2007Q2, end: 2019Q4}
        post: {start: 2021Q1, end: 2025Q1}
      first_origin: 1961Q2
      window: 160
      refit_every: 8
      coverage: 0.8
      late: [
        FGRECPTx, OUTNFB, OUTBS, OUTMS, HOABS, HOAMS, HOANBS, INVCQRMTSPL, IPDBS, COMPRMS, COMPRNFB, RCPHBS,
        OPHMFG, OPHNFB, OPHPBS, ULCBS, ULCMFG, ULCNFB, UNLPNBS, TABSHNOx, TLBSHNOx, LIABPIx, TNWBSHNOx, NWPIx,
        TARESAx, HNOREMQ027Sx, TFAABSHNOx, USSTHPI, GFDEGDQ188S, GFDEBTNx, TLBSNNCBx, TLBSNNCBBDIx, TTAABSNNCBx,
        TNWMVBSNNCBx, TNWMVBSNNCBBDIx, TLBSNNBx, TLBSNNBBDIx, TABSNNBx, TNWBSNNBx, TNWBSNNBBDIx, CNCFx,
        S&P div yield,
      ]
    models:
      ar4: {model: QuantileKernel, params: {kernel: linear}, features: own_lags}
      tube_net: {model: TubeNet, params: &macro_net {steps: 500, learning_rate: 0.001}}
      quantile_net: {model: QuantileNet, params: *macro_net}
      tube_boost: {model: TubeBoost, params: {num_leaves: 5}}
      quantile_boost: {model: QuantileBoost, params: {num_leaves: 5}}
