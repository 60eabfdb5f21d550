test_that("random hard pairs agree with a slow independent integral", {
  set.seed(1)
  cases <- hard_power_priors(if (nzchar(Sys.getenv("NOT_CRAN"))) 2000 else 100)
  ours <- as.data.frame(analyse_cases(cases))
  errors_at <- function(i) power_prior_errors(cases[i, ], ours[i, ])
  errors <- vapply(seq_len(nrow(cases)), errors_at, numeric(6))
  expect_lt(max(errors), 1e-10)
})

test_that("Gauss rules, which serve a shared prior, agree with it too", {
  set.seed(2)
  for (prior in list(c(1, 1), c(0.05, 0.3), c(400, 2), c(3, 900))) {
    cases <- transform(hard_power_priors(60), x = prior[1], y = prior[2], v = Inf)
    ours <- as.data.frame(analyse_cases(cases))
    errors <- vapply(1:60, function(i) power_prior_errors(cases[i, ], ours[i, ]), numeric(6))
    expect_lt(max(errors), 1e-10)
  }
})

test_that("no interval with the same mass is shorter", {
  set.seed(3)
  cases <- hard_power_priors(150)
  for (mass in c(0.3, 0.95)) {
    ours <- analyse_cases(cases, conf.level = mass)
    below <- (1 - mass) * 0:40 / 40
    for (parameter in c("theta", "alpha")) {
      lower <- ours[[paste0(parameter, "Lower")]]
      upper <- ours[[paste0(parameter, "Upper")]]
      shortest <- vapply(seq_along(lower), function(i) {
        ends <- qposterior(rev(below), ours[i, ], parameter, FALSE)
        min(ends - qposterior(below, ours[i, ], parameter))
      }, 0)
      expect_true(all(upper - lower <= shortest * (1 + 1e-9) + 1e-15))
    }
  }
})

test_that("a perfect replication moves alpha only to Beta(x + 1/2, y)", {
  alpha <- c(0.01, 0.4, 0.95)
  limit <- powerPrior(data.frame(to = 0.4, so = 0.1, tr = 0.4, sr = 1e-9), x = 2, y = 3)
  expect_close(dposterior(alpha, limit, "alpha"), dbeta(alpha, 2.5, 3))
  expect_close(c(limit$alphaMean, limit$alphaMode), c(2.5 / 5.5, 1.5 / 3.5))
  p <- c(1e-200, 1e-12, 0.02, 0.5, 0.999)
  for (lower in c(TRUE, FALSE)) {
    expected <- pbeta(alpha^9, 2.5, 3, lower.tail = lower)
    expect_close(pposterior(alpha^9, limit, "alpha", lower), expected)
    expect_close(qposterior(p, limit, "alpha", lower), qbeta(p, 2.5, 3, lower.tail = lower))
  }
})

test_that("sign and units change neither alpha nor the Bayes factors", {
  set.seed(4)
  pairs <- hard_power_priors(100)[1:4]
  plain <- powerPrior(pairs)
  for (unit in c(-1, 2^-900, -2^900)) {
    scaled <- powerPrior(pairs * rep(c(unit, abs(unit)), each = 100))
    unitless <- c("alphaMean", "alphaMode", "alphaLower", "alphaUpper", "logBfTheta", "logBfAlpha")
    for (column in unitless) {
      expect_close(scaled[[column]], plain[[column]])
    }
    expect_close(pmin(scaled$thetaLower / unit, scaled$thetaUpper / unit), plain$thetaLower)
  }
})

test_that("the workflow and the drop-ins give identical numbers", {
  table <- powerPrior(RProjects, x = 2, y = 3, conf.level = 0.9)
  with(table, {
    expect_identical(bfTheta, bfPPtheta(tr, sr, to, so, 2, 3))
    expect_identical(bfAlpha, bfPPalpha(tr, sr, to, so))
    expect_identical(thetaLower, postPPthetaHPD(0.9, tr, sr, to, so, 2, 3)[, "lower"])
    expect_identical(alphaUpper, postPPalphaHPD(0.9, tr, sr, to, so, 2, 3)[, "upper"])
    expect_identical(powerPrior(RProjects, uv = 2)$bfAlpha, bfPPalpha(tr, sr, to, so, uv = 2))
  })
})

test_that("a fixed alpha gives a normal posterior, and empirical Bayes the best one", {
  with(powerPrior(RProjects, alpha = 0.4, m = 0.1, v = 2), {
    precision <- 0.4 / so^2 + 1 / sr^2 + 1 / 2
    expect_close(thetaMean, (0.4 * to / so^2 + tr / sr^2 + 0.1 / 2) / precision)
    expect_close(thetaUpper, qnorm(0.975, thetaMean, precision^-0.5))
    expect_close(c(alphaMean, alphaMode, alphaLower, alphaUpper), 0.4)
  })
  with(powerPrior(RProjects, alpha = "EB"), {
    expect_close(alphaMode, ifelse((tr - to)^2 <= so^2 + sr^2, 1, so^2 / ((tr - to)^2 - sr^2)))
  })
  likelihood <- function(alpha) {
    variance <- 1 / (alpha / 0.01 + 1)
    dnorm(0.1, variance * alpha * 0.6 / 0.01, sqrt(variance + 0.01))
  }
  proper <- powerPrior(data.frame(to = 0.6, so = 0.1, tr = 0.1, sr = 0.1), v = 1, alpha = "EB")
  mode <- optimize(likelihood, 0:1, maximum = TRUE, tol = 1e-10)$maximum
  expect_close(proper$alphaMode, mode, 1e-6)
})

test_that("the steeper of two poles is the mode", {
  pair <- data.frame(to = 0.4, so = 0.1, tr = 0.3, sr = 0.1)[c(1, 1), ]
  expect_identical(powerPrior(pair, x = c(0.1, 0.4), y = 0.7)$alphaMode, c(0, 1))
})

test_that("reversals and unusable rows are noted", {
  pairs <- data.frame(to = 0.3, so = c(0.1, 0, 1e-40), tr = -0.3, sr = 0.05)
  expect_warning(table <- powerPrior(pairs), "2 of 3 rows")
  expect_close(table$bfTheta, c(2.5e-6, NA, NA), 0.02)
  expect_match(table$note[1], "reversed")
  expect_match(table$note[2], "`so` in row 2")
  expect_match(table$note[3], "too extreme")
  expect_identical(is.na(pposterior(0, table)), c(FALSE, TRUE, TRUE))
  conflict <- data.frame(ro = 0.22, no = 7869, rr = 0.54, nr = 1559)
  expect_close(powerPrior(conflict)$logBfTheta, -275.1728, 1e-6)
  expect_argument_error(powerPrior(RProjects, yAlpha = 1), "above 1")
  expect_argument_error(powerPrior(RProjects, alpha = "ML"), "\"EB\"")
})

test_that("printout and summary say which way the Bayes factors point", {
  pairs <- data.frame(
    to = c(1.43, 0.5, 0.3), so = c(0.62, 0.11, 0.1), tr = c(0.33, 0.43, -0.3),
    sr = c(0.24, 0.17, 0.05)
  )
  expect_snapshot(powerPrior(pairs))
  table <- powerPrior(RProjects)
  counts <- summary(table, by = "project")
  expect_identical(sum(counts$effect + counts$reversed), sum(table$bfTheta < 1 / 3))
  expect_identical(counts$differ, as.vector(tapply(table$bfAlpha > 3, table$project, sum)))
})

test_that("alpha's interval has its mass when the upper end is within rounding of 1", {
  cases <- data.frame(
    tr = c(-0.845369, 4.172247, -7.2699), sr = c(0.1385396, 1.01087, 2.71334),
    to = c(0.0266065, 0.0522457, 0.0225628), so = c(0.0170633, 0.0469672, 0.0172785),
    x = c(5.357602, 2.456562, 1.028972), y = c(1.060094, 1.052937, 1.000772), m = 0, v = Inf
  )
  ours <- analyse_cases(cases)
  for (i in seq_len(nrow(cases))) {
    cdf <- do.call(slow_posterior, cases[i, ])$alpha_cdf
    expect_lt(abs(cdf(ours$alphaLower[i]) + cdf(ours$alphaUpper[i], FALSE) - 0.05), 1e-10)
  }
})
