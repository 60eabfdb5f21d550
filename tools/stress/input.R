# Random hard inputs for effect sizes, participants, pooling and the text parser, against identities
# and independent methods. From the repository's root: Rscript tools/stress/input.R [inputs] [seed]
# The exit status is 1 if any input fails.

library(replicast)
source("tests/testthat/helper-expectations.R")
source("tests/testthat/helper-input.R")
arguments <- as.double(commandArgs(trailingOnly = TRUE))
inputs <- c(arguments, 1e6)[1L]
set.seed(c(arguments[-1L], 1)[1L])

# nolint start: object_usage_linter. The helpers come from the files sourced above.
faults <- 0
check <- function(name, actual, expected, tolerance, cases, floor = 1e-300) {
  error <- abs(actual - expected) / pmax(abs(expected), floor)
  error[(actual == expected) %in% TRUE] <- 0
  error[is.na(error)] <- Inf
  bad <- sum(error > tolerance)
  cat(sprintf("%-46s %8d inputs, worst %7.1e, %d faults\n", name, length(error), max(error), bad))
  if (bad > 0) {
    worst <- which.max(error)
    print(vapply(c(cases, list(actual = actual, expected = expected)), `[`, 0, worst), digits = 17L)
  }
  faults <<- faults + bad
}

either <- function(one, other) ifelse(runif(inputs) < 0.5, one, other)
between <- function(low, high) log_uniform(inputs, low, high)
signed <- function(x) x * sample(c(-1, 1), inputs, replace = TRUE)
sizes <- function(least = 2) least + floor(either(between(0.5, 300), between(1, 1e15)))
effects <- function(...) without_row_warnings(effectSize(...))

# log(sqrt(a^2 + b^2)) from the logarithms of a and b
log_norm <- function(a, b) pmax(a, b) + log1p(exp(-2 * abs(a - b))) / 2

stress_differences <- function() {
  d <- signed(either(between(0.01, 5), between(1e-300, 1e300)))
  x <- list(d = d, n1 = sizes(), n2 = sizes())
  n <- x$n1 + x$n2
  g <- do.call(effects, x)
  check("Hedges' g, by the beta function", g$estimate, x$d * hedges_by_gamma(n - 2), 1e-13, x)
  log_se <- log_norm(log(1 / x$n1 + 1 / x$n2) / 2, log(abs(g$estimate)) - log(2 * n) / 2)
  check("its standard error, by logarithms", g$se, exp(log_se), 1e-12, x)

  t <- x$d / sqrt(1 / x$n1 + 1 / x$n2)
  z <- do.call(effects, c(x, scale = "z"))
  check("d to Fisher's z, through t", z$estimate, effects(t = t, df = n - 2)$estimate, 1e-14, x)
  back <- effects(effects(z, scale = "logOR"), scale = "smd")
  check("z to log odds ratio to g", back$estimate, g$estimate, 1e-12, x)
  check("the same, standard error", back$se, g$se, 1e-12, x)
}

stress_means <- function() {
  x <- list(
    mean1 = rnorm(inputs), mean2 = rnorm(inputs),
    sd1 = between(1e-3, 1e3), sd2 = between(1e-3, 1e3),
    unit = 2^round(runif(inputs, -980, 980)), n1 = sizes(), n2 = sizes(),
    rho = either(runif(inputs, -1, 1), 1 - between(1e-15, 0.1))
  )
  scaled <- c(lapply(x[1:4], `*`, x$unit), correct = FALSE)
  pooled <- with(x, sqrt(((n1 - 1) * sd1^2 + (n2 - 1) * sd2^2) / (n1 + n2 - 2)))
  d <- do.call(effects, c(scaled, x[c("n1", "n2")]))$estimate
  check("two means, in any units", d, (x$mean1 - x$mean2) / pooled, 1e-14, x)
  d <- do.call(effects, c(scaled, x["rho"], n = 20, paired = TRUE))$estimate
  # The sd of a difference, from the variances along the two axes of the correlation.
  spread <- with(x, sqrt(((1 + rho) * (sd1 - sd2)^2 + (1 - rho) * (sd1 + sd2)^2) / 2))
  check("paired means, in any units", d, (x$mean1 - x$mean2) / spread, 1e-14, x)
}

stress_tests <- function() {
  x <- list(p = either(runif(inputs), between(1e-300, 1)), df = either(sizes(), between(1.01, 50)))
  t <- sinh(effects(p = x$p, df = x$df, sign = 1)$estimate) * sqrt(x$df)
  check("p to t, by pt()", 2 * pt(-t, x$df), x$p, 1e-10, x)
  z <- effects(p = x$p, n = x$df + 3, sign = -1)
  check("p to z, by pnorm()", 2 * pnorm(z$estimate / z$se), x$p, 1e-11, x)

  x <- list(r = either(between(1e-140, 1), 1 - between(1e-15, 1)), n = sizes(4))
  check("r, by tanh()", tanh(effects(r = -x$r, n = x$n)$estimate), -x$r, 1e-15, x)
  phi <- tanh(effects(chisq = x$r^2 * x$n, n = x$n, sign = 1)$estimate)
  check("chi-square to phi", phi, x$r, 1e-14, x)
}

stress_ratios <- function() {
  big <- either(1, between(1, 1e280))
  cells <- replicate(4L, sizes(0) * 2^round(log2(big)), simplify = FALSE)
  x <- list(events1 = cells[[1L]], events2 = cells[[3L]])
  x[c("n1", "n2")] <- list(x$events1 + pmax(cells[[2L]], big), x$events2 + pmax(cells[[4L]], big))
  cells <- with(x, list(events1, n1 - events1, events2, n2 - events2))
  cells <- lapply(cells, `+`, 0.5 * (do.call(pmin, cells) == 0))
  logs <- lapply(cells, function(cell) log(cell / big))
  odds <- do.call(effects, x)
  expected <- logs[[1L]] - logs[[2L]] - logs[[3L]] + logs[[4L]]
  check("log odds ratio", odds$estimate, expected, 1e-12, x, floor = 1)
  check("its standard error", odds$se^2, Reduce(`+`, lapply(cells, `^`, -1)), 1e-14, x)
  risks <- do.call(effects, c(x, scale = "logRR"))
  expected <- log1p(cells[[4L]] / cells[[3L]]) - log1p(cells[[2L]] / cells[[1L]])
  check("log risk ratio", risks$estimate, expected, 1e-12, x, floor = 1)

  x <- list(ratio = between(1e-300, 1e300), width = between(1e-3, 15), level = runif(inputs, 0.5))
  se <- with(x, effects(
    oddsRatio = ratio, lower = ratio / exp(width), upper = ratio * exp(width), conf.level = level
  ))$se
  check("a ratio's interval", se, x$width / qnorm((1 - x$level) / 2, lower.tail = FALSE), 1e-11, x)
}

stress_participants <- function() {
  x <- list(g = rnorm(inputs), n1 = pmin(sizes(), 1e9), n2 = pmin(sizes(), 1e9))
  x$ratio <- between(1e-3, 1e2)
  x$share <- runif(inputs, 0.01, 0.99)
  study <- do.call(effects, x[1:3])
  pairs <- replicast:::read_pairs(study, c("to", "so"))
  check("n to se to n", replicast:::participants_for_se(pairs, study$se)$n1, x$n1, 0, x)
  se_at <- function(n1, n2) sqrt(1 / n1 + 1 / n2 + x$g^2 / (2 * (n1 + n2)))
  needed <- study$se * x$ratio
  size <- replicast:::participants_for_se(pairs, needed, x$share)
  check("se at the rounded size", size$se, se_at(size$n1, size$n2), 1e-14, x)
  check("the rounded size is enough", pmax(size$se, needed), needed, 1e-9, x)
  fewer <- ifelse(pmin(size$n1, size$n2) > 2, se_at(size$n1 - 1, size$n2 - 1), Inf)
  check("one fewer in each group is not", pmin(fewer, needed), needed, 1e-14, x)

  x <- list(so = between(1e-300, 1e300), no = sizes(), ratio = between(1e-4, 1e4))
  pairs <- replicast:::read_pairs(list2DF(c(x, list(to = x$so))), c("to", "so"))
  se <- replicast:::se_for_participants(pairs, x$no * x$ratio^2)
  check("se for a size, in any units", se, x$so / x$ratio, 1e-14, x)
}

# Matrices with a row for each pool. The sums over pairs of sites have no terms that cancel.
stress_pooling <- function(pools, sites) {
  width <- sample(c(1, 3, 30, 1e4), pools, replace = TRUE)
  se <- matrix(width^runif(pools * sites, -1, 1), pools)
  heterogeneity <- log_uniform(pools, 1e-3, 30) * (runif(pools) < 0.6)
  t <- se * rt(pools * sites, 3) + heterogeneity * rnorm(pools * sites)
  pool <- function(unit) {
    poolSites(data.frame(experiment = seq_len(pools), tr = c(t * unit), sr = c(se * unit)))
  }
  over_pairs <- function(w, f) {
    terms <- utils::combn(sites, 2L, function(j) w[, j[1L]] * w[, j[2L]] * f(j), simplify = FALSE)
    Reduce(`+`, terms) / rowSums(w)
  }
  likelihood <- function(tau) {
    w <- 1 / (se^2 + tau^2)
    residuals <- rowSums(w * (t - rowSums(w * t) / rowSums(w))^2)
    (rowSums(log(w)) - log(rowSums(w)) - residuals) / 2
  }
  pooled <- pool(1)
  x <- c(as.data.frame(t), as.data.frame(se))
  label <- function(text) paste0(sites, " sites: ", text)

  best <- found <- likelihood(pooled$tau)
  smallest <- do.call(pmin, x[sites + seq_len(sites)])
  ends <- log(cbind(smallest / 10, 2 * do.call(pmax, lapply(x, abs))))
  for (step in 0:150 / 150) best <- pmax(best, likelihood(exp(drop(ends %*% c(1 - step, step)))))
  check(label("no tau is more likely"), found, pmax(best, likelihood(0)), 1e-11, x, floor = 1)

  w <- 1 / (se^2 + pooled$tau^2)
  residual <- function(j) rowSums(w * (t[, j] - t)) / rowSums(w)
  observed <- Reduce(`+`, lapply(seq_len(sites), function(j) (w[, j] * residual(j))^2))
  expected <- over_pairs(w, function(j) 2)
  observed[pooled$tau == 0] <- pmax(observed, expected)[pooled$tau == 0]
  check(label("the likelihood equation"), observed, expected, 1e-11, x)
  check(label("the mean"), pooled$tr, rowSums(w * t) / rowSums(w), 1e-11, x, floor = pooled$sr)
  check(label("its standard error"), pooled$sr, 1 / sqrt(rowSums(w)), 1e-14, x)
  diagonal <- lapply(seq_len(sites), function(j) (w[, j] * rowSums(w[, -j, drop = FALSE]))^2)
  trace <- Reduce(`+`, diagonal) / rowSums(w)^2 +
    over_pairs(w, function(j) 2 * w[, j[1L]] * w[, j[2L]]) / rowSums(w)
  check(label("the standard error of tau^2"), pooled$tau2Se, sqrt(2 / trace), 1e-13, x)

  unit <- 2^round(runif(pools, -950, 950))
  scaled <- pool(unit)
  check(label("tau, in any units"), scaled$tau / unit, pooled$tau, 1e-10, x, floor = pooled$sr)
  check(label("the share, in any units"), scaled$share, pooled$share, 1e-9, x, floor = 1)
}

# Sites whose sizes have nothing to do with one another.
stress_wild_pools <- function(pools) {
  wild <- function() log_uniform(3 * pools, 1e-300, 1e300)
  t <- matrix(wild() * c(-1, 1, 1), pools)
  se <- matrix(wild(), pools)
  pooled <- poolSites(data.frame(experiment = seq_len(pools), tr = c(t), sr = c(se)))
  x <- c(as.data.frame(t), as.data.frame(se))
  inside <- pmin(pmax(pooled$tr, do.call(pmin, x[1:3])), do.call(pmax, x[1:3]))
  check("wild sites: the mean lies among them", pooled$tr, inside, 1e-15, x)
  log_sd <- lapply(x[4:6], function(s) log_norm(log(s), log(pooled$tau)))
  log_se <- -Reduce(log_norm, lapply(log_sd, `-`))
  check("wild sites: its standard error", pooled$sr, exp(log_se), 1e-12, x)
  # Two sites that are further apart than their errors allow rule out a small tau.
  gap <- log(abs(t[, 1L] - t[, 2L])) - log_norm(log_sd[[1L]], log_sd[[2L]])
  check("wild sites: tau covers their gaps", pmax(gap, log(100)), log(100), 0, x)
}

stress_text <- function() {
  read <- effects(mutate_reports(inputs), sign = 1)
  is_answered <- (is.finite(read$estimate) & is.finite(read$se)) | !is.na(read$note)
  check("mutated text has a value or a reason", is_answered + 0, 1, 0, list())
  x <- list(value = signed(either(between(1e-3, 1e3), between(1e-300, 1e300))))
  text <- sprintf("%.*g", sample.int(17L, inputs, replace = TRUE), x$value)
  read <- effects(paste0("b = ", text, ", SE = 1"))
  check("numbers in text, by as.double()", read$estimate, as.double(text), 3e-16, x)
}
# nolint end

stress_differences()
stress_means()
stress_tests()
stress_ratios()
stress_participants()
for (sites in c(2L, 3L, 5L, 12L)) stress_pooling(ceiling(inputs / 4), sites)
stress_wild_pools(ceiling(inputs / 20))
stress_text()
quit(status = as.integer(faults > 0))
