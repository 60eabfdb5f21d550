types <- c("golden", "nominal", "controlled")

test_that("zSceptical() solves its defining equation, also next to c = 1", {
  g <- expand.grid(zo = c(-3, 0.5, 8), zr = c(0.5, 2, 6), c = c(0, 0.2, 1 - 1e-12, 1, 50))
  z <- zSceptical(g$zo, g$zr, g$c)
  expect_close((g$zo^2 / z^2 - 1) * (g$zr^2 / z^2 - 1), g$c, floor = 1)
  for (unit in c(1e-300, 1e300)) expect_close(zSceptical(g$zr * unit, g$zo * unit, g$c), z * unit)
})

test_that("a variance ratio that is 1 but for rounding is harmless", {
  lower <- c(0.16, 0.28)
  upper <- c(0.36, 0.48)
  z <- ci2z(lower, upper)
  se <- ci2se(lower, upper)
  expect_close(pSceptical(z[1], z[2], se[1]^2 / se[2]^2), 4.4046e-08, 1e-4)
})

test_that("the controlled p-value tends to its closed forms at c = 0 and c = 1", {
  z <- c(1e-20, 1e-3, 0.5, 3, 20)
  p <- function(c) pSceptical(z, z, c, "two.sided", "controlled")
  expect_close(p(0), 2 * pnorm(-z))
  expect_close(p(1e-35), 2 * pnorm(-z))
  expect_close(p(1), sqrt(2 * pnorm(-z * sqrt(2))))
})

test_that("the least successful effect has a p-value equal to the level", {
  set.seed(4)
  zo <- runif(300, 7, 30)
  ratio <- c(log_uniform(200, 0.01, 100), log_uniform(99, 1e-300, 1e300), 1)
  level <- log_uniform(300, 1e-10, 0.49)
  sides <- c("one.sided", "two.sided")
  zr <- effectSizeReplicationSuccess(zo, ratio, level, sides, types) * zo * sqrt(ratio)
  expect_close(pSceptical(zo, zr, ratio, sides, types), level)
  same_sign <- pSceptical(zo, zr, ratio, type = types)
  expect_close(pSceptical(zo, -zr, ratio, type = types), 1 - same_sign)
})

test_that("project power without an effect is the type I error rate, also far in the tail", {
  g <- expand.grid(level = c(0.5, 0.025, 1e-20, 8e-145), c = c(0, 1e-20, 0.3, 4, 3e5))
  expect_close(PPpSceptical(g$level, g$c, 0.25, 0.25, type = "controlled"), g$level^2)
  expect_close(PPpSceptical(g$level, g$c, 0.5, 0.25, "two.sided", "controlled"), g$level^2)
  expect_close(PPpSceptical(0.025, g$c, 0.25, 0.25), T1EpSceptical(0.025, g$c))
})

test_that("project power with an unlimited replication is that of the original alone", {
  mean <- qnorm(0.975) + qnorm(0.8)
  z <- qnorm(0.975)
  expected <- pnorm(mean - z * sqrt(1 + z^2 / mean^2))
  expect_close(PPpSceptical(0.025, 1e300, 0.025, 0.8, type = "nominal"), expected)
})

test_that("levelSceptical() needs `c` for the controlled type only", {
  expect_identical(levelSceptical(0.7, c(-1, NA), type = "nominal"), c(0.7, 0.7))
  expect_identical(is.na(levelSceptical(0.025, NA, type = types)), c(FALSE, FALSE, TRUE))
  expect_argument_error(levelSceptical(0.025, type = types), "`c` must be given")
  expect_argument_error(levelSceptical(0.025, -1, type = types), "`c` must be 0 or more")
  expect_argument_error(levelSceptical(0.7, 1, type = types), "one-sided and controlled")
})

test_that("arguments without a critical value are refused", {
  expect_argument_error(T1EpSceptical(c(0.1, 0.7), 1), "one-sided, but `level\\[2\\]` is 0.7")
  expect_argument_error(effectSizeReplicationSuccess(3, Inf, type = types), "finite for the contr")
  expect_argument_error(pSceptical(2, 2, -1), "`c` is the variance ratio")
})

test_that("Box's p-value equals the level at the sceptical p-value", {
  zr <- c(-3, 1, 4)
  level <- pSceptical(2.5, zr, 2, "two.sided", "nominal")
  expect_close(pBox(2.5, zr, 2, level), level)
  expect_close(zBox(2.5, zr, 2, level / 2, "one.sided"), zSceptical(2.5, zr, 2))
})

test_that("intrinsic credibility and its threshold are inverses", {
  alpha <- c(1e-100, 0.05, 0.7, 1)
  for (alternative in c("two.sided", "one.sided")) {
    threshold <- thresholdIntrinsic(alpha, alternative, "Matthews")
    expect_close(pIntrinsic(threshold, z = 9, alternative, "M"), alpha)
  }
  expect_argument_error(pIntrinsic(), "`p` or `z` must be given")
  expect_argument_error(pReplicate(c = 1), "`po` or `zo` must be given")
  expect_identical(pReplicate(1, c = 0:1, alternative = "one.sided"), c(0.5, 1))
})

test_that("the prediction interval ends where the Q-test is at its level, in any unit", {
  for (unit in c(1e-300, 1, 1e300)) {
    interval <- predictionInterval(0.3 * unit, 0.1 * unit, c(0.05, 0.2) * unit)
    expect_close(Qtest(0.3 * unit, interval$upper, 0.1 * unit, c(0.05, 0.2) * unit), 0.05)
  }
  expect_identical(
    predictionInterval(c(a = 1, b = NA), 1, 1, conf.level = 1),
    data.frame(lower = c(-Inf, NA), mean = c(1, NA), upper = c(Inf, NA))
  )
  expect_identical(dim(predictionInterval(numeric(), 1, 1)), c(0L, 3L))
})
