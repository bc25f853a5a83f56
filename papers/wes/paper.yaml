title: Wasserstein exponential smoothing
about: Matsubara, Jiang, Tran and Chen, arXiv 2606.05560.

suites:
  wes: [wes_indices, wes_fitted, wes_households, wes_simulation]
  wes_full: [wes_indices_full, wes_fitted, wes_households, wes_simulation]

labels:
  wes: WES
  war: WAR
  atm: ATM
  odam: ODAM
  dodrm: DoDRM
  war_tuned: WAR, tuned order
  atm_difference: ATM, differences
  running_mean: running mean
  random_walk: random walk
  speed_blend: SpeedBlend
  aord: All Ordinaries
  shanghai: Shanghai Composite
  dax_quotes: DAX, broker's quotes
  sp500_quotes: S&P 500, broker's quotes
  nasdaq100_quotes: NASDAQ 100, broker's quotes
  nifty50: NIFTY 50
  cac: CAC 40
  dax: DAX
  djia: Dow Jones
  ftse: FTSE 100
  hsi: Hang Seng
  nasdaq: NASDAQ
  nikkei: Nikkei 225
  spx: S&P 500
  ssec: Shanghai Composite

# Every setting is written out, so that a change of a library default cannot move these results.
studies:
  wes_indices: &wes
    kind: distribution
    title: "WES: daily distributions of 5-minute index returns"
    about: >-
      Log returns in percent, within the exchange's hours. The first 70% of days train, and each
      model is refitted at every later day. The first tables have the paper's five models; the next
      add stronger rivals; the last adds our own smoother.

      These six series are not the paper's ten. The All Ordinaries (1996 to 2016) was published by
      one of its authors. The Shanghai Composite (2015 to 2019) and the NIFTY 50 (2021 to 2023) are
      index levels from unnamed vendors. The DAX (2015 to 2018), the S&P 500 and the NASDAQ 100
      (2018 and 2019) are a broker's quotes, not the indices themselves. The last two cover the
      same days and move together, so they are not two independent tests.

      The paper's split and benchmark settings were not available, so we follow the same authors'
      later code. ODAM is our own reading of the literature.
    data:
      aord: {reader: minute_index, file: indices/pricedata_aord.mat, minutes: 5}
      shanghai:
        reader: bars
        file: bars/000001.XSHG_1min.zip
        time: dt
        price: close
        stamped_at: end
        sessions: [09:30-11:30, 13:00-15:00]
        minutes: 5
      dax_quotes:
        reader: bars
        file: [
          bars/dax/2015.parquet, bars/dax/2016.parquet, bars/dax/2017.parquet,
          bars/dax/2018.parquet,
        ]
        time: datetime
        price: close
        stamped_at: start
        bar_minutes: 1
        stamped_in: America/New_York
        calendar: XETR
        minutes: 5
      sp500_quotes: &new_york_quotes
        reader: bars
        file: [bars/sp500/2018.zip, bars/sp500/2019.zip]
        columns: [time, open, high, low, close]
        price: close
        stamped_at: start
        bar_minutes: 1
        # In 2019 the broker's clock changed on Europe's dates.
        stamped_in: [America/New_York, "Europe/Berlin-06:00"]
        calendar: XNYS
        minutes: 5
      nasdaq100_quotes:
        <<: *new_york_quotes
        file: [bars/nasdaq100/2018.zip, bars/nasdaq100/2019.zip]
        calendar: XNAS
      nifty50:
        reader: bars
        file: [
          bars/nifty50/2021-01.txt, bars/nifty50/2021-02.txt, bars/nifty50/2021-03.txt,
          bars/nifty50/2021-04.txt, bars/nifty50/2021-05.txt, bars/nifty50/2021-06.txt,
          bars/nifty50/2021-07.txt, bars/nifty50/2021-08.txt, bars/nifty50/2021-09.txt,
          bars/nifty50/2021-10.txt, bars/nifty50/2021-11.txt, bars/nifty50/2021-12.txt,
          bars/nifty50/2022-01.txt, bars/nifty50/2022-02.txt, bars/nifty50/2022-03.txt,
          bars/nifty50/2022-04.txt, bars/nifty50/2022-05.txt, bars/nifty50/2022-06.txt,
          bars/nifty50/2022-07.txt, bars/nifty50/2022-08.txt, bars/nifty50/2022-09.txt,
          bars/nifty50/2022-10.txt, bars/nifty50/2022-11.txt, bars/nifty50/2022-12.txt,
          bars/nifty50/2023-01.txt,
        ]
        columns: [symbol, date, time, open, high, low, close]
        price: close
        stamped_at: end
        sessions: [09:15-15:30]
        minutes: 5
    protocol: &expanding
      design: expanding
      train_fraction: 0.7
      quantiles: 100
      min_periods: 30
      holes: join  # The days that remain count as consecutive, as in the authors' code.
    models:
      wes: {model: WES, params: {theta: null}, explain: [estimates, loss_curve]}
      war: {model: WAR, params: {order: 1}}
      atm: {model: ATM, params: {maps: mean}, explain: [estimates]}
      odam: {model: ODAM, params: {alphas: 21, nodes: 100}, explain: [estimates]}
      dodrm: {model: DoDRM, params: {knots: 5000}}
      war_tuned: {model: WAR, params: {order: auto}, explain: [estimates]}
      atm_difference: {model: ATM, params: {maps: difference}, explain: [estimates]}
      running_mean: {model: RunningMean}
      random_walk: {model: RandomWalk}
      speed_blend:
        model: SpeedBlend
        params: {anchor: 0.08, speeds: [0.02, 0.3, 1], season: 7, forgetting: 0.002, prior_rows: 10}
    scoring: &wes_scoring
      benchmark: wes
      fields:
        paper: [wes, war, atm, odam, dodrm]
        rivals: [wes, war, atm, odam, dodrm, war_tuned, atm_difference, running_mean, random_walk]
        ours: [wes, war_tuned, speed_blend]
      tests: [dm, mcs, mz, spa]
      level: 0.9
      draws: 5000
      seed: 0

  wes_indices_full:
    <<: *wes
    about: >-
      The protocol of wes_indices, on the one-minute prices of ten indices, 1996 to 2016, that one
      of the authors published for an earlier paper.
    data:
      aord: {reader: minute_index, file: indices/pricedata_aord.mat, minutes: 5}
      cac: {reader: minute_index, file: indices/pricedata_cac.mat, minutes: 5}
      dax: {reader: minute_index, file: indices/pricedata_dax.mat, minutes: 5}
      djia: {reader: minute_index, file: indices/pricedata_djia.mat, minutes: 5}
      ftse: {reader: minute_index, file: indices/pricedata_ftse.mat, minutes: 5}
      hsi: {reader: minute_index, file: indices/pricedata_hsi.mat, minutes: 5}
      nasdaq: {reader: minute_index, file: indices/pricedata_nasdaq.mat, minutes: 5}
      nikkei: {reader: minute_index, file: indices/pricedata_nikkei.mat, minutes: 5}
      spx: {reader: minute_index, file: indices/pricedata_spx.mat, minutes: 5}
      ssec: {reader: minute_index, file: indices/pricedata_ssec.mat, minutes: 5}

  wes_fitted:
    <<: *wes
    title: "WES: fitted distributions of ten indices"
    about: >-
      Fitted, not empirical: each row holds the quantiles of a g-and-h law that was fitted to a
      day's one-minute returns. This is not the paper's data. Our smoother was designed on the
      first five.
    data:
      aord: {reader: fitted_index, file: indices-fitted/data_aord.mat}
      cac: {reader: fitted_index, file: indices-fitted/data_cac.mat}
      dax: {reader: fitted_index, file: indices-fitted/data_dax.mat}
      djia: {reader: fitted_index, file: indices-fitted/data_djia.mat}
      ftse: {reader: fitted_index, file: indices-fitted/data_ftse.mat}
      hsi: {reader: fitted_index, file: indices-fitted/data_hsi.mat}
      nasdaq: {reader: fitted_index, file: indices-fitted/data_nasdaq.mat}
      nikkei: {reader: fitted_index, file: indices-fitted/data_nikkei.mat}
      spx: {reader: fitted_index, file: indices-fitted/data_spx.mat}
      ssec: {reader: fitted_index, file: indices-fitted/data_ssec.mat}

  wes_households: &households
    <<: *wes
    title: "WES: daily distributions of London households' demand"
    about: >-
      Half-hourly kWh less the mean for that half-hour of the week, fitted on the training days.
      That definition is ours, and these ten households, all from one affluent group, are unlikely
      to be the paper's. Our smoother was designed on the first five.
    data:
      MAC000897: {reader: london, file: london/MAC000897.csv}
      MAC001448: {reader: london, file: london/MAC001448.csv}
      MAC001966: {reader: london, file: london/MAC001966.csv}
      MAC002327: {reader: london, file: london/MAC002327.csv}
      MAC002528: {reader: london, file: london/MAC002528.csv}
      MAC003173: {reader: london, file: london/MAC003173.csv}
      MAC003225: {reader: london, file: london/MAC003225.csv}
      MAC003355: {reader: london, file: london/MAC003355.csv}
      MAC003403: {reader: london, file: london/MAC003403.csv}
      MAC003441: {reader: london, file: london/MAC003441.csv}
    protocol: {<<: *expanding, quantiles: 48}

  wes_all_households:
    <<: *households
    title: "WES: all Low Carbon London households"
    about: As wes_households, for each of the 5,566 households that has 100 complete days.
    data:
      # Add `households: [...]` to name some.
      london: {reader: london, file: london/Partitioned LCL Data.zip}
    protocol: {<<: *expanding, quantiles: 48, min_periods: 100}
    scoring: {<<: *wes_scoring, tests: [dm, mcs], draws: 1000}
    shards: 16

  wes_simulation:
    kind: distribution
    title: "WES: the estimator in simulation"
    about: >-
      The paper's shift and sine noise, with its package's defaults. The values of theta and T, and
      500 runs, are our choice.
    protocol:
      design: paths
      noises: [shift, sine]
      thetas: [0.2, 0.5, 0.8]
      lengths: [100, 400, 1600]
      runs: 500
    models:
      wes: {model: WES, params: {theta: null}, explain: [estimates, autocovariance]}
