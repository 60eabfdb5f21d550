test_that("the Bayes factors match the reference values", {
  expect_reference_calls("bayes-factors.csv")
})

test_that("they are right where a loose tolerance, underflow or cancellation would show", {
  expect_close(BFs(0.4, 0.1, 0.3, 0.08), 0.05039875463, 1e-9)
  expect_close(BFs(zo = 20, zr = 30, c = 1e4), 0.9749867854, 1e-9)
  expect_close(BFs(zo = 40, zr = 40, c = 1), 2.277533311e-174, 1e-9)
  expect_close(BFe(0.4, 0.1, 0.1, 0.1, 1e-9, log = TRUE), -1.75e-16, 1e-9)
  expect_close(BFr(0, 0.1, -0.3, 0.1, truncate = TRUE), 4.39762965, 1e-8)
})

test_that("the truncated factor is a ratio of integrals, also far in the opposite direction", {
  for (tr in c(0.4, -0.1, -2)) {
    ratio <- function(theta) {
      exp(dnorm(tr, theta, 0.1, TRUE) - dnorm(tr, 0, 0.1, TRUE)) * dnorm(theta, 0.2, 0.15)
    }
    inverse <- integrate(ratio, 0, 2, rel.tol = 1e-12)$value / pnorm(0.2 / 0.15)
    expect_close(BFr(0.2, 0.15, tr, 0.1, truncate = TRUE), 1 / inverse, 1e-9)
  }
})

test_that("they agree with their definitions, on either scale, in any unit and direction", {
  set.seed(31)
  x <- ordinary_pairs(300)
  for (truncate in c(FALSE, TRUE)) {
    bf_r <- exp(plain_log_bf_r(x$to, x$so, x$tr, x$sr, x$tau, truncate))
    bf_s <- exp(plain_log_bf_s(x$to, x$so, x$tr, x$sr, truncate))
    for (unit in c(1, -1e-300, 1e300)) {
      y <- change_units(x, unit)
      expect_close(BFr(y$to, y$so, y$tr, y$sr, y$tau, truncate), bf_r)
      expect_close(BFs(y$to, y$so, y$tr, y$sr, truncate), bf_s)
      expect_close(BFe(y$to, y$so, y$tr, y$sr, y$margin), plain_statistics(x)$bfEquality)
    }
    z <- list(zo = x$to / x$so, zr = x$tr / x$sr, c = x$so^2 / x$sr^2, truncate = truncate)
    expect_close(do.call(BFr, c(z, list(g = x$tau^2 / x$so^2))), bf_r)
    expect_close(do.call(BFs, z), bf_s)
  }
})

test_that("arguments recycle, names stay, NA passes through and undefined is NaN", {
  both <- BFr(c(a = 1, b = 1), 1, 1, 1, truncate = c(TRUE, FALSE), log = c(TRUE, FALSE))
  expect_identical(both, c(a = BFr(1, 1, 1, 1, 0, TRUE, TRUE), b = BFr(1, 1, 1, 1)))
  expect_no_warning(sceptical <- BFs(3, 1, c(NA, 0, 3), 1))
  expect_identical(is.na(sceptical), c(TRUE, TRUE, FALSE))
  expect_identical(is.nan(sceptical), c(FALSE, TRUE, FALSE))
  expect_identical(BFe(numeric(), 1, 1, 1, 1), numeric())
  expect_identical(BFr(matrix(1:4, 2), 1, 1, 1), BFr(1:4, 1, 1, 1))
  expect_warning(BFe(1:3, 1, 1:2, 1, 1), class = "replicast_warning_recycling")
  expect_warning(lost <- BFs(1e300, 1e-300, 1, 1), "overflows", class = "replicast_warning_failure")
  expect_false(is.nan(lost))
})

test_that("invalid arguments are named", {
  expect_argument_error(BFr(1, 1, 1), "Give all of `to`")
  expect_argument_error(BFe(1, 1, 1, 1), "`tau`")
  expect_argument_error(BFs(1, 0, 1, 1), "`so` must be positive")
  expect_argument_error(BFs(zo = 1, zr = 1, c = 0), "variance ratio")
  expect_argument_error(BFr(zo = 1, zr = 1, c = 1, g = -1), "`g` must be 0 or more")
  expect_argument_error(BFr(1, 1, Inf, 1), "`tr` must be finite")
  expect_argument_error(BFr(1, 1, 1, 1, log = "yes"), "`log` must be TRUE or FALSE")
  expect_argument_error(BFs(1, 1, 1, 1, c(TRUE, NA)), "`truncate\\[2\\]` is NA")
  expect_argument_error(formatBF(-1), "`BF` must be 0 or more")
  expect_argument_error(formatBF(2, "few"), "`digits` must be \"default\" or a number")
})

test_that("formatBF() inverts, rounds and caps", {
  expect_identical(
    formatBF(c(0, 0.000999, 0.001, 0.031, 0.15, 0.999, 1.25, 9.94, 9.96, 1000, 1001, Inf, NaN)),
    c(
      "< 1/1000", "< 1/1000", "1/1000", "1/32", "1/6.7", "1", "1.2", "9.9", "10", "1000", "> 1000",
      "> 1000", NA
    )
  )
  expect_identical(formatBF(c(a = 1 / 2500, b = 12.345678), c(0, 3)), c(a = "1/2500", b = "12.346"))
  expect_identical(formatBF(numeric()), character())
})
