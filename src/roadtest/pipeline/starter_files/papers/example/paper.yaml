# A made-up paper, to copy for a real one. `roadtest run example` runs its studies and judges its
# claims, which are in claims.yaml. docs/papers.md explains both files.
title: Orders foretell sales
about: A made-up paper on the made-up file sample_monthly.csv.

labels:  # The names that tables and verdicts print.
  ar: AR(4)
  with_orders: ridge with orders
  sales: sales growth

studies:
  example_sales:
    kind: point
    title: Sales growth, one and three months ahead
    data:
      table: {reader: panel, file: sample_monthly.csv}
    protocol:
      design: backtest
      targets:
        sales: {series: sales, transform: log_difference}
      codes: {sales: 5, rate: 2}
      horizons: [1, 3]
      periods:
        test: {start: 2019-01}
      refit_every: 24
    models:
      ar: {model: OLS, features: own_lags}
      with_orders: {model: Ridge, features: lags}
