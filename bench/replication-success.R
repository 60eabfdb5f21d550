# Times each of the 32 functions against its namesake in ReplicationSuccess, on one thread.
# Run from the repository's root: Rscript bench/replication-success.R [PATTERN]
# PATTERN is a regular expression that picks cases.

source("bench/timing.R")
install_missing("ReplicationSuccess")
options(replicast.threads = 1L)
pattern <- c(commandArgs(TRUE), "")[1L]

# The originals are significant, since the peer's pBox() stops at one that is not.
random_inputs <- function(size) {
  set.seed(1L)
  zo <- 2.1 + stats::rexp(size)
  se <- stats::runif(size, 0.05, 0.3)
  list(
    zo = zo, zr = stats::rnorm(size, zo / 2), ratio = exp(stats::rnorm(size, 0.5, 0.7)),
    p = stats::runif(size), level = stats::runif(size, 0.001, 0.05), se = se, estimate = zo * se,
    lower = (zo - 2) * se, upper = (zo + 2) * se, power = stats::runif(size, 0.55, 0.95)
  )
}

vectorised <- expression(
  z2p(zr), z2p(zr, "less"), p2z(p), p2z(level, "one.sided"),
  ci2estimate(lower, upper), ci2estimate(lower, upper, ratio = TRUE),
  ci2se(lower, upper), ci2se(lower, upper, ratio = TRUE),
  ci2z(lower, upper), ci2z(lower, upper, ratio = TRUE), ci2p(lower, upper),
  zSceptical(zo, zr, ratio), zBox(zo, zr, 2), pBox(zo, zr, 2), Qtest(estimate, lower, se, p),
  pReplicate(level, c = ratio), pReplicate(zo = zo, c = ratio),
  pIntrinsic(p), thresholdIntrinsic(level), pvalueBound(level, 2),
  hMeanChiSq(zo), hMeanChiSqMu(estimate, se, w = ratio)
)

looping <- expression(
  pSceptical(zo, zr, ratio), pSceptical(zo, zr, ratio, type = "controlled"),
  levelSceptical(level), levelSceptical(0.025, ratio, type = "controlled"),
  T1EpSceptical(0.025, ratio), T1EpSceptical(0.025, ratio, type = "controlled"),
  PPpSceptical(0.025, ratio, 0.025, power),
  PPpSceptical(0.05, ratio, 0.05, power, "two.sided"),
  PPpSceptical(0.025, ratio, 0.025, power, type = "controlled"),
  powerSignificance(zo, ratio), powerSignificance(zo, ratio, designPrior = "EB", h = 0.5),
  sampleSizeSignificance(zo, power), sampleSizeSignificance(zo, power, designPrior = "predictive"),
  effectSizeSignificance(zo, ratio), powerSignificanceInterim(zo, zr, ratio, p),
  powerReplicationSuccess(zo, ratio), powerReplicationSuccess(zo, ratio, type = "controlled"),
  sampleSizeReplicationSuccess(zo, power),
  sampleSizeReplicationSuccess(zo, power, type = "controlled"),
  sampleSizeReplicationSuccess(zo, power, type = "controlled", designPrior = "predictive"),
  effectSizeReplicationSuccess(zo, ratio),
  effectSizeReplicationSuccess(zo, ratio, type = "controlled"),
  pEdgington(zo, zr), powerEdgington(zo, c = ratio), sampleSizeEdgington(zo, power = power),
  predictionInterval(estimate, se, p)
)

# The call as a function of no arguments, with its name bound to `package`'s function.
as_function <- function(call, package, inputs) {
  name <- as.character(call[[1L]])
  inputs[[name]] <- getExportedValue(package, name)
  compiler::cmpfun(as.function(list(call), envir = list2env(inputs)))
}

time_calls <- function(calls, size, target, peer_size = size) {
  calls <- calls[grepl(pattern, as.character(calls))]
  ours <- random_inputs(size)
  theirs <- lapply(ours, utils::head, peer_size)
  lapply(calls, function(call) {
    compare_speed( # nolint: object_usage_linter. It is in bench/timing.R.
      deparse1(call), size, as_function(call, "replicast", ours),
      as_function(call, "ReplicationSuccess", theirs), target, peer_size
    )
  })
}

# The size of these calls is the number of studies in one analysis.
intervals <- expression(
  hMeanChiSqCI(estimate, se), hMeanChiSqCI(estimate, se, alternative = "none")
)

report_speed(c(
  time_calls(vectorised, 1, 1), time_calls(vectorised, 143, 1), time_calls(vectorised, 1e6, 1),
  time_calls(looping, 1, 4), time_calls(looping, 2e4, 100, peer_size = 30),
  time_calls(intervals, 2, 4), time_calls(intervals, 5, 4), time_calls(intervals[2L], 143, 4)
))
