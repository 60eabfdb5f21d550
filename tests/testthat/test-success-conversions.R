test_that("z2p() and p2z() are inverses, also far in the tails", {
  set.seed(1)
  p <- c(runif(50), log_uniform(50, 1e-300, 1))
  for (alternative in c("two.sided", "one.sided", "less", "greater")) {
    expect_close(z2p(p2z(p, alternative), alternative), p)
  }
  expect_identical(unname(p2z(1, c("two.sided", "greater", "less"))), c(0, -Inf, Inf))
  expect_close(p2z(5e-324), -qnorm(log(5e-324) - log(2), log.p = TRUE), 1e-8)
})

test_that("several alternatives are crossed with the input", {
  both <- c("less", "greater")
  expect_equal(z2p(c(a = 1), both), c(less = pnorm(1), greater = pnorm(-1)))
  expect_equal(z2p(c(a = 1, b = 2), both), cbind(less = pnorm(1:2), greater = pnorm(-1:-2)))
  grid <- matrix(1:6, 2, dimnames = list(c("a", "b"), NULL))
  expect_equal(z2p(grid, "less"), unname(pnorm(grid)))
  expect_identical(attributes(z2p(grid, both)), list(
    dim = c(2L, 3L, 2L), dimnames = list(NULL, NULL, both)
  ))
  expect_identical(dim(grid), 2:3)
  expect_identical(dim(z2p(numeric(), both)), c(0L, 2L))
  expect_null(attributes(z2p(tapply(1:2, c("a", "b"), mean))))
  expect_named(ci2p(1, 2, alternative = both), both)
  expect_identical(dim(ci2p(1:2, matrix(3:4, 1))), 1:2)
})

test_that("an interval gives back the estimate and standard error that made it", {
  set.seed(2)
  estimate <- rnorm(50)
  se <- runif(50, 0.1, 1)
  lower <- estimate - qnorm(0.95) * se
  upper <- estimate + qnorm(0.95) * se
  for (unit in c(1e-300, 1, 1e300)) {
    expect_close(ci2estimate(lower * unit, upper * unit), estimate * unit)
    expect_close(ci2se(lower * unit, upper * unit, 0.9), se * unit)
    expect_close(ci2z(lower * unit, upper * unit, 0.9), estimate / se)
  }
  expect_close(ci2estimate(exp(lower), exp(upper), ratio = TRUE), estimate)
  expect_close(ci2estimate(exp(lower), exp(upper), TRUE, antilog = TRUE), exp(estimate))
  expect_close(ci2p(exp(lower), exp(upper), 0.9, TRUE, "less"), pnorm(estimate / se))
})

test_that("the limits of a ratio may be close, reciprocal or far apart", {
  expect_close(ci2se(2^900, 2^900 * (1 + 2^-50), ratio = TRUE), 2^-51 / qnorm(0.975))
  expect_close(ci2estimate(1 - 2^-30, 1 + 2^-30, ratio = TRUE), -2^-61)
  expect_close(ci2se(1e-300, 1e300, ratio = TRUE), 300 * log(10) / qnorm(0.975))
  expect_close(ci2estimate(1e300, 1e300, ratio = TRUE), 300 * log(10))
})

test_that("conversions explain what they refuse", {
  expect_argument_error(z2p(c(1, Inf)), "`z` must be finite, but `z\\[2\\]` is Inf")
  expect_argument_error(p2z(0), "`p` must be above 0 and at most 1")
  expect_argument_error(z2p(1, "two"), "`alternative` must be one of")
  expect_argument_error(ci2se(1:2, 3), "`upper` must be as long as `lower`")
  expect_argument_error(ci2se(1:2, c(3, 1)), "at least `lower`, but `upper\\[2\\]` is 1")
  expect_argument_error(ci2z(1, 1), "`upper` must be above `lower`")
  expect_argument_error(ci2p(-1, 1, ratio = TRUE), "`lower` must be positive.*of a ratio")
  expect_argument_error(ci2se(0, 1, conf.level = 95), "write 0.95")
  expect_identical(ci2se(1, 1), 0)
})
