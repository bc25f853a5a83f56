claims:
  # A published number is compared with a cell of one of the study's tables.
  example.gain:
    statement: A month ahead, orders cut the RMSE of an AR(4) by 30%
    role: headline
    published: 0.70
    test:
      study: example_sales
      table: tests
      row: {horizon: 1, model: with_orders}
      column: relative_rmse
      rule: ratio
      seed_sd: 0  # Ridge regression has no seed.

  # A claim in words names a function that measures it.
  example.fades:
    statement: The gain is smaller three months ahead
    role: headline
    test:
      study: example_sales
      judge: papers.example.judges.gain_fades
      options: {model: with_orders}

tables:
  accuracy:
    title: RMSE relative to AR(4)
    study: example_sales
    table: tests
    rows: [horizon]
    columns: [model]
    values: [relative_rmse]
    decimals: 2
