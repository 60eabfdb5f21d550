# Effect sizes, study pairs and pooling against metafor and hand-vectorised R.
# Run from the repository's root: Rscript bench/input.R

source("bench/timing.R")
library(replicast)

set.seed(41)
sizes <- c(1, 143, 1e6)

draw_studies <- function(rows) {
  n1 <- sample(12:400, rows, TRUE)
  n2 <- sample(12:400, rows, TRUE)
  list(
    r = stats::runif(rows, -0.8, 0.8), d = stats::rnorm(rows, 0.3, 0.4), n = n1 + n2,
    n1 = n1, n2 = n2, events1 = stats::rbinom(rows, n1, 0.3), events2 = stats::rbinom(rows, n2, 0.4)
  )
}

# The peers by hand give the same table as effectSize(), with NA for a row that is not valid.
by_hand <- function(valid, estimate, variance, scale, design, n, n1 = NA_real_, n2 = NA_real_,
                    risk1 = NA_real_, risk2 = NA_real_) {
  estimate[!valid] <- variance[!valid] <- NA
  note <- rep(NA_character_, length(valid))
  note[!valid] <- "not valid"
  data.frame(estimate, se = sqrt(variance), scale, n, n1, n2, design, risk1, risk2, note)
}

correlations_by_hand <- function(s) {
  by_hand(abs(s$r) < 1 & s$n > 3, atanh(s$r), 1 / (s$n - 3), "z", "correlation", s$n)
}

smd_by_hand <- function(s) {
  n <- s$n1 + s$n2
  g <- s$d * exp(lgamma((n - 2) / 2) - lgamma((n - 3) / 2)) / sqrt((n - 2) / 2)
  valid <- is.finite(s$d) & s$n1 >= 1 & s$n2 >= 1 & n > 3
  by_hand(valid, g, 1 / s$n1 + 1 / s$n2 + g^2 / (2 * n), "smd", "two groups", n, s$n1, s$n2)
}

odds_by_hand <- function(s) {
  cells <- list(s$events1, s$n1 - s$events1, s$events2, s$n2 - s$events2)
  least <- do.call(pmin, cells)
  cells <- lapply(cells, `+`, 0.5 * (least == 0))
  by_hand(
    least >= 0, log(cells[[1]] * cells[[4]] / (cells[[2]] * cells[[3]])),
    1 / cells[[1]] + 1 / cells[[2]] + 1 / cells[[3]] + 1 / cells[[4]], "logOR", "odds ratio",
    s$n1 + s$n2, s$n1, s$n2, s$events1 / s$n1, s$events2 / s$n2
  )
}

# It reads this one form and no other.
text_by_hand <- function(text) {
  pattern <- "^\\s*t\\s*\\(\\s*([0-9.]+)\\s*\\)\\s*=\\s*(-?[0-9.]+).*$"
  df <- as.double(sub(pattern, "\\1", text, perl = TRUE))
  t <- as.double(sub(pattern, "\\2", text, perl = TRUE))
  correlations_by_hand(list(r = t / sqrt(t^2 + df), n = df + 2))
}

# Fisher scoring for all originals at once, to the precision of poolSites().
pool_by_hand <- function(sites) {
  group <- match(sites$experiment, unique(sites$experiment))
  total <- function(x) rowsum(x, group, reorder = FALSE)[, 1L]
  tau2 <- numeric(max(group))
  for (step in 1:100) {
    w <- 1 / (sites$sr^2 + tau2[group])
    sums <- rowsum(cbind(w, w^2, w^3, w * sites$tr), group, reorder = FALSE)
    mu <- sums[, 4L] / sums[, 1L]
    trace <- sums[, 2L] - 2 * sums[, 3L] / sums[, 1L] + (sums[, 2L] / sums[, 1L])^2
    score <- total((w * (sites$tr - mu[group]))^2) - sums[, 1L] + sums[, 2L] / sums[, 1L]
    before <- tau2
    tau2 <- pmax(tau2 + score / trace, 0)
    if (max(abs(tau2 - before)) < 1e-12) break
  }
  first <- !duplicated(group)
  spread <- sqrt(tau2 + sites$so[first]^2 + 1 / sums[, 1L])
  data.frame(
    tr = mu, sr = 1 / sqrt(sums[, 1L]), tau = sqrt(tau2),
    pOrig = 2 * stats::pnorm(-abs(sites$to[first] - mu) / spread),
    share = stats::pnorm(mu / sqrt(tau2))
  )
}

# nolint start: object_usage_linter. The helpers come from the file sourced above.
compare_effects <- function(rows) {
  s <- draw_studies(rows)
  table <- data.frame(d = s$d, a = s$n1, b = s$n2, r = s$r, n = s$n)
  ours <- list(
    r = function() effectSize(r = s$r, n = s$n),
    d = function() effectSize(d = s$d, n1 = s$n1, n2 = s$n2),
    counts = function() effectSize(events1 = s$events1, n1 = s$n1, events2 = s$events2, n2 = s$n2),
    pairs = function() studyPairs(table, c(d = "d", n1 = "a", n2 = "b"), c(r = "r", n = "n"), "z")
  )
  hand <- list(
    r = function() correlations_by_hand(s), d = function() smd_by_hand(s),
    counts = function() odds_by_hand(s),
    pairs = function() {
      h <- (s$n - 2) * (1 / s$n1 + 1 / s$n2)
      variance <- (1 / s$n1 + 1 / s$n2 + s$d^2 / (2 * s$n)) / (s$d^2 + h)
      valid <- is.finite(s$d) & s$n1 >= 1 & s$n2 >= 1 & s$n > 3
      original <- by_hand(valid, asinh(s$d / sqrt(h)), variance, "z", "two groups", s$n, s$n1, s$n2)
      cbind(table, original, correlations_by_hand(s))
    }
  )
  escalc <- list(
    r = function() metafor::escalc("ZCOR", ri = s$r, ni = s$n),
    d = function() metafor::escalc("SMD", di = s$d, n1i = s$n1, n2i = s$n2),
    counts = function() {
      metafor::escalc("OR", ai = s$events1, n1i = s$n1, ci = s$events2, n2i = s$n2)
    }
  )
  c(
    lapply(names(hand), function(kind) {
      compare_speed(paste(kind, "vs R by hand"), rows, ours[[kind]], hand[[kind]], 3)
    }),
    lapply(names(escalc), function(kind) {
      compare_speed(paste(kind, "vs escalc()"), rows, ours[[kind]], escalc[[kind]])
    })
  )
}

compare_text <- function(rows) {
  s <- draw_studies(rows)
  text <- sprintf("t(%d) = %.2f, p = .03", s$n, 5 * s$d)
  ours <- function() effectSize(text)
  compare_speed("text vs R by hand", rows, ours, function() text_by_hand(text), 3)
}

# Five sites for each original. The size is the number of originals.
compare_pooling <- function(originals) {
  experiment <- rep(seq_len(originals), each = 5L)
  sr <- stats::runif(5 * originals, 0.04, 0.2)
  tr <- stats::rnorm(5 * originals, 0.2, sqrt(sr^2 + 0.01))
  sites <- data.frame(experiment, to = 0.5, so = 0.15, tr, sr)
  ours <- function() poolSites(sites)
  few <- sites[experiment <= 2000, ]
  hand <- function() pool_by_hand(few)
  rma <- function() {
    for (i in seq_len(min(originals, 20))) {
      metafor::rma(tr[5 * i - 0:4], sei = sr[5 * i - 0:4], control = list(stepadj = 0.5))
    }
  }
  list(
    compare_speed("pooling vs rma()", originals, ours, rma, 100, min(originals, 20)),
    compare_speed("pooling vs R by hand", originals, ours, hand, 3, nrow(few) / 5)
  )
}
# nolint end

report_speed(c(
  unlist(lapply(sizes, compare_effects), recursive = FALSE),
  lapply(sizes, compare_text),
  unlist(lapply(c(1, 143, 2e5), compare_pooling), recursive = FALSE)
))
