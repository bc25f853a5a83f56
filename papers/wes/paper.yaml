title: Wasserstein exponential smoothing
about: Matsubara, Jiang, Tran and Chen, arXiv 2606.05560.

suites:
  wes: [wes_indices, wes_fitted, wes_households, wes_simulation]
  wes_full: [wes_indices_full, wes_fitted, wes_households, wes_simulation]

studies:
  wes_indices: &wes
    kind: distribution
    title: "WES: daily distributions of 5-minute index returns"
    about: >-
      Log returns in percent. The first 70% of days train, and each model is refitted at every later day. The first
      tables have the paper's five models; the next add stronger rivals; the last adds our own smoother.

      The paper's indices, split and benchmark settings were not available, so we follow the same authors' later code.
      Only two indices can be had as prices. ODAM is our own reading of the literature.
    data:
      aord: {reader: minute_index, file: indices/pricedata_aord.mat}
      shanghai: {reader: bars, file: bars/000001.XSHG_1min.zip, time: dt, sessions: [09:30-11:30, 13:00-15:00]}
    protocol: {design: expanding}
    models:
      wes: {model: WES, explain: [estimates, loss_curve]}
      war: {model: WAR, params: {order: 1}}
      atm: {model: ATM, params: {maps: mean}, explain: [estimates]}
      odam: {model: ODAM, explain: [estimates]}
      dodrm: {model: DoDRM}
      war_tuned: {model: WAR, params: {order: auto}, explain: [estimates]}
      atm_difference: {model: ATM, params: {maps: difference}, explain: [estimates]}
      running_mean: {model: RunningMean}
      random_walk: {model: RandomWalk}
      speed_blend: {model: SpeedBlend}
    scoring: &wes_scoring
      fields:
        paper: [wes, war, atm, odam, dodrm]
        rivals: [wes, war, atm, odam, dodrm, war_tuned, atm_difference, running_mean, random_walk]
        ours: [wes, war_tuned, speed_blend]
      tests: [dm, mcs, mz, spa]

  wes_indices_full:
    <<: *wes
    about: As wes_indices, on the one-minute prices of all ten indices.
    data:
      aord: {reader: minute_index, file: indices/pricedata_aord.mat}
      cac: {reader: minute_index, file: indices/pricedata_cac.mat}
      dax: {reader: minute_index, file: indices/pricedata_dax.mat}
      djia: {reader: minute_index, file: indices/pricedata_djia.mat}
      ftse: {reader: minute_index, file: indices/pricedata_ftse.mat}
      hsi: {reader: minute_index, file: indices/pricedata_hsi.mat}
      nasdaq: {reader: minute_index, file: indices/pricedata_nasdaq.mat}
      nikkei: {reader: minute_index, file: indices/pricedata_nikkei.mat}
      spx: {reader: minute_index, file: indices/pricedata_spx.mat}
      ssec: {reader: minute_index, file: indices/pricedata_ssec.mat}

  wes_fitted:
    <<: *wes
    title: "WES: fitted distributions of ten indices"
    about: >-
      Fitted, not empirical: each row holds the quantiles of a g-and-h law that was fitted to a day's one-minute
      returns. This is not the paper's data. Our smoother was designed on the first five.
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
      Half-hourly kWh less the mean for that half-hour of the week, fitted on the training days. That definition is
      ours, and these ten households, all from one affluent group, are unlikely to be the paper's. Our smoother was
      designed on the first five.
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
    protocol: {design: expanding, quantiles: 48}

  wes_all_households:
    <<: *households
    title: "WES: all Low Carbon London households"
    about: As wes_households, for each of the 5,566 households that has 100 complete days.
    data:
      london: {reader: london, file: london/Partitioned LCL Data.zip}  # Add `households: [...]` to name some.
    protocol: {design: expanding, quantiles: 48, min_periods: 100}
    scoring: {<<: *wes_scoring, tests: [dm, mcs], draws: 1000}
    shards: 16

  wes_simulation:
    kind: distribution
    title: "WES: the estimator in simulation"
    about: The paper's shift and sine noise, with its package's defaults. The values of theta and T, and 500 runs, are our choice.
    protocol: {design: paths, thetas: [0.2, 0.5, 0.8], lengths: [100, 400, 1600], runs: 500}
    models:
      wes: {model: WES, explain: [estimates, autocovariance]}
