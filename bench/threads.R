# Two threads against one, where the time goes to quadrature or root finding.
# Run from the repository's root: Rscript bench/threads.R

source("bench/timing.R")
library(replicast)

n <- 1e5
pairs <- simulatePairs(n, 0.3, 0.1, so = runif(n, 0.05, 0.2), sr = runif(n, 0.03, 0.2), bias = 0.9)
zo <- runif(n, 2, 5)
ratio <- runif(n, 0.3, 4)
calls <- alist(
  powerPrior(pairs),
  postPPthetaHPD(0.95, pairs$tr, pairs$sr, pairs$to, pairs$so),
  sampleSizeReplicationSuccess(zo, 0.8, type = "controlled"),
  PPpSceptical(0.025, ratio, 0.025, 0.8),
  BFs(pairs$to, pairs$so, pairs$tr, pairs$sr, truncate = TRUE),
  designReplication(pairs[c("to", "so", "scale")], "bfReplicationTrunc", prior = "predictive")
)
report_speed(lapply(calls, function(call) {
  with_threads <- function(threads) {
    function() {
      options(replicast.threads = threads)
      eval(call)
    }
  }
  compare_speed(paste("two threads,", call[[1L]]), n, with_threads(2L), with_threads(1L), 1.7)
}))
