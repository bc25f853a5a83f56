claims:
  lgb.unemployment.h1.pre.lgbplus:
    statement: 'RMSE relative to AR(4): lgbplus, unemployment, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 0.67
    study: macro
    table: tests
    row:
      series: unemployment
      horizon: 1
      sample: pre
      model: lgbplus
    column: relative_rmse
    rule: ratio
  lgb.unemployment.h1.pre.lgbaplus:
    statement: 'RMSE relative to AR(4): lgbaplus, unemployment, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 0.68
    study: macro
    table: tests
    row:
      series: unemployment
      horizon: 1
      sample: pre
      model: lgbaplus
    column: relative_rmse
    rule: ratio
  lgb.unemployment.h1.pre.forest:
    statement: 'RMSE relative to AR(4): forest, unemployment, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 0.86
    study: macro
    table: tests
    row:
      series: unemployment
      horizon: 1
      sample: pre
      model: forest
    column: relative_rmse
    rule: ratio
  lgb.unemployment.h1.pre.lightgbm:
    statement: 'RMSE relative to AR(4): lightgbm, unemployment, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 0.86
    study: macro
    table: tests
    row:
      series: unemployment
      horizon: 1
      sample: pre
      model: lightgbm
    column: relative_rmse
    rule: ratio
  lgb.unemployment.h1.pre.spf:
    statement: 'RMSE relative to AR(4): spf, unemployment, h=1, pre-COVID'
    source: second-hand extract of the paper; our survey alignment and target transform were inferred
      by matching it
    published: 1.07
    study: macro
    table: tests
    row:
      series: unemployment
      horizon: 1
      sample: pre
      model: spf
    column: relative_rmse
    rule: ratio
  lgb.unemployment.h1.pre.kernel_ridge:
    statement: 'RMSE relative to AR(4): kernel_ridge, unemployment, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 1.29
    study: macro
    table: tests
    row:
      series: unemployment
      horizon: 1
      sample: pre
      model: kernel_ridge
    column: relative_rmse
    rule: ratio
  lgb.unemployment.h2.pre.lgbplus:
    statement: 'RMSE relative to AR(4): lgbplus, unemployment, h=2, pre-COVID'
    source: second-hand extract of the paper
    published: 0.71
    study: macro
    table: tests
    row:
      series: unemployment
      horizon: 2
      sample: pre
      model: lgbplus
    column: relative_rmse
    rule: ratio
  lgb.unemployment.h1.post.spf:
    statement: 'RMSE relative to AR(4): spf, unemployment, h=1, post-COVID'
    source: second-hand extract of the paper
    published: 1.15
    study: macro
    table: tests
    row:
      series: unemployment
      horizon: 1
      sample: post
      model: spf
    column: relative_rmse
    rule: ratio
  lgb.unemployment.h1.post.lgbplus:
    statement: 'RMSE relative to AR(4): lgbplus, unemployment, h=1, post-COVID'
    source: second-hand extract of the paper
    published: 1.39
    study: macro
    table: tests
    row:
      series: unemployment
      horizon: 1
      sample: post
      model: lgbplus
    column: relative_rmse
    rule: ratio
  lgb.unemployment.h1.post.forest:
    statement: 'RMSE relative to AR(4): forest, unemployment, h=1, post-COVID'
    source: second-hand extract of the paper
    published: 1.43
    study: macro
    table: tests
    row:
      series: unemployment
      horizon: 1
      sample: post
      model: forest
    column: relative_rmse
    rule: ratio
  lgb.production.h1.pre.lgbaplus:
    statement: 'RMSE relative to AR(4): lgbaplus, production, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 0.88
    study: macro
    table: tests
    row:
      series: production
      horizon: 1
      sample: pre
      model: lgbaplus
    column: relative_rmse
    rule: ratio
  lgb.production.h1.pre.lgbplus:
    statement: 'RMSE relative to AR(4): lgbplus, production, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 1.01
    study: macro
    table: tests
    row:
      series: production
      horizon: 1
      sample: pre
      model: lgbplus
    column: relative_rmse
    rule: ratio
  lgb.housing.h1.pre.lgbplus:
    statement: 'RMSE relative to AR(4): lgbplus, housing, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 0.97
    study: macro
    table: tests
    row:
      series: housing
      horizon: 1
      sample: pre
      model: lgbplus
    column: relative_rmse
    rule: ratio
  lgb.housing.h1.post.lgbaplus:
    statement: 'RMSE relative to AR(4): lgbaplus, housing, h=1, post-COVID'
    source: second-hand extract of the paper
    published: 0.83
    study: macro
    table: tests
    row:
      series: housing
      horizon: 1
      sample: post
      model: lgbaplus
    column: relative_rmse
    rule: ratio
  lgb.spread.h1.pre.forest:
    statement: 'RMSE relative to AR(4): forest, spread, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 0.96
    study: macro
    table: tests
    row:
      series: spread
      horizon: 1
      sample: pre
      model: forest
    column: relative_rmse
    rule: ratio
  lgb.spread.h1.pre.lgbaplus:
    statement: 'RMSE relative to AR(4): lgbaplus, spread, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 1.0
    study: macro
    table: tests
    row:
      series: spread
      horizon: 1
      sample: pre
      model: lgbaplus
    column: relative_rmse
    rule: ratio
  lgb.spread.h1.post.lgbplus:
    statement: 'RMSE relative to AR(4): lgbplus, spread, h=1, post-COVID'
    source: second-hand extract of the paper
    published: 0.8
    study: macro
    table: tests
    row:
      series: spread
      horizon: 1
      sample: post
      model: lgbplus
    column: relative_rmse
    rule: ratio
  lgb.gdp.h1.pre.kernel_ridge:
    statement: 'RMSE relative to AR(4): kernel_ridge, gdp, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 0.84
    study: macro
    table: tests
    row:
      series: gdp
      horizon: 1
      sample: pre
      model: kernel_ridge
    column: relative_rmse
    rule: ratio
  lgb.inflation.h1.pre.spf:
    statement: 'RMSE relative to AR(4): spf, inflation, h=1, pre-COVID'
    source: second-hand extract of the paper; our survey alignment and target transform were inferred
      by matching it
    published: 0.86
    study: macro
    table: tests
    row:
      series: inflation
      horizon: 1
      sample: pre
      model: spf
    column: relative_rmse
    rule: ratio
  lgb.inflation.h1.pre.net:
    statement: 'RMSE relative to AR(4): net, inflation, h=1, pre-COVID'
    source: second-hand extract of the paper
    published: 0.89
    study: macro
    table: tests
    row:
      series: inflation
      horizon: 1
      sample: pre
      model: net
    column: relative_rmse
    rule: ratio
  lgb.inflation.h2.pre.spf:
    statement: 'RMSE relative to AR(4): spf, inflation, h=2, pre-COVID'
    source: second-hand extract of the paper; our survey alignment and target transform were inferred
      by matching it
    published: 0.76
    study: macro
    table: tests
    row:
      series: inflation
      horizon: 2
      sample: pre
      model: spf
    column: relative_rmse
    rule: ratio
  lgb.mc.linear.ols:
    statement: 'Monte Carlo R2 at n=250, signal-to-noise 0.5: ols, linear'
    source: second-hand extract of the paper
    published: 0.32
    study: macro_monte_carlo
    table: fit
    row:
      series: mc process=linear n=250 snr=0.5
      model: ols
    column: r2
    rule: r_squared
  lgb.mc.linear.forest:
    statement: 'Monte Carlo R2 at n=250, signal-to-noise 0.5: forest, linear'
    source: second-hand extract of the paper
    published: 0.25
    study: macro_monte_carlo
    table: fit
    row:
      series: mc process=linear n=250 snr=0.5
      model: forest
    column: r2
    rule: r_squared
  lgb.mc.linear.lightgbm:
    statement: 'Monte Carlo R2 at n=250, signal-to-noise 0.5: lightgbm, linear'
    source: second-hand extract of the paper
    published: 0.22
    study: macro_monte_carlo
    table: fit
    row:
      series: mc process=linear n=250 snr=0.5
      model: lightgbm
    column: r2
    rule: r_squared
  lgb.mc.linear.lgbplus:
    statement: 'Monte Carlo R2 at n=250, signal-to-noise 0.5: lgbplus, linear'
    source: second-hand extract of the paper
    published: 0.27
    study: macro_monte_carlo
    table: fit
    row:
      series: mc process=linear n=250 snr=0.5
      model: lgbplus
    column: r2
    rule: r_squared
  lgb.mc.trig_log.forest:
    statement: 'Monte Carlo R2 at n=250, signal-to-noise 0.5: forest, trig_log'
    source: second-hand extract of the paper
    published: 0.11
    study: macro_monte_carlo
    table: fit
    row:
      series: mc process=trig_log n=250 snr=0.5
      model: forest
    column: r2
    rule: r_squared
  lgb.mc.trig_log.lgbaplus:
    statement: 'Monte Carlo R2 at n=250, signal-to-noise 0.5: lgbaplus, trig_log'
    source: second-hand extract of the paper
    published: 0.13
    study: macro_monte_carlo
    table: fit
    row:
      series: mc process=trig_log n=250 snr=0.5
      model: lgbaplus
    column: r2
    rule: r_squared
  lgb.mc.soft_radial.lgbaplus:
    statement: 'Monte Carlo R2 at n=250, signal-to-noise 0.5: lgbaplus, soft_radial'
    source: second-hand extract of the paper
    published: 0.2
    study: macro_monte_carlo
    table: fit
    row:
      series: mc process=soft_radial n=250 snr=0.5
      model: lgbaplus
    column: r2
    rule: r_squared
  lgb.mc.rotated_sine.forest:
    statement: 'Monte Carlo R2 at n=250, signal-to-noise 0.5: forest, rotated_sine'
    source: second-hand extract of the paper
    published: 0.1
    study: macro_monte_carlo
    table: fit
    row:
      series: mc process=rotated_sine n=250 snr=0.5
      model: forest
    column: r2
    rule: r_squared
  lgb.linear_drives_gains:
    statement: the pre-COVID h=1 gains on unemployment and production come mainly through the linear
      channel
    source: summary of the paper
    judge: papers.lgbplus.judges.linear_drives_gains
    options: {}
  lgb.claims:
    statement: initial claims lead the linear channel for unemployment
    source: summary of the paper
    judge: papers.lgbplus.judges.leads_linear_channel
    options:
      which: claims
  lgb.permits:
    statement: building permits lead the linear channel for housing starts
    source: summary of the paper
    judge: papers.lgbplus.judges.leads_linear_channel
    options:
      which: permits
  lgb.linear_hurts_post:
    statement: after COVID the linear channel harms the production forecast
    source: summary of the paper
    judge: papers.lgbplus.judges.linear_hurts_post
    options: {}
  lgb.trees_grow_with_horizon:
    statement: the tree channel's share of importance rises with the horizon
    source: summary of the paper
    judge: papers.lgbplus.judges.trees_grow
    options: {}
  lgb.mc.near_ols:
    statement: on the linear process both variants are only slightly behind OLS
    source: summary of the paper
    judge: papers.lgbplus.judges.near_ols
    options: {}
  lgb.mc.beats_trees:
    statement: on mixed processes with small samples and weak signal both variants beat pure trees
    source: summary of the paper
    judge: papers.lgbplus.judges.beats_trees
    options: {}
  lgb.mc.linear_harmless:
    statement: where the linear channel is useless it does no harm
    source: summary of the paper
    judge: papers.lgbplus.judges.linear_harmless
    options: {}
  lgb.own_lags_channels:
    statement: unemployment's own lags work through both channels, production's almost only through
      the linear one
    source: summary of the paper
    judge: papers.lgbplus.judges.own_lags_channels
    options: {}
  lgb.false_recession:
    statement: after COVID, nondurable materials output signals a false recession through the linear
      channel for production
    source: summary of the paper
    judge: papers.lgbplus.judges.false_recession
    options: {}
  lgb.housing_post_drivers:
    statement: inventory ratios and bond rates drive the post-COVID housing forecast
    source: summary of the paper
    judge: papers.lgbplus.judges.housing_post_drivers
    options: {}
  lgb.financial_at_long_horizons:
    statement: importance moves from own lags to financial indicators as the horizon grows
    source: summary of the paper
    judge: papers.lgbplus.judges.financial_at_long_horizons
    options: {}
  lgb.alternating_cheaper:
    statement: LGBA+ is cheaper and steadier than LGB+, with similar accuracy
    source: summary of the paper
    judge: papers.lgbplus.judges.alternating_cheaper
    options: {}
