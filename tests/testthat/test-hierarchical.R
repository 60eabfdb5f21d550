test_that("the hierarchical model, integrated over I2, has the power prior's posterior", {
  for (prior in list(c(1, 1), c(2, 5))) {
    # Given tau, the replication's effect has the prior N(to, so^2 + 2 tau^2).
    unnormalised <- function(theta) {
      over_i2 <- function(i2) {
        dnorm(theta, 1.43, sqrt(0.62^2 + 2 * tauFromI2(i2, 0.62)^2)) *
          dgenbeta(i2, prior[2], prior[1], 2)
      }
      dnorm(0.33, theta, 0.24) * integrate(over_i2, 0, 1, rel.tol = 1e-12)$value
    }
    total <- integrate(Vectorize(unnormalised), -3, 4, rel.tol = 1e-12)$value
    theta <- c(-0.5, 0.4, 1.5)
    expected <- vapply(theta, unnormalised, 0) / total
    expect_close(postPPtheta(theta, 0.33, 0.24, 1.43, 0.62, prior[1], prior[2]), expected)
  }
})

test_that("the conversions follow their formulas and invert each other", {
  tau <- c(0, 0.01, 0.3, 20)
  alpha <- alphaFromTau(tau, 0.2)
  i2 <- i2FromTau(tau, 0.2)
  expect_close(alpha, 0.04 / (2 * tau^2 + 0.04))
  expect_close(i2, tau^2 / (0.04 + tau^2))
  expect_close(c(alphaFromI2(i2), i2FromAlpha(alpha)), c(alpha, i2))
  expect_close(c(tauFromAlpha(alpha, 0.2), tauFromI2(i2, 0.2)), c(tau, tau))
  expect_identical(c(tauFromAlpha(0, 1), alphaFromTau(Inf, 1)), c(Inf, 0))
})

test_that("the generalised beta has its density", {
  t <- c(0, 0.1, 0.7, 1)
  expected <- 2^3 * t^2 * (1 - t)^0 / (beta(3, 1) * (1 + t)^4)
  expect_close(dgenbeta(c(-1, t), 3, 1, 2), c(0, expected))
  expect_close(dgenbeta(t, 4e6, 2e6, 1, log = TRUE), dbeta(t, 4e6, 2e6, log = TRUE))
  expect_close(dgenbeta(1e-6, 2.5, 1e6, 1), dbeta(1e-6, 2.5, 1e6))
})
