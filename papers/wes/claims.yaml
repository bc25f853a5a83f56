claims:
  wes.sim.unbiased:
    statement: the estimate of theta centres on the truth under shift and sine noise
    source: summary of the paper
    judge: papers.wes.judges.unbiased
    options: {}
  wes.sim.consistent:
    statement: its spread falls as the sample grows
    source: summary of the paper
    judge: papers.wes.judges.consistent
    options: {}
  wes.indices.lowest:
    statement: indices, of 10, where WES has the lowest mean error among the paper's five models
    source: summary of the paper
    published: 10.0
    judge: papers.wes.judges.series_count
    options:
      data: indices
      what: lowest
  wes.indices.alone_in_mcs:
    statement: indices, of 10, where WES alone is in the 90% MCS
    source: summary of the paper
    published: 8.0
    judge: papers.wes.judges.series_count
    options:
      data: indices
      what: alone_in_mcs
  wes.indices.dm:
    statement: WES beats the benchmarks in most DM tests
    source: summary of the paper
    judge: papers.wes.judges.wins_most_tests
    options: {}
  wes.households.lowest:
    statement: households, of 10, where WES has the lowest mean error
    source: summary of the paper
    published: 10.0
    judge: papers.wes.judges.series_count
    options:
      data: households
      what: lowest
  wes.households.in_mcs:
    statement: households, of 10, where WES is in the 90% MCS
    source: summary of the paper
    published: 10.0
    judge: papers.wes.judges.series_count
    options:
      data: households
      what: in_mcs
  wes.households.war_in_mcs:
    statement: households, of 10, where WAR is in the 90% MCS
    source: summary of the paper
    published: 4.0
    judge: papers.wes.judges.series_count
    options:
      data: households
      what: war_in_mcs
  wes.sim.frechet_mean:
    statement: the WES process has a constant Frechet mean
    source: summary of the paper
    judge: papers.wes.judges.constant_mean
    options: {}
  wes.sim.autocovariance:
    statement: the autocovariance of its residuals decays exponentially
    source: summary of the paper
    judge: papers.wes.judges.autocovariance
    options: {}
