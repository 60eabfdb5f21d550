test_that("probabilities and quantiles keep their digits in the tails", {
  set.seed(1)
  cases <- hard_power_priors(25)
  ours <- analyse_cases(cases)
  for (i in 1:25) {
    slow <- do.call(slow_posterior, c(cases[i, ], step = 0.01))
    for (lower in c(TRUE, FALSE)) {
      p <- c(1e-60, 1e-7, 0.01, 0.6)
      theta <- qposterior(p, ours[i, ], lower.tail = lower)
      expect_close(vapply(theta, slow$theta_cdf, 0, lower), p, 1e-9)
      expected <- vapply(theta, slow$theta_cdf, 0, lower)
      expect_close(pposterior(theta, ours[i, ], lower.tail = lower), expected)
      expect_close(dposterior(theta, ours[i, ]), vapply(theta, slow$theta_density, 0))
    }
    alpha <- qposterior(c(1e-6, 0.2), ours[i, ], "alpha")
    expected <- vapply(alpha, slow$alpha_cdf, 0)
    expect_close(pposterior(alpha, ours[i, ], "alpha"), expected)
    expect_close(expected[alpha < 0.999], c(1e-6, 0.2)[alpha < 0.999], 1e-9)
  }
})

test_that("draws follow their row's distribution", {
  posteriors <- powerPrior(RProjects[c(3, 99), ])
  set.seed(2)
  for (parameter in c("theta", "alpha")) {
    pit <- pposterior(rposterior(2000, posteriors, parameter), posteriors, parameter)
    expect_gt(ks.test(pit, "punif")$p.value, 0.01)
  }
  expect_length(rposterior(0, posteriors), 0)
})

test_that("the ends of the range and a fixed alpha are exact", {
  posterior <- powerPrior(RProjects[1, ])
  expect_identical(qposterior(0:1, posterior, "alpha"), c(0, 1))
  expect_identical(qposterior(0:1, posterior), c(-Inf, Inf))
  expect_identical(pposterior(c(-1, 2), posterior, "alpha"), c(0, 1))
  expect_identical(dposterior(c(-1, 2), posterior, "alpha"), c(0, 0))
  fixed <- powerPrior(RProjects[1, ], alpha = 0.5)
  expect_identical(pposterior(c(0.4, 0.5), fixed, "alpha"), c(0, 1))
  expect_identical(dposterior(c(0.4, 0.5), fixed, "alpha"), c(0, Inf))
  expect_identical(qposterior(0.1, fixed, "alpha"), 0.5)
  expect_argument_error(dposterior(0, RProjects), "result of powerPrior")
})
