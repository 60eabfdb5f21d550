# The Bayes factors against BayesRep: agreement, then speed. Run from the repository's root.

source("bench/timing.R")
install_missing("BayesRep")
options(replicast.threads = 1L)

set.seed(3)
studies <- function(n) {
  so <- stats::runif(n, 0.05, 0.4)
  sr <- so * stats::runif(n, 0.3, 2)
  to <- so * stats::rnorm(n, 3) * sample(c(-1, 1), n, replace = TRUE)
  tr <- stats::rnorm(n, 0.7 * to, sr)
  data.frame(to, so, tr, sr, spread = stats::runif(n), bf = exp(stats::rnorm(n, 0, 4)))
}
calls <- alist(
  BFr(to, so, tr, sr),
  BFr(to, so, tr, sr, spread, truncate = TRUE),
  BFr(zo = to / so, zr = tr / sr, c = so^2 / sr^2, g = spread, log = TRUE),
  BFs(to, so, tr, sr),
  BFs(zo = to / so, zr = tr / sr, c = so^2 / sr^2, truncate = TRUE),
  BFe(to, so, tr, sr, spread),
  formatBF(bf)
)
as_function <- function(call, package, data) {
  call[[1L]] <- getExportedValue(package, as.character(call[[1L]]))
  as.function(list(call), list2env(data))
}

# BayesRep finds the sceptical Bayes factor to about three digits.
data <- studies(2000L)
cat("Largest relative difference on", length(data$to), "pairs\n")
for (call in c(calls, quote(formatBF(bf, 2)))) {
  ours <- as_function(call, "replicast", data)()
  peer <- as_function(call, "BayesRep", data)()
  stopifnot(identical(attributes(ours), attributes(peer)), identical(is.na(ours), is.na(peer)))
  difference <- if (is.character(ours)) mean(ours != peer) else abs(ours / peer - 1)
  cat(sprintf("%8.1e  %s\n", max(difference, na.rm = TRUE), deparse1(call)))
}

report_speed(Map(function(call, size, peer_size, target) {
  data <- studies(size)
  compare_speed(
    deparse1(call), size, as_function(call, "replicast", data),
    as_function(call, "BayesRep", utils::head(data, peer_size)), target, peer_size
  )
}, rep(calls, each = 2L), size = c(2e5, 1), peer_size = c(300, 1), target = c(100, 4)))
