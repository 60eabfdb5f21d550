test_that("the limits have the p-value 1 - conf.level, in any unit", {
  set.seed(5)
  for (alternative in rep(c("two.sided", "greater", "less", "none"), 5)) {
    unit <- log_uniform(1, 1e-300, 1e300)
    estimate <- rnorm(3, 0, 4) * unit
    se <- log_uniform(3, 0.05, 2) * unit
    w <- rexp(3)
    limits <- c(t(hMeanChiSqCI(estimate, se, w, alternative, 0.9)$CI))
    expect_false(is.unsorted(limits))
    expect_close(hMeanChiSqMu(estimate, se, w, limits[is.finite(limits)], alternative), 0.1)
  }
})

test_that("a dip between two studies is where the cube law puts it", {
  set <- hMeanChiSqCI(c(0, 9), c(1, 8), alternative = "none", conf.level = 0.4)
  z <- 2 / sqrt(1 / 1.8^2 + 64 / 7.2^2)
  expect_equal(set$gamma, cbind(minimum = 1.8, "pvalue_fun/gamma" = 2 * pnorm(-z)))
  expect_identical(dim(set$CI), c(2L, 2L))
  lopsided <- hMeanChiSqCI(c(0, 1), c(1e-150, 1), alternative = "none")
  expect_close(c(lopsided$gamma), c(1e-100, 2 * pnorm(-2)))
  expect_identical(dim(hMeanChiSqCI(c(1, 1), 1, alternative = "none")$gamma), c(0L, 2L))
})

test_that("the search for a limit ends when its distance is subnormal", {
  for (se in 10^seq(-316, -322, by = -0.25)) {
    limits <- hMeanChiSqCI(c(0, 0, 0), se * c(1, 2, 5))$CI
    expect_true(limits[1] < 0 && limits[2] > 0)
  }
})

test_that("signs that do not suit the alternative give NaN or the bound", {
  expect_identical(hMeanChiSq(c(1, -2)), NaN)
  expect_identical(hMeanChiSq(c(1, -2, 1:20), bound = TRUE), "> 0.0000002384186")
  expect_identical(
    hMeanChiSqMu(1:2, 1, mu = c(1, 1.5, NA), alternative = "two", bound = TRUE),
    c("0.5", "> 0.5", NA)
  )
})

test_that("the range of the estimates is returned, with its coverage, when all else is rejected", {
  expect_warning(set <- hMeanChiSqCI(1:6, 1), "coverage is 0.96875", class = "replicast_warning")
  expect_identical(set, list(CI = cbind(lower = 1, upper = 6)))
  expect_warning(hMeanChiSqCI(1:2, 1, conf.level = 0.3), "coverage is 0.5")
})

test_that("a missing study makes the whole result missing", {
  expect_identical(hMeanChiSq(c(1, NA), bound = TRUE), NA_real_)
  expect_identical(hMeanChiSqCI(1:2, c(1, NA))$CI, cbind(lower = NA_real_, upper = NA_real_))
})

test_that("studies are not recycled", {
  expect_argument_error(hMeanChiSq(numeric()), "`z` must be at least one number")
  expect_argument_error(hMeanChiSq(1:2, w = 1), "`w` must be one number for each study")
  expect_argument_error(hMeanChiSqMu(1:4, 1:2), "`se` must be a single number, or one for each")
  expect_argument_error(hMeanChiSqCI(1:2001, 1, alternative = "none"), "at most 2,000")
})

test_that("studies at the bounds are just significant", {
  alpha <- 0.025^2
  expect_close(hMeanChiSq(rep(p2z(pvalueBound(alpha, 3, "sufficient"), "one.sided"), 3)), alpha)
  expect_close(hMeanChiSq(c(p2z(pvalueBound(alpha, 3), "one.sided"), 1e300, 1e300)), alpha)
  expect_warning(bound <- pvalueBound(c(0, 2), 2000), "`alpha` must be from 0 to 1")
  expect_identical(bound, c(0, NaN))
})
