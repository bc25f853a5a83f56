# What the Tube paper claims, and how each claim is tested. docs/papers.md explains the keys.
# The studies named *_published follow the authors' notebooks. The others are the fair tests.

shared:
  - &summary a second-hand summary of the paper
  - &notebook the stored output of the authors' notebook
  - &one_seed the stored output of the authors' notebook, for one seed
  - &wins {rule: count, side: at_least}
  - &saving {rule: share, side: at_least}
  - &width {table: intervals, column: mpiw, rule: relative}
  # In a fair test, a Tube interval that is narrower than the published one is no miss.
  - &as_narrow {<<: *width, side: at_most}

# The larger fair tests, which a config from version 0.2 has in its suite paper_full.
other_studies: [tube_qd_full, tube_benchmark_full, tube_lstm_full, tube_conformal_full]
stand_ins:
  tube_qd: tube_qd_full
  tube_benchmark: tube_benchmark_full
  tube_lstm: tube_lstm_full
  tube_conformal: tube_conformal_full

claims:
  # ---- Kernel machines ----

  tube.coverage:
    statement: Coverage converges to its target as the sample grows
    role: headline
    source: *summary
    test: {study: tube_growth, judge: papers.tube.judges.coverage_converges}
    fair_test: same

  tube.kernel.skew:
    statement: On skewed noise, tuning r gives a narrower valid interval than quantile regression
    role: headline
    source: *summary
    test: {study: tube_skewed, judge: papers.tube.judges.tuned_r_is_narrower}
    fair_test: same

  tube.kernel.faster:
    statement: One Tube kernel machine trains faster than two quantile machines
    role: supporting
    source: *summary
    test: {study: tube_symmetric, judge: papers.tube.judges.kernel_is_faster}
    fair_test: same

  tube.delta:
    statement: Raising delta narrows an interval that covers too much, and it keeps its target
    role: supporting
    source: *summary
    test:
      study: tube_servo_published
      judge: papers.tube.judges.delta_narrows
      options: {plain: tube delta=0, narrowed: tube delta=0.13}
    fair_test:
      study: tube_servo
      judge: papers.tube.judges.delta_narrows
      options: {plain: tube delta=0, narrowed: tube_auto}
    fair_cause:
      basis: shown by a run
      text: >-
        with a kernel that uses the inputs, the interval already covers too little at delta = 0, so
        it has no surplus to trade

  # ---- Networks on simulated data ----

  tube.qd:
    statement: Tube's bounds lie closer to the true ones than those of the QD loss
    role: supporting
    source: *summary
    test: {study: tube_qd_published, judge: papers.tube.judges.closer_than_qd}
    fair_test: {study: tube_qd, judge: papers.tube.judges.closer_than_qd}

  tube.qd.softening:
    statement: The QD loss is sensitive to its softening parameter
    role: supporting
    source: *summary
    test: {study: tube_qd, judge: papers.tube.judges.qd_is_sensitive}
    fair_test: same

  tube.sinc.mpiw:
    statement: Tube's width at 95% on sinc with uniform noise, r = 0.5
    role: supporting
    published: 1.89
    source: *notebook
    test: {<<: *width, study: tube_qd_published, row: {model: tube}}
    fair_test: {<<: *as_narrow, study: tube_qd, row: {model: tube}}

  tube.skew.mpiw:
    statement: Tube's width at 80% on sinc with chi-squared noise, r = 0.5
    role: supporting
    published: 6.296
    source: *notebook
    test: {<<: *width, study: tube_shift_published, row: {model: tube r=0.5}}
    fair_test: {<<: *as_narrow, study: tube_shift, row: {model: tube r=0.5}}

  tube.outliers:
    statement: With outliers, RQR's bounds cross and cover too little, while Tube's hold
    role: supporting
    source: *summary
    set_aside: "not comparable: the recipe is ours"
    test: {study: tube_outliers, judge: papers.tube.judges.holds_with_outliers}
    fair_test: same

  # ---- Twelve regression data sets, and text similarity ----

  tube.benchmark.wins:
    statement: Tube is as good as RQR, QRNN, SQR and QD, or better, on most of twelve data sets
    role: headline
    published: 9
    out_of: 12
    source: *summary
    test: {study: tube_benchmark_published, judge: papers.tube.judges.benchmark_wins, <<: *wins}
    fair_test: {study: tube_benchmark, judge: papers.tube.judges.benchmark_wins, <<: *wins}

  tube.sts:
    statement: On text similarity, a Tube ensemble beats QRGB, QRNN, HTS and MDN
    role: supporting
    source: *summary
    set_aside: "not comparable: the recipe is ours"
    test: {study: tube_text, judge: papers.tube.judges.text_similarity}
    fair_test: same

  # ---- LSTMs ----

  tube.lstm.wins:
    statement: T-LSTM beats the quantile LSTM on five of six time series
    role: headline
    published: 5
    out_of: 6
    source: *summary
    test:
      study: tube_lstm_published
      judge: papers.tube.judges.lstm_wins
      also: [tube_lstm_published_dear]
      <<: *wins
    fair_test: {study: tube_lstm, judge: papers.tube.judges.lstm_wins, <<: *wins}
    fair_cause: &weak_rival
      basis: likely
      text: >-
        the authors' Q-LSTM is a weak rival. On four series their stored widths are 1.5 to 3 times
        those of a Q-LSTM that is given the same effort as T-LSTM

  tube.lstm.time_saved_min:
    statement: The smallest share of Q-LSTM's training time that T-LSTM saves
    role: supporting
    published: 0.33
    source: *summary
    test:
      study: tube_lstm_published
      judge: papers.tube.judges.lstm_time_saved
      options: {which: least, rival: q_lstm}
      also: [tube_lstm_published_dear]
      <<: *saving
    fair_test:
      study: tube_lstm
      judge: papers.tube.judges.lstm_time_saved
      options: {which: least, rival: q_lstm_joint}
      <<: *saving
    cause: &other_times
      basis: likely
      text: >-
        the paper's times are not from its notebooks, where the two methods have different batches
        and stopping rules, and T-LSTM is slower on two series
    fair_cause: &one_against_two
      basis: shown by a run
      text: >-
        the saving is that of one network against two, and is gone against one quantile network with
        two outputs

  tube.lstm.time_saved_max:
    statement: The largest share of Q-LSTM's training time that T-LSTM saves
    role: supporting
    published: 0.63
    source: *summary
    test:
      study: tube_lstm_published
      judge: papers.tube.judges.lstm_time_saved
      options: {which: most, rival: q_lstm}
      also: [tube_lstm_published_dear]
      <<: *saving
    fair_test:
      study: tube_lstm
      judge: papers.tube.judges.lstm_time_saved
      options: {which: most, rival: q_lstm_joint}
      <<: *saving
    cause: *other_times
    fair_cause: *one_against_two

  tube.lstm.electric:
    statement: T-LSTM's mean width at 95% on electricity production
    role: supporting
    published: 18.136
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published, row: {series: electric, model: t_lstm}}
    fair_test: {<<: *as_narrow, study: tube_lstm, row: {series: electric, model: t_lstm}}
    fair_cause: &other_lstm
      basis: likely
      text: >-
        the fair test gives every series one small, calibrated network. The authors set theirs
        series by series, and do not calibrate

  tube.lstm.electric.q:
    statement: Q-LSTM's mean width at 95% on electricity production
    role: rival
    published: 67.783
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published, row: {series: electric, model: q_lstm}}
    fair_test: {<<: *width, study: tube_lstm, row: {series: electric, model: q_lstm}}
    fair_cause: *weak_rival

  tube.lstm.sunspots:
    statement: T-LSTM's mean width at 95% on sunspots
    role: supporting
    published: 101.205
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published_dear, row: {series: sunspots, model: t_lstm}}
    fair_test: {<<: *as_narrow, study: tube_lstm, row: {series: sunspots, model: t_lstm}}
    fair_cause: *other_lstm

  tube.lstm.sunspots.q:
    statement: Q-LSTM's mean width at 95% on sunspots
    role: rival
    published: 144.216
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published_dear, row: {series: sunspots, model: q_lstm}}
    fair_test: {<<: *width, study: tube_lstm, row: {series: sunspots, model: q_lstm}}
    fair_cause: *weak_rival

  tube.lstm.swh:
    statement: T-LSTM's mean width at 95% on wave height
    role: supporting
    published: 0.324
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published_dear, row: {series: swh, model: t_lstm}}
    fair_test: {<<: *as_narrow, study: tube_lstm, row: {series: swh, model: t_lstm}}
    fair_cause: *other_lstm

  tube.lstm.swh.q:
    statement: Q-LSTM's mean width at 95% on wave height
    role: rival
    published: 0.358
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published_dear, row: {series: swh, model: q_lstm}}
    fair_test: {<<: *width, study: tube_lstm, row: {series: swh, model: q_lstm}}
    fair_cause: *weak_rival

  tube.lstm.temperature:
    statement: T-LSTM's mean width at 95% on temperature
    role: supporting
    published: 9.504
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published, row: {series: temperature, model: t_lstm}}
    fair_test: {<<: *as_narrow, study: tube_lstm, row: {series: temperature, model: t_lstm}}
    fair_cause: *other_lstm

  tube.lstm.temperature.q:
    statement: Q-LSTM's mean width at 95% on temperature
    role: rival
    published: 9.115
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published, row: {series: temperature, model: q_lstm}}
    fair_test: {<<: *width, study: tube_lstm, row: {series: temperature, model: q_lstm}}
    fair_cause: *other_lstm

  tube.lstm.births:
    statement: T-LSTM's mean width at 95% on births
    role: supporting
    published: 26.975
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published, row: {series: births, model: t_lstm}}
    fair_test: {<<: *as_narrow, study: tube_lstm, row: {series: births, model: t_lstm}}
    fair_cause: *other_lstm

  tube.lstm.births.q:
    statement: Q-LSTM's mean width at 95% on births
    role: rival
    published: 35.44
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published, row: {series: births, model: q_lstm}}
    fair_test: {<<: *width, study: tube_lstm, row: {series: births, model: q_lstm}}
    fair_cause: *other_lstm

  tube.lstm.beer:
    statement: T-LSTM's mean width at 95% on beer production
    role: supporting
    published: 46.816
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published, row: {series: beer, model: t_lstm}}
    fair_test: {<<: *as_narrow, study: tube_lstm, row: {series: beer, model: t_lstm}}
    fair_cause: *other_lstm

  tube.lstm.beer.q:
    statement: Q-LSTM's mean width at 95% on beer production
    role: rival
    published: 147.063
    source: *one_seed
    test: {<<: *width, study: tube_lstm_published, row: {series: beer, model: q_lstm}}
    fair_test: {<<: *width, study: tube_lstm, row: {series: beer, model: q_lstm}}
    fair_cause: *weak_rival

  # ---- Conformal regression ----

  tube.conformal.comparable:
    statement: Conformal Tube (TCR) matches CQR in coverage and width, and takes less time
    role: headline
    source: *summary
    test:
      study: tube_conformal_published
      judge: papers.tube.judges.conformal_comparable
      options: {timed_against: cqr}
      also: [tube_conformal_published_facebook]
    fair_test:
      study: tube_conformal
      judge: papers.tube.judges.conformal_comparable
      options: {timed_against: cqr_joint}
    cause: &stray_bound
      basis: shown by a run
      text: >-
        on the community data, at the printed delta of 0, one of TCR's bounds strays far outside the
        target's range and gets no gradient there. The study tube_community_cause shows that a delta
        of 0.01 mends it. Why the authors' run escaped is unknown

  tube.conformal.auto_mpg.cqr:
    statement: CQR's mean width at 90% on the Auto MPG data
    role: rival
    published: 10.03
    sd: 0.94
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: auto_mpg, model: cqr}}
    fair_test: {<<: *width, study: tube_conformal, row: {series: auto_mpg, model: cqr}}
    fair_cause: &other_network
      basis: likely
      text: >-
        the fair test gives every data set one network of 100 units, and scales the target. The
        authors use up to 1,024 units, on the target as it is

  tube.conformal.auto_mpg.tcr:
    statement: TCR's mean width at 90% on the Auto MPG data
    role: supporting
    published: 9.9
    sd: 1.24
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: auto_mpg, model: tcr}}
    fair_test: {<<: *as_narrow, study: tube_conformal, row: {series: auto_mpg, model: tcr}}
    fair_cause: *other_network

  tube.conformal.bike.cqr:
    statement: CQR's mean width at 90% on the Bike data
    role: rival
    published: 192.51
    sd: 43.23
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: bike, model: cqr}}
    fair_test: {<<: *width, study: tube_conformal, row: {series: bike, model: cqr}}
    fair_cause: *other_network

  tube.conformal.bike.tcr:
    statement: TCR's mean width at 90% on the Bike data
    role: supporting
    published: 171.77
    sd: 9.12
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: bike, model: tcr}}
    fair_test: {<<: *as_narrow, study: tube_conformal, row: {series: bike, model: tcr}}
    fair_cause: *other_network

  tube.conformal.boston.cqr:
    statement: CQR's mean width at 90% on the Boston data
    role: rival
    published: 9.38
    sd: 0.73
    runs: 10
    source: *notebook
    set_aside: "not comparable: the authors give outputs but no code"
    test: {<<: *width, study: tube_conformal, row: {series: boston, model: cqr}}
    fair_test: same

  tube.conformal.boston.tcr:
    statement: TCR's mean width at 90% on the Boston data
    role: supporting
    published: 13.12
    sd: 3.7
    runs: 10
    source: *notebook
    set_aside: "not comparable: the authors give outputs but no code"
    test: {<<: *width, study: tube_conformal, row: {series: boston, model: tcr}}
    fair_test: same

  tube.conformal.community.cqr:
    statement: CQR's mean width at 90% on the Community data
    role: rival
    published: 0.43
    sd: 0.02
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: community, model: cqr}}
    fair_test: {<<: *width, study: tube_conformal, row: {series: community, model: cqr}}
    fair_cause: *other_network

  tube.conformal.community.tcr:
    statement: TCR's mean width at 90% on the Community data
    role: supporting
    published: 0.47
    sd: 0.02
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: community, model: tcr}}
    fair_test: {<<: *as_narrow, study: tube_conformal, row: {series: community, model: tcr}}
    cause: *stray_bound
    fair_cause: *other_network

  tube.conformal.concrete.cqr:
    statement: CQR's mean width at 90% on the Concrete data
    role: rival
    published: 17.11
    sd: 1.76
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: concrete, model: cqr}}
    fair_test: {<<: *width, study: tube_conformal, row: {series: concrete, model: cqr}}
    fair_cause: *other_network

  tube.conformal.concrete.tcr:
    statement: TCR's mean width at 90% on the Concrete data
    role: supporting
    published: 19.89
    sd: 1.46
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: concrete, model: tcr}}
    fair_test: {<<: *as_narrow, study: tube_conformal, row: {series: concrete, model: tcr}}
    fair_cause: *other_network

  tube.conformal.facebook.cqr:
    statement: CQR's mean width at 90% on the Facebook data
    role: rival
    published: 18.51
    sd: 4.46
    runs: 10
    source: *notebook
    test:
      <<: *width
      study: tube_conformal_published_facebook
      row: {series: facebook, model: cqr}

  tube.conformal.facebook.tcr:
    statement: TCR's mean width at 90% on the Facebook data
    role: supporting
    published: 17.78
    sd: 1.63
    runs: 10
    source: *notebook
    test:
      <<: *width
      study: tube_conformal_published_facebook
      row: {series: facebook, model: tcr}

  tube.conformal.naval.cqr:
    statement: CQR's mean width at 90% on the Naval data
    role: rival
    published: 0.02
    sd: 0
    runs: 10
    source: *notebook
    set_aside: "not comparable: the authors give outputs but no code"
    test: {<<: *width, study: tube_conformal, row: {series: naval, model: cqr}}
    fair_test: same

  tube.conformal.naval.tcr:
    statement: TCR's mean width at 90% on the Naval data
    role: supporting
    published: 0.02
    sd: 0
    runs: 10
    source: *notebook
    set_aside: "not comparable: the authors give outputs but no code"
    test: {<<: *width, study: tube_conformal, row: {series: naval, model: tcr}}
    fair_test: same

  tube.conformal.star.cqr:
    statement: CQR's mean width at 90% on the STAR data
    role: rival
    published: 1022.19
    sd: 40.99
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: star, model: cqr}}
    fair_test: {<<: *width, study: tube_conformal, row: {series: star, model: cqr}}
    fair_cause: *other_network

  tube.conformal.star.tcr:
    statement: TCR's mean width at 90% on the STAR data
    role: supporting
    published: 982.83
    sd: 43.13
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: star, model: tcr}}
    fair_test: {<<: *as_narrow, study: tube_conformal, row: {series: star, model: tcr}}
    fair_cause: *other_network

  tube.conformal.yacht.cqr:
    statement: CQR's mean width at 90% on the Yacht data
    role: rival
    published: 2.37
    sd: 0.71
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: yacht, model: cqr}}
    fair_test: {<<: *width, study: tube_conformal, row: {series: yacht, model: cqr}}
    fair_cause: *other_network

  tube.conformal.yacht.tcr:
    statement: TCR's mean width at 90% on the Yacht data
    role: supporting
    published: 2.47
    sd: 0.56
    runs: 10
    source: *notebook
    test: {<<: *width, study: tube_conformal_published, row: {series: yacht, model: tcr}}
    fair_test: {<<: *as_narrow, study: tube_conformal, row: {series: yacht, model: tcr}}
    fair_cause: *other_network

tables:
  conformal_published: &conformal
    title: TCR against CQR, as published
    caption: Coverage (PICP) and mean width (MPIW) for a target of 0.9, over the splits.
    study: tube_conformal_published
    also: [tube_conformal_published_facebook]
    table: intervals
    where: {model: [tcr, cqr]}
    rows: [series]
    columns: [model]
    values: [picp, mpiw]

  conformal_fair:
    <<: *conformal
    title: TCR against CQR, in the fair test
    study: tube_conformal
    also: []

  lstm_published: &lstm
    title: T-LSTM against Q-LSTM, as published
    caption: Coverage (PICP) and mean width (MPIW) for a target of 0.95, over the seeds.
    study: tube_lstm_published
    also: [tube_lstm_published_dear]
    table: intervals
    where: {model: [t_lstm, q_lstm]}
    rows: [series]
    columns: [model]
    values: [picp, mpiw]

  lstm_fair:
    <<: *lstm
    title: T-LSTM against Q-LSTM, in the fair test
    study: tube_lstm
    also: []

  benchmark_published: &benchmark
    title: Twelve regression data sets, as published
    caption: >-
      Coverage (PICP) and mean width (MPIW) for a target of 0.9. We know the paper's count of wins,
      but none of its cells.
    study: tube_benchmark_published
    table: intervals
    where: {model: [tube, rqr, qrnn, sqr, qd]}
    rows: [series]
    columns: [model]
    values: [picp, mpiw]

  benchmark_fair:
    <<: *benchmark
    title: Twelve regression data sets, in the fair test
    study: tube_benchmark
