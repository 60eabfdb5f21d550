# The core's own normal quantile and inverse hyperbolic functions, against R's.

test_that("the normal quantile keeps its digits in every cell of its table, and at their ends", {
  set.seed(1)
  ends <- outer(1 + 0:31 / 32, 2^(-16:-2))
  p <- c(ends, ends * (1 + 2^-52), ends * (1 - 2^-53), 2^runif(1e5, -16, -1), 0.5 - 10^-(1:15))
  p <- c(p, 1 - p)
  z <- p2z(p, "greater")
  expect_lt(max(abs(z / qnorm(p) + 1)), 3e-15)
  expect_identical(p2z(0.5, "greater"), 0)
})

test_that("Fisher's z keeps its digits from tiny correlations to those next to 1", {
  r <- c(10^-(1:300), 1 - 10^-(1:15), seq(0.01, 0.99, 0.01))
  r <- c(r, -r)
  expect_lt(max(abs(effectSize(r = r, n = 50)$estimate / atanh(r) - 1)), 1e-15)
  t <- c(10^(-300:300), -10^seq(-2, 2, 0.01))
  expect_lt(max(abs(effectSize(t = t, df = 16)$estimate / asinh(t / 4) - 1)), 1e-15)
})
