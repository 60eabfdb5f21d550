# Random hard inputs for the Bayes factors, verdicts, powers and sizes, against identities and
# independent methods. From the repository's root: Rscript tools/stress/criteria.R [inputs] [seed]
# The costlier checks take a share of `inputs`. The exit status is 1 if any input fails.

# nolint start: object_usage_linter. The linter does not see what source() defines.
library(replicast)
source("tests/testthat/helper-expectations.R")
source("tests/testthat/helper-criteria.R")
take_rows <- replicast:::take_rows
arguments <- as.double(commandArgs(trailingOnly = TRUE))
inputs <- c(arguments, 1e6)[1L]
set.seed(c(arguments[-1L], 1)[1L])

faults <- 0
check <- function(name, error, tolerance, cases) {
  error[is.na(error)] <- Inf
  bad <- sum(error > tolerance)
  cat(sprintf("%-58s %8d inputs, worst %7.1e, %d faults\n", name, length(error), max(error), bad))
  if (bad > 0) print(take_rows(cases, which.max(error)), digits = 17L)
  faults <<- faults + bad
}

# The relative difference, absolute below `floor`. Missing and infinite values must agree.
difference <- function(actual, expected, floor = 1e-290) {
  error <- abs(actual - expected) / pmax(abs(expected), floor)
  replace(error, (actual == expected) %in% TRUE | (is.na(actual) & is.na(expected)), 0)
}

# Each element from one of several vectors.
mix <- function(...) {
  choices <- cbind(...)
  choices[cbind(seq_len(nrow(choices)), sample.int(ncol(choices), nrow(choices), replace = TRUE))]
}
signs <- function(n) sample(c(-1, 1), n, replace = TRUE)

# Originals that are null, borderline or overwhelming, and replications of any size and outcome.
hard_pairs <- function(n) {
  near <- function(x) x * (1 + signs(n) * log_uniform(n, 1e-8, 0.1))
  zo <- mix(runif(n, 0, 8), runif(n, 1, 4), log_uniform(n, 1e-3, 60), near(qnorm(0.975)), near(1))
  so <- log_uniform(n, 0.01, 1)
  to <- so * zo * signs(n) * (runif(n) > 0.01)
  sr <- so * mix(log_uniform(n, 0.1, 5), log_uniform(n, 1e-4, 1e4), near(1))
  tr <- mix(rnorm(n, to, sr), rnorm(n, 0, 3 * sr), rnorm(n, to * runif(n, -2, 2), sr))
  margin <- so * mix(log_uniform(n, 0.1, 100), runif(n, 2, 12))
  data.frame(to, so, tr, sr, margin, tau = so * mix(0, log_uniform(n, 0.01, 5)), scale = "z")
}

# Above 0.39 the sceptical Bayes factor's verdict is not defined by its statistic.
hard_levels <- function(n, id) {
  mix(0.025, 0.1, log_uniform(n, 1e-12, 0.38), runif(n, 0.01, if (grepl("bfSc", id)) 0.38 else 0.5))
}
far_units <- function(n) 2^sample(-960:960, n, replace = TRUE) * signs(n)
any_size <- function(n) 10^runif(n, -300, 300)

stress_bayes_factors <- function(n) {
  x <- hard_pairs(n)
  x$ss <- x$so * mix(0, 1, log_uniform(n, 1e-3, 30))
  far <- change_units(x, unit <- far_units(n))
  # The plain formulas subtract squares of this size.
  squares <- 1 + 1e-5 * ((x$tr / x$sr)^2 + (x$to / x$so)^2)
  for (truncate in c(FALSE, TRUE)) {
    name <- function(text) paste(text, if (truncate) "(truncated)")
    log_bf <- BFr(x$to, x$so, x$tr, x$sr, x$ss, truncate, log = TRUE)
    plain <- plain_log_bf_r(x$to, x$so, x$tr, x$sr, x$ss, truncate)
    check(name("BFr against densities"), abs(log_bf - plain) / squares, 1e-10, x)
    moved <- BFr(far$to, far$so, far$tr, far$sr, x$ss * abs(unit), truncate, log = TRUE)
    check(name("BFr in far units"), difference(moved, log_bf, 1)[x$to != 0], 1e-10, x[x$to != 0, ])
    bf <- BFs(x$to, x$so, x$tr, x$sr, truncate)
    plain <- exp(plain_log_bf_s(x$to, x$so, x$tr, x$sr, truncate))
    check(name("BFs against bisection"), difference(bf, plain) / squares, 1e-10, x)
    moved <- BFs(far$to, far$so, far$tr, far$sr, truncate)
    check(name("BFs in far units"), difference(moved, bf)[x$to != 0], 1e-10, x[x$to != 0, ])
  }
  moved <- BFe(far$to, far$so, far$tr, far$sr, far$margin)
  check("BFe in far units", difference(moved, plain_statistics(x)$bfEquality), 1e-10, x)
}

stress_verdicts <- function(n, id) {
  x <- hard_pairs(n)
  level <- hard_levels(n, id)
  found <- ask_criterion(assessReplication, x, id, level = level, directional = FALSE)
  check(paste(id, "verdict"), found$success != verdict_of_statistic(found), 0, found)
  plain <- plain_statistics(x)[[id]]
  if (!is.null(plain)) {
    check(paste(id, "statistic"), difference(found$statistic, plain), 1e-7, found)
  }
  far <- change_units(x, ifelse(x$to == 0, 1, far_units(n)))
  moved <- ask_criterion(assessReplication, far, id, level = level, directional = FALSE)
  check(paste(id, "verdict in far units"), moved$success != found$success, 0, moved)
}

stress_power <- function(n, id) {
  x <- hard_pairs(n)
  level <- hard_levels(n, id)
  found <- ask_criterion(replicationPower, x, id, "predictive", level, directional = FALSE)
  sd <- sqrt(x$so^2 + 2 * x$tau^2 + x$sr^2)
  plain <- power_from_statistic(x, id, x$to, sd, level)
  # Where the scores may have missed a narrow part, a finer grid must agree to its own spacing.
  error <- abs(found$power - plain)
  again <- which(error > 1e-9)
  if (length(again) > 0L) {
    finer <- power_from_statistic(x[again, ], id, x$to[again], sd[again], level[again], 4001L)
    missed <- abs(found$power[again] - finer)
    error[again] <- ifelse(missed < 0.0016 & (finer == 0 | finer > found$power[again]), 0, missed)
  }
  check(paste(id, "power"), error, 1e-9, found)
}

stress_design <- function(n, id, prior) {
  x <- hard_pairs(n)[c("to", "so", "margin", "tau", "scale")]
  near_one <- 1 - log_uniform(n, 1e-6, 0.1)
  x$target <- mix(0.8, runif(n, 0.01, 0.99), log_uniform(n, 1e-3, 0.5), near_one)
  level <- hard_levels(n, id)
  sites <- mix(rep(1, n), 1, sample(2:30, n, replace = TRUE))
  centre <- x$so * rnorm(n, 0, 3)
  directional <- runif(1L) < 0.5
  ask <- function(verb, studies, rows, ...) {
    ask_criterion(
      verb, studies, id, ...,
      prior = prior, level = level[rows], sites = sites[rows], directional = directional,
      priorMean = centre[rows], priorSd = x$so[rows]
    )
  }
  found <- ask(designReplication, x[names(x) != "target"], TRUE, power = x$target)
  power_at <- function(rows, sr) ask(replicationPower, cbind(take_rows(x, rows), sr), rows)$power

  ratios <- 10^seq(-8, 6, by = 1 / 24)
  sr <- outer(x$so, ratios)
  power <- matrix(power_at(rep(seq_len(n), length(ratios)), c(sr)), n)
  worst <- function(values, counts) apply(replace(values, !counts | is.na(counts), 0), 1L, max)
  solved <- which(is.finite(found$sr))
  surplus <- function(by) power_at(solved, by * found$sr[solved]) - x$target[solved]
  error <- replace(numeric(n), solved, pmax(-surplus(1 - 1e-10), surplus(1 + 1e-10)))
  error <- pmax(
    error, worst(power - found$maxPower, TRUE), ifelse(is.na(found$maxPower), Inf, 0),
    worst(power - x$target, is.na(found$sr) | sr > found$sr),
    worst(x$target - power, sr < found$srSafe)
  )
  check(paste(id, prior, "size against a fine grid"), error, 1e-8, found)
}

# Unrelated magnitudes must give a sound answer, or NA with a reason.
stress_magnitudes <- function(n) {
  wild <- function(n) mix(any_size(n), 10^runif(n, -40, 40), 10^runif(n, -10, 10))
  x <- data.frame(
    to = wild(n) * signs(n), so = wild(n), tr = wild(n) * signs(n), sr = wild(n), margin = wild(n),
    tau = mix(0, wild(n)), scale = "z"
  )
  bf <- suppressWarnings(BFs(x$to, x$so, x$tr, x$sr, runif(n) < 0.5))
  check("BFs at any magnitude is at most 1", !is.na(bf) & bf > 1 + 1e-12, 0, x)
  for (id in criterion_ids) {
    found <- ask_criterion(assessReplication, x, id, directional = FALSE)
    disagrees <- found$success != verdict_of_statistic(found)
    wrong <- ifelse(is.na(found$success), is.na(found$note), disagrees)
    check(paste(id, "verdict at any magnitude"), wrong, 0, found)
    found <- ask_criterion(replicationPower, x, id, sample(c("conditional", "EB", "learned"), 1L))
    wrong <- ifelse(is.na(found$power), is.na(found$note), found$power < 0 | found$power > 1)
    check(paste(id, "power at any magnitude"), wrong, 0, found)
  }
  few <- x[seq_len(ceiling(n / 20)), !names(x) %in% c("tr", "sr")]
  for (id in criteria_with_size) {
    prior <- sample(c("conditional", "predictive"), 1L)
    found <- ask_criterion(designReplication, few, id, prior = prior)
    sr <- ifelse(is.finite(found$sr), found$sr, 1)
    around <- function(by) {
      ask_criterion(replicationPower, cbind(few, sr = sr * by), id, prior)$power
    }
    crosses <- around(1 - 1e-9) >= 0.8 - 1e-9 & around(1 + 1e-9) <= 0.8 + 1e-9
    wrong <- ifelse(is.finite(found$sr), crosses %in% FALSE, is.na(found$note))
    check(paste(id, "size at any magnitude"), wrong, 0, found)
  }
}

share <- function(divisor) max(ceiling(inputs / divisor), 10)
stress_bayes_factors(inputs)
for (id in criterion_ids) stress_verdicts(inputs, id)
for (id in criterion_ids) stress_power(share(500), id)
for (id in criteria_with_size) {
  for (prior in c("conditional", "predictive", "EB", "informative", "learned")) {
    stress_design(share(if (id == "bfPowerPrior") 5000 else 1000), id, prior)
  }
}
stress_magnitudes(share(10))
cat(faults, "faults\n")
quit(status = as.integer(faults > 0))
# nolint end
