random_designs <- function(n) {
  list(
    zo = runif(n, -5, 5), power = runif(n, 0.11, 0.99), level = runif(n, 0.001, 0.1),
    designPrior = sample(c("conditional", "predictive", "EB"), n, TRUE),
    alternative = sample(c("one.sided", "two.sided"), n, TRUE),
    h = rexp(n) * rbinom(n, 1, 0.5), shrinkage = runif(n, 0, 0.5)
  )
}

# The power is the target at the size, and lower before it; or lower throughout if there is none.
expect_least_size <- function(size_of, power_of, design) {
  size <- suppressWarnings(do.call(size_of, design))
  power_at <- function(c) do.call(power_of, utils::modifyList(design, list(power = NULL, c = c)))
  found <- !is.na(size)
  testthat::expect_lt(max(abs(power_at(size) / design$power - 1)[found]), 1e-10)
  testthat::expect_true(any(found))
  shares <- c(1e-9, 1e-6, 1e-3, 0.1, 0.5, 0.99)
  earlier <- vapply(shares, function(share) power_at(ifelse(found, size, 1e6) * share), size)
  testthat::expect_true(all(earlier < design$power))
}

test_that("each sample size is the least that has the target power", {
  set.seed(3)
  design <- random_designs(300)
  expect_least_size(sampleSizeSignificance, powerSignificance, design)
  for (type in c("golden", "nominal", "controlled")) {
    expect_least_size(
      sampleSizeReplicationSuccess, powerReplicationSuccess, c(design, type = type)
    )
  }
  design[c("h", "alternative")] <- NULL
  design$level <- design$level / 4
  expect_least_size(sampleSizeEdgington, powerEdgington, c(design, r = 2))
})

test_that("a sample size keeps its digits where the sceptic's variance dwarfs 1 / c", {
  design <- list(zo = 0.88, power = 0.85, level = 0.49999995, shrinkage = 1 - 6e-14)
  expect_least_size(sampleSizeReplicationSuccess, powerReplicationSuccess, design)
})

test_that("a controlled sample size beyond the range of doubles is 0 or Inf", {
  size <- function(...) sampleSizeReplicationSuccess(..., type = "controlled")
  expect_identical(size(2e299, power = 0.173 + 1e-12, level = 0.173), 0)
  expect_identical(size(1e-200, power = 0.8), Inf)
  expect_close(size(2, power = 0.8, level = 0.5), (qnorm(0.8) / 2)^2)
})

test_that("the controlled search finds a peak of power that barely reaches the target", {
  power_at <- function(c) {
    powerReplicationSuccess(2.6, c, type = "controlled", shrinkage = 1 - 1e-9)
  }
  peak <- optimize(power_at, c(1e-3, 10), maximum = TRUE, tol = 1e-9)
  target <- peak$objective * (1 - 1e-7)
  size <- sampleSizeReplicationSuccess(2.6, target, type = "controlled", shrinkage = 1 - 1e-9)
  expect_lt(size, peak$maximum)
  expect_close(power_at(size), target)
})

test_that("strict power adds the opposite direction, for two sides only", {
  expect_close(
    powerSignificance(0, level = 0.05, alternative = "two", strict = c(TRUE, FALSE)), c(0.05, 0.025)
  )
  expect_close(powerSignificance(0, strict = TRUE), 0.025)
  expect_argument_error(powerSignificance(2, strict = "yes"), "`strict` must be TRUE or FALSE")
})

test_that("interim power starts at the design's power and ends at the verdict", {
  priors <- c("conditional", "informed predictive")
  expect_close(
    powerSignificanceInterim(-2.5, 9, c = 3, f = 0, designPrior = priors),
    powerSignificance(2.5, c = 3, designPrior = c("conditional", "predictive"))
  )
  expect_identical(powerSignificanceInterim(-2, c(-2, -1.9, 2), f = 1), c(1, 0, 0))
  huge <- powerSignificanceInterim(1e300, -1e300, c = 1e300, designPrior = priors)
  expect_identical(huge, c(1, 0))
})

test_that("Edgington's power at c = 0 is the p-value that just succeeds, in all three ranges", {
  po <- c(0.01, 0.3, 0.9)
  level <- c(0.025, 0.7, 0.95)
  pr <- powerEdgington(po = po, r = 2, c = 0, level = level)
  expect_close(pEdgington(po = po, pr = pr, r = 2), level^2)
  expect_close(powerEdgington(po = 1, c = 0, level = sqrt(0.875), designPrior = "EB"), 0.5)
})

test_that("Edgington's functions take z-values or p-values", {
  expected <- (pnorm(-2) + pnorm(-3))^2 / 2
  expect_close(pEdgington(c(2, -2), c(3, -3)), expected)
  expect_close(pEdgington(zo = -2, pr = pnorm(-3)), expected)
  expect_named(pEdgington(po = c(a = 0.1), pr = 0.1), "a")
  expect_close(powerEdgington(po = pnorm(-2.5)), powerEdgington(-2.5))
  expect_close(powerEdgington(3, po = 0.01), pnorm(3 + qnorm(0.025 * sqrt(2) - 0.01)))
  expect_argument_error(pEdgington(po = 0.1, zr = 2), "One pair of results must be given")
  expect_argument_error(pEdgington(2, 2, po = 0.1), "One pair of results must be given")
  expect_argument_error(powerEdgington(), "`zo` or `po` must be given")
  expect_argument_error(pEdgington(2, 2, r = 0.5), "`r` must be 1 or more")
})

test_that("a target must be given and exceed the level", {
  expect_argument_error(sampleSizeSignificance(2), "`power` must be given")
  expect_argument_error(sampleSizeReplicationSuccess(2), "`power` must be given")
  expect_argument_error(sampleSizeEdgington(2), "`power` must be given")
  expect_argument_error(sampleSizeSignificance(2, 80), "write 0.8")
  expect_argument_error(
    sampleSizeReplicationSuccess(1:6, c(0.8, 0.2), level = c(0.3, 0.1, 0.1)),
    "`power` must be above `level`, but `power\\[2\\]` is 0.2"
  )
})

test_that("results out of reach are missing, with one warning for the call", {
  expect_warning(
    size <- sampleSizeReplicationSuccess(c(3, 1, 0), 0.8), "2 of 3 results.*no sample size",
    class = "replicast_warning"
  )
  expect_identical(is.nan(size), c(FALSE, TRUE, TRUE))
  expect_warning(effectSizeReplicationSuccess(1), "`zo` is too small")
  expect_warning(sampleSizeEdgington(1, power = 0.8), "p-value is too large")
  expect_silent(sampleSizeEdgington(2.2, power = 0.999, designPrior = "predictive"))
})
