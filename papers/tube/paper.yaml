title: Tube loss
about: >-
  arXiv 2412.06853. One loss trains both bounds of a prediction interval. Its parameter r moves the
  interval up or down, and delta trades coverage for width.

suites:
  tube: [
    tube_conformal_published, tube_community_cause, tube_lstm_published, tube_servo_published,
    tube_shift_published, tube_qd_published,
    tube_symmetric, tube_skewed, tube_servo, tube_growth, tube_qd, tube_shift, tube_outliers,
    tube_benchmark, tube_defaults, tube_lstm, tube_conformal, tube_text, tube_macro,
  ]
  tube_full: [
    tube_conformal_published, tube_community_cause, tube_lstm_published, tube_servo_published,
    tube_shift_published, tube_qd_published,
    tube_lstm_published_dear, tube_conformal_published_facebook, tube_benchmark_published,
    tube_symmetric, tube_skewed, tube_servo, tube_growth, tube_qd, tube_shift, tube_outliers,
    tube_benchmark, tube_defaults, tube_lstm, tube_conformal, tube_text, tube_macro,
  ]

labels:
  tube: Tube
  tube_tuned: Tube, r tuned
  tube_half: Tube, r = 0.5
  tube_auto: Tube, delta tuned
  tube_warm: Tube, warm start
  tube_net: TubeNet
  tube_boost: TubeBoost
  quantile: Quantile regression
  quantile_net: QuantileNet
  quantile_boost: QuantileBoost
  qd: QD
  rqr: RQR
  rqr_w: RQR-W
  sqr: SQR
  qrnn: QRNN
  qrnn_joint: QRNN, one network
  qrgb: QRGB
  hts: HTS
  mdn: MDN
  ar4: AR(4)
  t_lstm: T-LSTM
  t_lstm_warm: T-LSTM, warm start
  q_lstm: Q-LSTM
  q_lstm_joint: Q-LSTM, one network
  tcr: TCR
  tcr_warm: TCR, warm start
  tcr_delta: TCR, delta = 0.01
  tcr_near_start: TCR, started at 0 and 1
  tcr_half: TCR, r = 0.5
  cqr: CQR
  cqr_joint: CQR, one network
  normal: Normal noise
  uniform: Uniform noise
  chi2: Chi-squared noise
  auto_mpg: Auto MPG
  bike: Bike
  boston: Boston
  community: Community
  concrete: Concrete
  cpu_act: CPU activity
  energy: Energy
  facebook: Facebook
  kin8nm: Kin8nm
  miami: Miami
  naval: Naval
  power: Power
  protein: Protein
  servo: Servo
  star: STAR
  sulfur: Sulfur
  wine: Wine
  yacht: Yacht
  sts: STS benchmark
  beer: Beer
  births: Female births
  electric: Electric
  sunspots: Sunspots
  swh: Wave height (SWH)
  temperature: Temperature
  wind: Wind speed
  gdp: GDP
  unemployment: unemployment
  production: industrial production
  inflation: CPI inflation
  housing: housing starts
  spread: term spread

studies:
  # ---- As published: the authors' protocols, quirks and all ----
  # The models are in this folder. Their defaults are the authors' settings.

  tube_conformal_published:
    kind: interval
    title: "Tube as published: TCR against CQR"
    about: >-
      The authors' ten splits, networks and settings for each data set. The target stays in its own
      units, every network runs 400 epochs, and nothing is tuned. TCR is one network with a
      decaying rate, and CQR is two with a constant rate. As in the authors' notebooks, the
      predictors are scaled on all rows and the calibration has no finite-sample correction.
    data:
      auto_mpg: {reader: papers.tube.readers.auto_mpg, file: tabular/mpg.csv}
      bike: &bike {reader: bike, file: tabular/bike_train.csv}
      community: &authors_community
        {reader: papers.tube.readers.community, file: tabular/communities.data}
      concrete: &concrete {reader: benchmark, file: tabular/datasets.zip, member: concrete.txt}
      star: {reader: papers.tube.readers.star, file: tabular/STAR.csv}
      yacht: &yacht {reader: benchmark, file: tabular/datasets.zip, member: yacht.txt}
    protocol: &authors_splits
      design: papers.tube.designs.AuthorsSplits
      seeds: 10
      first_split: {community: 21}
      coverage: 0.9
    models:
      cqr:
        model: papers.tube.conformal.CQR
        params_by_series:
          auto_mpg: {units: 200, batch_size: 32, learning_rate: 0.02}
          bike: {units: 1024, batch_size: 100, learning_rate: 0.02}
          community: {units: 200, batch_size: 40, learning_rate: 0.01}
          concrete: {units: 200, batch_size: 40, learning_rate: 0.01}
          star: {units: 1024, batch_size: 128, learning_rate: 0.02}
          yacht: {units: 100, batch_size: 32, learning_rate: 0.02}
      tcr:
        model: papers.tube.conformal.TCR
        params_by_series:
          auto_mpg: {units: 200, batch_size: 32, r: 0.5, delta: 0.1}
          bike: {units: 1024, batch_size: 100, r: 0.5, delta: 0.2}
          community: &community_tcr {units: 200, batch_size: 40, r: 0.65, delta: 0, hidden_sd: 0.01}
          concrete: {units: 200, batch_size: 40, r: 0.5, delta: 0}
          star: {units: 1024, batch_size: 128, r: 0.5, delta: 0.1}
          yacht: {units: 100, batch_size: 32, r: 0.5, delta: 0.01}

  tube_community_cause:
    kind: interval
    title: "Tube: why TCR is wide on the community data"
    about: >-
      This study is ours, and no claim is counted from it. With the authors' settings one of TCR's
      bounds ends far outside the data, where the loss gives it no gradient. Each model changes one
      setting: a small delta, which pulls such a bound back; the start; or r.
    data:
      community: *authors_community
    protocol: *authors_splits
    models:
      tcr_delta: {model: papers.tube.conformal.TCR, params: {<<: *community_tcr, delta: 0.01}}
      tcr_near_start:
        {model: papers.tube.conformal.TCR, params: {<<: *community_tcr, start: [0, 1]}}
      tcr_half: {model: papers.tube.conformal.TCR, params: {<<: *community_tcr, r: 0.5}}

  tube_conformal_published_facebook:
    kind: interval
    title: "Tube as published: TCR against CQR on the Facebook data"
    about: The authors' conformal protocol on their largest data set.
    data:
      facebook: {reader: papers.tube.readers.facebook, file: tabular/facebook_v1.csv}
    protocol: *authors_splits
    models:
      cqr:
        model: papers.tube.conformal.CQR
        params: {units: 400, batch_size: 100, learning_rate: 0.01}
      tcr:
        model: papers.tube.conformal.TCR
        params: {units: 400, batch_size: 100, r: 0.5, delta: 0.03}

  tube_lstm_published:
    kind: interval
    title: "Tube as published: T-LSTM against Q-LSTM"
    about: >-
      The authors' networks and settings, which differ by method and series. They forecast one step
      ahead from unscaled values, with ReLU cells and no calibration, and the last 30% of each
      series is the test. Their Tube loss charges a point inside the interval its distance to the
      far bound. The authors ran one seed; we run several.
    data:
      electric: &electric
        reader: series
        file: series/Electric_Production.csv
        value: IPG2211A2N
        window: 12
        close_gaps: true
      temperature: &temperature
        reader: series
        file: series/daily-minimum-temperatures-in-me.csv
        value: Daily minimum temperatures in Melbourne, Australia, 1981-1990
        window: 16
        close_gaps: true
        missing: ["?0.2", "?0.8"]
      births: &births
        reader: series
        file: series/Daily-total-female-births.csv
        value: births
        window: 12
        close_gaps: true
      beer: &beer
        reader: series
        file: series/Beer_Production_Monthly.csv
        value: Monthly beer production
        window: 12
        close_gaps: true
    protocol: &in_order
      design: splits
      ordered: true
      test_fraction: 0.3
      seeds: 10
      coverage: 0.95
    models:
      q_lstm:
        model: papers.tube.lstm.QLSTM
        params_by_series:
          electric:
            hidden: [64]
            levels: [0.03, 0.98]
            learning_rate: 0.01
            batch_size: 64
            patience: [10, 5]
          temperature:
            {hidden: [16, 8], learning_rate: 0.001, batch_size: 128, input_weights: glorot_uniform}
          births: {hidden: [100], levels: [0.01, 0.96], learning_rate: 0.05, batch_size: 64}
          beer:
            hidden: [64, 32]
            levels: [0.018, 0.968]
            learning_rate: 0.01
            batch_size: 64
            patience: [5, 5]
      t_lstm:
        model: papers.tube.lstm.TLSTM
        params_by_series:
          electric: {hidden: [64], delta: 0.072, learning_rate: 0.01, batch_size: 64, patience: 5}
          temperature: {hidden: [16, 8], delta: 0.001, learning_rate: 0.001, batch_size: 128}
          births: {hidden: [100], delta: 0.003, learning_rate: 0.005, batch_size: 128}
          beer:
            hidden: [64, 32]
            delta: 0.02
            learning_rate: 0.01
            batch_size: 64
            input_weights: he_normal

  tube_lstm_published_dear:
    kind: interval
    title: "Tube as published: T-LSTM against Q-LSTM, the two large networks"
    about: The authors' LSTM protocol on sunspots and wave heights, for one seed, as they ran it.
    data:
      sunspots: &sunspots
        reader: series
        file: series/Sunspots.csv
        value: Monthly Mean Total Sunspot Number
        window: 16
        close_gaps: true
      swh: &swh
        reader: series
        file: series/swh.txt
        value: WVHT
        window: 16
        close_gaps: true
        missing: ["99"]
    protocol: {<<: *in_order, seeds: 1}
    models:
      q_lstm:
        model: papers.tube.lstm.QLSTM
        params_by_series:
          sunspots:
            <<: &sunspots_lstm {hidden: [256, 128], dropout: [0.3, 0.2], learning_rate: 0.001}
            batch_size: 128
            patience: [10, 10]
            keep_best: true
          swh:
            <<: &swh_lstm {hidden: [128, 64, 32], dropout: [0.4, 0.3, 0.2], learning_rate: 0.001}
            batch_size: 64
      t_lstm:
        model: papers.tube.lstm.TLSTM
        params_by_series:
          sunspots: {<<: *sunspots_lstm, delta: 0.002, batch_size: 64}
          swh: {<<: *swh_lstm, delta: 0.001, batch_size: 128}

  tube_servo_published:
    kind: interval
    title: "Tube as published: delta on the servo data"
    about: >-
      The authors' solver and ten-fold cross-validation, repeated over 20 shuffles. They use a
      delta of 0.13. Their bandwidth makes the kernel matrix the identity, so a test interval is
      just the two intercepts, and those start from the test outcomes.
    data:
      servo: &servo {reader: servo, file: tabular/servo.mat}
    protocol: {design: papers.tube.designs.AuthorsFolds, seeds: 20, coverage: 0.8}
    models:
      tube:
        model: papers.tube.kernel.KernelMachine
        params: {bandwidth: 0.0078125}
        grid: {delta: [0, 0.05, 0.13]}

  tube_shift_published:
    kind: interval
    title: "Tube as published: moving an interval with r"
    about: >-
      The authors' demonstration on skewed noise, over ten seeds. Their loss splits at r (L + U),
      their bounds start crossed, and they score the training points.
    data:
      chi2: {reader: papers.tube.readers.sinc, noise: chi2_2, n: 1000}
    protocol: {design: splits, seeds: 10, coverage: 0.8}
    models:
      tube:
        model: papers.tube.networks.Tube
        params: {units: 200, batch_size: 40, epochs: 400, start: [3, -3]}
        grid: {r: [0.1, 0.5]}

  tube_qd_published:
    kind: interval
    title: "Tube as published: a network against QD"
    about: >-
      The authors' notebook on uniform noise, over ten seeds. They score the training points, and
      the true interval is the one that they plot. Tube's bounds start crossed, as theirs do. QD's
      start in order, because its loss is undefined while no point is covered.
    data:
      uniform: {reader: papers.tube.readers.sinc, noise: uniform, n: 3000}
    protocol: {design: splits, seeds: 10, coverage: 0.95}
    models:
      tube:
        model: papers.tube.networks.Tube
        params: {units: 100, batch_size: 100, epochs: 1200, start: [3, -3]}
      qd:
        model: papers.tube.networks.QD
        params: {units: 100, batch_size: 100, epochs: 1200}

  tube_benchmark_published:
    kind: interval
    title: "Tube as published: twelve regression data sets"
    about: >-
      The protocol of the RQR code, which the Tube authors adapted. 64% of rows train, 16% validate
      and 20% test. Each network runs 400 epochs on batches of 10,000 rows, and nothing is
      calibrated. The epoch and the settings are those whose validation intervals are narrowest
      near the target coverage. RQR's grid is known; Tube's spans the ranges that its authors
      suggest.

      The rivals are written from their formulas, and no setting is chosen on the test rows. As in
      RQR's loader, the CPU activity target is free swap space. That these are the paper's twelve
      sets is an inference.
    data:
      boston: &boston {reader: benchmark, file: tabular/datasets.zip, member: boston.txt}
      concrete: *concrete
      cpu_act:
        reader: benchmark
        file: tabular/datasets.zip
        member: cpu_act.arff
        target: 20
        drop: [21]
      energy: &energy {reader: benchmark, file: tabular/datasets.zip, member: energy.txt}
      kin8nm: &kin8nm {reader: benchmark, file: tabular/datasets.zip, member: kin8nm.txt}
      miami: &miami
        {reader: benchmark, file: tabular/datasets.zip, member: miami.arff, target: 3, drop: [2]}
      naval: &naval {reader: benchmark, file: tabular/datasets.zip, member: naval.txt}
      power: &power {reader: benchmark, file: tabular/datasets.zip, member: power.txt}
      protein: &protein {reader: benchmark, file: tabular/datasets.zip, member: protein.txt}
      sulfur: &sulfur
        {reader: benchmark, file: tabular/datasets.zip, member: sulfur.arff, target: 5, drop: [6]}
      wine: &wine {reader: benchmark, file: tabular/datasets.zip, member: wine.txt}
      yacht: *yacht
    protocol: {design: splits, seeds: 10, test_fraction: 0.2, coverage: 0.9}
    models:
      tube:
        model: papers.tube.benchmark.Tube
        params:
          tune:
            <<: &rqr_grid
              learning_rate: [0.1, 0.05, 0.01, 0.005, 0.001, 0.0005, 0.0001]
              dropout: [0.1, 0.2, 0.3]
            r: [0.1, 0.3, 0.5, 0.7, 0.9]
            delta: [0.01, 0.03, 0.05, 0.1]
      qrnn: {model: papers.tube.benchmark.QRNN, params: {tune: *rqr_grid}}
      sqr: {model: papers.tube.benchmark.SQR, params: {tune: *rqr_grid}}
      rqr: {model: papers.tube.benchmark.RQR, params: {tune: *rqr_grid}}
      rqr_w:
        model: papers.tube.benchmark.RQR
        params: {tune: &with_penalties {<<: *rqr_grid, penalty: [0.1, 1, 5, 10, 20, 30, 40, 50]}}
      qd: {model: papers.tube.benchmark.QD, params: {tune: *with_penalties}}

  # ---- The fair test: the loss as defined, and equal effort for the rivals ----
  # Every setting is spelt out, so that a new default in the library cannot move these results.
  # `warm_up: 0` is the paper's training. Models named *_warm, and TubeBoost, are ours.

  tube_symmetric:
    kind: interval
    title: "Tube: linear kernel, symmetric noise"
    about: >-
      The authors' data set A, with a Tube machine at each r against two quantile machines. Nothing
      is calibrated. Unlike the authors' solver, ours does not start from the test outcomes.
    data:
      normal: {reader: sinc, noise: normal, n: 500, n_test: 1000, x_range: [0, 1]}
    protocol: {design: splits, seeds: 10, coverage: 0.8}
    models:
      tube:
        model: TubeKernel
        params:
          <<:
            - &as_trained {calibrate: false, validation_fraction: 0}
            - &paper_tube {r: 0.5, delta: 0, warm_up: 0}
            - &kernel
              kernel: gaussian
              bandwidth: 0.7
              max_centres: 500
              steps: 1000
              batch_size: 512
              learning_rate: 0.02
              weight_decay: 0.05
              n_members: 1
              calibrate: false
              validation_fraction: 0.2
          kernel: linear
        grid: &r_sweep {r: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]}
      quantile:
        model: QuantileKernel
        params: {<<: [*as_trained, *kernel], kernel: linear, separate: true}

  tube_skewed:
    kind: interval
    title: "Tube: Gaussian kernel, skewed noise"
    about: >-
      The authors' data set B. The sweep of r only describes the loss. The claim is judged on the
      machine whose r is tuned on a fifth of the training rows. Its two rivals, r = 0.5 and quantile
      regression, hold out the same rows.
    data:
      chi2: {reader: sinc, noise: chi2_3, n: 500, n_test: 1000, x_range: [-4, 4]}
    protocol: {design: splits, seeds: 10, coverage: 0.6}
    models:
      tube:
        model: TubeKernel
        params: {<<: [*as_trained, *paper_tube, *kernel], bandwidth: 0.22}
        grid: *r_sweep
      tube_tuned:
        model: TubeKernel
        params: {<<: [*paper_tube, *kernel], bandwidth: 0.22, r: auto}
      tube_half: {model: TubeKernel, params: {<<: [*paper_tube, *kernel], bandwidth: 0.22}}
      quantile: {model: QuantileKernel, params: {<<: *kernel, bandwidth: 0.22, separate: true}}

  tube_servo:
    kind: interval
    title: "Tube: recalibration by delta on servo"
    about: >-
      A machine at each delta, and one whose delta is chosen by the paper's rule. The authors'
      bandwidth makes their intervals ignore the inputs, so we use a wider one.
    data:
      servo: *servo
    protocol: {design: splits, seeds: 20, test_fraction: 0.2, coverage: 0.8}
    models:
      tube:
        model: TubeKernel
        params: {<<: [*paper_tube, *kernel]}
        grid: {delta: [0, 0.02, 0.05, 0.1, 0.15]}
      tube_auto: {model: TubeKernel, params: {<<: [*paper_tube, *kernel], delta: auto}}

  tube_growth:
    kind: interval
    title: "Tube: coverage as the sample grows"
    about: A Gaussian kernel machine is trained on skewed noise. Nothing is calibrated.
    data:
      chi2:
        reader: sinc
        noise: chi2_3
        x_range: [-4, 4]
        n_test: 4000
        grid: {n: [50, 200, 800, 3200]}
    protocol: {design: splits, seeds: 10, coverage: 0.8}
    models:
      tube:
        model: TubeKernel
        params: {<<: [*as_trained, *paper_tube, *kernel], bandwidth: 0.22, max_centres: 200}

  tube_qd:
    kind: interval
    title: "Tube: a network against QD"
    about: >-
      The noise is uniform, and QD is run at five values of its softening parameter. Both train for
      6,000 steps and are scored on new points. Any interval of width 1.9 within the noise is
      optimal, so the error of the bounds (SMSE) rests on taking the central one as true.
    data:
      uniform: &uniform
        {reader: sinc, noise: uniform, n: 3000, n_test: 1000, x_range: [-6.2832, 6.2832]}
    protocol: {design: splits, seeds: 10, coverage: 0.95}
    models:
      tube:
        model: TubeNet
        params:
          <<:
            - *paper_tube
            - &small_net
              <<:
                - *as_trained
                - &net
                  hidden: [64, 64]
                  dropout: 0
                  steps: 6000
                  batch_size: 128
                  learning_rate: 0.01
                  weight_decay: 0.05
                  n_members: 1
                  calibrate: true
                  validation_fraction: 0.2
              hidden: [100]
              batch_size: 100
      qd:
        model: QD
        params: {<<: *small_net, penalty: 0.1}
        grid: {softening: [2, 10, 50, 160, 1000]}

  tube_shift:
    kind: interval
    title: "Tube: moving a network's interval with r"
    about: >-
      The authors' demonstration on skewed noise, with the loss as defined, scored on new points.
    data:
      chi2: {reader: sinc, noise: chi2_2, n: 1000, n_test: 1000, x_range: [-6.2832, 6.2832]}
    protocol: {design: splits, seeds: 10, coverage: 0.8}
    models:
      tube:
        model: TubeNet
        params: {<<: [*as_trained, *paper_tube, *net], hidden: [200], batch_size: 40, steps: 10000}
        grid: {r: [0.1, 0.3, 0.5]}

  tube_outliers:
    kind: interval
    title: "Tube: a network against RQR, with outliers"
    about: >-
      The paper's recipe was not available. In ours, a share of the training outcomes rise by 10 to
      50 standard deviations, and the test points are clean.
    data:
      uniform: {<<: *uniform, grid: {outliers: [0, 0.01, 0.02, 0.05]}}
    protocol: {design: splits, seeds: 10, coverage: 0.95}
    models:
      tube: {model: TubeNet, params: {<<: [*paper_tube, *small_net]}}
      rqr: {model: RQR, params: {<<: *small_net, width_penalty: 0}}

  tube_benchmark:
    kind: interval
    title: "Tube: twelve regression data sets"
    about: >-
      64% of rows train, 16% validate and 20% test. Every network has two layers of 64 units, runs
      2,500 steps, and picks among four settings on the validation rows. It is then calibrated on
      those rows, so that widths compare at like coverage. Widths are in each target's own units.

      The rivals are written from their formulas. For CPU activity we predict the usual target, not
      free swap space. That these are the paper's twelve sets is an inference.
    data: &twelve
      boston: *boston
      concrete: *concrete
      cpu_act: {reader: benchmark, file: tabular/datasets.zip, member: cpu_act.arff}
      energy: *energy
      kin8nm: *kin8nm
      miami: *miami
      naval: *naval
      power: *power
      protein: *protein
      sulfur: *sulfur
      wine: *wine
      yacht: *yacht
    protocol: {design: splits, seeds: 6, test_fraction: 0.2, coverage: 0.9}
    models:
      tube:
        model: TubeNet
        params:
          <<: [*paper_tube, &benchmark_net {<<: *net, steps: 2500}]
          tune: {r: [0.5, 0.3], delta: [0.01, 0.05]}
      qrnn:
        model: QuantileNet
        params:
          <<: *benchmark_net
          separate: true
          tune: &four {learning_rate: &rates [0.01, 0.003], weight_decay: [0.05, 0.5]}
      qrnn_joint: {model: QuantileNet, params: {<<: *benchmark_net, separate: false, tune: *four}}
      sqr: {model: SQR, params: {<<: *benchmark_net, tune: *four}}
      rqr: {model: RQR, params: {<<: *benchmark_net, width_penalty: 0, tune: *four}}
      rqr_w:
        model: RQR
        params: {<<: *benchmark_net, tune: {learning_rate: *rates, width_penalty: [0.01, 0.04]}}
      qd:
        model: QD
        params:
          <<: *benchmark_net
          penalty: 0.1
          tune: {learning_rate: *rates, softening: [20, 160]}
      tube_warm:
        model: TubeNet
        params:
          <<: [&warm_tube {r: 0.5, delta: 0, warm_up: 0.7}, *benchmark_net]
          tune: *four

  tube_lstm:
    kind: interval
    title: "Tube: T-LSTM against Q-LSTM"
    about: >-
      Forecasts are one step ahead, and the last 30% of each series is the test. Every LSTM has 32
      units, runs 600 steps, picks between two settings on the last fifth of the training windows,
      and is calibrated there. Q-LSTM is two networks, as in the paper; we add one network with two
      outputs. Tests are on the interval score, averaged over ten seeds.
    data:
      electric: *electric
      sunspots: *sunspots
      swh: *swh
      temperature: *temperature
      births: *births
      beer: *beer
      wind:
        reader: series
        file: series/Jaisalmer.csv
        value: 120m
        window: 24
        close_gaps: true
        on_the_hour: true
    protocol: *in_order
    models:
      q_lstm:
        model: QuantileLSTM
        params:
          <<: &lstm
            hidden: [32]
            steps: 600
            batch_size: 64
            learning_rate: 0.01
            weight_decay: 0.05
            n_members: 1
            calibrate: true
            validation_fraction: 0.2
          separate: true
          tune: &two_rates {learning_rate: *rates}
      t_lstm: {model: TubeLSTM, params: {<<: [*paper_tube, *lstm], tune: {delta: [0.005, 0.03]}}}
      q_lstm_joint: {model: QuantileLSTM, params: {<<: *lstm, separate: false, tune: *two_rates}}
      t_lstm_warm: {model: TubeLSTM, params: {<<: [*warm_tube, *lstm], tune: *two_rates}}

  tube_conformal:
    kind: interval
    title: "Tube: TCR against CQR"
    about: >-
      60% of rows train, 20% calibrate and 20% test. Every network has one layer of 100 units, runs
      3,000 steps, and picks between two settings on a fifth of the training rows. CQR is two
      networks, as in the paper; we add one network with two outputs.

      Scaling sees only the training rows, the calibration has its finite-sample correction, and
      STAR's predictors leave out the row number.
    data:
      auto_mpg: {reader: auto_mpg, file: tabular/mpg.csv}
      bike: *bike
      boston: *boston
      community: {reader: community, file: tabular/communities.data}
      concrete: *concrete
      naval: *naval
      star: {reader: star, file: tabular/STAR.csv}
      yacht: *yacht
    protocol:
      design: splits
      seeds: 5
      test_fraction: 0.2
      calibration_fraction: 0.2
      coverage: 0.9
    models:
      cqr:
        model: QuantileNet
        params:
          <<: &one_layer {<<: *net, hidden: [100], steps: 3000, calibrate: false}
          separate: true
          tune: *two_rates
      tcr: {model: TubeNet, params: {<<: [*paper_tube, *one_layer], tune: {delta: [0.02, 0.1]}}}
      cqr_joint: {model: QuantileNet, params: {<<: *one_layer, separate: false, tune: *two_rates}}
      tcr_warm: {model: TubeNet, params: {<<: [*warm_tube, *one_layer], tune: *two_rates}}

  tube_text:
    kind: interval
    title: "Tube: intervals for text similarity"
    about: >-
      The paper names no data set or settings, so these are ours: the STS benchmark, with frozen
      all-MiniLM-L6-v2 embeddings. Every method is an untuned ensemble of five, stopped and
      calibrated on the benchmark's development part.
    data:
      sts: {reader: sts, file: [sts/stsb-en-train.csv, sts/stsb-en-dev.csv, sts/stsb-en-test.csv]}
    protocol: {design: splits, seeds: 2, coverage: [0.9, 0.95]}
    models:
      tube:
        model: TubeNet
        params:
          <<:
            - *paper_tube
            - &text_net
              <<:
                # The development part is the last 1,500 of the 7,249 rows before the test part.
                - &five_on_dev {n_members: 5, validation_fraction: 0.20693}
                - *net
              steps: 1000
              learning_rate: 0.003
          tune: {delta: [0.01]}
      qrgb:
        model: QuantileBoost
        params:
          <<:
            - *five_on_dev
            - &trees
              max_trees: 1000
              learning_rate: 0.1
              num_leaves: 5
              min_child_samples: 10
              patience: 30
              n_members: 1
              calibrate: true
              validation_fraction: 0.2
          num_leaves: 8
      qrnn: {model: QuantileNet, params: {<<: *text_net, separate: false}}
      hts: {model: GaussianNet, params: {<<: *text_net, n_components: 1}}
      mdn: {model: MixtureNet, params: {<<: *text_net, n_components: 5}}

  # ---- Beyond the paper ----

  tube_defaults:
    kind: interval
    title: "Beyond Tube: our models at their defaults"
    about: The twelve sets again, with nothing tuned. The defaults were fixed on other data.
    data: *twelve
    protocol: {design: splits, seeds: 5, test_fraction: 0.2, coverage: 0.9}
    models:
      tube_net: {model: TubeNet}
      tube_boost: {model: TubeBoost}
      quantile_boost: {model: QuantileBoost}

  tube_macro:
    kind: interval
    title: "Beyond Tube: intervals for the six macro series"
    about: >-
      This study is ours, not the paper's. It makes 80% intervals one quarter ahead, on a rolling
      window of 160 quarters whose last fifth calibrates. AR(4) is linear quantile regression on
      four own lags, and the other models see the LGB+ study's predictors.
    data:
      fred: {reader: fred, file: fred-qd/2025-04.csv}
    protocol:
      design: backtest
      targets:
        gdp:
          series: GDPC1
          transform: log_difference
          periods: &from_2022 {post: {start: 2022Q1, end: 2025Q1}}
        unemployment: {series: UNRATE, transform: difference, periods: *from_2022}
        production: {series: INDPRO, transform: log_difference, periods: *from_2022}
        inflation: {series: CPIAUCSL, transform: log_difference}
        housing: {series: HOUST, transform: log_difference}
        spread: {series: GS10, minus: TB3MS, transform: difference}
      periods:
        pre: {start: 2007Q2, end: 2019Q4}
        post: {start: 2021Q1, end: 2025Q1}
      first_origin: 1961Q2
      horizons: [1]
      window: 160
      missing: mean
      refit_every: 8
      coverage: 0.8
      late: [
        FGRECPTx, OUTNFB, OUTBS, OUTMS, HOABS, HOAMS, HOANBS, INVCQRMTSPL, IPDBS, COMPRMS, COMPRNFB,
        RCPHBS, OPHMFG, OPHNFB, OPHPBS, ULCBS, ULCMFG, ULCNFB, UNLPNBS, TABSHNOx, TLBSHNOx, LIABPIx,
        TNWBSHNOx, NWPIx, TARESAx, HNOREMQ027Sx, TFAABSHNOx, USSTHPI, GFDEGDQ188S, GFDEBTNx,
        TLBSNNCBx, TLBSNNCBBDIx, TTAABSNNCBx, TNWMVBSNNCBx, TNWMVBSNNCBBDIx, TLBSNNBx, TLBSNNBBDIx,
        TABSNNBx, TNWBSNNBx, TNWBSNNBBDIx, CNCFx, S&P div yield,
      ]
    models:
      ar4:
        model: QuantileKernel
        params: {<<: *kernel, kernel: linear, separate: false, calibrate: true}
        features: own_lags
      tube_net:
        model: TubeNet
        params: {<<: [*warm_tube, &macro_net {<<: *net, steps: 500, learning_rate: 0.001}]}
      quantile_net: {model: QuantileNet, params: {<<: *macro_net, separate: false}}
      tube_boost: {model: TubeBoost, params: {<<: *trees, r: 0.5, delta: 0, n_folds: 4}}
      quantile_boost: {model: QuantileBoost, params: *trees}
