template:
  bootstrap: 5

articles:
  - title: Tasks
    navbar: ~
    contents: [replicast, planning, pawel-held-2020, power-priors, numerics]

reference:
  - title: Start here
    contents: [replicast-package]
  - title: Get your studies in
    contents: [effectSize, studyPairs, poolSites, simulatePairs]
  - title: Assess and design
    contents:
      - assessReplication
      - replicationPower
      - designReplication
      - smallTelescopesSize
      - preregistration
  - title: Forecast
    contents:
      - forecastReplication
      - dforecast
      - scoreForecasts
      - evaluateForecasts
      - compareForecasts
      - tauSensitivity
      - tauFromSpread
      - shippedForecastModel
      - fitForecastModel
  - title: Analyse with power priors
    contents: [powerPrior, dposterior, alphaFromTau]
  - title: Show
    contents:
      - replicationReport
      - replicast-plots
      - plotPairs
      - plot-forecasts
      - plot-criteria
      - plot.replicast_power_prior
      - plotTheory
      - print-input
      - tidy.replicast_model
  - title: Data
    contents: [RProjects, SSRP, protzko2020]
  - title: For scripts written for ReplicationSuccess, ppRep and BayesRep
    contents:
      - replicast-migration
      - z2p
      - ci2se
      - predictionInterval
      - powerSignificance
      - powerSignificanceInterim
      - pSceptical
      - powerReplicationSuccess
      - T1EpSceptical
      - pBox
      - pEdgington
      - hMeanChiSq
      - pvalueBound
      - pIntrinsic
      - pReplicate
      - Qtest
      - margLik
      - plotPP
      - BFr
      - formatBF
