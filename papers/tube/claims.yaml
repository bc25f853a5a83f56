claims:
  tube.coverage:
    statement: coverage converges to the target as the sample grows
    source: summary of the paper
    judge: papers.tube.judges.coverage_converges
    options: {}
  tube.kernel.skew:
    statement: on skewed noise a tuned r is narrower than r=0.5 and than quantile regression, at the
      target coverage
    source: summary of the paper
    judge: papers.tube.judges.tuned_r
    options: {}
  tube.kernel.faster:
    statement: the Tube kernel machine trains faster than two quantile machines
    source: summary of the paper
    judge: papers.tube.judges.kernel_faster
    options: {}
  tube.delta:
    statement: delta narrows an over-covering interval and keeps the target
    source: summary of the paper
    judge: papers.tube.judges.delta_narrows
    options: {}
  tube.qd:
    statement: Tube bounds are closer to the true bounds than QD bounds
    source: summary of the paper
    judge: papers.tube.judges.closer_than_qd
    options: {}
  tube.outliers:
    statement: with outliers RQR crosses and under-covers while Tube holds
    source: summary of the paper
    judge: papers.tube.judges.outliers
    options: {}
  tube.benchmark.wins:
    statement: data sets, of 12, where Tube is better than or comparable to RQR, QRNN, SQR and QD
    source: summary of the paper
    published: 9.0
    judge: papers.tube.judges.benchmark_wins
    options: {}
  tube.lstm.wins:
    statement: series, of 6, where T-LSTM beats Q-LSTM
    source: summary of the paper
    published: 5.0
    judge: papers.tube.judges.lstm_wins
    options: {}
  tube.lstm.time_saved_min:
    statement: smallest share of training time that T-LSTM saves
    source: summary of the paper
    published: 0.33
    judge: papers.tube.judges.lstm_time_saved
    options:
      which: min
  tube.lstm.time_saved_max:
    statement: largest share of training time that T-LSTM saves
    source: summary of the paper
    published: 0.63
    judge: papers.tube.judges.lstm_time_saved
    options:
      which: max
  tube.conformal.comparable:
    statement: TCR matches CQR in coverage and width, in less time
    source: summary of the paper
    judge: papers.tube.judges.conformal_comparable
    options: {}
  tube.sts:
    statement: a Tube ensemble beats QRGB, QRNN, HTS and MDN on text similarity
    source: summary of the paper
    judge: papers.tube.judges.text_similarity
    options: {}
  tube.sinc.mpiw:
    statement: width on sinc + U(-1,1) at 0.95, r=0.5
    source: authors' repository, stored output
    published: 1.89
    judge: papers.tube.judges.synthetic_width
    options:
      which: sinc
  tube.skew.mpiw:
    statement: width on sinc + chi2(2) at 0.8, r=0.5
    source: authors' repository, stored output
    published: 6.296
    judge: papers.tube.judges.synthetic_width
    options:
      which: skew
  tube.conformal.auto_mpg.cqr:
    statement: 'mean width at 0.9: CQR, auto_mpg'
    source: authors' repository, stored output
    published: 10.03
    judge: papers.tube.judges.conformal_width
    options:
      series: auto_mpg
      model: cqr
  tube.conformal.auto_mpg.tcr:
    statement: 'mean width at 0.9: TCR, auto_mpg'
    source: authors' repository, stored output
    published: 9.9
    judge: papers.tube.judges.conformal_width
    options:
      series: auto_mpg
      model: tcr
  tube.conformal.bike.cqr:
    statement: 'mean width at 0.9: CQR, bike'
    source: authors' repository, stored output
    published: 192.51
    judge: papers.tube.judges.conformal_width
    options:
      series: bike
      model: cqr
  tube.conformal.bike.tcr:
    statement: 'mean width at 0.9: TCR, bike'
    source: authors' repository, stored output
    published: 171.77
    judge: papers.tube.judges.conformal_width
    options:
      series: bike
      model: tcr
  tube.conformal.boston.cqr:
    statement: 'mean width at 0.9: CQR, boston'
    source: authors' repository, stored output
    published: 9.38
    judge: papers.tube.judges.conformal_width
    options:
      series: boston
      model: cqr
  tube.conformal.boston.tcr:
    statement: 'mean width at 0.9: TCR, boston'
    source: authors' repository, stored output
    published: 13.12
    judge: papers.tube.judges.conformal_width
    options:
      series: boston
      model: tcr
  tube.conformal.community.cqr:
    statement: 'mean width at 0.9: CQR, community'
    source: authors' repository, stored output
    published: 0.43
    judge: papers.tube.judges.conformal_width
    options:
      series: community
      model: cqr
  tube.conformal.community.tcr:
    statement: 'mean width at 0.9: TCR, community'
    source: authors' repository, stored output
    published: 0.47
    judge: papers.tube.judges.conformal_width
    options:
      series: community
      model: tcr
  tube.conformal.concrete.cqr:
    statement: 'mean width at 0.9: CQR, concrete'
    source: authors' repository, stored output
    published: 17.11
    judge: papers.tube.judges.conformal_width
    options:
      series: concrete
      model: cqr
  tube.conformal.concrete.tcr:
    statement: 'mean width at 0.9: TCR, concrete'
    source: authors' repository, stored output
    published: 19.89
    judge: papers.tube.judges.conformal_width
    options:
      series: concrete
      model: tcr
  tube.conformal.facebook.cqr:
    statement: 'mean width at 0.9: CQR, facebook'
    source: authors' repository, stored output
    published: 18.51
    judge: papers.tube.judges.conformal_width
    options:
      series: facebook
      model: cqr
  tube.conformal.facebook.tcr:
    statement: 'mean width at 0.9: TCR, facebook'
    source: authors' repository, stored output
    published: 17.78
    judge: papers.tube.judges.conformal_width
    options:
      series: facebook
      model: tcr
  tube.conformal.naval.cqr:
    statement: 'mean width at 0.9: CQR, naval'
    source: authors' repository, stored output
    published: 0.02
    judge: papers.tube.judges.conformal_width
    options:
      series: naval
      model: cqr
  tube.conformal.naval.tcr:
    statement: 'mean width at 0.9: TCR, naval'
    source: authors' repository, stored output
    published: 0.02
    judge: papers.tube.judges.conformal_width
    options:
      series: naval
      model: tcr
  tube.conformal.star.cqr:
    statement: 'mean width at 0.9: CQR, star'
    source: authors' repository, stored output
    published: 1022.19
    judge: papers.tube.judges.conformal_width
    options:
      series: star
      model: cqr
  tube.conformal.star.tcr:
    statement: 'mean width at 0.9: TCR, star'
    source: authors' repository, stored output
    published: 982.83
    judge: papers.tube.judges.conformal_width
    options:
      series: star
      model: tcr
  tube.conformal.yacht.cqr:
    statement: 'mean width at 0.9: CQR, yacht'
    source: authors' repository, stored output
    published: 2.37
    judge: papers.tube.judges.conformal_width
    options:
      series: yacht
      model: cqr
  tube.conformal.yacht.tcr:
    statement: 'mean width at 0.9: TCR, yacht'
    source: authors' repository, stored output
    published: 2.47
    judge: papers.tube.judges.conformal_width
    options:
      series: yacht
      model: tcr
  tube.lstm.beer:
    statement: 'mean width at 0.95: T-LSTM, beer'
    source: authors' repository, stored output; its loss differs from the definition
    published: 46.816
    judge: papers.tube.judges.lstm_width
    options:
      series: beer
  tube.lstm.births:
    statement: 'mean width at 0.95: T-LSTM, births'
    source: authors' repository, stored output; its loss differs from the definition
    published: 26.975
    judge: papers.tube.judges.lstm_width
    options:
      series: births
  tube.lstm.electric:
    statement: 'mean width at 0.95: T-LSTM, electric'
    source: authors' repository, stored output; its loss differs from the definition
    published: 18.136
    judge: papers.tube.judges.lstm_width
    options:
      series: electric
  tube.lstm.sunspots:
    statement: 'mean width at 0.95: T-LSTM, sunspots'
    source: authors' repository, stored output; its loss differs from the definition
    published: 101.205
    judge: papers.tube.judges.lstm_width
    options:
      series: sunspots
  tube.lstm.swh:
    statement: 'mean width at 0.95: T-LSTM, swh'
    source: authors' repository, stored output; its loss differs from the definition
    published: 0.324
    judge: papers.tube.judges.lstm_width
    options:
      series: swh
  tube.lstm.temperature:
    statement: 'mean width at 0.95: T-LSTM, temperature'
    source: authors' repository, stored output; its loss differs from the definition
    published: 9.504
    judge: papers.tube.judges.lstm_width
    options:
      series: temperature
  tube.qd.softening:
    statement: QD is sensitive to its softening parameter
    source: summary of the paper
    judge: papers.tube.judges.qd_is_sensitive
    options: {}
