# The exports that have no namesake elsewhere, against vectorised R, with the default two threads.
# Run from the repository's root: Rscript bench/workflow.R

source("bench/timing.R")
library(replicast)

draw_pairs <- function(n) {
  so <- runif(n, 0.05, 0.2)
  to <- so * (2 + rexp(n, 0.5))
  data.frame(to, so, tr = rnorm(n, 0.6 * to, 0.15), sr = so * runif(n, 0.3, 1.5), scale = "z")
}

plain_verdicts <- function(p) {
  both <- sqrt(p$so^2 + p$sr^2)
  zo <- abs(p$to) / p$so
  zr <- sign(p$to) * p$tr / p$sr
  ratio <- p$so^2 / p$sr^2
  zs <- sqrt(2 * zo^2 * zr^2 / (zo^2 + zr^2 + sqrt((zo^2 - zr^2)^2 + 4 * ratio * zo^2 * zr^2)))
  statistic <- list(
    significance = pnorm(-zr), meta = pnorm(-(zo * p$sr + zr * p$so) / both),
    scepticalGolden = pnorm(-sign(zr) * zs * sqrt(0.5 + sqrt(1.25))),
    bfReplication = dnorm(p$tr, 0, p$sr) / dnorm(p$tr, p$to, both)
  )
  level <- rep(c(0.025, 0.025^2, 0.025, 0.1), each = nrow(p))
  data.frame(lapply(p, rep, 4L),
    criterion = rep(names(statistic), each = nrow(p)), level,
    statistic = unlist(statistic, use.names = FALSE),
    success = unlist(statistic, use.names = FALSE) <= level & zr > 0,
    note = rep(ifelse(zr < 0, "reversed", NA), 4L)
  )
}

plain_power <- function(p) {
  prior <- rep(c("conditional", "predictive", "EB"), each = nrow(p))
  s <- pmax(1 - p$so^2 / p$to^2, 0)
  mean <- c(abs(p$to), abs(p$to), s * abs(p$to))
  power <- pnorm((mean - qnorm(0.975) * p$sr) / sqrt(c(0 * s, p$so^2, s * p$so^2) + p$sr^2))
  data.frame(lapply(p, rep, 3L), criterion = "significance", prior, level = 0.025, power)
}

plain_telescopes <- function(p) {
  small <- (qnorm(0.975) + qnorm(1 / 3)) * p$so
  sr <- small / (qnorm(0.95) + qnorm(0.8))
  n <- ceiling(1 / sr^2 + 3)
  data.frame(p, small, sr, c = p$so^2 / sr^2, n, power = pnorm(small * sqrt(n - 3) - qnorm(0.95)))
}

plain_simulation <- function(n) {
  theta <- rnorm(n, 0.2, 0.1)
  own <- list(thetaO = rnorm(n, theta, 0.05), thetaR = rnorm(n, theta, 0.05))
  data.frame(
    theta, own,
    to = rnorm(n, own$thetaO, 0.1), so = 0.1, tr = rnorm(n, own$thetaR, 0.1), sr = 0.1, scale = "z"
  )
}

# The posterior of theta on a fixed midpoint rule in sqrt(alpha), which gives about four digits.
plain_posterior <- function(p) {
  root <- (1:64 - 0.5) / 64
  prior_variance <- outer(p$so^2, root^-2)
  weight <- dnorm(p$tr, p$to, sqrt(prior_variance + p$sr^2)) * rep(root, each = nrow(p))
  variance <- 1 / (1 / prior_variance + 1 / p$sr^2)
  list(
    weight = weight / rowSums(weight), sd = sqrt(variance),
    mean = variance * (p$to / prior_variance + p$tr / p$sr^2)
  )
}

mix <- function(f, x, parts) rowSums(parts$weight * f(x, parts$mean, parts$sd))

plain_quantile <- function(probability, parts) {
  x <- rowSums(parts$weight * (parts$mean + qnorm(probability) * parts$sd))
  for (step in 1:4) x <- x - (mix(pnorm, x, parts) - probability) / mix(dnorm, x, parts)
  x
}

# Only the effect's mean and central interval: a small part of what powerPrior() returns.
plain_power_prior <- function(p) {
  parts <- plain_posterior(p)
  data.frame(p,
    mean = rowSums(parts$weight * parts$mean), lower = plain_quantile(0.025, parts),
    upper = plain_quantile(0.975, parts)
  )
}

plain_draws <- function(p) {
  parts <- plain_posterior(p)
  at <- cbind(seq_len(nrow(p)), max.col(log(parts$weight) - log(rexp(length(parts$weight)))))
  rnorm(nrow(p), parts$mean[at], parts$sd[at])
}

criteria <- c("significance", "meta", "scepticalGolden", "bfReplication")
priors <- c("conditional", "predictive", "EB")
tables <- alist(
  assessReplication(pairs, criteria), plain_verdicts(pairs),
  replicationPower(pairs, "significance", priors), plain_power(pairs),
  smallTelescopesSize(originals), plain_telescopes(originals),
  simulatePairs(n, 0.2, 0.1, tau = 0.05), plain_simulation(n)
)
posteriors <- alist(
  powerPrior(pairs), plain_power_prior(some),
  dposterior(0.2, posterior), mix(dnorm, 0.2, plain_posterior(some)),
  pposterior(0.2, posterior), mix(pnorm, 0.2, plain_posterior(some)),
  qposterior(0.1, posterior), plain_quantile(0.1, plain_posterior(some)),
  rposterior(n, posterior), plain_draws(some)
)
formulas <- alist(
  alphaFromTau(u, so), so^2 / (2 * u^2 + so^2),
  tauFromAlpha(u, so), so * sqrt((1 - u) / (2 * u)),
  i2FromTau(u, so), u^2 / (so^2 + u^2),
  tauFromI2(u, so), so * sqrt(u / (1 - u)),
  alphaFromI2(u), (1 - u) / (1 + u),
  i2FromAlpha(u), (1 - u) / (1 + u),
  dgenbeta(u, 2.5, 1.5, 2), 2^2.5 * u^1.5 * (1 - u)^0.5 / (beta(2.5, 1.5) * (1 + u)^4)
)

# `calls` alternates ours and the peer's.
time_pairs <- function(calls, data, target, peer_size = data$n) {
  lapply(seq(1L, length(calls), by = 2L), function(i) {
    timed <- lapply(calls[i + 0:1], function(call) as.function(list(call), list2env(data)))
    compare_speed( # nolint: object_usage_linter. It is in bench/timing.R.
      as.character(calls[[i]][[1L]]), data$n, timed[[1L]], timed[[2L]], target, peer_size
    )
  })
}

report_speed(do.call(c, lapply(c(1, 143, 1e6), function(n) {
  pairs <- draw_pairs(n)
  data <- list(
    n = n, pairs = pairs, some = utils::head(pairs, 2e4), originals = pairs[c("to", "so", "scale")],
    posterior = powerPrior(pairs), u = runif(n), so = pairs$so
  )
  target <- if (n == 1e6) 3 else 1
  c(
    time_pairs(tables, data, target), time_pairs(posteriors, data, target, nrow(data$some)),
    time_pairs(formulas, data, 1)
  )
})))

# Text and figures have nothing to be compared with.
design <- designReplication(effectSize(d = 0.6, n1 = 40, n2 = 40), "significance", prior = "EB")
cat("Milliseconds for text and figures\n")
for (call in alist(
  shippedForecastModel(), preregistration(design), plotTheory("shrinkage"), plotPairs(RProjects),
  replicationReport(RProjects, tempfile(fileext = ".html"), progress = FALSE)
)) {
  cat(sprintf("%10.2f  %s\n", 1000 * seconds_per_call(function() eval(call)), deparse(call[[1L]])))
}
