#' @description
#' Forecasts, analyses, assesses and designs replication studies, from estimates
#' and their standard errors.
#'
#' @section Which function answers my question?:
#' | Question | Function |
#' |---|---|
#' | How do I get results from papers in? | [effectSize()], [studyPairs()] |
#' | How many participants do I need? | [designReplication()], [preregistration()] |
#' | What power does my planned study have? | [replicationPower()] |
#' | What will the replication find? | [forecastReplication()], [dforecast()] |
#' | Did it replicate? | [assessReplication()] |
#' | How large is the effect, and do the studies agree? | [powerPrior()], [dposterior()] |
#' | What if there were several sites? | [poolSites()] |
#' | How good were the forecasts? | [evaluateForecasts()], [compareForecasts()] |
#' | How much does the heterogeneity matter? | [tauSensitivity()] |
#' | Can I learn a forecast from my own field? | [fitForecastModel()] |
#' | What are a criterion's error rates? | [simulatePairs()] |
#' | How do I show the results? | [replicast-plots], [replicationReport()] |
#' | Will my ReplicationSuccess or ppRep script run? | [replicast-migration] |
#'
#' @section Results:
#' These functions take a data frame and return one, with your own columns kept.
#' A row that cannot be analysed stays, as `NA` with the reason in `note`, and the
#' call warns once. Errors have the class `replicast_error`, and warnings
#' `replicast_warning`.
#'
#' @section Options:
#' * `replicast.threads`: the most threads that a call uses, by default 2. Results
#'   do not depend on it.
#' * `replicast.progress`: whether a call that takes over two seconds shows its
#'   progress. By default it does in an interactive R.
#' * `replicast.max.rows`: the most rows that a result may have, by default 200
#'   million. A larger request is refused at once.
#' @useDynLib replicast, .registration = TRUE
#' @importFrom Rcpp evalCpp
"_PACKAGE"
