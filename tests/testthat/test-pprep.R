test_that("every reference value is met", {
  expect_reference_calls("power-prior.csv")
})

test_that("all numeric arguments recycle, and NA passes through", {
  expect_close(
    bfPPtheta(c(0.1, 0.3), 0.1, 0.4, 0.2, x = c(1, 1, 2, NA), alpha = c(NA, 0.5)),
    c(bfPPtheta(0.1, 0.1, 0.4, 0.2), dnorm(0.3, 0, 0.1) / dnorm(0.3, 0.4, 0.3),
      bfPPtheta(0.1, 0.1, 0.4, 0.2, x = 2), NA)
  )
  expect_warning(margLik(1:3, 1:2, 1, 1), class = "replicast_warning_recycling")
  expect_identical(margLik(numeric(), 1, 1, 1), numeric())
  expect_named(postPPalphaHPD(0.9, 0.1, 0.1, 0.4, 0.2), c("lower", "upper"))
  limits <- postPPthetaHPD(c(0.5, 0.9), 0.1, 0.1, 0.4, 0.2)
  expect_identical(limits[2, ], postPPthetaHPD(0.9, 0.1, 0.1, 0.4, 0.2))
})

test_that("logarithms survive underflow", {
  expect_close(bfPPtheta(0.5, 0.01, 0.5, 0.01, log = TRUE), -1249.3705, 1e-7)
  expect_close(
    postPPtheta(9, 0.1, 0.1, 0.4, 0.2, alpha = 1, log = TRUE), dnorm(9, 0.16, sqrt(0.008), TRUE)
  )
  expect_close(postPP(9, 1, 0.1, 0.1, 0.4, 0.2, log = TRUE),
               dnorm(9, 0.16, sqrt(0.008), TRUE) + postPPalpha(1, 0.1, 0.1, 0.4, 0.2, log = TRUE))
  expect_identical(postPPtheta(c(-Inf, 1e300), 0.1, 0.1, 0.4, 0.2), c(0, 0))
})

test_that("densities take their limits at the ends of alpha", {
  z <- margLik(0.1, 0.4, 0.1, 0.2, x = 0.5)
  at_zero <- 1 / (sqrt(2 * pi) * 0.2 * beta(0.5, 1) * z)
  expect_close(postPPalpha(0, 0.1, 0.1, 0.4, 0.2, x = c(0.3, 0.5, 1)), c(Inf, at_zero, 0))
  expect_identical(bfPPtheta(0.1, 0.1, 0.4, 0.2, alpha = 0), Inf)
})

test_that("integrate()'s options change nothing, and typos are errors", {
  plain <- postPPthetaHPD(0.9, 0.1, 0.1, 0.4, 0.2)
  expect_identical(postPPthetaHPD(0.9, 0.1, 0.1, 0.4, 0.2, thetaRange = 0:1, rel.tol = 0.1), plain)
  expect_argument_error(bfPPtheta(0.1, 0.1, 0.4, 0.2, alfa = 1), "it has `alfa`")
  expect_argument_error(bfPPalpha(0.1, 0.1, 0.4, 0.2, 2, NA, 3), "unnamed")
  expect_argument_error(bfPPalpha(0.1, 0.1, 0.4, 0.2, y = 1), "`y` must be above 1")
  expect_argument_error(margLik(0.1, 0.4, c(0.1, -1), 0.2), "`sr\\[2\\]` is -1")
})

test_that("what is out of reach is said to be", {
  expect_warning(value <- margLik(c(1, 1e30), 0, 1, 1), "1 of 2 .* position 2: ten digits")
  expect_identical(is.nan(value), c(FALSE, TRUE))
})

test_that("a concentrated prior acts as a fixed alpha", {
  expect_close(
    bfPPtheta(0.1, 0.1, 0.4, 0.2, 3e9, 7e9), bfPPtheta(0.1, 0.1, 0.4, 0.2, alpha = 0.3), 1e-9
  )
})

test_that("plotPP() returns its curves and leaves par() alone", {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  before <- par(no.readonly = TRUE)
  curves <- expect_invisible(plotPP(0.33, 0.24, 1.43, 0.62, x = 0.4, nGrid = 5, CI = TRUE))
  expect_identical(par(no.readonly = TRUE), before)
  expect_named(curves, c("jointDF", "alphaDF", "thetaDF", "ciDF"))
  expect_identical(curves$jointDF$alpha, rep(0:4 / 4, 5))
  with(curves$jointDF, expect_close(density, postPP(theta, alpha, 0.33, 0.24, 1.43, 0.62, 0.4)))
  expect_close(unlist(curves$ciDF[2, 1:2]), postPPthetaHPD(0.95, 0.33, 0.24, 1.43, 0.62, 0.4))
  expect_true(all(is.na(plotPP(0.33, 0.24, 1.43, 0.62, plot = FALSE)$ciDF$lower)))
  expect_argument_error(plotPP(1, 1, 1, 1, nGrid = 1e5), "at most 5,000")
  expect_argument_error(plotPP(1, 1, 1, 1, alphaRange = c(1, 0)), "two increasing")
  expect_argument_error(plotPP(1, 1, 1, 1, thetaRange = c(100, 101)), "no density")
})
