# Sample sizes against BayesRepDesign, and the verbs' times. Run from the repository's root.

source("bench/timing.R")
install_missing("BayesRepDesign")
library(replicast)
library(BayesRepDesign)
options(replicast.threads = 1L)

set.seed(4)
studies <- function(n) {
  so <- stats::runif(n, 0.05, 0.15)
  to <- so * stats::runif(n, 3.5, 6)
  sr <- so * stats::runif(n, 0.4, 1.2)
  data.frame(to, so, tr = stats::rnorm(n, 0.6 * to, 1.5 * sr), sr, scale = "z")
}
originals <- studies(1e5)[c("to", "so", "scale")]
few <- 200L

# BayesRepDesign's equivalence levels are twice ours.
peers <- list(
  significance = function(prior) ssdSig(0.025, prior, 0.8),
  meta = function(prior) ssdMeta(0.025^2, prior, 0.8),
  scepticalNominal = function(prior) ssdPs(0.025, prior, 0.8),
  equivalence = function(prior) ssdEqu(0.1, prior, 0.8, margin = 1.2),
  tost = function(prior) ssdTOST(0.1, prior, 0.8, margin = 1.2),
  bfReplication = function(prior) ssdBFr(0.1, prior, 0.8),
  bfSceptical = function(prior) ssdBFs(0.1, prior, 0.8),
  bfDefault = function(prior) ssdBF01(0.1, prior, 0.8, priormean = 0, priorvar = 1.2^2)
)
report_speed(lapply(names(peers), function(id) {
  margin <- if (id %in% c("equivalence", "tost", "bfDefault")) 1.2
  ours <- function() {
    designReplication(originals, id, prior = "predictive", margin = margin, directional = FALSE)
  }
  peer <- function() {
    for (i in seq_len(few)) peers[[id]](designPrior(originals$to[i], originals$so[i]))
  }
  compare_speed(paste("size,", id), nrow(originals), ours, peer, target = 50, peer_size = few)
}))

one <- studies(1L)
million <- studies(1e6)
calls <- alist(
  assessReplication(one),
  replicationPower(one),
  designReplication(one[c("to", "so", "scale")], "significance"),
  designReplication(one[c("to", "so", "scale")]),
  assessReplication(million),
  replicationPower(million, "significance"),
  designReplication(million[c("to", "so", "scale")], "significance", prior = "predictive")
)
cat("\nMilliseconds on one thread; without `criterion` or `prior`, all the default ones\n")
for (call in calls) {
  seconds <- suppressWarnings(seconds_per_call(function() eval(call)))
  cat(sprintf("%10.2f  %s\n", 1000 * seconds, deparse1(call)))
}
