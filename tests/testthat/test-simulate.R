# The definition, by drawing studies and discarding the unpublished.
simulate_by_rejection <- function(n, effect, effectSd, weight, tau, so, bias, two_sided) {
  k <- sample(length(effect), n, replace = TRUE, prob = weight)
  theta <- rnorm(n, effect[k], effectSd[k])
  thetaO <- rnorm(n, theta, tau)
  to <- rnorm(n, thetaO, so)
  z <- if (two_sided) abs(to / so) else to / so
  data.frame(theta, thetaO, to)[z > qnorm(0.975) | runif(n) > bias, ]
}

test_that("published pairs have the distribution that rejection sampling gives", {
  set.seed(1)
  for (alternative in c("two.sided", "greater")) {
    for (bias in c(0, 0.8, 1)) {
      setting <- list(
        effect = c(-0.1, 0.25), effectSd = c(0.05, 0.15), weight = c(3, 1), tau = 0.08, so = 0.12,
        bias = bias
      )
      ours <- do.call(simulatePairs, c(20000, setting, alternative = alternative))
      theirs <- do.call(simulate_by_rejection, c(1e5, setting, alternative == "two.sided"))
      for (quantity in expression(theta, thetaO, to, to - thetaO, thetaO - theta)) {
        expect_gt(ks.test(eval(quantity, ours), eval(quantity, theirs))$p.value, 1e-4)
      }
    }
  }
})

test_that("replications are unselected draws around the overall effect", {
  set.seed(2)
  n <- 20000
  tau <- runif(n, 0.05, 0.2)
  pairs <- simulatePairs(
    n, 0.1, 0.2,
    tau = tau, so = runif(n, 0.05, 0.3), sr = runif(n, 0.02, 0.2), bias = 1
  )
  expect_gt(min(abs(pairs$to) / pairs$so), qnorm(0.975))
  expect_gt(ks.test((pairs$thetaR - pairs$theta) / tau, "pnorm")$p.value, 1e-3)
  expect_gt(ks.test((pairs$tr - pairs$thetaR) / pairs$sr, "pnorm")$p.value, 1e-3)
  expect_lt(abs(cor(pairs$tr - pairs$theta, pairs$to - pairs$theta)), 4 / sqrt(n))
})

test_that("exact effects stay exact, and a component without weight is never drawn", {
  set.seed(3)
  pairs <- simulatePairs(500, effect = c(9, 0, 0.3, 7), weight = c(0, 1, 1, 0), bias = 0.5)
  expect_setequal(pairs$theta, c(0, 0.3))
  expect_identical(pairs$thetaO, pairs$theta)
  expect_identical(pairs$thetaR, pairs$theta)
})

test_that("publication that is very rare is still sampled exactly", {
  set.seed(4)
  pairs <- simulatePairs(2000, 0, so = 1, bias = 1, level = 1e-300, alternative = "greater")
  expect_gt(ks.test(pnorm(-pairs$to) / 1e-300, "punif")$p.value, 1e-3)
})

test_that("draws follow the seed and a change of units", {
  draw <- function(unit) {
    set.seed(5)
    simulatePairs(50, 0.2 * unit, 0.1 * unit, tau = 0.1 * unit, so = 0.1 * unit, bias = 0.7)
  }
  expect_identical(draw(1), draw(1))
  expect_false(identical(simulatePairs(5), simulatePairs(5)))
  for (unit in c(1e-300, 1e300)) {
    expect_close(unlist(draw(unit)[1:7]) / unit, unlist(draw(1)[1:7]), floor = 0.01)
  }
})

test_that("the result is a table of pairs, also when empty or out of range", {
  columns <- c("theta", "thetaO", "thetaR", "to", "so", "tr", "sr", "scale", "note")
  expect_named(simulatePairs(0), columns)
  expect_identical(nrow(simulatePairs(0)), 0L)
  expect_identical(simulatePairs(2, scale = "SMD")$scale, c("smd", "smd"))
  expect_warning(
    pairs <- simulatePairs(2, -1, so = c(1, 1e-300), bias = 1, alternative = "greater"),
    "1 of 2 rows is NA",
    class = "replicast_warning_rows"
  )
  expect_identical(is.na(pairs$to), c(FALSE, TRUE))
  expect_warning(simulatePairs(50, 1e308, 1e308), "beyond a double's range")
})

test_that("bad arguments are named", {
  expect_argument_error(simulatePairs(), "`n` must be the number of pairs")
  expect_argument_error(simulatePairs(2.5), "`n` must be a whole number")
  expect_argument_error(simulatePairs(1e12), "the limit is")
  expect_argument_error(simulatePairs(5, numeric()), "`effect` must be a single number")
  expect_argument_error(simulatePairs(5, 1:3, 1:2), "`effectSd` must be .* each component")
  expect_argument_error(simulatePairs(5, c(0, NA)), "`effect\\[2\\]` is NA")
  expect_argument_error(simulatePairs(5, weight = 0), "`weight` must be positive")
  expect_argument_error(simulatePairs(5, so = 1:2), "`so` must be a single number")
  expect_argument_error(simulatePairs(5, bias = 90), "`bias` must be from 0 to 1")
  expect_argument_error(simulatePairs(5, level = 0.95), "`level` must be at most 0.5")
  expect_argument_error(simulatePairs(5, alternative = "less"), "`alternative` must be one of")
})
