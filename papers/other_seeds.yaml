# The seeded studies behind the headline claims, with other seeds, and without the models that no
# headline claim reads. Run it in a folder of its own, since the studies keep their names:
#
#     roadtest run other_seeds --configfile PATH/TO/papers/other_seeds.yaml
suites:
  other_seeds: [
    macro_seeds, macro_monte_carlo_seeds, wes_simulation, tube_growth, tube_skewed, tube_benchmark,
    tube_lstm, tube_lstm_published, tube_conformal, tube_conformal_published,
  ]
scorecard: [other_seeds]

studies:
  macro_seeds:
    protocol:
      variants:
        seed 0: null
        seed 1: null
        seed 2: null
        seed 3: null
        seed 4: null
        seed 100: {seed: 100}
        seed 101: {seed: 101}
        seed 102: {seed: 102}
        seed 103: {seed: 103}
        seed 104: {seed: 104}
  macro_monte_carlo_seeds: &from_100
    protocol: {first_seed: 100}
  wes_simulation: {protocol: {first_seed: 1000}}
  tube_growth: *from_100
  tube_skewed: *from_100
  tube_benchmark: {<<: *from_100, models: {qrnn_joint: null, rqr_w: null, tube_warm: null}}
  tube_lstm: {<<: *from_100, data: {wind: null}, models: {t_lstm_warm: null}}
  tube_lstm_published: *from_100
  tube_conformal: {<<: *from_100, models: {tcr_warm: null}}
  tube_conformal_published: *from_100
