# Random hard inputs for forecasts, scores and their evaluation, against plain R.
# Run from the repository's root: Rscript tools/stress/forecasts.R [inputs]

# nolint start: object_usage_linter. The linter does not see what source() defines.
library(replicast)
source("tests/testthat/helper-expectations.R")
source("tests/testthat/helper-learned.R")
n <- as.double(c(commandArgs(trailingOnly = TRUE), 1e6)[1L])
set.seed(1)

errors <- list()
# Keeps the worst error, relative to `size`. Missing and infinite values must agree.
record <- function(name, actual, expected, size = abs(expected)) {
  stopifnot(length(actual) == length(expected))
  error <- abs(actual - expected) / pmax(size, 1e-290)
  error[(is.na(actual) & is.na(expected)) | (actual == expected) %in% TRUE] <- 0
  errors[[name]] <<- max(errors[[name]], replace(error, is.na(error), Inf))
}
either <- function(n, ...) cbind(...)[cbind(seq_len(n), sample.int(...length(), n, TRUE))]

# Originals from null to overwhelming and at the edge of shrinkage, and outcomes far in the tails.
hard_pairs <- function(n) {
  so <- log_uniform(n, 1e-5, 1e2)
  sr <- so * log_uniform(n, 1e-3, 1e3)
  z <- either(n, stats::rnorm(n, 0, 3), log_uniform(n, 1e-8, 1e3), 1 + stats::rnorm(n, 0, 1e-3))
  to <- so * z * sample(c(-1, 1), n, TRUE)
  miss <- stats::rnorm(n) * either(n, rep(1, n), log_uniform(n, 1e-6, 100))
  data.frame(to, so, tr = to * stats::runif(n) + miss * sqrt(so^2 + sr^2), sr, scale = "z")
}

paper_components <- function(pairs, method, tau) {
  if (method %in% c("N", "S")) tau <- 0
  spread <- sqrt(pairs$so^2 + tau^2)
  shrinkage <- if (method %in% c("N", "H")) 1 else pmax(1 - (spread / pairs$to)^2, 0)
  lapply(list(
    weight = 1 + 0 * spread, mean = shrinkage * pairs$to,
    sd = sqrt(shrinkage * spread^2 + pairs$sr^2 + tau^2)
  ), as.matrix)
}

log_mixture <- function(f, x, parts, ...) {
  terms <- log(parts$weight) + f(x, parts$mean, parts$sd, ...)
  top <- do.call(pmax, as.data.frame(terms))
  top + log(rowSums(exp(terms - top)))
}

# The sum of f(mean, sd) of X - X' over all pairs of components.
over_pairs <- function(f, parts) {
  total <- 0
  for (k in seq_len(ncol(parts$sd))) {
    each <- f(parts$mean - parts$mean[, k], sqrt(parts$sd^2 + parts$sd[, k]^2))
    total <- total + parts$weight[, k] * rowSums(parts$weight * each)
  }
  total
}
mean_distance <- function(mean, sd) {
  mean * (2 * stats::pnorm(mean / sd) - 1) + 2 * sd * stats::dnorm(mean / sd)
}

check_forecasts <- function(kind, forecasts, parts) {
  check <- function(name, ...) record(paste(kind, name), ...)
  ours <- scoreForecasts(forecasts)
  tr <- ours$tr
  log_tail <- function(x, lower) {
    side <- ifelse(lower, 1, -1)
    turned <- replace(parts, "mean", list(side * parts$mean))
    log_mixture(stats::pnorm, side * x, turned, log.p = TRUE)
  }
  mean <- rowSums(parts$weight * parts$mean)
  sd <- sqrt(rowSums(parts$weight * (parts$sd^2 + (parts$mean - mean)^2)))
  check("mean", ours$mean, mean, abs(mean) + 1e-3 * abs(ours$to))
  check("sd", ours$sd, sd)
  outside <- log((1 - ours$conf.level) / 2)
  check("interval", c(log_tail(ours$lower, TRUE), log_tail(ours$upper, FALSE)), c(outside, outside))
  boundary <- sign(ours$to) * ours$sr * stats::qnorm(ours$level, lower.tail = FALSE)
  # A tail's relative error grows with its logarithm, as the rounding of its argument does.
  check_tail <- function(name, p, log_p) check(name, p, exp(log_p), exp(log_p) * pmax(1, -log_p))
  check_tail("pSignificant", ours$pSignificant, log_tail(boundary, ours$to < 0))
  check_tail("pit", ours$pit, log_tail(tr, TRUE))
  upper <- log_tail(tr, FALSE)
  check("log tail", pforecast(tr, ours, FALSE, TRUE), upper, pmax(abs(upper), 1e-3))
  log_p <- -log_uniform(length(tr), 0.7, 1e4)
  lower <- stats::runif(1L) < 0.5
  check("quantile", log_tail(qforecast(log_p, ours, lower, TRUE), lower), log_p)

  log_density <- log_mixture(stats::dnorm, tr, parts, log = TRUE)
  check("ls", ours$ls, -log_density, pmax(abs(log_density), 1))
  squared <- over_pairs(function(mean, sd) stats::dnorm(0, mean, sd), parts)
  check("qs", ours$qs, squared - 2 * exp(log_density), squared)
  distance <- rowSums(parts$weight * mean_distance(parts$mean - tr, parts$sd))
  check("crps", ours$crps, distance - over_pairs(mean_distance, parts) / 2)
  check("crps by integration", ours$crps[1:10], vapply(1:10, integrate_crps, 0, parts, tr))
  check("brier", ours$brier, ((sign(ours$to) * (tr - boundary) >= 0) - ours$pSignificant)^2)
}

integrate_crps <- function(row, parts, tr) {
  own <- lapply(parts, function(part) part[row, ])
  cuts <- sort(c(tr[row], own$mean + outer(own$sd, c(-12, -4, 0, 4, 12))))
  sum(vapply(seq_along(cuts)[-1L], function(i) {
    below <- cuts[i] <= tr[row]
    tail <- function(x) sum(own$weight * stats::pnorm(x, own$mean, own$sd, lower.tail = below))
    stats::integrate(
      function(x) vapply(x, tail, 0)^2, cuts[i - 1L], cuts[i],
      rel.tol = 1e-12, abs.tol = 1e-14 * min(own$sd), stop.on.error = FALSE
    )$value
  }, 0))
}

random_model <- function() {
  chance <- function() stats::plogis(stats::rnorm(1L, 0, 3))
  model_with(
    pWeak = chance(), pStrong = chance(), zMid = log_uniform(1L, 0.5, 20),
    fraction = stats::runif(1L, -0.5, 1.5), spread = log_uniform(1L, 1e-3, 3),
    tau = log_uniform(1L, 1e-4, 1), pWide = chance(), tauWide = log_uniform(1L, 1e-3, 10)
  )
}

for (batch in seq_len(100L)) {
  pairs <- hard_pairs(n / 100)
  tau <- pairs$so * either(n / 100, 0 * pairs$so, log_uniform(n / 100, 1e-4, 1e3))
  settings <- list(conf.level = 1 - log_uniform(1L, 1e-9, 0.9), level = log_uniform(1L, 1e-9, 0.5))
  forecast <- function(...) do.call(forecastReplication, c(list(pairs, ...), settings))
  method <- c("N", "S", "H", "SH")[batch %% 4L + 1L]
  check_forecasts("normal", forecast(method, tau), paper_components(pairs, method, tau))
  model <- if (batch %% 2L == 0L) shippedForecastModel() else random_model()
  parts <- learned_components(pairs, model$coefficients)
  check_forecasts("mixture", forecast("L", model = model), parts)
}

# Groups of 3 to 300 pairs, from well to badly calibrated, a third of them with ties.
sizes <- round(log_uniform(n / 60, 3, 300))
group <- rep(seq_along(sizes), sizes)
by_group <- function(values) values[group]
pairs <- simulatePairs(length(group), 0.2, 0.2, so = log_uniform(length(group), 0.03, 0.3))
pairs$tr <- pairs$tr * by_group(stats::runif(length(sizes), 0, 1.5))
copied <- which(group %% 3L == 0L & duplicated(group) & stats::runif(length(group)) < 0.3)
pairs[copied, ] <- pairs[copied - 1L, ]
forecasts <- forecastReplication(cbind(pairs, group), c("H", "L"))
scored <- as.list(scoreForecasts(forecasts))
scored$u <- ifelse(
  scored$pit < 0.5, stats::qnorm(pforecast(scored$tr, forecasts, log.p = TRUE), log.p = TRUE),
  -stats::qnorm(pforecast(scored$tr, forecasts, FALSE, TRUE), log.p = TRUE)
)
boundary <- sign(scored$to) * scored$sr * stats::qnorm(0.975)
scored$odds <- sign(scored$to) *
  (pforecast(boundary, forecasts, FALSE, TRUE) - pforecast(boundary, forecasts, TRUE, TRUE))
evaluation <- as.list(evaluateForecasts(forecasts, "group"))
comparison <- as.list(compareForecasts(forecasts, "group", "H"))
comparison <- lapply(comparison, `[`, comparison$score == "crps")

wald <- function(x, y) {
  fit <- stats::.lm.fit(cbind(1, x), y)
  sum((y - fit$residuals)^2) / (sum(fit$residuals^2) / (length(y) - 2))
}

check_group <- function(s, ours) {
  check <- function(name, expected, floor = 0) {
    record(name, ours[[name]], unname(expected), pmax(abs(expected), floor))
  }
  check("zLs", sum(s$u^2 - 1) / sqrt(2 * length(s$u)), 1)
  if (length(unique(s$sd)) > 2L) check("chisqDss", wald(log(s$sd), s$u^2 - 1), 1)
  ks <- suppressWarnings(stats::ks.test(s$pit, "punif"))
  check("ks", ks$statistic)
  # R's limit distribution is summed to 1e-6 only, and its exact tail is 1 less a probability.
  if (grepl("Exact", ks$method)) check("pKs", ks$p.value, 1e-3)
  p <- s$pSignificant
  variance <- sum((1 - 2 * p)^2 * p * stats::plogis(-s$odds))
  check("zSpiegelhalter", sum((s$significant - p) * (1 - 2 * p)) / sqrt(variance), 1)
  yes <- s$odds[s$significant]
  no <- s$odds[!s$significant]
  check("auc", mean(sign(outer(yes, no, "-")) + 1) / 2)
  if (max(no, -Inf) <= min(yes, Inf) || max(yes, -Inf) <= min(no, Inf)) {
    return(check("slope", NA))
  }
  # The slope is right if some intercept makes both score equations hold.
  residual <- function(a) s$significant - stats::plogis(a + ours$slope * s$odds)
  a <- stats::uniroot(function(a) sum(residual(a)), c(-1, 1), extendInt = "downX", tol = 1e-14)$root
  record("slope", sum(residual(a) * s$odds), 0, sum(abs(residual(a) * s$odds)))
}

rows <- split(seq_along(group), group)
for (i in seq_along(rows)) {
  learned <- i %% 2L
  at <- rows[[i]] + learned * length(group)
  check_group(lapply(scored, `[`, at), lapply(evaluation, `[`, 2L * i - 1L + learned))
  difference <- scored$crps[rows[[i]] + length(group)] - scored$crps[rows[[i]]]
  record("Wilcoxon", comparison$pValue[i], suppressWarnings(stats::wilcox.test(difference)$p.value))
  reach <- stats::qt(0.975, sizes[i] - 1) * stats::sd(difference) / sqrt(sizes[i])
  record("t interval", comparison$upper[i], mean(difference) + reach, abs(mean(difference)) + reach)
}

errors <- unlist(errors)
print(data.frame(error = signif(errors, 2L)))
quit(status = as.integer(!all(errors < 1e-9)))
# nolint end
