# What the WES paper claims, and how each claim is tested. docs/papers.md explains the keys.
# As published, WES meets the paper's four rivals. The fair test adds tuned and simple ones.

shared:
  - &summary a second-hand summary of the paper
  - &wins {rule: count, side: at_least}

stand_ins: {wes_indices: wes_indices_full}

claims:
  wes.indices.lowest:
    statement: WES has the lowest error of five models on every stock index
    role: headline
    published: 10
    out_of: 10
    source: *summary
    test:
      study: wes_indices
      judge: papers.wes.judges.lowest_error
      options: {table: tests}
      <<: *wins
    fair_test:
      study: wes_indices
      judge: papers.wes.judges.lowest_error
      options: {table: tests_rivals}
      <<: *wins
    cause: &other_indices
      basis: likely
      text: our indices, years and rivals' settings are not the paper's, which we could not learn
    fair_cause: &stronger_rivals
      basis: likely
      text: >-
        a tuned WAR and the other added rivals do better on some series, and our series are not the
        paper's

  wes.indices.alone_in_mcs:
    statement: On most stock indices, WES is alone in the 90% model confidence set
    role: headline
    published: 8
    out_of: 10
    source: *summary
    test:
      study: wes_indices
      judge: papers.wes.judges.alone_in_confidence_set
      options: {table: tests}
      <<: *wins
    fair_test:
      study: wes_indices
      judge: papers.wes.judges.alone_in_confidence_set
      options: {table: tests_rivals}
      <<: *wins
    cause: *other_indices
    fair_cause: *stronger_rivals

  wes.indices.dm:
    statement: On the stock indices, WES wins most Diebold-Mariano tests against its rivals
    role: supporting
    source: *summary
    test: {study: wes_indices, judge: papers.wes.judges.wins_most_tests, options: {table: tests}}
    fair_test:
      study: wes_indices
      judge: papers.wes.judges.wins_most_tests
      options: {table: tests_rivals}
    cause: *other_indices
    fair_cause: *stronger_rivals

  wes.households.lowest:
    statement: WES has the lowest error of five models for every household
    role: headline
    published: 10
    out_of: 10
    source: *summary
    test:
      study: wes_households
      judge: papers.wes.judges.lowest_error
      options: {table: tests}
      <<: *wins
    fair_test:
      study: wes_households
      judge: papers.wes.judges.lowest_error
      options: {table: tests_rivals}
      <<: *wins
    cause: &other_households
      basis: likely
      text: >-
        our ten households and our definition of a day's distribution are not the paper's, which we
        could not learn
    fair_cause: *stronger_rivals

  wes.households.in_mcs:
    statement: WES is in the 90% model confidence set for every household
    role: supporting
    published: 10
    out_of: 10
    source: *summary
    test:
      study: wes_households
      judge: papers.wes.judges.in_confidence_set
      options: {table: tests, model: wes}
      <<: *wins
    fair_test:
      study: wes_households
      judge: papers.wes.judges.in_confidence_set
      options: {table: tests_rivals, model: wes}
      <<: *wins
    cause: *other_households
    fair_cause: *stronger_rivals

  wes.households.war_in_mcs:
    statement: WAR is in the 90% model confidence set for only some households
    role: rival
    published: 4
    out_of: 10
    source: *summary
    test:
      study: wes_households
      judge: papers.wes.judges.in_confidence_set
      options: {table: tests, model: war}
      rule: count
    cause: *other_households

  wes.sim.consistent:
    statement: The estimate of theta grows more precise as the sample grows
    role: headline
    source: *summary
    test: {study: wes_simulation, judge: papers.wes.judges.consistent}
    fair_test: same

  wes.sim.unbiased:
    statement: Under shift and sine noise, the estimate of theta is centred on the truth
    role: supporting
    source: *summary
    test: {study: wes_simulation, judge: papers.wes.judges.unbiased}
    fair_test: same

  wes.sim.frechet_mean:
    statement: The Frechet mean of the WES process does not move
    role: supporting
    source: *summary
    test: {study: wes_simulation, judge: papers.wes.judges.constant_mean}
    fair_test: same

  wes.sim.autocovariance:
    statement: The autocovariance of the residuals dies away exponentially
    role: supporting
    source: *summary
    test: {study: wes_simulation, judge: papers.wes.judges.autocovariance}
    fair_test: same

tables:
  indices: &errors
    title: Mean squared Wasserstein error on the stock indices, relative to WES
    caption: >-
      A star marks the 90% model confidence set. We know the paper's counts, but none of its cells.
    study: wes_indices
    table: tests
    rows: [series]
    columns: [model]
    values: [relative_loss]
    decimals: 3
    star: in_mcs

  households:
    <<: *errors
    title: Mean squared Wasserstein error for the households, relative to WES
    study: wes_households

  estimator:
    title: The estimate of theta in simulation
    caption: Its mean and standard deviation over the runs.
    study: wes_simulation
    table: estimator
    rows: [noise, true_theta]
    columns: [length]
    values: [mean, sd]
    decimals: 3
