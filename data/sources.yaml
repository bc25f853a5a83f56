# Every raw file, grouped by its terms. A file counts only if its checksum matches. Its addresses are
# tried in order, and then its group's archive, if there is one, is searched for that checksum.
# The checksums of the London archive and of the ten git blobs are second-hand. docs/data.md says
# which addresses have been tried.
- terms: Shanghai Composite bars from the czsc repository (MIT). The vendor is not named.
  files:
    bars/000001.XSHG_1min.zip:
      checksum: sha256:44cbfc3ef5c9848a8fc94bbf9fd66f9845169eb96f9393ee1fb391f13e8fc216
      bytes: 3916633
      urls:
      - https://raw.githubusercontent.com/waditu/czsc/b75dec72a582c46c190eee0a8ae4914f2ddbd2f5/test/data/000001.XSHG_1min.zip
- terms: A broker's quotes from HistData.com, through copies on GitHub. We saw no licence; do not redistribute.
  files:
    bars/dax/2015.parquet:
      checksum: sha256:7e3f6a6b8afcb608926e3c588d31acc1997333aa50dce9fef8172d8b70044f8d
      bytes: 3453516
      urls:
      - https://raw.githubusercontent.com/piinutbutter/dataScienceProjektGr3/570c26d5410e04d102bcceb3fb7f9b9675ee7584/experiment/data/raw/Bars_1m_GRXEUR/GRXEUR_M1_2015.parquet
    bars/dax/2016.parquet:
      checksum: sha256:6e1748acf8a7ee7d84e82bdfad6b1431b3137e216d4d59bb3f925f8c27846264
      bytes: 3444881
      urls:
      - https://raw.githubusercontent.com/piinutbutter/dataScienceProjektGr3/570c26d5410e04d102bcceb3fb7f9b9675ee7584/experiment/data/raw/Bars_1m_GRXEUR/GRXEUR_M1_2016.parquet
    bars/dax/2017.parquet:
      checksum: sha256:0657467c877cf82939834243171f754cdb835ca7fbb59da83986f1f0e1f4544f
      bytes: 3210800
      urls:
      - https://raw.githubusercontent.com/piinutbutter/dataScienceProjektGr3/570c26d5410e04d102bcceb3fb7f9b9675ee7584/experiment/data/raw/Bars_1m_GRXEUR/GRXEUR_M1_2017.parquet
    bars/dax/2018.parquet:
      checksum: sha256:94eaa5a3ae8aa4e830b0422a803559738b6aac46647988ac35adef70ecbda1e6
      bytes: 3501013
      urls:
      - https://raw.githubusercontent.com/piinutbutter/dataScienceProjektGr3/570c26d5410e04d102bcceb3fb7f9b9675ee7584/experiment/data/raw/Bars_1m_GRXEUR/GRXEUR_M1_2018.parquet
    bars/nasdaq100/2018.zip:
      checksum: sha256:b89dd5e9fe53ef778ef7e9715b0a942990bb8d30063d37483a85888f7e6f1675
      bytes: 3534309
      urls:
      - https://raw.githubusercontent.com/shengsheng555/FFML/07e84ed71b6f121d938d1e0152da448d06dfc23c/HISTDATA_COM_ASCII_NSXUSD_M12018.zip
    bars/nasdaq100/2019.zip:
      checksum: sha256:af000d9a915bd78ccde87a9be975cfbf0e8a253166d6fc58aa6597dbc5a54e6a
      bytes: 3921888
      urls:
      - https://raw.githubusercontent.com/shengsheng555/FFML/07e84ed71b6f121d938d1e0152da448d06dfc23c/HISTDATA_COM_ASCII_NSXUSD_M12019.zip
    bars/sp500/2018.zip:
      checksum: sha256:fe55d70720f458d2d6bdef7763897ba12bdfb14267c7251518fafd0838e4011c
      bytes: 2361274
      urls:
      - https://raw.githubusercontent.com/shengsheng555/FFML/07e84ed71b6f121d938d1e0152da448d06dfc23c/HISTDATA_COM_ASCII_SPXUSD_M12018.zip
    bars/sp500/2019.zip:
      checksum: sha256:d6e8558d86e4b11b42e0e21189e5e78c0b7b05eeb481732c6d887f46cf64cf2d
      bytes: 2448252
      urls:
      - https://raw.githubusercontent.com/shengsheng555/FFML/07e84ed71b6f121d938d1e0152da448d06dfc23c/HISTDATA_COM_ASCII_SPXUSD_M12019.zip
- terms: NIFTY 50 levels from the OHLCData repository. The vendor is not named and we saw no licence; do not redistribute.
  files:
    bars/nifty50/2021-01.txt:
      checksum: sha256:a37b56765faa29a5275e1eb43e0389ae466ec1bbdb4957d86249fb3363561cd7
      bytes: 460977
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20JAN%20NIFTY.txt
    bars/nifty50/2021-02.txt:
      checksum: sha256:2a548c88494024147eee415eaaa5a4276592d8ae0fe5929d634bc49dff98cf20
      bytes: 446032
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20FEB%20NIFTY.txt
    bars/nifty50/2021-03.txt:
      checksum: sha256:ddf886703938234be2aca7ddd2e2f6ab370a257092a19f8f6d8b9fd5adf40880
      bytes: 484157
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20MAR%20NIFTY.txt
    bars/nifty50/2021-04.txt:
      checksum: sha256:d414067f573bfd311090b8eaba02a26965f6b0ab2902d5a41791ec0e8e16b141
      bytes: 437797
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20APR%20NIFTY.txt
    bars/nifty50/2021-05.txt:
      checksum: sha256:dd788df54c86ea7e16e35cdb3936de24c8e55879924b5eac0d22ea3324e70bc0
      bytes: 460916
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20MAY%20NIFTY.txt
    bars/nifty50/2021-06.txt:
      checksum: sha256:f22fca2af234c06f7cd1c47ff1cead93c7fc00da34157d319c13cac47675dadf
      bytes: 507215
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20JUNE%20NIFTY.txt
    bars/nifty50/2021-07.txt:
      checksum: sha256:42671c9900072d61191a16ef865de342865005418d403b9b078484dd96a3965a
      bytes: 481290
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20JULY%20NIFTY.txt
    bars/nifty50/2021-08.txt:
      checksum: sha256:9e2dbe6ae8b26720a76aac0115441a76c5892fd895c0f73802090e177aa8ff60
      bytes: 484218
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20AUG%20NIFTY.txt
    bars/nifty50/2021-09.txt:
      checksum: sha256:60c5a6bf87b41e481bbc52957b07b1e50cdfefa15948a308835de86f6e68f5e1
      bytes: 484218
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20SEP%20NIFTY.txt
    bars/nifty50/2021-10.txt:
      checksum: sha256:e99d2212eed4f0c3e5a96bd26c01070bd1e8238a8ad464a40b89d103040e0776
      bytes: 461221
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20OCT%20NIFTY.txt
    bars/nifty50/2021-11.txt:
      checksum: sha256:b792ab5035cb2b068da9fe8c6574970f4b4e3096beaed364273e2de4b8973d0f
      bytes: 441701
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20NOV%20NIFTY.txt
    bars/nifty50/2021-12.txt:
      checksum: sha256:9ba23a6e0ea1e362284cd1c3253269c109c16a108581198045dbf4f12aa6e460
      bytes: 530334
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2021%20DEC%20NIFTY.txt
    bars/nifty50/2022-01.txt:
      checksum: sha256:6a946f25500791c6a82b3be20ee8b9df884c81cd71a0f19ebb665428881f1540
      bytes: 460367
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20JAN%20NIFTY.txt
    bars/nifty50/2022-02.txt:
      checksum: sha256:05a3e46d3f4b22191d3348a2d2f261aa6baede9d4daa8b8c7234a7c2674bfaf3
      bytes: 461038
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20FEB%20NIFTY.txt
    bars/nifty50/2022-03.txt:
      checksum: sha256:41d23d34e49f87ae3d1ac25f9413458f0d0efd677cc2f59ba9e61f371d31da4f
      bytes: 481778
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20MAR%20NIFTY.txt
    bars/nifty50/2022-04.txt:
      checksum: sha256:61d58dfc3b86af309dd5f92861c950cff2f8d73d0526788ac49acc1461a85e2e
      bytes: 438102
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20APR%20NIFTY.txt
    bars/nifty50/2022-05.txt:
      checksum: sha256:d9883ea33abcef2bce8ce613d19050eaab07340deb3317051d7d713a24304911
      bytes: 484096
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20MAY%20NIFTY.txt
    bars/nifty50/2022-06.txt:
      checksum: sha256:4c53f37b647a74824d5cb1e56f2d5b79bba4925c939d3bdf60ac811753822e31
      bytes: 507215
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20JUN%20NIFTY.txt
    bars/nifty50/2022-07.txt:
      checksum: sha256:461ffe3a2483fbafbfd33a3743f0534346f9a9d06ca92ad177180bad6b39a04d
      bytes: 484218
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20JUL%20NIFTY.txt
    bars/nifty50/2022-08.txt:
      checksum: sha256:809a329e4a7af699e562a95cd56995db575fdbaf5b64e98f7037ae04df4efe92
      bytes: 461160
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20AUG%20NIFTY.txt
    bars/nifty50/2022-09.txt:
      checksum: sha256:1e08b63eef1f9e9ae79ba669455b84abb7d7c8c457a97612224c1902c4cbfa51
      bytes: 507276
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20SEP%20NIFTY.txt
    bars/nifty50/2022-10.txt:
      checksum: sha256:478c6baf02c0ce17af27f4cd1abd08b1cf3c613a6067323bb4beb7510e5cb29e
      bytes: 418826
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20OCT%20NIFTY.txt
    bars/nifty50/2022-11.txt:
      checksum: sha256:e29c908cdf53faaff8a374a52bf4886429130d77158195d44bc3e53b5427fad5
      bytes: 484218
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20NOV%20NIFTY.txt
    bars/nifty50/2022-12.txt:
      checksum: sha256:3c898dc6cd16e7afadca060fac43b6ca7bf75d2075b138f97e74cf3466eefbea
      bytes: 507276
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2022%20DEC%20NIFTY.txt
    bars/nifty50/2023-01.txt:
      checksum: sha256:85e9803ea8bc5bb129035226abcd1e8f774ecd766dfc28b5903f9f10afc9aabe
      bytes: 484157
      urls:
      - https://raw.githubusercontent.com/d3v-S/OHLCData/028b90460bef0b1b7722f37d48bf9f2ece7b2b24/data/2023%20JAN%20NIFTY.txt
- terms: &fred Federal Reserve Bank of St. Louis (McCracken and Ng). Includes third-party series; we know of no right to redistribute.
  files:
    fred-md/2026-02.csv:
      checksum: sha256:52ec83088e1cdbbee35e2c44400049d559ffe4a6c906563239e4a25b395029dc
      bytes: 662542
      urls:
      - https://www.stlouisfed.org/-/media/project/frbstl/stlouisfed/research/fred-md/monthly/2026-02-md.csv
      - https://raw.githubusercontent.com/3101-2520/DSE3101-project-ggplot/25c59be90d905d4bd50360c9a4da8738487bb323/data/2026-02-MD.csv
    fred-qd/2026-02.csv:
      checksum: sha256:c7b6ebf7fed23ba2d287788c52de61845cf072e13a1893295d6796d5d76f97a8
      bytes: 524993
      urls:
      - https://www.stlouisfed.org/-/media/project/frbstl/stlouisfed/research/fred-md/quarterly/2026-02-qd.csv
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/FRED-QD-QUARTERLY/2026-02-QD.csv
- terms: *fred
  # The Fed publishes vintages up to 2025 only in this archive, which it renames as it grows.
  archive:
    name: fred-qd/historical-vintages-of-fred-qd-2018-05-to-2025-12.zip
    urls:
    - https://www.stlouisfed.org/-/media/project/frbstl/stlouisfed/research/fred-md/historical-vintages-of-fred-qd-2018-05-to-2025-12.zip
  files:
    fred-qd/2018-05.csv:
      checksum: sha256:fbe08d1f628ec01c0173cea3f0453a5646ffea17e00542ed559af191b87c63ec
      bytes: 457049
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2018m05.csv
    fred-qd/2018-08.csv:
      checksum: sha256:b887c1dc7facf186c59a1f227e43813d1b31a0fa8ed6bb70b995f44e6bc74b9a
      bytes: 458661
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2018m08.csv
    fred-qd/2018-11.csv:
      checksum: sha256:ffc77e4457591fa39032c6ae9c310bfa2cbee477798964437150ef114670b637
      bytes: 459219
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2018m11.csv
    fred-qd/2019-02.csv:
      checksum: sha256:10d0b4484361d90e9eab2d1df259068acf0dd3254b8169f68256e45271b28983
      bytes: 461213
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2019m2.csv
    fred-qd/2019-05.csv:
      checksum: sha256:f63e6835898fac46b1edd59655fcdcfbed89f047e711bb8e59606150ef7c2d61
      bytes: 463442
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2019m05.csv
    fred-qd/2019-08.csv:
      checksum: sha256:e4641cc784ad6f6c36a47eb10f758c60021b53c9ee195866ebf3871e01fe3049
      bytes: 465447
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2019m08.csv
    fred-qd/2019-11.csv:
      checksum: sha256:568003f00d8a8240bfae53e4ea623161e5ae5efaec4ed88635959a3d0a010883
      bytes: 467467
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2019m11.csv
    fred-qd/2020-02.csv:
      checksum: sha256:02d9970a7f9303628245a154d9db16a3812d0855fe3b37e36c69c1580460f55d
      bytes: 470032
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2020m02.csv
    fred-qd/2020-05.csv:
      checksum: sha256:4af730dfc708941f9ac36efd5176b2acfcc566f873e79b0cb19b41b9aaabb0d2
      bytes: 472243
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2020m05.csv
    fred-qd/2020-08.csv:
      checksum: sha256:4367b9847a2498b02ebc226c5d5dcf82201543470108c15d23d077a2ed518563
      bytes: 474259
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2020m08.csv
    fred-qd/2020-11.csv:
      checksum: sha256:934b5ec4818cf7a2308cc30c75cd75dd08306af369f4dbc995735358c5451649
      bytes: 476141
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2020m11.csv
    fred-qd/2021-02.csv:
      checksum: sha256:63080432350d94c7fdd5fa9279cc8223211395950e13e9e789383bcb935a6863
      bytes: 478270
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2021m02.csv
    fred-qd/2021-05.csv:
      checksum: sha256:9ce61f241745339ce27c8c716508452ae1d6353ab7bc796ef7b844a3d388509b
      bytes: 480063
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2021m05.csv
    fred-qd/2021-08.csv:
      checksum: sha256:c9b017858fa70d4d63a9c2fbfb1dbd35c835b514cd304a554298fad0a417080c
      bytes: 479834
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2021m08.csv
    fred-qd/2021-11.csv:
      checksum: sha256:38f4906f82fd2b34665b9ef71fa1b8bc814be7981cafb4265e577a185dba8860
      bytes: 480800
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2021m11.csv
    fred-qd/2022-02.csv:
      checksum: sha256:7927afc5e4f3e957c83f0befc3c513a18a7dd02730f517aaaaa26dff56fdc300
      bytes: 482802
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2022m02.csv
    fred-qd/2022-05.csv:
      checksum: sha256:edfb5183f3310b5b25a84e74bd10fc888507c822910f4e33b2685e4b55216fce
      bytes: 484834
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2022m05.csv
    fred-qd/2022-06.csv:
      checksum: sha256:508c90d80005c0e587b6109ed9a5804625c3ade9460c9e2df64b155449856fc8
      bytes: 487324
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2022m06.csv
    fred-qd/2022-08.csv:
      checksum: sha256:937122f287853192ff76ccb663d97a1b88d88bf92d5f2a6848a654aa1846b3ab
      bytes: 486910
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2022m08.csv
    fred-qd/2022-11.csv:
      checksum: sha256:1b03b7166e6dd4fa93fa207dea8f8920be49f3b04ff756b51d79072d6c598573
      bytes: 488912
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2022m11.csv
    fred-qd/2023-02.csv:
      checksum: sha256:f2607f02b789c31866fd4a2a4505ffd287421722ff2a41b20154297c1352a669
      bytes: 491052
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2023m02.csv
    fred-qd/2023-05.csv:
      checksum: sha256:b7d99d4a6d55e1b26b8e04803d0bb5b24e66431282727f69e564423c0c48f614
      bytes: 492717
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2023m05.csv
    fred-qd/2023-08.csv:
      checksum: sha256:2fd37f298f6e1c6149b097b76e28eaf03d91bffc55a6d2afe6444dce3b06f4b1
      bytes: 495215
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2023m08.csv
    fred-qd/2023-11.csv:
      checksum: sha256:d29b4d652042467666287138a53a812a4146d36fb7e29d35855ca27b28e6a096
      bytes: 491468
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2023m11.csv
    fred-qd/2024-02.csv:
      checksum: sha256:d6d449c1f5758b1f2675d739b29d87ebe43a073fb91da4b34385c7fb747bc481
      bytes: 493640
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2024m02.csv
    fred-qd/2024-05.csv:
      checksum: sha256:799442ffab6556504a168c064ddd1e46615507147fe7ac8490d98e2ac346074d
      bytes: 495674
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2024m05.csv
    fred-qd/2024-08.csv:
      checksum: sha256:27b3c073309251c2313fb48e392aff666a7615b3bfd38e082044cbd917880e75
      bytes: 497843
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2024m08.csv
    fred-qd/2024-11.csv:
      checksum: sha256:41a31e2a89109755a8d4242268248e862ca9124f303069b9a8a1253d4aa2cbbf
      bytes: 498539
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/Historical%20vintages%20of%20FRED-QD%202018-05%20to%202024-12/FRED-QD_2024m11.csv
    fred-qd/2025-02.csv:
      checksum: sha256:0a4ed018d234f6b5989c7f78a512f5445921360f2b411afcae3fa3ceeaeb54f7
      bytes: 502819
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/FRED-QD-QUARTERLY/FRED-QD_2025m02.csv
    fred-qd/2025-04.csv:
      checksum: sha256:52094585e3c33259aa2446037c8706dd8ad3fe5972b17e597672628bc71e887f
      bytes: 510154
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/FRED-QD-QUARTERLY/2025-04-QD.csv
    fred-qd/2025-05.csv:
      checksum: sha256:585acb91043c3a936961f1b670cd5bdf3e8fcf42e2dfab2ab20fc3ec34ee86d8
      bytes: 510164
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/FRED-QD-QUARTERLY/2025-05-QD.csv
    fred-qd/2025-08.csv:
      checksum: sha256:494e1fa48dd5a7efba65e3dd817c23dacc8f3e9d952ddaf670b33d6c7d3701c9
      bytes: 506897
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/FRED-QD-QUARTERLY/2025-08-QD.csv
    fred-qd/2025-10.csv:
      checksum: sha256:d9ede94f40c116e8081258417aa82b622b21db8142d284e5eeb7dcb94f8392f7
      bytes: 514190
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/FRED-QD-QUARTERLY/2025-10-QD.csv
    fred-qd/2025-11.csv:
      checksum: sha256:3133008088b4c022dbfdbaf067fb0c0b8f482fc7b11858c87381b4448693cde6
      bytes: 513679
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/FRED-QD-QUARTERLY/2025-11-QD.csv
- terms: Federal Reserve Bank of St. Louis. Descriptions and groups of the FRED-QD series.
  files:
    fred-qd/appendix.csv:
      checksum: sha256:ea9a461be25d8b2723c50f975d577f76c589b800b604a16465ea31cdc3b70eb6
      bytes: 27654
      urls:
      - https://raw.githubusercontent.com/enweg/FredMDQD.jl/5e963be02dd4603032c3b7ac18abb95b494e848f/FRED-QD-Appendix/FRED-QD_updated_appendix.csv
- terms: Thomson Reuters Tick History prices, from the aqua repository (MIT). Download them; do not pass them on.
  files:
    indices-fitted/data_aord.mat:
      checksum: sha256:626cab0d1e353866cab514ae317994fd7d3a9b787f267728b50f3090fe8ecefe
      bytes: 233577
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/data_aord.mat
    indices-fitted/data_cac.mat:
      checksum: sha256:fd7597d02884ef28f0640bb7780051c2eac1b813e04631da42f8ed43da294505
      bytes: 236538
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/data_cac.mat
    indices-fitted/data_dax.mat:
      checksum: sha256:332dcf2c5a39c74e2884c59b62d4934c13b0e4a66a478665beb492848ca82e06
      bytes: 223885
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/data_dax.mat
    indices-fitted/data_djia.mat:
      checksum: sha256:09fdaf60e7fbb6174653b64fe014ed61ec859d457fc9b56cd60ddd94ec5e8f35
      bytes: 232813
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/data_djia.mat
    indices-fitted/data_ftse.mat:
      checksum: sha256:38a862425f45c3697bb791ee15206df0c9eeff69a51e3c873f85af511605e0f2
      bytes: 234169
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/data_ftse.mat
    indices-fitted/data_hsi.mat:
      checksum: sha256:067b0de0854681c83db2e91230df8c038ca45a25d92406c482aa15930bf7f90c
      bytes: 228682
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/data_hsi.mat
    indices-fitted/data_nasdaq.mat:
      checksum: sha256:a7c479a053342c8d96ce8cff9972e1baa2391d8909eaa9746c8d21f7a19cd54e
      bytes: 233547
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/data_nasdaq.mat
    indices-fitted/data_nikkei.mat:
      checksum: sha256:4e155d3868e9db6cad488e2aef870a641758b1a4574f29248c49aa81485e1728
      bytes: 227237
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/data_nikkei.mat
    indices-fitted/data_spx.mat:
      checksum: sha256:c667ca2ee39aee324d18ed47bae7b7d42fc593df5643bf9a30f1e42479e5a59f
      bytes: 233575
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/data_spx.mat
    indices-fitted/data_ssec.mat:
      checksum: sha256:a25da92311f89be23ce8799897f109f05cf436a564c648bf7599711816913862
      bytes: 225067
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/data_ssec.mat
    indices/pricedata_aord.mat:
      checksum: sha256:e1752d6f1becf26cd186cb433147aedbd344acc082a5cb227f87bbeb8c615539
      bytes: 3506572
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/pricedata_aord.mat
    indices/pricedata_cac.mat:
      checksum: git-blob-sha1:1367392c2a36fa2bc44872f057dbe288162dcaa9
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/pricedata_cac.mat
    indices/pricedata_dax.mat:
      checksum: git-blob-sha1:8742fcb9be670efcb632b7bf3f06d363d120817b
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/pricedata_dax.mat
    indices/pricedata_djia.mat:
      checksum: git-blob-sha1:2457420bf92a46fe87d22a7f23e7f743546290dc
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/pricedata_djia.mat
    indices/pricedata_ftse.mat:
      checksum: git-blob-sha1:2db48b7f56d9f3d50962c393952c0106cc22e0a8
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/pricedata_ftse.mat
    indices/pricedata_hsi.mat:
      checksum: git-blob-sha1:aad69210b1e731255c34cc9f53ffe3ef6f583c99
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/pricedata_hsi.mat
    indices/pricedata_nasdaq.mat:
      checksum: git-blob-sha1:2cc8ac8f6cf8d0f2f54f6192e5a9c8ff472eee7d
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/pricedata_nasdaq.mat
    indices/pricedata_nikkei.mat:
      checksum: git-blob-sha1:2cfd4779a2384627f8e05f210c7614f09b9140e7
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/pricedata_nikkei.mat
    indices/pricedata_spx.mat:
      checksum: git-blob-sha1:08afb3f764247b211ef0fcab569afcdc769c50a3
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/pricedata_spx.mat
    indices/pricedata_ssec.mat:
      checksum: git-blob-sha1:0fe2734124a3c066581f143e82036b012ef19496
      urls:
      - https://raw.githubusercontent.com/wilson-ye-chen/aqua/0b46c653d0b6f438fd6e3ea4c1d45e0abe3bba48/src/ppr/data/pricedata_ssec.mat
- terms: UK Power Networks, Low Carbon London. CC BY 4.0.
  files:
    london/MAC000897.csv:
      checksum: sha256:0749729ad543245d435e9dc9fbfbe0cbf0fc147acc43a5fa1e12fefb69571d5b
      bytes: 2184861
      urls:
      - https://raw.githubusercontent.com/kr1stjans/electricity_consumption_forecast/22e748219bc61acf817563b1f108a5dd45db71e5/data/MAC000897.csv
    london/MAC001448.csv:
      checksum: sha256:ca1756edad4d0035fe9a029d96de54576d1a4d835640608aba3d65028d5ce285
      bytes: 2101844
      urls:
      - https://raw.githubusercontent.com/kr1stjans/electricity_consumption_forecast/22e748219bc61acf817563b1f108a5dd45db71e5/data/MAC001448.csv
    london/MAC001966.csv:
      checksum: sha256:0da19dd447db7ad7e10f68f0991373d9b3551db504a782cfe7f1fd2a78eacc82
      bytes: 2040810
      urls:
      - https://raw.githubusercontent.com/kr1stjans/electricity_consumption_forecast/22e748219bc61acf817563b1f108a5dd45db71e5/data/MAC001966.csv
    london/MAC002327.csv:
      checksum: sha256:53d97941408d782a44c9b03c29698f496581f2e146ffbb474db374d38173dd16
      bytes: 2193705
      urls:
      - https://raw.githubusercontent.com/kr1stjans/electricity_consumption_forecast/22e748219bc61acf817563b1f108a5dd45db71e5/data/MAC002327.csv
    london/MAC002528.csv:
      checksum: sha256:a1b08db1cb8f6fc25cf52a00dde08d13c58a6cdb21d4fc7c54de8039c9f63c17
      bytes: 1945637
      urls:
      - https://raw.githubusercontent.com/kr1stjans/electricity_consumption_forecast/22e748219bc61acf817563b1f108a5dd45db71e5/data/MAC002528.csv
    london/MAC003173.csv:
      checksum: sha256:be6e28a736febcb87cdefda1eae09080a0a2043d5381bbc9e674969fb8d2845b
      bytes: 1737406
      urls:
      - https://raw.githubusercontent.com/kr1stjans/electricity_consumption_forecast/22e748219bc61acf817563b1f108a5dd45db71e5/data/MAC003173.csv
    london/MAC003225.csv:
      checksum: sha256:db5d8f38e7fb0c3f6382f625c8452f8c1de2a4671e6e3b5996354aea33e91e64
      bytes: 1720244
      urls:
      - https://raw.githubusercontent.com/kr1stjans/electricity_consumption_forecast/22e748219bc61acf817563b1f108a5dd45db71e5/data/MAC003225.csv
    london/MAC003355.csv:
      checksum: sha256:5f390299fec32a560034a44a3092cfaf285efabec34187a70c6ac4dde2176083
      bytes: 1695798
      urls:
      - https://raw.githubusercontent.com/kr1stjans/electricity_consumption_forecast/22e748219bc61acf817563b1f108a5dd45db71e5/data/MAC003355.csv
    london/MAC003403.csv:
      checksum: sha256:2598daf2723a5e8ddb4d899e20b0e2a18dab5afed0136c94873766fcff5cd98b
      bytes: 1687422
      urls:
      - https://raw.githubusercontent.com/kr1stjans/electricity_consumption_forecast/22e748219bc61acf817563b1f108a5dd45db71e5/data/MAC003403.csv
    london/MAC003441.csv:
      checksum: sha256:f4a339b9ec60dc242f4c7e2e3c953baec78a3fb78b34cb2f3cdd18f8e69d9328
      bytes: 1671659
      urls:
      - https://raw.githubusercontent.com/kr1stjans/electricity_consumption_forecast/22e748219bc61acf817563b1f108a5dd45db71e5/data/MAC003441.csv
    london/Partitioned LCL Data.zip:
      checksum: sha256:149a6a9c43c622fd0a14b7d11be055665317d3018d9fb7e1043bd51420bfaea5
      bytes: 795722689
      urls:
      - https://data.london.gov.uk/download/vqm0d/04feba67-f1a3-4563-98d0-f3071e3d56d1/Partitioned%20LCL%20Data.zip
- terms: From the Tube authors' repository (Apache-2.0). The licence of the data is unknown.
  files:
    series/Beer_Production_Monthly.csv:
      checksum: sha256:b3f8995c21096df89534b91bc4e83af2710b42c926432b9343ab3f6f51cd0e19
      bytes: 6903
      urls:
      - https://raw.githubusercontent.com/ltpritamanand/Tube_loss/45aaa9b950e466701dd609e6b4b9fa480894edad/3.%20Tube%20Loss%20DL%20%20Probabilistic%20Forecasting/Datasets/Beer_Production_Monthly.csv
    series/Daily-total-female-births.csv:
      checksum: sha256:6438686bc37b3bc7c92ce7fcff8350f6366003b5de6d0f7416826ae33f311cba
      bytes: 6220
      urls:
      - https://raw.githubusercontent.com/ltpritamanand/Tube_loss/45aaa9b950e466701dd609e6b4b9fa480894edad/3.%20Tube%20Loss%20DL%20%20Probabilistic%20Forecasting/Datasets/Daily-total-female-births.csv
    series/Jaisalmer.csv:
      checksum: sha256:9b84d3aeca6842ade1e2fef85a3264cd78433f616079016aef560f38744b4766
      bytes: 1546209
      urls:
      - https://raw.githubusercontent.com/ltpritamanand/Tube_loss/45aaa9b950e466701dd609e6b4b9fa480894edad/5.%20Wind%20Probabilistic%20Forecasting%20Application/Data/Jaisalmer.csv
    series/daily-minimum-temperatures-in-me.csv:
      checksum: sha256:85d88bd3e73ae6373d03eb70bbd81561c71f2f0218799c6c85e07b6a83cc409d
      bytes: 59700
      urls:
      - https://raw.githubusercontent.com/ltpritamanand/Tube_loss/45aaa9b950e466701dd609e6b4b9fa480894edad/3.%20Tube%20Loss%20DL%20%20Probabilistic%20Forecasting/Datasets/daily-minimum-temperatures-in-me.csv
- terms: From the Tube authors' repository (Apache-2.0). Believed to be US government data; not confirmed.
  files:
    series/Electric_Production.csv:
      checksum: sha256:602756338bd015716f07c0b09541f4f97be2c88218f48a425d479898d8e18f37
      bytes: 7318
      urls:
      - https://raw.githubusercontent.com/ltpritamanand/Tube_loss/45aaa9b950e466701dd609e6b4b9fa480894edad/3.%20Tube%20Loss%20DL%20%20Probabilistic%20Forecasting/Datasets/Electric_Production.csv
    series/swh.txt:
      checksum: sha256:75ccf948669abd7133f3dbc91c7dfc5dbd344959000372112cca9124a44d35bc
      bytes: 940657
      urls:
      - https://raw.githubusercontent.com/ltpritamanand/Tube_loss/45aaa9b950e466701dd609e6b4b9fa480894edad/3.%20Tube%20Loss%20DL%20%20Probabilistic%20Forecasting/Datasets/swh.txt
- terms: From the Tube authors' repository (Apache-2.0). Believed to be SILSO, CC BY-NC 4.0; not confirmed.
  files:
    series/Sunspots.csv:
      checksum: sha256:15c3d116ad6c5a5427837ae4cec39aa9b4b2e4a0d8e374d501a4ac760fc50b35
      bytes: 71461
      urls:
      - https://raw.githubusercontent.com/ltpritamanand/Tube_loss/45aaa9b950e466701dd609e6b4b9fa480894edad/3.%20Tube%20Loss%20DL%20%20Probabilistic%20Forecasting/Datasets/Sunspots.csv
- terms: Federal Reserve Bank of Philadelphia. For research; we know of no right to redistribute.
  files:
    spf/2022Q1/medianLevel.xlsx:
      checksum: sha256:435a79699c53cd9ef9a85e98bbb8ff2a61a411db163c407d1c2b4eb91ce80d07
      bytes: 490541
      urls:
      - https://raw.githubusercontent.com/julianashwin/CBC_spillovers/802357d12bc6c7f7c87430a0122f27f5d6e7673b/data/SPF/medianLevel.xlsx
    spf/2023Q3/meanLevel.xlsx:
      checksum: sha256:3d88180aef1bb1ee9c79108003e3e52cd2b8e9f98cdc2a7f49c5574d7e773950
      bytes: 549517
      urls:
      - https://raw.githubusercontent.com/jonathanjadams/shocks-to-inflation-expectations/2d2583c315d800b06fb7afcfdf37a070d48dd02d/data/SPF/meanLevel_updated.xlsx
    spf/2026Q1/medianGrowth.xlsx:
      checksum: sha256:bd9646b2b3be67d509179630e1d70117a97645ab21f1ccce30257f8369c61f1b
      bytes: 143522
      urls:
      - https://raw.githubusercontent.com/haminh109/Nowcasting-GDP-Growth/ab547e139bef8d00a4f7842aec0e6057e18e7e19/data/raw/medianGrowth.xlsx
- terms: STS benchmark, from stsb-multi-mt. Scores are CC BY-SA 4.0; sentences keep their sources' terms.
  files:
    sts/stsb-en-dev.csv:
      checksum: sha256:d29586e96558c4eb52cf5ea5d14e9c24d3bf0e44f111b017caba43a5adc33226
      bytes: 204675
      urls:
      - https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-dev.csv
    sts/stsb-en-test.csv:
      checksum: sha256:11523b625219e94e9ca05d2816b5f02cac1614c5894fe657376fa0806378d053
      bytes: 158891
      urls:
      - https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-test.csv
    sts/stsb-en-train.csv:
      checksum: sha256:e1e84fec60bbb598735552f54a35f4949904a484750fd2cb11e2720e49f63da6
      bytes: 708863
      urls:
      - https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-train.csv
- terms: The sentence-transformers model all-MiniLM-L6-v2 (Apache-2.0), in Xenova's ONNX conversion.
  files:
    sts/all-MiniLM-L6-v2/model.onnx:
      checksum: sha256:759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e
      bytes: 90387606
      urls:
      - https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9/onnx/model.onnx
    sts/all-MiniLM-L6-v2/tokenizer.json:
      checksum: sha256:da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0
      bytes: 711661
      urls:
      - https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9/tokenizer.json
- terms: From the cqr repository (MIT). Believed to come from the R package AER (GPL); not confirmed.
  files:
    tabular/STAR.csv:
      checksum: sha256:0c5dbe6e9a6d9875da4a88d588eca36068eccb77343b327d0c69cf2d8adb44eb
      bytes: 3051721
      urls:
      - https://raw.githubusercontent.com/yromano/cqr/73267abb7ed7d3c6dad6ab4449154db7ec306535/datasets/STAR.csv
- terms: From the cqr repository (MIT). Kaggle's training part of the UCI bike-sharing data.
  files:
    tabular/bike_train.csv:
      checksum: sha256:0cf70c35eeb6405a40cc9e124854e2da901fa88fe7374a75d141e7401bf4c857
      bytes: 648353
      urls:
      - https://raw.githubusercontent.com/yromano/cqr/73267abb7ed7d3c6dad6ab4449154db7ec306535/datasets/bike_train.csv
- terms: UCI Machine Learning Repository, through a copy on GitHub. Believed to be CC BY 4.0; not confirmed.
  files:
    tabular/communities.data:
      checksum: sha256:09e0b5c07eae24c1efab19b2edee05e160e7f5743b6f31e31eec3d73624da2ea
      bytes: 1102815
      urls:
      - https://raw.githubusercontent.com/yromano/cqr/73267abb7ed7d3c6dad6ab4449154db7ec306535/datasets/communities.data
    tabular/mpg.csv:
      checksum: sha256:c14b8b855ea7ee86cb9736bf8caaf281c4685ca08826f3eb2acaccaaf40f0d5a
      bytes: 21222
      urls:
      - https://raw.githubusercontent.com/mwaskom/seaborn-data/71e2436a092d714350de0fc409ca8a8714e7e78f/mpg.csv
    tabular/servo.mat:
      checksum: sha256:738e92e85237a23ca123615cab3b103b7ee9cc4ee9d08e9d9dda4dc887604989
      bytes: 1311
      urls:
      - https://raw.githubusercontent.com/ltpritamanand/Tube_loss/45aaa9b950e466701dd609e6b4b9fa480894edad/2.%20Tube%20Loss%20Kernel%20Machine/servo.mat
- terms: From the RQR repository (BSD-3-Clause).
  files:
    tabular/datasets.zip:
      checksum: sha256:8db3e9699435ffda3201ac9b30d4f5ae3641eabe26097ec7ee2d1d54bc613d58
      bytes: 4128835
      urls:
      - https://raw.githubusercontent.com/TPouplin/RQR/c91a6d8dd924ad52431bee9dc0e252f329461fe7/data/datasets.zip
- terms: UCI's Facebook comment volume, in the Tube authors' copy. We saw no licence; do not redistribute.
  files:
    tabular/facebook_v1.csv:
      checksum: git-blob-sha1:b4d6cc45d945bf906608bce8c12f54163732c2fd
      urls:
      - https://raw.githubusercontent.com/Krishil-Jayswal/Conformal-Prediction/9acffc8819532bdd32f1b8e67269691cc0b80892/datasets/facebook_v1.csv
