# Power priors against ppRep, on one thread. Run from the root: Rscript bench/power-prior.R

source("bench/timing.R")
install_missing("ppRep")
library(replicast)
options(replicast.threads = 1L)

# Pairs like the shipped ones, but drawn afresh on each run.
draw_pairs <- function(n) {
  like <- RProjects[sample.int(nrow(RProjects), n, replace = TRUE), ]
  jiggle <- function(x) x * exp(rnorm(n, 0, 0.1))
  list(
    tr = jiggle(like$fisr), sr = jiggle(like$se_fisr), to = jiggle(like$fiso),
    so = jiggle(like$se_fiso)
  )
}

# ppRep takes one pair per call, and up to a minute for it, so it is timed on the first few.
against_pprep <- function(name, size, peer_size, target = 100, extra = list()) {
  pairs <- draw_pairs(size)
  call_of <- function(package, pairs) {
    as.function(list(as.call(c(getExportedValue(package, name), extra, pairs))))
  }
  peers <- lapply(seq_len(peer_size), function(i) call_of("ppRep", lapply(pairs, `[`, i)))
  run_peers <- function() for (peer in peers) try(peer(), silent = TRUE)
  compare_speed( # nolint: object_usage_linter. It is in bench/timing.R.
    name, size, call_of("replicast", pairs), run_peers, target, peer_size
  )
}

cases <- list(
  margLik = list(), bfPPtheta = list(), bfPPalpha = list(), postPP = list(theta = 0.2, alpha = 0.5),
  postPPalpha = list(alpha = 0.5), postPPtheta = list(theta = 0.2)
)
rows <- list(
  against_pprep("postPPalphaHPD", 1e4, 20, 2e4, list(level = 0.95)),
  against_pprep("postPPthetaHPD", 1e4, 2, 5e5, list(level = 0.95))
)
for (name in names(cases)) {
  is_headline <- name == "bfPPtheta"
  rows <- c(rows, list(
    against_pprep(name, 1, 1, if (is_headline) 10 else 4, cases[[name]]),
    against_pprep(name, 1e4, 500, if (is_headline) 200 else 100, cases[[name]]),
    against_pprep(name, 1e6, 500, 100, cases[[name]])
  ))
}
rows <- c(rows, list(compare_speed(
  "plotPP", 1, function() plotPP(0.33, 0.24, 1.43, 0.62, plot = FALSE),
  function() ppRep::plotPP(0.33, 0.24, 1.43, 0.62, plot = FALSE)
)))
report_speed(rows)
seconds <- seconds_per_call(function() powerPrior(RProjects))
cat(sprintf("\npowerPrior(RProjects): %.1f ms\n", 1e3 * seconds))

# What a hard pair costs, as a multiple of an ordinary one.
n <- 1e4
ordinary <- as.data.frame(draw_pairs(n))
noisy <- transform(ordinary, sr = so * runif(n, 10, 50))
kinds <- list(
  ordinary = ordinary,
  conflict = transform(ordinary, tr = to + so * runif(n, 15, 60)),
  bimodal = transform(noisy, tr = to + sr * runif(n, 2.5, 4)),
  `U-shaped prior` = transform(ordinary, x = 0.3, y = 0.4),
  `distinct x, y` = transform(ordinary, x = runif(n, 0.5, 8), y = runif(n, 0.5, 8))
)
costs <- t(vapply(kinds, function(pairs) {
  table <- function(x = 1, y = 1, ...) powerPrior(pairs, x, y)
  verbs <- list(
    powerPrior = table, bfPPtheta = bfPPtheta, postPPalphaHPD = postPPalphaHPD,
    postPPthetaHPD = postPPthetaHPD
  )
  vapply(verbs, function(verb) seconds_per_call(function() do.call(verb, pairs)), 0)
}, numeric(4L)))
cat("\nCost against an ordinary pair (target: at most 20, and 10 for distinct x, y)\n")
print(round(sweep(costs, 2L, costs["ordinary", ], "/"), 1L))
