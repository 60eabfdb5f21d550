# Tries the replacements for ReplicationSuccess on random hard inputs, from 1e-300 to 1e300, against
# identities and independent methods. Prints the worst case of each check, and fails if any is off.
# Usage: Rscript tools/stress/replication-success.R [INPUTS [PATTERN [SEED]]]
# PATTERN is a regular expression that picks topics.

library(replicast)
arguments <- commandArgs(TRUE)
arguments <- replace(c("1e6", "", "1"), seq_along(arguments), arguments)
inputs <- as.double(arguments[1L])
set.seed(as.integer(arguments[3L]))

# Inputs -------------------------------------------------------------------------------------------

pick <- function(n, ...) sample(c(...), n, replace = TRUE)
log_uniform <- function(n, low, high) exp(runif(n, log(low), log(high)))

# Each element from one of the vectors, at random.
mix <- function(...) {
  choices <- cbind(...)
  choices[cbind(seq_len(nrow(choices)), sample.int(ncol(choices), nrow(choices), replace = TRUE))]
}

sizes <- function(n) {
  mix(
    runif(n, 0, 6), runif(n, 0, 6), log_uniform(n, 0.01, 100), log_uniform(n, 1e-10, 1e10),
    log_uniform(n, 1e-300, 1e300), 1 + pick(n, -1, 0, 1) * log_uniform(n, 1e-16, 0.1)
  )
}
sizes_or_zero <- function(n) sizes(n) * (runif(n) > 0.02)
signed <- function(n) pick(n, -1, 1) * sizes_or_zero(n)

chances <- function(n) {
  mix(
    runif(n), log_uniform(n, 1e-4, 0.1), pick(n, 0.025, 0.05, 0.5, 0.8), log_uniform(n, 1e-300, 1),
    1 - log_uniform(n, 1e-15, 0.5)
  )
}

sides <- function(n) pick(n, "one.sided", "two.sided")
tails <- function(alternative) 1 + (alternative == "two.sided")

sceptical_levels <- function(n) {
  alternative <- sides(n)
  list(
    level = chances(n) * tails(alternative) / 2, alternative = alternative,
    type = pick(n, "golden", "nominal", "controlled")
  )
}

design_priors <- function(n) {
  list(
    designPrior = pick(n, "conditional", "predictive", "EB"),
    h = sizes(n) * pick(n, 0, 1), shrinkage = chances(n) * pick(n, 0, 1)
  )
}

# Judging ------------------------------------------------------------------------------------------

tally <- new.env()

# Keeps the worst `error` of a check, with its inputs. A missing error counts as infinite.
record <- function(check, error, x, tolerance = 1e-10) {
  error[is.na(error)] <- Inf
  old <- get0(check, tally, inherits = FALSE, ifnotfound = list(n = 0, off = 0, worst = -Inf))
  worst <- which.max(error)
  if (error[worst] > old$worst) {
    old$worst <- error[worst]
    old$at <- lapply(x, function(column) if (is.matrix(column)) column[worst, ] else column[worst])
  }
  old$n <- old$n + length(error)
  old$off <- old$off + sum(error > tolerance)
  tally[[check]] <- old
}

relative <- function(actual, expected, floor = 1e-300) {
  error <- abs(actual - expected) / pmax(abs(expected), floor)
  replace(error, which(actual == expected | (is.na(actual) & is.na(expected))), 0)
}

unless <- function(skip, error) replace(error, which(skip), 0)
excess <- function(x, limit) pmax(x - limit, 0) / pmax(limit, 1e-300)
run <- function(.f, x, ...) suppressWarnings(do.call(.f, utils::modifyList(x, list(...))))
first <- function(x, n) lapply(x, utils::head, n)

# Independent methods ------------------------------------------------------------------------------

upper_tail <- function(z) exp(pnorm(z, lower.tail = FALSE, log.p = TRUE))
upper_quantile <- function(p) 0 - qnorm(p)
hypot <- function(a, b) Mod(complex(real = a, imaginary = b))

# The angular form of Micheloud, Balabdaoui and Held (2023), over the log of the angle's tangent.
log_null_tail <- function(z, c) {
  least <- z^2 * (1 + sqrt(c))
  total <- 0
  for (u in seq(-27, 33, by = 0.16)) {
    sin2 <- plogis(2 * u)
    exponent <- z^2 * (1 + sqrt(plogis(-2 * u) + c * sin2)) / sin2
    total <- total + exp(least - exponent) / cosh(u)
  }
  ifelse(least > 1500, -Inf, log(total * 0.16 / pi) - least)
}

design_power <- function(threshold, x) {
  zo <- abs(x$zo)
  spread <- sqrt(1 + x$h)
  s <- ifelse(zo > spread, (zo - spread) / zo * (zo + spread) / zo, 0)
  is_eb <- x$designPrior == "EB"
  mean <- zo * ifelse(is_eb, s, 1 - x$shrinkage)
  variance <- ifelse(is_eb, s * (1 + x$h) + x$h, (x$designPrior == "predictive") * (1 + 2 * x$h))
  sd <- hypot(1, sqrt(variance) * sqrt(x$c))
  power <- upper_tail(threshold / sd - mean * (sqrt(x$c) / sd))
  ifelse(is.infinite(threshold), threshold < 0, power)
}

# The mass of N(a, 1) x N(b, 1) where both are positive and succeed, by adaptive quadrature over the
# original. y = sqrt(zo^2 - z^2) runs over a log scale.
quadrant_mass <- function(a, b, c, z) {
  integrand <- function(log_y) {
    y <- exp(log_y)
    zo <- hypot(z, y)
    dnorm(zo, a) * upper_tail(z * hypot(1, z * sqrt(c) / y) - b) * y^2 / zo
  }
  beyond <- function(x) sqrt(x[x > z]^2 - z^2)
  steps <- seq(-9, 39, by = 3)
  breaks <- log(c(beyond(a + steps), z^2 * sqrt(c) / beyond(b + steps)))
  breaks <- sort(c(seq(-45, 4.5, by = 1.5), breaks[abs(breaks + 20) < 24.5]))
  piece <- function(low, high) {
    integrate(integrand, low, high, rel.tol = 1e-12, abs.tol = 0, stop.on.error = FALSE)$value
  }
  sum(mapply(piece, breaks[-length(breaks)], breaks[-1L]))
}

# Power crosses the target at the size, and at no smaller one among `probes` random ones.
check_sample_size <- function(topic, size_of, power_of, x, probes = 6L, slack = 1e-10) {
  n <- length(x$power)
  size <- run(size_of, x)
  power_at <- function(c) run(power_of, x, power = NULL, c = pmin(c, 1e300))
  found <- !is.na(size) & size < 1e300
  x_size <- c(x, list(size = size))
  reached <- pmax(power_at(size), power_at(pmax(size * (1 + slack), 1e-305)))
  short <- excess(x$power, reached)
  record(paste(topic, "reaches the target"), unless(!found, short), x_size)
  top <- ifelse(found, size * (1 - slack), 1e300)
  best <- power_at(top)
  for (probe in seq_len(probes)) {
    smaller <- mix(top * runif(n), top * log_uniform(n, 1e-6, 1), sizes(n), rexp(n)^4)
    best <- pmax(best, power_at(pmin(smaller, top)))
  }
  record(paste(topic, "is the least"), unless(size < 1e-300, excess(best, x$power)), x_size)
}

# Topics -------------------------------------------------------------------------------------------

topics <- list()

topics$conversions <- function(n) {
  x <- list(z = mix(signed(n), runif(n, -38, 38)), p = chances(n))
  record("z2p", relative(z2p(x$z), 2 * upper_tail(abs(x$z))), x)
  record("z2p less", relative(z2p(x$z, "less"), upper_tail(-x$z)), x)
  record("p2z", relative(p2z(x$p), upper_quantile(x$p / 2)), x)
  record("p2z greater", relative(p2z(x$p, "greater"), upper_quantile(x$p)), x)

  x <- list(lower = sizes(n))
  x$upper <- pmin(mix(x$lower * (1 + sizes(n)), x$lower + sizes(n)), 1e305)
  x$upper <- pmax(x$upper, x$lower * (1 + 1e-15))
  q <- qnorm(0.975)
  width <- x$upper - x$lower
  record("ci2se", relative(run(ci2se, x), width / 2 / q), x)
  z <- q * ((x$upper + x$lower) / width)
  record("ci2z", relative(run(ci2z, x), z), x)
  record("ci2p", unless(width < 1e-305, relative(run(ci2p, x), 2 * upper_tail(z))), x)
  logs <- lapply(x, log)
  log_width <- ifelse(width < x$lower, log1p(width / x$lower), logs$upper - logs$lower)
  record("ci2se ratio", relative(run(ci2se, x, ratio = TRUE), log_width / 2 / q), x)
  centre <- run(ci2estimate, x, ratio = TRUE)
  floor <- 1e-4 * abs(logs$lower) + 1e-300
  record("ci2estimate ratio", relative(centre, run(ci2estimate, logs), floor), x)
  record("antilog", relative(run(ci2estimate, x, ratio = TRUE, antilog = TRUE), exp(centre)), x)
}

topics$sceptical <- function(n) {
  x <- list(zo = signed(n), zr = signed(n), c = sizes_or_zero(n))
  z <- run(zSceptical, x)
  log_factor <- function(a, z) log(pmax(abs(a) - z, 0)) + log(abs(a) + z) - 2 * log(z)
  too_large <- function(z) log_factor(x$zo, z) + log_factor(x$zr, z) <= log(x$c)
  brackets <- too_large(z * (1 + 1e-11)) & !too_large(z * (1 - 1e-11))
  record("zSceptical", unless(z < 1e-300, !brackets), x)
  controlled <- run(pSceptical, x, alternative = "two.sided", type = "controlled")
  record("controlled p", relative(controlled, exp(log_null_tail(z, x$c) / 2)), x)

  x <- c(list(zo = signed(n), c = sizes(n)), sceptical_levels(n))
  zr <- run(effectSizeReplicationSuccess, x) * x$zo
  is_tiny <- abs(zr) < 1e-300 | abs(zr / x$zo) < 1e-300
  zr <- zr * sqrt(x$c)
  none <- !is.finite(zr) | is_tiny
  p <- run(pSceptical, x, level = NULL, zr = ifelse(none, 1e300 * sign(x$zo), zr))
  record("least effect is at the level", unless(none, relative(p, x$level)), x)
  record("no effect suffices", unless(!is.na(zr) | x$zo == 0, excess(x$level, p)), x)
  x <- c(x, design_priors(n))
  expected <- design_power(ifelse(is.na(zr), Inf, abs(zr)), x)
  power <- run(powerReplicationSuccess, x)
  record("sceptical power", unless(none & !is.na(zr), relative(power, expected)), x)

  x <- c(list(c = sizes_or_zero(n)), sceptical_levels(n))
  nominal <- run(levelSceptical, x)
  rate <- run(T1EpSceptical, x, level = pmin(nominal, 1 - 1e-16), type = "nominal")
  # A level next to its upper end no longer holds the critical value's digits.
  blunt <- nominal > 0.999 * tails(x$alternative) / 2
  record("levelSceptical", unless(blunt, relative(rate, run(T1EpSceptical, x))), x)
}

topics$project <- function(n) {
  x <- c(list(c = sizes_or_zero(n)), sceptical_levels(n))
  at_null <- run(PPpSceptical, x, alpha = 0.25 * tails(x$alternative), power = 0.25)
  record("project power at the null", relative(at_null, run(T1EpSceptical, x), 1e-290), x)
  x <- c(x, list(alpha = chances(n), power = chances(n)))
  power <- run(PPpSceptical, x)
  stricter <- run(PPpSceptical, x, level = x$level * mix(runif(n), 1 - log_uniform(n, 1e-12, 1)))
  record("project power falls with the level", excess(stricter, power + 1e-290), x)

  x <- first(x, n / 200)
  x$c <- pmin(pmax(x$c, 1e-30), 1e8)
  x$type[] <- "nominal"
  mean <- upper_quantile(x$alpha / tails(x$alternative)) + qnorm(x$power)
  by_quadrature <- function(mean, c, level, tails) {
    signs <- expand.grid(zo = c(1, -1)[seq_len(tails)], zr = c(1, -1)[seq_len(tails)])
    z <- upper_quantile(level / tails)
    sum(mapply(quadrant_mass, signs$zo * mean, signs$zr * mean * sqrt(c), c, z))
  }
  expected <- mapply(by_quadrature, mean, x$c, x$level, tails(x$alternative))
  record("project power by quadrature", relative(run(PPpSceptical, x), expected, 1e-290), x)
}

topics$significance <- function(n) {
  x <- list(zo = signed(n), c = sizes_or_zero(n), level = chances(n), alternative = sides(n))
  critical <- upper_quantile(x$level / tails(x$alternative))
  expected <- sign(critical) * exp(log(abs(critical)) - log(abs(x$zo)) - log(x$c) / 2)
  record("effectSizeSignificance", relative(run(effectSizeSignificance, x), expected), x)
  x <- c(x, design_priors(n))
  record("powerSignificance", relative(run(powerSignificance, x), design_power(critical, x)), x)

  x$h <- NULL
  x$designPrior <- pick(n, "conditional", "predictive")
  prior <- sub("predictive", "informed predictive", x$designPrior)
  unstarted <- run(powerSignificanceInterim, x, zi = signed(n), f = 0, designPrior = prior)
  record("interim power at f = 0", relative(unstarted, run(powerSignificance, x)), x)

  # The final z-value as a weighted sum of the data so far and the forecast of the rest.
  x <- c(x, list(zi = signed(n), f = chances(n), analysisPrior = pick(n, "flat", "original")))
  x$designPrior <- "informed predictive"
  power <- run(powerSignificanceInterim, x)
  record("interim power is a probability", !(power >= 0 & power <= 1), x)
  m <- (1 - x$shrinkage) * abs(x$zo)
  sum_so_far <- sqrt(x$c) * sqrt(x$f) * ifelse(x$zo < 0, -x$zi, x$zi)
  rest <- x$c * (1 - x$f)
  pooled <- x$analysisPrior == "original"
  parts <- cbind(
    sum_so_far, pooled * m, rest * (m + sum_so_far) / (1 + x$c * x$f),
    -critical * sqrt(x$c + pooled)
  ) / sqrt(rest + rest^2 / (1 + x$c * x$f))
  is_plain <- rowSums(abs(parts)) < 1e3 & abs(log10(x$c)) < 100 & abs(log10(x$f)) < 100
  error <- relative(power, upper_tail(-rowSums(parts)))
  record("interim power", unless(!is_plain %in% TRUE, error), x)
}

topics$sizes <- function(n) {
  with_target <- function(x) {
    x$power <- pmin(x$level + (1 - x$level) * pmax(chances(n), 1e-12), 1 - 1e-16)
    x$power <- mix(x$power, pmin(x$level * (1 + log_uniform(n, 1e-6, 10)), x$power))
    x$power <- pmax(x$power, x$level * (1 + 3e-16))
    c(x, list(zo = signed(n)), design_priors(n))
  }
  x <- with_target(list(level = chances(n), alternative = sides(n)))
  check_sample_size("size, significance:", sampleSizeSignificance, powerSignificance, x)
  x <- with_target(sceptical_levels(n))
  sceptical <- function(x, type, probes) {
    x$type[] <- type
    topic <- paste0("size, ", type, ", ", probes, " probes:")
    # Next to the upper end of a controlled level, rounding it moves the size by as much as this.
    room <- 1 - 2 * x$level / tails(x$alternative)
    slack <- 1e-10 + ifelse(type == "controlled" & room > 0, pmin(1e-14 / room, 0.9), 0)
    check_sample_size(
      topic, sampleSizeReplicationSuccess, powerReplicationSuccess, x, probes, slack
    )
  }
  sceptical(x, "golden", 6L)
  sceptical(x, "controlled", 6L)
  sceptical(first(x, n / 50), "controlled", 200L)
}

topics$edgington <- function(n) {
  x <- list(po = chances(n), pr = chances(n), r = 1 + sizes_or_zero(n))
  # The area of the unit square under a line, by Simpson's rule on its one sloping part.
  total <- x$po + x$r * x$pr
  full <- pmin(pmax(total - x$r, 0), 1)
  end <- pmin(total, 1)
  area <- full + (end - full) * ((total - (full + end) / 2) / x$r)
  record("pEdgington", relative(run(pEdgington, x), area), x)

  # With no replication to speak of, the power is the largest p-value that succeeds.
  x <- list(po = x$po, r = x$r, level = chances(n))
  pr <- run(powerEdgington, x, c = 0)
  p <- run(pEdgington, x, level = NULL, pr = pmax(pr, 1e-320))
  error <- ifelse(pr == 1, excess(p, x$level^2), relative(p, x$level^2))
  record("Edgington's threshold", ifelse(pr < 1e-300, excess(x$level^2, p + 1e-300), error), x)

  x <- c(x, list(power = chances(n)), design_priors(n)[c("designPrior", "shrinkage")])
  x$po <- mix(x$po, pmin(x$level * runif(n, 0, 2), 1))
  check_sample_size("size, Edgington from po:", sampleSizeEdgington, powerEdgington, x)
  x$po <- NULL
  x$zo <- signed(n)
  check_sample_size("size, Edgington from zo:", sampleSizeEdgington, powerEdgington, x)
}

topics$credibility <- function(n) {
  x <- list(zo = signed(n), zr = signed(n), c = sizes(n))
  level <- run(pSceptical, x, alternative = "two.sided", type = "nominal")
  z <- run(zSceptical, x)
  # The prior is too sensitive to the level where the original is only just significant.
  plain <- level > 1e-300 & level < 0.999 & abs(x$zo) > 1.001 * z
  p <- run(pBox, x, level = ifelse(plain, level, 0.5))
  record("pBox at the sceptical level", unless(!plain, relative(p, level)), x, 1e-9)
  expected <- run(powerSignificance, x, zr = NULL, level = 0.5, designPrior = "predictive")
  record("pReplicate", relative(run(pReplicate, x, zr = NULL), expected), x)

  x <- list(alpha = pmax(chances(n), 1e-150))
  record("intrinsic", relative(pIntrinsic(thresholdIntrinsic(x$alpha)), x$alpha), x)

  unit <- log_uniform(n, 1e-290, 1e290)
  x <- list(thetao = rnorm(n, 0, 5), thetar = rnorm(n), seo = rexp(n), ser = rexp(n))
  expected <- pchisq((x$thetao - x$thetar)^2 / (x$seo^2 + x$ser^2), 1, lower.tail = FALSE)
  record("Qtest", relative(run(Qtest, lapply(x, `*`, unit)), expected), x)

  x <- list(thetao = x$thetao, seo = x$seo, ser = x$ser, tau = rexp(n) * pick(n, 0, 1))
  prior <- pick(n, "conditional", "predictive", "EB")
  upper <- run(predictionInterval, lapply(x, `*`, unit), designPrior = prior)
  outer <- ifelse(x$thetao > 0, upper$upper, -upper$lower) / unit
  beyond <- design_power(outer / x$ser, list(
    zo = x$thetao / x$seo, c = (x$seo / x$ser)^2, h = (x$tau / x$seo)^2, shrinkage = 0,
    designPrior = prior
  ))
  record("predictionInterval", relative(beyond, 0.025), x, 1e-8)

  x <- list(alpha = chances(n), n = mix(pick(n, 1:12), log_uniform(n, 1, 900)))
  z <- upper_quantile(run(pvalueBound, x, type = "sufficient"))
  p <- exp(log(2) * (1 - x$n) + pnorm(-z * sqrt(x$n), log.p = TRUE))
  record("pvalueBound", relative(p, pmin(x$alpha, 2^-x$n)), x)
}

topics$harmonic <- function(n, studies = 4L) {
  draw <- function(values) matrix(values(n * studies), n)
  is_wild <- runif(n) < 0.3
  unit <- ifelse(is_wild, 1, log_uniform(n, 1e-290, 1e290))
  either <- function(wild, tame) is_wild * draw(wild) + (1 - is_wild) * draw(tame)
  x <- list(
    thetahat = either(signed, function(n) round(rnorm(n, 0, 3), pick(n, 0, 9))) * unit,
    se = either(sizes, function(n) log_uniform(n, 0.01, 10)) * unit, w = either(sizes, rexp),
    conf.level = pmax(chances(n), 1e-3)
  )
  p_at <- function(mu) {
    log_z <- log(abs(x$thetahat - mu)) - log(x$se)
    terms <- exp(log(x$w) - 2 * log(rowSums(sqrt(x$w))) - 2 * log_z)
    2 * upper_tail(1 / sqrt(rowSums(terms)))
  }
  nearest_to <- function(mu) x$thetahat[cbind(seq_len(n), max.col(-abs(x$thetahat - mu), "first"))]
  analyse <- function(i) {
    estimate <- x$thetahat[i, ]
    set <- hMeanChiSqCI(estimate, x$se[i, ], x$w[i, ], "none", x$conf.level[i])
    limits <- t(set$CI)
    gap <- if (nrow(set$gamma) > 0L) set$gamma[i %% nrow(set$gamma) + 1L, ] else c(NA, NA)
    limit <- i %% length(limits) + 1L
    c(
      limits[limit], 1 - 2 * limit %% 2, gap, is.unsorted(limits),
      hMeanChiSqMu(estimate, x$se[i, ], x$w[i, ], limits[limit], "none")
    )
  }
  result <- vapply(seq_len(n), analyse, numeric(6L))
  limit <- result[1L, ]
  is_subnormal <- abs(nearest_to(limit) - limit) < 1e-300
  record("hMeanChiSqMu", unless(is_subnormal, relative(result[6L, ], p_at(limit))), x, 1e-9)
  record("harmonic limits are in order", result[5L, ], x)
  # A limit may be off by rounding, so the level must lie between the p-values beside it.
  slack <- 1e-11 * (abs(limit) + abs(nearest_to(limit))) + 1e-305
  crowded <- abs(nearest_to(limit) - limit) < 2 * slack
  alpha <- 1 - x$conf.level
  outwards <- result[2L, ] * slack
  error <- pmax(excess(p_at(limit + outwards), alpha), excess(alpha, p_at(limit - outwards)))
  record("harmonic limits", unless(crowded, error), x)
  dip <- result[3L, ]
  room <- abs(nearest_to(dip) - dip)
  lowest <- pmin(p_at(dip + 1e-4 * room), p_at(dip - 1e-4 * room))
  record("harmonic dips are lowest", unless(is.na(dip), excess(result[4L, ], lowest)), x, 1e-9)
  blurred <- is.na(dip) | room <= 1e-8 * abs(dip) | room < 1e-300
  record("harmonic dips", unless(blurred, relative(result[4L, ], p_at(dip))), x, 1e-9)
}

# Run ----------------------------------------------------------------------------------------------

batches <- ceiling(inputs / 5e4)
for (topic in topics[grepl(arguments[2L], names(topics))]) {
  for (batch in seq_len(batches)) topic(ceiling(inputs / batches))
}
results <- as.list(tally, sorted = TRUE)
for (check in names(results)) {
  result <- results[[check]]
  cat(sprintf(
    "%-52s %9.0f inputs, %6.0f off, worst %.1e\n", check, result$n, result$off, result$worst
  ))
  if (result$off > 0) cat("   ", deparse1(result$at, control = c("niceNames", "digits17")), "\n")
}
quit(status = as.integer(any(vapply(results, `[[`, 0, "off") > 0)))
